//! The two forms of a top level.

use longway::grid::{Cell, Facing};
use longway::level::Rules;
use longway::sim::{Order, Refusal, Simulation};

use crate::support::by_cell::ByCell;
use crate::support::*;

#[test]
fn upgrade_takes_the_first_form_and_fork_the_second() {
    let rest = one_wave(r#"(creep: "walker", count: 1)"#);
    let mut game = Game(Simulation::new(
        read_level(&level_text(&open_map(9, 7), &rest), &Rules::standard()),
        0,
    ));
    let at = Cell::new(3, 0);
    let form = |game: &Game| {
        let tower = game.towers().next().unwrap();
        game.rules()[tower.kind].form_name(tower.level).map(str::to_owned)
    };
    game.build("gun", 3, 0).unwrap();
    assert_eq!(game.give(ByCell::Fork { at }.order()), Err(Refusal::NoFork));
    game.give(ByCell::Upgrade { at }.order()).unwrap();
    for (order, name) in
        [(ByCell::Upgrade { at }.order(), "repeater"), (ByCell::Fork { at }.order(), "rifle")]
    {
        game.give(order).unwrap();
        assert_survives_saving(&game);
        assert_eq!((form(&game).as_deref(), game.gold()), (Some(name), 99_925));
        assert_eq!(
            [ByCell::Upgrade { at }.order(), ByCell::Fork { at }.order()]
                .map(|order| game.give(order)),
            [Err(Refusal::TopLevel); 2]
        );
        game.give(Order::Undo).unwrap();
        assert_eq!((form(&game), game.gold()), (None, 99_970));
    }
}

#[test]
fn a_level_keeps_replaces_or_drops_a_fork() {
    let fork = |weapon: &str| {
        let rest = format!(
            r#"rules: (towers: [(name: "gun", weapon: ({weapon}))]), {}"#,
            one_wave(r#"(creep: "walker", count: 1)"#)
        );
        let rules = read_level(&level_text("S.E", &rest), &Rules::standard()).rules.clone();
        rules[rules.tower_named("gun").unwrap()].form_name(3).map(str::to_owned)
    };
    assert_eq!(fork("hits: Air").as_deref(), Some("rifle"));
    assert_eq!(fork(r#"fork: (names: ("a", "b"), figures: (damage: 1))"#).as_deref(), Some("b"));
    assert_eq!(
        [fork("fork: None"), fork("levels: [(damage: 1), (damage: 2), (damage: 3)]")],
        [None, None]
    );
}

/// The damage that the towers do for each piece of gold. The first is at one of its top levels.
fn worth(map: &str, towers: &[(&str, i32, i32)], groups: &str, is_second: bool) -> f64 {
    let rest = one_wave(groups);
    let mut game =
        Game(Simulation::new(read_level(&level_text(map, &rest), &Rules::standard()), 0));
    let gold = game.gold();
    for (index, &(tower, x, y)) in towers.iter().enumerate() {
        let at = Cell::new(x, y);
        game.give(Order::Place {
            tower: tower.to_owned(),
            at,
            facing: Some(Facing::East),
            stroke: None,
        })
        .unwrap();
        game.give(ByCell::Upgrade { at }.order()).unwrap();
        game.give(if index == 0 && is_second {
            ByCell::Fork { at }.order()
        } else {
            ByCell::Upgrade { at }.order()
        })
        .unwrap();
    }
    let price = gold - game.gold();
    game.send();
    game.finish();
    game.towers().map(|tower| tower.damage_dealt).sum::<u64>() as f64 / price as f64
}

#[test]
fn each_form_is_the_best_buy_somewhere() {
    let lane = &open_map(30, 7);
    let short_lane = &format!("{0} ..S{1}E{2} {0}", ".".repeat(30), "_".repeat(9), "#".repeat(17));
    let long_lane = &format!("{0} ..S{1}E {0}", ".".repeat(30), "_".repeat(26));
    let group = |creep: &str, count: u32, every: f64, health: u32| {
        format!(r#"(creep: "{creep}", count: {count}, every: {every}, health: {health})"#)
    };
    let (boss, crowd) = (group("boss armoured", 1, 1.0, 9), group("swarm", 120, 0.1, 5));
    let (file, flock) = (group("walker", 30, 0.4, 30), group("flyer", 20, 0.5, 30));
    let frost_and_guns = [("frost", 12, 1), ("mortar", 10, 1), ("mortar", 14, 1)];
    let cases = [
        (&[("gun", 12, 1)][..], (lane, &crowd), (lane, &boss)),
        (&[("mortar", 12, 1)], (lane, &boss), (lane, &crowd)),
        (&frost_and_guns, (lane, &file), (lane, &boss)),
        (&[("flak", 12, 1)], (lane, &flock), (lane, &file)),
        (&[("laser", 0, 0)], (short_lane, &file), (long_lane, &file)),
    ];
    for (towers, for_first, for_second) in cases {
        for (is_second, (map, groups)) in [(false, for_first), (true, for_second)] {
            let [best, other] =
                [is_second, !is_second].map(|is_second| worth(map, towers, groups, is_second));
            assert!(best > 1.1 * other, "{towers:?} against {groups}: {best}, {other}");
        }
    }
}
