//! Making plans shortest again: one at a time, with the same work in every tick.
//!
//! A job surveys the board, and then leaves the problem with `RoutePlannerPlugin`. The raider walks on
//! meanwhile, so the job plans from a point ahead of it, and starts over if the raider passes that point.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Owner, Proof, Raid};
use crate::field::FlowFields;
use crate::level::Destination;
use crate::planner::{Ending, RoutePlan, RoutePlanned, RouteRequest, Solver};
use crate::script::{Quest, Script, Survey, solver};
use crate::sim::construction::{Board, fields};
use crate::sim::setup::Setup;
use crate::units::TICKS_PER_SECOND;

/// In the planner's units: about half a millisecond.
const WORK_PER_TICK: u64 = 200_000;
pub(super) const LONGEST_JOB: u32 = 10 * TICKS_PER_SECOND;

/// All that is saved of the planning in progress. [`resume`] recomputes the rest from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Job {
    pub owner: Owner,
    pub destination: Destination,
    pub quest: Quest,
    pub surveying: u32,
    pub solving: u32,
}

impl Job {
    fn survey(&self, fields: &FlowFields, script: &Arc<Script>) -> Survey {
        let graph = fields[self.destination.index()].graph();
        Survey::new(graph, script, self.quest.done, &self.quest.starts)
    }
}

/// The survey for the current job.
#[derive(Resource, Default)]
pub(in crate::sim) struct Desk(Option<Survey>);

fn request(solver: Solver) -> RouteRequest {
    RouteRequest::from(solver).with_budget(WORK_PER_TICK)
}

/// Runs after the planner, and works only in ticks in which the planner had nothing to do.
pub(in crate::sim) fn replan(
    mut commands: Commands,
    (mut raid, mut desk): (ResMut<Raid>, ResMut<Desk>),
    mut news: ResMut<Messages<RoutePlanned>>,
    board: Single<(Entity, &FlowFields, Option<&RoutePlan>)>,
    setup: Res<Setup>,
) {
    let Some(script) = &setup.level.script else { return };
    let (board, fields, answer) = *board;
    // Outside an `App`, nothing else discards messages.
    let answer = answer.filter(|_| news.drain().count() > 0);
    let Raid { done, plans, job: slot } = &mut *raid;
    slot.take_if(|job| !plans.contains_key(&job.owner));
    let Some((job, survey)) = slot.as_mut().zip(desk.0.as_mut()) else {
        commands.entity(board).remove::<RouteRequest>();
        *slot = plans.iter_mut().find(|(_, plan)| plan.proof == Proof::Pending).map(
            |(&owner, plan)| {
                plan.kept = plan.lead.min(plan.route.moves.len());
                let quest = plan.quest(plan.kept, *done, &setup.level);
                Job { owner, destination: plan.destination, quest, surveying: 0, solving: 0 }
            },
        );
        desk.0 = slot.as_ref().map(|job| job.survey(fields, script));
        return;
    };

    let plan = plans.get_mut(&job.owner).expect("a job with no owner was dropped");
    if survey.is_finished() && job.surveying > 0 {
        job.solving += 1;
    } else {
        job.surveying += 1;
        survey.step(WORK_PER_TICK);
        if survey.is_finished() {
            commands.entity(board).insert(request(solver(survey.problem(&job.quest))));
        }
    }
    let answer = answer.filter(|_| job.solving > 0);
    if let Some(tour) = answer.and_then(|answer| answer.tour.as_ref()) {
        let moves = &mut plan.route.moves;
        // A tour of equal cost is ignored, so that a raider does not switch back and forth.
        if tour.cost < moves.iter().skip(plan.kept).map(|step| u64::from(step.cost)).sum::<u64>() {
            moves.truncate(plan.kept);
            moves.extend(survey.route(&job.quest, tour).moves);
        }
    }
    let ending = answer.and_then(|answer| answer.ending);
    if ending.is_some() || job.surveying + job.solving == LONGEST_JOB {
        plan.proof =
            if ending == Some(Ending::Proved) { Proof::Shortest } else { Proof::Abandoned };
        plan.lead = 0;
        *slot = None;
    }
}

/// Brings a restored game's job back to where it was.
pub(in crate::sim) fn resume(world: &mut World) {
    let script = world.resource::<Setup>().level.script.clone();
    let Some((job, script)) = world.resource::<Raid>().job.clone().zip(script) else { return };
    let mut survey = job.survey(fields(world), &script);
    for _ in 0..job.surveying {
        survey.step(WORK_PER_TICK);
    }
    if survey.is_finished() && job.surveying > 0 {
        let mut solver = solver(survey.problem(&job.quest));
        solver.step(WORK_PER_TICK * u64::from(job.solving));
        let Board(board) = *world.resource();
        world.entity_mut(board).insert(request(solver));
    }
    world.insert_resource(Desk(Some(survey)));
}
