//! The creeps that are coming soon, and the paths that they will take.

use bevy::math::Vec2;

use super::Player;
use crate::field::{FlowFields, in_cells};
use crate::grid::Cell;
use crate::level::{CreepKind, Difficulty, Group, Lane, Level};
use crate::script::Act;
use crate::sim::Simulation;

/// A group that uses more spawns than this is judged by a few of them.
const SPAWNS_CONSIDERED: usize = 4;
const MAX_THREATS: usize = 24;
/// No hand sends so quickly that more copies of a group than this set out together.
const MAX_ABREAST: u32 = 3;
/// A longer path is judged by this many of its points.
const MAX_POINTS: usize = 400;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::balance) enum Way {
    Walk(Lane),
    Flight { from: Cell, to: Cell },
    Tour(CreepKind, Lane),
}

/// Points along a way, which are evenly spaced in time.
#[derive(Clone, PartialEq)]
pub(in crate::balance) struct Path {
    pub points: Vec<Vec2>,
    /// The cells that each point stands for.
    pub spacing: f32,
    /// How many times longer the path is than a straight line.
    pub winding: f32,
}

/// The heaviest group of one kind on one way.
pub(in crate::balance) struct Threat {
    pub kind: CreepKind,
    /// An index into [`Threats::ways`].
    pub way: usize,
    pub count: f32,
    /// Of one creep, with all that it splits into.
    pub health: f32,
    /// The seconds between two creeps.
    pub interval: f32,
    /// How much it matters that these are stopped.
    pub weight: f32,
}

/// A group, or several copies of it that are sent one after another.
pub(in crate::balance) struct Coming<'a> {
    pub group: &'a Group,
    /// Of one creep.
    pub health: u32,
    pub copies: u32,
}

pub(in crate::balance) struct Threats {
    pub ways: Vec<Way>,
    pub list: Vec<Threat>,
}

impl Threats {
    /// The wave under way, and the next ones. Events come as a surprise.
    pub fn ahead(game: &Simulation, player: Player, waves: usize) -> Self {
        let (level, first) =
            (game.level(), game.waves().begun() - usize::from(game.waves().has_started()));
        let difficulty: Difficulty = game.status().difficulty;
        let listed = (first..first + waves).filter_map(|index| Some((index, level.wave(index)?)));
        let groups = listed.flat_map(|(index, wave)| {
            let coming = move |group| Coming {
                group,
                health: level.health(group, index, difficulty),
                copies: 1,
            };
            wave.groups.iter().map(coming)
        });
        Self::of(level, player, groups)
    }

    /// The heaviest of `groups`, as far as `player` takes notice of them.
    pub fn of<'a>(level: &Level, player: Player, groups: impl Iterator<Item = Coming<'a>>) -> Self {
        let mut found: Vec<(Way, Threat)> = Vec::new();
        for Coming { group, health, copies } in groups {
            let creep = &level.rules[group.creep];
            let is_raider = creep.raids.is_some() && level.script.is_some();
            if is_raider && !player.hunts() {
                continue;
            }
            let factor = health as f32 / creep.health as f32;
            let health =
                level.rules.with_young(group.creep, |creep| creep.health.into()) as f32 * factor;
            for way in ways_of(group, is_raider, level) {
                let threat = Threat {
                    kind: group.creep,
                    way: 0,
                    count: (group.count * copies) as f32,
                    health,
                    interval: group.every_micros as f32 / 1e6 / copies.min(MAX_ABREAST) as f32,
                    weight: if is_raider { raiders_weight(level) } else { 1.0 },
                };
                found.push((way, threat));
            }
        }
        found.sort_by(|(_, a), (_, b)| (b.health * b.count).total_cmp(&(a.health * a.count)));

        let mut threats = Self { ways: Vec::new(), list: Vec::new() };
        for (way, threat) in found {
            let known = threats.ways.iter().position(|&other| other == way);
            let is_outweighed = threats
                .list
                .iter()
                .any(|other| (Some(other.way), other.kind) == (known, threat.kind));
            if !is_outweighed && threats.list.len() < MAX_THREATS {
                threats.list.push(Threat { way: known.unwrap_or(threats.ways.len()), ..threat });
                threats.ways.extend(known.is_none().then_some(way));
            }
        }
        threats
    }

    /// Each way's path, if the fields were these. A raider's tour is taken as it stands.
    pub fn paths(&self, game: &Simulation, fields: &FlowFields) -> Vec<Path> {
        self.ways
            .iter()
            .map(|way| Path::along(way.points(game, fields), matches!(way, Way::Walk(_))))
            .collect()
    }
}

/// A raider costs more than its health shows: it opens doors, and may make off with loot.
fn raiders_weight(level: &Level) -> f32 {
    let loot: f32 = level.objectives().iter().map(|objective| objective.loot as f32).sum();
    2.0 + (8.0 * loot / level.lives as f32).min(4.0)
}

fn ways_of(group: &Group, is_raider: bool, level: &Level) -> Vec<Way> {
    let most: usize = if level.is_arena() { usize::MAX } else { group.count as usize };
    let spawns = if group.from.is_some() { 1 } else { level.map.spawns().len().min(most) };
    let way = |index: usize| {
        let lane = group.lane(index as u32, &level.map);
        if is_raider {
            Way::Tour(group.creep, lane)
        } else if level.rules[group.creep].flies {
            Way::Flight { from: lane.spawn, to: group.flight_goal(lane.spawn, &level.map) }
        } else {
            Way::Walk(lane)
        }
    };
    (0..spawns).step_by(spawns.div_ceil(SPAWNS_CONSIDERED)).map(way).collect()
}

impl Way {
    fn points(self, game: &Simulation, fields: &FlowFields) -> Vec<Vec2> {
        let board = fields.board();
        match self {
            Self::Walk(lane) => {
                lane.route(fields).map(|state| board.cell(state).middle()).collect()
            }
            Self::Flight { from, to } => {
                let (from, to) = (from.middle(), to.middle());
                (0..=from.distance(to) as u32)
                    .map(|along| from.move_towards(to, along as f32))
                    .collect()
            }
            Self::Tour(kind, lane) => {
                // A party that is still to come has the whole tour, and is listed after the living raiders.
                let plans = game.raid().plans().map(|(_, plan)| plan);
                let plan = plans
                    .filter(|plan| (plan.kind, plan.destination) == (kind, lane.destination))
                    .last();
                let mut points = Vec::new();
                for step in plan.iter().flat_map(|plan| &plan.route.moves) {
                    let stay = if matches!(step.act, Act::Do(_)) {
                        in_cells(step.cost) as usize
                    } else {
                        1
                    };
                    points.extend(std::iter::repeat_n(board.cell(step.to).middle(), stay));
                }
                points
            }
        }
    }
}

impl Path {
    fn along(points: Vec<Vec2>, can_be_lengthened: bool) -> Self {
        let straight =
            points.first().zip(points.last()).map_or(1.0, |(first, last)| first.distance(*last));
        let winding = if can_be_lengthened { points.len() as f32 / straight.max(1.0) } else { 1.0 };
        let spacing = points.len().div_ceil(MAX_POINTS).max(1);
        Self {
            points: points.into_iter().step_by(spacing).collect(),
            spacing: spacing as f32,
            winding,
        }
    }

    pub fn length(&self) -> f32 {
        (self.points.len() as f32 * self.spacing).max(1.0)
    }
}
