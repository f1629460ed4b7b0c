//! Building and repairing the field, against `dijkstra_all` from the `pathfinding` crate and against our own rebuild,
//! and the sealing test against a flood fill.

use std::time::Duration;

use longway_field::grid::Direction;
use longway_field::prelude::{Cell, FlowField, Graph, Ground, Spread};
use pathfinding::prelude::dijkstra_all;
use rand::seq::IndexedRandom;

use crate::maps::{Map, Mud, seeded};
use crate::{HEAP, mean, steadied, time, timed, worst};

/// A route that is longer than this has its walls evenly spaced, and not on every cell.
const MAX_WALLS: usize = 1500;
const EVEN_WALLS: usize = 100;
const SEALING_TESTS: usize = 2000;
const COLUMNS: [&str; 11] = [
    "build ms",
    "dijkstra",
    "dry builds",
    "placed",
    "removed",
    "worst",
    "even placed",
    "even removed",
    "mean seal",
    "worst seal",
    "bytes/state",
];

pub fn run(maps: &[Map]) {
    println!("{:<26}{}", "repair", String::from_iter(COLUMNS.map(|name| format!("{name:>13}"))));
    for map in maps {
        let mut dry_build: Option<Duration> = None;
        for mud in Mud::ALL {
            let figures = measure(map, &map.with(mud), &mut dry_build)
                .map(|figure| format!("{figure:>13.2}"));
            println!("{:<16}{:<10}{}", map.name, format!("{mud:?}"), String::from_iter(figures));
        }
    }
    println!(
        "`dijkstra` is its time in our builds. The means of edits are times faster than our build, and the worst is"
    );
    println!(
        "in builds. The mean seal is times faster than a flood fill, and the worst is in flood fills."
    );
}

/// A figure for each of the columns.
fn measure(map: &Map, board: &Graph, dry_build: &mut Option<Duration>) -> [f64; COLUMNS.len()] {
    let (origin, route) = map.long_route(board);
    let (graph, exit, start) = (origin.graph(), route[route.len() - 1], board.state(route[0], 0));
    let (expected, peer) = timed(|| dijkstra_all(&exit, |&cell| steps_into(board, cell)));
    let (_, build) = timed(|| FlowField::new(graph.clone(), u32::MAX));

    let heap: usize = HEAP.current_usage();
    let mut field: FlowField = origin.clone();
    // The first edit makes tables that are then kept, so they are counted too.
    field.edit(route[0].into(), graph.ground(route[0]));
    field.repair();
    let bytes: f64 = (HEAP.current_usage() - heap) as f64 / graph.state_count() as f64;

    let walls = |most: usize| {
        Vec::from_iter(
            route[1..route.len() - 1].iter().copied().step_by(route.len().div_ceil(most)),
        )
    };
    let [placed, removed] = place_and_remove(&mut field, &walls(MAX_WALLS));
    assert!(
        expected.iter().all(|(&cell, &(_, far))| field.distance(graph.state(cell, 0)) == Some(far))
    );
    let even = place_and_remove(&mut field.with_spread(Spread::Even), &walls(EVEN_WALLS));

    let (_, flood) = timed(|| graph.flood());
    let seal = |cells: &[Cell]| {
        steadied(|| {
            cells.iter().map(|&cell| time(|| graph.would_strand(cell.into(), [start])).1).collect()
        })
    };
    let random = map.region.sample(&mut seeded(0), SEALING_TESTS);
    let seals: Vec<Duration> = seal(&Vec::from_iter(random.copied().filter(|&cell| cell != exit)));
    // The cells of the route are the likeliest to part the map in two.
    let worst_seal: Duration = worst(&seals).max(worst(&seal(&walls(EVEN_WALLS))));

    let ratio = Duration::div_duration_f64;
    [
        build.as_secs_f64() * 1000.0,
        ratio(peer, build),
        ratio(build, *dry_build.get_or_insert(build)),
        ratio(build, mean(&placed)),
        ratio(build, mean(&removed)),
        ratio(worst(&placed).max(worst(&removed)), build),
        ratio(build, mean(&even[0])),
        ratio(build, mean(&even[1])),
        ratio(flood, mean(&seals)),
        ratio(worst_seal, flood),
        bytes,
    ]
}

fn steps_into(board: &Graph, cell: Cell) -> impl Iterator<Item = (Cell, u32)> + use<'_> {
    Direction::ALL.into_iter().filter_map(move |direction| {
        let (dx, dy) = direction.offset();
        let from: Cell = cell.offset(-dx, -dy);
        let fits: bool = [from, cell.offset(-dx, 0), cell.offset(0, -dy)]
            .into_iter()
            .all(|cell| board.is_open(cell));
        fits.then(|| (from, board.ground(from).cost(direction).into()))
    })
}

/// The times to put a wall on each cell and repair the field completely, and those to take it away again.
fn place_and_remove(field: &mut FlowField, cells: &[Cell]) -> [Vec<Duration>; 2] {
    let pair = |&cell: &Cell| [(cell, Ground::SOLID), (cell, field.graph().ground(cell))];
    let edits: Vec<(Cell, Ground)> = cells.iter().flat_map(pair).collect();
    let mut set = |cell: Cell, ground: Ground| {
        field.edit(cell.into(), ground);
        while field.is_repairing() {
            field.repair();
        }
    };
    let times =
        steadied(|| edits.iter().map(|&(cell, ground)| time(|| set(cell, ground)).1).collect());
    [0, 1].map(|first| times.iter().copied().skip(first).step_by(2).collect())
}
