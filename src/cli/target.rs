//! A file that a command is to write. An existing file is replaced only if it is of the same kind.

use std::path::Path;

use crate::platform::{is_stream, read_start, write_file};
use crate::source::{Diagnostics, FileKind, field_text};

#[derive(Clone, Copy)]
pub(super) enum Content {
    Svg,
    Gif,
    RecordedReplay,
    Pack,
    Puzzle,
}

#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    path: &'a Path,
    content: Content,
}

impl<'a> Target<'a> {
    /// Refuses a path that holds another kind of file, before the command does any work.
    pub fn new(path: &'a Path, content: Content) -> Result<Self, Diagnostics> {
        let target = Self { path, content };
        target.check()?;
        Ok(target)
    }

    pub fn write(self, bytes: &[u8]) -> Result<(), Diagnostics> {
        self.check()?;
        write_file(self.path, bytes)
            .map_err(|error| self.error(format!("cannot write the file: {error}")))
    }

    fn check(self) -> Result<(), Diagnostics> {
        if !self.path.exists() || is_stream(self.path) {
            return Ok(());
        }
        let unreadable = |error| self.error(format!("cannot read the file that is there: {error}"));
        let start = read_start(self.path).map_err(unreadable)?;
        let (option, noun, is_same_kind) = match self.content {
            Content::Svg => ("--svg", "an SVG picture", is_svg(&String::from_utf8_lossy(&start))),
            Content::Gif => {
                ("--gif", "a GIF", start.starts_with(b"GIF87a") || start.starts_with(b"GIF89a"))
            }
            Content::Pack => ("--output", "a pack", FileKind::of("", &start) == FileKind::Pack),
            Content::Puzzle => {
                let text = std::fs::read_to_string(self.path).map_err(unreadable)?;
                let name = field_text(&text, "name").unwrap_or_default();
                ("--output", "a daily maze", name.starts_with("\"Daily maze, "))
            }
            Content::RecordedReplay => {
                let is_recorded = FileKind::of("", &start) == FileKind::Replay
                    && field_text(
                        &std::fs::read_to_string(self.path).map_err(unreadable)?,
                        "recording",
                    )
                    .is_some();
                ("--save", "a recorded replay", is_recorded)
            }
        };
        if is_same_kind || start.is_empty() {
            return Ok(());
        }
        Err(self.error(format!(
            "{option} would overwrite this file, which is not {noun}; give another name"
        )))
    }

    fn error(self, message: String) -> Diagnostics {
        Diagnostics::about_file(&self.path.to_string_lossy(), message)
    }
}

/// Whether the first element is `svg`, after any declaration, doctype or comment.
fn is_svg(text: &str) -> bool {
    let mut tags = text.trim_start_matches('\u{feff}').trim_start().split('<');
    tags.next() == Some("")
        && tags.find(|tag| !tag.starts_with(['?', '!'])).is_some_and(|tag| tag.starts_with("svg"))
}
