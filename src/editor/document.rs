//! A level's text, and its undo history.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::level::schema::LevelFile;
use crate::source::{Diagnostics, Source, UserFile, format_file, rewrite};

/// Replaces a range of the text. Applying an edit gives the edit that undoes it.
struct Edit(Range<usize>, String);

pub struct Document {
    source: Source,
    /// The level that the text parses as.
    level: LevelFile,
    /// The encoding that the file's byte-order mark named.
    pub(super) mark: Option<&'static Encoding>,
    undo: Vec<Edit>,
    redo: Vec<Edit>,
    /// The gesture that made the latest step.
    gesture: Option<u64>,
    revision: u64,
}

impl Document {
    pub fn new(name: &str, level: LevelFile) -> Self {
        Self::of(Source::new(name, format_file(&level)), level)
    }

    /// The file must be well-formed, though the level need not be playable.
    pub fn open(file: &UserFile) -> Result<Self, Diagnostics> {
        let source = file.text()?;
        let level = source.parse()?;
        Ok(Self {
            mark: Encoding::for_bom(&file.bytes).map(|(encoding, _)| encoding),
            ..Self::of(source, level)
        })
    }

    const fn of(source: Source, level: LevelFile) -> Self {
        Self {
            source,
            level,
            mark: None,
            undo: Vec::new(),
            redo: Vec::new(),
            gesture: None,
            revision: 0,
        }
    }

    pub const fn source(&self) -> &Source {
        &self.source
    }

    pub const fn level(&self) -> &LevelFile {
        &self.level
    }

    /// A counter that goes up whenever the text changes.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    pub(super) fn rename(&mut self, name: &str) {
        name.clone_into(&mut self.source.name);
        self.revision += 1;
    }

    /// The text, in the encoding that the file was opened with.
    pub fn to_bytes(&self) -> Vec<u8> {
        let text = self.mark.map_or("", |_| "\u{feff}").to_owned() + &self.source.text;
        match self.mark {
            Some(mark) if mark == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            Some(mark) if mark == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            _ => text.into_bytes(),
        }
    }

    /// Rewrites the text to match `level`. Edits with the same `gesture`, such as one drag, are one undo step.
    pub fn edit(&mut self, level: &LevelFile, gesture: Option<u64>) {
        if gesture.is_some() && gesture == self.gesture {
            self.undo();
            self.redo.clear();
        }
        let text = rewrite(&self.source.text, &self.level, level);
        if self.replace(&text, level.clone()) {
            self.gesture = gesture;
        }
    }

    /// Replaces the text with that of `other`, as a step that can be undone.
    pub fn adopt(&mut self, other: Self) {
        self.replace(&other.source.text, other.level);
        self.mark = other.mark;
        self.gesture = None;
        self.revision += 1;
    }

    pub const fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub const fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        let back = self.undo.pop().map(|step| self.retrace(step));
        self.redo.extend(back);
    }

    pub fn redo(&mut self) {
        let back = self.redo.pop().map(|step| self.retrace(step));
        self.undo.extend(back);
    }

    /// Returns whether the text changed. Only the range that differs is kept for undo.
    fn replace(&mut self, new: &str, level: LevelFile) -> bool {
        let old = &self.source.text;
        if old == new {
            return false;
        }
        let same = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
        let front: usize = old.chars().zip(new.chars()).map_while(same).sum();
        let back: usize =
            old[front..].chars().rev().zip(new[front..].chars().rev()).map_while(same).sum();
        let undo =
            self.take(Edit(front..old.len() - back, new[front..new.len() - back].to_owned()));
        self.undo.push(undo);
        self.redo.clear();
        self.level = level;
        true
    }

    fn retrace(&mut self, step: Edit) -> Edit {
        let back = self.take(step);
        self.level = self.source.parse().expect("every step leads to well-formed text");
        self.gesture = None;
        back
    }

    fn take(&mut self, Edit(range, text): Edit) -> Edit {
        let back =
            Edit(range.start..range.start + text.len(), self.source.text[range.clone()].to_owned());
        self.source.text.replace_range(range, &text);
        self.revision += 1;
        back
    }
}
