//! Collects the mistakes in a well-formed file.

use std::ops::{Range, RangeInclusive};

use super::spans::Spans;
use super::{Diagnostic, Diagnostics, Key, Source};

/// The most errors reported for one file. More would only hide the first.
const MAX_ERRORS: usize = 100;

/// Validation goes on after a mistake, with the nearest value that is allowed, so that all are reported at once.
pub struct Checker<'a> {
    source: &'a Source,
    errors: Vec<(Vec<Key>, String)>,
    /// The errors found while parsing.
    parse_errors: Vec<(Range<usize>, String)>,
}

impl<'a> Checker<'a> {
    pub const fn new(source: &'a Source) -> Self {
        Self { source, errors: Vec::new(), parse_errors: Vec::new() }
    }

    pub const fn source(&self) -> &Source {
        self.source
    }

    /// Whether more mistakes would go unreported.
    pub const fn is_full(&self) -> bool {
        self.errors.len() + self.parse_errors.len() >= MAX_ERRORS
    }

    pub(super) fn error_at(&mut self, span: Range<usize>, message: String) {
        self.parse_errors.push((span, message));
    }

    /// Records a mistake. The message is made only if it will be shown.
    pub fn error<M: Into<String>>(&mut self, path: &[Key], message: impl FnOnce() -> M) {
        if !self.is_full() {
            self.errors.push((path.to_vec(), message().into()));
        }
    }

    /// Checks a whole number. Schemas read every number as a decimal, so that a wrong one is reported here,
    /// with its range.
    pub fn whole(&mut self, path: &[Key], value: f64, range: RangeInclusive<u32>) -> u32 {
        self.signed(path, value, i64::from(*range.start())..=i64::from(*range.end())) as u32
    }

    /// Checks a whole number that may be negative.
    pub fn signed(&mut self, path: &[Key], value: f64, range: RangeInclusive<i64>) -> i64 {
        let (least, most) = range.into_inner();
        if value.fract() == 0.0 && (least as f64..=most as f64).contains(&value) {
            return value as i64;
        }
        self.error(path, || {
            let wanted = if least == most {
                least.to_string()
            } else {
                format!("a whole number from {least} to {most}")
            };
            format!("{} must be {wanted}, not {}", field(path), shown(value))
        });
        (value as i64).clamp(least, most)
    }

    pub fn decimal(&mut self, path: &[Key], value: f64, range: RangeInclusive<f64>) -> f64 {
        if range.contains(&value) {
            return value;
        }
        let (least, most) = range.into_inner();
        self.error(path, || {
            format!("{} must be from {least} to {most}, not {}", field(path), shown(value))
        });
        value.max(least).min(most)
    }

    /// Returns `value` if nothing was wrong, and otherwise the errors in the order of the file.
    pub fn finish<T>(self, value: T) -> Result<T, Diagnostics> {
        if self.errors.is_empty() && self.parse_errors.is_empty() {
            return Ok(value);
        }
        let text = &self.source.text;
        let mut spans = Spans::new(self.source);
        let mut errors = Vec::new();
        for (span, message) in &self.parse_errors {
            errors.push(Diagnostic::new(text, span.clone(), message.clone()));
        }
        for (path, message) in self.errors {
            let span = spans.find(&path);
            // A value that already has a parse error gets no second error.
            if self.parse_errors.iter().all(|(parse_error, _)| parse_error.start != span.start) {
                let mut error = Diagnostic::new(text, span, message);
                error.path = path;
                errors.push(error);
            }
        }
        errors.sort_by_key(|error| (error.line, error.column));
        Err(Diagnostics { file: self.source.name.clone(), errors })
    }
}

fn field(path: &[Key]) -> &'static str {
    let name = |key: &Key| if let Key::Field(name) = key { Some(*name) } else { None };
    path.iter().rev().find_map(name).unwrap_or("the value")
}

fn shown(value: f64) -> String {
    if value.abs() < 1e21 { value.to_string() } else { format!("{value:e}") }
}
