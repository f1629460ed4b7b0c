//! A copy of part of a map, with the objects on it.

use super::objects::{for_each_cell, unused};
use super::region::{Region, glyphs_in};
use super::rows::set_glyphs;
use super::{Object, size_of};
use crate::grid::{Cell, Size};
use crate::level::Rules;
use crate::level::schema::{LevelFile, ScriptFile};

/// It is held as a small level, whose first cell is the region's corner.
#[derive(Clone, Debug)]
pub struct Clip(LevelFile);

impl Clip {
    /// `region` must be on the map. An object that lies only partly in it is left out.
    pub fn copy(level: &LevelFile, region: Region, rules: &Rules) -> Self {
        let mut part = LevelFile { waves: Vec::new(), ..level.clone() };
        let outside = Object::all(level)
            .into_iter()
            .filter(|&(object, cells)| !region.holds(object, cells, level, rules));
        // The objectives that are left behind stay in the prerequisites, since they are still in the level.
        for (object, _) in outside.rev() {
            object.take_out(&mut part);
        }
        let moved = |cell: Cell| cell.offset(-region.corner.x, -region.corner.y);
        part.map = vec![String::new(); region.size.height as usize];
        set_glyphs(
            &mut part.map,
            glyphs_in(&level.map, region).map(|(cell, glyph)| (moved(cell), glyph)),
        );
        for_each_cell(&mut part, |cell| *cell = moved(*cell));
        Self(part)
    }

    /// Where the clip lands if its middle is put on `cell`. `None` if it is larger than the map.
    pub fn landing(&self, cell: Cell, map: Size) -> Option<Region> {
        let size = size_of(&self.0.map);
        Region { corner: cell.offset(-(size.width - 1) / 2, -(size.height - 1) / 2), size }
            .pushed_into(map)
    }

    /// Replaces what is in `region`, which [`landing`](Self::landing) has given. Objectives and doors get names of their own.
    pub fn paste(&self, level: &mut LevelFile, region: Region, rules: &Rules) {
        let mut part = self.0.clone();
        let moved = |cell: Cell| cell.offset(region.corner.x, region.corner.y);
        region.clear(level, rules);
        set_glyphs(
            &mut level.map,
            glyphs_in(&part.map, Region::whole(&part)).map(|(cell, glyph)| (moved(cell), glyph)),
        );
        for_each_cell(&mut part, |cell| *cell = moved(*cell));
        level.suggest.append(&mut part.suggest);
        level.built.append(&mut part.built);
        if let Some(pasted) = part.script {
            add_script(level.script.get_or_insert_default(), pasted);
            level.script.take_if(|script| script.is_empty());
        }
    }
}

fn add_script(script: &mut ScriptFile, pasted: ScriptFile) {
    let (first_objective, first_door) = (script.objectives.len(), script.doors.len());
    let mut renamed = Vec::new();
    for mut objective in pasted.objectives {
        let name = unused(&objective.name, script.objectives.iter().map(|other| &other.name));
        renamed.push((std::mem::replace(&mut objective.name, name.clone()), name));
        script.objectives.push(objective);
    }
    for mut door in pasted.doors {
        door.name = unused(&door.name, script.doors.iter().map(|other| &other.name));
        script.doors.push(door);
    }
    script.teleporters.extend(pasted.teleporters);
    let after =
        script.objectives[first_objective..].iter_mut().map(|objective| &mut objective.after);
    for name in
        after.chain(script.doors[first_door..].iter_mut().map(|door| &mut door.needs)).flatten()
    {
        if let Some((_, new)) = renamed.iter().find(|(old, _)| old == name) {
            name.clone_from(new);
        }
    }
}
