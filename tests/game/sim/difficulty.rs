//! Difficulties, endless waves and the sandbox.

use std::num::NonZeroU32;
use std::sync::Arc;

use longway::level::campaign::{ENDLESS, SANDBOX};
use longway::level::{Challenge, Difficulty};
use longway::session::{Packing, Stress};
use longway::sim::{Order, Outcome, Refusal, Replay, Simulation, play_out};

use crate::support::*;

#[test]
fn difficulty_scales_health_and_is_fixed_by_the_first_wave() {
    let healths = Difficulty::ALL.map(|difficulty| {
        let mut game = lone("S...E", "walker");
        game.give(Order::Difficulty(difficulty)).unwrap();
        game.send();
        game.tick();
        assert_eq!(game.give(Order::Difficulty(Difficulty::Easy)), Err(Refusal::TooLate));
        game.healths()[0]
    });
    assert_eq!(healths, [healths[1] / 2, healths[1], healths[1] * 2]);
}

#[test]
fn repeating_waves_come_round_tougher_and_never_overflow() {
    let waves = r#"repeat: 3, waves: [(groups: [(creep: "walker", count: 1)]), (health: 2, groups: [(creep: "walker", count: 1)])]"#;
    let mut game = Game::new("S...E", waves);
    (0..100).for_each(|_| game.send());
    game.tick();
    let healths = game.healths();
    assert_eq!(healths[..6], [1, 2, 3, 6, 9, 18].map(|factor| factor * healths[0]));
    assert_eq!((healths[99], game.finish()), (1 << 31, Outcome::Lost));
}

#[test]
fn raiders_keep_their_tours_on_every_lap() {
    let rest = r#"repeat: 1, script: (objectives: [(name: "a", at: [(2, 0)])]), waves: [(groups: [(creep: "raider", count: 1)])]"#;
    let mut game = Game::new(&open_map(9, 3), rest);
    for _ in 0..3 {
        game.send();
        game.tick();
    }
    assert_eq!(game.raid().plans().count(), 3 + 1);
}

#[test]
fn a_sandbox_costs_nothing_waits_for_each_wave_and_takes_a_budget() {
    let budget = Order::RepairBudget(NonZeroU32::new(3).unwrap());
    assert_eq!(lone("S.E", "walker").give(budget.clone()), Err(Refusal::NotSandbox));
    let mut game = Game(Simulation::new(Arc::new(SANDBOX.load()), 0));
    let before = (game.gold(), game.status().lives);
    game.give(budget).unwrap();
    game.build("laser", 33, 10).unwrap();
    game.send();
    game.run(6000);
    assert_eq!((game.gold(), game.status().lives), before);
    assert_eq!(
        (game.waves().begun(), game.fields().busiest_tick(), game.status().outcome),
        (1, 3, Outcome::Running)
    );
}

#[test]
fn sim_comes_to_an_end_on_levels_that_have_none() {
    let outcomes = [ENDLESS, SANDBOX]
        .map(|entry| play_out(Arc::new(entry.load()), Replay::default(), None).outcome);
    assert_eq!(outcomes, [Outcome::Lost, Outcome::Running]);
}

#[test]
fn the_stress_scene_has_its_towers_and_its_creeps() {
    for packing in [Packing::Spread, Packing::OneCell] {
        let stress = Stress { packing, ..Stress::of(1000) };
        let ticks = Some(60 * u64::from(stress.release_seconds()) + 1);
        let report = play_out(stress.level().into(), stress.opening(), ticks);
        assert_eq!((report.creeps, report.refused), (1000, vec![]));
    }
}

#[test]
fn hard_also_shortens_rests_and_refunds() {
    let wave = r#"(groups: [(creep: "walker", count: 1)])"#;
    let played = |difficulty| {
        let mut game = Game::new(
            &open_map(40, 5),
            &format!("rules: (hard_refund: 40, hard_pace: 50), waves: [{wave}, {wave}]"),
        );
        game.give(Order::Difficulty(difficulty)).unwrap();
        game.build("gun", 30, 0).unwrap();
        game.send();
        game.sell(30, 0).unwrap();
        (game.gold(), game.waves().countdown(0))
    };
    assert_eq!(
        [Difficulty::Normal, Difficulty::Hard].map(played),
        [(95, Some(600)), (86, Some(300))]
    );
}

#[test]
fn a_challenge_is_missed_by_a_sale_or_a_weapon_too_many_but_not_by_a_slip() {
    let mut game =
        Game::new(&open_map(20, 5), &one_wave(r#"(creep: "walker", count: 1, health: 99)"#));
    let kept = |game: &Game| {
        [Challenge::NoSelling, Challenge::Weapons(1)]
            .map(|challenge| game.statistics().keep_to(challenge))
    };
    for x in [0, 4, 17] {
        game.build("gun", x, 0).unwrap();
    }
    game.sell(4, 0).unwrap();
    game.send();
    game.run(100);
    game.sell(17, 0).unwrap();
    game.give(Order::Undo).unwrap();
    assert_eq!(kept(&game), [true, true]);
    game.run_until(|game| game.towers().all(|tower| tower.shots > 1));
    game.sell(0, 0).unwrap();
    game.reload();
    assert_eq!(kept(&game), [false, false]);
}
