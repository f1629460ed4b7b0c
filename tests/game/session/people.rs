//! Towers, undo, figures and credit follow a person, and not a seat.

use std::sync::Arc;

use longway::grid::Cell;
use longway::level::Level;
use longway::room::protocol::encode;
use longway::session::{Contribution, Session};
use longway::sim::{Order, PersonId, Refusal, Replay, TowerChange, TowerId};

use crate::support::network::Network;
use crate::support::sessions::{read, resume, run_to, watch};
use crate::support::{level_text, open_map, read_level, test_rules};

fn three_waves() -> Arc<Level> {
    let wave = r#"(groups: [(creep: "walker", count: 1, health: 99)], rest: 600)"#;
    read_level(
        &level_text(&open_map(60, 5), &format!("gold: 999, waves: [{wave}, {wave}, {wave}]")),
        &test_rules(),
    )
}

fn gun(x: i32) -> Order {
    Order::Place { tower: "gun".to_owned(), at: Cell::new(x, 0), facing: None, stroke: None }
}

fn send_every_wave(network: &mut Network, player: usize) {
    for _ in 0..3 {
        network.give(player, Order::SendWave).unwrap();
    }
}

fn saved(session: &Session) -> Session {
    resume(&read(&session.record(None).to_string()))
}

#[test]
fn a_watcher_and_a_latecomer_in_a_free_seat_get_nothing_of_anyone_elses() {
    let mut network = Network::with_players(three_waves(), 4);
    network.give(0, gun(20)).unwrap();
    send_every_wave(&mut network, 1);
    for _ in 0..2 {
        network.add_player();
        network.run(0.5);
    }
    assert_eq!(network.players[5].session.player(), None);
    network.players[0].client.leave();
    network.run(1.0);

    assert_eq!(network.give(4, Order::Undo), Err(Refusal::NothingToUndo));
    network.give(4, gun(30)).unwrap();
    let (latecomer, watcher) = (&network.players[4].session, &network.players[5].session);
    let contributions = latecomer.contributions();
    assert_eq!(
        [0, latecomer.player().unwrap()].map(|player| contributions[&player].towers),
        [1, 1]
    );
    for session in [latecomer, watcher] {
        assert!(!session.is_own_result() && !saved(session).is_own_result());
    }
    let mut alone = saved(watcher);
    assert_eq!(alone.order(Order::Undo), Err(Refusal::NothingToUndo));
    assert!(network.players[1].session.is_own_result());
}

#[test]
fn a_guest_is_the_same_player_in_a_new_window_after_leaving_and_in_their_save() {
    let mut network = Network::with_players(three_waves(), 2);
    network.give(1, gun(20)).unwrap();
    network.give(1, gun(24)).unwrap();
    send_every_wave(&mut network, 0);
    let second_window = network.client(1);
    network.add_player().client = second_window;
    network.run(1.0);
    assert_eq!(network.players[0].client.members().len(), 2);
    assert!(network.players[2].session.is_own_result());

    network.players[2].client.leave();
    network.add_player();
    network.run(1.0);
    let third_window = network.client(1);
    network.add_player().client = third_window;
    network.run(1.0);
    network.give(4, Order::Undo).unwrap();

    let mut alone = saved(&network.players[4].session);
    let names = Vec::from_iter(alone.people.players.values().map(|person| person.name.clone()));
    assert_eq!(
        (alone.player(), alone.is_own_result(), names),
        (Some(1), true, vec!["P0".to_owned(), "P1".to_owned()])
    );
    alone.order(Order::Undo).unwrap();
    assert_eq!(alone.simulation().towers().count(), 0);
}

#[test]
fn a_room_that_a_guest_opens_again_has_the_same_people_and_the_same_lock() {
    let mut network = Network::with_players(three_waves(), 3);
    network.give(0, gun(20)).unwrap();
    network.give(1, gun(24)).unwrap();
    network.players[0].client.remove(3);
    network.players[0].client.lock(true);
    network.run(1.0);

    network.room = None;
    for player in 0..3 {
        network.cut(player, true);
        network.players[player].is_frozen = true;
    }
    let client = network.client(1).with_access(network.players[1].client.access().clone());
    let guest = &mut network.players[1];
    (guest.session, guest.client, guest.is_frozen) = (saved(&guest.session), client, false);
    guest.client.share(&mut guest.session).unwrap();
    network.run(1.0);
    for player in [0, 2] {
        network.players[player].client = network.client(player);
        network.players[player].is_frozen = false;
    }
    network.add_player();
    network.run(1.0);
    assert!(network.goodbye(2).contains("removed") && network.goodbye(3).contains("locked"));
    network.give(0, Order::Undo).unwrap();
    assert_eq!(
        Vec::from_iter(network.game().simulation().towers().map(|tower| tower.builder)),
        [1]
    );
}

#[test]
fn a_new_game_from_a_later_host_gives_everyone_a_number_of_their_own() {
    let mut network = Network::with_players(three_waves(), 4);
    network.players[0].is_offline = true;
    network.run(11.0);
    network.players[0].is_offline = false;
    network.run(3.0);
    let host = &mut network.players[1];
    host.session = Session::new(three_waves(), &Replay::default());
    host.client.share(&mut host.session).unwrap();
    network.run(1.0);
    let numbers =
        Vec::from_iter(network.players.iter().map(|player| player.session.player().unwrap()));
    assert_eq!(numbers, [1, 0, 2, 3]);
}

#[test]
fn nobody_is_sent_another_players_secret() {
    let secret = 0x1234_5678_9abc_def0_1234_5678_9abc_def0_u128;
    let mut network = Network::with_players(three_waves(), 1);
    let client = network.client_of(1, secret);
    network.add_player().client = client;
    network.run(1.0);
    network.give(1, gun(20)).unwrap();
    let host = &network.players[0];
    assert_eq!(host.session.people.number_of(PersonId::of(secret)), Some(1));
    let (known, secret) = (encode(&(host.client.members(), &host.session.people)), encode(&secret));
    assert!(known.windows(6).all(|bytes| *bytes != secret[..6]));
}

#[test]
fn the_result_leaves_out_what_was_undone_and_keeps_what_sold_towers_did() {
    let mut session = Session::new(three_waves(), &Replay::default());
    let change = |change| Order::Change { tower: TowerId(1), change };
    for order in [
        gun(2),
        change(TowerChange::Upgrade),
        change(TowerChange::Upgrade),
        Order::Undo,
        Order::SendWave,
    ] {
        session.order(order).unwrap();
    }
    run_to(&mut session, 300);
    let damage = session.simulation().towers().next().unwrap().damage_dealt;
    for order in [change(TowerChange::Sell), Order::Undo, change(TowerChange::Sell)] {
        session.order(order).unwrap();
    }
    let expected =
        Contribution { towers: 0, damage, kills: 0, upgrades: 1, sales: 1, waves_sent: 1 };
    assert!(damage > 0);
    assert_eq!(session.contributions()[&0], expected);
    session.order(Order::Rebuild).unwrap();
    assert_eq!(session.contributions()[&0], expected);
}

#[test]
fn taking_over_during_a_seek_takes_over_where_the_seek_ends() {
    let mut friend = Session::new(three_waves(), &Replay::default());
    friend.order(Order::SendWave).unwrap();
    run_to(&mut friend, 900);
    let mut session = watch(&friend.record(None));
    session.seek(700);
    assert!(session.seeking_to().is_some());
    session.take_over();
    session.finish_seeking();
    assert_eq!((session.simulation().status().tick, session.is_playing()), (700, true));
}
