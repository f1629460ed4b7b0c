//! The field's rules, against a model of the board.

use std::collections::HashSet;

use longway_field::field::{FlowField, FlowFields, Graph, Ground, Next, SavedField};
use longway_field::grid::{Area, Cell, Size};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::board_model::{Model, Node, state};
use crate::rules::{assert_exact, assert_safe, edit, shifting_board};
use crate::seeded;

#[test]
fn storms_of_overlapping_edits_keep_the_rules() {
    for seed in 0..crate::cases(550) {
        let (rng, shifts) = (&mut seeded(seed), seed % 550 >= 400);
        let mut model =
            if shifts { shifting_board(rng, Size::new(18, 11)) } else { Model::random(rng) };
        let budget = *[1, 1, 2, 3, 5, 13, 100].choose(rng).unwrap();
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
            for _ in 0..rng.random_range(1..25) {
                let Some(area) = model.random_area(rng) else { continue };
                let kind = rng.random_bool(0.55).then(|| {
                    if model.pads.is_empty() && !shifts { 0 } else { rng.random_range(0..4) }
                });
                model.set(area, kind);
                edit(&mut field, area, kind.map_or(Ground::SOLID, |kind| grounds[kind]), shifts);
                let reachable = model.flood();
                assert_safe(&field, &model, &reachable, seed);
                for _ in 0..*[0, 1, 2, 9, 30].choose(rng).unwrap() {
                    tick(&mut field, &model, &reachable);
                }
            }
            let (reachable, mut work) = (model.flood(), 0);
            while field.is_repairing() {
                work += tick(&mut field, &model, &reachable);
                assert!(
                    work <= 16 * model.nodes().len() + 500,
                    "seed {seed}: the work is not linear"
                );
            }
            assert_exact(&field, &model, seed);
        }
    }
}

/// The copy is made afresh from a memo whenever the dice say, at rest or not.
#[test]
fn a_recalled_field_repairs_in_step_and_every_change_is_in_the_journal() {
    for seed in 0..crate::cases(280) {
        let (rng, shifts) = (&mut seeded(seed), seed % 280 >= 200);
        let model =
            if shifts { shifting_board(rng, Size::new(70, 10)) } else { Model::random(rng) };
        let (origin, grounds) = model.field(rng.random_range(1..60));
        let (mut field, mut copy) = (origin.clone(), origin.clone());
        let picture = |field: &FlowField| {
            let look =
                |state| (field.distance(state), field.arrow(state), field.awaits_repair(state));
            Vec::from_iter(model.nodes().into_iter().map(|node| (node.0, look(state(field, node)))))
        };
        for _ in 0..60 {
            let (before, version) = (picture(&field), field.version());
            let spares_exits = |area: &Area| !model.exits.iter().any(|&exit| area.contains(exit));
            if let Some(area) =
                model.random_area(rng).filter(spares_exits).filter(|_| rng.random_bool(0.25))
            {
                let ground = *[Ground::SOLID, Ground::SOLID, grounds[0], grounds[1], grounds[2]]
                    .choose(rng)
                    .unwrap();
                [&mut field, &mut copy]
                    .into_iter()
                    .for_each(|field| edit(field, area, ground, shifts));
            }
            if rng.random_bool(0.2) {
                assert_eq!(
                    copy.save(&origin).validate(&origin, copy.graph()),
                    Ok(()),
                    "seed {seed}"
                );
                copy = FlowField::restore(&origin, copy.save(&origin));
            }
            assert_eq!(
                (field.repair(), field.save(&origin), picture(&field)),
                (copy.repair(), copy.save(&origin), picture(&copy)),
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

/// The first build casts rays, which need room, and must give way to mud, belts, doors and pads.
#[test]
fn a_new_field_points_along_the_first_shortest_move() {
    for seed in 0..crate::cases(150) {
        let rng = &mut seeded(seed);
        let size = Size::new(rng.random_range(8..45), rng.random_range(8..25));
        let (rock, rough) = (rng.random_range(0.0..0.3), rng.random_range(0.0..0.03));
        let mut spots = Vec::from_iter(Vec::from_iter(size.cells()).sample(rng, 12).copied());
        let (exits, doors) = (spots.split_off(10), spots.split_off(6));
        let pads = spots.chunks(2).map(|pair| ((pair[0], 0), (pair[1], 1))).collect();
        let kind = |cell: Cell| {
            let kind = if rng.random_bool(rough) { rng.random_range(1..3) } else { 0 };
            (exits.contains(&cell) || !rng.random_bool(rock)).then_some((cell, kind))
        };
        let kinds = size.cells().filter_map(kind).collect();
        let model = Model { size, colours: 2, kinds, exits, pads, doors };
        let (expected, (field, _)) = (model.distances(), model.field(1));
        for node in model.nodes() {
            let (own, distance) = (state(&field, node), expected.get(&node).copied());
            assert_eq!(field.distance(own), distance, "seed {seed}, {node:?}");
            let first = model.moves(node).into_iter().find(|(to, cost)| {
                expected.get(to).is_some_and(|beyond| Some(beyond + cost) == distance)
            });
            let first = first.map(|(to, _)| state(&field, to));
            assert_eq!(field.route(own).nth(1), first, "seed {seed}, {node:?}");
        }
    }
}

/// Repair takes short cuts where there is open floor all round, which small boards seldom have.
#[test]
fn overlapping_edits_on_open_ground_end_exact() {
    for seed in 0..crate::cases(40) {
        let (rng, size) = (&mut seeded(seed), Size::new(26, 20));
        let mut spots = Vec::from_iter(Vec::from_iter(size.cells()).sample(rng, 8).copied());
        let (exits, pads) = (spots.split_off(6), vec![((spots[0], 0), (spots[1], 0))]);
        let mut model = Model {
            size,
            colours: 1,
            kinds: size.cells().map(|cell| (cell, 0)).collect(),
            exits,
            pads,
            doors: spots.split_off(2),
        };
        let (mut field, grounds) = model.field(rng.random_range(1..80));
        let mut built = Vec::new();
        for step in 1..=60 {
            let area = built.pop_if(|_| rng.random_bool(0.4));
            let kind = if area.is_some() {
                Some(0)
            } else {
                rng.random_bool(0.15).then(|| rng.random_range(1..3))
            };
            if let Some(area) =
                area.or_else(|| model.random_area(rng).inspect(|&area| built.push(area)))
            {
                model.set(area, kind);
                field.edit(area, kind.map_or(Ground::SOLID, |kind| grounds[kind]));
            }
            (0..rng.random_range(0..6)).for_each(|_| _ = field.repair());
            if step % 20 == 0 {
                field.settle();
                assert_exact(&field, &model, seed);
            }
        }
    }
}

/// Walls go across routes, so that long branches rise. Some turn so many arrows that the front takes over.
#[test]
fn shifting_ends_in_the_field_that_a_fresh_build_gives() {
    for seed in 0..crate::cases(150) {
        let rng = &mut seeded(seed);
        let mut model = shifting_board(rng, Size::new(60, 45));
        let (origin, grounds) = model.field(*[3, 40, 600, u32::MAX].choose(rng).unwrap());
        let (mut field, cells) = (origin.clone(), Vec::from_iter(model.size.cells()));
        for _ in 0..25 {
            let route =
                Vec::from_iter(field.route(state(&field, (*cells.choose(rng).unwrap(), 0))));
            let middle = field.graph().cell(*route.choose(rng).unwrap());
            let (reach, (dx, dy)) =
                (*[0, 0, 2, 12].choose(rng).unwrap(), *[(0, 1), (1, 0)].choose(rng).unwrap());
            let kind = rng.random_bool(0.2).then(|| rng.random_range(0..3));
            for cell in (-reach..=reach).map(|step| middle.offset(step * dx, step * dy)) {
                if model.size.contains(cell) && !model.exits.contains(&cell) {
                    model.set(cell.into(), kind);
                    edit(
                        &mut field,
                        cell.into(),
                        kind.map_or(Ground::SOLID, |kind| grounds[kind]),
                        true,
                    );
                }
            }
            (0..rng.random_range(0..20)).for_each(|_| _ = field.repair());
            assert_eq!(field.save(&origin).validate(&origin, field.graph()), Ok(()), "seed {seed}");
            if rng.random_bool(0.6) {
                field.settle();
            }
        }
        field.settle();
        assert_exact(&field, &model, seed);
    }
}

#[test]
fn a_doctored_round_of_shifting_is_refused_or_does_no_harm() {
    let (mut refused, mut accepted) = (0, 0);
    for seed in 0..crate::cases(300) {
        let rng = &mut seeded(seed);
        let model = shifting_board(rng, Size::new(20, 12));
        let (origin, _) = model.field(7);
        let mut field = origin.clone();
        for area in Vec::from_iter((0..4).filter_map(|_| model.random_area(rng))) {
            edit(&mut field, area, Ground::SOLID, true);
        }
        (0..rng.random_range(1..16)).for_each(|_| _ = field.repair());
        let sound = postcard::to_allocvec(&field.save(&origin)).unwrap();
        for _ in 0..60 {
            // The round's own figures and lists are at the end.
            let mut bytes = sound.clone();
            let from = if rng.random_bool(0.7) { bytes.len().saturating_sub(120) } else { 0 };
            let at = rng.random_range(from..bytes.len());
            bytes[at] ^= 1 << rng.random_range(0..7);
            let Ok(saved) = postcard::from_bytes::<SavedField>(&bytes) else { continue };
            if saved.validate(&origin, field.graph()).is_err() {
                refused += 1;
                continue;
            }
            accepted += 1;
            let mut loaded = FlowField::restore(&origin, saved);
            for area in Vec::from_iter((0..3).filter_map(|_| model.random_area(rng))) {
                edit(&mut loaded, area, *[Ground::SOLID, Ground::FLOOR].choose(rng).unwrap(), true);
                loaded.repair();
            }
            loaded.settle();
            assert!(!loaded.is_repairing(), "seed {seed}");
        }
    }
    assert!(refused > 1000 && accepted > 1000, "{refused} and {accepted}");
}

#[test]
fn a_saved_repair_is_sound_over_ground_that_its_origin_never_had() {
    let graph = Graph::new(Size::new(30, 20), 1, |_| Ground::FLOOR).with_exits([Cell::new(8, 2)]);
    let origin = FlowField::new(graph, 20);
    let mut field = origin.clone();
    field.edit(Area::new(Cell::new(13, 9), 3), Ground::costing(5.0));
    field.repair();
    assert!(field.is_repairing());
    assert_eq!(field.save(&origin).validate(&origin, field.graph()), Ok(()));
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

#[test]
fn several_destinations_each_keep_the_rules_under_one_budget() {
    let mut shared_ticks = 0;
    for seed in 0..crate::cases(150) {
        let rng = &mut seeded(seed);
        let board = Model::random(rng);
        let is_plain = |cell: &Cell| {
            board.kinds.contains_key(cell) && board.pads.iter().all(|(pad, _)| pad.0 != *cell)
        };
        let (open, count) =
            (Vec::from_iter(board.size.cells().filter(is_plain)), rng.random_range(2..=9));
        let exits = Vec::from_iter(open.sample(rng, count).copied());
        let mut models =
            Vec::from_iter(exits.iter().map(|&exit| Model { exits: vec![exit], ..board.clone() }));
        let (budget, grounds) = (*[1, 2, 3, 7, 40].choose(rng).unwrap(), board.field(1).1);
        let mut fields =
            FlowFields::new(models.iter().map(|model| model.field(1).0.graph().clone()), budget);
        let origin = fields.clone();

        let mut tick = |fields: &mut FlowFields, models: &[Model]| {
            let versions = Vec::from_iter(fields.iter().map(FlowField::version));
            let spent = fields.repair();
            assert!(spent == budget || spent < budget && !fields.is_repairing(), "seed {seed}");
            let worked =
                fields.iter().zip(versions).filter(|(field, before)| field.version() != *before);
            shared_ticks += usize::from(worked.count() > 1);
            if seed % 5 == 0 {
                fields
                    .iter()
                    .zip(models)
                    .for_each(|(field, model)| assert_safe(field, model, &model.flood(), seed));
            }
            spent as usize
        };
        for _ in 0..rng.random_range(1..15) {
            let area = board
                .random_area(rng)
                .filter(|area| !exits.iter().any(|&exit| area.contains(exit)));
            let Some(area) = area else { continue };
            let kind = rng.random_bool(0.5).then_some(0);
            models.iter_mut().for_each(|model| model.set(area, kind));
            fields.edit(area, kind.map_or(Ground::SOLID, |kind| grounds[kind]));
            for _ in 0..*[0, 1, 9, 30].choose(rng).unwrap() {
                tick(&mut fields, &models);
            }
            fields
                .iter()
                .zip(&models)
                .for_each(|(field, model)| assert_safe(field, model, &model.flood(), seed));
        }
        let (mut restored, mut work) = (FlowFields::restore(&origin, fields.save(&origin)), 0);
        while fields.is_repairing() {
            work += tick(&mut fields, &models);
            restored.repair();
            assert!(
                work <= (16 * board.nodes().len() + 500) * models.len(),
                "seed {seed}: the work is not linear"
            );
        }
        assert_eq!(restored.save(&origin), fields.save(&origin), "seed {seed}");
        fields.iter().zip(&models).for_each(|(field, model)| assert_exact(field, model, seed));
        assert!(fields.busiest_tick() <= budget);
    }
    assert!(shared_ticks > 1000);
}

#[test]
fn edits_that_keep_one_field_busy_do_not_starve_another() {
    let board = Graph::new(Size::new(9, 9), 1, |_| Ground::FLOOR);
    let mut fields =
        FlowFields::new([0, 8].map(|x| board.clone().with_exits([Cell::new(x, 4)])), 1);
    let mut turns = [0, 0];
    for tick in 0..100 {
        fields.edit(Cell::new(4, 4).into(), [Ground::SOLID, Ground::FLOOR][tick % 2]);
        let before = [0, 1].map(|index| fields[index].version());
        fields.repair();
        (0..2).for_each(|index| turns[index] += fields[index].version() - before[index]);
    }
    assert_eq!(turns, [50, 50]);
}
