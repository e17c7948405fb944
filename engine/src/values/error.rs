//! The one error type: a message that is ready to show.

use std::fmt;

/// A result that fails with a nibbit [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, as a message that names the cause and, where there is one, the remedy.
///
/// `Debug` prints the same text as `Display`, so `main` can return it.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<str>);

impl Error {
    /// An error with this message, for a game's own failures.
    pub fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string().into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[cfg(target_arch = "wasm32")]
        LAST_PRINTED.set(Some(self.clone()));
        fmt::Display::fmt(self, f)
    }
}

#[cfg(target_arch = "wasm32")]
thread_local! {
    /// Rust prints the error that `main` returns, but a browser has no standard error. The web host
    /// reads the message from here instead.
    pub(crate) static LAST_PRINTED: std::cell::Cell<Option<Error>> = const { std::cell::Cell::new(None) };
}

impl std::error::Error for Error {}

/// So that `?` works on these in a game's own loading code.
macro_rules! convert {
    ($($error:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Self::new(error)
            }
        }
    )*};
}
convert!(std::io::Error, std::num::ParseIntError, std::num::ParseFloatError, String, &str);
