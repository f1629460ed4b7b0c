//! Following a field at any angle.

use glam::Vec2;

use super::clearance::{clamp_clearance, is_clear_line, is_open_line};
use crate::field::{FlowField, Graph, State};
use crate::grid::{Cell, Direction};

/// How many cells of its route an agent looks along.
const LOOKAHEAD: usize = 32;
/// An agent looks beyond its waypoint once it has gone this share of the way there, and at every cell while it finds more.
const RECHECK_FRACTION: f32 = 0.06;
/// An agent that stays in one cell for this many calls looks afresh, since something may be in its way. Until then
/// it keeps to its line even if the field has changed, which spreads a crowd's thinking over several frames.
const MAX_COURSE_AGE: u8 = 24;
/// How far from the middle of a cell its edge is taken to be, which is just inside it.
const EDGE_OFFSET: f32 = 0.48;
/// An agent has been pushed off its line once it is this far from it, in cells.
const MAX_DRIFT: f32 = 0.005;

/// One agent's way of cutting the corners of its route: it heads for the farthest cell of it that is in plain sight.
///
/// It remembers that cell, and looks again when it enters another. It cuts across nothing but the kind of ground
/// that it stands on, so it leaves no road for a field of mud.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Steering(Option<Course>);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Course {
    /// The cell that the agent was last in, and the calls since it entered that.
    from: Cell,
    age: u8,
    waypoint: Cell,
    /// The point of the waypoint that it heads for.
    aim: Vec2,
    /// The unit vector of the line that is known to be clear.
    line: Vec2,
    /// It looks beyond the waypoint once it is this near.
    look_within: f32,
    /// The field's version when the course was set.
    version: u32,
}

impl Steering {
    /// The unit vector to walk along from `position`, or `None` where [`FlowField::cell_ahead`] has no answer.
    ///
    /// An agent that moves less than half a cell at a time never enters a solid cell. Its short cuts keep `clearance`
    /// from the walls, which is taken to be from 0.01 to 0.45 of a cell.
    #[inline]
    pub fn direction(&mut self, field: &FlowField, position: Vec2, clearance: f32) -> Option<Vec2> {
        let here = Cell::containing(position);
        if let Some(course) = &mut self.0
            && course.from == here
            && course.age < MAX_COURSE_AGE
        {
            course.age += 1;
            let direction: Vec2 = (course.aim - position).normalize();
            if course.version == field.version()
                || is_safe_for_now(field.graph(), position, direction)
            {
                return Some(direction);
            }
        }
        self.0 = set_course(field, position, clamp_clearance(clearance), self.0);
        self.0.map(|course| course.line)
    }

    /// The cell that the agent was last heading for.
    pub fn waypoint(&self) -> Option<Cell> {
        self.0.map(|course| course.waypoint)
    }

    /// Notes that a wall has held the agent back, so that it looks afresh sooner.
    pub(super) fn note_collision(&mut self) {
        if let Some(course) = &mut self.0 {
            course.age = course.age.saturating_add(MAX_COURSE_AGE / 4);
        }
    }
}

/// Whether the next step is clear, and the agent has yet to arrive.
fn is_safe_for_now(graph: &Graph, position: Vec2, direction: Vec2) -> bool {
    let here = Cell::containing(position);
    graph.is_in_the_open(here)
        || graph.size().contains(here)
            && graph.can_walk_off(graph.state(here, 0))
            && is_open_line(graph, [position, position + direction / 2.0], clamp_clearance(0.0))
}

#[inline(never)]
fn set_course(
    field: &FlowField,
    position: Vec2,
    clearance: f32,
    old: Option<Course>,
) -> Option<Course> {
    let (graph, here): (&Graph, Cell) = (field.graph(), Cell::containing(position));
    let next: Cell = field.cell_ahead(position)?;
    let sight = LineOfSight { field, position, clearance, kind: graph.kind_of(here) };
    let waypoint: Cell =
        if graph.is_open(here) { sight.short_cut(next, old).unwrap_or(next) } else { next };
    let aim: Vec2 = match old.filter(|old| old.waypoint == waypoint && sight.is_on_line(old)) {
        Some(old) => old.aim,
        None => sight.aim_in(waypoint),
    };
    let line: Vec2 = (aim - position).normalize();
    let distance: f32 = waypoint.middle().distance(position);
    let look_within: f32 = match old.filter(|old| old.waypoint == waypoint) {
        Some(old) if distance >= old.look_within => old.look_within,
        Some(_) => distance * (1.0 - RECHECK_FRACTION),
        None => f32::INFINITY,
    };
    Some(Course { from: here, age: 0, waypoint, aim, line, look_within, version: field.version() })
}

/// What an agent can reach in a straight line, over the kind of ground that it stands on.
struct LineOfSight<'a> {
    field: &'a FlowField,
    position: Vec2,
    clearance: f32,
    kind: u8,
}

impl LineOfSight<'_> {
    /// The best cell to head for, on the route through `next` or on that through the old waypoint. Going on from the
    /// old one keeps the agent from wavering between two equal routes.
    fn short_cut(&self, next: Cell, old: Option<Course>) -> Option<Cell> {
        let (graph, here): (&Graph, Cell) = (self.field.graph(), Cell::containing(self.position));
        if graph.is_weighted(here) && !graph.ground(here).is_even() {
            return None;
        }
        let Some(old) = old.filter(|old| old.waypoint != here && self.still_sees(old)) else {
            return self.farthest_beyond(next, false);
        };
        let onward: Cell = match old.waypoint.middle().distance(self.position) < old.look_within {
            true => self.farthest_beyond(old.waypoint, true)?,
            false => old.waypoint,
        };
        if old.version == self.field.version() && old.age < MAX_COURSE_AGE {
            return Some(onward);
        }
        let own: Option<Cell> = self.farthest_beyond(next, false);
        Some(own.filter(|&own| self.cost_by(own) < self.cost_by(onward)).unwrap_or(onward))
    }

    /// Whether the course's line is still known to be clear.
    fn is_on_line(&self, course: &Course) -> bool {
        course.line.perp_dot(course.aim - self.position).abs() < MAX_DRIFT
            && course.version == self.field.version()
    }

    fn still_sees(&self, course: &Course) -> bool {
        self.field.graph().kind_of(course.waypoint) == self.kind
            && (self.is_on_line(course) || self.sees(course.waypoint.middle()))
    }

    fn sees(&self, point: Vec2) -> bool {
        is_clear_line(self.field.graph(), [self.position, point], self.clearance, |kind| {
            kind == self.kind
        })
    }

    /// The edge by which the route leaves `waypoint` if that is in sight, which takes a corner more tightly, or else its middle.
    fn aim_in(&self, waypoint: Cell) -> Vec2 {
        let graph: &Graph = self.field.graph();
        let beyond = self
            .field
            .step_from(graph.state(waypoint, 0))
            .map(|(_, direction)| waypoint.step(direction));
        let is_alike = |&beyond: &Cell| graph.kind_of(beyond) == self.kind;
        let edge = beyond
            .filter(is_alike)
            .map(|beyond| waypoint.middle().lerp(beyond.middle(), EDGE_OFFSET));
        edge.filter(|&edge| self.sees(edge)).unwrap_or(waypoint.middle())
    }

    /// A cell in sight on the route from `first`, as far along it as a few looks can find.
    fn farthest_beyond(&self, first: Cell, is_first_seen: bool) -> Option<Cell> {
        let graph: &Graph = self.field.graph();
        let (mut route, mut length): ([Cell; LOOKAHEAD], usize) = ([first; LOOKAHEAD], 0);
        let mut step: Option<(State, Cell)> = Some((graph.state(first, 0), first));
        // The cells before `seen` count as in sight, and those from `hidden` on as not.
        let (mut seen, mut hidden): (usize, usize) = (is_first_seen.into(), LOOKAHEAD);
        while seen < hidden {
            // Looks go ever farther until one fails, and then halve what is left.
            let look: usize =
                if hidden == LOOKAHEAD { (2 * seen).max(2) - 1 } else { (seen + hidden) / 2 };
            let look: usize = look.min(hidden - 1);
            while length <= look
                && let Some((state, cell)) =
                    step.filter(|&(state, _)| graph.kind_at()[state.index()] == self.kind)
            {
                route[length] = cell;
                length += 1;
                step = self
                    .field
                    .step_from(state)
                    .map(|(next, direction)| (next, cell.step(direction)));
            }
            if look < length && self.sees(route[look].middle()) {
                seen = look + 1
            } else {
                hidden = look.min(length)
            }
        }
        seen.checked_sub(1).map(|last| route[last])
    }

    /// What it costs to walk straight to `cell`, and on from there.
    fn cost_by(&self, cell: Cell) -> f64 {
        let graph: &Graph = self.field.graph();
        let per_cell = f32::from(graph.ground(cell).cost(Direction::East));
        let beyond: u32 = self.field.distance(graph.state(cell, 0)).unwrap_or(u32::MAX);
        f64::from(self.position.distance(cell.middle()) * per_cell) + f64::from(beyond)
    }
}
