//! A level's text, and its undo history.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::picture::Cutting;
use super::region::{Move, Transform};
use super::rows::size_of;
use crate::level::schema::LevelFile;
use crate::source::{Diagnostics, Reordering, Source, UserFile, format_file, rewrite};

/// Replaces a range of the text, and how the picture is cut. Applying a step gives the step that undoes it.
struct Step {
    range: Range<usize>,
    text: String,
    cutting: Cutting,
}

pub struct Document {
    source: Source,
    /// The level that the text parses as or, while it has `parse_errors`, the last one that it did.
    level: LevelFile,
    parse_errors: Option<Diagnostics>,
    /// How the map is made from a picture, if it is. It is here so that undo takes it back with the map.
    pub(super) cutting: Cutting,
    pub(super) has_picture: bool,
    /// The encoding that the file's byte-order mark named.
    pub(super) mark: Option<&'static Encoding>,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// The gesture that made the latest step.
    gesture: Option<u64>,
    revision: u64,
}

impl Document {
    pub fn new(name: &str, level: LevelFile) -> Self {
        Self::of(Source::new(name, format_file(&level)), level)
    }

    /// The file must be text. If it does not parse, only [`set_text`](Self::set_text) can change it.
    pub fn open(file: &UserFile) -> Result<Self, Diagnostics> {
        let mut document = Self::of(file.text()?, LevelFile::new(&file.name, Vec::new()));
        document.mark = Encoding::for_bom(&file.bytes).map(|(encoding, _)| encoding);
        document.parse();
        Ok(document)
    }

    fn of(source: Source, level: LevelFile) -> Self {
        Self {
            source,
            level,
            parse_errors: None,
            cutting: Cutting::default(),
            has_picture: false,
            mark: None,
            undo: Vec::new(),
            redo: Vec::new(),
            gesture: None,
            revision: 0,
        }
    }

    pub const fn parse_errors(&self) -> Option<&Diagnostics> {
        self.parse_errors.as_ref()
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
        self.edit_reordered(level, gesture, None);
    }

    /// An [`edit`](Self::edit) that has moved a region. Rows take their comments along, and a picture that is traced
    /// again is moved in the same way.
    pub fn edit_moved(&mut self, level: &LevelFile, gesture: Option<u64>, step: Move) {
        if self.parse_errors.is_some() {
            return;
        }
        self.reopen_step(gesture);
        let (map, mut cutting) = (size_of(&self.level.map), self.cutting.clone());
        let is_idle = matches!(step.transform, Transform::Shift { .. })
            && step.landing(map) == Some(step.region);
        if self.has_picture && !is_idle {
            cutting.edits.note_move(step, map);
        }
        self.commit(level, gesture, step.reordering(map).as_ref(), cutting);
    }

    /// An [`edit`](Self::edit) that says where the items of a list came from, so that their comments follow them.
    pub fn edit_reordered(
        &mut self,
        level: &LevelFile,
        gesture: Option<u64>,
        reordering: Option<&Reordering>,
    ) {
        if self.parse_errors.is_some() {
            return;
        }
        self.reopen_step(gesture);
        self.commit(level, gesture, reordering, self.cutting.clone());
    }

    fn commit(
        &mut self,
        level: &LevelFile,
        gesture: Option<u64>,
        reordering: Option<&Reordering>,
        cutting: Cutting,
    ) {
        let text = rewrite(&self.source.text, &self.level, level, reordering);
        if self.replace(&text, cutting) {
            self.level = level.clone();
            self.gesture = gesture;
        }
    }

    /// Changes the level and how its picture is cut, as one step.
    pub(super) fn recut(&mut self, level: &LevelFile, cutting: Cutting) {
        if self.parse_errors.is_none() {
            self.commit(level, None, None, cutting);
        }
    }

    /// Replaces the text, which need not parse.
    pub fn set_text(&mut self, text: &str, gesture: Option<u64>) {
        self.reopen_step(gesture);
        if self.replace(text, self.cutting.clone()) {
            self.gesture = gesture;
            self.parse();
        }
    }

    /// Replaces the text with that of `other`, as a step that can be undone.
    pub fn adopt(&mut self, other: &Self) {
        self.set_text(&other.source.text, None);
        self.mark = other.mark;
        self.revision += 1;
    }

    fn reopen_step(&mut self, gesture: Option<u64>) {
        if gesture.is_some() && gesture == self.gesture {
            self.undo();
            self.redo.clear();
        }
    }

    fn parse(&mut self) {
        self.parse_errors = self.source.parse().map(|level| self.level = level).err();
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

    /// Returns whether anything changed. Only the range that differs is kept for undo.
    fn replace(&mut self, new: &str, cutting: Cutting) -> bool {
        let old = &self.source.text;
        if old == new && cutting == self.cutting {
            return false;
        }
        let same = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
        let front: usize = old.chars().zip(new.chars()).map_while(same).sum();
        let back: usize =
            old[front..].chars().rev().zip(new[front..].chars().rev()).map_while(same).sum();
        let (range, text) = (front..old.len() - back, new[front..new.len() - back].to_owned());
        let undo = self.take(Step { range, text, cutting });
        self.undo.push(undo);
        self.redo.clear();
        true
    }

    fn retrace(&mut self, step: Step) -> Step {
        let back = self.take(step);
        self.parse();
        self.gesture = None;
        back
    }

    fn take(&mut self, Step { range, text, cutting }: Step) -> Step {
        let back = Step {
            range: range.start..range.start + text.len(),
            text: self.source.text[range.clone()].to_owned(),
            cutting: std::mem::replace(&mut self.cutting, cutting),
        };
        self.source.text.replace_range(range, &text);
        self.revision += 1;
        back
    }
}
