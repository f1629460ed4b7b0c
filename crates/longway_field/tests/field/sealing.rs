//! The sealing test, against a flood fill.

use std::collections::HashSet;

use longway_field::field::{Graph, Ground};
use longway_field::grid::{Area, Cell, Size};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::board_model::{Model, state};
use crate::seeded;

#[test]
fn the_sealing_test_agrees_with_a_flood_fill_however_stale_the_field() {
    let (mut sealing, mut harmless) = (0, 0);
    for seed in 0..300 {
        let rng = &mut seeded(seed);
        let mut model = Model::random(rng);
        let (mut field, _) = model.field(1);
        for _ in 0..12 {
            let Some(area) = model.random_area(rng) else { continue };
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

/// On small boards, the first side to be searched finishes before the others have begun.
#[test]
fn the_sealing_test_agrees_with_a_flood_fill_on_large_boards() {
    let mut sealing = 0;
    for seed in 0..30 {
        let (rng, size) =
            (&mut seeded(seed), if seed < 27 { Size::new(50, 40) } else { Size::new(260, 200) });
        let exits = Vec::from_iter(
            Vec::from_iter(size.cells()).sample(rng, 1 + seed as usize % 3).copied(),
        );
        let rock: HashSet<Cell> =
            size.cells().filter(|cell| rng.random_bool(0.36) && !exits.contains(cell)).collect();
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
        for &corner in before.sample(rng, 25) {
            let site = Area::new(corner, rng.random_range(1..=3));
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
