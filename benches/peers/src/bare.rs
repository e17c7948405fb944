//! The limit that memory sets: a bare loop that writes the same rows of the screen.
//!
//! It knows its width at compile time, does not clip, and copies a sprite with no regard for
//! transparency. A call that hangs over an edge is moved onto the screen.

use fearless_simd::{Level, dispatch};
use nibbit::{HEIGHT, WIDTH};

use crate::contender::{Contender, batched};
use crate::workloads::{Op, Workload};

const STRIDE: usize = WIDTH as usize;

#[repr(align(64))]
struct Screen([u8; STRIDE * (HEIGHT as usize + 1)]);

pub fn prepare(workload: &Workload) -> Option<Box<dyn Contender + '_>> {
    let (width, height) = match workload.op {
        Op::Rect { width, height } | Op::RectOutline { width, height } => (width, height),
        Op::Sprite { ref art } => (art.width, art.height),
        _ => return None,
    };
    macro_rules! widths {
        ($($width:literal),*) => {
            match width {
                $($width => of_width::<$width>(workload, height),)*
                _ => None,
            }
        };
    }
    widths!(3, 5, 7, 8, 13, 16, 32, 45, 64, 75, 100, 320)
}

fn of_width<const N: usize>(
    Workload { op, calls, .. }: &Workload,
    height: i32,
) -> Option<Box<dyn Contender + '_>> {
    let place = |x: i32, y: i32| y.clamp(0, HEIGHT - height) * WIDTH + x.clamp(0, WIDTH - N as i32);
    let places: Vec<_> = calls.iter().map(|c| (place(c.x, c.y) as usize, c.colour)).collect();
    let (screen, height) = (Box::new(Screen([0; _])), height as usize);
    batched(
        calls,
        screen,
        |screen| screen.0.to_vec(),
        move |screen, calls| {
            dispatch!(Level::new(), _simd => for &(at, ink) in &places[..calls.len()] {
                let rows = &mut screen.0[at..].as_chunks_mut::<STRIDE>().0[..height];
                match op {
                    Op::Sprite { art } => {
                        for (row, from) in rows.iter_mut().zip(art.pixels.as_chunks::<N>().0) {
                            row[..N].copy_from_slice(from);
                        }
                    }
                    Op::RectOutline { .. } => {
                        for row in rows.iter_mut() {
                            (row[0], row[N - 1]) = (ink, ink);
                        }
                        rows[0][..N].fill(ink);
                        rows[height - 1][..N].fill(ink);
                    }
                    _ => rows.iter_mut().for_each(|row| row[..N].fill(ink)),
                }
            })
        },
    )
}
