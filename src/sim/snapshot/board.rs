//! The state of one board as plain data, in an order that does not depend on entities.

use bevy::prelude::*;
use rand::SeedableRng;
use serde::{Deserialize, Serialize};

use super::crowd::Crowd;
use crate::field::{FlowFields, SavedFields};
use crate::grid::Cell;
use crate::level::{Level, set_repair_budget};
use crate::sim::creeps::creep_index::{CreepIndex, CreepParts};
use crate::sim::creeps::reactions::Reactions;
use crate::sim::horde::cues::Cued;
use crate::sim::orders::history::History;
use crate::sim::orders::waiting::WaitingBuilds;
use crate::sim::raid::planning::SharedSurvey;
use crate::sim::state::board::{Board, fields};
use crate::sim::state::heat::Heat;
use crate::sim::state::setup::{Setup, SimRng};
use crate::sim::towers::tower::{Towers, tower};
use crate::sim::towers::weapon_delays::WeaponDelays;
use crate::sim::{Contest, GameStatus, Position, Raid, Shot, Side, Statistics, Tower, Waves};

/// Every board starts from one, so no state can be left out of it unnoticed. A fork's holds its `Fields` whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoardSnapshot<Fields = SavedFields> {
    pub status: GameStatus,
    pub statistics: Statistics,
    pub waves: Waves,
    pub rng: SimRng,
    pub history: History,
    pub waiting: WaitingBuilds,
    pub delays: WeaponDelays,
    pub raid: Raid,
    pub cued: Cued,
    pub contest: Option<Contest>,
    pub fields: Fields,
    pub heat: Vec<(Cell, u64)>,
    pub creeps_released: u64,
    pub creeps: Vec<CreepParts>,
    pub towers_built: u64,
    pub towers: Vec<Tower>,
    pub shots: Vec<(Shot, Position)>,
}

impl BoardSnapshot {
    pub fn opening(level: &Level, seed: u64, side: Side) -> Self {
        let towers: Vec<Tower> = Tower::standing_at_start(level);
        let invested: u64 = towers.iter().map(|tower| tower.invested).sum();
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
            contest: level
                .versus
                .as_ref()
                .map(|versus| Contest::opening(side, versus, level.lives, invested)),
            fields: level.fields.save(&level.fields),
            heat: Vec::new(),
            creeps_released: 0,
            creeps: Vec::new(),
            towers_built: level.built.len() as u64,
            towers,
            shots: Vec::new(),
        }
    }

    /// `world` must hold no game but for its [`Setup`].
    pub fn restore(self, world: &mut World) {
        self.fill(world, |saved, raid, level| {
            let budget: u32 = saved.budget();
            let mut fields = FlowFields::restore(&level.fields, saved);
            set_repair_budget(&mut fields, budget);
            let survey = SharedSurvey::of(raid, &fields, level);
            (fields, survey)
        });
    }
}

impl<Fields> BoardSnapshot<Fields> {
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
            contest: world.get_resource::<Contest>().cloned(),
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
            contest,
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
        if let Some(contest) = contest {
            world.insert_resource(contest);
        }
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

/// Copies a board exactly. `to` must hold no game but for its [`Setup`].
pub fn copy_board(from: &World, to: &mut World) {
    let mut copy = BoardSnapshot::without_crowd(from, fields(from).clone());
    copy.creeps = Crowd::of(from).in_order().collect();
    copy.fill(to, |fields, _, _| (fields, from.resource::<SharedSurvey>().clone()));
}

/// A snapshot whose lists have yet to be put in order.
pub struct BoardCapture {
    /// This has no creeps.
    rest: BoardSnapshot,
    crowd: Crowd,
}

impl BoardCapture {
    pub fn take(world: &World) -> Self {
        let saved: SavedFields = fields(world).save(&world.resource::<Setup>().level.fields);
        Self { rest: BoardSnapshot::without_crowd(world, saved), crowd: Crowd::of(world) }
    }

    /// A snapshot that lacks its creeps, and the creeps.
    pub fn into_rest_and_crowd(self) -> (BoardSnapshot, Crowd) {
        let Self { mut rest, crowd } = self;
        rest.shots.sort_unstable_by_key(|(shot, _)| shot.id());
        rest.heat.sort_unstable_by_key(|&(cell, _)| (cell.y, cell.x));
        (rest, crowd)
    }
}
