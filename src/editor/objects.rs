//! The objects on a map that are not in its rows: objectives, doors, teleporters and suggestions.

use crate::grid::Cell;
use crate::level::schema::{
    DoorFile, LevelFile, ObjectiveFile, ScriptFile, SuggestionFile, TeleporterFile, WhenFile,
};
use crate::script::Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Objective,
    Door,
    Teleporter,
    Suggestion,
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
        all
    }

    pub fn at(level: &LevelFile, cell: Cell) -> Option<Self> {
        Self::all(level)
            .into_iter()
            .find(|(_, cells)| cells.contains(&cell))
            .map(|(object, _)| object)
    }

    /// Adds an object on `cells`, which must not be empty. A door needs the latest objective, and a
    /// teleporter that lacks its second pad is finished before another is begun.
    pub(super) fn add(level: &mut LevelFile, kind: Kind, cells: Vec<Cell>) -> Self {
        if kind == Kind::Suggestion {
            let tower = level.suggest.last().map_or("gun".to_owned(), |last| last.tower.clone());
            level.suggest.push(SuggestionFile { tower, at: cells[0] });
            return Self(kind, level.suggest.len() - 1);
        }
        let ScriptFile { objectives, doors, teleporters, .. } =
            level.script.get_or_insert_default();
        let count = match kind {
            Kind::Objective => {
                let name = unused(
                    "objective",
                    &Vec::from_iter(objectives.iter().map(|other| &other.name)),
                );
                objectives.push(ObjectiveFile::new(name, cells));
                objectives.len()
            }
            Kind::Door => {
                let name = unused("door", &Vec::from_iter(doors.iter().map(|other| &other.name)));
                let needs = objectives.last().map(|key| key.name.clone()).into_iter().collect();
                doors.push(DoorFile { name, at: cells, needs });
                doors.len()
            }
            Kind::Teleporter | Kind::Suggestion => {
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
    pub fn remove(self, level: &mut LevelFile) {
        if Self::all(level).iter().all(|(other, _)| *other != self) {
            return;
        }
        match (self, &mut level.script) {
            (Self(Kind::Suggestion, i), _) => drop(level.suggest.remove(i)),
            (Self(Kind::Door, i), Some(script)) => drop(script.doors.remove(i)),
            (Self(Kind::Teleporter, i), Some(script)) => drop(script.teleporters.remove(i)),
            (Self(Kind::Objective, i), Some(script)) => {
                let name = script.objectives.remove(i).name;
                if script.objectives.iter().all(|other| other.name != name) {
                    for names in prerequisites(script) {
                        names.retain(|other| *other != name);
                    }
                }
            }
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
        prerequisites(script).flatten().for_each(rename);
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

fn unused(noun: &str, taken: &[&String]) -> String {
    let mut names = (taken.len() + 1..).map(|number| format!("{noun} {number}"));
    names.find(|name| !taken.contains(&name)).expect("numbers do not run out")
}
