//! How far agents really walk, over the shortest way at any angle.

use longway_field::field::in_cells;
use longway_field::prelude::{Cell, FlowField, Graph, Nudge, Status, Vec2, Walker};
use rand::seq::IndexedRandom;

use crate::any_angle::Corners;
use crate::maps::{Map, Mud, seeded};

const TRIPS: usize = 200;
const STRIDE: f32 = 0.1;
/// The exact search takes too long on a map with more corners.
const MAX_CORNERS: usize = 15_000;

pub fn run(maps: &[Map]) {
    let columns =
        ["cell to cell", "any angle", "radius 0.3", "worst trip", "in patches", "in scattered"];
    println!(
        "{:<16}{}",
        "steering, %",
        String::from_iter(columns.map(|name| format!("{name:>14}")))
    );
    for map in maps {
        let mut corners = Corners::of(&map.graph);
        if corners.count() > MAX_CORNERS {
            continue;
        }
        let ends: Vec<Cell> = map.region.sample(&mut seeded(4), 2 * TRIPS).copied().collect();
        let (mut shortest, mut walked, mut worst): (f64, [f64; 3], f64) = (0.0, [0.0; 3], 0.0);
        for trip in ends.chunks(2) {
            let field = FlowField::from(map.graph.clone().with_exits([trip[1]]));
            let best: f64 = corners.shortest(trip[0], trip[1]).expect("the region is connected");
            let ways: [f64; 3] = [
                from_cell_to_cell(&field, trip[0]),
                walk(&field, trip[0], 0.0),
                walk(&field, trip[0], 0.3),
            ];
            assert!(ways.iter().all(|&way| way > best - 0.1), "{ways:?} against {best}");
            shortest += best;
            walked = std::array::from_fn(|i| walked[i] + ways[i]);
            worst = worst.max(ways[1] / best);
        }
        let shares = walked.map(|way| way / shortest).into_iter().chain([worst]);
        let shares = shares
            .chain([Mud::Patches, Mud::Scattered].map(|mud| time_in_mud(&map.with(mud), &ends)));
        println!(
            "{:<16}{}",
            map.name,
            String::from_iter(shares.map(|share| format!("{:>14.2}", 100.0 * (share - 1.0))))
        );
    }
    println!(
        "In mud the baseline is the field's own distance, as no exact one is known at any angle."
    );
}

fn time_in_mud(board: &Graph, ends: &[Cell]) -> f64 {
    let (mut taken, mut promised): (f64, f64) = (0.0, 0.0);
    for trip in ends.chunks(2) {
        let field = FlowField::from(board.clone().with_exits([trip[1]]));
        taken += walk(&field, trip[0], 0.0);
        promised += field.distance(board.state(trip[0], 0)).map_or(0.0, in_cells);
    }
    taken / promised
}

/// How long a walker takes to the middle of the goal, as a length of floor.
fn walk(field: &FlowField, from: Cell, radius: f32) -> f64 {
    let (mut walker, mut strides): (Walker, u32) = (Walker::new(from.middle(), radius), 1);
    while walker.step(field, STRIDE, Nudge::default()) != Status::Arrived {
        strides += 1;
    }
    f64::from(strides) * f64::from(STRIDE) + to_middle(walker.position)
}

fn from_cell_to_cell(field: &FlowField, from: Cell) -> f64 {
    let (mut position, mut strides): (Vec2, u32) = (from.middle(), 0);
    while let Some(ahead) = field.cell_ahead(position) {
        position += (ahead.middle() - position).normalize() * STRIDE;
        strides += 1;
    }
    f64::from(strides) * f64::from(STRIDE) + to_middle(position)
}

fn to_middle(position: Vec2) -> f64 {
    position.distance(Cell::containing(position).middle()).into()
}
