//! A document, where it came from, and whether it matches its file.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::picture::{Cutting, TracedPicture};
use super::{Document, Draft, retracing};
use crate::import::{Tracing, moving_ai, name_from};
use crate::level::schema::LevelFile;
use crate::source::{Diagnostics, FileKind, UserFile, fingerprint};

/// The file name of a level that has none yet. It is saved under its title.
pub const UNTITLED: &str = "my-level.ron";
const BLANK: (usize, usize) = (24, 14);

pub struct Project {
    pub document: Document,
    pub path: Option<PathBuf>,
    /// The fingerprint of the bytes that were last opened or saved.
    pub base: u64,
    /// The file's new content, if something else has changed it and the change has not been loaded.
    pub outside: Option<UserFile>,
    /// The id that the level has under My levels.
    pub listed_as: Option<u64>,
    /// The picture that the map was traced from.
    picture: Option<TracedPicture>,
}

impl Project {
    /// An empty map that can be played at once, to be saved at `path`.
    pub fn blank(path: Option<PathBuf>) -> Self {
        let name = path.as_deref().map_or(UNTITLED.to_owned(), short_name);
        Self::of(Document::new(&name, open_field(&name)), path)
    }

    /// Opens a level, or imports a map or a picture.
    pub fn open(file: &UserFile) -> Result<Self, Diagnostics> {
        let name = short_name(Path::new(&file.name));
        let mut level = open_field(&name);
        let mut picture = None;
        match file.kind() {
            FileKind::Level => {
                let mut document = Document::open(file)?;
                document.rename(&name);
                return Ok(Self::of(document, file.path.clone()));
            }
            FileKind::Map => level.map = moving_ai::read(&file.text()?)?,
            FileKind::Picture => {
                let mut traced = TracedPicture::open(file)?;
                // If this fails, the user can still give the size of a cell, or change the palette.
                level = drawn(&mut traced, &Cutting::default(), &name).unwrap_or(level);
                picture = Some(traced);
            }
            kind @ (FileKind::Pack
            | FileKind::Replay
            | FileKind::Tour
            | FileKind::Backup
            | FileKind::Sop) => {
                let message = format!("this is {}, not a level, a picture or a .map", kind.noun());
                return Err(Diagnostics::about_file(&name, message));
            }
        }
        let mut document =
            Document::new(&short_name(&Path::new(&name).with_extension("ron")), level);
        document.has_picture = picture.is_some();
        Ok(Self { base: 0, picture, ..Self::of(document, None) })
    }

    pub fn restore(draft: &Draft) -> Result<Self, Diagnostics> {
        let mut document = Document::open(&UserFile::new(&draft.name, draft.text.as_bytes())?)?;
        document.mark =
            draft.encoding.as_ref().and_then(|name| Encoding::for_label(name.as_bytes()));
        let (picture, cutting) =
            draft.picture.as_ref().and_then(|picture| picture.restore()).unzip();
        document.cutting = cutting.unwrap_or_default();
        document.has_picture = picture.is_some();
        Ok(Self {
            base: draft.base,
            listed_as: draft.listed_as,
            picture,
            ..Self::of(document, draft.path.as_ref().map(PathBuf::from))
        })
    }

    fn of(document: Document, path: Option<PathBuf>) -> Self {
        Self {
            base: fingerprint(&document.to_bytes()),
            document,
            path,
            outside: None,
            listed_as: None,
            picture: None,
        }
    }

    /// A draft of the unsaved work, or `None` if there is none.
    pub fn draft(&self, id: u64) -> Option<Draft> {
        let source = self.document.source();
        self.is_modified().then(|| Draft {
            id,
            name: source.name.clone(),
            title: self.document.level().name.clone(),
            path: self.path.as_deref().and_then(Path::to_str).map(str::to_owned),
            base: self.base,
            text: source.text.clone(),
            encoding: self.document.mark.map(|encoding| encoding.name().to_owned()),
            changed_at: None,
            listed_as: self.listed_as,
            picture: self
                .picture
                .as_ref()
                .and_then(|picture| picture.for_draft(&self.document.cutting)),
        })
    }

    /// The file name to save under. A new level's comes from its title, and has only letters, digits and dashes.
    pub fn file_name(&self) -> String {
        let (name, title) = (&self.document.source().name, &self.document.level().name);
        let title = String::from_iter(
            title.to_lowercase().chars().take(60).filter(|&letter| letter != '\''),
        );
        let words = Vec::from_iter(
            title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()),
        );
        if name == UNTITLED && !words.is_empty() { words.join("-") + ".ron" } else { name.clone() }
    }

    pub const fn has_picture(&self) -> bool {
        self.picture.is_some()
    }

    pub const fn cutting(&self) -> &Cutting {
        &self.document.cutting
    }

    /// The picture's cells and palette as the maker has them now, if there is a picture.
    pub fn tracing(&mut self) -> Option<Result<Tracing, Diagnostics>> {
        Some(self.picture.as_mut()?.trace(&self.document.cutting))
    }

    /// Traces the picture again, as one step. Whatever the maker has painted or placed stays.
    pub fn recut(&mut self, mut cutting: Cutting) {
        let Some(picture) = &mut self.picture else { return };
        let (level, name) = (self.document.level(), &self.document.source().name);
        let Some(new) = drawn(picture, &cutting, name) else {
            return self.document.recut(&level.clone(), cutting);
        };
        // With no old tracing, nothing on the map can be told to be the maker's.
        let old = drawn(picture, &self.document.cutting, name);
        let old = old.unwrap_or_else(|| LevelFile::new(name, level.map.clone()));
        let merged = retracing::merge(level, old, new, &mut cutting.edits);
        self.document.recut(&merged, cutting);
    }

    pub fn is_modified(&self) -> bool {
        fingerprint(&self.document.to_bytes()) != self.base
    }

    /// Records that bytes with the fingerprint `base` have been saved at `path`.
    pub fn mark_saved(&mut self, path: PathBuf, base: u64) {
        self.document.rename(&short_name(&path));
        self.path = Some(path);
        self.base = base;
        self.outside = None;
    }

    /// Loads a change to the file, unless that would lose unsaved work. Returns whether it was loaded.
    pub fn notice(&mut self, file: UserFile) -> Result<bool, Diagnostics> {
        if fingerprint(&file.bytes) == self.base {
            // A draft of format 1 may not say what its file's encoding is.
            self.document.mark = Encoding::for_bom(&file.bytes).map(|(encoding, _)| encoding);
        }
        self.outside = Some(file).filter(|file| fingerprint(&file.bytes) != self.base);
        if self.outside.is_none() || self.is_modified() {
            return Ok(false);
        }
        self.take_outside().map(|()| true)
    }

    /// Replaces the text with the file's, as a step that can be undone.
    pub fn take_outside(&mut self) -> Result<(), Diagnostics> {
        if let Some(file) = &self.outside {
            let theirs = Document::open(file)?;
            if let Some(errors) =
                theirs.parse_errors().filter(|_| self.document.parse_errors().is_none())
            {
                return Err(errors.clone());
            }
            self.document.adopt(&theirs);
            self.base = fingerprint(&file.bytes);
            self.outside = None;
        }
        Ok(())
    }
}

/// A level that has only what the picture gives, or `None` if it cannot be traced in this way.
fn drawn(picture: &mut TracedPicture, cutting: &Cutting, file_name: &str) -> Option<LevelFile> {
    let mut level = open_field(file_name);
    picture.trace(cutting).ok()?.draw_on(&mut level).ok()?;
    cutting.edits.repeat_moves(&mut level);
    Some(level)
}

fn open_field(file_name: &str) -> LevelFile {
    let (width, height) = BLANK;
    let mut map = vec![".".repeat(width); height];
    map[height / 2] = format!("S{}E", ".".repeat(width - 2));
    LevelFile::new(&name_from(file_name), map)
}

fn short_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
