//! What bosses do of their own accord.

use longway::grid::Cell;
use longway::level::{Difficulty, PowerKind, Rules};
use longway::sim::{Event, Order};

use crate::support::*;

/// A walker with a power, on a board where a fence makes it go down and up again.
fn behind_a_fence(power: &str, fence: &str) -> Game {
    let rules = format!(
        r#"rules: (hard: 100, hard_pace: 50, creeps: [(name: "walker", health: 99999, power: {power})])"#
    );
    let map = format!("S{0}E {1}", ".".repeat(10), vec![".".repeat(12); 13].join(" "));
    let mut game =
        Game::new(&map, &format!("{rules}, {}", one_wave(r#"(creep: "walker", count: 1)"#)));
    let side = game.rules()[game.rules().tower_named(fence).unwrap()].size;
    for y in (0..12).step_by(side as usize) {
        game.build(fence, 2, y).unwrap();
    }
    game.run_until(|game| !game.fields().is_repairing());
    game
}

#[test]
fn a_smash_breaks_a_wall_for_a_short_cut_and_never_a_weapon() {
    let power = "(does: Smash, every: 1, range: 3)";
    let (mut walled, mut armed) = (behind_a_fence(power, "wall"), behind_a_fence(power, "gun"));
    let (gold, long_way) = (walled.gold(), behind_a_fence("None", "wall").duration());
    assert!(
        walled.duration() < long_way - 120 && walled.towers().count() < 12 && walled.gold() == gold
    );
    armed.duration();
    assert_eq!(armed.towers().count(), 6);
}

#[test]
fn a_leap_clears_the_fence() {
    let mut game = behind_a_fence("(does: Leap, every: 1, range: 5)", "gun");
    game.send();
    game.await_event(|event| matches!(event, Event::PowerUsed { does: PowerKind::Leap, .. }));
    assert_survives_saving(&game);
    assert!(game.first().2.air().unwrap().landing.cell().x > 3);
}

#[test]
fn a_jam_silences_the_weapons_in_range_for_three_seconds_and_comes_sooner_on_hard() {
    let jam = |difficulty| {
        let mut game = behind_a_fence("(does: Jam, every: 4, range: 3)", "gun");
        game.give(Order::Difficulty(difficulty)).unwrap();
        let began = game.status().tick;
        game.send();
        game.await_event(|event| matches!(event, Event::PowerUsed { .. }));
        (game.status().tick - began, game)
    };
    let ((usual, mut game), (sooner, _)) = (jam(Difficulty::Normal), jam(Difficulty::Hard));
    assert_eq!(usual - sooner, 120);
    let shots = |game: &Game| {
        [0, 6]
            .map(|y| game.tower_at(Cell::new(2, y)).map(|gun| (gun.jammed > 0, gun.shots)).unwrap())
    };
    let [(is_far_one_jammed, _), (_, before)] = shots(&game);
    game.reload();
    game.run(170);
    assert_eq!((is_far_one_jammed, shots(&game)[1]), (false, (true, before)));
    game.run(20);
    assert!(!shots(&game)[1].0);
}

#[test]
fn every_boss_has_a_power_and_a_new_one_needs_all_its_figures() {
    assert!(Rules::standard().creeps.iter().all(|creep| creep.power.is_some() == creep.is_boss()));
    let complaint = |power: &str| {
        let rest = format!(
            r#"rules: (creeps: [(name: "walker", power: {power})]), {}"#,
            one_wave(r#"(creep: "walker", count: 1)"#)
        );
        complaints("S.E", &rest).concat()
    };
    assert!(complaint("(does: Jam)").contains("give `does`, `every` and `range`"));
    assert!(
        complaint("(does: Jam, every: 0, range: 2)")
            .contains("every must be a whole number from 1")
    );
}
