//! Validating a wave.

use std::ops::RangeInclusive;

use super::schema::WaveFile;
use super::{Group, Map, Rules, Tile, Wave};
use crate::source::{Checker, Key, path};
use crate::units::Ticks;

pub const HEALTH_FACTORS: RangeInclusive<f64> = 0.01..=10_000.0;
pub const MOST_CREEPS_IN_A_WAVE: u32 = 1_000_000;
pub const LONGEST_WAIT_SECONDS: f64 = 3600.0;

/// Reads the wave at `path`.
pub(super) fn read(
    wave: &WaveFile,
    path: &[Key],
    map: Option<&Map>,
    rules: &Rules,
    check: &mut Checker,
) -> Wave {
    let at = |rest: &[Key]| [path, rest].concat();
    let seconds = || 0.0..=LONGEST_WAIT_SECONDS;
    let factor = wave
        .health
        .map_or(1.0, |factor| check.decimal(&at(path!["health"]), factor, HEALTH_FACTORS));
    let rest = wave
        .rest
        .map_or(rules.rest, |rest| check.decimal(&at(path!["rest"]), rest, seconds()).into());
    if wave.groups.is_empty() {
        check.error(&at(path!["groups"]), || "a wave needs at least one group");
    }
    let mut total = 0;
    let mut groups = Vec::new();
    for (i, group) in wave.groups.iter().enumerate() {
        let at = |field: &'static str| at(path!["groups", i, field]);
        let count = check.whole(&at("count"), group.count, 1..=MOST_CREEPS_IN_A_WAVE);
        let every =
            group.every.map_or(rules.every, |every| check.decimal(&at("every"), every, seconds()));
        let delay = group
            .delay
            .map_or(Ticks(0), |delay| check.decimal(&at("delay"), delay, seconds()).into());
        if let Some((from, map)) = group.from.zip(map)
            && map.tile(from) != Tile::Spawn
        {
            check.error(&at("from"), || format!("there is no spawn \"S\" at {from}"));
        }
        total += u64::from(count);
        match rules.creep_named(&group.creep) {
            Some(creep) => groups.push(Group {
                creep,
                count,
                health: ((f64::from(rules[creep].health) * factor).round() as u32).max(1),
                delay,
                every_micros: (every * 1e6).round() as u64,
                from: group.from,
            }),
            None => check.error(&at("creep"), || rules.unknown_creep(&group.creep)),
        }
    }
    if total > u64::from(MOST_CREEPS_IN_A_WAVE) {
        check.error(path, || {
            format!("this wave has {total} creeps, and the limit is {MOST_CREEPS_IN_A_WAVE}")
        });
    }
    Wave { groups, rest }
}
