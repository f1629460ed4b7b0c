//! Following the field from any position, for agents that move freely.

#[cfg(feature = "bevy")]
use bevy_math::Dir2;
use glam::Vec2;

use super::{FlowField, Next};
use crate::grid::{Area, Cell};

impl FlowField {
    /// The cell to head for from `position`, which is in cells: `(0.5, 0.5)` is the middle of the first, and `y`
    /// runs down the rows. The graph's first colour is used.
    ///
    /// An agent that moves less than half a cell at a time towards its middle never enters a solid cell. One
    /// that has been built on is led out to a neighbour. `None` means that it should stand still: it is off
    /// the board, on an exit or a pad, or has no route, or repair has yet to reach it.
    pub fn cell_ahead(&self, position: Vec2) -> Option<Cell> {
        let (graph, here) = (self.graph(), Cell::containing(position));
        let state = graph.states_at(here).next()?;
        if graph.is_open(here) {
            let Next::Step(next) = self.next(state) else { return None };
            Some(graph.cell(next))
        } else {
            let around = Area::from(here).ring().filter(|&cell| graph.is_open(cell));
            around.min_by_key(|&cell| self.distance(graph.state(cell, 0)).unwrap_or(u32::MAX))
        }
    }

    /// The way from `position` to the middle of the [cell ahead](Self::cell_ahead).
    #[cfg(feature = "bevy")]
    pub fn direction_at(&self, position: Vec2) -> Option<Dir2> {
        Dir2::new(self.cell_ahead(position)?.middle() - position).ok()
    }
}
