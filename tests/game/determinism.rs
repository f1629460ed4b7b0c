//! The same level, rules, seed and orders give the same state, however they are played.

use std::sync::Arc;
use std::time::Duration;

use longway::grid::Cell;
use longway::level::Rules;
use longway::level::campaign::LEVELS;
use longway::session::Session;
use longway::sim::{Order, Replay, SIMULATION_VERSION, Targeting, TimedOrder, play_out};
use longway::source::Source;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::{Dice, Game, dice, one_wave, open_map, solution};

#[test]
fn speed_and_frame_rate_do_not_change_the_game() {
    let (level, replay) = (Arc::new(LEVELS[1].load()), solution(LEVELS[1]));
    let expected = play_out(level.clone(), Rules::standard(), replay.clone(), None).hash;
    let dice = &mut dice(1);
    for (speed, frames) in
        [(1, 16_667..16_668), (8, 16_667..16_668), (1, 100..90_000), (8, 100..900_000)]
    {
        let mut session = Session::new(level.clone(), Rules::standard(), &replay);
        session.speed = speed.into();
        while !session.is_over() {
            session.paused = dice.random_bool(0.05);
            session.advance(Duration::from_micros(dice.random_range(frames.clone())));
        }
        assert_eq!(format!("{:016x}", session.simulation().hash()), expected, "at {speed}x");
    }
}

fn random_order(dice: &mut Dice) -> Order {
    let at = Cell::new(dice.random_range(0..18), dice.random_range(0..11));
    match dice.random_range(0..10) {
        0..5 => Order::Build {
            tower: ["wall", "wall", "gun", "mortar", "frost", "flak"]
                .choose(dice)
                .unwrap()
                .to_string(),
            at,
        },
        5 => Order::Upgrade { at },
        6 => Order::Target { at, choice: *Targeting::ALL.choose(dice).unwrap() },
        7 => Order::Undo,
        _ => Order::Sell { at },
    }
}

fn melee() -> Game {
    let groups = r#"(creep: "walker", count: 30, every: 0.3), (creep: "runner", count: 30, every: 0.3), (creep: "flyer", count: 9)"#;
    let mut game = Game::new(&open_map(18, 11), &format!("repair_budget: 2, {}", one_wave(groups)));
    game.send();
    game
}

/// A resumed game has other entities in another order, so this also shows that neither matters.
#[test]
fn saving_and_loading_at_any_tick_changes_nothing_that_follows() {
    for seed in 0..12 {
        let dice = &mut dice(seed);
        let (mut straight, mut reloaded) = (melee(), melee());
        for _ in 0..900 {
            if dice.random_bool(0.2) {
                let order = random_order(dice);
                assert_eq!(straight.give(order.clone()), reloaded.give(order));
            }
            if dice.random_bool(0.04) {
                reloaded.reload();
                assert_eq!(straight.hash(), reloaded.hash(), "seed {seed}");
            }
            straight.tick();
            reloaded.tick();
        }
        assert!(straight.standing().kills > 0);
        assert_eq!(straight.snapshot(), reloaded.snapshot(), "seed {seed}");
    }
}

/// The hash must be the same on every machine. If you meant to change how the game plays or how it is laid
/// out, raise `SIMULATION_VERSION`, put the new values here, and run `./dev solve` in case the winning replays no longer win.
#[test]
fn the_hash_is_pinned() {
    let (mut game, dice) = (melee(), &mut dice(7));
    for _ in 0..120 {
        _ = game.give(random_order(dice));
        game.run(5);
    }
    assert_eq!((SIMULATION_VERSION, &*format!("{:016x}", game.hash())), (2, "accd7b1fc635f81b"));
}

#[test]
fn a_replay_reads_back_as_it_was_written() {
    let dice = &mut dice(3);
    let orders = (0..200).map(|tick| TimedOrder {
        tick,
        player: dice.random_range(0..3),
        order: random_order(dice),
    });
    let replay = Replay { seed: u64::MAX, ..Replay::of(orders.collect()) };
    assert_eq!(
        Replay::read(&Source::new("a.replay.ron", replay.to_string()), &Rules::standard()),
        Ok(replay)
    );
}

#[test]
fn a_distance_is_the_exact_integer_root_even_beside_a_perfect_square() {
    use longway::grid::{Fixed, Point};
    use rand::RngExt;

    let dice = &mut crate::support::dice(0);
    for _ in 0..100_000 {
        let side: i32 = dice.random_range(2..23_000);
        let x = dice.random_range(0..1 << 28);
        // The squares of the first pair add up to one less than a square.
        for (x, y) in [(2 * side * side, 2 * side), (x, 0), (x, side), (x, x / 3)] {
            let point = Point::new(Fixed(x), Fixed(y));
            let square = i64::from(x).pow(2) + i64::from(y).pow(2);
            assert_eq!(i64::from(point.length().0), square.isqrt());
        }
    }
}
