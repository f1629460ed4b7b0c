//! All of a game's state as plain data, in an order that does not depend on entities.

mod crowd;
mod describe;
pub(super) mod description;
mod rebuild;
mod validate;
mod validate_creeps;

use bevy::prelude::*;
use rand::SeedableRng;
use serde::{Deserialize, Serialize};

use self::crowd::Crowd;
use super::creeps::creep_index::{CreepIndex, CreepParts};
use super::creeps::reactions::Reactions;
use super::horde::cues::Cued;
use super::orders::history::History;
use super::orders::waiting::WaitingBuilds;
use super::raid::planning::SharedSurvey;
use super::state::board::{Board, fields};
use super::state::heat::Heat;
use super::state::setup::{Setup, SimRng};
use super::towers::tower::{Towers, tower};
use super::towers::weapon_delays::WeaponDelays;
use super::{GameStatus, Position, Raid, Shot, Statistics, Tower, Waves};
use crate::field::{FlowFields, SavedFields};
use crate::grid::Cell;
use crate::level::{Level, set_repair_budget};

pub use description::Description;

/// With the level and the rules, a snapshot is all that is needed to continue a game.
/// Every game starts from one, so no state can be left out of it unnoticed. A fork's holds its `Fields` whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot<Fields = SavedFields> {
    status: GameStatus,
    statistics: Statistics,
    waves: Waves,
    rng: SimRng,
    history: History,
    waiting: WaitingBuilds,
    delays: WeaponDelays,
    raid: Raid,
    cued: Cued,
    fields: Fields,
    heat: Vec<(Cell, u64)>,
    creeps_released: u64,
    creeps: Vec<CreepParts>,
    towers_built: u64,
    towers: Vec<Tower>,
    shots: Vec<(Shot, Position)>,
}

impl Snapshot {
    pub(super) fn opening(level: &Level, seed: u64) -> Self {
        Self {
            status: GameStatus::new(level),
            statistics: Statistics::default(),
            waves: Waves::opening(level),
            rng: SimRng(SeedableRng::seed_from_u64(seed)),
            history: History::default(),
            waiting: WaitingBuilds::default(),
            delays: WeaponDelays::default(),
            raid: Raid::opening(level),
            cued: Cued::opening(level),
            fields: level.fields.save(&level.fields),
            heat: Vec::new(),
            creeps_released: 0,
            creeps: Vec::new(),
            towers_built: level.built.len() as u64,
            towers: Tower::standing_at_start(level),
            shots: Vec::new(),
        }
    }

    /// `world` must hold no game but for its [`Setup`].
    pub(super) fn restore(self, world: &mut World) {
        self.fill(world, |saved, raid, level| {
            let budget: u32 = saved.budget();
            let mut fields = FlowFields::restore(&level.fields, saved);
            set_repair_budget(&mut fields, budget);
            let survey = SharedSurvey::of(raid, &fields, level);
            (fields, survey)
        });
    }

    /// The other half of [`Capture::into_rest_and_crowd`]. `creeps` must be in the order of their ids.
    pub(super) fn with_crowd(self, creeps: Vec<CreepParts>) -> Self {
        Self { creeps, ..self }
    }

    pub const fn tick(&self) -> u64 {
        self.status.tick
    }

    /// The hash is the same on every platform: `postcard` writes nothing whose width depends on the machine.
    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&postcard::to_allocvec(self).expect("plain data serialises"))
    }
}

impl<Fields> Snapshot<Fields> {
    /// All but the creeps. The lists are in no particular order.
    fn without_crowd(world: &World, fields: Fields) -> Self {
        let mut shots = Vec::new();
        if let Some(mut query) = world.try_query::<(&Shot, &Position)>() {
            shots.extend(query.iter(world).map(|(shot, &position)| (shot.clone(), position)));
        }
        let towers: &Towers = world.resource();
        Self {
            status: world.resource::<GameStatus>().clone(),
            statistics: world.resource::<Statistics>().clone(),
            waves: world.resource::<Waves>().clone(),
            rng: world.resource::<SimRng>().clone(),
            history: world.resource::<History>().clone(),
            waiting: world.resource::<WaitingBuilds>().clone(),
            delays: world.resource::<WeaponDelays>().clone(),
            raid: world.resource::<Raid>().clone(),
            cued: world.resource::<Cued>().clone(),
            fields,
            heat: world.resource::<Heat>().iter().map(|(&cell, &lost)| (cell, lost)).collect(),
            creeps_released: world.resource::<CreepIndex>().released,
            creeps: Vec::new(),
            towers_built: towers.built,
            towers: towers.entities().map(|entity| tower(world, entity).clone()).collect(),
            shots,
        }
    }

    /// `prepare` makes the two things that a saved game keeps only a summary of.
    fn fill(
        self,
        world: &mut World,
        prepare: impl FnOnce(Fields, &Raid, &Level) -> (FlowFields, SharedSurvey),
    ) {
        let Self {
            status,
            statistics,
            waves,
            rng,
            history,
            waiting,
            delays,
            raid,
            cued,
            fields,
            heat,
            creeps_released,
            creeps,
            towers_built,
            towers,
            shots,
        } = self;
        world.insert_resource(status);
        world.insert_resource(statistics);
        world.insert_resource(waves);
        world.insert_resource(rng);
        world.insert_resource(history);
        world.insert_resource(Reactions { is_watched: true, ..default() });
        world.insert_resource(waiting);
        world.insert_resource(delays);
        world.insert_resource(cued);
        world.insert_resource(Heat(heat.into_iter().collect()));

        let Setup { level, rules } = world.resource::<Setup>().clone();
        let (fields, survey) = prepare(fields, &raid, &level);
        let board: Entity = world.spawn(fields).id();
        if let Some(request) = survey.resume_job(&raid) {
            world.entity_mut(board).insert(request);
        }
        world.insert_resource(Board(board));
        world.insert_resource(survey);
        world.insert_resource(raid);

        let mut creep_index = CreepIndex::new(level.map.size(), creeps_released);
        for parts in creeps {
            creep_index.spawn(&mut world.commands(), parts, &rules);
            world.flush();
        }
        world.insert_resource(creep_index);

        world.insert_resource(Towers::new(towers_built));
        for tower in towers {
            Towers::spawn(world, tower);
        }
        world.spawn_batch(shots);
    }
}

/// Copies a game exactly. `to` must hold no game but for its [`Setup`].
pub(super) fn copy_game(from: &World, to: &mut World) {
    let mut copy = Snapshot::without_crowd(from, fields(from).clone());
    copy.creeps = Crowd::of(from).in_order().collect();
    copy.fill(to, |fields, _, _| (fields, from.resource::<SharedSurvey>().clone()));
}

/// A snapshot whose lists have yet to be put in order.
pub struct Capture {
    /// This has no creeps.
    rest: Snapshot,
    crowd: Crowd,
}

impl Capture {
    pub(super) fn take(world: &World) -> Self {
        let saved: SavedFields = fields(world).save(&world.resource::<Setup>().level.fields);
        Self { rest: Snapshot::without_crowd(world, saved), crowd: Crowd::of(world) }
    }

    /// A snapshot that lacks its creeps, and the creeps.
    pub(super) fn into_rest_and_crowd(self) -> (Snapshot, Crowd) {
        let Self { mut rest, crowd } = self;
        rest.shots.sort_unstable_by_key(|(shot, _)| shot.id());
        rest.heat.sort_unstable_by_key(|&(cell, _)| (cell.y, cell.x));
        (rest, crowd)
    }

    pub fn into_snapshot(self) -> Snapshot {
        let (rest, crowd) = self.into_rest_and_crowd();
        rest.with_crowd(crowd.in_order().collect())
    }
}
