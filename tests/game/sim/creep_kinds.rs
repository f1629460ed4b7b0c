//! The creeps that do more than walk.

use longway::level::Rules;
use longway::sim::Event;

use crate::support::{Game, lone, one_wave};

const ROAD: &str =
    "####..#################### ####..#################### S________________________E";

#[test]
fn frost_slows_a_walker_and_not_a_strider() {
    let delay = |creep: &str| {
        let mut game = lone(ROAD, creep);
        game.build("frost", 4, 0).unwrap();
        game.duration() - lone(ROAD, creep).duration()
    };
    assert_eq!(["walker", "strider"].map(delay), [60, 0]);
}

#[test]
fn a_splitter_leaves_a_brood_with_its_waves_health_and_the_wave_waits_for_them() {
    let mut game = Game::new(
        ROAD,
        &one_wave(r#"(creep: "splitter", count: 1)"#).replace("(groups", "(health: 0.5, groups"),
    );
    game.build("gun", 4, 0).unwrap();
    game.send();
    let Event::Died { at, .. } = game.await_event(|event| matches!(event, Event::Died { .. }))
    else {
        unreachable!()
    };
    assert_eq!(game.healths(), [50; 3]);
    assert!(game.creeps().all(|(_, position, _)| position.now == at));
    game.sell(4, 0).unwrap();
    game.finish();
    assert_eq!((game.status().kills, game.status().lives), (1, 100_000 - 3));
}

#[test]
fn healers_mend_others_each_second_and_do_not_add_up() {
    let mut game = Game::new(
        ROAD,
        &one_wave(
            r#"(creep: "walker", count: 1), (creep: "healer", count: 2, every: 0, delay: 1)"#,
        ),
    );
    game.build("gun", 4, 0).unwrap();
    game.send();
    game.await_event(|event| matches!(event, Event::Landed { .. }));
    game.sell(4, 0).unwrap();
    let mut healths = Vec::new();
    for _ in 0..3 {
        game.await_event(|event| matches!(event, Event::Healed { .. }));
        healths.push(game.healths()[0]);
    }
    assert_eq!(healths, [94, 98, 100]);

    let mut alone = lone(ROAD, "healer");
    alone.build("gun", 4, 0).unwrap();
    alone.send();
    alone.await_event(|event| matches!(event, Event::Landed { .. }));
    alone.sell(4, 0).unwrap();
    alone.run(300);
    assert_eq!(alone.healths(), [90]);
}

#[test]
fn a_boss_is_its_kind_multiplied() {
    let mut game = lone(ROAD, "boss armoured");
    game.send();
    game.tick();
    assert_eq!(game.healths(), [2000]);
    game.finish();
    assert_eq!(game.status().lives, 100_000 - 10);
    assert!(game.status().tick.abs_diff(2 * lone(ROAD, "armoured").duration()) <= 2);
}

#[test]
fn every_kind_has_a_boss_that_keeps_its_nature() {
    let rules = Rules::standard();
    for creep in rules.creeps.iter().filter(|creep| !creep.is_boss()) {
        let boss = &rules[rules.creep_named(&format!("boss {}", creep.name)).unwrap()];
        let nature = |of: &longway::level::CreepRules| {
            (of.flies, of.steady, of.raids, of.armour, of.splits.is_some(), of.heals.is_some())
        };
        assert!(
            nature(boss) == nature(creep) && boss.health > creep.health && boss.mass > creep.mass,
            "{}",
            creep.name
        );
    }
}
