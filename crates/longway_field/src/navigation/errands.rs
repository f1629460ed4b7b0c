//! Agents that visit several entities, in the shortest order.

use std::collections::VecDeque;

use bevy_ecs::entity::{EntityMapper, MapEntities};
use bevy_ecs::prelude::*;
use bevy_transform::helper::TransformHelper;

use super::destinations::Destination;
use super::{Agent, Motion, NavGrid, Target};
use crate::crowd::corners_covering;
use crate::field::{Graph, Scan, Status};
use crate::grid::Cell;
use crate::tour::{Stop, TourPlanner};

/// An agent sets out on the best tour so far once its planner has had this many more turns, proved shortest or not.
const MAX_TURNS_TO_IMPROVE: u32 = 10;

/// Sends an [`Agent`] to each of some entities, in the shortest order, by setting its target. It gets an
/// [`Arrived`](super::Arrived) at each. After the last, its target is [`Target::Nowhere`].
///
/// The order is planned once, within a few frames, and the way to each errand follows the board as it changes. An
/// errand that is despawned or cannot be reached is skipped, and so is any that has to come after it.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[component(map_entities)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Component))]
pub struct Errands {
    /// In order, once they are planned.
    left: VecDeque<Entity>,
    /// Each pair is an errand, and one that has to come after it.
    rules: Vec<(Entity, Entity)>,
    end: Option<Entity>,
    skipped: Vec<Entity>,
    is_planned: bool,
}

impl Errands {
    /// Errands that may be run in any order.
    pub fn new(entities: impl IntoIterator<Item = Entity>) -> Self {
        Self { left: entities.into_iter().collect(), ..Self::default() }
    }

    /// The same errands, with `first` at some time before `then`. Either is added if it is not among them.
    pub fn with_order(mut self, first: Entity, then: Entity) -> Self {
        for entity in [first, then] {
            if !self.left.contains(&entity) {
                self.left.push_back(entity);
            }
        }
        self.rules.push((first, then));
        self
    }

    /// The same errands, and one more that comes last.
    pub const fn ending_at(mut self, entity: Entity) -> Self {
        self.end = Some(entity);
        self
    }

    /// The errands still to run. Once they are planned, they are in order, and the agent is on its way to the first.
    pub fn left(&self) -> impl Iterator<Item = Entity> {
        self.left.iter().copied().chain(self.end)
    }

    /// Whether each has been run or skipped.
    pub fn is_done(&self) -> bool {
        self.left().next().is_none()
    }

    /// The errands that could not be run. If the order asked for is impossible, or there are over 512, that is all of them.
    pub fn skipped(&self) -> &[Entity] {
        &self.skipped
    }

    fn skip(&mut self, entity: Entity) {
        let mut doomed: Vec<Entity> = vec![entity];
        while let Some(entity) = doomed.pop() {
            if let Some(place) = self.left.iter().position(|&other| other == entity) {
                self.left.remove(place);
                self.skipped.push(entity);
                doomed.extend(self.rules.iter().filter(|rule| rule.0 == entity).map(|rule| rule.1));
            }
        }
    }

    /// Skips what is out of reach of `start`, and begins to plan the rest.
    fn begin_planning(
        &mut self,
        board: &Graph,
        start: Cell,
        cells_of: impl Fn(Entity) -> Vec<Cell>,
    ) -> Option<TourPlanner> {
        let mut scan = Scan::quickest(board, &[]);
        scan.restart(board, board.state(start, 0));
        scan.step(board, u64::MAX);
        // One cell stands for each errand, since every further one would cost a search.
        let nearest = |entity: Entity| {
            let reached = |cell: Cell| Some((scan.distance(board.state(cell, 0))?, cell));
            Some(
                cells_of(entity)
                    .into_iter()
                    .filter_map(reached)
                    .min_by_key(|&(distance, _)| distance)?
                    .1,
            )
        };
        for entity in
            Vec::from_iter(self.left.iter().copied().filter(|&entity| nearest(entity).is_none()))
        {
            self.skip(entity);
        }
        let place = |entity: Entity| self.left.iter().position(|&other| other == entity);
        let stop = |&entity: &Entity| {
            let earlier =
                self.rules.iter().filter(|rule| rule.1 == entity).filter_map(|rule| place(rule.0));
            Stop { at: Vec::from_iter(nearest(entity)), after: earlier.collect() }
        };
        let stops: Vec<Stop> = self.left.iter().map(stop).collect();
        TourPlanner::new(board, start, &stops, self.end.and_then(nearest)).ok()
    }

    fn set_out(&mut self, order: Option<Vec<usize>>) {
        match order {
            Some(order) => self.left = order.into_iter().map(|place| self.left[place]).collect(),
            None => self.skipped.extend(self.left.drain(..)),
        }
        self.left.extend(self.end.take());
        self.is_planned = true;
    }
}

impl MapEntities for Errands {
    fn map_entities<E: EntityMapper>(&mut self, mapper: &mut E) {
        let ruled = self.rules.iter_mut().flat_map(|(first, then)| [first, then]);
        for entity in
            self.left.iter_mut().chain(&mut self.end).chain(&mut self.skipped).chain(ruled)
        {
            entity.map_entities(mapper);
        }
    }
}

/// The one tour that is being planned. Agents take turns, so that a frame never pays for more than one.
pub(super) struct Job {
    agent: Entity,
    /// What is being planned, so that the job can be dropped if the agent is given other errands.
    errands: Errands,
    planner: TourPlanner,
    turns_to_improve: u32,
}

pub(super) fn plan_errands(
    grid: Res<NavGrid>,
    mut agents: Query<(Entity, &Agent, &mut Errands)>,
    transforms: TransformHelper,
    mut job: Local<Option<Job>>,
) {
    if let Some(mut current) = job.take()
        && let Ok((_, _, mut errands)) = agents.get_mut(current.agent)
        && *errands == current.errands
    {
        current.planner.step(TourPlanner::DEFAULT_BUDGET);
        let order: Option<Vec<usize>> =
            current.planner.itinerary().map(|itinerary| itinerary.order);
        current.turns_to_improve += u32::from(order.is_some());
        if current.planner.is_finished() || current.turns_to_improve > MAX_TURNS_TO_IMPROVE {
            errands.set_out(order);
        } else {
            *job = Some(current);
        }
        return;
    }
    // The agent that has waited longest goes first.
    let waiting = agents.iter_mut().filter(|(_, _, errands)| !errands.is_planned);
    let mut waiting: Vec<(Entity, &Agent, Mut<Errands>)> = waiting.collect();
    waiting.sort_by_key(|(_, _, errands)| errands.last_changed().get());
    for (entity, agent, mut errands) in waiting {
        let Ok(transform) = transforms.compute_global_transform(entity) else { continue };
        let size: u8 = grid.size_for(agent.radius);
        let (board, start) =
            (grid.navigator.board_for(size), grid.corner_at(transform.translation(), size));
        // One that is inside a wall is led out first.
        if !board.is_open(start) {
            continue;
        }
        let cells_of = |errand: Entity| {
            let cells: Vec<Cell> = grid.goal_cells(errand, &transforms);
            cells.into_iter().flat_map(|cell| corners_covering(cell, size)).collect()
        };
        match errands.begin_planning(&board, start, cells_of) {
            Some(planner) => {
                *job = Some(Job {
                    agent: entity,
                    errands: errands.clone(),
                    planner,
                    turns_to_improve: 0,
                })
            }
            None => errands.set_out(None),
        }
        return;
    }
}

pub(super) fn run_errands(mut agents: Query<(&mut Agent, &Motion, &mut Errands)>) {
    for (mut agent, motion, mut errands) in &mut agents {
        // Once they are done, the target is the caller's again.
        if errands.is_done() {
            continue;
        }
        let next = |errands: &Errands| errands.left.front().copied().filter(|_| errands.is_planned);
        if let Some(errand) = next(&errands)
            && motion.destination == Some(Destination::Entity(errand))
        {
            match motion.status {
                Status::Arrived => _ = errands.left.pop_front(),
                Status::NoRoute | Status::NoGoal => errands.skip(errand),
                _ => {}
            }
        }
        let target: Target = next(&errands).map_or(Target::Nowhere, Target::Entity);
        if agent.target != target {
            agent.target = target;
        }
    }
}
