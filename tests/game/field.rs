//! The field's five rules, against a model of the board that shares no code with it.

use std::collections::{HashMap, HashSet};

use longway::field::{FlowField, Graph, Ground, Next, State};
use longway::grid::{Area, Cell, Direction, Size};
use pathfinding::prelude::{bfs_reach, dijkstra_all};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::{Dice, dice};

type Node = (Cell, u8);

/// Floor, mud, and a belt that runs east. A cell with no kind is solid.
const COSTS: [[u16; 8]; 3] = [
    [70, 70, 70, 70, 99, 99, 99, 99],
    [210, 210, 210, 210, 297, 297, 297, 297],
    [20, 80, 340, 80, 50, 300, 300, 50],
];

#[derive(Clone)]
struct Model {
    size: Size,
    colours: u8,
    kinds: HashMap<Cell, usize>,
    exits: Vec<Cell>,
    pads: Vec<(Node, Node)>,
    /// The storms open and shut these along with everything else.
    doors: Vec<Cell>,
}

impl Model {
    fn random(dice: &mut Dice) -> Self {
        let size = Size::new(dice.random_range(2..13), dice.random_range(1..10));
        let (rock, fancy) = (dice.random_range(0.0..0.35), dice.random_bool(0.5));
        let cells: Vec<Cell> = size.cells().collect();
        let exits: Vec<Cell> = cells.sample(dice, 2).copied().take(1 + cells.len() % 2).collect();
        let open = |cell: &&Cell| exits.contains(cell) || !dice.random_bool(rock);
        let kinds = cells.iter().filter(open).map(|&cell| (cell, 0)).collect();
        let colours = if fancy { dice.random_range(1..=3) } else { 1 };
        let mut pads = Vec::new();
        for &pad in
            cells.sample(dice, if fancy { 4 } else { 0 }).filter(|cell| !exits.contains(cell))
        {
            let colour = dice.random_range(0..colours);
            pads.push(((pad, colour), (*cells.choose(dice).unwrap(), (colour + 1) % colours)));
        }
        let doors = cells.sample(dice, if fancy { 3 } else { 0 }).copied().collect();
        Self { size, colours, kinds, exits, pads, doors }
    }

    fn field(&self, budget: u32) -> (FlowField, [Ground; 3]) {
        let ground =
            |cell| if self.kinds.contains_key(&cell) { Ground::FLOOR } else { Ground::SOLID };
        let mut graph =
            Graph::new(self.size, self.colours, ground).with_exits(self.exits.iter().copied());
        let grounds = [Ground::FLOOR, graph.add_ground(COSTS[1]), graph.add_ground(COSTS[2])];
        for (&cell, &kind) in &self.kinds {
            graph.set_ground(cell.into(), grounds[kind]);
        }
        for &(pad, landing) in &self.pads {
            graph.add_pad(graph.state(pad.0, pad.1), graph.state(landing.0, landing.1), 30);
        }
        for &door in &self.doors {
            graph.states_at(door).for_each(|state| graph.sharpen(state));
        }
        (FlowField::new(graph, budget), grounds)
    }

    fn nodes(&self) -> Vec<Node> {
        self.size
            .cells()
            .flat_map(|cell| (0..self.colours).map(move |colour| (cell, colour)))
            .collect()
    }

    fn moves(&self, (cell, colour): Node) -> Vec<(Node, u32)> {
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
            for (to, cost) in moves.chain(self.exits.contains(&node.0).then_some((None, 0))) {
                into.entry(to).or_default().push((Some(node), cost));
            }
        }
        into
    }

    fn distances(&self) -> HashMap<Node, u32> {
        let into = self.reversed();
        let found = dijkstra_all(&None, |node| into.get(node).cloned().unwrap_or_default());
        found.into_iter().map(|(node, (_, distance))| (node.unwrap(), distance)).collect()
    }

    fn flood(&self) -> HashSet<Node> {
        let into = self.reversed();
        bfs_reach(None, |node| {
            into.get(node).into_iter().flatten().map(|&(from, _)| from).collect::<Vec<_>>()
        })
        .flatten()
        .collect()
    }

    /// A square on the board that holds no exit.
    fn random_area(&self, dice: &mut Dice) -> Option<Area> {
        let corner = Cell::new(
            dice.random_range(0..self.size.width),
            dice.random_range(0..self.size.height),
        );
        let area = Area::new(corner, dice.random_range(1..=2));
        area.cells()
            .all(|cell| self.size.contains(cell) && !self.exits.contains(&cell))
            .then_some(area)
    }

    fn set(&mut self, area: Area, kind: Option<usize>) {
        for cell in area.cells() {
            match kind {
                Some(kind) => self.kinds.insert(cell, kind),
                None => self.kinds.remove(&cell),
            };
        }
    }
}

fn state(field: &FlowField, (cell, colour): Node) -> State {
    field.graph().state(cell, colour)
}

/// Rule 4. It follows the arrows as stored, including those that point into walls.
fn assert_safe(field: &FlowField, model: &Model, reachable: &HashSet<Node>, seed: u64) {
    let stored = |node: Node| match field.arrow(state(field, node))?.direction() {
        Some(direction) => Some((node.0.step(direction), node.1)),
        None => model.pads.iter().find(|(pad, _)| *pad == node).map(|&(_, landing)| landing),
    };
    let nodes = model.nodes();
    for &node in &nodes {
        assert!(
            std::iter::successors(Some(node), |&node| stored(node)).nth(nodes.len()).is_none(),
            "seed {seed}: a loop from {node:?}"
        );
        if let Next::Step(to) | Next::Jump(to) = field.next(state(field, node)) {
            let to = (field.graph().cell(to), field.graph().colour(to));
            assert!(
                model.moves(node).iter().any(|&(legal, _)| legal == to),
                "seed {seed}: an illegal move from {node:?}"
            );
            assert!(
                reachable.contains(&to) || !reachable.contains(&node),
                "seed {seed}: {node:?} is sent to a dead end"
            );
        }
    }
}

fn assert_exact(field: &FlowField, model: &Model, seed: u64) {
    let (expected, (fresh, _)) = (model.distances(), model.field(1));
    for node in model.nodes() {
        let state = state(field, node);
        assert_eq!(field.distance(state), expected.get(&node).copied(), "seed {seed}, {node:?}");
        assert_eq!(field.arrow(state), fresh.arrow(state), "seed {seed}, {node:?}");
        assert!(!field.awaits_repair(state));
        if let Next::Step(to) | Next::Jump(to) = field.next(state) {
            let cost = model
                .moves(node)
                .into_iter()
                .find(|&(next, _)| self::state(field, next) == to)
                .unwrap()
                .1;
            assert_eq!(
                field.distance(to).unwrap() + cost,
                expected[&node],
                "seed {seed}: the arrow at {node:?} is no shortest move"
            );
        } else {
            assert!(
                expected.get(&node).is_none_or(|&distance| distance == 0),
                "seed {seed}: {node:?} has a route and no arrow"
            );
        }
    }
}

#[test]
fn storms_of_overlapping_edits_keep_the_rules() {
    for seed in 0..400 {
        let dice = &mut dice(seed);
        let mut model = Model::random(dice);
        let budget = *[1, 1, 2, 3, 5, 13, 100].choose(dice).unwrap();
        let (mut field, grounds) = model.field(budget);
        assert!(!field.is_repairing());
        assert_exact(&field, &model, seed);

        // The budget is checked by its effects too: each unit can change a state and its neighbours.
        let tick = |field: &mut FlowField, model: &Model, reachable: &HashSet<Node>| {
            let labels = |field: &FlowField| {
                model
                    .nodes()
                    .into_iter()
                    .map(|node| field.distance(state(field, node)))
                    .collect::<Vec<_>>()
            };
            let before = labels(field);
            let spent = field.repair();
            let changed = before
                .into_iter()
                .zip(labels(field))
                .filter(|(before, after)| before != after)
                .count();
            assert!(
                spent <= budget && changed <= spent as usize * (8 + model.pads.len()),
                "seed {seed}"
            );
            assert_safe(field, model, reachable, seed);
            spent as usize
        };
        for _storm in 0..2 {
            for _ in 0..dice.random_range(1..25) {
                let Some(area) = model.random_area(dice) else { continue };
                let kind = dice
                    .random_bool(0.55)
                    .then(|| if model.pads.is_empty() { 0 } else { dice.random_range(0..3) });
                model.set(area, kind);
                field.edit(area, kind.map_or(Ground::SOLID, |kind| grounds[kind]));
                let reachable = model.flood();
                assert_safe(&field, &model, &reachable, seed);
                for _ in 0..*[0, 1, 2, 9, 30].choose(dice).unwrap() {
                    tick(&mut field, &model, &reachable);
                }
            }
            let (reachable, mut work) = (model.flood(), 0);
            while field.is_repairing() {
                work += tick(&mut field, &model, &reachable);
                assert!(work <= 12 * model.nodes().len(), "seed {seed}: the work is not linear");
            }
            assert_exact(&field, &model, seed);
        }
    }
}

#[test]
fn the_sealing_test_agrees_with_a_flood_fill_however_stale_the_field() {
    let (mut sealing, mut harmless) = (0, 0);
    for seed in 0..300 {
        let dice = &mut dice(seed);
        let mut model = Model::random(dice);
        let (mut field, _) = model.field(1);
        for _ in 0..12 {
            let Some(area) = model.random_area(dice) else { continue };
            let before = model.flood();
            model.set(area, None);
            let after = model.flood();
            for &node in &before {
                assert_eq!(
                    field.graph().would_strand(area, [state(&field, node)]),
                    !after.contains(&node),
                    "seed {seed}, {area:?}, {node:?}"
                );
            }
            let seals = before.difference(&after).any(|node| !area.contains(node.0));
            *if seals { &mut sealing } else { &mut harmless } += 1;
            field.edit(area, Ground::SOLID);
        }
    }
    assert!(sealing > 100 && harmless > 100, "the cases are one-sided: {sealing} and {harmless}");
}

/// The copy is made afresh from a memo whenever the dice say, at rest or not.
#[test]
fn a_recalled_field_repairs_in_step_and_every_change_is_in_the_journal() {
    for seed in 0..200 {
        let dice = &mut dice(seed);
        let model = Model::random(dice);
        let (origin, grounds) = model.field(dice.random_range(1..60));
        let (mut field, mut copy) = (origin.clone(), origin.clone());
        let picture = |field: &FlowField| {
            let look =
                |state| (field.distance(state), field.arrow(state), field.awaits_repair(state));
            Vec::from_iter(model.nodes().into_iter().map(|node| (node.0, look(state(field, node)))))
        };
        for _ in 0..60 {
            let (before, version) = (picture(&field), field.version());
            if let Some(area) = model.random_area(dice).filter(|_| dice.random_bool(0.25)) {
                let ground = *[Ground::SOLID, Ground::SOLID, grounds[0], grounds[1], grounds[2]]
                    .choose(dice)
                    .unwrap();
                [&mut field, &mut copy].into_iter().for_each(|field| field.edit(area, ground));
            }
            if dice.random_bool(0.2) {
                copy = FlowField::recall(&origin, copy.memo(&origin));
            }
            assert_eq!(
                (field.repair(), field.memo(&origin), picture(&field)),
                (copy.repair(), copy.memo(&origin), picture(&copy)),
                "seed {seed}"
            );
            for (_, (cell, _)) in
                before.into_iter().zip(picture(&field)).filter(|(old, new)| old != new)
            {
                assert!(
                    field
                        .changed_since(version)
                        .any(|(first, last)| Area::from(cell).meets(first, last)),
                    "seed {seed}, {cell}"
                );
            }
        }
    }
}

/// On small boards, the first side to be searched finishes before the others have begun.
#[test]
fn the_sealing_test_agrees_with_a_flood_fill_on_large_boards() {
    let mut sealing = 0;
    for seed in 0..30 {
        let (dice, size) = (&mut dice(seed), Size::new(50, 40));
        let exits = Vec::from_iter(
            Vec::from_iter(size.cells()).sample(dice, 1 + seed as usize % 3).copied(),
        );
        let rock: HashSet<Cell> =
            size.cells().filter(|cell| dice.random_bool(0.36) && !exits.contains(cell)).collect();
        let graph =
            Graph::new(
                size,
                1,
                |cell| if rock.contains(&cell) { Ground::SOLID } else { Ground::FLOOR },
            )
            .with_exits(exits.clone());
        let reach = |site: Option<Area>| -> HashSet<Cell> {
            let is_open =
                |cell| !rock.contains(&cell) && !site.is_some_and(|site| site.contains(cell));
            exits.iter().flat_map(|&exit| size.region(exit, is_open)).collect()
        };
        let before = Vec::from_iter(size.cells().filter({
            let all = reach(None);
            move |cell| all.contains(cell)
        }));
        for &corner in before.sample(dice, 25) {
            let site = Area::new(corner, dice.random_range(1..=3));
            if exits.iter().any(|&exit| site.contains(exit)) {
                continue;
            }
            let (cut, after) = (graph.cut(site), reach(Some(site)));
            sealing += u32::from(cut.is_some());
            for &cell in before.iter().filter(|&&cell| !site.contains(cell)) {
                assert_eq!(
                    cut.as_ref().is_some_and(|cut| cut.strands(graph.state(cell, 0))),
                    !after.contains(&cell),
                    "seed {seed}, {site:?}, {cell}"
                );
            }
        }
    }
    assert!(sealing > 100, "only {sealing} sealed anything");
}

#[test]
fn a_sealed_pocket_becomes_unreachable_in_linear_work() {
    let size = Size::new(60, 60);
    let ground = |cell: Cell| if cell.x == 1 && cell.y > 0 { Ground::SOLID } else { Ground::FLOOR };
    let mut field =
        FlowField::new(Graph::new(size, 1, ground).with_exits([Cell::new(0, 0)]), u32::MAX);
    field.edit(Cell::new(1, 0).into(), Ground::SOLID);
    assert!(field.repair() as usize <= 5 * size.count());
    assert!(!field.is_repairing());
    let inside = field.graph().state(Cell::new(40, 40), 0);
    assert_eq!((field.distance(inside), field.next(inside)), (None, Next::Wait));
}
