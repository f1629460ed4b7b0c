//! Errors with a line and column, and how they are shown.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use super::{Key, printable};

/// Longer lines get a line number but no excerpt. The widest map row is half as long.
const MAX_EXCERPT: usize = 4200;

/// One mistake in a file.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Diagnostic {
    /// Counted from 1.
    pub line: usize,
    /// Counted in characters, from 1.
    pub column: usize,
    pub message: String,
    /// The path to the value at fault. It is empty if the mistake was found in parsing.
    #[serde(skip)]
    pub path: Vec<Key>,
    /// The bytes at fault.
    #[serde(skip)]
    pub span: Range<usize>,
    /// The source line, and the bytes of it to mark.
    #[serde(skip)]
    excerpt: Option<(String, Range<usize>)>,
}

impl Diagnostic {
    pub(super) fn new(text: &str, span: Range<usize>, message: String) -> Self {
        let before = &text[..span.start];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[line_start..].lines().next().unwrap_or("");
        let is_shown = (1..=MAX_EXCERPT).contains(&line.len());
        let within = |offset: usize| {
            let end = line.floor_char_boundary(offset - line_start);
            as_shown(&line[..end]).len()
        };
        Self {
            line: before.bytes().filter(|&byte| byte == b'\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
            message,
            excerpt: is_shown.then(|| (as_shown(line), within(span.start)..within(span.end))),
            path: Vec::new(),
            span,
        }
    }

    /// The same mistake in `text`, where the text that it was found in stands at `offset`.
    pub fn within(self, text: &str, offset: usize) -> Self {
        Self::new(text, self.span.start + offset..self.span.end + offset, self.message)
    }
}

/// `line` with unprintable characters escaped. Tabs stay, since the renderer lines them up.
fn as_shown(line: &str) -> String {
    Vec::from_iter(line.split('\t').map(printable)).join("\t")
}

/// All the errors in one file. They display like a compiler's errors.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostics {
    pub file: String,
    pub errors: Vec<Diagnostic>,
}

impl Diagnostics {
    /// An error that concerns the whole file, such as its being unreadable.
    pub fn about_file(file: &str, message: impl Into<String>) -> Self {
        Self { file: file.to_owned(), errors: vec![Diagnostic::new("", 0..0, message.into())] }
    }

    /// The first error, on one line.
    pub fn in_brief(&self) -> String {
        format!("{}, line {}: {}", self.file, self.errors[0].line, self.errors[0].message)
    }
}

impl Diagnostics {
    /// The same as `Display` writes, with each headed "warning".
    pub fn as_warnings(&self) -> String {
        let mut text = String::new();
        self.write(&mut text, &Level::WARNING).expect("a string takes any text");
        text
    }

    fn write(&self, f: &mut dyn fmt::Write, level: &Level) -> fmt::Result {
        let file = printable(&self.file);
        for (i, error) in self.errors.iter().enumerate() {
            let title = level.clone().primary_title(&error.message);
            let group = match &error.excerpt {
                Some((line, span)) => title.element(
                    Snippet::source(line)
                        .path(&file)
                        .line_start(error.line)
                        .annotation(AnnotationKind::Primary.span(span.clone())),
                ),
                None => {
                    title.element(Origin::path(&file).line(error.line).char_column(error.column))
                }
            };
            let gap = if i == 0 { "" } else { "\n\n" };
            write!(f, "{gap}{}", Renderer::plain().term_width(100).render(&[group]))?;
        }
        Ok(())
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, &Level::ERROR)
    }
}

impl std::error::Error for Diagnostics {}
