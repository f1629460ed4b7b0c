//! Collects the mistakes in a well-formed file.

use std::ops::RangeInclusive;

use super::spans::{Key, Spans};
use super::{Diagnostic, Diagnostics, Source};

/// Past this many, more errors would only bury the first.
const MOST_ERRORS: usize = 100;

/// Validation goes on after a mistake, with a stand-in value, so that all are reported at once.
pub struct Checker<'a> {
    source: &'a Source,
    errors: Vec<(Vec<Key>, String)>,
}

impl<'a> Checker<'a> {
    pub const fn new(source: &'a Source) -> Self {
        Self { source, errors: Vec::new() }
    }

    /// Records a mistake. The message is made only if it will be shown.
    pub fn error<M: Into<String>>(&mut self, path: &[Key], message: impl FnOnce() -> M) {
        if self.errors.len() < MOST_ERRORS {
            self.errors.push((path.to_vec(), message().into()));
        }
    }

    /// Schemas read every number as a decimal, so that a wrong one is reported here, with its range.
    pub fn whole(&mut self, path: &[Key], value: f64, range: RangeInclusive<u32>) -> u32 {
        let (least, most) = range.into_inner();
        if value.fract() == 0.0 && (f64::from(least)..=f64::from(most)).contains(&value) {
            return value as u32;
        }
        self.error(path, || {
            format!(
                "{} must be a whole number from {least} to {most}, not {}",
                field(path),
                shown(value)
            )
        });
        least
    }

    pub fn decimal(&mut self, path: &[Key], value: f64, range: RangeInclusive<f64>) -> f64 {
        if range.contains(&value) {
            return value;
        }
        let (least, most) = range.into_inner();
        self.error(path, || {
            format!("{} must be from {least} to {most}, not {}", field(path), shown(value))
        });
        least
    }

    /// Returns `value` if nothing was wrong, and otherwise the errors in the order of the file.
    pub fn finish<T>(self, value: T) -> Result<T, Diagnostics> {
        if self.errors.is_empty() {
            return Ok(value);
        }
        let text = &self.source.text;
        let mut spans = Spans::new(self.source);
        let mut errors: Vec<Diagnostic> = self
            .errors
            .into_iter()
            .map(|(path, message)| Diagnostic::new(text, spans.find(&path), message))
            .collect();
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
