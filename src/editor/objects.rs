//! The objects on a map that are not in its rows: objectives, doors, teleporters, suggestions and built towers.

use std::collections::HashSet;

use crate::grid::{Area, Cell};
use crate::level::Rules;
use crate::level::schema::{
    BuiltFile, DoorFile, LevelFile, ObjectiveFile, ScriptFile, SuggestionFile, TeleporterFile,
    WhenFile,
};
use crate::script::Colour;
use crate::source::Reordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Objective,
    Door,
    Teleporter,
    Suggestion,
    Built,
}

impl Kind {
    /// The field that lists the objects of this kind.
    pub const fn list(self) -> &'static str {
        match self {
            Self::Objective => "objectives",
            Self::Door => "doors",
            Self::Teleporter => "teleporters",
            Self::Suggestion => "suggest",
            Self::Built => "built",
        }
    }
}

/// An object's kind, and its index in the level's list of that kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Object(pub Kind, pub usize);

impl Object {
    /// Every object in the level, with its cells.
    pub fn all(level: &LevelFile) -> Vec<(Self, &[Cell])> {
        let mut all = Vec::new();
        let mut list =
            |kind: Kind, cells: Vec<_>| all.extend((0..).map(|i| Self(kind, i)).zip(cells));
        if let Some(script) = &level.script {
            list(
                Kind::Objective,
                script.objectives.iter().map(|objective| &objective.at[..]).collect(),
            );
            list(Kind::Door, script.doors.iter().map(|door| &door.at[..]).collect());
            list(Kind::Teleporter, script.teleporters.iter().map(|pair| &pair.pads[..]).collect());
        }
        list(
            Kind::Suggestion,
            level.suggest.iter().map(|build| std::slice::from_ref(&build.at)).collect(),
        );
        list(
            Kind::Built,
            level.built.iter().map(|tower| std::slice::from_ref(&tower.at)).collect(),
        );
        all
    }

    /// The object that covers `cell`. `rules` give the sizes of towers.
    pub fn at(level: &LevelFile, cell: Cell, rules: &Rules) -> Option<(Self, Cell)> {
        Self::all(level).into_iter().find_map(|(object, cells)| {
            let side = object.side(level, rules);
            Some((object, *cells.iter().find(|&&corner| Area::new(corner, side).contains(cell))?))
        })
    }

    /// How many cells wide the object is at each of its cells, which is 1 for all but towers.
    pub fn side(self, level: &LevelFile, rules: &Rules) -> i32 {
        let name = match self {
            Self(Kind::Suggestion, i) => &level.suggest[i].tower,
            Self(Kind::Built, i) => &level.built[i].tower,
            _ => return 1,
        };
        tower_side(name, rules)
    }

    /// Adds an object on `cells`, which must not be empty. A door needs the latest objective, and a
    /// teleporter that lacks its second pad is finished before another is begun.
    pub(super) fn add(level: &mut LevelFile, kind: Kind, cells: Vec<Cell>) -> Self {
        if kind == Kind::Suggestion {
            let tower = level.suggest.last().map_or("gun".to_owned(), |last| last.tower.clone());
            level.suggest.push(SuggestionFile { tower, at: cells[0], facing: None });
            return Self(kind, level.suggest.len() - 1);
        }
        if kind == Kind::Built {
            let tower = level.built.last().map_or("gun".to_owned(), |last| last.tower.clone());
            level.built.push(BuiltFile { tower, at: cells[0], level: None, facing: None });
            return Self(kind, level.built.len() - 1);
        }
        let ScriptFile { objectives, doors, teleporters, .. } =
            level.script.get_or_insert_default();
        let count = match kind {
            Kind::Objective => {
                let name = unused(
                    &format!("objective {}", objectives.len() + 1),
                    objectives.iter().map(|other| &other.name),
                );
                objectives.push(ObjectiveFile::new(name, cells));
                objectives.len()
            }
            Kind::Door => {
                let name = unused(
                    &format!("door {}", doors.len() + 1),
                    doors.iter().map(|other| &other.name),
                );
                let needs = objectives.last().map(|key| key.name.clone()).into_iter().collect();
                doors.push(DoorFile { name, at: cells, needs });
                doors.len()
            }
            Kind::Teleporter | Kind::Suggestion | Kind::Built => {
                match teleporters.last_mut() {
                    Some(last) if last.pads.len() == 1 => last.pads.extend(cells.last()),
                    _ => teleporters.push(TeleporterFile {
                        colour: Colour::Blue,
                        pads: cells,
                        one_way: false,
                    }),
                }
                teleporters.len()
            }
        };
        Self(kind, count - 1)
    }

    /// A removed objective is dropped from all prerequisites. An event that names it is left, to be reported.
    /// Returns where the rest of its list came from, or `None` if there is no such object.
    pub fn remove(self, level: &mut LevelFile) -> Option<Reordering> {
        let count = Self::all(level).iter().filter(|(other, _)| other.0 == self.0).count();
        if self.1 >= count {
            return None;
        }
        let objective = level
            .script
            .as_ref()
            .filter(|_| self.0 == Kind::Objective)
            .map(|script| &script.objectives[self.1]);
        let name = objective.map(|objective| objective.name.clone());
        self.take_out(level);
        if let Some((name, script)) = name.zip(level.script.as_mut())
            && script.objectives.iter().all(|other| other.name != name)
        {
            for names in prerequisites(script) {
                names.retain(|other| *other != name);
            }
        }
        Some(Reordering::removing(self.0.list(), count, self.1))
    }

    /// Removes the object, which must exist, from its list and from nowhere else.
    pub(super) fn take_out(self, level: &mut LevelFile) {
        match (self, &mut level.script) {
            (Self(Kind::Suggestion, i), _) => drop(level.suggest.remove(i)),
            (Self(Kind::Built, i), _) => drop(level.built.remove(i)),
            (Self(Kind::Door, i), Some(script)) => drop(script.doors.remove(i)),
            (Self(Kind::Teleporter, i), Some(script)) => drop(script.teleporters.remove(i)),
            (Self(Kind::Objective, i), Some(script)) => drop(script.objectives.remove(i)),
            (_, None) => {}
        }
    }

    /// Removes the object's cell `from`, adds the cell `to` or, given both, moves the one to the other.
    pub(super) fn shift(
        self,
        level: &mut LevelFile,
        from: Option<Cell>,
        to: Option<Cell>,
    ) -> Option<()> {
        let cells = match (self, &mut level.script) {
            (Self(Kind::Suggestion, i), _) => {
                return level.suggest.get_mut(i).zip(to).map(|(build, to)| build.at = to);
            }
            (Self(Kind::Built, i), _) => {
                return level.built.get_mut(i).zip(to).map(|(tower, to)| tower.at = to);
            }
            (Self(Kind::Objective, i), script) => &mut script.as_mut()?.objectives.get_mut(i)?.at,
            (Self(Kind::Door, i), script) => &mut script.as_mut()?.doors.get_mut(i)?.at,
            (Self(Kind::Teleporter, i), script) => {
                &mut script.as_mut()?.teleporters.get_mut(i)?.pads
            }
        };
        let place = cells.iter().position(|&cell| Some(cell) == from);
        cells.splice(place.map_or(cells.len()..cells.len(), |place| place..place + 1), to);
        Some(())
    }
}

/// Renames an objective and every reference to it. Refuses a name in use, which would merge their references.
pub fn rename_objective(script: &mut ScriptFile, index: usize, name: &str) -> bool {
    if script.objectives.iter().any(|other| other.name == name) {
        return false;
    }
    let old = std::mem::replace(&mut script.objectives[index].name, name.to_owned());
    if script.objectives.iter().all(|other| other.name != old) {
        let rename = |mention: &mut String| {
            if *mention == old {
                name.clone_into(mention);
            }
        };
        for name in prerequisites(script).flatten() {
            rename(name);
        }
        for event in &mut script.events {
            if let WhenFile::Done(mention) = &mut event.when {
                rename(mention);
            }
        }
    }
    true
}

fn prerequisites(script: &mut ScriptFile) -> impl Iterator<Item = &mut Vec<String>> {
    let after = script.objectives.iter_mut().map(|objective| &mut objective.after);
    after.chain(script.doors.iter_mut().map(|door| &mut door.needs))
}

/// `wanted` or, if that is taken, the same with the next number that is free.
pub fn unused<'a>(wanted: &str, taken: impl Iterator<Item = &'a String>) -> String {
    let taken: HashSet<&str> = taken.map(String::as_str).collect();
    let numbered = wanted
        .rsplit_once(' ')
        .and_then(|(stem, number)| Some((stem, number.parse::<u32>().ok()?)));
    let (stem, first) = numbered.unwrap_or((wanted, 1));
    let others = (u64::from(first) + 1..).map(|number| format!("{stem} {number}"));
    [wanted.to_owned()]
        .into_iter()
        .chain(others)
        .find(|name| !taken.contains(&**name))
        .expect("numbers do not run out")
}

pub(super) fn tower_side(name: &str, rules: &Rules) -> i32 {
    rules.tower_named(name).map_or(1, |kind| rules[kind].size)
}

/// Passes on every cell that the level names outside its map.
pub(super) fn for_each_cell(level: &mut LevelFile, mut visit: impl FnMut(&mut Cell)) {
    let corners = level.suggest.iter_mut().map(|suggestion| &mut suggestion.at);
    for corner in corners.chain(level.built.iter_mut().map(|tower| &mut tower.at)) {
        visit(corner);
    }
    for_each_spot(level, visit);
}

/// Passes on the cells that the level names, other than the corners of towers.
pub(super) fn for_each_spot(level: &mut LevelFile, mut visit: impl FnMut(&mut Cell)) {
    if let Some(script) = &mut level.script {
        let lists = (script.objectives.iter_mut().map(|objective| &mut objective.at))
            .chain(script.doors.iter_mut().map(|door| &mut door.at))
            .chain(script.teleporters.iter_mut().map(|teleporter| &mut teleporter.pads));
        for cell in lists.flatten() {
            visit(cell);
        }
    }
    for cell in level.groups_mut().flat_map(|group| group.from.iter_mut().chain(&mut group.to)) {
        visit(cell);
    }
}
