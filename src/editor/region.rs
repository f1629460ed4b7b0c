//! A selected rectangle of the map, and moving, mirroring or rotating it with all that is on it.

use serde::{Deserialize, Serialize};

use super::Object;
use super::objects::{for_each_spot, tower_side};
use super::rows::{set_glyphs, size_of};
use crate::grid::{Cell, Facing, Size};
use crate::level::schema::LevelFile;
use crate::level::{GLYPHS, Rules, Tile};
use crate::source::Reordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Region {
    pub corner: Cell,
    pub size: Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Transform {
    Shift {
        dx: i32,
        dy: i32,
    },
    /// Left and right change places.
    Mirror,
    /// Top and bottom change places.
    Flip,
    /// A quarter turn clockwise, about the middle.
    Rotate,
}

/// A transform of one region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub region: Region,
    pub transform: Transform,
}

impl Move {
    pub(super) fn is_of_whole(self, map: Size) -> bool {
        self.region == Region { corner: Cell::new(0, 0), size: map }
    }

    /// Where the region is afterwards. It stays on the map, unless it is the whole map.
    pub(super) fn landing(self, map: Size) -> Option<Region> {
        let Size { width, height } = self.region.size;
        let (size, dx, dy) = match self.transform {
            Transform::Shift { dx, dy } => (
                self.region.size,
                dx.clamp(-map.width, map.width),
                dy.clamp(-map.height, map.height),
            ),
            Transform::Mirror | Transform::Flip => (self.region.size, 0, 0),
            Transform::Rotate => {
                (Size::new(height, width), (width - height) / 2, (height - width) / 2)
            }
        };
        let room = if self.is_of_whole(map) { size } else { map };
        Region { corner: self.region.corner.offset(dx, dy), size }.pushed_into(room)
    }

    /// Where one of the region's cells goes, given the [`landing`](Self::landing).
    pub(super) const fn cell(self, cell: Cell, landing: Region) -> Cell {
        let Region { corner, size: Size { width, height } } = self.region;
        let (x, y) = (cell.x - corner.x, cell.y - corner.y);
        let (x, y) = match self.transform {
            Transform::Shift { .. } => (x, y),
            Transform::Mirror => (width - 1 - x, y),
            Transform::Flip => (x, height - 1 - y),
            Transform::Rotate => (height - 1 - y, x),
        };
        landing.corner.offset(x, y)
    }

    /// Where the map's rows come from, if whole rows are moved, so that their comments can go along.
    pub(super) fn reordering(self, map: Size) -> Option<Reordering> {
        if self.region.size.width != map.width || self.transform == Transform::Rotate {
            return None;
        }
        let landing = self.landing(map)?;
        let rows = |region: Region| region.corner.y..=region.last().y;
        let mut sources = vec![None; map.height as usize];
        for y in rows(self.region) {
            sources[self.cell(Cell::new(0, y), landing).y as usize] = Some(y as usize);
        }
        // The rows that were covered up leave their comments in the places that were vacated.
        let mut others = (0..map.height).filter(|y| !rows(self.region).contains(y));
        for source in sources.iter_mut().filter(|source| source.is_none()) {
            *source = others.next().map(|y| y as usize);
        }
        Some(Reordering { list: "map", sources })
    }
}

impl Region {
    pub fn between(a: Cell, b: Cell) -> Self {
        let size = Size::new((a.x - b.x).abs() + 1, (a.y - b.y).abs() + 1);
        Self { corner: Cell::new(a.x.min(b.x), a.y.min(b.y)), size }
    }

    pub fn whole(level: &LevelFile) -> Self {
        Self { corner: Cell::new(0, 0), size: size_of(&level.map) }
    }

    pub const fn last(self) -> Cell {
        self.corner.offset(self.size.width - 1, self.size.height - 1)
    }

    pub const fn contains(self, cell: Cell) -> bool {
        let last = self.last();
        self.corner.x <= cell.x && cell.x <= last.x && self.corner.y <= cell.y && cell.y <= last.y
    }

    pub fn is_within(self, map: Size) -> bool {
        map.contains(self.corner)
            && (1..=map.width - self.corner.x).contains(&self.size.width)
            && (1..=map.height - self.corner.y).contains(&self.size.height)
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        self.size.cells().map(move |cell| cell.offset(self.corner.x, self.corner.y))
    }

    /// Whether all of an object lies in the region.
    pub(super) fn holds(
        self,
        object: Object,
        cells: &[Cell],
        level: &LevelFile,
        rules: &Rules,
    ) -> bool {
        let reach = object.side(level, rules) - 1;
        !cells.is_empty()
            && cells
                .iter()
                .all(|&cell| self.contains(cell) && self.contains(cell.offset(reach, reach)))
    }

    /// Turns the region to floor, and removes the objects that lie wholly in it.
    pub fn clear(self, level: &mut LevelFile, rules: &Rules) {
        let inside = Object::all(level)
            .into_iter()
            .filter(|&(object, cells)| self.holds(object, cells, level, rules));
        for object in Vec::from_iter(inside.map(|(object, _)| object)).into_iter().rev() {
            object.remove(level);
        }
        level.script.take_if(|script| script.is_empty());
        set_glyphs(&mut level.map, self.cells().map(|cell| (cell, '.')));
    }

    /// Transforms the region, which must be on the map, and returns where it is then. It stays on the map, and
    /// leaves floor behind. A map that is rotated whole changes its size. `None` if there is no room to rotate.
    pub fn transform(
        self,
        transform: Transform,
        level: &mut LevelFile,
        rules: &Rules,
    ) -> Option<Self> {
        let (step, map) = (Move { region: self, transform }, size_of(&level.map));
        let (is_whole, after) = (step.is_of_whole(map), step.landing(map)?);
        let moved = |cell: Cell| step.cell(cell, after);

        let glyphs =
            glyphs_in(&level.map, self).map(|(cell, glyph)| (moved(cell), transform.glyph(glyph)));
        let glyphs = Vec::from_iter(glyphs);
        if is_whole {
            level.map = vec![String::new(); after.size.height as usize];
        } else {
            set_glyphs(&mut level.map, self.cells().map(|cell| (cell, '.')));
        }
        set_glyphs(&mut level.map, glyphs);
        for_each_spot(level, |cell| {
            *cell = if self.contains(*cell) { moved(*cell) } else { *cell }
        });
        let suggested =
            level.suggest.iter_mut().map(|entry| (&entry.tower, &mut entry.at, &mut entry.facing));
        let built =
            level.built.iter_mut().map(|entry| (&entry.tower, &mut entry.at, &mut entry.facing));
        for (name, corner, facing) in
            suggested.chain(built).filter(|(_, corner, _)| self.contains(**corner))
        {
            let reach = tower_side(name, rules) - 1;
            if self.contains(corner.offset(reach, reach)) {
                *corner = Self::between(moved(*corner), moved(corner.offset(reach, reach))).corner;
                *facing = facing.map(|facing| transform.facing(facing));
            }
        }
        Some(after)
    }

    /// The nearest region of this size that is on the map, if there is one.
    pub(super) fn pushed_into(self, map: Size) -> Option<Self> {
        let (right, bottom) = (map.width - self.size.width, map.height - self.size.height);
        (right >= 0 && bottom >= 0).then(|| Self {
            corner: Cell::new(self.corner.x.clamp(0, right), self.corner.y.clamp(0, bottom)),
            ..self
        })
    }
}

impl Transform {
    const fn facing(self, facing: Facing) -> Facing {
        match (self, facing) {
            (Self::Rotate, _) => facing.turned(1),
            (Self::Mirror, Facing::East | Facing::West)
            | (Self::Flip, Facing::North | Facing::South) => facing.turned(2),
            _ => facing,
        }
    }

    pub(super) fn glyph(self, glyph: char) -> char {
        let Some(&(_, Tile::Belt(facing), _)) = GLYPHS.iter().find(|entry| entry.0 == glyph) else {
            return glyph;
        };
        GLYPHS
            .iter()
            .find(|entry| entry.1 == Tile::Belt(self.facing(facing)))
            .map_or(glyph, |entry| entry.0)
    }
}

/// The missing end of a short row counts as floor.
pub(super) fn glyphs_in(rows: &[String], region: Region) -> impl Iterator<Item = (Cell, char)> {
    let Region { corner, size } = region;
    let rows = (0..).zip(rows).skip(corner.y as usize).take(size.height as usize);
    rows.flat_map(move |(y, row)| {
        let glyphs = (0..).zip(row.chars().chain(std::iter::repeat('.')));
        glyphs
            .skip(corner.x as usize)
            .take(size.width as usize)
            .map(move |(x, glyph)| (Cell::new(x, y), glyph))
    })
}
