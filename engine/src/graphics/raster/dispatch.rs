//! Picks the SIMD level and the vector width at which a kernel runs.
//!
//! A kernel is compiled once for each level that it names, and that is most of the engine's build
//! time. So each names only the levels that make it faster: SSE4.2 if it shuffles bytes, and AVX-512
//! if its rows are long. Only x86-64 has such a choice to make.

/// The token of each level, if a processor has it.
#[cfg(target_arch = "x86_64")]
#[allow(unexpected_cfgs, reason = "the flag is fearless_simd's")]
pub(crate) mod levels {
    use fearless_simd::{Avx2, Avx512, Level, Sse2, Sse4_2};

    #[inline(always)]
    pub fn avx512(level: Level) -> Option<Avx512> {
        if cfg!(disable_dispatch_avx512) { None } else { level.as_avx512() }
    }

    #[inline(always)]
    pub fn avx2(level: Level) -> Option<Avx2> {
        level.as_avx2()
    }

    #[inline(always)]
    pub fn sse4_2(level: Level) -> Option<Sse4_2> {
        level.as_sse4_2()
    }

    #[inline(always)]
    pub fn sse2() -> Sse2 {
        Level::baseline().as_sse2().expect("every x86-64 processor has SSE2")
    }

    /// Runs a kernel as a function of its own. Kernels for SSE2 would otherwise be inlined into their
    /// dispatcher, and every call would pay for their registers and stack.
    #[inline(never)]
    pub fn apart<T>(kernel: impl FnOnce() -> T) -> T {
        kernel()
    }
}

/// Evaluates `$kernel`, compiled for the first of some levels that the processor has, or else for
/// the baseline. With no list, it is compiled for all. All that it calls must be `inline(always)`.
///
/// The kernel takes its variables by value, and up to two words of them stay in registers.
#[cfg(target_arch = "x86_64")]
macro_rules! with_simd {
    ($level:expr, $simd:ident => $kernel:expr) => {
        with_simd!($level, [avx512, avx2, sse4_2], $simd => $kernel)
    };
    ($level:expr, [$($name:ident),*], $simd:ident => $kernel:expr) => {{
        use $crate::graphics::raster::levels;
        match $level {
            // Tests run the code for other architectures too.
            #[cfg(test)]
            fearless_simd::Level::Fallback($simd) => $kernel,
            _level => $(if let Some($simd) = levels::$name(_level) {
                fearless_simd::Simd::vectorize($simd, #[inline(always)] move || $kernel)
            } else)* {
                let $simd = levels::sse2();
                levels::apart(#[inline(always)] move || $kernel)
            },
        }
    }};
}

#[cfg(not(target_arch = "x86_64"))]
macro_rules! with_simd {
    ($level:expr, $([$($name:ident),*],)? $simd:ident => $kernel:expr) => {
        fearless_simd::dispatch!($level, $simd => $kernel)
    };
}
pub(crate) use with_simd;

/// Like `with_simd`, with `$zero` bound to a zero vector of the width that suits rows of `$width`
/// pixels. Kernels take their vector type from it.
macro_rules! with_lanes {
    ($level:expr, $width:expr, $zero:ident => $kernel:expr) => {{
        use $crate::graphics::raster::{lanes::widest, with_simd};
        match ($level, $width) {
            #[cfg(target_arch = "x86_64")]
            (level, width) if level.as_avx2().is_some() => {
                use fearless_simd::{Simd, SimdBase, u8x16};
                let Some(avx2) = level.as_avx2() else { return };
                match $crate::graphics::raster::levels::avx512(level) {
                    _ if width <= 16 => avx2.vectorize(#[inline(always)] move || {
                        let $zero = u8x16::splat(avx2, 0);
                        $kernel
                    }),
                    Some(avx512) if width > 32 => avx512.vectorize(#[inline(always)] move || {
                        let $zero = widest(avx512);
                        $kernel
                    }),
                    _ => avx2.vectorize(#[inline(always)] move || {
                        let $zero = widest(avx2);
                        $kernel
                    }),
                }
            }
            (level, _) => with_simd!(level, [sse4_2], simd => {
                let $zero = widest(simd);
                $kernel
            }),
        }
    }};
}
pub(super) use with_lanes;
