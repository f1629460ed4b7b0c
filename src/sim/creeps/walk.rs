//! Walking along the flow field.
//!
//! A walker heads in a straight line for a point in a neighbouring cell, and only while every cell
//! in the box between is open. So it cannot enter a wall or clip a corner, whatever its speed.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::field::{FlowField, FlowFields, Graph, Next, State};
use crate::grid::{Cell, Direction, Fixed, Point};
use crate::level::{Destination, Lane};
use crate::sim::Position;
use crate::sim::state::event::Events;
use crate::sim::state::setup::SimRng;

/// How far from a cell's middle a creep may choose to walk.
pub const MAX_LANE_OFFSET: Fixed = Fixed::ratio(46, 100);
/// A walker turns this far before its waypoint, which rounds off the corners of its route.
const TURNING_DISTANCE: Fixed = Fixed::ratio(1, 4);

/// A walker knows only the step that it is taking.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Walk {
    /// The state that the walker is in or stepping to.
    pub(in crate::sim) state: State,
    /// The point in that state's cell that the walker is heading for.
    pub(in crate::sim) goal: Point,
    pub(in crate::sim) heading: Direction,
    /// The walker's offset from the middle of cells, which spreads a crowd across a corridor.
    pub(in crate::sim) lane: LaneOffset,
    pub(in crate::sim) waiting: bool,
    /// Where the walker started, so that a catapult can throw it back along its route.
    pub(in crate::sim) origin: State,
    /// Which field the walker follows.
    pub(in crate::sim) destination: Destination,
}

/// An offset of less than half a cell, stored in half the bytes of a [`Point`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LaneOffset(pub i16, pub i16);

impl LaneOffset {
    pub fn roll(rng: &mut SimRng) -> Self {
        let mut roll = || rng.random_range(-MAX_LANE_OFFSET.0..=MAX_LANE_OFFSET.0) as i16;
        Self(roll(), roll())
    }

    pub const fn offset(self) -> Point {
        Point::new(Fixed(self.0 as i32), Fixed(self.1 as i32))
    }
}

/// How a tick's walking went.
pub enum Stride {
    /// The walker has room for its whole stride in a straight line to its goal, and has yet to take it.
    Straight,
    Other,
    /// The walker has reached an exit.
    Out,
}

/// How far a walker at `at` can go straight before it chooses a new step, with `gap` left to its `goal`.
pub fn room(at: Point, goal: Point, gap: Fixed, stride: Fixed) -> Fixed {
    // A walker never turns before it is in its goal's cell.
    let early = (TURNING_DISTANCE - stride).max(Fixed::ZERO);
    gap - Fixed(early.0 * i32::from(at.cell() == goal.cell()))
}

impl Walk {
    pub(in crate::sim) fn new(lane: Lane, graph: &Graph, rng: &mut SimRng) -> Self {
        let state = lane.start(graph);
        let mut walk = Self {
            state,
            goal: Point::default(),
            heading: Direction::East,
            lane: LaneOffset::roll(rng),
            waiting: false,
            origin: state,
            destination: lane.destination,
        };
        walk.head_for(state, graph);
        walk
    }

    pub(in crate::sim) fn field<'a>(&self, fields: &'a FlowFields) -> &'a FlowField {
        &fields[self.destination.index()]
    }

    /// The state of `cell` in the walker's current colour.
    pub(in crate::sim) fn state_at(&self, cell: Cell, graph: &Graph) -> State {
        graph.state(cell, graph.colour(self.state))
    }

    #[inline(always)]
    fn head_for(&mut self, state: State, graph: &Graph) {
        let (cell, lane) = (graph.cell(state), self.lane.offset());
        let (dx, dy) = (lane.x.0.signum(), lane.y.0.signum());
        // Beside a wall, the lanes narrow so that creeps stay clear of it.
        let corner_is_open = graph.is_open(cell.offset(dx, dy));
        let fit = |lane: Fixed, side: Cell| {
            if corner_is_open && graph.is_open(side) { lane } else { lane.scaled(2, 5) }
        };
        self.state = state;
        self.goal = Point::centre(cell)
            + Point::new(fit(lane.x, cell.offset(dx, 0)), fit(lane.y, cell.offset(0, dy)));
    }

    /// Walks for one tick, but leaves a [`Stride::Straight`] to the caller.
    #[inline]
    pub(in crate::sim) fn advance(
        &mut self,
        position: &mut Position,
        mut stride: Fixed,
        field: &FlowField,
        events: &mut Events,
    ) -> Stride {
        let graph = field.graph();
        let (here, there) = (position.now.cell(), self.goal.cell());
        let ahead = [there, Cell::new(here.x, there.y), Cell::new(there.x, here.y)];
        if here != there
            && (field.is_dead_end(self.state) || !ahead.into_iter().all(|cell| graph.is_open(cell)))
        {
            self.head_for(self.state_at(here, graph), graph);
        }
        self.waiting = false;
        let whole = stride;
        while stride > Fixed::ZERO && !self.waiting {
            if position.now.cell() == self.goal.cell()
                && position.now.is_within(TURNING_DISTANCE, self.goal)
            {
                match field.next(self.state) {
                    Next::Leave => return Stride::Out,
                    Next::Wait => self.waiting = true,
                    Next::Step(next) => {
                        self.head_for(next, graph);
                        self.heading = Direction::between(position.now.cell(), self.goal.cell())
                            .unwrap_or(self.heading);
                    }
                    Next::Jump(landing) => {
                        events.jump(self.state, landing, graph);
                        self.head_for(landing, graph);
                        *position = Position::new(self.goal);
                    }
                }
            }
            let has_room = position.now.distance_squared(self.goal) >= whole.squared();
            if stride == whole && has_room && !self.waiting {
                return Stride::Straight;
            }
            stride = stride - position.now.advance(self.goal, stride);
        }
        Stride::Other
    }
}
