//! The search for a day's par, by iterated local search. Each round shakes the maze, with a gap or a new fence, and
//! then moves one wall at a time until that gains nothing more.

mod cell_set;
mod known_routes;
mod router;

use bevy::tasks::futures_lite::future::yield_now;

use self::cell_set::{CellSet, Place, cell_at, place_of};
use self::known_routes::KnownRoutes;
use self::router::{Route, Router};
use super::DailyBoard;
use super::rng::DailyRng;
use crate::grid::Cell;
use crate::level::{Level, route_length};
use crate::sim::{Order, Replay, TimedOrder};

/// The work for one day, in searches for a route.
const SEARCHES: u32 = 800_000;
/// The mean length that a round may lose, and that a move may, in the field's units.
const ROUND_TEMPERATURE: u16 = 120;
const MOVE_TEMPERATURE: u16 = 15;
/// A round ends after this many moves that set no record for it, and the search starts afresh after this many rounds.
const MOVE_PATIENCE: u32 = 80;
const ROUND_PATIENCE: u32 = 40;
const MAX_GAP: usize = 10;
/// On each side of the route.
const MAX_FENCE: usize = 5;
/// How many cells are tried for a wall that is added, and for one that is moved.
const TRIES_TO_ADD: usize = 8;
const TRIES_TO_MOVE: usize = 2;

/// The longest route that the search finds.
#[derive(Clone, Debug)]
pub struct Par {
    /// In cells.
    pub route: f64,
    pub walls: Vec<Cell>,
}

impl Par {
    /// Yields after about each millisecond.
    pub async fn search(board: &DailyBoard) -> Self {
        let mut search = Search::new(board);
        let mut current: Maze = search.fresh_maze();
        let mut best: Maze = current.clone();
        let (mut record, mut idle_rounds): (u16, u32) = (0, 0);
        while search.router.searches < SEARCHES {
            let shaken: Maze = search.shake(current.clone());
            let next: Maze = search.settle(shaken);
            if next.route.length > best.route.length {
                best = next.clone();
            }
            if next.route.length >= search.least_accepted(current.route, ROUND_TEMPERATURE) {
                current = next;
            }
            idle_rounds = if current.route.length > record { 0 } else { idle_rounds + 1 };
            record = record.max(current.route.length);
            if idle_rounds == ROUND_PATIENCE {
                current = search.fresh_maze();
                record = 0;
            }
            yield_now().await;
        }
        let walls: Vec<Cell> = best.walls.into_iter().map(cell_at).collect();
        Self { route: route_length(best.route.length.into()), walls }
    }

    /// The orders that build the maze on the day's level.
    pub fn replay(&self, level: &Level) -> Replay {
        let tower: &str = &level.rules[level.towers[0]].name;
        let build = |&at: &Cell| TimedOrder { tick: 0, player: 0, order: Order::place(tower, at) };
        Replay::of(self.walls.iter().map(build).collect())
    }
}

#[derive(Clone)]
struct Maze {
    /// Never empty, once the maze has been filled.
    walls: Vec<Place>,
    route: Route,
}

struct Search {
    router: Router,
    known: KnownRoutes,
    rng: DailyRng,
    wall_count: usize,
}

impl Search {
    fn new(board: &DailyBoard) -> Self {
        let (router, rng) = (Router::new(&board.level(1.0).map), DailyRng::new(board.day));
        Self { router, known: KnownRoutes::new(), rng, wall_count: board.walls }
    }

    fn fresh_maze(&mut self) -> Maze {
        self.complete(Vec::new(), 0)
    }

    /// Takes away the walls around one of them, or else lays a slanting fence across the route.
    fn shake(&mut self, Maze { mut walls, route }: Maze) -> Maze {
        let crossing: Option<Place> = route.cells.pick(&mut self.rng);
        let Some(crossing) = crossing.filter(|_| self.rng.below(2) == 0) else {
            let middle: Cell = cell_at(self.rng.pick(&walls));
            walls.sort_by_key(|&wall| {
                (cell_at(wall).x - middle.x).pow(2) + (cell_at(wall).y - middle.y).pow(2)
            });
            walls.drain(..(2 + self.rng.below(MAX_GAP - 1)).min(walls.len()));
            return self.complete(walls, 0);
        };
        let (dx, dy) = (self.rng.pick(&[1, -1]), self.rng.pick(&[1, -1]));
        let mut fence: Vec<Place> = vec![crossing];
        for way in [1, -1] {
            let mut at: Cell = cell_at(crossing);
            for _ in 0..self.rng.below(MAX_FENCE + 1) {
                let (x, y) = self.rng.pick(&[(dx, dy), (dx, dy), (dx, dy), (dx, 0), (0, dy)]);
                at = at.offset(way * x, way * y);
                let place: Place = place_of(at);
                if !self.router.floor.contains(place) || walls.contains(&place) {
                    break;
                }
                fence.push(place);
            }
        }
        self.complete([&fence[..], &walls].concat(), fence.len())
    }

    /// Takes away or adds walls until there are enough, and a route. The first `kept` are the last to go.
    fn complete(&mut self, mut walls: Vec<Place>, kept: usize) -> Maze {
        let mut route: Option<Route> = self.router.route(&walls);
        while walls.len() > self.wall_count || route.is_none() {
            let choices = if walls.len() > kept { kept..walls.len() } else { 0..walls.len() };
            let without = |index: usize| [&walls[..index], &walls[index + 1..]].concat();
            let tried = choices.map(|index| (index, self.router.route(&without(index))));
            let best = tried.max_by_key(|(_, route)| route.map(|route| route.length));
            let (index, after) = best.expect("a board with no walls has a route");
            walls.remove(index);
            route = after;
        }
        let mut maze = Maze { walls, route: route.expect("the loop has found one") };
        while maze.walls.len() < self.wall_count {
            self.add_wall(&mut maze);
        }
        maze
    }

    fn add_wall(&mut self, Maze { walls, route }: &mut Maze) {
        let standing: CellSet = walls.iter().copied().collect();
        let spare: CellSet = self.router.floor - standing - self.router.sealing(standing);
        let mut choices: CellSet = spare & route.cells;
        let idle: Place = (spare - choices).pick(&mut self.rng).expect("a board has room to spare");
        let mut best: Place = idle;
        for _ in 0..TRIES_TO_ADD {
            let Some(place) = choices.pick(&mut self.rng) else { break };
            let after: Route = self.route_with(walls, place);
            // A wall that leaves this route open would do no better.
            choices = choices & after.cells;
            if best == idle || after.length > route.length {
                best = place;
                *route = after;
            }
        }
        walls.push(best);
    }

    /// Returns the best maze on the way.
    fn settle(&mut self, mut maze: Maze) -> Maze {
        let (mut best, mut idle_moves): (Maze, u32) = (maze.clone(), 0);
        while idle_moves < MOVE_PATIENCE {
            self.move_wall(&mut maze);
            idle_moves += 1;
            if maze.route.length > best.route.length {
                best = maze.clone();
                idle_moves = 0;
            }
        }
        best
    }

    /// The wall must go where it blocks every known route that is too short.
    fn move_wall(&mut self, Maze { walls, route }: &mut Maze) {
        let least: u16 = self.least_accepted(*route, MOVE_TEMPERATURE);
        let old: Place = walls.swap_remove(self.rng.below(walls.len()));
        let (mut choices, mut shortest): (CellSet, &Route) = (self.router.floor, route);
        for open in self.known.left_open_by(walls) {
            if open.length < least {
                choices = choices & open.cells;
            }
            if open.length < shortest.length {
                shortest = open;
            }
        }
        choices = choices & shortest.cells;
        choices.remove(old);
        if !choices.is_empty() {
            choices = choices - self.router.sealing(walls.iter().copied().collect());
        }
        for _ in 0..TRIES_TO_MOVE {
            let Some(new) = choices.pick(&mut self.rng) else { break };
            let after: Route = self.route_with(walls, new);
            self.known.add(after);
            if after.length >= least {
                *route = after;
                return walls.push(new);
            }
            choices = choices & after.cells;
        }
        walls.push(old);
    }

    fn route_with(&mut self, walls: &mut Vec<Place>, another: Place) -> Route {
        walls.push(another);
        let route: Option<Route> = self.router.route(walls);
        walls.pop();
        route.expect("cells that seal are never tried")
    }

    fn least_accepted(&mut self, present: Route, temperature: u16) -> u16 {
        present.length.saturating_sub(self.rng.loss(temperature))
    }
}
