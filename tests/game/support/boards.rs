//! Small random scripted levels, and a brute-force search of them that shares no code with the game.

use longway::grid::{Cell, Size};
use pathfinding::prelude::dijkstra;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::support::{TestRng, level_text};

pub struct Errand {
    pub at: Vec<Cell>,
    after: u32,
    seconds: u32,
    optional: bool,
}

pub struct Board {
    pub size: Size,
    pub rock: Vec<Cell>,
    pub spawn: Cell,
    exits: Vec<Cell>,
    pub errands: Vec<Errand>,
    doors: Vec<(Cell, u32)>,
    /// (colour, pad, pad, one way)
    teleporters: Vec<(u8, Cell, Cell, bool)>,
    energy: Option<u32>,
}

/// (cell, colour, done, jumps made)
pub type Node = (Cell, u8, u32, u32);

impl Board {
    pub fn random(rng: &mut TestRng) -> Self {
        let size = Size::new(rng.random_range(6..10), rng.random_range(5..8));
        let mut free: Vec<Cell> = size.cells().collect();
        free.shuffle(rng);
        let mut take = |count: usize| free.split_off(free.len().saturating_sub(count));
        let count = rng.random_range(1..6);
        let (spawn, exits) = (take(1)[0], take(rng.random_range(1..3)));
        let errand = |i: u32| Errand {
            at: take(*[1, 1, 2].choose(rng).unwrap()),
            after: rng.random_range(0..1 << i) & rng.random_range(0..1 << i),
            seconds: rng.random_range(0..3),
            optional: rng.random_bool(0.3),
        };
        let errands = (0..count).map(errand).collect();
        let doors = take(rng.random_range(0..5))
            .into_iter()
            .map(|cell| (cell, 1 << rng.random_range(0..count) | 1 << rng.random_range(0..count)))
            .collect();
        let colours = rng.random_range(1..=3);
        let teleporters = (0..rng.random_range(0..5))
            .map(|i| (i % colours, take(1)[0], take(1)[0], rng.random_bool(0.3)))
            .collect();
        let rock = take(rng.random_range(0..size.count() / 3));
        Self {
            size,
            rock,
            spawn,
            exits,
            errands,
            doors,
            teleporters,
            energy: rng.random_bool(0.5).then(|| rng.random_range(0..4)),
        }
    }

    pub fn text(&self, groups: &str) -> String {
        let glyph = |cell: Cell| {
            let marks = [
                (cell == self.spawn, 'S'),
                (self.exits.contains(&cell), 'E'),
                (self.rock.contains(&cell), '#'),
            ];
            marks.into_iter().find(|mark| mark.0).map_or('.', |mark| mark.1)
        };
        let row = |y| {
            (0..self.size.width).map(|x| glyph(Cell::new(x, y))).chain([' ']).collect::<String>()
        };
        let names =
            |set: u32| Vec::from_iter((0..8).filter(|i| set >> i & 1 == 1).map(|i| i.to_string()));
        let cells = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|cell| (cell.x, cell.y)));
        let mut script = "objectives: [".to_owned();
        for (i, Errand { at, after, seconds, optional }) in self.errands.iter().enumerate() {
            script += &format!(
                "(name: \"{i}\", at: {:?}, after: {:?}, time: {seconds}, optional: {optional}),",
                cells(at),
                names(*after)
            );
        }
        script += "], doors: [";
        for (cell, needs) in &self.doors {
            script += &format!("(name: \"{cell}\", at: [{cell}], needs: {:?}),", names(*needs));
        }
        script += "], teleporters: [";
        for (colour, a, b, one_way) in &self.teleporters {
            script += &format!(
                "(colour: {}, pads: [{a}, {b}], one_way: {one_way}),",
                ["Blue", "Orange", "Green"][usize::from(*colour)]
            );
        }
        let rest = format!(
            "gold: 100000, lives: 1000, script: ({script}], energy: {:?}), waves: [(groups: [{groups}])]",
            self.energy
        );
        level_text(&(0..self.size.height).map(row).collect::<String>(), &rest)
    }

    fn landing(&self, cell: Cell, active: u8) -> Option<Cell> {
        self.teleporters.iter().filter(|teleporter| teleporter.0 == active).find_map(
            |&(_, a, b, one_way)| {
                if cell == a { Some(b) } else { (cell == b && !one_way).then_some(a) }
            },
        )
    }

    /// At the tests' speed of two cells a second, a second's work costs 140.
    pub fn moves(&self, (cell, colour, done, jumps): Node) -> Vec<(Node, u64)> {
        if self.exits.contains(&cell) {
            return Vec::new();
        }
        if let Some(landing) = self.landing(cell, colour) {
            let colours =
                if self.teleporters.iter().any(|teleporter| teleporter.0 == 2) { 3 } else { 2 };
            let next =
                (landing, (colour + 1) % colours, done, jumps + u32::from(self.energy.is_some()));
            return Vec::from_iter((self.energy != Some(jumps)).then_some((next, 70)));
        }
        let door = |cell: Cell| self.doors.iter().find(|door| door.0 == cell).map(|door| door.1);
        let open = |cell: Cell| {
            self.size.contains(cell)
                && !self.rock.contains(&cell)
                && door(cell).is_none_or(|needs| needs & !done == 0)
        };
        let blunt =
            |cell: Cell| open(cell) && door(cell).is_none() && self.landing(cell, colour).is_none();
        let mut moves = Vec::new();
        for (dx, dy) in (0..9).filter(|&i| i != 4).map(|i| (i % 3 - 1, i / 3 - 1)) {
            let straight = dx * dy == 0;
            if open(cell.offset(dx, dy))
                && (straight || blunt(cell.offset(dx, 0)) && blunt(cell.offset(0, dy)))
            {
                moves.push((
                    (cell.offset(dx, dy), colour, done, jumps),
                    if straight { 70 } else { 99 },
                ));
            }
        }
        for (i, errand) in self.errands.iter().enumerate() {
            if done >> i & 1 == 0 && errand.at.contains(&cell) && errand.after & !done == 0 {
                moves.push(((cell, colour, done | 1 << i, jumps), 140 * u64::from(errand.seconds)));
            }
        }
        moves
    }

    pub fn is_finish(&self, (cell, _, done, _): Node, all: bool) -> bool {
        self.exits.contains(&cell)
            && self
                .errands
                .iter()
                .enumerate()
                .all(|(i, errand)| done >> i & 1 == 1 || errand.optional && !all)
    }

    pub fn shortest(&self, from: Node, all: bool) -> Option<u64> {
        dijkstra(&from, |&node| self.moves(node), |&node| self.is_finish(node, all))
            .map(|(_, cost)| cost)
    }

    pub fn start(&self) -> Node {
        (self.spawn, 0, 0, 0)
    }

    /// Where a raider is that has `energy` left.
    pub fn node(
        &self,
        cell: Cell,
        colour: u8,
        done: impl Fn(usize) -> bool,
        energy: Option<u32>,
    ) -> Node {
        let done = (0..self.errands.len()).map(|i| u32::from(done(i)) << i).sum();
        (cell, colour, done, self.energy.zip(energy).map_or(0, |(full, left)| full - left))
    }
}
