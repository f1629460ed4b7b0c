//! Taking a new tracing of a picture into a level, and keeping what the maker has done since the old one.

use super::manual_edits::ManualEdits;
use super::objects::{for_each_cell, unused};
use super::{Kind, Object, resize, size_of};
use crate::grid::{Cell, Size};
use crate::level::schema::LevelFile;

/// `old` and `new` are the two tracings by themselves, each drawn on an empty level.
pub(super) fn merge(
    level: &LevelFile,
    mut old: LevelFile,
    mut new: LevelFile,
    edits: &mut ManualEdits,
) -> LevelFile {
    let mut merged = level.clone();
    let (size, traced) = (size_of(&level.map), size_of(&old.map));
    if size != traced {
        // The maker has resized the map, so give the tracings the same change.
        let misfit = |anchor: &(i32, i32)| {
            let mut moved = old.clone();
            resize(&mut moved, size, *anchor);
            painted_cells(&level.map, &moved.map).len()
        };
        let anchor = anchors().min_by_key(misfit).expect("there are nine");
        if size_of(&new.map) == traced {
            resize(&mut new, size, anchor);
        }
        resize(&mut old, size, anchor);
    }

    // After a cut into other cells, a cell goes to where its middle is in the picture.
    let cut = size_of(&new.map);
    let scale = |at: i32, from: i32, to: i32| {
        ((2 * i64::from(at) + 1) * i64::from(to) / i64::from(2 * from.max(1))) as i32
    };
    let moved = |cell: Cell| {
        Cell::new(scale(cell.x, size.width, cut.width), scale(cell.y, size.height, cut.height))
    };
    let mut rows: Vec<Vec<char>> = new.map.iter().map(|row| row.chars().collect()).collect();
    let mut painted = still_painted(edits, &level.map);
    painted.extend(painted_cells(&level.map, &old.map));
    for (cell, glyph) in &mut painted {
        *cell = moved(*cell);
        rows[cell.y as usize][cell.x as usize] = *glyph;
    }
    painted.sort_by_key(|&(cell, glyph)| (cell.y, cell.x, glyph));
    painted.dedup();
    edits.painted = painted;
    edits.painted_on = Some(cut);
    merged.map = rows.into_iter().map(String::from_iter).collect();
    for file in [&mut merged, &mut old] {
        for_each_cell(file, |cell| *cell = moved(*cell));
    }
    merge_objects(&mut merged, &old, &new);
    merged
}

/// The sides and corners that may have stayed put as a map was resized.
fn anchors() -> impl Iterator<Item = (i32, i32)> {
    (0..9).map(|index| (index % 3, index / 3))
}

/// Those of the cells that are known to be painted which `map` still has, however it has been resized since.
fn still_painted(edits: &ManualEdits, map: &[String]) -> Vec<(Cell, char)> {
    let size = size_of(map);
    let before = edits.painted_on.unwrap_or(size);
    let rows: Vec<Vec<char>> = map.iter().map(|row| row.chars().collect()).collect();
    let is_there = |&(cell, glyph): &(Cell, char)| {
        size.contains(cell) && rows[cell.y as usize].get(cell.x as usize) == Some(&glyph)
    };
    let kept = |(across, down): (i32, i32)| {
        let shift = |at: i32, from: i32, to: i32, anchor: i32| {
            at.saturating_add(to.saturating_sub(from).saturating_mul(anchor) / 2)
        };
        let moved = edits.painted.iter().map(|&(Cell { x, y }, glyph)| {
            (
                Cell::new(
                    shift(x, before.width, size.width, across),
                    shift(y, before.height, size.height, down),
                ),
                glyph,
            )
        });
        Vec::from_iter(moved.filter(is_there))
    };
    anchors().map(kept).max_by_key(Vec::len).unwrap_or_default()
}

/// The cells of `map` that differ from `traced`, with their glyphs.
fn painted_cells(map: &[String], traced: &[String]) -> Vec<(Cell, char)> {
    let Size { width, .. } = size_of(map);
    let mut painted = Vec::new();
    for (y, (row, traced)) in (0..).zip(map.iter().zip(traced)) {
        let pairs = (0..width).zip(row.chars().zip(traced.chars()));
        painted.extend(
            pairs
                .filter(|(_, (own, traced))| own != traced)
                .map(|(x, (own, _))| (Cell::new(x, y), own)),
        );
    }
    painted
}

/// An object is known by its kind and its cells. Those that only the old tracing has go, and those that
/// only the new one has come.
fn merge_objects(level: &mut LevelFile, old: &LevelFile, new: &LevelFile) {
    let find = |file: &LevelFile, kind: Kind, cells: &[Cell]| {
        Object::all(file)
            .into_iter()
            .find(|&(Object(other, _), at)| other == kind && at == cells)
            .map(|(object, _)| object)
    };
    for (Object(kind, _), cells) in Object::all(old) {
        if find(new, kind, cells).is_none()
            && let Some(object) = find(level, kind, cells)
        {
            object.remove(level);
        }
    }
    let Some(traced) = &new.script else {
        level.script.take_if(|script| script.is_empty());
        return;
    };
    for (Object(kind, index), cells) in Object::all(new) {
        if find(old, kind, cells).is_some() || find(level, kind, cells).is_some() {
            continue;
        }
        let script = level.script.get_or_insert_default();
        match kind {
            Kind::Objective => {
                let mut objective = traced.objectives[index].clone();
                objective.name =
                    unused(&objective.name, script.objectives.iter().map(|other| &other.name));
                script.objectives.push(objective);
            }
            Kind::Door => {
                let mut door = traced.doors[index].clone();
                door.name = unused(&door.name, script.doors.iter().map(|other| &other.name));
                let keys = traced.objectives.iter().filter(|key| door.needs.contains(&key.name));
                let own_keys =
                    keys.filter_map(|key| script.objectives.iter().find(|own| own.at == key.at));
                door.needs = own_keys.map(|key| key.name.clone()).collect();
                script.doors.push(door);
            }
            Kind::Teleporter => script.teleporters.push(traced.teleporters[index].clone()),
            Kind::Suggestion | Kind::Built => {}
        }
    }
}
