//! Entities that walk.

use std::hash::BuildHasher;

use bevy_ecs::prelude::*;
use bevy_math::{Vec2, Vec3};
use bevy_time::Time;
use bevy_transform::prelude::{GlobalTransform, Transform};
use rustc_hash::FxBuildHasher;

use super::destinations::{Destination, FieldKey};
use super::{NavGrid, Target};
use crate::crowd::{Body, Separation, Walker};
use crate::field::{FlowField, Status, in_cells};

/// An agent that has arrived can do so again once its target has moved off by this many cells, or the game has moved
/// it that far at once.
const LEAVING_DISTANCE: f32 = 3.0;

/// An entity that walks to its target, round walls and other agents. The plugin moves its `Transform`.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Motion)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Component))]
pub struct Agent {
    /// In world units a second, over floor. Other ground changes it by what that ground costs.
    pub speed: f32,
    /// In world units. An agent passes through a gap that is as wide as itself, in whole cells. With no radius, it
    /// also passes through other agents.
    pub radius: f32,
    /// This can be changed at any time.
    #[entities]
    pub target: Target,
    /// Set this to false to move the entity yourself, as with a physics engine, by its [`Motion::velocity`].
    pub moves_itself: bool,
}

impl Agent {
    /// An agent that goes to the nearest `Goal(0)`.
    pub fn new(speed: f32, radius: f32) -> Self {
        Self { speed, radius, target: Target::default(), moves_itself: true }
    }

    /// The same agent, bound for a [`Goal`](super::Goal), an `Entity` or a `Vec3`.
    pub fn towards(self, target: impl Into<Target>) -> Self {
        Self { target: target.into(), ..self }
    }
}

/// How an [`Agent`] is getting on. The plugin adds it and keeps it up to date.
#[derive(Component, Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Component))]
pub struct Motion {
    /// Whether it has a way to go, and if not, why.
    pub status: Status,
    /// In world units a second.
    pub velocity: Vec3,
    #[cfg_attr(feature = "reflect", reflect(ignore))]
    pub(super) walker: Walker,
    /// The destination that the `status` is about.
    #[cfg_attr(feature = "reflect", reflect(ignore))]
    pub(super) destination: Option<Destination>,
    /// Where on the board it arrived there, and how far that was from the goal, unless it has left again.
    #[cfg_attr(feature = "reflect", reflect(ignore))]
    arrival: Option<(Vec2, u32)>,
}

/// An agent has come to cover the cell of its target, or is as near as those who have arrived before it allow. This is
/// sent once, however the agent is jostled there.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Arrived {
    /// The entity of the agent.
    pub agent: Entity,
    /// The target that it had.
    pub target: Target,
}

/// Finds agents' fields, and remembers the last, since agents that follow each other in a query mostly share one.
struct FieldFinder<'a> {
    grid: &'a NavGrid,
    last: Option<(FieldKey, &'a FlowField)>,
}

impl<'a> FieldFinder<'a> {
    #[inline]
    fn find(&mut self, agent: &Agent) -> Option<(Destination, &'a FlowField)> {
        let key @ (destination, size) = self.grid.field_key(agent);
        if self.last.is_none_or(|(last, _)| last != key) {
            self.last = self.grid.navigator.get(destination, size).map(|field| (key, field));
        }
        self.last.map(|(_, field)| (destination, field))
    }
}

/// With no grid, nobody is going anywhere.
pub(super) fn stop_agents(mut motions: Query<&mut Motion>) {
    for mut motion in &mut motions {
        *motion = Motion { status: Status::OffBoard, ..Motion::default() };
    }
}

#[derive(Default)]
pub(super) struct Scratch {
    bodies: Vec<Body>,
    separation: Separation,
}

pub(super) fn move_agents(
    grid: Res<NavGrid>,
    time: Res<Time>,
    mut agents: Query<(Entity, &Agent, &mut Motion, &mut Transform, Option<&ChildOf>)>,
    parents: Query<&GlobalTransform>,
    mut arrivals: MessageWriter<Arrived>,
    mut scratch: Local<Scratch>,
) {
    let (plane, seconds) = (grid.plane, time.delta_secs());
    let mut finder = FieldFinder { grid: &grid, last: None };
    let frame_of = |child_of: Option<&ChildOf>| parents.get(child_of?.parent()).ok();
    let Scratch { bodies, separation } = &mut *scratch;
    bodies.clear();
    for (_, agent, mut motion, transform, child_of) in &mut agents {
        let local: Vec3 = transform.translation;
        let point: Vec3 = frame_of(child_of).map_or(local, |frame| frame.transform_point(local));
        let position: Vec2 = plane.to_board(point);
        if position.distance_squared(motion.walker.position) > LEAVING_DISTANCE.powi(2) {
            motion.arrival = None;
        }
        motion.walker.position = position;
        motion.walker.radius = agent.radius / plane.cell_size;
        bodies.push(finder.find(agent).map_or(Body::default(), |(destination, field)| {
            motion.walker.body(field, FxBuildHasher.hash_one(destination) as u32)
        }));
    }
    let nudges = separation.nudges(bodies);
    for ((entity, agent, motion, mut transform, child_of), &nudge) in agents.iter_mut().zip(nudges)
    {
        let Some((destination, field)) = finder.find(agent) else { continue };
        let motion: &mut Motion = motion.into_inner();
        if motion.destination != Some(destination) {
            motion.destination = Some(destination);
            motion.arrival = None;
            motion.walker.reconsider();
        }
        let start = motion.walker.position;
        motion.status = motion.walker.step(field, agent.speed * seconds / plane.cell_size, nudge);
        let Walker { position: end, radius, .. } = motion.walker;
        let step: Vec3 =
            if end.is_finite() { plane.vector_to_world(end - start) } else { Vec3::ZERO };
        motion.velocity = if seconds > 0.0 { step / seconds } else { Vec3::ZERO };
        if agent.moves_itself && step != Vec3::ZERO {
            let in_frame =
                |frame: &GlobalTransform| frame.affine().inverse().transform_vector3(step);
            transform.translation += frame_of(child_of).map_or(step, in_frame);
        }
        let to_go = |position: Vec2| Walker::new(position, radius).distance_left(field);
        if let Some((spot, before)) = motion.arrival
            && to_go(spot)
                .is_some_and(|now| in_cells(now.saturating_sub(before)) >= LEAVING_DISTANCE.into())
        {
            motion.arrival = None;
        }
        if motion.status == Status::Arrived && motion.arrival.is_none() {
            motion.arrival = Some((end, to_go(end).unwrap_or(0)));
            arrivals.write(Arrived { agent: entity, target: agent.target });
        }
    }
}
