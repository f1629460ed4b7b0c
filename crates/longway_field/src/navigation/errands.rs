//! Agents that visit several entities, in the shortest order.

use std::collections::VecDeque;

use bevy_ecs::entity::{EntityHashMap, EntityMapper, MapEntities};
use bevy_ecs::prelude::*;
use bevy_time::Time;
use bevy_transform::helper::TransformHelper;

use super::destinations::Destination;
use super::{Agent, Motion, NavGrid, Target};
use crate::crowd::corners_covering;
use crate::field::{Graph, Scan, Status};
use crate::grid::Cell;
use crate::tour::{Stop, TourPlanner};

/// An agent sets out on the best tour so far once its planner has had this many more turns, proved shortest or not.
const MAX_TURNS_TO_IMPROVE: u32 = 10;

/// An agent waits this long for a way to its errand to open again.
const MAX_SECONDS_BLOCKED: f32 = 5.0;
/// Finding what is in reach takes about this many of the planner's units for each cell of the board.
const WORK_TO_BEGIN: u64 = 3;

/// Sends an [`Agent`] to each of some entities, in the shortest order, by setting its target. It gets an
/// [`Arrived`](super::Arrived) at each. After the last, its target is [`Target::Nowhere`].
///
/// The order is planned once, within a few frames, and the way to each errand follows the board as it changes. An
/// errand is skipped if it is despawned, is out of reach when the order is planned, or later stays so for five seconds.
/// So is any that has to come after it.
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
    /// For how many seconds there has been no route to the present errand.
    blocked_for: f32,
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

    /// The errands that could not be run. If the order asked for is impossible, or there are over 512, that is all but the end.
    pub fn skipped(&self) -> &[Entity] {
        &self.skipped
    }

    fn skip(&mut self, entity: Entity) {
        let mut to_skip: Vec<Entity> = vec![entity];
        while let Some(entity) = to_skip.pop() {
            if let Some(place) = self.left.iter().position(|&other| other == entity) {
                self.left.remove(place);
                self.skipped.push(entity);
                to_skip
                    .extend(self.rules.iter().filter(|rule| rule.0 == entity).map(|rule| rule.1));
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
        let mut cell_of: EntityHashMap<Cell> = EntityHashMap::new();
        for entity in self.left() {
            let reached = |cell: Cell| Some((scan.distance(board.state(cell, 0))?, cell));
            let cells = cells_of(entity).into_iter().filter_map(reached);
            if let Some((_, cell)) = cells.min_by_key(|&(distance, _)| distance) {
                cell_of.insert(entity, cell);
            }
        }
        for entity in self.left.clone() {
            if !cell_of.contains_key(&entity) {
                self.skip(entity);
            }
        }
        let nearest = |entity: Entity| cell_of.get(&entity).copied();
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

/// The tour that is being planned. Agents take turns, and share one budget in each frame.
pub(super) struct Job {
    agent: Entity,
    /// What is being planned, so that the job can be dropped if the agent is given other errands.
    errands: Errands,
    planner: TourPlanner,
    turns_to_improve: u32,
}

impl Job {
    /// There is no job for an agent that is not on open ground, or whose errands are impossible.
    fn begin(
        entity: Entity,
        agent: &Agent,
        errands: &mut Errands,
        grid: &NavGrid,
        transforms: &TransformHelper,
    ) -> Option<Self> {
        let (size, transform) =
            (grid.size_for(agent.radius), transforms.compute_global_transform(entity).ok()?);
        let (board, start) =
            (grid.navigator.board_for(size), grid.corner_at(transform.translation(), size));
        if !board.is_open(start) {
            return None;
        }
        let cells_of = |errand: Entity| {
            let cells: Vec<Cell> = grid.goal_cells(errand, transforms, &board, size);
            cells.into_iter().flat_map(|cell| corners_covering(cell, size)).collect()
        };
        let Some(planner) = errands.begin_planning(&board, start, cells_of) else {
            errands.set_out(None);
            return None;
        };
        Some(Self { agent: entity, errands: errands.clone(), planner, turns_to_improve: 0 })
    }

    /// Returns what is left of the budget if the job is over.
    fn work(&mut self, errands: &mut Errands, budget: u64) -> Option<u64> {
        let left: u64 = self.planner.step(budget);
        let order: Option<Vec<usize>> = self.planner.itinerary().map(|itinerary| itinerary.order);
        self.turns_to_improve += u32::from(order.is_some());
        if !self.planner.is_finished() && self.turns_to_improve <= MAX_TURNS_TO_IMPROVE {
            return None;
        }
        errands.set_out(order);
        Some(left)
    }
}

pub(super) fn plan_errands(
    grid: Res<NavGrid>,
    mut agents: Query<(Entity, &Agent, &mut Errands)>,
    transforms: TransformHelper,
    mut unfinished: Local<Option<Job>>,
) {
    let mut budget: u64 = TourPlanner::DEFAULT_BUDGET;
    let mut waiting =
        Vec::from_iter(agents.iter_mut().filter(|(_, _, errands)| !errands.is_planned));
    // The job in hand goes first, and then the agent that has waited longest.
    let in_hand: Option<Entity> = unfinished.as_ref().map(|job| job.agent);
    waiting.sort_by_key(|(entity, _, errands)| {
        (Some(*entity) != in_hand, errands.last_changed().get())
    });
    for (entity, agent, mut errands) in waiting {
        let mut job: Option<Job> =
            unfinished.take().filter(|job| job.agent == entity && job.errands == *errands);
        if job.is_none() {
            job = Job::begin(entity, agent, &mut errands, &grid, &transforms);
            if job.is_some() {
                budget = budget.saturating_sub(WORK_TO_BEGIN * grid.board().state_count() as u64);
            }
        }
        let Some(mut job) = job else { continue };
        match job.work(&mut errands, budget.max(1)) {
            Some(0) => return,
            Some(left) => budget = left,
            None => {
                *unfinished = Some(job);
                return;
            }
        }
    }
    *unfinished = None;
}

pub(super) fn run_errands(time: Res<Time>, mut agents: Query<(&mut Agent, &Motion, &mut Errands)>) {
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
                Status::NoRoute if errands.blocked_for < MAX_SECONDS_BLOCKED => {
                    errands.blocked_for += time.delta_secs();
                    continue;
                }
                Status::NoRoute | Status::NoGoal => errands.skip(errand),
                Status::Waiting => continue,
                _ => {}
            }
            if errands.blocked_for > 0.0 {
                errands.blocked_for = 0.0;
            }
        }
        let target: Target = next(&errands).map_or(Target::Nowhere, Target::Entity);
        if agent.target != target {
            agent.target = target;
        }
    }
}
