//! Everyone in a room ends on one game, whatever the network does.

use std::collections::BTreeMap;
use std::sync::Arc;

use longway::grid::Cell;
use longway::level::campaign::{BuiltInLevel, LEVELS};
use longway::room::protocol::{BoardPoint, Pointer};
use longway::room::{News, Status, pack, unpack};
use longway::session::{Playthrough, Session, TimeRequest};
use longway::sim::{Order, Refusal, Replay, Simulation, Snapshot, play_on};
use longway::source::Source;
use rand::RngExt;

use crate::support::by_cell::ByCell;
use crate::support::network::Network;
use crate::support::orders::{melee, random_order};
use crate::support::solution;

/// Changes a client's state behind its back, as a bug or bad memory would.
pub fn corrupt(session: &mut Session) {
    let game = session.simulation();
    let mut state = serde_json::to_value(game.snapshot().describe(game.level())).unwrap();
    state["score"] = (game.status().score + 1).into();
    let Ok(snapshot) = Snapshot::rebuild(&serde_json::from_value(state).unwrap(), game.level())
    else {
        return;
    };
    let history = Replay { seed: session.seed(), ..Replay::of(session.orders().to_vec()) };
    session.playthrough.skip_to(Playthrough::at(
        Simulation::resume(game.level().clone(), snapshot),
        &history,
        session.checkpoints().to_vec(),
        session.people.clone(),
    ));
}

/// Pauses the room, and checks that everyone has its game and that its orders lead there.
#[track_caller]
pub fn assert_one_game(network: &mut Network) {
    network.run(20.0);
    network.players[0].session.request(TimeRequest::Pause);
    network.run(3.0);
    let room = network.game();
    let (hash, tick) = (room.simulation().hash(), room.simulation().status().tick);
    for (index, player) in network.players.iter().enumerate() {
        assert_eq!(*player.client.status(), Status::Connected, "player {index}");
        assert_eq!(
            (player.session.simulation().hash(), player.session.orders()),
            (hash, room.orders()),
            "player {index}"
        );
        assert_eq!(player.session.mailbox.pending().count(), 0);
    }
    let orders = Replay { seed: room.seed(), ..Replay::of(room.orders().to_vec()) };
    let mut alone = Session::new(room.simulation().level().clone(), &orders);
    alone.seek(u64::MAX);
    alone.finish_seeking();
    while alone.simulation().status().tick < tick {
        alone.playthrough.tick();
    }
    assert_eq!(alone.simulation().hash(), hash);
}

#[test]
fn delay_cuts_late_joins_and_a_corrupted_client_end_on_one_hash_with_each_order_done_once() {
    let (mut desyncs, mut resyncs) = (0, 0);
    for seed in 0..crate::support::fuzzing::rounds(12) {
        let mut network = Network::new(melee().level().clone(), seed);
        network.delay = 5..10 + 40 * (seed % 8);
        network.run(1.0);
        let mut submitted = [0; 4];
        for _ in 0..3000 {
            let rng = &mut network.rng;
            let (who, roll, order) =
                (rng.random_range(0..4), rng.random_range(0..1000), random_order(rng));
            let Some(player) = network.players.get_mut(who) else {
                if roll < 5 {
                    network.add_player();
                }
                network.step();
                continue;
            };
            match roll {
                _ if !player.session.is_shared() => {}
                0..150 => {
                    player.session.submit(order);
                    submitted[who] += 1;
                }
                150..153 => player.session.request(TimeRequest::TogglePause),
                153..160 => player.session.request(TimeRequest::Speed([1.0, 2.0][roll % 2])),
                160..162 if who == 1 => corrupt(&mut player.session),
                162..166 => player.is_frozen = !player.is_frozen,
                166..172 => network.cut(who, roll < 170),
                _ => {}
            }
            network.step();
        }
        for player in &mut network.players {
            player.is_frozen = false;
        }
        assert_one_game(&mut network);

        let mut by_seat: BTreeMap<u8, Vec<&Order>> = BTreeMap::new();
        for timed in network.game().orders() {
            by_seat.entry(timed.player).or_default().push(&timed.order);
        }
        for (player, submitted) in network.players.iter().zip(submitted) {
            let done = player.verdicts.iter().filter(|verdict| verdict.result.is_ok());
            let in_game = by_seat.remove(&player.client.seat().unwrap()).unwrap_or_default();
            assert_eq!(player.verdicts.len(), submitted, "seed {seed}");
            assert_eq!(Vec::from_iter(done.map(|verdict| &verdict.order)), in_game, "seed {seed}");
            resyncs += player.client.resyncs();
        }
        assert!(network.game().orders().len() > 30);
        assert!(
            [0, 2, 3]
                .iter()
                .filter_map(|&sound| network.players.get(sound))
                .all(|player| player.desyncs.is_empty())
        );
        desyncs += network.players.get(1).map_or(0, |player| player.desyncs.len());
    }
    assert!(desyncs >= 5 && resyncs >= 50, "{desyncs} {resyncs}");
}

fn crossroads(players: usize) -> Network {
    Network::with_players(BuiltInLevel::named("crossroads").unwrap().load().into(), players)
}

fn wall(x: i32) -> Order {
    ByCell::Build { tower: "wall".to_owned(), at: Cell::new(x, 12) }.order()
}

#[test]
fn a_desync_is_found_and_mended_within_two_seconds_even_in_a_pause_and_both_states_are_kept() {
    for is_paused in [false, true] {
        let mut network = crossroads(2);
        network.give(0, Order::SendWave).unwrap();
        if is_paused {
            network.players[0].session.request(TimeRequest::Pause);
        }
        network.run(1.0);
        corrupt(&mut network.players[1].session);
        network.run(2.0);
        let player = &network.players[1];
        assert_eq!(
            (
                player.desyncs.len(),
                player.client.resyncs(),
                player.session.simulation().status().score
            ),
            (1, 1, 0)
        );
        let scores = player.desyncs[0].files().map(|(name, text)| {
            let replay =
                Replay::read(&Source::new(name, text), player.session.simulation().rules())
                    .unwrap();
            Session::resume(&replay, None).unwrap().simulation().status().score
        });
        assert_eq!(scores, [1, 0]);
        assert_one_game(&mut network);
    }
}

#[test]
fn leaving_joining_and_changes_of_speed_cause_no_resync_and_a_frozen_player_stalls_nobody() {
    let mut network = crossroads(3);
    network.give(0, Order::SendWave).unwrap();
    network.players[2].is_frozen = true;
    let began = network.players[1].session.simulation().status().tick;
    for speed in [8.0, 1.0, 2.0] {
        network.players[0].session.request(TimeRequest::Speed(speed));
        network.add_player();
        network.run(1.0);
        let leaver = network.players.len() - 1;
        network.players[leaver].client.leave();
        network.players[leaver].is_frozen = true;
        network.run(1.0);
    }
    let ticks = network.players[1].session.simulation().status().tick - began;
    assert!((1260..=1320).contains(&ticks), "{ticks}");
    assert_eq!([0, 1].map(|player| network.players[player].client.resyncs()), [0, 0]);
    assert_eq!(
        network.players[1].news.iter().filter(|news| matches!(news, News::Left(_))).count(),
        3
    );

    network.players[2].is_frozen = false;
    network.run(1.0);
    let ticks = [1, 2].map(|player| network.players[player].session.simulation().status().tick);
    assert!(ticks[0].abs_diff(ticks[1]) < 30, "{ticks:?}");
}

#[test]
fn motion_is_even_through_delay_and_jitter_and_traffic_is_small() {
    let mut network = crossroads(4);
    network.delay = 45..105;
    network.run(5.0);
    let shown = |network: &Network| {
        let session = &network.players[1].session;
        session.simulation().status().tick as f64 + f64::from(session.between_ticks())
    };
    let before = network.bytes_to[1];
    for frame in 0..2000_u16 {
        for player in &mut network.players {
            let at = BoardPoint::new(bevy::math::Vec2::splat(f32::from(frame) / 9.0));
            player.client.point(Some(Pointer { at, holds: Some(1) }));
        }
        let was = shown(&network);
        network.step();
        let pace = (shown(&network) - was) / 0.6;
        assert!((0.85..1.15).contains(&pace), "frame {frame} ran at {pace} times the pace");
    }
    assert_eq!(
        (network.players[1].client.pointers().count(), network.players[1].client.resyncs()),
        (3, 0)
    );
    assert!((network.bytes_to[1] - before) / 20 < 600);
}

#[test]
fn a_rewind_reaches_everyone_and_an_order_from_before_it_is_refused() {
    let mut network = crossroads(2);
    network.give(1, wall(5)).unwrap();
    network.give(0, Order::SendWave).unwrap();
    network.give(1, wall(6)).unwrap();
    let host = &mut network.players[0];
    host.session.rewind(0);
    host.session.finish_seeking();
    host.client.share(&mut host.session).unwrap();
    network.step();
    assert_eq!(network.give(1, wall(7)), Err(Refusal::GameChanged));
    network.give(1, wall(8)).unwrap();
    assert_one_game(&mut network);
    let guest = &network.players[1];
    assert_eq!((guest.new_games, guest.session.simulation().towers().count()), (2, 2));
    assert_eq!(
        (guest.session.shared_id, network.players[0].new_games),
        (network.players[0].session.shared_id, 0)
    );
}

#[test]
fn a_new_game_that_is_lost_in_a_cut_is_sent_again() {
    let mut network = crossroads(2);
    let host = &mut network.players[0];
    host.session = Session::new(LEVELS[0].load().into(), &Replay::default());
    host.client.share(&mut host.session).unwrap();
    host.session.submit(Order::SendWave);
    network.cut(0, true);
    network.run(2.0);
    let game = network.players[1].session.simulation();
    assert_eq!((&*game.level().name, game.waves().begun()), ("First Steps", 1));
}

#[test]
fn after_the_server_dies_each_opens_the_room_again_and_they_meet() {
    let mut network = crossroads(2);
    network.give(1, wall(5)).unwrap();
    network.give(0, Order::SendWave).unwrap();
    network.room = None;
    network.players[1].session.submit(wall(6));
    for player in 0..2 {
        network.cut(player, true);
    }
    network.run(2.0);
    for index in [1, 0] {
        assert_eq!(network.goodbye(index), "no such room");
        let fresh = network.client(index);
        let player = &mut network.players[index];
        player.client.hand_over(&mut player.session);
        player.client = fresh;
        player.client.share(&mut player.session).unwrap();
        network.run(1.0);
    }
    assert_eq!(network.players[1].verdicts.remove(0).result, Err(Refusal::Unanswered));
    assert_eq!(
        network.players.iter().map(|player| player.client.seat()).collect::<Vec<_>>(),
        [Some(0), Some(1)]
    );
    network.give(1, Order::Undo).unwrap();
    assert_one_game(&mut network);
    assert_eq!(network.game().simulation().towers().count(), 0);
}

#[test]
fn every_campaign_game_travels_whole_from_its_middle() {
    for entry in LEVELS {
        let (level, replay) = (Arc::new(entry.load()), solution(*entry));
        let mut session = Session::new(level, &replay);
        session.seek(replay.orders.last().unwrap().tick * 3 / 4);
        session.finish_seeking();
        session.take_over();
        let copy = unpack(&pack(&session), None).unwrap();
        assert_eq!(
            (copy.orders(), copy.checkpoints().len()),
            (session.orders(), session.checkpoints().len())
        );
        let rest = replay.orders[session.orders().len()..].to_vec();
        let [ours, theirs] = [session.playthrough, copy]
            .map(|game| play_on(&mut game.into_simulation(), rest.clone(), Some(600)));
        assert_eq!(ours, theirs, "{}", entry.id);
    }
}
