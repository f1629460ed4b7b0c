//! The index from field paths to source spans.
//!
//! `ron` can lend out any value as a slice of the original text. Splitting a value into such slices
//! gives its children's spans, so the index needs no second parser that might disagree with the
//! first, and it opens only the values that are asked about.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::Source;
use super::syntax::options;

/// One step on the way to a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Field(&'static str),
    Index(usize),
    /// A character of a string, counted from 0.
    Character(usize),
}

impl From<&'static str> for Key {
    fn from(name: &'static str) -> Self {
        Self::Field(name)
    }
}

impl From<usize> for Key {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// Finds values in well-formed RON.
pub(super) struct Spans<'a> {
    source: &'a Source,
    /// The values opened so far, by where they start.
    opened: HashMap<usize, Children<'a>>,
}

impl<'a> Spans<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, opened: HashMap::new() }
    }

    /// The bytes of the value at `path` or, if it was left out, of the nearest value around it.
    pub fn find(&mut self, path: &[Key]) -> Range<usize> {
        let mut value = self.source.text.as_str();
        for &key in path {
            match self.child(value, key) {
                Some(child) => value = child,
                None => break,
            }
        }
        self.source.span_of(trimmed(value))
    }

    fn child(&mut self, value: &'a str, key: Key) -> Option<&'a str> {
        if let Key::Character(index) = key {
            return character(trimmed(value), index);
        }
        let start = self.source.span_of(value).start;
        let Children(children) = self
            .opened
            .entry(start)
            .or_insert_with(|| options().from_str(value).unwrap_or_default());
        let (_, raw) = match key {
            Key::Field(field) => children.iter().find(|(name, _)| *name == field)?,
            Key::Index(index) | Key::Character(index) => children.get(index)?,
        };
        Some(raw.get_ron())
    }
}

/// A value without the white space and comments around it. Finding where it ends means parsing it
/// again, which is not worth it for a value of many lines: only its first is ever shown.
fn trimmed(value: &str) -> &str {
    let bare = value.trim();
    if bare.starts_with(['[', '(']) && bare.contains('\n') {
        return bare;
    }
    RawValue::from_ron(value).map_or(bare, |raw| raw.trim().get_ron())
}

/// One character of a string literal, unless an escape before it has shifted the count.
fn character(literal: &str, index: usize) -> Option<&str> {
    let (_, inside) = literal.split_once('"')?;
    let (start, found) = inside.char_indices().nth(index)?;
    (!inside[..start].contains('\\')).then(|| &inside[start..start + found.len_utf8()])
}

/// The parts of a struct, a tuple or a list. Only a struct's parts have names.
#[derive(Default)]
struct Children<'a>(Vec<(&'a str, &'a RawValue)>);

impl<'de> Deserialize<'de> for Children<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Children::default())
    }
}

impl<'de> Visitor<'de> for Children<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a struct, a tuple or a list")
    }

    fn visit_some<D: Deserializer<'de>>(self, inside: D) -> Result<Self, D::Error> {
        inside.deserialize_any(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            self.0.push(("", item));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some(field) = fields.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}
