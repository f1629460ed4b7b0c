//! Reading users' files: text, the place of any value in it, and errors that point there.
//!
//! A reader turns a [`Source`] into a plain schema type with [`Source::parse_for_checking`], then validates it
//! with a [`Checker`], which collects every mistake and finds its line only if there is one.
//! The editor goes the other way, with [`format_file`] and `rewrite`.

mod checker;
mod diagnostic;
mod format;
mod key;
mod kind;
mod names;
mod numbers;
mod parse_errors;
mod rewrite;
mod spans;
mod syntax;
mod text;
mod tokens;
mod wording;

pub use checker::Checker;
pub use diagnostic::{Diagnostic, Diagnostics};
pub use format::{Written, format_file, string_literal};
pub use key::Key;
pub use kind::{FileKind, MAX_BACKUP_BYTES, MAX_FILE_BYTES, MAX_REPLAY_BYTES};
pub use names::{Names, describe_cycle};
pub use rewrite::{Reordering, rewrite};
pub use syntax::{Schema, on_one_line, parse_value, stored};
pub use text::{Source, UserFile, fingerprint};
pub use tokens::{code_hash, field_text, is_same_code, item_texts, without_attributes};
pub use wording::{capitalised, counted, is_unprintable, printable, quote, unknown};

/// The path to a value from the top of a file: `path!["waves", 2, "groups"]`.
macro_rules! field_path {
    ($($key:expr),*) => { &[$($crate::source::Key::from($key)),*] };
}
pub(crate) use field_path as path;
