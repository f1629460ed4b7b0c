//! The index from field paths to source spans. Only the values that are asked about are split into parts.

use std::collections::HashMap;
use std::ops::Range;

use super::tokens::{Part, parts};
use super::{Key, Source};

/// Finds values in well-formed RON.
pub(super) struct Spans<'a> {
    source: &'a Source,
    /// The parts of each value split so far, by where the value starts.
    opened: HashMap<usize, Vec<Part<'a>>>,
}

impl<'a> Spans<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, opened: HashMap::new() }
    }

    /// The bytes of the value at `path` or, if it was left out, of the nearest value around it.
    pub fn find(&mut self, path: &[Key]) -> Range<usize> {
        let mut value = self.source.text.trim();
        for &key in path {
            match self.child(value, key) {
                Some(child) => value = child,
                None => break,
            }
        }
        self.source.span_of(value)
    }

    fn child(&mut self, value: &'a str, key: Key) -> Option<&'a str> {
        if let Key::Character(index) = key {
            return character(value, index);
        }
        let start = self.source.span_of(value).start;
        let children = self.opened.entry(start).or_insert_with(|| parts(value).collect());
        let child = match key {
            Key::Field(field) => children.iter().find(|part| part.name == field),
            Key::Index(index) | Key::Character(index) => children.get(index),
        };
        Some(child?.value)
    }
}

/// One character of a string literal, unless an escape before it has shifted the count.
fn character(literal: &str, index: usize) -> Option<&str> {
    let (_, inside) = literal.split_once('"')?;
    let (start, found) = inside.char_indices().nth(index)?;
    (!inside[..start].contains('\\')).then(|| &inside[start..start + found.len_utf8()])
}
