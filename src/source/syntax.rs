//! Parsing RON into a schema type.
//!
//! `ron` stops at the first parse error. Where it is clear what was meant, the parser recovers: it corrects
//! a copy of the text and parses that, so that one run reports the other errors too.

use std::borrow::Cow;

use ron::error::SpannedError;
use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::numbers::in_decimal;
use super::parse_errors::ParseError;
use super::tokens::parts;
use super::{Checker, Diagnostics, MAX_FILE_BYTES, Source, quote};

const MAX_CORRECTIONS: usize = 50;

/// The top-level type of a kind of file. Each has a `format` field.
pub trait Schema: DeserializeOwned {
    /// The format that this version reads.
    const FORMAT: u32;

    /// The format that the file claims.
    fn format(&self) -> f64;
}

/// The options that all files are read with. The recursion limit is far deeper than any schema goes.
pub(super) fn options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(32)
}

/// The bytes to store for one of the game's own records.
pub fn stored(record: &(impl Schema + Serialize)) -> Vec<u8> {
    let style = ron::ser::PrettyConfig::new().struct_names(true);
    ron::ser::to_string_pretty(record, style).expect("plain data serialises").into_bytes()
}

/// Reads one value, for callers that have no use for the error.
pub fn parse_value<T: DeserializeOwned>(text: &str) -> Option<T> {
    options().from_str(text).ok()
}

/// A value as a person would write it in a list, such as an order in a replay.
pub fn on_one_line(value: &impl Serialize) -> String {
    let style = ron::ser::PrettyConfig::new().compact_structs(true);
    options().to_string_pretty(value, style).expect("plain data serialises")
}

impl Source {
    /// Parses the file strictly: any parse error is a failure.
    pub fn parse<T: Schema>(&self) -> Result<T, Diagnostics> {
        let (file, check) = self.parse_for_checking()?;
        check.finish(file)
    }

    /// Parses the file, recovering where possible. The checker that is returned holds any parse errors.
    pub fn parse_for_checking<T: Schema>(&self) -> Result<(T, Checker<'_>), Diagnostics> {
        let mut check = Checker::new(self);
        let mut text = Cow::Borrowed(self.text.as_str());
        let parsed = options().from_str::<T>(&text).or_else(|_| {
            text = in_decimal(&self.text);
            options().from_str(&text)
        });
        let claims_ours = parsed.as_ref().is_ok_and(|file| file.format() == f64::from(T::FORMAT));
        let is_foreign = !claims_ours && self.report_format(T::FORMAT, &mut check);
        let file = match parsed {
            Ok(file) => Some(file),
            // A newer file is likely to have fields that we do not know, so its format is the real cause.
            Err(_) if is_foreign => None,
            Err(error) => Self::recover(text.into_owned(), &error, &mut check),
        };
        match file {
            Some(file) => Ok((file, check)),
            None => Err(check.finish(()).expect_err("the cause was reported")),
        }
    }

    /// Returns whether the file claims another format.
    fn report_format(&self, expected: u32, check: &mut Checker) -> bool {
        let Some(field) = parts(&self.text).find(|part| part.name == "format") else {
            return false;
        };
        let written = quote(field.value);
        let message = match ron::from_str::<f64>(&in_decimal(field.value)) {
            Ok(found) if found > f64::from(expected) => format!(
                "format {written} is newer than this version of Longway, which reads format {expected}"
            ),
            Ok(found) if found != f64::from(expected) => {
                format!("format must be {expected}, not {written}")
            }
            _ => return false,
        };
        check.error_at(self.span_of(field.value), message);
        true
    }

    fn recover<T: Schema>(
        mut text: String,
        first: &SpannedError,
        check: &mut Checker,
    ) -> Option<T> {
        let mut parse_error = ParseError::new(&text, first);
        // From `corrected` on, the copy is the original offset by `shift` bytes.
        let (mut corrected, mut shift) = (0, 0_isize);
        for _ in 0..MAX_CORRECTIONS.min(2 * MAX_FILE_BYTES / text.len().max(1)).max(1) {
            let original = |offset: usize| offset.saturating_add_signed(-shift);
            check.error_at(
                original(parse_error.span.start)..original(parse_error.span.end),
                parse_error.message,
            );
            let (span, guess) =
                parse_error.correction.filter(|(span, _)| span.start >= corrected)?;
            corrected = span.start + guess.len();
            shift += guess.len() as isize - span.len() as isize;
            text.replace_range(span, &guess);
            match options().from_str(&text) {
                Ok(file) => return Some(file),
                Err(error) => parse_error = ParseError::new(&text, &error),
            }
            // An error straight after a guess, or a missing or duplicate field, may be caused by the guess.
            let is_own = text.get(corrected..parse_error.span.start)?.contains([',', '\n'])
                || guess.is_empty();
            if !is_own || parse_error.is_about_fields {
                return None;
            }
        }
        None
    }
}
