//! `./dev bench rivals [FOLDER]`: the same work given to `longway_field` and to two other plugins.
//!
//! Each board is the middle 240 x 240 cells of a Moving AI map. A time runs until every agent knows its next step.

mod northstar;
mod ours;
mod tiles;

use std::error::Error;
use std::time::Instant;

use longway_field::prelude::{Cell, FlowField, Graph, Ground, Size};

/// Both rivals need a multiple of their chunk's side.
const BOARD: Size = Size::new(240, 240);
const MAPS: [&str; 4] = ["16room_000", "Berlin_0_1024", "brc202d", "random512-10-0"];
const CROWDS: [usize; 2] = [1, 100];
const WALLS: usize = 10;

trait Pathfinder {
    /// Sends every agent to `goal`, and returns how many have a way.
    fn send(&mut self, agents: &[Cell], goal: Cell) -> usize;
    /// Places a wall, and returns how many of those agents then have a way.
    fn wall(&mut self, cell: Cell) -> usize;
    /// The length of all their ways together, in cells.
    fn length(&self) -> Option<f32>;
}

type Contender = (&'static str, fn(&Graph) -> Box<dyn Pathfinder>);

const CONTENDERS: [Contender; 5] = [
    ("longway_field", |board| Box::new(ours::Ours::new(board))),
    ("northstar, all replan", |board| {
        Box::new(northstar::Northstar::new(board, northstar::Plan::All))
    }),
    ("northstar, only the hit", |board| {
        Box::new(northstar::Northstar::new(board, northstar::Plan::OnlyHit))
    }),
    ("northstar A*, only the hit", |board| {
        Box::new(northstar::Northstar::new(board, northstar::Plan::PlainOnlyHit))
    }),
    ("flowfield_tiles", |board| Box::new(tiles::Tiles::new(board))),
];

fn main() -> Result<(), Box<dyn Error>> {
    let folder: String = std::env::args().nth(1).ok_or("name the folder of maps")?;
    let columns = ["agents", "set up, ms", "new goal, ms", "wall, ms", "with a way", "length"];
    println!("{:<44}{}", "", String::from_iter(columns.map(|name| format!("{name:>14}"))));
    for name in MAPS {
        let board: Graph = read(&format!("{folder}/{name}.map"))?;
        let floor: Vec<Cell> = BOARD.cells().filter(|&cell| board.is_open(cell)).collect();
        let regions = floor
            .iter()
            .step_by(floor.len() / 9)
            .map(|&cell| BOARD.region(cell, |cell| board.is_open(cell)));
        let region: Vec<Cell> = regions.max_by_key(Vec::len).ok_or("the map has no floor")?;
        for count in CROWDS {
            // A region lists its nearest cells first, so the first agent has the longest way.
            let agents: Vec<Cell> =
                region.iter().rev().step_by(region.len() / count).take(count).copied().collect();
            let walls: Vec<Cell> = walls_across(&board, &agents, region[0]);
            for (contender, make) in CONTENDERS {
                let (mut pathfinder, set_up) = timed(|| make(&board));
                let (_, new_goal) = timed(|| pathfinder.send(&agents, region[0]));
                let (routed, all_walls) =
                    timed(|| walls.iter().map(|&cell| pathfinder.wall(cell)).min().unwrap_or(0));
                let wall: f64 = all_walls / walls.len() as f64;
                let length: String =
                    pathfinder.length().map_or("-".into(), |length| format!("{length:.0}"));
                println!(
                    "{name:<16}{contender:<28}{count:>14}{set_up:>14.2}{new_goal:>14.2}{wall:>14.3}{routed:>14}{length:>14}"
                );
            }
        }
    }
    Ok(())
}

fn read(file: &str) -> Result<Graph, Box<dyn Error>> {
    let text: String = std::fs::read_to_string(file).map_err(|error| format!("{file}: {error}"))?;
    let rows: Vec<&[u8]> = text.lines().skip(4).map(str::as_bytes).collect();
    let (left, top) =
        ((rows[0].len() - BOARD.width as usize) / 2, (rows.len() - BOARD.height as usize) / 2);
    Ok(Graph::new(BOARD, 1, |cell| match rows[top + cell.y as usize][left + cell.x as usize] {
        b'.' | b'G' => Ground::FLOOR,
        _ => Ground::SOLID,
    }))
}

/// Walls along the first agent's shortest way, as it is when each is placed. None cuts an agent off.
fn walls_across(board: &Graph, agents: &[Cell], goal: Cell) -> Vec<Cell> {
    let mut field = FlowField::from(board.clone().with_exits([goal]));
    let states = Vec::from_iter(agents.iter().map(|&agent| board.state(agent, 0)));
    let mut walls: Vec<Cell> = Vec::new();
    for number in 1..=WALLS {
        let route: Vec<Cell> = field.route(states[0]).map(|state| board.cell(state)).collect();
        let mut sites = route[route.len() * number / (WALLS + 1)..].iter().copied();
        if let Some(site) =
            sites.find(|&site| !field.graph().would_strand(site.into(), states.iter().copied()))
        {
            field.edit(site.into(), Ground::SOLID);
            field.settle();
            walls.push(site);
        }
    }
    walls
}

/// The result, and the milliseconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1000.0)
}
