//! Validating a level's script.

use super::claims::{Claims, Use};
use super::cues::CueReader;
use super::waves::WaveReader;
use crate::grid::Cell;
use crate::level::schema::{LevelFile, ScriptFile};
use crate::level::{Cue, MAX_LIVES, Map};
use crate::script::{Colour, Door, MAX_CELLS, Objective, Script, Teleporter};
use crate::source::{Checker, Names, path, quote};
use crate::units::Ticks;

const MAX_MAP: usize = 512 * 512;
const MAX_SPAWNS: usize = 64;
const MAX_EVENTS: usize = 256;
pub const MAX_ENERGY: u32 = 1000;
pub const MAX_WORK_SECONDS: f64 = 600.0;

/// The parts of a script that could be placed on the map.
pub(in crate::level) struct PlacedScript {
    pub script: Script,
    pub cues: Vec<Cue>,
    /// The pads of faulty teleporters, which might have been meant to lead anywhere.
    pub loose_pads: Vec<Cell>,
}

/// Validates the script and places it on `map`. `None` if there is no script, or it exceeds the limits.
pub(in crate::level) fn read(
    level: &LevelFile,
    map: &mut Map,
    waves: &mut WaveReader,
    check: &mut Checker,
) -> Option<PlacedScript> {
    let file = level.script.as_ref().filter(|file| is_within_limits(file, map, check))?;
    let mut names = Names::new("objective");
    for (i, objective) in file.objectives.iter().enumerate() {
        names.declare(path!["script", "objectives", i, "name"], &objective.name, check);
    }
    let mut board = Claims::new(map);
    let script = Script {
        objectives: objectives(file, &names, &mut board, check),
        doors: doors(file, &names, &mut board, check),
        teleporters: teleporters(file, &mut board, check),
        energy: file
            .energy
            .map(|energy| check.whole(path!["script", "energy"], energy, 0..=MAX_ENERGY)),
    };

    let mut reader =
        CueReader { objectives: &names, wave_count: level.waves.len(), waves, map: board.map };
    let cues = file
        .events
        .iter()
        .enumerate()
        .filter_map(|(i, event)| reader.read(event, i, check))
        .collect();
    Some(PlacedScript { script, cues, loose_pads: board.loose_pads })
}

fn is_within_limits(file: &ScriptFile, map: &Map, check: &mut Checker) -> bool {
    let lists = (file.objectives.iter().map(|objective| &objective.at))
        .chain(file.doors.iter().map(|door| &door.at))
        .chain(file.teleporters.iter().map(|teleporter| &teleporter.pads));
    let covered = lists.map(|cells| cells.len().max(1)).sum();
    let limits = [
        ("cells", map.size().count(), MAX_MAP),
        ("spawns", map.spawns().len(), MAX_SPAWNS),
        ("events", file.events.len(), MAX_EVENTS),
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
    board: &mut Claims,
    check: &mut Checker,
) -> Vec<Objective> {
    let mut objectives = Vec::new();
    for (i, objective) in file.objectives.iter().enumerate() {
        let at = |field: &'static str| *path!["script", "objectives", i, field];
        let what = format!("the objective {}", quote(&objective.name));
        let cells = board.claim(&at("at"), &objective.at, Use::Objective, &what, check);
        let seconds =
            check.decimal(&at("time"), objective.time.unwrap_or(1.0), 0.0..=MAX_WORK_SECONDS);
        objectives.push(Objective {
            name: objective.name.clone(),
            look: objective.look,
            at: cells,
            after: distinct(names.resolve(&at("after"), &objective.after, check)),
            ticks: Ticks::from(seconds).0,
            optional: objective.optional,
            loot: check.whole(&at("loot"), objective.loot, 0..=MAX_LIVES),
        });
    }
    names.forbid_cycles(path!["script", "objectives"], |i| &objectives[i].after, check);
    objectives
}

fn doors(file: &ScriptFile, names: &Names, board: &mut Claims, check: &mut Checker) -> Vec<Door> {
    let (mut doors, mut door_names) = (Vec::new(), Names::new("door"));
    for (i, door) in file.doors.iter().enumerate() {
        let at = |field: &'static str| *path!["script", "doors", i, field];
        let what = format!("the door {}", quote(&door.name));
        door_names.declare(&at("name"), &door.name, check);
        let cells = board.claim(&at("at"), &door.at, Use::Door, &what, check);
        if door.needs.is_empty() {
            check.error(&at("needs"), || format!("{what} needs an objective to open it"));
        }
        let needs = distinct(names.resolve(&at("needs"), &door.needs, check));
        doors.push(Door { name: door.name.clone(), at: cells, needs });
    }
    doors
}

fn teleporters(file: &ScriptFile, board: &mut Claims, check: &mut Checker) -> Vec<Teleporter> {
    let is_used = |colour: Colour| file.teleporters.iter().any(|other| other.colour == colour);
    let mut teleporters = Vec::new();
    for (i, teleporter) in file.teleporters.iter().enumerate() {
        let at = |field: &'static str| *path!["script", "teleporters", i, field];
        let colour = teleporter.colour;
        let skipped = Colour::ALL.into_iter().find(|&other| other < colour && !is_used(other));
        if let Some(skipped) = skipped {
            check.error(&at("colour"), || {
                format!(
                    "{} never gets its turn, because no teleporter is {}",
                    colour.name(),
                    skipped.name()
                )
            });
        }
        let count = teleporter.pads.len();
        if count != 2 {
            check.error(&at("pads"), || format!("a teleporter joins 2 pads, not {count}"));
        }
        if count > 0 {
            let what = format!("the {} pad", colour.name());
            match board.claim(&at("pads"), &teleporter.pads, Use::Pad, &what, check)[..] {
                [a, b] if count == 2 && skipped.is_none() => {
                    teleporters.push(Teleporter {
                        colour,
                        pads: [a, b],
                        one_way: teleporter.one_way,
                    });
                }
                ref pads => board.loose_pads.extend(pads),
            }
        }
    }
    teleporters
}

fn distinct(mut objectives: Vec<usize>) -> Vec<usize> {
    objectives.sort_unstable();
    objectives.dedup();
    objectives
}
