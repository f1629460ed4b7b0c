//! Playing through a source that takes 200 ms over every order, as a server would.

use std::time::Duration;

use longway::grid::{Cell, Facing};
use longway::session::{Session, TimeRequest, line};
use longway::sim::{Order, Refusal, TowerChange};

use crate::support::delayed::Delayed;
use crate::support::one_wave;
use crate::support::sessions::{run_to, session, site, watch, with_layers};

const FRAME: Duration = Duration::from_millis(20);

fn delayed() -> Session {
    let mut session = session(&one_wave(r#"(creep: "walker", count: 1)"#));
    session.wrap_driver(Delayed::around);
    session
}

/// Returns the results of the verdicts that came meanwhile.
fn run(session: &mut Session, frames: u32) -> Vec<Result<(), Refusal>> {
    for _ in 0..frames {
        session.advance(FRAME);
    }
    session.mailbox.take_verdicts().into_iter().map(|verdict| verdict.result).collect()
}

fn built_and_unbuilt(session: &Session) -> (usize, usize) {
    (session.simulation().towers().count(), session.unbuilt_sites().count())
}

#[test]
fn a_build_is_pending_until_its_verdict_even_while_paused() {
    let mut session = delayed();
    session.request(TimeRequest::Pause);
    session.build(&[site("gun", 2, 0)]);
    session.build(&[site("gun", 3, 0)]);
    assert_eq!((run(&mut session, 9), built_and_unbuilt(&session)), (vec![], (0, 2)));
    assert_eq!(run(&mut session, 1), [Ok(()), Err(Refusal::Unbuildable)]);
    assert_eq!(built_and_unbuilt(&session), (1, 0));
}

#[test]
fn undo_takes_back_one_drag_though_it_is_given_before_any_verdict() {
    let mut session = delayed();
    for x in [4, 8, 12] {
        session.build(&line(site("wall", x, 0), Cell::new(x, x / 2)));
    }
    session.submit(Order::Undo);
    assert!(run(&mut session, 10).iter().all(Result::is_ok));
    assert_eq!(built_and_unbuilt(&session), (3 + 5, 0));
}

#[test]
fn a_drag_across_a_creep_waits_and_is_built_undone_and_replayed_whole() {
    let mut session = delayed();
    session.submit(Order::SendWave);
    while !session.simulation().creeps().any(|(_, position, _)| position.now.cell().x == 4) {
        run(&mut session, 1);
    }
    session.build(&line(site("wall", 4, 2), Cell::new(4, 6)));
    run(&mut session, 10);
    assert_eq!((built_and_unbuilt(&session), session.mailbox.pending().count()), ((4, 1), 0));
    run(&mut session, 50);
    assert_eq!(built_and_unbuilt(&session), (5, 0));
    session.submit(Order::Undo);
    run(&mut session, 10);
    assert_eq!(built_and_unbuilt(&session), (0, 0));

    let mut spectator = watch(&with_layers(&session.record(None), &[]));
    run_to(&mut spectator, u64::MAX);
    assert_eq!(spectator.simulation().hash(), session.simulation().hash());
}

#[test]
fn changes_build_on_those_that_are_pending_and_never_hit_a_replacement() {
    let (mut session, at) = (delayed(), Cell::new(2, 0));
    session.build(&[longway::session::Site { facing: Some(Facing::East), ..site("laser", 2, 0) }]);
    run(&mut session, 10);
    for _ in 0..2 {
        let tower = session.expected_tower(at).unwrap();
        session.change(tower.id, TowerChange::Turn(tower.facing.turned(1)));
    }
    assert_eq!(session.changing_towers().next().unwrap().area.corner, at);
    run(&mut session, 10);
    assert_eq!(session.changing_towers().count(), 0);
    let laser = session.expected_tower(at).unwrap();
    assert_eq!(laser.facing, Facing::West);

    session.change(laser.id, TowerChange::Sell);
    session.build(&[site("gun", 2, 0)]);
    session.change(laser.id, TowerChange::Sell);
    assert_eq!(run(&mut session, 10), [Ok(()), Ok(()), Err(Refusal::NoTower)]);
    assert_eq!(built_and_unbuilt(&session), (1, 0));
}

#[test]
fn a_redone_upgrade_waits_for_the_tower_that_is_redone_before_it() {
    let (mut session, at) = (delayed(), Cell::new(2, 0));
    session.build(&[site("gun", 2, 0)]);
    run(&mut session, 10);
    session.change(session.expected_tower(at).unwrap().id, TowerChange::Upgrade);
    session.change(session.expected_tower(at).unwrap().id, TowerChange::Sell);
    run(&mut session, 10);
    session.build(&[site("wall", 2, 0)]);
    for _ in 0..4 {
        session.submit(Order::Undo);
    }
    run(&mut session, 10);
    assert_eq!(built_and_unbuilt(&session), (0, 0));

    for _ in 0..4 {
        session.redo().unwrap();
    }
    assert_eq!(run(&mut session, 30), [Ok(()); 4]);
    let changes = Vec::from_iter(session.orders()[8..].iter().map(|timed| timed.order.change()));
    assert_eq!(changes, [None, Some(TowerChange::Upgrade), Some(TowerChange::Sell), None]);
    assert_eq!(session.simulation().tower_at(at).unwrap().kind, site("wall", 2, 0).kind);
}

#[test]
fn clicks_that_wait_behind_a_redone_upgrade_are_undone_one_by_one() {
    let (mut session, at) = (delayed(), Cell::new(2, 0));
    session.build(&[site("gun", 2, 0)]);
    run(&mut session, 10);
    session.change(session.expected_tower(at).unwrap().id, TowerChange::Upgrade);
    session.submit(Order::Undo);
    session.submit(Order::Undo);
    run(&mut session, 10);

    session.redo().unwrap();
    session.redo().unwrap();
    session.build(&[site("wall", 4, 0)]);
    session.build(&[site("wall", 5, 0)]);
    assert_eq!(built_and_unbuilt(&session), (0, 3));
    assert_eq!(run(&mut session, 30), [Ok(()); 4]);
    session.submit(Order::Undo);
    run(&mut session, 10);
    assert_eq!(built_and_unbuilt(&session), (2, 0));
}
