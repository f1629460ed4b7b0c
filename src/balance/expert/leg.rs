//! Raiders' tours, as they bend round a layout's towers. A tour is taken to keep the order of its objectives and its jumps.

use std::sync::Arc;

use super::forecast::Tread;
use crate::balance::work::Meter;
use crate::field::{FlowFields, Graph, Scan, State};
use crate::grid::Cell;
use crate::script::{Act, Move, Route};

/// A walk that ends at an objective, a pad or an exit.
#[derive(Clone, PartialEq)]
pub struct Leg {
    from: State,
    to: State,
    /// The index of the field whose graph has the doors as they are by then.
    field: usize,
    walk: Arc<[Tread]>,
    /// The work or the jump at its end.
    stop: Option<Tread>,
}

impl Leg {
    /// `shut` and `open` are the indexes of the fields for before the first door and after it.
    pub fn all_of(route: &Route, board: &Graph, shut: usize, open: usize) -> Vec<Self> {
        let tread = |step: &Move| Tread::new(board.cell(step.to), step.cost);
        let moves: Vec<Move> = route.moves.iter().copied().collect();
        let (mut from, mut field): (State, usize) = (route.start, shut);
        let mut legs: Vec<Self> = Vec::new();
        for part in moves.split_inclusive(|step| step.act != Act::Step) {
            let (steps, stop) = part.split_at(part.partition_point(|step| step.act == Act::Step));
            if steps.iter().any(|step| !board.is_open(board.cell(step.to))) {
                field = open;
            }
            let to: State = steps.last().map_or(from, |step| step.to);
            let walk: Arc<[Tread]> = steps.iter().map(tread).collect();
            legs.push(Self { from, to, field, walk, stop: stop.first().map(tread) });
            from = stop.first().map_or(to, |step| step.to);
        }
        legs
    }

    pub fn treads(&self) -> impl Iterator<Item = Tread> {
        self.walk.iter().copied().chain(self.stop)
    }

    /// Walks the leg again, if new ground on `changed` may matter to it. If there is no way, it is left as it was,
    /// since a raider would then use other pads.
    pub fn update(&mut self, changed: &[Cell], fields: &FlowFields, meter: &mut Meter) {
        let graph: &Graph = fields[self.field].graph();
        if !changed.iter().any(|&cell| self.depends_on(cell, graph)) {
            return;
        }
        let stops: Vec<State> = graph.pads().chain(graph.exits().iter().copied()).collect();
        let mut scan = Scan::new(graph, &stops);
        scan.restart(graph, self.from);
        meter.spent += graph.state_count() as u64 / 512 + scan.step(graph, u64::MAX) / 32;
        if scan.distance(self.to).is_some() {
            let mut route = Route::new(self.from);
            route.follow(&scan.path(graph, self.to), graph);
            self.walk =
                route.moves.iter().map(|step| Tread::new(graph.cell(step.to), step.cost)).collect();
        }
    }

    fn depends_on(&self, cell: Cell, graph: &Graph) -> bool {
        let distance = |other: Cell| cell.middle().distance(other.middle());
        if graph.is_open(cell) {
            let length: f32 = self.walk.iter().map(|tread| tread.time).sum();
            distance(graph.cell(self.from)) + distance(graph.cell(self.to)) < length + 2.0
        } else {
            self.walk.iter().any(|tread| distance(tread.cell) <= 1.0)
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::super::style::Rng;
    use super::*;
    use crate::field::in_cells;
    use crate::level::Level;
    use crate::sim::{Order, Simulation, TowerChange};
    use crate::source::Source;

    #[test]
    fn a_tour_that_is_updated_wall_by_wall_is_as_long_as_the_planners() {
        let text = r#"(format: 1, name: "Errands", sandbox: true,
            map: ["............", "....~~......", "S...~~.....E", "............", "............", "............"],
            script: (objectives: [(name: "a", at: [(9, 5)], time: 2), (name: "b", at: [(2, 0)], after: ["a"])]),
            waves: [(groups: [(creep: "raider", count: 1)])])"#;
        let mut game =
            Simulation::new(Level::read(&Source::new("errands", text)).unwrap().into(), 0);
        let route = |game: &Simulation| game.raid().plans().next().unwrap().1.route.clone();
        let (open, rng) = (route(&game), &mut Rng::seed_from_u64(0));
        let (mut legs, mut detours) = (Leg::all_of(&open, game.board(), 0, 0), 0);
        for _ in 0..300 {
            let at = Cell::new(rng.random_range(0..12), rng.random_range(0..6));
            let sale = game.change_at(at, TowerChange::Sell);
            game.order(0, &sale.unwrap_or_else(|| Order::place("wall", at))).ok();
            for _ in 0..20 {
                game.tick();
            }
            for leg in &mut legs {
                leg.update(&[at], game.fields(), &mut Meter::default());
            }
            let length: f32 = legs.iter().flat_map(Leg::treads).map(|tread| tread.time).sum();
            let cost = route(&game).cost();
            assert!((f64::from(length) - in_cells(cost as u32)).abs() < 0.01, "{at:?}");
            detours += u32::from(cost > open.cost());
        }
        assert!(detours > 200, "{detours}");
    }
}
