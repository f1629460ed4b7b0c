//! Paths, nearest cells and statuses, against a model of the board.

use longway_field::prelude::{Area, Cell, FlowField, Graph, Ground, Size, Status, Vec2};
use pathfinding::prelude::dijkstra_all;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::board_model::Model;
use crate::rules::shifting_board;
use crate::seeded;

fn nearest(cells: impl Iterator<Item = Cell>, to: Cell) -> Option<Cell> {
    cells.min_by_key(|cell| ((cell.x - to.x).pow(2) + (cell.y - to.y).pow(2), cell.y, cell.x))
}

#[test]
fn paths_and_nearest_cells_agree_with_a_plain_search() {
    let (mut found, mut missing) = (0, 0);
    for seed in 0..crate::cases(200) {
        let rng = &mut seeded(seed);
        let model =
            if seed % 2 == 0 { Model::random(rng) } else { shifting_board(rng, Size::new(50, 30)) };
        let (field, _) = model.field(1);
        let (routed, open) = (model.flood(), Model { exits: Vec::new(), ..model.clone() });
        let from = *Vec::from_iter(model.size.cells()).choose(rng).unwrap();
        let mut reached = Vec::from_iter(
            dijkstra_all(&(from, 0), |&node| open.moves(node))
                .into_iter()
                .map(|((cell, _), (_, cost))| (cell, cost)),
        );
        reached.extend(model.kinds.contains_key(&from).then_some((from, 0)));
        for _ in 0..8 {
            let to = Cell::new(
                rng.random_range(-2..model.size.width + 2),
                rng.random_range(-2..model.size.height + 2),
            );
            let path = field.graph().path(from, to);
            let cost = reached.iter().filter(|(cell, _)| *cell == to).map(|&(_, cost)| cost).min();
            assert_eq!(path.as_ref().map(|path| path.cost), cost, "seed {seed}");
            *if path.is_some() { &mut found } else { &mut missing } += 1;
            if let Some(path) = path {
                let step = |(node, cost), &cell| {
                    let (next, more) =
                        open.moves(node).into_iter().find(|(next, _)| next.0 == cell).unwrap();
                    (next, cost + more)
                };
                let ((end, _), walked) = path.cells[1..].iter().fold(((from, 0), 0), step);
                assert_eq!((path.cells[0], end, walked), (from, to, path.cost), "seed {seed}");
            }
            let expected = nearest(reached.iter().map(|&(cell, _)| cell), to);
            assert_eq!(field.graph().nearest_reachable(from, to), expected, "seed {seed}");
            assert_eq!(
                field.nearest_with_route(to),
                nearest(routed.iter().map(|node| node.0), to),
                "seed {seed}"
            );
        }
    }
    assert!(found > 300 && missing > 300, "{found} and {missing}");
}

#[test]
fn the_status_says_why_an_agent_has_no_direction() {
    let mut graph = Graph::new(Size::new(9, 3), 1, |_| Ground::FLOOR).with_exits([Cell::new(0, 1)]);
    graph.add_pad(graph.state(Cell::new(2, 0), 0), graph.state(Cell::new(1, 2), 0), 70);
    let mut field = FlowField::from(graph);
    let status = |field: &FlowField, x, y| field.status_at(Cell::new(x, y).middle());
    field.edit(Area::new(Cell::new(4, 0), 3), Ground::SOLID);
    assert_eq!(status(&field, 7, 1), Status::Waiting);
    field.settle();
    let found = [(0, 1), (1, 1), (2, 0), (5, 1), (8, 1), (9, 1)].map(|(x, y)| status(&field, x, y));
    use Status::*;
    assert_eq!(found, [Arrived, Walking, OnPad, Buried, NoRoute, OffBoard]);
    assert_eq!(field.status_at(Vec2::NAN), OffBoard);
    field.set_goals([]);
    field.settle();
    assert_eq!(status(&field, 1, 1), NoGoal);
}
