//! Ten pick-ups on 256 x 256, from the board to a tour that is proved shortest.

use std::time::Duration;

use longway_field::prelude::{Cell, Graph, Size, Stop, TourPlanner};
use rand::seq::IndexedRandom;

use crate::maps::{Map, Mud, seeded};
use crate::{mean, steadied, time, worst};

const BOARD: Size = Size::new(256, 256);
const PICK_UPS: usize = 10;
const TOURS: u64 = 10;

pub fn run(maps: &[Map]) {
    println!(
        "{:<26}{:>14}{:>14}{:>14}{:>14}",
        "ten pick-ups", "mean, ms", "worst, ms", "longest frame", "most frames"
    );
    for whole in maps {
        let size: Size = whole.graph.size();
        let corner = Cell::new((size.width - BOARD.width) / 2, (size.height - BOARD.height) / 2);
        let map = Map::new(&whole.name, BOARD, |cell| {
            whole.graph.is_open(cell.offset(corner.x, corner.y))
        });
        for mud in Mud::ALL {
            let board: Graph = map.with(mud);
            let tours: Vec<Vec<Duration>> =
                (0..TOURS).map(|seed| steadied(|| frames(&map, &board, seed))).collect();
            let totals: Vec<Duration> = tours.iter().map(|frames| frames.iter().sum()).collect();
            let figures = [mean(&totals), worst(&totals), worst(&tours.concat())];
            let figures = figures.map(|time| format!("{:>14.2}", time.as_secs_f64() * 1000.0));
            let most: usize = tours.iter().map(Vec::len).max().unwrap_or(0);
            println!(
                "{:<16}{:<10}{}{most:>14}",
                map.name,
                format!("{mud:?}"),
                String::from_iter(figures)
            );
        }
    }
    println!("Each board is the middle of a map. A tour ends where it began.");
}

/// The time of each frame, of which the first only makes the planner.
fn frames(map: &Map, board: &Graph, seed: u64) -> Vec<Duration> {
    let cells: Vec<Cell> = map.region.sample(&mut seeded(seed), PICK_UPS + 1).copied().collect();
    let stops: Vec<Stop> = cells[1..].iter().copied().map(Stop::at).collect();
    let (planner, first) = time(|| TourPlanner::new(board, cells[0], &stops, Some(cells[0])));
    let (mut planner, mut frames): (TourPlanner, Vec<Duration>) =
        (planner.expect("the stops are sound"), vec![first]);
    let mut is_proved: bool = false;
    while !planner.is_finished() {
        let (itinerary, taken) = time(|| {
            planner.step(TourPlanner::DEFAULT_BUDGET);
            planner.itinerary()
        });
        is_proved = itinerary.is_some_and(|itinerary| itinerary.is_shortest);
        frames.push(taken);
    }
    assert!(is_proved);
    frames
}
