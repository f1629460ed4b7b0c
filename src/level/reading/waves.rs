//! Validating a wave.

use std::ops::RangeInclusive;

use crate::grid::Cell;
use crate::level::lanes::Traffic;
use crate::level::schema::{GroupFile, WaveFile};
use crate::level::{Destination, Group, Map, Rules, Tile, Wave};
use crate::source::{Checker, Key, path};

pub const BOUNTY_FACTORS: RangeInclusive<f64> = 0.0..=100.0;
pub const HEALTH_FACTORS: RangeInclusive<f64> = 0.01..=10_000.0;
pub const MAX_CREEPS_IN_A_WAVE: u32 = 1_000_000;
pub const MAX_WAIT_SECONDS: f64 = 3600.0;
const SECONDS: RangeInclusive<f64> = 0.0..=MAX_WAIT_SECONDS;

/// Reads waves, and notes where their groups are bound.
pub(in crate::level) struct WaveReader<'a> {
    pub rules: &'a Rules,
    pub traffic: Traffic,
}

impl WaveReader<'_> {
    /// Reads the wave at `path`.
    pub fn read(
        &mut self,
        wave: &WaveFile,
        path: &[Key],
        map: Option<&Map>,
        check: &mut Checker,
    ) -> Wave {
        let at = |rest: &[Key]| [path, rest].concat();
        let health = wave
            .health
            .map_or(1.0, |factor| check.decimal(&at(path!["health"]), factor, HEALTH_FACTORS));
        let rest = wave.rest.map_or(self.rules.rest, |rest| {
            check.decimal(&at(path!["rest"]), rest, SECONDS).into()
        });
        if wave.groups.is_empty() {
            check.error(&at(path!["groups"]), || "a wave needs at least one group");
        }
        let mut groups = Vec::new();
        for (i, group) in wave.groups.iter().enumerate() {
            groups.extend(self.read_group(group, health, &at(path!["groups", i]), map, check));
        }
        let total: u64 = groups.iter().map(|group| u64::from(group.count)).sum();
        if total > u64::from(MAX_CREEPS_IN_A_WAVE) {
            check.error(path, || {
                format!("this wave has {total} creeps, and the limit is {MAX_CREEPS_IN_A_WAVE}")
            });
        }
        Wave { groups, rest }
    }

    pub fn read_group(
        &mut self,
        group: &GroupFile,
        wave_health: f64,
        path: &[Key],
        map: Option<&Map>,
        check: &mut Checker,
    ) -> Option<Group> {
        let (rules, at) = (self.rules, |field: &'static str| [path, path![field]].concat());
        let count = check.whole(&at("count"), group.count, 1..=MAX_CREEPS_IN_A_WAVE);
        let mut decimal = |field: &'static str, value: Option<f64>, range: RangeInclusive<f64>| {
            value.map(|value| check.decimal(&at(field), value, range))
        };
        let every = decimal("every", group.every, SECONDS).unwrap_or(rules.every);
        let delay = decimal("delay", group.delay, SECONDS).unwrap_or(0.0);
        let health = decimal("health", group.health, HEALTH_FACTORS).unwrap_or(1.0) * wave_health;
        let bounty = decimal("bounty", group.bounty, BOUNTY_FACTORS).unwrap_or(1.0);

        let is_not = |cell: &Cell, tile: Tile| map.is_some_and(|map| map.tile(*cell) != tile);
        if let Some(from) = group.from.filter(|from| is_not(from, Tile::Spawn)) {
            check.error(&at("from"), || format!("there is no spawn \"S\" at {from}"));
        }
        if let Some(to) = group.to.filter(|to| is_not(to, Tile::Exit)) {
            check.error(&at("to"), || format!("there is no exit \"E\" at {to}"));
        }
        let to = group.to.filter(|to| !is_not(to, Tile::Exit));
        let Some(creep) = rules.creep_named(&group.creep) else {
            check.error(&at("creep"), || rules.unknown_creep(&group.creep));
            return None;
        };
        let destination = match map {
            Some(map) if !rules[creep].flies || rules[creep].raids.is_some() => {
                self.traffic.add(group.from, to, map, &at("to"), check)
            }
            _ => Destination::default(),
        };
        Some(Group {
            creep,
            count,
            health: ((f64::from(rules[creep].health) * health).round() as u32).max(1),
            bounty: (bounty * 1000.0).round() as u32,
            delay: delay.into(),
            every_micros: (every * 1e6).round() as u64,
            from: group.from,
            to,
            destination,
        })
    }
}
