//! The maps, and mud to put on them.

use std::error::Error;
use std::path::Path;

use longway_field::prelude::{Area, Cell, FlowField, Graph, Ground, Size};
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const MUD: Ground = Ground::costing(3.0);
const GENERATED: Size = Size::new(512, 512);

pub struct Map {
    pub name: String,
    /// This has no exits.
    pub graph: Graph,
    /// The cells of its largest region.
    pub region: Vec<Cell>,
}

/// Where a fifth of the ground is muddy, if it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mud {
    Dry,
    Patches,
    Scattered,
}

impl Mud {
    pub const ALL: [Self; 3] = [Self::Dry, Self::Patches, Self::Scattered];
}

pub fn seeded(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// The Moving AI maps in `folder` that are over 100 cells wide, and the generated ones.
pub fn all(folder: &Path) -> Result<Vec<Map>, Box<dyn Error>> {
    let entries =
        std::fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut files = Vec::from_iter(entries.flatten().map(|entry| entry.path()));
    files.sort();
    let mut maps: Vec<Map> = Vec::new();
    for file in files.iter().filter(|file| file.extension().is_some_and(|ending| ending == "map")) {
        let text: String = std::fs::read_to_string(file)?;
        let rows: Vec<&[u8]> = text.lines().skip(4).map(str::as_bytes).collect();
        let size = Size::new(rows.first().map_or(0, |row| row.len()) as i32, rows.len() as i32);
        let is_open =
            |cell: Cell| matches!(rows[cell.y as usize].get(cell.x as usize), Some(b'.' | b'G'));
        if size.width > 100 {
            maps.push(Map::new(
                &file.file_stem().unwrap_or_default().to_string_lossy(),
                size,
                is_open,
            ));
        }
    }
    maps.extend([Map::new("open", GENERATED, |_| true), caves(), town(GENERATED)]);
    Ok(maps)
}

/// Noise, smoothed by majority.
fn caves() -> Map {
    let rng: &mut Rng = &mut seeded(1);
    let mut open: Vec<bool> = GENERATED.cells().map(|_| rng.random_bool(0.55)).collect();
    let is_open =
        |open: &[bool], cell: Cell| GENERATED.index(cell).is_some_and(|index| open[index]);
    for _ in 0..4 {
        let votes = |cell: Cell| {
            Area::from(cell).grown().cells().filter(|&near| is_open(&open, near)).count()
        };
        open = GENERATED.cells().map(|cell| votes(cell) >= 5).collect();
    }
    Map::new("caves", GENERATED, |cell| is_open(&open, cell))
}

/// Square buildings of all sizes, on about a quarter of the ground.
pub fn town(size: Size) -> Map {
    let rng: &mut Rng = &mut seeded(2);
    let mut graph = Graph::new(size, 1, |_| Ground::FLOOR);
    for _ in 0..size.count() / 250 {
        let corner = Cell::new(rng.random_range(0..size.width), rng.random_range(0..size.height));
        graph.set_ground(Area::new(corner, rng.random_range(2..14)), Ground::SOLID);
    }
    Map::new("town", size, |cell| graph.is_open(cell))
}

impl Map {
    pub fn new(name: &str, size: Size, is_open: impl Fn(Cell) -> bool) -> Self {
        let graph =
            Graph::new(size, 1, |cell| if is_open(cell) { Ground::FLOOR } else { Ground::SOLID });
        let floor: Vec<Cell> = size.cells().filter(|&cell| is_open(cell)).collect();
        let regions =
            floor.iter().step_by(floor.len() / 9 + 1).map(|&cell| size.region(cell, &is_open));
        Self {
            name: name.to_owned(),
            graph,
            region: regions.max_by_key(Vec::len).unwrap_or_default(),
        }
    }

    pub fn with(&self, mud: Mud) -> Graph {
        let (mut graph, rng): (Graph, &mut Rng) = (self.graph.clone(), &mut seeded(3));
        let mut left: usize = if mud == Mud::Dry { 0 } else { self.region.len() / 5 };
        while left > 0 {
            let middle: Cell = *self.region.choose(rng).expect("the map has floor");
            let radius: i32 = if mud == Mud::Patches { rng.random_range(2..9) } else { 0 };
            for cell in Area::new(middle.offset(-radius, -radius), 2 * radius + 1).cells() {
                let is_inside: bool = cell.middle().distance(middle.middle()) <= radius as f32;
                if is_inside && graph.ground(cell) == Ground::FLOOR && left > 0 {
                    graph.set_ground(cell.into(), MUD);
                    left -= 1;
                }
            }
        }
        graph
    }

    /// The field to one end of a longest route, and the cells of that route. They are found by going as far as
    /// possible, twice.
    pub fn long_route(&self, graph: &Graph) -> (FlowField, Vec<Cell>) {
        let field_to = |goal: Cell| FlowField::new(graph.clone().with_exits([goal]), u32::MAX);
        let farthest = |field: &FlowField| {
            let rank = |cell: &Cell| (field.distance(graph.state(*cell, 0)), cell.x, cell.y);
            self.region.iter().copied().max_by_key(rank).expect("the map has floor")
        };
        let field: FlowField = field_to(farthest(&field_to(self.region[0])));
        let route =
            field.route(graph.state(farthest(&field), 0)).map(|state| graph.cell(state)).collect();
        (field, route)
    }
}
