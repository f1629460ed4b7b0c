//! Reading users' files: text, the place of any value in it, and errors that point there.
//!
//! A reader turns a [`Source`] into a plain schema type with [`Source::parse`], then validates it
//! with a [`Checker`], which collects every mistake and finds its line only if there is one.

mod checker;
mod diagnostic;
mod names;
mod spans;
mod syntax;
mod text;
mod wording;

pub use checker::Checker;
pub use diagnostic::{Diagnostic, Diagnostics};
pub use names::{Names, describe_cycle};
pub use spans::Key;
pub use syntax::Schema;
pub use text::{FileKind, MAX_FILE_BYTES, Source};
pub use wording::{counted, printable, quote, unknown};

/// The way to a value from the top of a file: `path!["waves", 2, "groups"]`.
macro_rules! field_path {
    ($($key:expr),*) => { &[$($crate::source::Key::from($key)),*] };
}
pub(crate) use field_path as path;
