//! One press, drag and release on the board.

use super::drawing::{line, paint};
use super::{Kind, Object, Shape, size_of};
use crate::grid::{Cell, Size};
use crate::level::schema::LevelFile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Paint(Shape),
    /// Selects an object, and drags one of its cells.
    Move,
    Add(Kind),
    /// Adds a cell to an object, or removes one.
    Cells(Object),
}

/// A stroke's result depends only on the starting level and the pointer's trail, so it can be shown mid-drag.
pub struct Stroke {
    pub before: LevelFile,
    pub tool: Tool,
    glyph: char,
    size: Size,
    trail: Vec<Cell>,
    /// How much of the trail the latest result covered.
    covered: usize,
}

impl Stroke {
    /// `None` if `at` is off the map.
    pub fn begin(level: &LevelFile, tool: Tool, glyph: char, at: Cell) -> Option<Self> {
        let size = size_of(&level.map);
        size.contains(at).then(|| Self {
            before: level.clone(),
            tool,
            glyph,
            size,
            trail: vec![at],
            covered: 0,
        })
    }

    /// Adds a cell to the trail, clamped to the map.
    pub fn extend(&mut self, to: Cell) {
        let to = Cell::new(to.x.clamp(0, self.size.width - 1), to.y.clamp(0, self.size.height - 1));
        if self.trail.last() != Some(&to) {
            self.trail.push(to);
        }
    }

    pub fn trail(&self) -> &[Cell] {
        &self.trail
    }

    /// The level after the stroke so far, and the object that it affects. `None` if the trail has not grown.
    pub fn fresh_result(&mut self) -> Option<(LevelFile, Option<Object>)> {
        if std::mem::replace(&mut self.covered, self.trail.len()) == self.trail.len() {
            return None;
        }
        let (mut level, first, last) =
            (self.before.clone(), self.trail[0], self.trail[self.trail.len() - 1]);
        let object = match self.tool {
            Tool::Paint(shape) => {
                paint(&mut level.map, shape, &self.trail, self.glyph);
                None
            }
            Tool::Move => Object::at(&level, first)
                .inspect(|object| _ = object.shift(&mut level, Some(first), Some(last))),
            Tool::Add(kind) => {
                let cells = match kind {
                    Kind::Door => line(first, last),
                    Kind::Teleporter if first != last => vec![first, last],
                    _ => vec![last],
                };
                Some(Object::add(&mut level, kind, cells))
            }
            Tool::Cells(object) => {
                let has_it = Object::all(&level)
                    .iter()
                    .any(|(other, cells)| *other == object && cells.contains(&last));
                object.shift(&mut level, Some(last), (!has_it).then_some(last)).map(|()| object)
            }
        };
        Some((level, object))
    }
}
