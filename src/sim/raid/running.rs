//! Raiders following their routes, from the middle of one cell to the middle of the next.

use bevy::prelude::*;

use super::{MAX_LEAD, Owner, Raid, RaidPlan};
use crate::field::{FlowFields, Graph, Ground, STRAIGHT, in_units};
use crate::grid::{Direction, Fixed, Point};
use crate::script::{Act, Script};
use crate::sim::creeps::bodies::{Bodies, Body};
use crate::sim::creeps::creep::MAX_KNOWN_DISTANCE;
use crate::sim::creeps::creep_index::CreepIndex;
use crate::sim::creeps::reactions::Reactions;
use crate::sim::state::event::{Event, Events};
use crate::sim::state::setup::Setup;
use crate::sim::{GameStatus, Locomotion, Position};

/// In the field's units.
const RAIDERS_TOLERANCE: u32 = 3 * STRAIGHT as u32;

/// What cut a raider's stride short.
enum Halt {
    Did(usize),
    /// The raider has reached a move that the planner is still replanning.
    Outran,
    Out,
}

pub(in crate::sim) fn has_raiders(world: &World) -> bool {
    world.resource::<Raid>().has_raiders()
}

/// Raiders move in the order of release, which decides who finishes an objective first.
pub(in crate::sim) fn move_raiders(
    mut bodies: Bodies,
    (mut raid, mut events): (ResMut<Raid>, ResMut<Events>),
    mut reactions: ResMut<Reactions>,
    mut fields: Single<&mut FlowFields>,
    (status, setup): (Res<GameStatus>, Res<Setup>),
) {
    let Some(script) = &setup.level.script else { return };
    for owner in Vec::from_iter(raid.plans.keys().copied()) {
        let Owner::Raider(id) = owner else { break };
        let Some(entity) = bodies.creep_index.entity(id) else { continue };
        let (Body { creep, position, locomotion, .. }, creep_index) = bodies.get_mut(entity);
        creep.recover(status.tick);
        let (here, ahead) =
            (position.now.cell(), fields.board().cell(raid.plans[&owner].route.start));
        let way = Point::centre(ahead) - position.now;
        let heading =
            Direction::between(here, here.offset(way.x.0, way.y.0)).unwrap_or(Direction::East);
        let mut stride =
            creep.stride(here, heading, (fields.board(), &setup.level.terrain), &setup.rules);
        let speed = setup.rules[creep.kind].speed.0;
        let (before, pace) = (creep.to_go, in_units(speed));
        loop {
            let Raid { plans, job, .. } = &mut *raid;
            let plan = plans.get_mut(&owner).expect("the owner was listed");
            let is_planned_for = job.as_ref().is_some_and(|job| job.owner == owner);
            let halt = plan.run(
                position,
                &mut stride,
                is_planned_for,
                &mut events,
                (fields.board(), script, speed),
            );
            let to = plan.route.start;
            let step = in_units(position.now.distance(Point::centre(fields.board().cell(to))));
            creep.to_go = u32::try_from(plan.cost() + u64::from(step)).unwrap_or(u32::MAX);
            *locomotion = Locomotion::Raiding { to, is_out: matches!(halt, Some(Halt::Out)) };
            match halt {
                None | Some(Halt::Out) => break,
                Some(Halt::Outran) => {
                    plan.lead = (2 * plan.lead).clamp(1, MAX_LEAD);
                    *job = None;
                }
                Some(Halt::Did(objective)) => {
                    plan.loot += script.objectives[objective].loot;
                    raid.record(objective, owner);
                    events.push(Event::Did { objective, at: position.now });
                    for cell in script.doors_to_open(raid.done, fields.board()) {
                        fields.edit(cell.into(), Ground::FLOOR);
                        events.push(Event::Opened { cell });
                    }
                }
            }
        }
        // A raider's distance also moves with the ground that it steps onto, but by no more than a cell of mud.
        if before < MAX_KNOWN_DISTANCE && before.abs_diff(creep.to_go) > pace + RAIDERS_TOLERANCE {
            reactions.has_heard = true;
            reactions.has_turned = true;
        }
        creep_index.spatial_grid.update(entity, position.now.cell(), creep.to_go);
    }
}

impl RaidPlan {
    /// Follows the route until `stride` is used up, or until a [`Halt`].
    fn run(
        &mut self,
        position: &mut Position,
        stride: &mut Fixed,
        is_planned_for: bool,
        events: &mut Events,
        (graph, script, speed): (&Graph, &Script, Fixed),
    ) -> Option<Halt> {
        loop {
            let goal = Point::centre(graph.cell(self.route.start));
            *stride = *stride - position.now.advance(goal, *stride);
            let work = self.work_left.min(*stride);
            self.work_left = self.work_left - work;
            *stride = *stride - work;
            if position.now != goal || self.work_left > Fixed::ZERO {
                return None;
            }
            if let Some(objective) = self.working.take() {
                return Some(Halt::Did(objective));
            }
            if is_planned_for && self.kept == 0 {
                return Some(Halt::Outran);
            }
            let from = self.route.start;
            let Some(step) = self.route.advance() else { return Some(Halt::Out) };
            self.kept = self.kept.saturating_sub(1);
            match step.act {
                Act::Step => {}
                Act::Jump => {
                    events.jump(from, step.to, graph);
                    *position = Position::new(Point::centre(graph.cell(step.to)));
                    self.energy = self.energy.map(|energy| energy - 1);
                    self.work_left = Fixed::ONE;
                }
                Act::Do(objective) => {
                    self.working = Some(objective);
                    self.work_left = script.objectives[objective].work(speed);
                }
            }
        }
    }
}

/// Drops the plans that nobody is left to follow. The loot of a raider that has died is recovered.
pub(in crate::sim) fn forget_the_gone(
    mut raid: ResMut<Raid>,
    mut events: ResMut<Events>,
    creep_index: Res<CreepIndex>,
) {
    if raid.plans.values().any(|plan| plan.loot > 0) {
        let recovered = Vec::from_iter(events.iter().filter_map(|event| match *event {
            Event::Died { creep, at, .. } if raid.loot_of(creep) > 0 => {
                Some(Event::Recovered { at, loot: raid.loot_of(creep) })
            }
            _ => None,
        }));
        events.extend(recovered);
    }
    raid.plans.retain(|owner, plan| match *owner {
        Owner::Raider(id) => creep_index.entity(id).is_some(),
        Owner::Party(_) => plan.to_come > 0,
    });
}
