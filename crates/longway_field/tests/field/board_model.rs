//! A model of the board that shares no code with the field.

use std::collections::{HashMap, HashSet};

use longway_field::field::{FlowField, Graph, Ground, State};
use longway_field::grid::{Area, Cell, Direction, Size};
use pathfinding::prelude::{bfs_reach, dijkstra_all};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::TestRng;

pub type Node = (Cell, u8);

/// Floor, mud, a belt that runs east, and a swamp. A cell with no kind is solid.
pub const COSTS: [[u16; 8]; 4] = [
    [70, 70, 70, 70, 99, 99, 99, 99],
    [210, 210, 210, 210, 297, 297, 297, 297],
    [20, 80, 340, 80, 50, 300, 300, 50],
    [7000, 7000, 7000, 7000, 9900, 9900, 9900, 9900],
];

#[derive(Clone)]
pub struct Model {
    pub size: Size,
    pub colours: u8,
    pub kinds: HashMap<Cell, usize>,
    pub exits: Vec<Cell>,
    pub pads: Vec<(Node, Node)>,
    /// The storms open and shut these along with everything else.
    pub doors: Vec<Cell>,
}

impl Model {
    pub fn random(rng: &mut TestRng) -> Self {
        let size = Size::new(rng.random_range(2..13), rng.random_range(1..10));
        let (rock, fancy) = (rng.random_range(0.0..0.35), rng.random_bool(0.5));
        let cells: Vec<Cell> = size.cells().collect();
        let exits: Vec<Cell> = cells.sample(rng, 2).copied().take(1 + cells.len() % 2).collect();
        let open = |cell: &&Cell| exits.contains(cell) || !rng.random_bool(rock);
        let kinds = cells.iter().filter(open).map(|&cell| (cell, 0)).collect();
        let colours = if fancy { rng.random_range(1..=3) } else { 1 };
        let mut pads = Vec::new();
        for &pad in
            cells.sample(rng, if fancy { 4 } else { 0 }).filter(|cell| !exits.contains(cell))
        {
            let colour = rng.random_range(0..colours);
            pads.push(((pad, colour), (*cells.choose(rng).unwrap(), (colour + 1) % colours)));
        }
        let doors = cells.sample(rng, if fancy { 3 } else { 0 }).copied().collect();
        Self { size, colours, kinds, exits, pads, doors }
    }

    pub fn field(&self, budget: u32) -> (FlowField, [Ground; 4]) {
        let ground =
            |cell| if self.kinds.contains_key(&cell) { Ground::FLOOR } else { Ground::SOLID };
        let mut graph = Graph::new(self.size, self.colours, ground);
        let grounds = [
            Ground::FLOOR,
            graph.add_ground(COSTS[1]),
            graph.add_ground(COSTS[2]),
            Ground::costing(100.0),
        ];
        for (&cell, &kind) in &self.kinds {
            graph.set_ground(cell.into(), grounds[kind]);
        }
        for &(pad, landing) in &self.pads {
            graph.add_pad(graph.state(pad.0, pad.1), graph.state(landing.0, landing.1), 30);
        }
        for &door in &self.doors {
            graph.states_at(door).for_each(|state| graph.sharpen(state));
        }
        (FlowField::new(graph.with_exits(self.exits.iter().copied()), budget), grounds)
    }

    pub fn nodes(&self) -> Vec<Node> {
        self.size
            .cells()
            .flat_map(|cell| (0..self.colours).map(move |colour| (cell, colour)))
            .collect()
    }

    pub fn moves(&self, (cell, colour): Node) -> Vec<(Node, u32)> {
        let open = |cell: Cell| self.kinds.contains_key(&cell);
        if !open(cell) || self.exits.contains(&cell) {
            return Vec::new();
        }
        if let Some(&(_, landing)) = self.pads.iter().find(|(pad, _)| *pad == (cell, colour)) {
            return Vec::from_iter(open(landing.0).then_some((landing, 30)));
        }
        let blunt = |cell: Cell| {
            open(cell)
                && !self.doors.contains(&cell)
                && self.pads.iter().all(|(pad, _)| *pad != (cell, colour))
        };
        let steps = Direction::ALL.map(Direction::offset).into_iter().zip(COSTS[self.kinds[&cell]]);
        steps
            .filter(|&((dx, dy), _)| {
                open(cell.offset(dx, dy))
                    && (dx * dy == 0 || blunt(cell.offset(dx, 0)) && blunt(cell.offset(0, dy)))
            })
            .map(|((dx, dy), cost)| ((cell.offset(dx, dy), colour), u32::from(cost)))
            .collect()
    }

    /// The moves reversed, with `None` as a root that leads to every exit.
    fn reversed(&self) -> HashMap<Option<Node>, Vec<(Option<Node>, u32)>> {
        let mut into: HashMap<_, Vec<_>> = HashMap::new();
        for node in self.nodes() {
            let moves = self.moves(node).into_iter().map(|(to, cost)| (Some(to), cost));
            let is_goal = self.exits.contains(&node.0) && self.kinds.contains_key(&node.0);
            for (to, cost) in moves.chain(is_goal.then_some((None, 0))) {
                into.entry(to).or_default().push((Some(node), cost));
            }
        }
        into
    }

    pub fn distances(&self) -> HashMap<Node, u32> {
        let into = self.reversed();
        let found = dijkstra_all(&None, |node| into.get(node).cloned().unwrap_or_default());
        found.into_iter().map(|(node, (_, distance))| (node.unwrap(), distance)).collect()
    }

    pub fn flood(&self) -> HashSet<Node> {
        let into = self.reversed();
        bfs_reach(None, |node| {
            into.get(node).into_iter().flatten().map(|&(from, _)| from).collect::<Vec<_>>()
        })
        .flatten()
        .collect()
    }

    /// A square on the board, which only now and then holds an exit.
    pub fn random_area(&self, rng: &mut TestRng) -> Option<Area> {
        let corner =
            Cell::new(rng.random_range(0..self.size.width), rng.random_range(0..self.size.height));
        let area = Area::new(corner, rng.random_range(1..=2));
        let spares_exits = rng.random_bool(0.7);
        area.cells()
            .all(|cell| self.size.contains(cell) && !(spares_exits && self.exits.contains(&cell)))
            .then_some(area)
    }

    pub fn set(&mut self, area: Area, kind: Option<usize>) {
        for cell in area.cells() {
            match kind {
                Some(kind) => self.kinds.insert(cell, kind),
                None => self.kinds.remove(&cell),
            };
        }
    }
}

pub fn state(field: &FlowField, (cell, colour): Node) -> State {
    field.graph().state(cell, colour)
}
