//! Raiders: the completed objectives, and a route for each raider that is alive or still to come.
//!
//! Every plan can be walked at every moment, so no raider ever waits. `around` keeps that so through
//! a build, `planning` makes the plans shortest again on a budget, and `running` follows them.

mod around;
pub(super) mod planning;
mod resetting;
pub(super) mod running;
mod saved;
mod validate;

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub(super) use saved::TourOutline;

use super::CreepId;
use crate::field::{Graph, in_units};
use crate::grid::Fixed;
use crate::level::{CreepKind, Destination, Lane, Level};
use crate::script::{Act, CompletedObjectives, Quest, Route, Search};

/// The planner's work before the game starts, so that the first raider sets out on a proved tour.
const OPENING_WORK: u64 = 200_000_000;
/// The limit on a plan's `lead`, in moves. No route is this long.
const MAX_LEAD: usize = 1 << 28;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Raid {
    done: CompletedObjectives,
    plans: BTreeMap<Owner, RaidPlan>,
    job: Option<planning::Job>,
    survey: Option<planning::SavedSurvey>,
}

/// Who a plan belongs to. Owners that sort first are planned for first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Owner {
    Raider(CreepId),
    /// The raiders still to come from one of [`Level::parties`].
    Party(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RaidPlan {
    pub kind: CreepKind,
    pub destination: Destination,
    /// The lives that the loot which the raider carries is worth.
    pub loot: u32,
    /// The route starts where the current move ends.
    pub route: Route,
    /// The jumps that the raider may still make.
    pub energy: Option<u32>,
    /// The objective that the raider is working on.
    pub working: Option<usize>,
    /// What is left of the current objective or jump, as a length to walk.
    pub work_left: Fixed,
    /// How many raiders still to come will follow this plan.
    to_come: u32,
    proof: Proof,
    /// Planning starts from the end of this many moves, which are kept as they are.
    kept: usize,
    /// What `kept` will be for the next attempt. It doubles whenever the raider outruns the planner.
    lead: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Proof {
    Pending,
    Shortest,
    /// The planner ran out of time or memory.
    Abandoned,
}

impl RaidPlan {
    pub const fn proof(&self) -> Proof {
        // A proof says nothing of the moves that were kept.
        if self.kept > 0 { Proof::Pending } else { self.proof }
    }

    /// The cost of the rest of the plan, not counting the current step.
    pub fn cost(&self) -> u64 {
        u64::from(in_units(self.work_left)) + self.route.cost()
    }

    /// What will be left to do after `moves` more moves, if `done` is done now.
    pub fn quest(&self, moves: usize, mut done: CompletedObjectives, level: &Level) -> Quest {
        let (mut start, mut energy) = (self.route.start, self.energy);
        if let Some(objective) = self.working {
            done.insert(objective);
        }
        for step in self.route.moves.iter().take(moves) {
            start = step.to;
            match step.act {
                Act::Step => {}
                Act::Jump => energy = energy.map(|energy| energy - 1),
                Act::Do(objective) => done.insert(objective),
            }
        }
        let script = level.script.as_ref().expect("only a scripted level has plans");
        Quest { done, energy, ..level.rules[self.kind].quest(script, vec![start]) }
    }

    const fn invalidate(&mut self) {
        self.proof = Proof::Pending;
        self.kept = 0;
    }
}

impl Raid {
    pub(super) fn opening(level: &Level) -> Self {
        let mut raid = Self::default();
        let Some(script) = &level.script else { return raid };
        for (i, party) in level.parties.iter().enumerate() {
            let quest = level.rules[party.kind].quest(script, vec![party.route.start]);
            let mut search = Search::new(party.lane.field(&level.fields).graph(), script, quest);
            search.step(OPENING_WORK / level.parties.len() as u64);
            let plan = RaidPlan {
                kind: party.kind,
                destination: party.lane.destination,
                loot: 0,
                route: search.route().unwrap_or_else(|| party.route.clone()),
                energy: script.energy,
                working: None,
                work_left: Fixed::ZERO,
                to_come: party.count,
                proof: if search.is_proved() { Proof::Shortest } else { Proof::Pending },
                kept: 0,
                lead: 0,
            };
            raid.plans.insert(Owner::Party(i), plan);
        }
        raid
    }

    pub const fn done(&self) -> CompletedObjectives {
        self.done
    }

    /// Living raiders in the order of release, then those to come.
    pub fn plans(&self) -> impl Iterator<Item = (Owner, &RaidPlan)> {
        self.plans.iter().map(|(&owner, plan)| (owner, plan))
    }

    /// Whether any raider is on the board.
    pub fn has_raiders(&self) -> bool {
        matches!(self.plans.keys().next(), Some(Owner::Raider(_)))
    }

    pub fn plan(&self, owner: Owner) -> Option<&RaidPlan> {
        self.plans.get(&owner)
    }

    /// The lives that a creep's loot is worth.
    pub fn loot_of(&self, creep: CreepId) -> u32 {
        self.plan(Owner::Raider(creep)).map_or(0, |plan| plan.loot)
    }

    /// Gives a new creep its party's plan, or returns false if it belongs to no party.
    pub(super) fn enlist(
        &mut self,
        id: CreepId,
        kind: CreepKind,
        lane: Lane,
        graph: &Graph,
    ) -> bool {
        let wanted = (kind, lane.start(graph), lane.destination);
        let is_its = |plan: &&mut RaidPlan| {
            plan.to_come > 0 && (plan.kind, plan.route.start, plan.destination) == wanted
        };
        let Some(party) = self.plans.values_mut().find(is_its) else { return false };
        party.to_come -= 1;
        let plan = RaidPlan { to_come: 0, ..party.clone() };
        self.plans.insert(Owner::Raider(id), plan);
        true
    }

    /// Reprices every plan and marks it for replanning, since changed ground may allow shorter routes.
    pub(super) fn invalidate(&mut self, graph: &Graph) {
        for plan in self.plans.values_mut() {
            plan.route.reprice(graph);
            plan.invalidate();
        }
        self.job = None;
    }

    /// Completing an objective blocks nothing, so other routes only drop that stop and stay walkable.
    fn record(&mut self, objective: usize, doer: Owner) {
        self.done.insert(objective);
        for (_, plan) in self.plans.iter_mut().filter(|(owner, _)| **owner != doer) {
            plan.route.moves.retain(|step| step.act != Act::Do(objective));
            if plan.working.take_if(|working| *working == objective).is_some() {
                plan.work_left = Fixed::ZERO;
            }
            plan.invalidate();
        }
        self.job.take_if(|job| job.owner != doer);
    }
}
