//! A file's name and text.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Diagnostic, Diagnostics, FileKind};

/// A user's file, as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UserFile {
    pub name: String,
    /// `None` in a browser, which never reveals a file's path.
    pub path: Option<PathBuf>,
    pub bytes: Arc<[u8]>,
}

impl UserFile {
    /// Refuses a file that is over the size limit for its kind.
    pub fn new(name: &str, bytes: &[u8]) -> Result<Self, Diagnostics> {
        refuse_if_large(name, bytes)?;
        Ok(Self { name: name.to_owned(), path: None, bytes: bytes.into() })
    }

    pub fn text(&self) -> Result<Source, Diagnostics> {
        Source::decode(&self.name, &self.bytes)
    }

    /// The file's text with U+FFFD for invalid bytes, so that a damaged file can still be read.
    pub fn text_with_gaps(&self) -> Source {
        Source::new(&self.name, encoding_rs::UTF_8.decode(&self.bytes).0)
    }

    pub fn kind(&self) -> FileKind {
        FileKind::of(&self.name, &self.bytes)
    }
}

fn refuse_if_large(name: &str, bytes: &[u8]) -> Result<(), Diagnostics> {
    let limit = FileKind::of(name, bytes).limit();
    if bytes.len() <= limit {
        return Ok(());
    }
    let message = format!("the file is larger than the limit of {} MB", limit >> 20);
    Err(Diagnostics::about_file(name, message))
}

/// A user's file, as text.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// Reads UTF-8, or whichever Unicode encoding a byte-order mark names.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Diagnostics> {
        refuse_if_large(name, bytes)?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Self::new(name, text);
        if malformed {
            let at = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            return Err(source.fail(at..at, "this is not UTF-8 text; save the file as UTF-8"));
        }
        Ok(source)
    }

    /// The bytes that `part` covers, which must be a slice of this text.
    pub fn span_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// One error, at a range of bytes.
    pub fn fail(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostics {
        Diagnostics {
            file: self.name.clone(),
            errors: vec![Diagnostic::new(&self.text, span, message.into())],
        }
    }
}

/// A hash of a file's bytes, to tell whether it has changed.
pub fn fingerprint(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}
