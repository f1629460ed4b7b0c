//! Rows of towers that cut across a route and make it longer.

use std::collections::HashSet;

use super::player::Style;
use crate::balance::work::Meter;
use crate::field::{FlowFields, Ground};
use crate::grid::{Area, Cell, Direction};
use crate::level::{Level, Tile, TowerKind};

/// How many fences are kept for a closer look.
const MAX_KEPT: usize = 10;
const MAX_LENGTH: usize = 64;

#[derive(Clone)]
pub(in crate::balance) struct Fence {
    pub kind: TowerKind,
    pub areas: Vec<Area>,
}

impl Fence {
    pub fn price(&self, level: &Level) -> u64 {
        level.rules[self.kind].cost * self.areas.len() as u64
    }

    /// The fields with the fence built, unless it no longer fits, or would seal a lane.
    pub fn built_in(&self, fields: &FlowFields, level: &Level) -> Option<FlowFields> {
        if !self.areas.iter().all(|&area| is_free(area, fields, level)) {
            return None;
        }
        let mut after = fields.clone();
        for &area in &self.areas {
            after.edit(area, Ground::SOLID);
        }
        after.settle();
        level.lanes.iter().all(|lane| lane.length(&after).is_some()).then_some(after)
    }
}

/// The fences that `gold` can buy and that add most to the routes for their price. The search tries as many as
/// `style` has work for, and `turn` varies which those are.
pub(in crate::balance) async fn best(
    fields: &FlowFields,
    level: &Level,
    gold: u64,
    style: &Style,
    turn: usize,
    meter: &mut Meter,
) -> Vec<Fence> {
    let mut all = candidates(fields, level);
    all.retain(|fence| fence.price(level) <= gold);
    let tries = (style.fence_work / (fields.board().state_count() * fields.len())).max(4);
    let stride = all.len().div_ceil(tries).max(1);
    let before = windings(&level.route_lengths(fields));
    let mut ranked = Vec::new();
    for fence in all.into_iter().skip(turn % stride).step_by(stride) {
        meter.count_repair(fields).await;
        let Some(after) = fence.built_in(fields, level) else { continue };
        let is_armed: bool = level.rules[fence.kind].is_armed();
        let lengths: Vec<Option<f64>> = level.route_lengths(&after);
        let total: f64 = lengths.iter().flatten().sum();
        let gain = windings(&lengths) - before;
        if gain > 0.0 && (is_armed || total <= style.longest_walled_routes) {
            // A fence that shoots is worth more than its length, so it is charged only a quarter of its price.
            let discount = if is_armed { 0.25 } else { 1.0 };
            ranked.push((gain / (discount * fence.price(level) as f64 + 4.0), fence));
        }
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.into_iter().take(MAX_KEPT).map(|(_, fence)| fence).collect()
}

/// A measure of all the routes' lengths, in which the short ones count most.
fn windings(lengths: &[Option<f64>]) -> f64 {
    lengths.iter().flatten().copied().map(libm::log1p).sum()
}

/// The cheapest tower for its length, and the cheapest one that shoots.
fn materials(level: &Level) -> Vec<TowerKind> {
    let price = |kind: &TowerKind| 16 * level.rules[*kind].cost / level.rules[*kind].size as u64;
    let solid = level.towers.iter().copied().filter(|&kind| !level.rules[kind].belt);
    let shooting = solid.clone().filter(|&kind| level.rules[kind].flight().is_some());
    let mut materials =
        Vec::from_iter([solid.min_by_key(price), shooting.min_by_key(price)].into_iter().flatten());
    materials.dedup();
    materials
}

/// Through each cell of a route there is a line of free sites, north to south and east to west. A fence
/// fills that line from one end to just past the route, or to all but the other end.
fn candidates(fields: &FlowFields, level: &Level) -> Vec<Fence> {
    let (mut fences, mut seen) = (Vec::new(), HashSet::new());
    let cells = level
        .lanes
        .iter()
        .take(16)
        .flat_map(|lane| lane.route(fields))
        .map(|state| fields.board().cell(state));
    let cells = Vec::from_iter(cells);
    for kind in materials(level) {
        let side = level.rules[kind].size;
        let run = |from: Cell, way: Direction| {
            let (dx, dy) = way.offset();
            let areas = (0..).map(move |index| {
                Area::new(from.offset(dx * side * index, dy * side * index), side)
            });
            Vec::from_iter(areas.take(MAX_LENGTH).take_while(|&area| is_free(area, fields, level)))
        };
        for &cell in cells.iter().step_by(cells.len().div_ceil(400).max(1)) {
            for way in [Direction::North, Direction::South, Direction::East, Direction::West] {
                let (closed, (dx, dy)) = (run(cell, way), way.offset());
                let back =
                    Direction::between(cell, cell.offset(-dx, -dy)).expect("the cells touch");
                let open = run(cell.offset(-dx * side, -dy * side), back);
                let Some(end) = closed.last() else { continue };
                for length in [0, open.len() / 2, open.len().saturating_sub(1), open.len()] {
                    let areas = [&closed[..], &open[..length]].concat();
                    if seen.insert((side, end.corner, way as u8, areas.len())) {
                        fences.push(Fence { kind, areas });
                    }
                }
            }
        }
    }
    fences
}

fn is_free(area: Area, fields: &FlowFields, level: &Level) -> bool {
    area.cells().all(|cell| {
        level.map.tile(cell) == Tile::Floor && fields.board().ground(cell) == Ground::FLOOR
    })
}
