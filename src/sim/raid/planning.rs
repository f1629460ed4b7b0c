//! Making plans shortest again: one at a time, with the same work in every tick.
//!
//! The raiders share a survey of the board, which is brought up to date first. Then a job surveys the ways
//! from one raider's start, and leaves the problem with `RoutePlannerPlugin`. The raider walks on
//! meanwhile, so the job plans from a point ahead of it, and starts over if the raider passes that point.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Owner, Proof, Raid, RaidPlan};
use crate::field::{FlowFields, Ground};
use crate::grid::Area;
use crate::level::{Destination, Level};
use crate::planner::{Ending, Plan, RoutePlan, RoutePlanned, RouteRequest, Solver};
use crate::script::{Quest, Script, Survey, SurveyProgress, solver};
use crate::sim::state::board::fields;
use crate::sim::state::setup::Setup;
use crate::units::TICKS_PER_SECOND;

/// In the planner's units: about half a millisecond.
const WORK_PER_TICK: u64 = 200_000;
pub(super) const MAX_JOB_TICKS: u32 = 10 * TICKS_PER_SECOND;

/// All that is saved of the planning for one raider. [`SharedSurvey::resume_job`] recomputes the rest from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Job {
    pub owner: Owner,
    pub quest: Quest,
    /// The ticks that the planner has had, once the survey is finished.
    pub solving: Option<u32>,
}

/// Likewise of the survey.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedSurvey {
    pub destination: Destination,
    pub progress: SurveyProgress,
}

/// The survey itself. There is one whenever the raid has a [`SavedSurvey`].
#[derive(Resource, Clone, Default)]
pub(in crate::sim) struct SharedSurvey(Option<Survey>);

fn request(solver: Solver) -> RouteRequest {
    RouteRequest::from(solver).with_budget(WORK_PER_TICK)
}

pub(in crate::sim) fn has_work(world: &World) -> bool {
    let raid: &Raid = world.resource();
    raid.job.is_some() || raid.plans.values().any(|plan| plan.proof == Proof::Pending)
}

/// Runs after the planner, and works only in ticks in which the planner had nothing to do.
pub(in crate::sim) fn replan(
    mut commands: Commands,
    (mut raid, mut shared): (ResMut<Raid>, ResMut<SharedSurvey>),
    mut news: ResMut<Messages<RoutePlanned>>,
    board: Single<(Entity, &FlowFields, Option<&RoutePlan>)>,
    setup: Res<Setup>,
) {
    let Some(script) = &setup.level.script else { return };
    let (board, fields, answer) = *board;
    // Outside an `App`, nothing else discards messages.
    let answer = answer.filter(|_| news.drain().count() > 0);
    let Raid { done, plans, job: slot, survey: saved } = &mut *raid;
    slot.take_if(|job| !plans.contains_key(&job.owner));

    if let Some((job, survey)) = slot.as_mut().zip(shared.0.as_mut()) {
        let plan = plans.get_mut(&job.owner).expect("a job with no owner was dropped");
        if job.solving.is_none() {
            survey.step(WORK_PER_TICK);
            if survey.is_finished() {
                job.solving = Some(0);
                commands.entity(board).insert(request(solver(survey.problem(&job.quest))));
            }
        } else if job.follow_planner(plan, answer.map(|answer| &**answer), survey) {
            *slot = None;
        }
    } else {
        commands.entity(board).remove::<RouteRequest>();
        let Some((&owner, plan)) = plans.iter_mut().find(|(_, plan)| plan.proof == Proof::Pending)
        else {
            return;
        };
        let destination = plan.destination;
        shared.0.take_if(|_| saved.as_ref().is_some_and(|saved| saved.destination != destination));
        let graph = fields[destination.index()].graph();
        let survey = shared.0.get_or_insert_with(|| Survey::new(graph, script, *done, &[]));
        if !survey.progress().paths.starts.is_empty() {
            survey.set_starts(&[]);
        }
        survey.step(WORK_PER_TICK);
        if survey.is_finished() {
            plan.kept = plan.lead.min(plan.route.moves.len());
            let quest = plan.quest(plan.kept, *done, &setup.level);
            survey.set_starts(&quest.starts);
            *slot = Some(Job { owner, quest, solving: None });
        }
        *saved = Some(SavedSurvey { destination, progress: survey.progress() });
    }
    note_progress(saved, &shared);
}

impl Job {
    /// Takes what the planner has found in this tick, and returns whether the job is over.
    fn follow_planner(
        &mut self,
        plan: &mut RaidPlan,
        answer: Option<&Plan>,
        survey: &Survey,
    ) -> bool {
        self.solving = self.solving.map(|ticks| ticks + 1);
        if let Some(tour) = answer.and_then(|answer| answer.tour.as_ref()) {
            let moves = &mut plan.route.moves;
            // A tour of equal cost is ignored, so that a raider does not switch back and forth.
            if tour.cost
                < moves.iter().skip(plan.kept).map(|step| u64::from(step.cost)).sum::<u64>()
            {
                moves.truncate(plan.kept);
                moves.extend(survey.route(&self.quest, tour).moves);
            }
        }
        let ending = answer.and_then(|answer| answer.ending);
        let is_over = ending.is_some() || self.solving == Some(MAX_JOB_TICKS);
        if is_over {
            plan.proof =
                if ending == Some(Ending::Proved) { Proof::Shortest } else { Proof::Abandoned };
            plan.lead = 0;
        }
        is_over
    }
}

fn note_progress(saved: &mut Option<SavedSurvey>, shared: &SharedSurvey) {
    match (saved.as_mut(), &shared.0) {
        (Some(saved), Some(survey)) => saved.progress = survey.progress(),
        _ => *saved = None,
    }
}

/// Tells the raiders of a change to the ground. They have already been routed round a wall.
pub(in crate::sim) fn notice_new_ground(world: &mut World, area: Area, ground: Ground) {
    let mut raid = std::mem::take(&mut *world.resource_mut::<Raid>());
    if ground != Ground::SOLID {
        raid.invalidate(fields(world).board());
    }
    let mut shared = world.resource_mut::<SharedSurvey>();
    match &mut shared.0 {
        Some(survey) if ground == Ground::SOLID => survey.block(area),
        // Any way may now be shorter.
        survey => *survey = None,
    }
    note_progress(&mut raid.survey, &shared);
    raid.job = None;
    *world.resource_mut::<Raid>() = raid;
}

/// For a raid that has no survey and no job.
pub(in crate::sim) fn replace_raid(world: &mut World, raid: Raid) {
    world.insert_resource(raid);
    world.insert_resource(SharedSurvey::default());
}

impl SharedSurvey {
    /// Does again the surveying that a saved `raid` had done.
    pub fn of(raid: &Raid, fields: &FlowFields, level: &Level) -> Self {
        let resume = |(saved, script): (&SavedSurvey, &Arc<Script>)| {
            Survey::resume(fields[saved.destination.index()].graph(), script, &saved.progress)
        };
        Self(raid.survey.as_ref().zip(level.script.as_ref()).map(resume))
    }

    /// Does again the planning of the job that `raid` has under way, if it has one.
    pub fn resume_job(&self, raid: &Raid) -> Option<RouteRequest> {
        let job: &Job = raid.job.as_ref()?;
        let ticks: u32 = job.solving?;
        let mut solver: Solver = solver(self.0.as_ref()?.problem(&job.quest));
        solver.step(WORK_PER_TICK * u64::from(ticks));
        Some(request(solver))
    }
}
