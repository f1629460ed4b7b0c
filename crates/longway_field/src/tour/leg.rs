//! A shortest path from one of a survey's places to another.

use crate::field::Arrow;
use crate::grid::{Area, Cell};

#[derive(Clone)]
pub(super) struct Leg {
    /// The place at which the path ends.
    pub to: usize,
    pub cost: u32,
    /// Either steps, or a single jump.
    pub arrows: Vec<Arrow>,
    start: Cell,
    /// The first and last cells of a rectangle round the steps.
    bounds: (Cell, Cell),
}

impl Leg {
    pub fn new(start: Cell, arrows: Vec<Arrow>, to: usize, cost: u32) -> Self {
        let bounds = start.bounds_with(steps(start, &arrows).map(|(_, cell)| cell));
        Self { to, cost, arrows, start, bounds }
    }

    pub fn is_jump(&self) -> bool {
        self.arrows[0].direction().is_none()
    }

    /// Whether making `area` solid would break the path.
    pub fn crosses(&self, area: Area) -> bool {
        area.meets(self.bounds.0, self.bounds.1)
            && steps(self.start, &self.arrows).any(|(from, to)| area.meets(from, to))
    }
}

fn steps(start: Cell, arrows: &[Arrow]) -> impl Iterator<Item = (Cell, Cell)> {
    arrows.iter().filter_map(|arrow| arrow.direction()).scan(start, |at, direction| {
        let to = at.step(direction);
        Some((std::mem::replace(at, to), to))
    })
}
