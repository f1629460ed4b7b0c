//! Checking a snapshot that came from a file, before a game runs on it.
//!
//! A checksum detects only damage, and anyone can compute one. So a snapshot must have every property that
//! the tick relies on: whatever passes runs with no panic, and every creep in it can get out.

use std::collections::BTreeSet;

use super::board::BoardSnapshot;
use crate::field::{Graph, Ground};
use crate::grid::Area;
use crate::level::{Level, Tile, TowerKind};
use crate::script::CompletedObjectives;
use crate::sim::horde::powers::JAM_TICKS;
use crate::sim::orders::history::{Change, DEPTH};
use crate::sim::orders::waiting::MAX_WAITING;
use crate::sim::state::validation::require;
use crate::sim::state::waves::WaveIndex;
use crate::sim::{Outcome, Side, Tower, Waves};

/// The limit for gold, ids and other counts: more than any game reaches, and far from overflowing.
const MAX_COUNTED: u64 = 1 << 56;
/// The limit for times in ticks and for waves, which are held in 32 bits.
pub(super) const MAX_TICKS: u32 = 1 << 31;

impl BoardSnapshot {
    /// The error says what is wrong.
    pub fn validate(&self, level: &Level, side: Side) -> Result<(), String> {
        self.validate_status(level)?;
        self.validate_contest(level, side)?;
        self.validate_waves(level)?;
        let graphs = boards(&self.towers, self.raid.done(), level)?;
        self.validate_towers_together()?;
        self.validate_undo(level).map_err(|cause| format!("a step of undo: {cause}"))?;
        self.fields
            .validate(&level.fields, &graphs)
            .map_err(|cause| format!("the field: {cause}"))?;
        self.raid.validate(&graphs, level)?;
        self.validate_creeps(&graphs, level)?;
        self.validate_shots(&level.rules).map_err(|cause| format!("a shot: {cause}"))
    }

    fn validate_status(&self, level: &Level) -> Result<(), &'static str> {
        let status = &self.status;
        require(status.tick <= u64::from(MAX_TICKS), "the clock is out of range")?;
        require(status.lives <= level.max_lives(), "there are more lives than the level gives")?;
        let counts =
            [status.gold, status.score, status.kills, self.creeps_released, self.towers_built];
        require(is_countable(counts) && status.gold_fraction < 1000, "a count is out of range")?;
        let tallies = self.statistics.players.values();
        require(
            is_countable(tallies.flat_map(|tally| {
                [tally.undone_upgrades, tally.undone_sales, tally.damage, tally.kills]
            })),
            "a player's tally is out of range",
        )?;
        for jam in &self.delays.jams {
            let is_on_map = level.map.size().contains(jam.centre.cell());
            let is_current = jam.until <= status.tick + u64::from(JAM_TICKS);
            require(is_on_map && is_current, "a jam is out of range")?;
        }
        let mut leaked = self.statistics.leaks.keys();
        require(
            leaked.all(|&(_, kind)| level.rules.creep(kind).is_some()),
            "a creep of an unknown kind has got out",
        )?;
        let carried = self.creeps.iter().map(|(.., record)| record.payout.bonus);
        let bonuses = carried.chain(self.waves.releases.iter().map(|release| release.bonus));
        require(
            is_countable(bonuses.flat_map(|bonus| [bonus.gold, bonus.score])),
            "a bonus is out of range",
        )?;
        let is_on_map = self.heat.iter().all(|&(cell, _)| level.map.size().contains(cell));
        let losses = self.heat.iter().map(|&(_, lost)| lost);
        require(is_on_map && is_countable(losses), "the damage map is out of range")
    }

    fn validate_contest(&self, level: &Level, side: Side) -> Result<(), &'static str> {
        match (&self.contest, &level.versus) {
            (Some(contest), Some(versus)) if contest.side == side => {
                contest.validate(self.status.tick, versus)
            }
            (None, None) => require(self.status.outcome != Outcome::Drawn, "only a match is drawn"),
            _ => Err("its side does not fit its level"),
        }
    }

    fn validate_waves(&self, level: &Level) -> Result<(), &'static str> {
        let (waves, tick) = (&self.waves, self.status.tick);
        let latest = waves.begun().checked_sub(1);
        let is_known =
            waves.begun <= MAX_TICKS && latest.is_none_or(|index| level.wave(index).is_some());
        require(is_known, "more waves have begun than the level has")?;
        let skips_the_right_waves =
            waves.skipped as usize == level.skipped_waves && waves.begun >= waves.skipped;
        require(skips_the_right_waves, "it does not start at the level's first wave")?;
        let has_countdown = (waves.has_started() || level.is_arena())
            && level.wave(waves.begun()).is_some()
            && !level.sandbox;
        require(waves.due.is_some() == has_countdown, "the countdown does not fit the waves")?;
        if !waves.has_started() {
            require(
                waves.due == Waves::opening(level).due,
                "the first wave is not due at the start",
            )?;
        } else if let Some((due, wave)) = waves.due.zip(latest.and_then(|index| level.wave(index)))
        {
            let latest_due = tick + wave.duration() + u64::from(wave.rest.0);
            require(due <= latest_due, "the next wave is due too late")?;
        }
        for release in &waves.releases {
            let group = release.wave.groups(level).get(release.group as usize);
            let has_begun =
                !matches!(release.wave, WaveIndex::Listed(index) if index >= waves.begun());
            let is_under_way = group.is_some_and(|group| release.sent < group.count);
            require(
                has_begun && is_under_way && release.began <= tick,
                "a group is setting out that the level does not have",
            )?;
        }
        Ok(())
    }

    /// Undoing a sale brings its tower back, so no other may have that id.
    fn validate_towers_together(&self) -> Result<(), &'static str> {
        require(self.towers.is_sorted_by_key(|tower| tower.id), "the towers are out of order")?;
        let sold = self.history.0.iter().filter_map(|entry| match &entry.change {
            Change::Sold { tower, .. } => Some(tower),
            Change::Built(_) | Change::Upgraded(_) | Change::Adjusted(_) | Change::Waiting => None,
        });
        let towers = self.towers.iter().chain(sold);
        let tallies = towers
            .clone()
            .flat_map(|tower| [tower.invested, tower.shots, tower.damage_dealt, tower.kills]);
        require(is_countable(tallies), "the towers' tallies are out of range")?;
        let mut ids = BTreeSet::new();
        for tower in towers {
            let is_new = ids.insert(tower.id);
            require(is_new && tower.id.0 <= self.towers_built, "a tower's id is not its own")?;
        }
        Ok(())
    }

    fn validate_undo(&self, level: &Level) -> Result<(), &'static str> {
        require(self.history.0.len() <= DEPTH, "there are too many")?;
        for entry in &self.history.0 {
            require(entry.tick <= self.status.tick, "it lies in the future")?;
            match &entry.change {
                Change::Built(tower) | Change::Upgraded(tower) | Change::Adjusted(tower) => {
                    validate_tower(tower, level)?
                }
                Change::Sold { tower, refund } => {
                    validate_tower(tower, level)?;
                    require(*refund <= tower.invested, "it refunds more than was spent")?;
                    require(entry.author.stroke.is_none(), "a sale is part of a drag")?;
                }
                Change::Waiting => {}
            }
        }
        require(self.waiting.len() <= MAX_WAITING, "too many builds are waiting")?;
        for build in self.waiting.iter() {
            validate_site(build.site.kind, build.site.area, level)?;
        }
        Ok(())
    }
}

/// Each destination's board with these towers on it, and the doors open that `done` unlocks.
pub(super) fn boards(
    towers: &[Tower],
    done: CompletedObjectives,
    level: &Level,
) -> Result<Vec<Graph>, String> {
    level.fields.iter().map(|field| board(field.graph().clone(), towers, done, level)).collect()
}

fn board(
    mut graph: Graph,
    towers: &[Tower],
    done: CompletedObjectives,
    level: &Level,
) -> Result<Graph, String> {
    for built in &level.built {
        graph.set_ground(built.area, Ground::FLOOR);
    }
    for tower in towers {
        let in_context = |cause: &str| format!("the tower at {}: {cause}", tower.area.corner);
        validate_tower(tower, level).map_err(in_context)?;
        if tower.area.cells().any(|cell| graph.ground(cell) != Ground::FLOOR) {
            return Err(in_context("it overlaps another"));
        }
        graph.set_ground(tower.area, level.ground_under(&level.rules[tower.kind], tower.facing));
    }
    if let Some(script) = &level.script {
        script.open_doors(done, &mut graph);
    }
    Ok(graph)
}

fn validate_site(kind: TowerKind, area: Area, level: &Level) -> Result<(), &'static str> {
    let is_allowed =
        level.towers.contains(&kind) || level.built.iter().any(|built| built.kind == kind);
    require(is_allowed, "the level does not allow its kind")?;
    let fits = area.side == level.rules[kind].size
        && area.cells().all(|cell| level.map.tile(cell) == Tile::Floor);
    require(fits, "it does not fit on the floor")
}

fn validate_tower(tower: &Tower, level: &Level) -> Result<(), &'static str> {
    validate_site(tower.kind, tower.area, level)?;
    let has_level = tower.level == 0 || tower.weapon(&level.rules).is_some();
    require(has_level, "its kind has no such level")?;
    require(tower.spot.is_none_or(|spot| level.map.size().contains(spot)), "it aims off the map")?;
    require(tower.cooldown <= MAX_TICKS, "its reload is out of range")
}

fn is_countable(counts: impl IntoIterator<Item = u64>) -> bool {
    counts.into_iter().fold(0, u64::saturating_add) <= MAX_COUNTED
}
