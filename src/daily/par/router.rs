//! Shortest routes on a daily board, by Dial's algorithm.
//!
//! On so small a board this is several times quicker than editing a flow field. It also keeps par from depending on
//! which of two equal routes a field takes.

use std::hint::select_unpredictable;

use super::cell_set::{CellSet, Place, ROW, place_of};
use crate::field::{DIAGONAL, STRAIGHT};
use crate::grid::Cell;
use crate::level::{Map, Tile};

/// A power of two, so that masking a place does for a test of its bounds.
const TABLE: usize = 512;
/// In a table of distances. No distance is less, so nothing leads into such a cell.
const SOLID: u16 = 0;
const UNREACHED: u16 = 60_000;
/// A bucket holds the cells of one step's width of distances, and no step spans this many.
const BUCKETS: usize = 4;
/// What a step east, south, west and north adds to a place, once that is masked.
const SIDES: [usize; 4] = [1, ROW, TABLE - 1, TABLE - ROW];

/// Likewise a step between each of those and the next.
const CORNERS: [usize; 4] = [ROW + 1, ROW - 1, TABLE - ROW - 1, TABLE - ROW + 1];

type Distances = [u16; TABLE];

#[derive(Clone, Copy)]
pub struct Route {
    /// In the field's units.
    pub length: u16,
    /// The cells on which a wall would block it.
    pub cells: CellSet,
}

pub struct Router {
    /// The cells that can be built on.
    pub floor: CellSet,
    /// How many searches have been made.
    pub searches: u32,
    rock: CellSet,
    /// The cells along the edge of the board, from the spawn to the exit, one way round and the other.
    edges: [CellSet; 2],
    unsearched: Distances,
    /// How many times as long it takes to leave each cell as to leave floor.
    slowness: [u16; TABLE],
    spawn: Place,
    exit: Place,
    buckets: [[u16; 256]; BUCKETS],
}

impl Router {
    /// The map's spawn must be in its first column, and its exit in the last.
    pub fn new(map: &Map) -> Self {
        let (size, spawn, exit) = (map.size(), map.spawns()[0], map.exits()[0]);
        let cells = |is_in: &dyn Fn(Cell) -> bool| -> CellSet {
            size.cells().filter(|&cell| is_in(cell)).map(place_of).collect()
        };
        let edge = |row: i32| {
            let is_beside = |end: Cell, cell: Cell| {
                cell.x == end.x && (cell.y - end.y).signum() == (row - end.y).signum()
            };
            cells(&|cell| cell.y == row || is_beside(spawn, cell) || is_beside(exit, cell))
        };
        let (mut unsearched, mut slowness) = ([SOLID; TABLE], [1; TABLE]);
        for cell in size.cells().filter(|&cell| map.tile(cell) != Tile::Rock) {
            unsearched[place_of(cell)] = UNREACHED;
            slowness[place_of(cell)] = if map.tile(cell) == Tile::Mud { 2 } else { 1 };
        }
        Self {
            floor: cells(&|cell| map.tile(cell) == Tile::Floor),
            searches: 0,
            rock: cells(&|cell| map.tile(cell) == Tile::Rock),
            edges: [edge(0), edge(size.height - 1)],
            unsearched,
            slowness,
            spawn: place_of(spawn),
            exit: place_of(exit),
            buckets: [[0; 256]; BUCKETS],
        }
    }

    /// The cells on which one more wall would join the two edges of the board, and so leave no route.
    pub fn sealing(&self, walls: CellSet) -> CellSet {
        let solid: CellSet = self.rock | walls;
        let [one, other] = self.edges.map(|mut touching| {
            loop {
                let further: CellSet = touching | (touching & solid).grown();
                if (further - touching).is_empty() {
                    return touching;
                }
                touching = further;
            }
        });
        one & other
    }

    pub fn route(&mut self, walls: &[Place]) -> Option<Route> {
        self.searches += 1;
        let mut distances: Distances = self.unsearched;
        for &wall in walls {
            distances[wall] = SOLID;
        }
        self.spread(&mut distances)?;
        let cells: CellSet = self.trace(&distances) & self.floor;
        Some(Route { length: distances[self.exit] - STRAIGHT, cells })
    }

    /// Distances count from [`STRAIGHT`] at the spawn. Which cells improve is unpredictable, so no branch asks.
    fn spread(&mut self, distances: &mut Distances) -> Option<()> {
        let bucket_of = |distance: u16| usize::from(distance / STRAIGHT) % BUCKETS;
        let (mut counts, mut band): ([u8; BUCKETS], u16) = ([0, 1, 0, 0], 1);
        distances[self.spawn] = STRAIGHT;
        self.buckets[1][0] = self.spawn as u16;
        while distances[self.exit] / STRAIGHT > band {
            if counts == [0; BUCKETS] {
                return None;
            }
            let bucket: usize = usize::from(band) % BUCKETS;
            for index in 0..std::mem::take(&mut counts[bucket]) {
                let from: Place = usize::from(self.buckets[bucket][usize::from(index)]) % TABLE;
                if distances[from] / STRAIGHT != band {
                    continue;
                }
                let (here, slowness): (u16, u16) = (distances[from], self.slowness[from]);
                let beside = |side: usize| distances[(from + SIDES[side]) % TABLE];
                let sides: [u16; 4] = [beside(0), beside(1), beside(2), beside(3)];
                let mut offer = |steps: [usize; 4], are_legal: [bool; 4], distance: u16| {
                    let bucket: usize = bucket_of(distance);
                    let mut count: u8 = counts[bucket];
                    for way in 0..4 {
                        let to: Place = (from + steps[way]) % TABLE;
                        let is_better: bool = are_legal[way] & (distance < distances[to]);
                        distances[to] = select_unpredictable(is_better, distance, distances[to]);
                        self.buckets[bucket][usize::from(count)] = to as u16;
                        count += u8::from(is_better);
                    }
                    counts[bucket] = count;
                };
                offer(SIDES, [true; 4], here + STRAIGHT * slowness);
                let is_clear =
                    |side: usize| (sides[side] != SOLID) & (sides[(side + 1) % 4] != SOLID);
                let are_clear: [bool; 4] = [is_clear(0), is_clear(1), is_clear(2), is_clear(3)];
                offer(CORNERS, are_clear, here + DIAGONAL * slowness);
            }
            band += 1;
        }
        Some(())
    }

    /// Ties go another way in each search, so that the routes which a search remembers have few cells in common.
    fn trace(&self, distances: &Distances) -> CellSet {
        let (mut cells, mut at) = (CellSet::default(), self.exit);
        let mut way: usize = self.searches as usize % 8;
        let first_way: usize = way;
        while at != self.spawn {
            let (side, next) = (SIDES[way % 4], SIDES[(way + 1) % 4]);
            let (across, cost) = if way < 4 { (0, STRAIGHT) } else { (next, DIAGONAL) };
            let passed: [Place; 3] =
                [(at + side + across) % TABLE, (at + side) % TABLE, (at + across) % TABLE];
            let from: Place = passed[0];
            let is_step: bool = distances[from] + cost * self.slowness[from] == distances[at]
                && passed.iter().all(|&place| distances[place] != SOLID);
            if is_step {
                for place in passed {
                    cells.insert(place);
                }
                at = from;
            }
            way = if is_step { first_way } else { (way + 1) % 8 };
        }
        cells
    }
}

#[cfg(test)]
mod tests {
    use super::super::cell_set::cell_at;
    use super::*;
    use crate::daily::rng::DailyRng;
    use crate::daily::{DailyBoard, Day};
    use crate::field::{FlowField, Ground};

    #[test]
    fn routes_and_seals_are_those_of_a_flow_field() {
        let mut seals = 0;
        for day in "2027-06-01".parse::<Day>().unwrap().and_earlier().take(20) {
            let (level, mut rng) = (DailyBoard::of(day).level(1.0), DailyRng::new(day));
            let (mut router, mut walls) = (Router::new(&level.map), Vec::new());
            let mut graph = level.fields.board().clone();
            for _ in 0..60 {
                let before = router.route(&walls).unwrap();
                let Some(wall) = before.cells.pick(&mut rng) else { break };
                let is_sealing = router.sealing(walls.iter().copied().collect()).contains(wall);
                walls.push(wall);
                graph.set_ground(cell_at(wall).into(), Ground::SOLID);
                let field = FlowField::new(graph.clone(), 1);
                let expected = field.distance(level.lanes[0].start(&graph));
                assert_eq!(router.route(&walls).map(|route| route.length.into()), expected);
                assert_eq!(is_sealing, expected.is_none());
                if is_sealing {
                    seals += 1;
                    graph.set_ground(cell_at(walls.pop().unwrap()).into(), Ground::FLOOR);
                }
            }
        }
        assert!(seals > 50, "{seals}");
    }
}
