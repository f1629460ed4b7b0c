//! Validating a level's script, and marking its cells on the map.

use std::collections::HashMap;

use super::schema::{LevelFile, ScriptFile, WhenFile};
use super::validate::MOST_GOLD;
use super::{Cue, Map, Rules, Ticks, Tile, When, waves};
use crate::grid::Cell;
use crate::script::{Colour, Door, MAX_CELLS, Objective, Script, Teleporter};
use crate::source::{Checker, Key, Names, path, quote};

const LARGEST_MAP: usize = 65_536;
const MOST_SPAWNS: usize = 64;
const MOST_EVENTS: usize = 256;
const MOST_ENERGY: u32 = 1000;
const LONGEST_TOIL_SECONDS: f64 = 600.0;

/// `None` if the level has no script, or one that cannot be laid on the map.
pub(super) fn read(
    level: &LevelFile,
    map: &mut Map,
    rules: &Rules,
    check: &mut Checker,
) -> Option<(Script, Vec<Cue>)> {
    let file = level.script.as_ref().filter(|file| is_within_limits(file, map, check))?;
    let mut names = Names::new("objective");
    for (i, objective) in file.objectives.iter().enumerate() {
        names.declare(path!["script", "objectives", i, "name"], &objective.name, check);
    }
    let mut board = Board { map, users: HashMap::new(), is_sound: true };
    let script = Script {
        objectives: objectives(file, &names, &mut board, check),
        doors: doors(file, &names, &mut board, check),
        teleporters: teleporters(file, &mut board, check),
        energy: file
            .energy
            .map(|energy| check.whole(path!["script", "energy"], energy, 0..=MOST_ENERGY)),
    };

    let mut cues = Vec::new();
    for (i, event) in file.events.iter().enumerate() {
        let at = |field: &'static str| *path!["script", "events", i, field];
        let when = match event.when {
            WhenFile::Done(ref name) => {
                When::Done(names.find(&at("when"), name, check).unwrap_or(0))
            }
            WhenFile::Wave(number) => {
                When::Wave(
                    check.whole(&at("when"), number, 1..=level.waves.len().max(1) as u32) as usize
                )
            }
        };
        cues.push(Cue {
            when,
            message: event.message.clone(),
            gold: check.whole(&at("gold"), event.gold, 0..=MOST_GOLD).into(),
            wave: event
                .wave
                .as_ref()
                .map(|wave| waves::read(wave, &at("wave"), Some(board.map), rules, check)),
        });
    }
    board.is_sound.then_some((script, cues))
}

fn is_within_limits(file: &ScriptFile, map: &Map, check: &mut Checker) -> bool {
    let lists = (file.objectives.iter().map(|objective| &objective.at))
        .chain(file.doors.iter().map(|door| &door.at))
        .chain(file.teleporters.iter().map(|teleporter| &teleporter.pads));
    let covered = lists.map(|cells| cells.len().max(1)).sum();
    let limits = [
        ("cells", map.size().count(), LARGEST_MAP),
        ("spawns", map.spawns().len(), MOST_SPAWNS),
        ("events", file.events.len(), MOST_EVENTS),
        ("cells of objectives, doors and pads", covered, MAX_CELLS),
    ];
    let broken = limits.into_iter().find(|&(_, count, most)| count > most);
    if let Some((what, count, most)) = broken {
        check.error(path!["script"], || {
            format!("this level has {count} {what}, and with a script the limit is {most}")
        });
    }
    broken.is_none()
}

fn objectives(
    file: &ScriptFile,
    names: &Names,
    board: &mut Board,
    check: &mut Checker,
) -> Vec<Objective> {
    let mut objectives = Vec::new();
    for (i, objective) in file.objectives.iter().enumerate() {
        let at = |field: &'static str| *path!["script", "objectives", i, field];
        let what = format!("the objective {}", quote(&objective.name));
        board.claim(&at("at"), &objective.at, Use::Objective, &what, check);
        let seconds =
            check.decimal(&at("time"), objective.time.unwrap_or(1.0), 0.0..=LONGEST_TOIL_SECONDS);
        objectives.push(Objective {
            name: objective.name.clone(),
            look: objective.look,
            at: objective.at.clone(),
            after: distinct(names.resolve(&at("after"), &objective.after, check)),
            ticks: Ticks::from(seconds).0,
            optional: objective.optional,
        });
    }
    names.forbid_cycles(path!["script", "objectives"], |i| &objectives[i].after, check);
    objectives
}

fn doors(file: &ScriptFile, names: &Names, board: &mut Board, check: &mut Checker) -> Vec<Door> {
    let (mut doors, mut door_names) = (Vec::new(), Names::new("door"));
    for (i, door) in file.doors.iter().enumerate() {
        let at = |field: &'static str| *path!["script", "doors", i, field];
        let what = format!("the door {}", quote(&door.name));
        door_names.declare(&at("name"), &door.name, check);
        board.claim(&at("at"), &door.at, Use::Door, &what, check);
        if door.needs.is_empty() {
            check.error(&at("needs"), || format!("{what} needs an objective to open it"));
        }
        let needs = distinct(names.resolve(&at("needs"), &door.needs, check));
        doors.push(Door { name: door.name.clone(), at: door.at.clone(), needs });
    }
    doors
}

fn teleporters(file: &ScriptFile, board: &mut Board, check: &mut Checker) -> Vec<Teleporter> {
    let is_used = |colour: Colour| file.teleporters.iter().any(|other| other.colour == colour);
    let mut teleporters = Vec::new();
    for (i, teleporter) in file.teleporters.iter().enumerate() {
        let at = |field: &'static str| *path!["script", "teleporters", i, field];
        let colour = teleporter.colour;
        if let Some(skipped) =
            Colour::ALL.into_iter().find(|&other| other < colour && !is_used(other))
        {
            check.error(&at("colour"), || {
                format!(
                    "{} never gets its turn, because no teleporter is {}",
                    colour.name(),
                    skipped.name()
                )
            });
        }
        if let [a, b] = teleporter.pads[..] {
            board.claim(
                &at("pads"),
                &[a, b],
                Use::Pad,
                &format!("the {} pad", colour.name()),
                check,
            );
            teleporters.push(Teleporter { colour, pads: [a, b], one_way: teleporter.one_way });
        } else {
            board.is_sound = false;
            check.error(&at("pads"), || {
                format!("a teleporter joins 2 pads, not {}", teleporter.pads.len())
            });
        }
    }
    teleporters
}

fn distinct(mut objectives: Vec<usize>) -> Vec<usize> {
    objectives.sort_unstable();
    objectives.dedup();
    objectives
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Objective,
    Door,
    Pad,
}

/// The map, and what the script has put on it so far.
struct Board<'a> {
    map: &'a mut Map,
    users: HashMap<Cell, (Use, String)>,
    is_sound: bool,
}

impl Board<'_> {
    /// Gives the cells listed at `path` to `what`. Only objectives may share one.
    fn claim(
        &mut self,
        path: &[Key],
        cells: &[Cell],
        purpose: Use,
        what: &str,
        check: &mut Checker,
    ) {
        if cells.is_empty() {
            check.error(path, || format!("{what} needs a cell"));
        }
        for (i, &cell) in cells.iter().enumerate() {
            if let Some(fault) = self.objection(cell, purpose) {
                self.is_sound = false;
                check.error(&[path, path![i]].concat(), || format!("{what} at {cell} is {fault}"));
            } else {
                self.map.set(cell, if purpose == Use::Door { Tile::Door } else { Tile::Paved });
                self.users.insert(cell, (purpose, what.to_owned()));
            }
        }
    }

    fn objection(&self, cell: Cell, purpose: Use) -> Option<String> {
        let size = self.map.size();
        if !size.contains(cell) {
            return Some(format!(
                "off the map, whose last cell is {}",
                Cell::new(size.width - 1, size.height - 1)
            ));
        }
        if let Some((other, what)) = self.users.get(&cell) {
            return ([*other, purpose] != [Use::Objective; 2]).then(|| format!("on {what}"));
        }
        match self.map.tile(cell) {
            Tile::Floor | Tile::Paved => None,
            Tile::Rock if purpose == Use::Door => None,
            Tile::Rock => Some("in rock".to_owned()),
            _ => Some("not on plain floor".to_owned()),
        }
    }
}
