//! A creep's step, in a tick in which it does not just glide.
//!
//! Nearly every step is a decision followed by a [`StraightMove`]. The decision is full of branches, and the move is
//! a long chain of roots and divisions. So they are apart, and the processor can work on several moves at once.

use crate::field::{FlowFields, Graph, Ground, in_units};
use crate::grid::{Fixed, Point};
use crate::sim::creeps::glide::Glide;
use crate::sim::creeps::reactions::{Reactions, is_news};
use crate::sim::creeps::walk;
use crate::sim::creeps::walk::{Stride, Walk};
use crate::sim::state::event::Events;
use crate::sim::state::setup::Setup;
use crate::sim::{Creep, Locomotion, Position};

/// What creeps need to find their way, and what their steps have led to.
pub struct Stepper<'a> {
    pub fields: &'a FlowFields,
    pub setup: &'a Setup,
    pub tick: u64,
    pub events: Events,
    pub reactions: Reactions,
}

pub enum Decision {
    /// The step is over, and no glide follows.
    Done,
    Straight(StraightMove),
    /// The creep has reached an exit.
    Out,
}

/// A whole stride straight towards a goal.
pub struct StraightMove {
    pub goal: Point,
    pub stride: Fixed,
    /// The distance from the goal to an exit, if it is known.
    beyond: Option<u32>,
    surface: Surface,
}

#[derive(Clone, Copy, PartialEq)]
enum Surface {
    Air,
    /// The ground that the creep sets out from, on which its speed is steady.
    Steady(Ground),
    Belt,
}

impl Stepper<'_> {
    #[inline]
    pub fn decide(
        &mut self,
        creep: &mut Creep,
        position: &mut Position,
        locomotion: &mut Locomotion,
    ) -> Decision {
        if let Locomotion::Raiding { is_out, .. } = locomotion {
            return if *is_out { Decision::Out } else { Decision::Done };
        }
        creep.recover(self.tick);
        match *locomotion {
            Locomotion::Raiding { .. } | Locomotion::Tumbling(_) => Decision::Done,
            Locomotion::Walking(ref mut walk) => self.walk(creep, position, walk),
            Locomotion::Flying { goal } => {
                let stride = creep.speed(&self.setup.rules);
                if position.now.distance_squared(goal) < (stride + Fixed(1)).squared() {
                    position.now = goal;
                    return Decision::Out;
                }
                Decision::Straight(StraightMove {
                    goal,
                    stride,
                    beyond: Some(0),
                    surface: Surface::Air,
                })
            }
        }
    }

    #[inline]
    fn walk(&mut self, creep: &mut Creep, position: &mut Position, walk: &mut Walk) -> Decision {
        let Setup { level, rules } = self.setup;
        let (from, field) = (position.now.cell(), walk.field(self.fields));
        let graph = field.graph();
        let stride = creep.stride(from, walk.heading, (graph, &level.terrain), rules);
        let to_go = |walk: &Walk, at: Point| {
            Some(field.distance(walk.state)? + in_units(at.distance(walk.goal)))
        };
        if self.reactions.is_watched
            && !self.reactions.has_heard
            && let Some(found) = to_go(walk, position.now)
        {
            self.reactions.has_heard |= is_news(creep.to_go, found);
        }
        let heading = walk.heading;
        let progress = walk.advance(position, stride, field, &mut self.events);
        self.reactions.has_heard |= walk.waiting;
        self.reactions.has_turned |= walk.waiting | (walk.heading != heading);
        match progress {
            Stride::Out => Decision::Out,
            Stride::Other => {
                creep.to_go = to_go(walk, position.now).unwrap_or(creep.to_go);
                Decision::Done
            }
            Stride::Straight => {
                let (ground, beyond) = (graph.ground(from), field.distance(walk.state));
                let is_belt = level.terrain.is_belt(ground);
                let surface = if is_belt { Surface::Belt } else { Surface::Steady(ground) };
                Decision::Straight(StraightMove { goal: walk.goal, stride, beyond, surface })
            }
        }
    }
}

impl StraightMove {
    /// The glide of a creep that has made this move, and is now `gap` short of the goal.
    #[inline]
    pub fn glide_on(
        &self,
        (creep, position): (&mut Creep, &Position),
        gap: Fixed,
        board: &Graph,
        tick: u64,
    ) -> Glide {
        creep.to_go = self.beyond.map_or(creep.to_go, |beyond| beyond + in_units(gap));
        let room = match self.surface {
            Surface::Air => gap - Fixed(1),
            Surface::Steady(ground) if ground == board.ground(position.now.cell()) => {
                walk::room(position.now, self.goal, gap, self.stride)
            }
            Surface::Steady(_) | Surface::Belt => return Glide::default(),
        };
        Glide::begin(creep, position, (self.stride, room), (tick, self.beyond.is_some()))
    }
}
