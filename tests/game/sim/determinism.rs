//! The same level, rules, seed and orders give the same state, however they are played.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use longway::level::Rules;
use longway::level::campaign::LEVELS;
use longway::session::{Session, TimeRequest};
use longway::sim::{Order, Replay, SIMULATION_VERSION, TimedOrder, TowerChange, play_out};
use longway::source::Source;
use rand::RngExt;

use crate::support::orders::{RULES, melee, random_order};
use crate::support::{seeded, solution};

#[test]
fn speed_and_frame_rate_do_not_change_the_game() {
    let (level, replay) = (Arc::new(LEVELS[1].load()), solution(LEVELS[1]));
    let expected = play_out(level.clone(), replay.clone(), None).hash;
    let rng = &mut seeded(1);
    for (speed, frames) in
        [(1, 16_667..16_668), (8, 16_667..16_668), (1, 100..90_000), (8, 100..900_000)]
    {
        let mut session = Session::new(level.clone(), &replay);
        session.request(TimeRequest::Speed(speed.into()));
        while !session.is_over() {
            session.request(if rng.random_bool(0.05) {
                TimeRequest::Pause
            } else {
                TimeRequest::Resume
            });
            session.advance(Duration::from_micros(rng.random_range(frames.clone())));
        }
        assert_eq!(format!("{:016x}", session.simulation().hash()), expected, "at {speed}x");
    }
}

/// This stops compiling when an order is added, so that it is added to `random_order` too.
const fn number_of(order: &Order) -> usize {
    match order {
        Order::Place { .. } => 0,
        Order::Change { .. } => 1,
        Order::Undo => 2,
        Order::SendWave => 3,
        Order::Difficulty(_) => 4,
        Order::RepairBudget(_) => 5,
        Order::Rebuild => 6,
        Order::Hint => 14,
        Order::Send { .. } | Order::Concede => {
            panic!("only `random_match_order` has a match's orders")
        }
        Order::ByCell(_) => match order.change() {
            None => 7,
            Some(TowerChange::Sell) => 8,
            Some(TowerChange::Upgrade) => 9,
            Some(TowerChange::Fork) => 10,
            Some(TowerChange::Target(_)) => 11,
            Some(TowerChange::Turn(_)) => 12,
            Some(TowerChange::Aim(_)) => 13,
        },
    }
}

/// A resumed game has other entities in another order, so this also shows that neither matters.
#[test]
fn saving_and_loading_at_any_tick_changes_nothing_that_follows() {
    let (mut carried_out, mut fired) = ([0; 15], BTreeSet::new());
    for seed in 0..16 {
        let rng = &mut seeded(seed);
        let (mut straight, mut reloaded) = (melee(), melee());
        for tick in 0..900 {
            if rng.random_bool(0.3) || tick == 100 {
                let order = if tick == 100 { Order::SendWave } else { random_order(rng) };
                let verdict = straight.give(order.clone());
                carried_out[number_of(&order)] += u32::from(verdict.is_ok());
                assert_eq!(verdict, reloaded.give(order));
            }
            if rng.random_bool(0.04) {
                reloaded.reload();
                assert_eq!(straight.hash(), reloaded.hash(), "seed {seed}");
            }
            straight.tick();
            reloaded.tick();
        }
        assert!(straight.status().kills > 0);
        assert_eq!(straight.snapshot(), reloaded.snapshot(), "seed {seed}");
        fired.extend(
            straight.towers().filter(|tower| tower.shots > 0).map(|tower| &RULES[tower.kind].name),
        );
    }
    assert!(carried_out.iter().all(|&count| count > 0), "{carried_out:?}");
    assert_eq!(fired.len(), RULES.towers.iter().filter(|tower| tower.hits().is_some()).count());
}

/// The hash must be the same on every machine. If you meant to change how the game plays or how it is laid
/// out, raise `SIMULATION_VERSION` and the rooms' `VERSION`, put the new values here, and run `./dev solve` in case the winning replays no longer win.
#[test]
fn the_hash_is_pinned() {
    let (mut game, rng) = (melee(), &mut seeded(7));
    game.send();
    for _ in 0..400 {
        _ = game.give(random_order(rng));
        game.run(3);
    }
    let versions = (SIMULATION_VERSION, longway::room::protocol::VERSION);
    assert_eq!((versions, &*format!("{:016x}", game.hash())), ((13, 11), "04895d2d81af9807"));
}

#[test]
fn a_replay_reads_back_as_it_was_written() {
    let rng = &mut seeded(3);
    let orders = (0..200).map(|tick| TimedOrder {
        tick,
        player: rng.random_range(0..3),
        order: random_order(rng),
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

    let rng = &mut crate::support::seeded(0);
    for _ in 0..100_000 {
        let side: i32 = rng.random_range(2..23_000);
        let x = rng.random_range(0..1 << 28);
        // The squares of the first pair add up to one less than a square.
        for (x, y) in [(2 * side * side, 2 * side), (x, 0), (x, side), (x, x / 3)] {
            let point = Point::new(Fixed(x), Fixed(y));
            let square = i64::from(x).pow(2) + i64::from(y).pow(2);
            assert_eq!(i64::from(point.length().0), square.isqrt());
        }
    }
}
