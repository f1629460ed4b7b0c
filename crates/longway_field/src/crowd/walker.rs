//! An agent that follows a field, keeps out of walls and gives way to others.

use glam::Vec2;

use super::clearance::{clamp_clearance, slide};
use super::{Body, Nudge, Steering};
use crate::field::{FlowField, Graph, STRAIGHT, Status};
use crate::grid::{Cell, Direction, Facing};

/// A longer step is taken in parts, so that it passes through no wall.
const MAX_PART: f32 = 0.45;
const MAX_PARTS: u32 = 256;
/// Others can push a walker at this share of its own speed, so one that has the right of way always gets on.
const MAX_PUSH: f32 = 0.7;

/// A walker that is kept in one spot by those who have arrived, while it could have walked this many cells, has arrived too.
const MAX_QUEUE_WAIT: f32 = 2.5;

/// A round agent that moves freely over a board.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Walker {
    /// Where its middle is, in cells.
    pub position: Vec2,
    /// In cells. Up to 0.5 it fits through a gap of one cell, up to 1 through a gap of two, and so on.
    pub radius: f32,
    steering: Steering,
    queue: Queueing,
}

/// A walker's wait behind those who have arrived.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Queueing {
    /// Where it began, on the board for the walker's size, and the distance to go from there.
    at: Vec2,
    to_go: Option<u32>,
    /// How far the walker could have walked meanwhile.
    missed: f32,
}

impl Queueing {
    /// A wait ends when the walker is moved away, or its goal is.
    #[inline]
    fn update(&mut self, field: &FlowField, position: Vec2, stride: f32, nudge: Nudge) {
        let to_go = |at: Vec2| field.distance(field.graph().state(Cell::containing(at), 0));
        if self.missed > 0.0
            && (position.distance_squared(self.at) > 1.0 || to_go(self.at) != self.to_go)
        {
            self.missed = 0.0;
        }
        if nudge.is_behind_arrived && stride > 0.0 {
            if self.missed == 0.0 {
                self.at = position;
                self.to_go = to_go(position);
            }
            self.missed += stride;
        }
    }

    const fn has_given_up(&self) -> bool {
        self.missed >= MAX_QUEUE_WAIT
    }
}

impl Walker {
    /// A walker that has yet to choose its way.
    pub fn new(position: Vec2, radius: f32) -> Self {
        Self { position, radius, ..Self::default() }
    }

    /// How many cells wide it is, which says which of a [`Navigator`](super::Navigator)'s fields it must follow.
    #[inline]
    pub fn size(&self) -> u8 {
        size_for(self.radius)
    }

    /// The point that it was last heading for.
    pub fn waypoint(&self) -> Option<Vec2> {
        Some(self.steering.waypoint()?.middle() + anchor_offset(self.size()))
    }

    /// Forgets the way that it had chosen. Call this when it is to follow another field.
    pub fn reconsider(&mut self) {
        *self = Self::new(self.position, self.radius);
    }

    /// The walker as [`Separation`](super::Separation) needs it. Those that share a destination should share a `group`.
    #[inline]
    pub fn body(&self, field: &FlowField, group: u32) -> Body {
        let to_go: u32 = self.distance_left(field).unwrap_or(u32::MAX);
        Body {
            position: self.position,
            radius: self.radius,
            group,
            to_go,
            has_arrived: to_go == 0 || self.queue.has_given_up(),
        }
    }

    /// The field's distance where it stands.
    #[inline]
    pub(crate) fn distance_left(&self, field: &FlowField) -> Option<u32> {
        let cell = Cell::containing(self.position - anchor_offset(self.size()));
        field.distance(field.graph().state(cell, 0))
    }

    /// Moves as far as it would in the time that `stride` cells of floor take, and returns its status afterwards.
    /// `field` must be for its [`size`](Self::size).
    ///
    /// Only a few can stand on a goal, so one that is held up by those who have arrived stops, and counts as arrived too.
    #[inline]
    pub fn step(&mut self, field: &FlowField, stride: f32, mut nudge: Nudge) -> Status {
        let (graph, offset): (&Graph, f32) = (field.graph(), anchor_offset(self.size()));
        let (start, clearance): (Vec2, f32) =
            (self.position - offset, clamp_clearance(self.radius - offset));
        let (mut position, mut left, mut push): (Vec2, f32, Vec2) = (start, stride, nudge.push);
        self.queue.update(field, start, stride, nudge);
        nudge.stop_avoiding_near_waypoint(|| {
            self.waypoint().map_or(0.0, |point| point.distance(self.position))
        });
        for _ in 0..MAX_PARTS {
            let here = Cell::containing(position);
            if left.is_nan() || left <= 0.0 || !graph.size().contains(here) {
                break;
            }
            let direction: Vec2 = match self.queue.has_given_up() {
                true => Vec2::ZERO,
                false => self.steering.direction(field, position, clearance).unwrap_or(Vec2::ZERO),
            };
            let pace: f32 = pace(graph, here, direction);
            let length: f32 = (left * pace).min(MAX_PART);
            left = if length < MAX_PART { 0.0 } else { left - length / pace };
            if !graph.is_open(here) {
                position += direction * length;
                continue;
            }
            let mut step: Vec2 = direction * length;
            if nudge != Nudge::default() {
                let pushed: Vec2 = push.clamp_length_max(MAX_PUSH * length);
                push -= pushed;
                step = (nudge.adjust(direction) * length + pushed).clamp_length_max(length);
            }
            if step.is_finite() {
                let end: Vec2 = slide(graph, position, step, clearance);
                if end.distance_squared(position + step) > step.length_squared() / 4.0 {
                    self.steering.note_collision();
                }
                position = end;
            }
        }
        if position != start {
            self.position = position + offset;
        }
        match field.status_at(position) {
            Status::Walking if self.queue.has_given_up() => Status::Arrived,
            status => status,
        }
    }
}

/// The speed over a cell in a direction, as a share of that over floor.
#[inline]
fn pace(graph: &Graph, cell: Cell, direction: Vec2) -> f32 {
    if !graph.is_weighted(cell) {
        return 1.0;
    }
    let far = Cell::containing(direction * 100.0);
    let heading: Direction = Facing::towards(Cell::new(0, 0), far).direction();
    f32::from(STRAIGHT) / f32::from(graph.ground(cell).cost(heading))
}

/// How many cells wide an agent of this radius is.
#[inline]
pub(crate) fn size_for(radius: f32) -> u8 {
    // The small allowance keeps rounding from making an agent that just fits a size larger.
    ((2.0 * radius + 0.999) as u8).max(1)
}

/// How far an agent's middle is, along each axis, from the middle of its top left cell.
#[inline]
pub(crate) fn anchor_offset(size: u8) -> f32 {
    f32::from(size - 1) / 2.0
}
