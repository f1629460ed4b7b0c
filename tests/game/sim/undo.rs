//! The order of undo, its price, and redo.

use longway::grid::{Cell, Facing};
use longway::session::{Session, Site, line};
use longway::sim::{Order, Refusal, Replay, Targeting, TowerChange, TowerId};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::by_cell::ByCell;
use crate::support::{
    TestRng, assert_survives_saving, level_text, open_map, read_level, seeded, test_rules,
};

fn session() -> Session {
    session_with_gold(100_000)
}

fn session_with_gold(gold: u64) -> Session {
    let waves = r#"waves: [(health: 50, groups: [(creep: "walker", count: 1)])]"#;
    let text = level_text(&open_map(30, 9), &format!("gold: {gold}, lives: 1000, {waves}"));
    Session::new(read_level(&text, &test_rules()), &Replay::default())
}

fn drag(session: &mut Session, tower: &str, from: Cell, to: Cell) {
    let rules = session.simulation().rules();
    session.build(&line(Site::new(rules.tower_named(tower).unwrap(), from, rules), to));
    session.give_orders();
}

fn change(session: &mut Session, tower: TowerId, change: TowerChange) {
    session.change(tower, change);
    session.give_orders();
}

/// All that the player has made, but for the towers' ids.
fn maze(session: &Session) -> Vec<String> {
    let mut towers = Vec::from_iter(session.simulation().towers().map(|tower| {
        let settings = (tower.targeting, tower.facing, tower.spot);
        format!("{:?} {} {} {settings:?}", tower.kind, tower.area.corner, tower.level)
    }));
    towers.sort();
    towers
}

fn random_deed(session: &mut Session, rng: &mut TestRng) {
    let mut cell = || Cell::new(rng.random_range(2..26), rng.random_range(0..8));
    let (from, spot) = (cell(), cell());
    let towers = Vec::from_iter(session.simulation().towers().map(|tower| tower.id));
    let changes = [
        TowerChange::Sell,
        TowerChange::Upgrade,
        TowerChange::Upgrade,
        TowerChange::Fork,
        TowerChange::Target(*Targeting::ALL.choose(rng).unwrap()),
        TowerChange::Turn(*Facing::ALL.choose(rng).unwrap()),
        TowerChange::Aim(Some(spot)),
    ];
    if let Some(&tower) = towers.choose(rng).filter(|_| rng.random_ratio(3, 4)) {
        change(session, tower, *changes.choose(rng).unwrap());
    } else {
        let kind = ["wall", "gun", "laser", "catapult", "conveyor"].choose(rng).unwrap();
        drag(session, kind, from, from.offset(rng.random_range(0..3), 0));
    }
}

#[test]
fn undo_and_redo_walk_through_every_maze_that_there_has_been() {
    for seed in 0..20 {
        let (mut session, rng) = (session(), &mut seeded(seed));
        let state = |session: &Session| (maze(session), session.simulation().status().gold);
        let mut states = vec![state(&session)];
        for _ in 0..60 {
            random_deed(&mut session, rng);
            states.push(state(&session));
        }
        states.dedup();
        assert_survives_saving(session.simulation());
        for earlier in states.iter().rev().skip(1) {
            session.order(Order::Undo).unwrap();
            assert_eq!(state(&session), *earlier, "seed {seed}");
        }
        for later in &states[1..] {
            session.redo().unwrap();
            session.give_orders();
            assert_eq!(state(&session), *later, "seed {seed}");
        }
        assert_eq!(session.redo(), Err(Refusal::NothingToRedo));
    }
}

#[test]
fn the_price_that_undo_shows_is_the_one_that_it_takes() {
    let (mut free, mut costly) = (0, 0);
    for seed in 0..10 {
        let (mut session, rng) = (session(), &mut seeded(seed));
        session.order(Order::SendWave).unwrap();
        for _ in 0..60 {
            let before = session.simulation().status().gold as i64;
            random_deed(&mut session, rng);
            let spent = before - session.simulation().status().gold as i64;
            (0..*[0, 0, 5, 200].choose(rng).unwrap()).for_each(|_| session.playthrough.tick());
            let (game, gold) = (session.simulation(), session.simulation().status().gold as i64);
            let (price, is_alone) =
                (game.undo_preview(0).price, gold == before - spent && spent != 0);
            if rng.random_bool(0.5) && session.order(Order::Undo).is_ok() {
                let after = session.simulation().status().gold as i64;
                assert_eq!(after - gold, price.gold, "seed {seed}");
                assert!(!is_alone || before - after == price.loss as i64, "seed {seed}");
                *if price.loss == 0 { &mut free } else { &mut costly } += 1;
            }
        }
    }
    assert!(free > 20 && costly > 5, "{free} and {costly}");
}

#[test]
fn a_drag_keeps_its_place_when_its_waiting_builds_go_up() {
    let mut session = session();
    session.order(Order::SendWave).unwrap();
    while !session.simulation().creeps().any(|(_, position, _)| position.now.cell().x == 4) {
        session.playthrough.tick();
    }
    drag(&mut session, "wall", Cell::new(4, 2), Cell::new(4, 6));
    drag(&mut session, "wall", Cell::new(20, 0), Cell::new(20, 1));
    assert_eq!(session.simulation().waiting_builds().count(), 1);
    (0..90).for_each(|_| session.playthrough.tick());
    let counts = [(); 2].map(|()| {
        let count = session.simulation().towers().count();
        session.order(Order::Undo).unwrap();
        count
    });
    assert_eq!((counts, session.simulation().towers().count()), ([7, 5], 0));
}

#[test]
fn undo_takes_back_a_players_retargeting_but_passes_over_that_of_a_released_replay() {
    let at = Cell::new(5, 0);
    for is_released in [false, true] {
        let mut session = session();
        drag(&mut session, "gun", at, at);
        change(&mut session, TowerId(1), TowerChange::Upgrade);
        let retarget = TowerChange::Target(Targeting::Last);
        match is_released {
            true => session.order(ByCell::Target { at, choice: Targeting::Last }.order()).unwrap(),
            false => change(&mut session, TowerId(1), retarget),
        }
        session.order(Order::Undo).unwrap();
        let gun = session.simulation().tower_at(at).unwrap();
        let expected = if is_released { (0, Targeting::Last) } else { (1, Targeting::First) };
        assert_eq!((gun.level, gun.targeting), expected);
    }
}

#[test]
fn a_new_build_or_a_rewind_leaves_nothing_to_redo() {
    let mut session = session();
    session.order(Order::SendWave).unwrap();
    for rewinds in [false, true] {
        drag(&mut session, "wall", Cell::new(9, 0), Cell::new(9, 2));
        session.order(Order::Undo).unwrap();
        assert_eq!(session.redoable().len(), 3);
        match rewinds {
            true => session.rewind(0),
            false => drag(&mut session, "wall", Cell::new(12, 0), Cell::new(12, 0)),
        }
        assert_eq!(session.redo(), Err(Refusal::NothingToRedo));
    }
}

#[test]
fn a_redo_that_cannot_be_afforded_is_kept() {
    let rules = test_rules();
    let mut session = session_with_gold(rules[rules.tower_named("gun").unwrap()].cost);
    drag(&mut session, "gun", Cell::new(9, 0), Cell::new(9, 0));
    session.order(Order::SendWave).unwrap();
    (0..200).for_each(|_| session.playthrough.tick());
    session.order(Order::Undo).unwrap();
    assert_eq!((session.redo(), session.redoable().len()), (Err(Refusal::NoGold), 1));
}
