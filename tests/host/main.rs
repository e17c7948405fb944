//! Runs whole programs as players and developers do.
//!
//! The tests with no window always run. Those in a real window need Xvfb, xdotool, ImageMagick,
//! setxkbmap, jwm, a Vulkan driver, weston and the other packages in `.ci/install`:
//! `cargo test --test host -- --ignored`.

#[cfg(all(feature = "gpu", target_os = "linux"))]
mod devices;
mod game;
mod headless;
#[cfg(all(feature = "gpu", target_os = "linux"))]
mod players;
mod rig;
#[cfg(all(feature = "gpu", target_os = "linux"))]
mod screen;
#[cfg(all(feature = "gpu", target_os = "linux"))]
mod tools;
#[cfg(all(feature = "gpu", feature = "import", target_os = "linux"))]
mod two_copies;
#[cfg(all(feature = "gpu", target_os = "linux"))]
mod window;
