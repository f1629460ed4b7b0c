//! Saving a level in play keeps the maze.

use std::sync::Arc;

use longway::grid::Cell;
use longway::level::campaign::BuiltInLevel;
use longway::level::{Level, Rules};
use longway::session::{CarryOver, Session};
use longway::sim::{Order, Replay, Simulation, Targeting, TowerChange, TowerId};

use crate::support::by_cell::ByCell;
use crate::support::sessions::run_to;
use crate::support::*;

const WAVES: &str = r#"waves: [(rest: 5, groups: [(creep: "walker", count: 4)]), (rest: 5, groups: [(creep: "walker", count: 5)]),
    (rest: 5, groups: [(creep: "runner", count: 6)]), (groups: [(creep: "walker", count: 7)])]"#;

fn version(change: impl Fn(String) -> String) -> Arc<Level> {
    read_level(
        &change(level_text(&open_map(16, 9), &format!("gold: 90, {WAVES}"))),
        &Rules::standard(),
    )
}

fn maze(game: &Simulation) -> Vec<((i32, i32), u8, Targeting)> {
    let mut towers = Vec::from_iter(
        game.towers().map(|tower| (tower.area.corner.into(), tower.level, tower.targeting)),
    );
    towers.sort_by_key(|tower| tower.0);
    towers
}

/// A game in its third wave, in which towers are changed by id, as input does it.
fn played() -> Session {
    let mut session = Session::new(version(|text| text), &Replay::default());
    let place = |tower: &str, x, y| Order::Place {
        tower: tower.to_owned(),
        at: Cell::new(x, y),
        facing: None,
        stroke: None,
    };
    let change = |tower, change| Order::Change { tower: TowerId(tower), change };
    let orders = [
        (0, place("wall", 2, 0)),
        (0, place("gun", 4, 2)),
        (0, place("gun", 7, 5)),
        (0, place("wall", 12, 0)),
        (40, Order::SendWave),
        (200, change(3, TowerChange::Upgrade)),
        (210, change(4, TowerChange::Sell)),
        (300, Order::SendWave),
        (400, change(2, TowerChange::Target(Targeting::Last))),
        (900, place("gun", 10, 2)),
    ];
    for (tick, order) in orders {
        (session.simulation().status().tick..tick).for_each(|_| session.playthrough.tick());
        session.order(order).unwrap();
    }
    assert_eq!(session.simulation().waves().begun(), 3);
    session
}

#[test]
fn on_the_same_level_it_is_the_game_as_it_stood_at_the_start_of_the_wave() {
    for entry in ["first-steps", "market-day"].map(|name| BuiltInLevel::named(name).unwrap()) {
        let mut old = Session::new(entry.load().into(), &solution(entry));
        run_to(&mut old, 9000);
        old.take_over();
        let wave = old.checkpoints().last().unwrap().clone();
        old.rewind(old.checkpoints().len() - 1);
        old.finish_seeking();
        let (new, missing) = CarryOver::new(&old, entry.load().into()).finish();
        assert!(wave.waves > 2 && missing == 0 && !new.has_begun() && new.clock().is_paused);
        assert_eq!(new.simulation().hash(), old.simulation().hash());
    }
}

#[test]
fn orders_keep_to_their_wave_and_their_tower_when_the_level_changes() {
    let old = played();
    let changes: [fn(String) -> String; 4] = [
        |text| text.replace("count: 4", "count: 9, health: 0.3"),
        |text| text.replace("rest: 5", "rest: 0").replace("gold: 90", "gold: 200"),
        |text| text.replace("rest: 5", "rest: 60"),
        |text| text.replace("gold: 90", r#"gold: 90, rules: (towers: [(name: "wall", cost: 1)])"#),
    ];
    for change in changes {
        let (new, missing) = CarryOver::new(&old, version(change)).finish();
        assert_eq!(
            (new.simulation().waves().begun(), missing, maze(new.simulation())),
            (2, 0, maze(old.simulation()))
        );
    }

    // The first wall is refused, which gives every later tower another id.
    let (new, missing) =
        CarryOver::new(&old, version(|text| text.replacen("\"...", "\"..#", 1))).finish();
    assert_eq!((missing, maze(new.simulation())), (1, maze(old.simulation())[1..].to_vec()));
    assert!(
        new.orders()
            .iter()
            .filter(|timed| matches!(
                timed.order,
                Order::Change { change: TowerChange::Upgrade, .. }
            ))
            .count()
            == 1
    );
}

#[test]
fn a_version_that_is_lost_sooner_or_is_shorter_stops_at_the_wave_that_it_can() {
    let old = played();
    let (lost, _) = CarryOver::new(
        &old,
        version(|text| {
            text.replace("gold: 90", "gold: 90, lives: 1")
                .replace("count: 5", "count: 5, health: 99")
        }),
    )
    .finish();
    assert_eq!(
        (lost.simulation().waves().begun(), lost.is_over(), lost.is_playing()),
        (1, false, true)
    );
    let one_wave =
        |text: String| text.replace(WAVES, r#"waves: [(groups: [(creep: "walker", count: 1)])]"#);
    let (short, missing) = CarryOver::new(&old, version(one_wave)).finish();
    assert_eq!(
        (short.simulation().waves().begun(), missing, maze(short.simulation())),
        (0, 0, maze(old.simulation()))
    );
}

#[test]
fn saving_again_keeps_the_wave_and_brings_back_what_a_mistake_had_dropped() {
    let old = played();
    let (mistaken, missing) =
        CarryOver::new(&old, version(|text| text.replace("gold: 90", "gold: 2"))).finish();
    assert!(missing > 0);
    let (mut mended, missing) = CarryOver::new(&mistaken, version(|text| text)).finish();
    assert_eq!((missing, maze(mended.simulation())), (0, maze(old.simulation())));

    let at = maze(old.simulation())[0].0.into();
    mended.order(ByCell::Sell { at }.order()).unwrap();
    let (again, _) = CarryOver::new(&mended, version(|text| text)).finish();
    assert_eq!(
        (again.simulation().waves().begun(), maze(again.simulation())),
        (2, maze(mended.simulation()))
    );
}
