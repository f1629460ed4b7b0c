//! From a level file to a playable level, or to everything that is wrong with it.

use super::schema::{LevelFile, WaveFile};
use super::{Group, Level, Map, Rules, Ticks, Tile, TowerKind, Wave};
use crate::field::FlowField;
use crate::grid::{Area, Cell};
use crate::source::{Checker, Diagnostics, Key, Source, path};

const MOST_CREEPS_IN_A_WAVE: u32 = 1_000_000;
const MOST_LIVES: u32 = 1_000_000;
const MOST_GOLD: u32 = 1_000_000_000;
const LONGEST_WAIT_SECONDS: f64 = 3600.0;
/// Repair examines a cell three times: to withdraw it, to seed it and to settle it.
const REPAIR_WORK_PER_CELL: u32 = 3;

impl Level {
    pub fn read(source: &Source, rules: &Rules) -> Result<Self, Diagnostics> {
        let file: LevelFile = source.parse()?;
        let mut check = Checker::new(source);

        let gold =
            file.gold.map_or(rules.gold, |gold| check.whole(path!["gold"], gold, 0..=MOST_GOLD));
        let lives = file
            .lives
            .map_or(rules.lives, |lives| check.whole(path!["lives"], lives, 1..=MOST_LIVES));
        let budget = file
            .repair_budget
            .map(|budget| check.whole(path!["repair_budget"], budget, 1..=u32::MAX));
        let towers = allowed_towers(&file, rules, &mut check);
        if file.waves.is_empty() {
            check.error(path!["waves"], || "a level needs at least one wave");
        }
        let waves = file
            .waves
            .iter()
            .enumerate()
            .map(|(i, wave)| read_wave(wave, i, rules, &mut check))
            .collect();

        let level = Map::read(&file.map, &mut check).map(|map| {
            let budget = budget.unwrap_or_else(|| {
                (map.open_cells() * REPAIR_WORK_PER_CELL).div_ceil(rules.repair_time.0)
            });
            let field = FlowField::new(map.graph(), budget);
            check_routes(&map, &field, &mut check);
            let suggestions = suggestions(&file, &map, rules, &mut check);
            Self {
                name: file.name,
                about: file.about,
                map,
                field,
                gold: u64::from(gold),
                lives,
                towers,
                suggestions,
                waves,
            }
        });
        Ok(check.finish(level)?.expect("a map that cannot be read is reported"))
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

fn read_wave(wave: &WaveFile, index: usize, rules: &Rules, check: &mut Checker) -> Wave {
    let seconds = || 0.0..=LONGEST_WAIT_SECONDS;
    let factor = wave.health.map_or(1.0, |factor| {
        check.decimal(path!["waves", index, "health"], factor, 0.01..=10_000.0)
    });
    let rest = wave.rest.map_or(rules.rest, |rest| {
        check.decimal(path!["waves", index, "rest"], rest, seconds()).into()
    });
    if wave.groups.is_empty() {
        check.error(path!["waves", index, "groups"], || "a wave needs at least one group");
    }
    let mut total = 0;
    let mut groups = Vec::new();
    for (i, group) in wave.groups.iter().enumerate() {
        let at = |field: &'static str| *path!["waves", index, "groups", i, field];
        let count = check.whole(&at("count"), group.count, 1..=MOST_CREEPS_IN_A_WAVE);
        let every =
            group.every.map_or(rules.every, |every| check.decimal(&at("every"), every, seconds()));
        let delay = group
            .delay
            .map_or(Ticks(0), |delay| check.decimal(&at("delay"), delay, seconds()).into());
        total += u64::from(count);
        match rules.creep_named(&group.creep) {
            Some(creep) => groups.push(Group {
                creep,
                count,
                health: ((f64::from(rules[creep].health) * factor).round() as u32).max(1),
                delay,
                every_micros: (every * 1e6).round() as u64,
            }),
            None => check.error(&at("creep"), || rules.unknown_creep(&group.creep)),
        }
    }
    if total > u64::from(MOST_CREEPS_IN_A_WAVE) {
        check.error(path!["waves", index], || {
            format!("this wave has {total} creeps, and the limit is {MOST_CREEPS_IN_A_WAVE}")
        });
    }
    Wave { groups, rest }
}

fn check_routes(map: &Map, field: &FlowField, check: &mut Checker) {
    if map.exits().is_empty() {
        return;
    }
    for &spawn in map.spawns() {
        if field.distance(field.graph().state(spawn, 0)).is_none() {
            let place = path!["map", spawn.y as usize, Key::Character(spawn.x as usize)];
            check.error(place, || format!("the spawn \"S\" at {spawn} has no route to an exit"));
        }
    }
}
