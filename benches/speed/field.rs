//! The field, against `dijkstra_all` from the `pathfinding` crate and against a flood fill.

use std::path::Path;
use std::time::Duration;

use longway::field::{DIAGONAL, FlowField, Graph, Ground, STRAIGHT};
use longway::grid::{Cell, Direction, Size};
use longway::import::moving_ai;
use longway::platform::read_source;
use pathfinding::prelude::dijkstra_all;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use crate::{HEAP, Result, mean, quantile, steadied, time, timed};

const EDITS: usize = 200;
const SEALING_TESTS: usize = 2000;
/// The largest budget under which every repair goes by the front, as in the campaign.
const FRONT_BUDGET: u32 = 511;
const COLUMNS: [&str; 10] = [
    "build",
    "mean edit",
    "worst edit",
    "mean seal",
    "worst seal",
    "bytes/state",
    "placed",
    "removed",
    "front placed",
    "front removed",
];

type Ratios = [f64; COLUMNS.len()];

pub fn run(folder: &Path) -> Result<()> {
    let mut files =
        Vec::from_iter(std::fs::read_dir(folder.join("maps"))?.flatten().map(|entry| entry.path()));
    files.retain(|file| {
        file.extension().is_some_and(|ending| ending == "map") && !file.ends_with("arena.map")
    });
    files.sort();
    println!(
        "{:<16}{:>10}{:>10}{}",
        "field",
        "peer",
        "ours",
        String::from_iter(COLUMNS.map(|name| format!("{name:>13}")))
    );
    let cells = |ratios: Ratios| String::from_iter(ratios.map(|ratio| format!("{ratio:>13.2}")));
    let (mut product, mut edits) = ([1.0; COLUMNS.len()], Vec::new());
    for file in &files {
        let (peer, ours, ratios) = measure(&moving_ai::read(&read_source(file)?)?);
        let name = file.file_stem().unwrap_or_default().display().to_string();
        println!("{name:<16}{peer:>10.1?}{ours:>10.1?}{}", cells(ratios));
        edits.push(ratios[1]);
        product = std::array::from_fn(|i| product[i] * ratios[i]);
    }
    println!(
        "{:<36}{}",
        "geometric mean",
        cells(product.map(|all| all.powf(1.0 / files.len() as f64)))
    );
    edits.sort_by(f64::total_cmp);
    println!(
        "{:<49}{:>13.2}",
        "median map",
        edits.get(edits.len() / 2).ok_or("there are no maps")?
    );
    println!(
        "The means are times faster than the peer or a flood. The worsts are times the cost of our build or a flood."
    );
    println!("The last four are times faster than our own build.\n");
    Ok(())
}

/// The peer's time, ours, and a figure for each of the columns.
fn measure(rows: &[String]) -> (Duration, Duration, Ratios) {
    let size = Size::new(rows[0].len() as i32, rows.len() as i32);
    let open: Vec<bool> =
        rows.iter().flat_map(|row| row.bytes()).map(|glyph| glyph != b'#').collect();
    let is_open = |cell: Cell| size.index(cell).is_some_and(|index| open[index]);
    let peer = |exit: Cell| {
        dijkstra_all(&exit, |&cell| {
            Direction::ALL.map(Direction::offset).into_iter().filter_map(move |(dx, dy)| {
                let fits = [(dx, dy), (dx, 0), (0, dy)]
                    .into_iter()
                    .all(|(x, y)| is_open(cell.offset(x, y)));
                fits.then(|| {
                    (cell.offset(dx, dy), u32::from(if dx * dy == 0 { STRAIGHT } else { DIAGONAL }))
                })
            })
        })
    };
    // The ends of the longest route are found by going as far as possible, twice, in the main region.
    let floor: Vec<Cell> = size.cells().filter(|&cell| is_open(cell)).collect();
    let region = floor.iter().step_by(floor.len() / 9).map(|&cell| size.region(cell, is_open));
    let region = region.max_by_key(Vec::len).unwrap_or_default();
    let farthest = |from: Cell| {
        peer(from)
            .into_iter()
            .max_by_key(|&(cell, (_, far))| (far, cell.x, cell.y))
            .map_or(from, |(cell, _)| cell)
    };
    let exit = farthest(region[0]);

    let heap = HEAP.current_usage();
    let graph =
        Graph::new(size, 1, |cell| if is_open(cell) { Ground::FLOOR } else { Ground::SOLID })
            .with_exits([exit]);
    let mut field = FlowField::new(graph.clone(), u32::MAX);
    drop(graph);
    // The first edit makes tables that are then kept, so they are counted too.
    field.edit(region[0].into(), Ground::FLOOR);
    field.repair();
    let bytes = (HEAP.current_usage() - heap) as f64 / field.graph().state_count() as f64;
    let graph = field.graph().clone();
    let start = graph.state(farthest(exit), 0);

    let (expected, peer_time) = timed(|| peer(exit));
    let (_, build) = timed(|| FlowField::new(graph.clone(), u32::MAX));
    let route: Vec<Cell> = field.route(start).map(|state| graph.cell(state)).collect();
    let blocked = Vec::from_iter((1..=EDITS).map(|i| route[i * route.len() / (EDITS + 1)]));
    let [edits, removals] = place_and_remove(&mut field, &blocked);
    let by_the_front = place_and_remove(&mut FlowField::new(graph.clone(), FRONT_BUDGET), &blocked);
    assert!(
        expected.iter().all(|(&cell, &(_, far))| field.distance(graph.state(cell, 0)) == Some(far))
    );

    let (_, flood) = timed(|| graph.flood());
    let seal = |cells: &[Cell]| {
        steadied(|| {
            cells.iter().map(|&cell| time(|| graph.would_strand(cell.into(), [start])).1).collect()
        })
    };
    let random = region.sample(&mut Xoshiro256PlusPlus::seed_from_u64(0), SEALING_TESTS);
    let seals = seal(&Vec::from_iter(random.copied().filter(|&cell| cell != exit)));
    // The cells of the route are the likeliest to part the map in two.
    let worst_seal = quantile(&seals, 1.0).max(quantile(&seal(&blocked), 1.0));

    let ratio = Duration::div_duration_f64;
    let ratios = [
        ratio(peer_time, build),
        ratio(peer_time, mean(&edits)),
        ratio(quantile(&edits, 1.0), build),
        ratio(flood, mean(&seals)),
        ratio(worst_seal, flood),
        bytes,
        ratio(build, mean(&edits)),
        ratio(build, mean(&removals)),
        ratio(build, mean(&by_the_front[0])),
        ratio(build, mean(&by_the_front[1])),
    ];
    (peer_time, build, ratios)
}

/// The times to put a wall on each cell and repair the field completely, and those to take it away again.
fn place_and_remove(field: &mut FlowField, cells: &[Cell]) -> [Vec<Duration>; 2] {
    let mut set = |cell: Cell, ground: Ground| {
        field.edit(cell.into(), ground);
        while field.is_repairing() {
            field.repair();
        }
    };
    let edits = || cells.iter().flat_map(|&cell| [(cell, Ground::SOLID), (cell, Ground::FLOOR)]);
    let times = steadied(|| edits().map(|(cell, ground)| time(|| set(cell, ground)).1).collect());
    [0, 1].map(|first| times.iter().copied().skip(first).step_by(2).collect())
}
