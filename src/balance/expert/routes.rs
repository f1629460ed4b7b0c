//! Where creeps go on a layout.

use super::forecast::{Tread, Way};
use super::leg::Leg;
use crate::field::FlowFields;
use crate::grid::{Cell, Size};
use crate::level::{Lane, Level, Tile};

pub struct Routes {
    pub fields: FlowFields,
    pub legs: Vec<Leg>,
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
    pub fn trace(fields: FlowFields, legs: Vec<Leg>, ways: &[Way], level: &Level) -> Self {
        let size: Size = level.map.size();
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
            let treads: Vec<Tread> = match way {
                Way::Walk(lane) => walk(*lane, &fields),
                Way::Tour(tour) => tour.iter().flat_map(|&leg| legs[leg].treads()).collect(),
                Way::Fixed(treads) => {
                    traced.push(treads.clone());
                    continue;
                }
            };
            let mut last: Option<Cell> = None;
            for &Tread { cell, .. } in &treads {
                let is_diagonal =
                    |last: &Cell| (cell.x - last.x).abs() == 1 && (cell.y - last.y).abs() == 1;
                if let Some(last) = last.filter(is_diagonal) {
                    need(Cell::new(cell.x, last.y));
                    need(Cell::new(last.x, cell.y));
                }
                need(cell);
                last = Some(cell);
            }
            if matches!(way, Way::Walk(_)) {
                walks += 1.0;
                shortness += 1.0 / treads.len() as f32;
            }
            traced.push(treads);
        }
        let mean_length: f32 = if walks > 0.0 { walks / shortness } else { 1.0 };
        Self { fields, legs, ways: traced, mean_length, needed, is_needed }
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

fn walk(lane: Lane, fields: &FlowFields) -> Vec<Tread> {
    let mut treads: Vec<Tread> = Vec::with_capacity(256);
    let mut to_go: u32 = 0;
    for state in lane.route(fields) {
        let left: u32 = lane.field(fields).distance(state).unwrap_or(0);
        if let Some(last) = treads.last_mut() {
            *last = Tread::new(last.cell, to_go - left);
        }
        treads.push(Tread::new(fields.board().cell(state), 0));
        to_go = left;
    }
    treads
}
