//! Parsing RON into a schema type, with `ron`'s errors put into a level maker's words.

use std::ops::Range;

use ron::error::{Error, Position, SpannedError};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use super::spans::Spans;
use super::{Diagnostics, Source, path, printable, quote, unknown};

/// The top-level type of a kind of file. Each has a `format` field.
pub trait Schema: DeserializeOwned {
    /// The format that this version reads.
    const FORMAT: u32;

    /// The format that the file claims.
    fn format(&self) -> f64;
}

/// How all files are read. The limit is far deeper than any schema goes.
pub(super) fn options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(32)
}

impl Source {
    pub fn parse<T: Schema>(&self) -> Result<T, Diagnostics> {
        let parsed = options().from_str::<T>(&self.text);
        // A newer file is likely to have fields that we do not know, so its format is the real cause.
        if !parsed.as_ref().is_ok_and(|file| file.format() == f64::from(T::FORMAT)) {
            self.check_format(T::FORMAT)?;
        }
        parsed.map_err(|error| self.explain(&error))
    }

    fn check_format(&self, expected: u32) -> Result<(), Diagnostics> {
        let span = Spans::new(self).find(path!["format"]);
        let written = &self.text[span.clone()];
        match ron::from_str::<f64>(written) {
            Ok(found) if found > f64::from(expected) => Err(self.fail(
                span,
                format!("format {} is newer than this version of Longway, which reads format {expected}", quote(written)),
            )),
            Ok(found) if found != f64::from(expected) => Err(self.fail(span, format!("format must be {expected}, not {}", quote(written)))),
            _ => Ok(()),
        }
    }

    fn explain(&self, error: &SpannedError) -> Diagnostics {
        let (start, end) = (self.offset(error.span.start), self.offset(error.span.end));
        // `ron` stops just after a name that it rejects, and just before anything else.
        let name = |found: &str| {
            let at = self.text[..end].rfind(found).unwrap_or(start);
            at..(at + found.len()).min(end).max(at)
        };
        if let Some(space) =
            self.text[end..].chars().next().filter(|next| next.is_whitespace() && !next.is_ascii())
        {
            let message = format!(
                "this is a special space (U+{:04X}), as pasting can leave; type a plain one",
                u32::from(space)
            );
            return self.fail(end..end + space.len_utf8(), message);
        }
        let next = self.token_at(end);
        let found = match &self.text[next.clone()] {
            "" => "the end of the file".to_owned(),
            token if token.starts_with('"') => {
                format!("the text {}", quote(token.trim_matches('"')))
            }
            token => quote(token),
        };
        let expected = |what: &str| (next.clone(), format!("expected {what}, found {found}"));
        let (span, message) = match &error.code {
            Error::NoSuchStructField { expected, found, .. } => {
                (name(found), unknown("field", found, expected.iter().copied()))
            }
            Error::NoSuchEnumVariant { expected, found, .. } => {
                (name(found), unknown("name", found, expected.iter().copied()))
            }
            Error::DuplicateStructField { field, .. } => {
                (name(field), format!("the field {} is given twice", quote(field)))
            }
            Error::MissingStructField { field, .. } => {
                (next.clone(), format!("the field {} is missing", quote(field)))
            }
            Error::ExpectedDifferentStructName { expected, found } => (
                name(found),
                format!(
                    "expected {} or no name here, found {}; a file's ending tells its kind",
                    quote(expected),
                    quote(found)
                ),
            ),
            Error::ExpectedStringEnd => (start..end, "this text has no closing quote".to_owned()),
            Error::ExceededRecursionLimit => {
                (next.clone(), "the file is nested too deeply".to_owned())
            }
            Error::ExpectedFloat => expected("a number"),
            Error::ExpectedInteger => expected("a whole number"),
            Error::ExpectedBoolean => expected("true or false"),
            Error::ExpectedString => expected("text in straight double quotes"),
            Error::ExpectedArray => expected("a list in square brackets"),
            Error::ExpectedArrayEnd => expected("a comma or \"]\""),
            Error::ExpectedComma => expected("a comma"),
            Error::ExpectedMapColon => expected("a colon"),
            Error::ExpectedIdentifier => expected("a name"),
            Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => expected("\"(\""),
            Error::ExpectedStructLikeEnd => expected("a comma or \")\""),
            Error::TrailingCharacters => expected("nothing after the closing bracket"),
            Error::Eof => {
                (next.clone(), "the file ends too soon; is a closing bracket missing?".to_owned())
            }
            other => {
                let cause: String = other.to_string().chars().take(200).collect();
                (start..end, format!("{}, at {}", printable(&cause), quote(&self.text[start..end])))
            }
        };
        self.fail(span, message)
    }

    fn offset(&self, position: Position) -> usize {
        let line: usize =
            self.text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
        self.text[line..]
            .char_indices()
            .nth(position.col - 1)
            .map_or(self.text.len(), |(within, _)| line + within)
    }

    /// The word, number, string or sign that comes next from `offset`.
    fn token_at(&self, offset: usize) -> Range<usize> {
        let rest = self.text[offset..].trim_start();
        let start = self.text.len() - rest.len();
        let length = match rest.chars().next() {
            None => return self.text.trim_end().len()..self.text.trim_end().len(),
            Some('"') => rest[1..].find('"').map_or(1, |end| end + 2),
            Some(first) => {
                let word = rest.find(|c: char| c.is_whitespace() || ",:()[]{}".contains(c));
                word.unwrap_or(rest.len()).max(first.len_utf8())
            }
        };
        start..start + length
    }
}
