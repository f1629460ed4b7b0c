//! The planner as a Bevy plugin.

use std::ops::Deref;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};

use super::{Plan, Problem, ProblemError, Solver};

/// Works on every [`RouteRequest`] for its budget each time a schedule runs, `Update` by default.
///
/// Insert a request on any entity, and read its [`RoutePlan`] or listen for [`RoutePlanned`].
/// Insert another to replace it. Remove it, or despawn the entity, to cancel.
///
/// ```
/// use bevy_app::App;
/// use longway_planner::*;
///
/// let errands = TourProblem {
///     places: 3,
///     starts: vec![0],
///     links: vec![Link::new(0, 1, 5), Link::new(0, 2, 2)],
///     objectives: vec![Objective::new(vec![1], 0), Objective::new(vec![2], 0)],
///     ..Default::default()
/// };
/// let mut app = App::new();
/// app.add_plugins(RoutePlannerPlugin::default());
/// let courier = app.world_mut().spawn(RouteRequest::new(errands)?.with_budget(100)).id();
///
/// let plan = |app: &App| app.world().get::<RoutePlan>(courier).unwrap().0.clone();
/// while plan(&app).status() != Status::Optimal {
///     app.update();
/// }
/// assert_eq!(plan(&app).tour.unwrap().order().collect::<Vec<_>>(), [1, 0]);
/// # Ok::<(), ProblemError>(())
/// ```
pub struct RoutePlannerPlugin {
    schedule: InternedScheduleLabel,
}

impl RoutePlannerPlugin {
    /// Plans in `schedule`, usually `FixedUpdate`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for RoutePlannerPlugin {
    fn default() -> Self {
        Self::new(Update)
    }
}

impl Plugin for RoutePlannerPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<RoutePlanned>()
            .add_systems(self.schedule, plan_routes.in_set(PlanRoutes));
    }
}

/// The set in which planning happens. Order whatever reads plans against it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlanRoutes;

/// A problem to work on, a little in each tick. The answer so far is in the entity's [`RoutePlan`].
#[derive(Component)]
#[require(RoutePlan)]
pub struct RouteRequest {
    solver: Solver,
    budget: u64,
}

impl RouteRequest {
    /// About a millisecond's work.
    pub const DEFAULT_BUDGET: u64 = 500_000;

    /// A request with the default budget and memory limit, unless the problem is malformed.
    pub fn new(problem: impl Into<Problem>) -> Result<Self, ProblemError> {
        Solver::new(problem.into(), Solver::DEFAULT_MEMORY).map(Self::from)
    }

    /// Sets the units of work for each tick.
    pub const fn with_budget(mut self, budget: u64) -> Self {
        self.budget = budget;
        self
    }
}

/// For a solver with a memory cap of its own, or one that has already begun.
impl From<Solver> for RouteRequest {
    fn from(solver: Solver) -> Self {
        Self { solver, budget: Self::DEFAULT_BUDGET }
    }
}

/// The best answer so far. It follows a new request from the next tick, and outlives a cancelled one.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct RoutePlan(pub Plan);

impl Deref for RoutePlan {
    type Target = Plan;

    fn deref(&self) -> &Plan {
        &self.0
    }
}

/// This entity's [`RoutePlan`] has a new tour, or is final.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoutePlanned(pub Entity);

fn plan_routes(
    mut requests: Query<(Entity, &mut RouteRequest, &mut RoutePlan)>,
    mut planned: MessageWriter<RoutePlanned>,
) {
    for (entity, mut request, mut published) in &mut requests {
        let is_new = request.is_changed();
        if request.solver.is_finished() && !is_new {
            continue;
        }
        let RouteRequest { solver, budget } = request.bypass_change_detection();
        solver.step(*budget);
        let plan = solver.plan();
        if plan.ending.is_some() || plan.tour.is_some() && (is_new || plan.tour != published.tour) {
            planned.write(RoutePlanned(entity));
        }
        published.set_if_neq(RoutePlan(plan));
    }
}
