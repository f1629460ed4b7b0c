//! A level that is known to be playable.

use std::sync::Arc;

use super::{
    CellTree, Challenge, CreepKind, Destination, Difficulty, Lane, MAX_GOLD, Map, Rules, SendRules,
    Terrain, Theme, TowerKind, TowerRules, Versus,
};
use crate::field::{FlowFields, Ground, State};
use crate::grid::{Area, Cell, Facing, Point};
use crate::script::{Objective, Route, Script};
use crate::units::{TICKS_PER_SECOND, Ticks};

#[derive(Clone, Debug)]
pub struct Level {
    pub name: String,
    pub author: String,
    /// A sentence for the level's card, also shown until the first wave.
    pub about: String,
    /// The text of the level's file, which is stored in saves.
    pub text: Arc<str>,
    /// The rules, with the level's own changes made.
    pub rules: Arc<Rules>,
    pub theme: Theme,
    pub map: Map,
    /// A complete field for each destination, on the board as it is at the start. Every lane has a route.
    pub fields: FlowFields,
    /// Each destination's exits, in reading order.
    pub destinations: Vec<Vec<Cell>>,
    /// The same exits, for finding the nearest.
    pub exit_trees: Vec<CellTree>,
    /// In the reading order of their spawns. Every spawn has at least one.
    pub lanes: Vec<Lane>,
    pub terrain: Terrain,
    pub gold: u64,
    pub lives: u32,
    /// The towers that may be built, in the order of the rules.
    pub towers: Vec<TowerKind>,
    /// Suggested builds, shown on the board for a new player.
    pub suggestions: Vec<Suggestion>,
    pub built: Vec<Built>,
    /// Never empty.
    pub waves: Vec<Wave>,
    /// How many waves the game passes over at its start. There is always one more.
    pub skipped_waves: usize,
    /// If the waves repeat for ever: the factor on health for each lap, in thousandths.
    pub repeat: Option<u32>,
    /// If the level was made [endless](Self::endless): the [`code_hash`](crate::source::code_hash) of the original.
    pub endless_form_of: Option<u64>,
    /// Building is free, no life is lost, and a wave comes only when it is sent.
    pub sandbox: bool,
    pub challenge: Option<Challenge>,
    /// Set for a puzzle, in which no wave is sent and only the route counts: the length to match, in cells.
    pub par: Option<f64>,
    /// The length of the shortest route with nothing built, in cells.
    pub open_route: f64,
    pub script: Option<Arc<Script>>,
    /// The script's events.
    pub cues: Vec<Cue>,
    pub parties: Vec<Party>,
    /// Set for an arena, of which each side of a match has a copy. Its waves always repeat.
    pub versus: Option<Versus>,
}

/// The cap on a creep's health, so that a fall into a pit still kills.
pub(super) const MAX_HEALTH: u64 = 1 << 31;

impl Level {
    /// A puzzle has no waves. Its aim is a route as long as its `par`.
    pub const fn is_puzzle(&self) -> bool {
        self.par.is_some()
    }

    pub const fn is_arena(&self) -> bool {
        self.versus.is_some()
    }

    /// Whether gold and lives can run out.
    pub const fn has_limits(&self) -> bool {
        !self.sandbox
    }

    /// The tower that the gold is counted in: nothing earns gold in a puzzle, so with one kind it is a stock of those.
    pub fn stock(&self) -> Option<TowerKind> {
        match self.towers[..] {
            [only] if self.is_puzzle() => Some(only),
            _ => None,
        }
    }

    /// The wave at `index`, which counts from 0 and continues through every lap.
    pub fn wave(&self, index: usize) -> Option<&Wave> {
        self.waves.get(if self.repeat.is_some() { index % self.waves.len() } else { index })
    }

    /// The listed waves, then those that events send, and then those that a rival can.
    pub fn all_waves(&self) -> impl Iterator<Item = &Wave> + Clone {
        let cued = self.cues.iter().flat_map(|cue| &cue.wave);
        self.waves.iter().chain(cued).chain(self.sends().iter().filter_map(SendRules::wave))
    }

    /// Only an arena has any.
    pub fn sends(&self) -> &[SendRules] {
        self.versus.as_ref().map_or(&[], |versus| &versus.sends)
    }

    /// In a match, a side can win all of the other's.
    pub const fn max_lives(&self) -> u32 {
        if self.is_arena() { 2 * self.lives } else { self.lives }
    }

    /// For each lane, the distance to go as `fields` have it.
    pub fn route_lengths(&self, fields: &FlowFields) -> Vec<Option<f64>> {
        self.lanes.iter().map(|lane| lane.length(fields)).collect()
    }

    /// The states in which creeps set out for `destination`.
    pub fn starts(&self, destination: Destination) -> impl Iterator<Item = State> {
        let lanes = self.lanes.iter().filter(move |lane| lane.destination == destination);
        lanes.map(|lane| lane.start(self.fields.board()))
    }

    /// The destination that an exit belongs to, if some group is sent to it in particular.
    pub fn destination_at(&self, exit: Cell) -> Option<Destination> {
        let has_it = |exits: &Vec<Cell>| {
            exits.len() < self.map.exits().len()
                && exits.binary_search_by_key(&(exit.y, exit.x), |cell| (cell.y, cell.x)).is_ok()
        };
        self.destinations.iter().position(has_it).map(Destination::new)
    }

    /// Where the first raiders are bound. A tour that belongs to no party, as in the editor, ends there.
    pub fn raiders_destination(&self) -> Destination {
        let mut groups = self.all_waves().flat_map(|wave| &wave.groups);
        groups
            .find(|group| self.rules[group.creep].raids.is_some())
            .map_or(Destination::default(), |group| group.destination)
    }

    /// The gold at the start, with all that the skipped waves would have paid if nothing had got out.
    pub fn opening_gold(&self) -> u64 {
        let groups = self.waves[..self.skipped_waves.min(self.waves.len())]
            .iter()
            .flat_map(|wave| &wave.groups);
        let bounties: f64 = groups.map(|group| group.total_bounty(&self.rules)).sum();
        let gifts: i64 = self.cues.iter().filter(|cue| self.skips(cue)).map(|cue| cue.gold).sum();
        (self.gold + bounties.min(MAX_GOLD.into()) as u64).saturating_add_signed(gifts)
    }

    /// Whether a cue belongs to a skipped wave.
    pub const fn skips(&self, cue: &Cue) -> bool {
        matches!(cue.when, When::Wave(number) if number <= self.skipped_waves)
    }

    /// The script's objectives, or none if there is no script.
    pub fn objectives(&self) -> &[Objective] {
        self.script.as_ref().map_or(&[], |script| &script.objectives)
    }

    /// The health of a creep of `group`, which is in the wave with this index.
    pub fn health(&self, group: &Group, wave: usize, difficulty: Difficulty) -> u32 {
        let first = u64::from(group.health) * u64::from(difficulty.health(&self.rules)) * 10;
        let factor = u64::from(self.repeat.unwrap_or(1000));
        let mut thousandths = first.min(1000 * MAX_HEALTH);
        for _lap in 0..wave / self.waves.len() {
            let next = (thousandths * factor / 1000).min(1000 * MAX_HEALTH);
            if next == thousandths {
                break;
            }
            thousandths = next;
        }
        ((thousandths + 500) / 1000).clamp(1, MAX_HEALTH) as u32
    }

    /// This level with every creep's health multiplied, though its text does not say so. It is for trying, not for saving.
    pub fn with_health(&self, factor: f64) -> Self {
        let mut level: Self = self.clone();
        let cued = level.cues.iter_mut().flat_map(|cue| &mut cue.wave);
        for group in level.waves.iter_mut().chain(cued).flat_map(|wave| &mut wave.groups) {
            group.health = ((f64::from(group.health) * factor).round() as u32).max(1);
        }
        level
    }

    /// This level with fewer towers to build, and with no second form of those that `has_second_form` refuses. Like
    /// [`with_health`](Self::with_health), it is not for saving.
    pub fn with_towers(
        &self,
        is_allowed: impl Fn(TowerKind) -> bool,
        has_second_form: impl Fn(TowerKind) -> bool,
    ) -> Self {
        let (mut level, mut rules): (Self, Rules) = (self.clone(), Rules::clone(&self.rules));
        level.towers.retain(|&kind| is_allowed(kind));
        level.suggestions.retain(|suggestion| is_allowed(suggestion.kind));
        for kind in rules.tower_kinds().filter(|&kind| !has_second_form(kind)) {
            rules.towers[kind.index()].second_top = None;
        }
        Self { rules: Arc::new(rules), ..level }
    }

    /// The health of all the creeps in the wave with this index, and of all that they split into.
    pub fn total_health(&self, index: usize, difficulty: Difficulty) -> f64 {
        let of_group = |group: &Group| {
            let factor = f64::from(self.health(group, index, difficulty))
                / f64::from(self.rules[group.creep].health);
            self.rules.with_young(group.creep, |creep| creep.health.into())
                * factor
                * f64::from(group.count)
        };
        self.wave(index).map_or(0.0, |wave| wave.groups.iter().map(of_group).sum())
    }

    /// The ground of the cells that a tower covers.
    pub const fn ground_under(&self, tower: &TowerRules, facing: Facing) -> Ground {
        if tower.belt { self.terrain.belt(facing) } else { Ground::SOLID }
    }
}

#[derive(Clone, Debug)]
pub struct Cue {
    pub when: When,
    /// Whether the cue happens at every kill or escape, and not only at the first. If so, it has no wave.
    pub every_time: bool,
    pub message: String,
    /// Gold and lives are given or, if negative, taken.
    pub gold: i64,
    pub lives: i64,
    pub wave: Option<Wave>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Done(usize),
    /// This many waves have begun.
    Wave(usize),
    Killed(CreepKind),
    Escaped(CreepKind),
}

/// All the raiders of one kind that take one lane, in the order that the first of them come.
#[derive(Clone, Debug)]
pub struct Party {
    pub kind: CreepKind,
    pub lane: Lane,
    pub count: u32,
    /// A tour of the board as it is at the start, though perhaps not the shortest.
    pub route: Route,
}

#[derive(Clone, Debug)]
pub struct Wave {
    /// Never empty.
    pub groups: Vec<Group>,
    /// The time from the last creep setting out to the next wave.
    pub rest: Ticks,
}

impl Wave {
    /// Ticks from the wave's start to its last creep setting out.
    pub fn duration(&self) -> u64 {
        self.groups.iter().map(|group| group.release_time(group.count - 1)).max().unwrap_or(0)
    }
}

#[derive(Clone, Debug)]
pub struct Group {
    pub creep: CreepKind,
    /// At least 1.
    pub count: u32,
    /// Each creep's health, with the wave's factor and the group's applied.
    pub health: u32,
    /// The factor on the gold that its creeps pay, in thousandths.
    pub bounty: u32,
    pub delay: Ticks,
    /// The time between creeps. It is finer than a tick, so that a dense stream keeps its pace.
    pub every_micros: u64,
    /// The one spawn that the group uses, or `None` to use each in turn.
    pub from: Option<Cell>,
    /// The exit that the group is sent to. A flyer makes straight for it.
    pub to: Option<Cell>,
    /// The field that the group follows, unless it flies.
    pub destination: Destination,
}

impl Group {
    /// Where the group's creep number `index` sets out.
    pub fn spawn(&self, index: u32, map: &Map) -> Cell {
        self.from.unwrap_or_else(|| map.spawns()[index as usize % map.spawns().len()])
    }

    pub fn lane(&self, index: u32, map: &Map) -> Lane {
        Lane { spawn: self.spawn(index, map), destination: self.destination }
    }

    /// The exit that a flyer from `spawn` makes for: the group's own, or else the nearest, and of equals the
    /// first in reading order.
    pub fn flight_goal(&self, spawn: Cell, map: &Map) -> Cell {
        self.to.or_else(|| map.nearest_exit(Point::centre(spawn))).expect("a level has an exit")
    }

    /// The gold for killing the whole group, and all that it splits into.
    pub fn total_bounty(&self, rules: &Rules) -> f64 {
        rules.with_young(self.creep, |creep| creep.bounty as f64)
            * f64::from(self.count)
            * f64::from(self.bounty)
            / 1000.0
    }

    /// Ticks from the wave's start to the release of the group's creep number `index`, from 0.
    pub fn release_time(&self, index: u32) -> u64 {
        let micros = u64::from(index) * self.every_micros;
        u64::from(self.delay.0) + (micros * u64::from(TICKS_PER_SECOND) + 500_000) / 1_000_000
    }
}

/// A build that is pencilled in for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub kind: TowerKind,
    pub at: Cell,
    /// `None` leaves the facing to be chosen as it is built.
    pub facing: Option<Facing>,
}

/// A tower that stands at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Built {
    pub kind: TowerKind,
    pub area: Area,
    /// Counted from 0.
    pub level: u8,
    pub facing: Facing,
}
