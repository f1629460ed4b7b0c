//! Where creeps go on a layout.

use super::forecast::{Tread, Way};
use crate::field::{FlowFields, in_cells};
use crate::grid::Cell;
use crate::level::{Level, Tile};

pub struct Routes {
    pub fields: FlowFields,
    /// For each of the forecast's ways.
    pub ways: Vec<Vec<Tread>>,
    /// Of the ways that follow the maze, in cells. The short ones count most.
    pub mean_length: f32,
    /// The cells on which a wall would change a route.
    pub needed: Vec<Cell>,
    /// For each cell of the board, whether a route needs it open.
    pub is_needed: Vec<bool>,
}

impl Routes {
    pub fn trace(fields: FlowFields, ways: &[Way], level: &Level) -> Self {
        let (board, size) = (fields.board(), level.map.size());
        let (mut needed, mut is_needed) = (Vec::with_capacity(256), vec![false; size.count()]);
        let mut need = |cell: Cell| {
            if let Some(index) = size.index(cell).filter(|&index| !is_needed[index]) {
                is_needed[index] = true;
                needed.extend((level.map.tile(cell) == Tile::Floor).then_some(cell));
            }
        };
        let mut traced: Vec<Vec<Tread>> = Vec::with_capacity(ways.len());
        let (mut walks, mut shortness): (f32, f32) = (0.0, 0.0);
        for way in ways {
            let lane = match way {
                Way::Walk(lane) => lane,
                Way::Fixed(treads) => {
                    traced.push(treads.clone());
                    continue;
                }
            };
            let field = lane.field(&fields);
            let mut treads: Vec<Tread> = Vec::with_capacity(256);
            let mut to_go: u32 = 0;
            for state in lane.route(&fields) {
                let (cell, left) = (board.cell(state), field.distance(state).unwrap_or(0));
                if let Some(last) = treads.last_mut() {
                    last.time = in_cells(to_go - left) as f32;
                    if (cell.x - last.cell.x).abs() == 1 && (cell.y - last.cell.y).abs() == 1 {
                        need(Cell::new(cell.x, last.cell.y));
                        need(Cell::new(last.cell.x, cell.y));
                    }
                }
                need(cell);
                treads.push(Tread { cell, time: 0.0 });
                to_go = left;
            }
            walks += 1.0;
            shortness += 1.0 / treads.len() as f32;
            traced.push(treads);
        }
        let mean_length: f32 = if walks > 0.0 { walks / shortness } else { 1.0 };
        Self { fields, ways: traced, mean_length, needed, is_needed }
    }

    /// How much of a tread's time is lost against a conveyor.
    pub fn lost_on_belt(&self, tread: Tread, level: &Level) -> f32 {
        // Against a belt, a step takes three times as long.
        let is_slow: bool = tread.time > 2.9;
        let is_belt: bool =
            is_slow && level.terrain.is_belt(self.fields.board().ground(tread.cell));
        if is_belt { tread.time * 2.0 / 3.0 } else { 0.0 }
    }
}
