//! Turning a level file into a playable level, or into a list of all its errors.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::limits::{MOST_GOLD, MOST_LIVES};
use super::schema::LevelFile;
use super::{Level, Map, Party, Rules, Tile, TowerKind, Wave, parties, scripting, waves};
use crate::field::FlowField;
use crate::grid::{Area, Cell};
use crate::planner::topological_order;
use crate::script::Script;
use crate::source::{Checker, Diagnostics, Key, Source, path};

pub const LAP_FACTORS: RangeInclusive<f64> = 1.0..=100.0;
/// Repair examines a cell three times: to withdraw it, to seed it and to settle it.
const REPAIR_WORK_PER_CELL: u32 = 3;

impl Level {
    /// Reads a level that is played by the standard rules.
    pub fn read(source: &Source) -> Result<Self, Diagnostics> {
        Self::read_with(source, &Rules::standard())
    }

    pub fn read_with(source: &Source, rules: &Arc<Rules>) -> Result<Self, Diagnostics> {
        let (file, mut check) = source.parse_for_checking()?;
        let level = Self::sketch(&file, rules, &mut check);
        let level = check.finish(level)?.expect("a map that cannot be read is reported");
        Ok(Self { parties: level.muster(source)?, ..level })
    }

    /// Reads the level of a save, which an earlier version accepted. Anything that [`read`](Self::read) now
    /// refuses is ignored, so long as the game can run on what is left.
    pub fn read_saved(source: &Source, rules: &Arc<Rules>) -> Result<Self, Diagnostics> {
        let (file, mut check) = source.parse_for_checking::<LevelFile>()?;
        match Self::sketch(&file, rules, &mut check) {
            Some(level) if level.can_run() && level.script.is_some() == file.script.is_some() => {
                Ok(Self { parties: parties::muster(&level, &mut check), ..level })
            }
            _ => Err(check.finish(()).expect_err("a level that cannot run is reported")),
        }
    }

    /// Whether the level has all that the simulation relies on. Saves depend on this never getting stricter.
    fn can_run(&self) -> bool {
        let is_sound = |wave: &Wave| {
            let mut spawns = wave.groups.iter().filter_map(|group| group.from);
            !wave.groups.is_empty() && spawns.all(|from| self.map.tile(from) == Tile::Spawn)
        };
        let mut waves = self.waves.iter().chain(self.cues.iter().flat_map(|cue| &cue.wave));
        let mut starts = self.map.starts(self.field.graph());
        let objectives = self.objectives();
        let mut doors = self.script.iter().flat_map(|script| &script.doors);
        !self.waves.is_empty()
            && waves.all(is_sound)
            && !self.map.spawns().is_empty()
            && starts.all(|start| self.field.distance(start).is_some())
            && objectives.iter().all(|objective| !objective.at.is_empty())
            && topological_order(objectives.len(), |index| &objectives[index].after).is_ok()
            && doors.all(|door| !door.needs.is_empty())
    }

    /// The second and slower half of validation: checks that every raider has a tour.
    pub(crate) fn muster(&self, source: &Source) -> Result<Vec<Party>, Diagnostics> {
        let mut check = Checker::new(source);
        let parties = parties::muster(self, &mut check);
        check.finish(parties)
    }

    /// The first half of validation. Invalid parts are left out, so the result can be drawn, but not played.
    pub(crate) fn sketch(
        file: &LevelFile,
        rules: &Arc<Rules>,
        check: &mut Checker,
    ) -> Option<Self> {
        let gold =
            file.gold.map_or(rules.gold, |gold| check.whole(path!["gold"], gold, 0..=MOST_GOLD));
        let lives = file
            .lives
            .map_or(rules.lives, |lives| check.whole(path!["lives"], lives, 1..=MOST_LIVES));
        let budget = file
            .repair_budget
            .map(|budget| check.whole(path!["repair_budget"], budget, 1..=u32::MAX));
        let (gold, lives) = if file.sandbox { (MOST_GOLD, MOST_LIVES) } else { (gold, lives) };
        let repeat = (file.repeat.or(file.sandbox.then_some(1.0))).map(|factor| {
            (1000.0 * check.decimal(path!["repeat"], factor, LAP_FACTORS)).round() as u32
        });
        let towers = allowed_towers(file, rules, check);
        if file.waves.is_empty() {
            check.error(path!["waves"], || "a level needs at least one wave");
        }
        let map = Map::read(&file.map, check);
        let read_wave =
            |(i, wave)| waves::read(wave, path!["waves", i], map.as_ref(), rules, check);
        let waves = file.waves.iter().enumerate().map(read_wave).collect();
        let mut map = map?;
        let laid = scripting::read(file, &mut map, rules, check);
        let script = laid.as_ref().map(|laid| &laid.script);

        let colours = script.map_or(1, Script::colours);
        let states = map.open_cells() * u32::from(colours);
        let budget = budget.unwrap_or_else(|| {
            (states * REPAIR_WORK_PER_CELL).div_ceil(rules.repair_time.0).max(1)
        });
        let lay_out = |more_exits: &[Cell]| {
            let (mut graph, terrain) = map.graph(colours, more_exits);
            if let Some(script) = &script {
                script.furnish(&mut graph);
            }
            (FlowField::new(graph, budget), terrain)
        };
        let (field, terrain) = lay_out(&[]);
        match &laid {
            // A faulty pad counts as an exit here, so a spawn that reaches one gets no error of its own.
            Some(laid) if !laid.loose_pads.is_empty() => {
                check_routes(&map, &lay_out(&laid.loose_pads).0, script, check);
            }
            // Routes are not checked if the script could not be read, since the board is incomplete.
            None if file.script.is_some() => {}
            _ => check_routes(&map, &field, script, check),
        }
        let (script, cues) = laid.map(|laid| (Arc::new(laid.script), laid.cues)).unzip();
        Some(Self {
            name: file.name.clone(),
            about: file.about.clone(),
            text: check.source().text.as_str().into(),
            rules: rules.clone(),
            theme: file.theme,
            repeat,
            sandbox: file.sandbox,
            suggestions: suggestions(file, &map, rules, check),
            map,
            field,
            terrain,
            gold: u64::from(gold),
            lives,
            towers,
            waves,
            script,
            cues: cues.unwrap_or_default(),
            parties: Vec::new(),
        })
    }
}

fn allowed_towers(file: &LevelFile, rules: &Rules, check: &mut Checker) -> Vec<TowerKind> {
    let listed = file.towers.as_deref().unwrap_or_default();
    for (i, name) in listed.iter().enumerate() {
        if rules.tower_named(name).is_none() {
            check.error(path!["towers", i], || rules.unknown_tower(name));
        }
    }
    rules
        .tower_kinds()
        .filter(|&kind| listed.is_empty() || listed.contains(&rules[kind].name))
        .collect()
}

fn suggestions(
    file: &LevelFile,
    map: &Map,
    rules: &Rules,
    check: &mut Checker,
) -> Vec<(TowerKind, Cell)> {
    let mut suggestions = Vec::new();
    for (i, suggestion) in file.suggest.iter().enumerate() {
        match rules.tower_named(&suggestion.tower) {
            None => {
                check.error(path!["suggest", i, "tower"], || rules.unknown_tower(&suggestion.tower))
            }
            Some(kind)
                if Area::new(suggestion.at, rules[kind].size)
                    .cells()
                    .all(|cell| map.tile(cell) == Tile::Floor) =>
            {
                suggestions.push((kind, suggestion.at));
            }
            Some(_) => check.error(path!["suggest", i, "at"], || {
                format!("a {} does not fit on the floor at {}", suggestion.tower, suggestion.at)
            }),
        }
    }
    suggestions
}

fn check_routes(map: &Map, field: &FlowField, script: Option<&Script>, check: &mut Checker) {
    if map.exits().is_empty() {
        return;
    }
    for &spawn in map.spawns() {
        if field.distance(field.graph().state(spawn, 0)).is_none() {
            let place = path!["map", spawn.y as usize, Key::Character(spawn.x as usize)];
            let shut = if script.is_some_and(|script| !script.doors.is_empty()) {
                " while the doors are shut"
            } else {
                ""
            };
            check.error(place, || {
                format!("the spawn \"S\" at {spawn} has no route to an exit{shut}")
            });
        }
    }
}
