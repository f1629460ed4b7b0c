//! The creeps that are to come, the ways that they will take, and the gold that there will be to meet them with.

use super::leg::Leg;
use crate::field::{FlowFields, Graph, Ground, in_cells};
use crate::grid::Cell;
use crate::level::{CreepKind, CreepRules, Destination, Group, Lane, Level, Rules, Tile};
use crate::sim::Simulation;
use crate::units::TICKS_PER_SECOND;

/// A group that uses more spawns than this is judged by a few of them.
const SPAWNS_CONSIDERED: usize = 6;
const MAX_WAYS: usize = 12;
/// The share of its own gold that comes in time to be used against a wave.
const TIMELY_SHARE: f32 = 0.15;
/// How much harder flyers and creeps with a power are to stop than the model makes out.
const CUNNING: f32 = 1.3;
/// About how many creeps one healer reaches, and for how much of the way at most.
const HEALED_AT_ONCE: f32 = 3.0;
const MAX_TIME_HEALED: f32 = 0.4;

/// One cell of a way, and how long a creep spends in it, in cells of plain floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tread {
    pub cell: Cell,
    pub time: f32,
}

impl Tread {
    /// `cost` is in the field's units.
    pub fn new(cell: Cell, cost: u32) -> Self {
        Self { cell, time: in_cells(cost) as f32 }
    }
}

#[derive(Clone, PartialEq)]
pub enum Way {
    /// It follows the maze.
    Walk(Lane),
    /// A raider's, as indexes into [`Forecast::legs`].
    Tour(Vec<usize>),
    /// A flight, or a walk while the gates are worked.
    Fixed(Vec<Tread>),
}

/// One group of one wave.
#[derive(Clone)]
pub struct Threat {
    /// The number of the wave, as the game counts it.
    pub wave: usize,
    pub kind: CreepKind,
    /// Indexes into [`Forecast::ways`].
    pub ways: Vec<usize>,
    pub count: f32,
    /// Of one creep, and of one with all that it splits into.
    pub health: f32,
    pub total_health: f32,
    /// The share of its health that a creep gets back in a second, on average.
    pub healing: f32,
    /// The seconds between two creeps.
    pub interval: f32,
    /// The seconds that towers have for this wave, before the next needs them.
    pub time: f32,
    /// All that can have been spent by then.
    pub gold: f32,
    /// Its part of its wave's health.
    pub share: f32,
    /// By how much the rest of its wave, and the lives that it would cost, make it matter more or less.
    pub weight: f32,
}

pub struct Forecast {
    /// The game's fields at rest and then, if raiders have doors to open, the same again with those open.
    pub fields: FlowFields,
    pub ways: Vec<Way>,
    pub legs: Vec<Leg>,
    /// In the order of their waves.
    pub threats: Vec<Threat>,
    /// The gold in hand, and in the towers that stand.
    pub opening_gold: f32,
}

impl Forecast {
    /// The wave under way, and those after it up to number `end`. If there are any `walks`, walkers take those.
    pub fn new(game: &Simulation, end: usize, walks: &[Vec<Tread>]) -> Self {
        let (level, rules): (&Level, &Rules) = (game.level(), game.rules());
        let invested: u64 = game.towers().map(|tower| tower.invested).sum();
        let opening_gold = (game.status().gold + invested) as f32;
        let mut forecast = Self {
            fields: fields_to_come(game),
            ways: Vec::new(),
            legs: Vec::new(),
            threats: Vec::new(),
            opening_gold,
        };
        let is_under_way: bool = game.creep_count() > 0 || game.waves().is_releasing();
        let mut gold: f32 = opening_gold;
        for index in game.waves().begun().saturating_sub(is_under_way.into())..end {
            let Some(wave) = level.wave(index) else { break };
            let bounty: f64 = wave.groups.iter().map(|group| group.total_bounty(rules)).sum();
            let income = bounty as f32 * if index < game.waves().begun() { 0.5 } else { 1.0 };
            for group in &wave.groups {
                let ways: Vec<usize> = forecast.ways_of(group, walks, game);
                forecast.threats.push(Threat::new(
                    group,
                    index,
                    ways,
                    gold + TIMELY_SHARE * income,
                    game,
                ));
            }
            gold += income;
        }
        forecast
    }

    /// What can have been spent before the last wave.
    pub fn final_gold(&self) -> f32 {
        self.threats.last().map_or(self.opening_gold, |threat| threat.gold)
    }

    fn ways_of(&mut self, group: &Group, walks: &[Vec<Tread>], game: &Simulation) -> Vec<usize> {
        let map = &game.level().map;
        let used =
            if group.from.is_some() { 1 } else { map.spawns().len().min(group.count as usize) };
        let all: Vec<Lane> = (0..used as u32).map(|index| group.lane(index, map)).collect();
        let is_between = |spawn: Cell| {
            let is_spawn = |dx: i32, dy: i32| map.tile(spawn.offset(dx, dy)) == Tile::Spawn;
            is_spawn(-1, 0) && is_spawn(1, 0) || is_spawn(0, -1) && is_spawn(0, 1)
        };
        // Of a row of spawns, the two ends stand for the rest.
        let is_inner = |&(index, lane): &(usize, &Lane)| index > 0 && is_between(lane.spawn);
        let lanes: Vec<Lane> =
            all.iter().enumerate().filter(|lane| !is_inner(lane)).map(|(_, &lane)| lane).collect();
        let mut numbers: Vec<usize> = Vec::new();
        let lanes = lanes.iter().step_by(lanes.len().div_ceil(SPAWNS_CONSIDERED));
        let mut ways: Vec<Way> = lanes.map(|&lane| self.way_of(group, lane, game)).collect();
        if !walks.is_empty() && matches!(ways[..], [Way::Walk(_), ..]) {
            ways = walks.iter().cloned().map(Way::Fixed).collect();
        }
        for way in ways.clone() {
            if let Way::Walk(lane) = way
                && self.fields.len() > game.fields().len()
            {
                let destination = Destination::new(lane.destination.index() + game.fields().len());
                ways.push(Way::Walk(Lane { destination, ..lane }));
            }
        }
        for way in ways {
            if self.ways.len() < MAX_WAYS || self.ways.contains(&way) {
                numbers.push(index_in(&mut self.ways, way));
            }
        }
        numbers
    }

    fn way_of(&mut self, group: &Group, lane: Lane, game: &Simulation) -> Way {
        // A party that is still to come has the whole tour, and is listed after the living raiders.
        let plans = game.raid().plans().map(|(_, plan)| plan);
        let tour =
            plans.filter(|plan| (plan.kind, plan.destination) == (group.creep, lane.destination));
        if let Some(plan) = tour.last() {
            let shut: usize = lane.destination.index();
            let open: usize = shut + self.fields.len() - game.fields().len();
            let legs: Vec<Leg> = Leg::all_of(&plan.route, game.board(), shut, open);
            Way::Tour(legs.into_iter().map(|leg| index_in(&mut self.legs, leg)).collect())
        } else if game.rules()[group.creep].flies {
            let goal: Cell = group.flight_goal(lane.spawn, &game.level().map);
            let (from, to) = (lane.spawn.middle(), goal.middle());
            let tread = |along: u32| Tread {
                cell: Cell::containing(from.move_towards(to, along as f32)),
                time: 1.0,
            };
            Way::Fixed((0..=from.distance(to) as u32).map(tread).collect())
        } else {
            Way::Walk(lane)
        }
    }
}

/// Adds `item` to the list if it is not there yet.
fn index_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

impl Threat {
    fn new(group: &Group, index: usize, ways: Vec<usize>, gold: f32, game: &Simulation) -> Self {
        let (level, rules, difficulty) = (game.level(), game.rules(), game.status().difficulty);
        let (wave, creep) = (level.wave(index).expect("the group is of it"), &rules[group.creep]);
        let with_young = |figure: fn(&CreepRules) -> u32| {
            rules.with_young(group.creep, |creep| figure(creep).into()) as f32
        };
        let (health, count) = (level.health(group, index, difficulty) as f32, group.count as f32);
        let total_health: f32 = with_young(|creep| creep.health) * health / creep.health as f32;

        let company: f32 = level.total_health(index, difficulty) as f32 / (count * total_health);
        let loot = level.objectives().iter().map(|objective| objective.loot as f32);
        let loot: f32 = if creep.raids.is_some() { loot.sum() } else { 0.0 };
        let lives: f32 = count * with_young(|creep| creep.lives) + loot;
        let stakes: f32 = (lives / game.status().lives.max(1) as f32).min(1.0);
        let cunning: f32 = if creep.flies || creep.power.is_some() { CUNNING } else { 1.0 };

        let healing = |other: &Group| {
            let Some(heals) = &rules[other.creep].heals else { return 0.0 };
            let reached: f32 = other.count as f32 * HEALED_AT_ONCE / count;
            let is_alone: bool = other.count == 1 && other.creep == group.creep;
            if is_alone {
                0.0
            } else {
                f32::from(heals.share) / 100.0 * reached.min(MAX_TIME_HEALED)
            }
        };
        let period: u64 = wave.duration() + u64::from(difficulty.pace(wave.rest.0, rules));
        let is_last: bool = level.wave(index + 1).is_none();
        Self {
            wave: index + 1,
            kind: group.creep,
            ways,
            count,
            health,
            total_health,
            healing: wave.groups.iter().map(healing).fold(0.0, f32::max),
            interval: group.every_micros as f32 / 1e6,
            time: if is_last { f32::INFINITY } else { period as f32 / TICKS_PER_SECOND as f32 },
            gold: gold.max(1.0),
            share: 1.0 / company,
            weight: company.sqrt().min(2.0) * stakes.sqrt().sqrt() * cunning,
        }
    }
}

fn fields_to_come(game: &Simulation) -> FlowFields {
    let mut graphs: Vec<Graph> = game.fields().graphs().into_iter().cloned().collect();
    let script = game.level().script.iter().filter(|_| game.raid().plans().next().is_some());
    let doors = script.flat_map(|script| &script.doors).flat_map(|door| &door.at);
    let shut: Vec<Cell> = doors.copied().filter(|&cell| !game.board().is_open(cell)).collect();
    if !shut.is_empty() {
        graphs.extend_from_within(..);
        for graph in &mut graphs[game.fields().len()..] {
            for &cell in &shut {
                graph.set_ground(cell.into(), Ground::FLOOR);
            }
        }
    }
    FlowFields::new(graphs, u32::MAX)
}
