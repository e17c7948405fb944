//! Jobs that can be set up at any size.
//!
//! The `scaling` bench times each at its usual size and at ten times that, `.ci/web-speed` does the
//! same in a browser, and the `steady` test checks that those in [`FRAMES`] allocate nothing.

pub mod files;
mod frames;
mod loads;

pub use frames::FRAMES;
pub use loads::LOADS;

/// One run of a job.
pub type Run = Box<dyn FnMut()>;

/// A job's name with `N` for its size, its usual size, and what sets it up.
pub type Case = (&'static str, usize, fn(usize) -> Run);

/// A run whose result the compiler has to work out.
fn run<T>(mut job: impl FnMut() -> T + 'static) -> Run {
    Box::new(move || drop(std::hint::black_box(job())))
}
