//! How creeps get about: on foot by the field, or straight through the air.
//!
//! A walker heads in a straight line for a point in a neighbouring cell, and only while every cell
//! in the box between is open. So it cannot enter a wall or clip a corner, whatever its speed.

use std::collections::BTreeMap;

use bevy::prelude::*;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::creep::Creeps;
use super::event::{Event, Events};
use super::setup::{Dice, Setup};
use super::{Creep, Position, Standing};
use crate::field::{FlowField, Graph, Next, State, in_units};
use crate::grid::{Area, Cell, Fixed, Point};
use crate::level::Map;

/// How far from a cell's middle a creep may choose to walk.
const WIDEST_LANE: Fixed = Fixed::ratio(46, 100);
/// A walker turns this far before its waypoint, which rounds off the corners of its route.
const TURNING_DISTANCE: Fixed = Fixed::ratio(1, 4);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Gait {
    Walking(Walk),
    Flying {
        goal: Point,
    },
    /// It follows its plan in the [`Raid`](super::Raid), and is in or stepping to `to`.
    Raiding {
        to: State,
        is_out: bool,
    },
}

/// A walker knows only the step that it is taking.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Walk {
    /// The state that it is in or stepping to.
    state: State,
    /// The point in that state's cell that it is making for.
    goal: Point,
    /// Its own offset from the middle of cells, which spreads a crowd across a corridor.
    lane: Point,
    waiting: bool,
}

impl Gait {
    pub(super) fn walking(spawn: Cell, graph: &Graph, dice: &mut Dice) -> (Point, Self) {
        let mut walk = Walk {
            state: graph.state(spawn, 0),
            goal: Point::default(),
            lane: roll_lane(dice),
            waiting: false,
        };
        walk.head_for(walk.state, graph);
        (walk.goal, Self::Walking(walk))
    }

    pub(super) fn flying(spawn: Cell, exit: Cell, dice: &mut Dice) -> (Point, Self) {
        let lane = roll_lane(dice);
        (Point::centre(spawn) + lane, Self::Flying { goal: Point::centre(exit) + lane })
    }

    pub const fn is_flying(&self) -> bool {
        matches!(self, Self::Flying { .. })
    }

    /// Whether it stands puzzled, waiting for word of a new route.
    pub const fn is_waiting(&self) -> bool {
        matches!(self, Self::Walking(Walk { waiting: true, .. }))
    }

    /// The state under a walker's feet.
    pub fn footing(&self, graph: &Graph, position: &Position) -> Option<State> {
        match self {
            Self::Walking(walk) => Some(graph.state(position.now.cell(), graph.colour(walk.state))),
            Self::Flying { .. } | Self::Raiding { .. } => None,
        }
    }

    /// The teleporter colour that is active for a creep on the ground.
    pub fn colour(&self, graph: &Graph) -> Option<u8> {
        match *self {
            Self::Walking(Walk { state, .. }) | Self::Raiding { to: state, .. } => {
                Some(graph.colour(state))
            }
            Self::Flying { .. } => None,
        }
    }

    /// Whether it stands in the way of a build. A raider does not turn back, so its whole step counts.
    pub fn occupies(&self, area: Area, graph: &Graph, position: &Position) -> bool {
        match *self {
            Self::Walking(_) => area.contains(position.now.cell()),
            Self::Flying { .. } => false,
            Self::Raiding { to, .. } => area.meets(position.now.cell(), graph.cell(to)),
        }
    }
}

fn roll_lane(dice: &mut Dice) -> Point {
    let mut roll = || Fixed(dice.random_range(-WIDEST_LANE.0..=WIDEST_LANE.0));
    Point::new(roll(), roll())
}

impl Walk {
    fn head_for(&mut self, state: State, graph: &Graph) {
        let cell = graph.cell(state);
        let (dx, dy) = (self.lane.x.0.signum(), self.lane.y.0.signum());
        // On a side with a wall, the lanes close up so that bodies stay clear of it.
        let corner_is_open = graph.is_open(cell.offset(dx, dy));
        let fit = |lane: Fixed, side: Cell| {
            if corner_is_open && graph.is_open(side) { lane } else { lane.scaled(2, 5) }
        };
        self.state = state;
        self.goal = Point::centre(cell)
            + Point::new(
                fit(self.lane.x, cell.offset(dx, 0)),
                fit(self.lane.y, cell.offset(0, dy)),
            );
    }

    /// Walks for one tick. Returns true on reaching an exit.
    fn advance(
        &mut self,
        position: &mut Position,
        mut stride: Fixed,
        field: &FlowField,
        events: &mut Events,
    ) -> bool {
        let graph = field.graph();
        let (here, there) = (position.now.cell(), self.goal.cell());
        let ahead = [there, Cell::new(here.x, there.y), Cell::new(there.x, here.y)];
        if here != there
            && (field.is_dead_end(self.state) || !ahead.into_iter().all(|cell| graph.is_open(cell)))
        {
            self.head_for(graph.state(here, graph.colour(self.state)), graph);
        }
        self.waiting = false;
        while stride > Fixed::ZERO && !self.waiting {
            if position.now.cell() == self.goal.cell()
                && position.now.is_within(TURNING_DISTANCE, self.goal)
            {
                match field.next(self.state) {
                    Next::Leave => return true,
                    Next::Wait => self.waiting = true,
                    Next::Step(next) => self.head_for(next, graph),
                    Next::Jump(landing) => {
                        events.jump(self.state, landing, graph);
                        self.head_for(landing, graph);
                        *position = Position::new(self.goal);
                    }
                }
            }
            stride = stride - position.now.advance(self.goal, stride);
        }
        false
    }
}

/// The exit that flyers from `spawn` make for: the nearest, and of equals the first in reading order.
pub fn flight_goal(spawn: Cell, map: &Map) -> Cell {
    let distance = |exit: &Cell| Point::centre(*exit).distance_squared(Point::centre(spawn));
    map.exits().iter().copied().min_by_key(distance).expect("a level has an exit")
}

/// Remembers [`flight_goal`] for each spawn.
#[derive(Default)]
pub(super) struct SkyRoutes(BTreeMap<(i32, i32), Cell>);

impl SkyRoutes {
    pub fn exit_for(&mut self, spawn: Cell, map: &Map) -> Cell {
        *self.0.entry(spawn.into()).or_insert_with(|| flight_goal(spawn, map))
    }
}

pub(super) fn move_creeps(
    mut commands: Commands,
    mut movers: Query<(&mut Creep, &mut Position, &mut Gait)>,
    (mut creeps, mut standing, mut events): (ResMut<Creeps>, ResMut<Standing>, ResMut<Events>),
    field: Single<&FlowField>,
    setup: Res<Setup>,
) {
    for (mut creep, mut position, mut gait) in &mut movers {
        let stride = creep.speed(&setup.rules);
        let escaped = match &mut *gait {
            Gait::Raiding { is_out, .. } => *is_out,
            Gait::Walking(walk) => {
                position.before = position.now;
                let escaped = walk.advance(&mut position, stride, &field, &mut events);
                if let Some(beyond) = field.distance(walk.state) {
                    creep.to_go = beyond + in_units(position.now.distance(walk.goal));
                }
                escaped
            }
            Gait::Flying { goal } => {
                position.before = position.now;
                position.now.advance(*goal, stride);
                creep.to_go = in_units(position.now.distance(*goal));
                position.now == *goal
            }
        };
        if escaped {
            let lives = setup.rules[creep.kind].lives;
            standing.lives = standing.lives.saturating_sub(lives);
            events.push(Event::Escaped { creep: creep.id, at: position.now, lives });
            creeps.despawn(&mut commands, creep.id);
        }
    }
}
