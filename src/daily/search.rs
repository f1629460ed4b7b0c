//! The search for a day's par, by simulated annealing. A move takes one wall away and puts it down somewhere
//! else, and the field repairs only what that changes.

use super::rng::DailyRng;
use super::{DailyBoard, Day};
use crate::field::{FlowField, Ground, STRAIGHT, State};
use crate::grid::{Area, Cell, Facing};
use crate::level::{Level, Tile, route_length};
use crate::sim::{Order, Replay, TimedOrder};

/// The search cools and heats up again this many times, each time from where it was.
const ROUNDS: u32 = 6;
const MOVES_IN_A_ROUND: u32 = 8000;
/// At its hottest, a move may lose this much of the route, in the field's units.
const START_TEMPERATURE: u32 = 3 * STRAIGHT as u32;

pub struct Search {
    puzzle: DailyBoard,
    level: Level,
    rng: DailyRng,
    field: FlowField,
    start: State,
    walls: Vec<Cell>,
    /// The length of the route round `walls`, and its cells.
    length: u32,
    route: Vec<Cell>,
    best: (u32, Vec<Cell>),
    moves: u32,
}

impl Search {
    pub fn new(day: Day) -> Self {
        let mut rng = DailyRng::new(day);
        let puzzle = DailyBoard::new(day, &mut rng);
        let level = puzzle.level(1.0);
        let field = level.fields[0].clone();
        let start = level.lanes[0].start(field.graph());
        let length = field.distance(start).expect("a level has a route");
        let mut search = Self {
            puzzle,
            level,
            rng,
            field,
            start,
            walls: Vec::new(),
            length,
            route: Vec::new(),
            best: (length, Vec::new()),
            moves: 0,
        };
        search.trace_route();
        search
    }

    pub const fn puzzle(&self) -> &DailyBoard {
        &self.puzzle
    }

    /// The length of the route with no walls, in cells.
    pub const fn open(&self) -> f64 {
        self.level.open_route
    }

    /// The longest route so far, in cells.
    pub fn par(&self) -> f64 {
        route_length(self.best.0)
    }

    /// The orders that build the longest route so far.
    pub fn replay(&self) -> Replay {
        let tower = &self.level.rules[self.level.towers[0]].name;
        let build = |&at: &Cell| TimedOrder { tick: 0, player: 0, order: Order::place(tower, at) };
        Replay::of(self.best.1.iter().map(build).collect())
    }

    pub const fn is_finished(&self) -> bool {
        self.moves == ROUNDS * MOVES_IN_A_ROUND
    }

    pub fn finish(mut self) -> Self {
        while !self.is_finished() {
            self.step();
        }
        self
    }

    /// Tries one move.
    pub fn step(&mut self) {
        if self.is_finished() {
            return;
        }
        let heat = START_TEMPERATURE * (MOVES_IN_A_ROUND - self.moves % MOVES_IN_A_ROUND)
            / MOVES_IN_A_ROUND;
        self.moves += 1;
        let moved =
            (self.walls.len() == self.puzzle.walls).then(|| self.rng.below(self.walls.len()));
        let Some(new) = self.pick_site(moved) else { return };
        let old = moved.map(|index| self.walls[index]);
        self.move_wall(old, Some(new));
        self.field.settle();

        // Squaring a share of the heat makes small losses common, and large ones rare.
        let allowed_loss = (self.rng.below(heat as usize + 1).pow(2) / (heat as usize + 1)) as u32;
        match self.field.distance(self.start).filter(|&length| length + allowed_loss >= self.length)
        {
            Some(length) => self.accept(moved, new, length),
            None => self.move_wall(Some(new), old),
        }
    }

    /// A cell of the route, or one beside the wall that is moved or beside any other.
    fn pick_site(&mut self, moved: Option<usize>) -> Option<Cell> {
        let near = match (self.rng.below(4), moved) {
            (0, Some(index)) => self.walls[index],
            (1, Some(_)) => self.rng.pick(&self.walls),
            _ => {
                let cell = self.rng.pick(&self.route);
                return self.is_free(cell).then_some(cell);
            }
        };
        let cell = near.offset(self.rng.between(-1, 1), self.rng.between(-1, 1));
        self.is_free(cell).then_some(cell)
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.level.map.tile(cell) == Tile::Floor && self.field.graph().is_open(cell)
    }

    fn move_wall(&mut self, from: Option<Cell>, to: Option<Cell>) {
        for (cell, ground) in [(from, Ground::FLOOR), (to, Ground::SOLID)] {
            if let Some(cell) = cell {
                self.field.edit(Area::from(cell), ground);
            }
        }
    }

    fn accept(&mut self, moved: Option<usize>, new: Cell, length: u32) {
        match moved {
            Some(index) => self.walls[index] = new,
            None => self.walls.push(new),
        }
        self.length = length;
        self.trace_route();
        if length > self.best.0 {
            self.best = (length, self.walls.clone());
        }
    }

    /// Goes downhill, side to side. The field's own arrows would do, but which of two equal routes they
    /// take may change from one version to the next.
    fn trace_route(&mut self) {
        let graph = self.field.graph();
        let distance =
            |cell: Cell| graph.is_open(cell).then(|| self.field.distance(graph.state(cell, 0)))?;
        let downhill = |&cell: &Cell| {
            let neighbours = Facing::ALL.map(|facing| cell.step(facing.direction()));
            let (left, next) = neighbours
                .into_iter()
                .filter_map(|next| Some((distance(next)?, next)))
                .min_by_key(|&(left, _)| left)?;
            (Some(left) < distance(cell)).then_some(next)
        };
        self.route.clear();
        self.route.extend(std::iter::successors(Some(graph.cell(self.start)), downhill));
    }
}
