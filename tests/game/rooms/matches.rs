//! Matches in rooms: the lobby, and what keeps a match between people fair.

use longway::grid::Cell;
use longway::room::protocol::MatchState;
use longway::room::{Status, limits};
use longway::session::{Session, TimeRequest};
use longway::sim::{Opponent, Order, Outcome, Refusal, Replay, Side};
use rand::RngExt;

use super::sync::{assert_one_game, corrupt};
use crate::support::matches::{arena, contest, random_match_order, status};
use crate::support::network::Network;

fn lobby(people: usize) -> Network {
    Network::with_players(arena("gold: 300, lives: 5000", ""), people)
}

fn begin(network: &mut Network) {
    for player in &mut network.players {
        player.client.set_ready(true);
    }
    network.run(0.5);
    assert!(state(network).has_begun);
}

fn match_of(people: usize) -> Network {
    let mut network = lobby(people);
    begin(&mut network);
    network
}

fn state(network: &Network) -> &MatchState {
    network.players[0].client.match_state().unwrap()
}

fn seats(network: &Network) -> Vec<Option<u8>> {
    network.players.iter().map(|player| player.client.seat()).collect()
}

fn tick(network: &Network) -> u64 {
    network.game().simulation().status().tick
}

fn request(network: &mut Network, player: usize, request: TimeRequest) {
    network.players[player].session.request(request);
    network.run(0.5);
}

#[test]
fn a_match_begins_only_when_all_who_play_are_ready_for_the_same_seats() {
    let mut network = lobby(5);
    assert_eq!(seats(&network), [Some(0), Some(1), Some(2), Some(3), None]);
    assert_eq!(network.give(0, Order::place("gun", Cell::new(2, 1))), Err(Refusal::NotBegun));
    request(&mut network, 0, TimeRequest::Speed(2.0));
    for player in 0..3 {
        network.players[player].client.set_ready(true);
    }
    network.run(0.5);
    assert_eq!((state(&network).ready, tick(&network)), ([true, true, true, false], 0));

    for player in [4, 3] {
        network.players[player].client.take_seat(None);
        network.run(0.5);
    }
    network.players[2].client.take_seat(Some(1));
    network.players[1].client.seat_built_in(3, Some(Opponent::Expert));
    network.run(0.5);
    assert_eq!(seats(&network), [Some(0), Some(1), Some(2), None, None], "that seat is taken");
    assert_eq!((state(&network).ready, state(&network).built_in.len()), ([false; 4], 0));

    network.players[2].client.take_seat(Some(3));
    network.run(0.5);
    network.players[0].client.seat_built_in(2, Some(Opponent::Novice));
    network.run(0.5);
    begin(&mut network);
    network.add_player();
    network.run(8.0);
    assert_eq!(seats(&network), [Some(0), Some(1), Some(3), None, None, None]);
    assert_eq!(network.players[2].session.simulation().side(), Side::Second);
    assert_eq!(network.give(5, Order::send("runner")), Err(Refusal::Watching));
    assert!(network.game().orders().iter().any(|timed| timed.player == 2), "the novice plays");
    assert_eq!(network.players[5].session.people.built_in, network.game().people.built_in);
}

#[test]
fn a_lobby_waits_a_while_for_someone_who_is_cut_off() {
    for (seconds, seat) in [(5.0, Some(1)), (limits::SEAT_GRACE.as_secs_f64() + 5.0, None)] {
        let mut network = lobby(2);
        network.players[1].client.set_ready(true);
        network.run(0.5);
        network.players[1].is_offline = true;
        network.cut(1, true);
        for _ in 0..seconds as u32 {
            network.players[0].client.set_ready(true);
            network.run(1.0);
        }
        assert_eq!(state(&network).has_begun, seat.is_none());
        network.players[1].is_offline = false;
        network.run(10.0);
        assert_eq!((state(&network).has_begun, seats(&network)[1]), (true, seat));
    }
}

#[test]
fn someone_alone_plays_the_regular_and_may_pause_and_speed_up_at_will() {
    let mut network = match_of(1);
    assert_eq!(state(&network).built_in, [(1, Opponent::Regular)].into());
    request(&mut network, 0, TimeRequest::Speed(8.0));
    network.run(10.0);
    assert!(contest(network.game().simulation(), Side::Second).sent() > 0);
    request(&mut network, 0, TimeRequest::Pause);
    let paused_at = tick(&network);
    network.run(30.0);
    assert!(paused_at > 4000 && tick(&network) == paused_at);
    assert_one_game(&mut network);
}

#[test]
fn the_room_takes_only_the_level_from_the_host() {
    let mut network = lobby(2);
    let mut ahead = Session::new(arena("gold: 300, lives: 5000", ""), &Replay::default());
    ahead.order(Order::place("gun", Cell::new(2, 1))).unwrap();
    ahead.playthrough.tick();
    let host = &mut network.players[0];
    host.session = ahead;
    host.client.share(&mut host.session).unwrap();
    network.run(1.0);
    assert_eq!((network.game().orders().len(), tick(&network)), (0, 0));
    assert_eq!(network.players[0].session.simulation().hash(), network.game().simulation().hash());
}

#[test]
fn between_people_the_host_has_no_power_over_the_match() {
    let mut network = match_of(2);
    network.players[0].client.set_speed(8.0);
    let guest = network.players[1].client.you().unwrap().id;
    network.players[0].client.remove(guest);
    request(&mut network, 0, TimeRequest::Faster);
    assert_eq!(network.players[0].client.clock().speed, 1.0);
    assert_eq!(*network.players[1].client.status(), Status::Connected);
    for order in [Order::Rebuild, Order::Hint, Order::SendWave] {
        assert_eq!(network.give(0, order), Err(Refusal::NotInMatch));
    }

    let start_again = |network: &mut Network| {
        let host = &mut network.players[0];
        host.session = Session::new(host.session.simulation().level().clone(), &Replay::default());
        host.client.share(&mut host.session).unwrap();
        network.run(1.0);
    };
    start_again(&mut network);
    assert!(network.players[0].notes.last().unwrap().contains("until this match is over"));
    assert!(tick(&network) > 100 && network.players[0].session.is_shared());

    network.give(0, Order::Concede).unwrap();
    start_again(&mut network);
    assert_eq!(
        (state(&network).has_begun, seats(&network), tick(&network)),
        (false, vec![Some(0), Some(1)], 0)
    );
}

#[test]
fn a_pause_is_short_and_counted_and_only_its_own_side_ends_it_early() {
    let mut network = match_of(3);
    let is_paused = |network: &Network| network.players[1].client.clock().is_paused;
    request(&mut network, 0, TimeRequest::Pause);
    request(&mut network, 1, TimeRequest::Resume);
    assert!(is_paused(&network) && network.players[1].notes[0].contains("other side has paused"));
    network.run(limits::PAUSE.as_secs_f64());
    assert!(!is_paused(&network));
    for _ in 1..limits::PAUSES {
        request(&mut network, 0, TimeRequest::Pause);
        assert!(is_paused(&network));
        request(&mut network, 2, TimeRequest::Resume);
    }
    request(&mut network, 2, TimeRequest::Pause);
    assert_eq!((is_paused(&network), state(&network).pauses_left), (false, [0, limits::PAUSES]));
}

#[test]
fn a_novice_stands_in_for_a_minute_in_all_and_then_the_side_concedes() {
    let mut network = match_of(2);
    network.add_player();
    let be_away = |network: &mut Network, seconds: f64| {
        network.players[1].is_offline = true;
        network.run(seconds);
    };
    be_away(&mut network, 35.0);
    assert_eq!((state(&network).stand_in_seconds, seats(&network)[2]), ([None, Some(26)], None));
    assert!(network.game().simulation().board_of(Side::Second).tower_count() > 3);

    network.players[1].is_offline = false;
    network.run(15.0);
    let given = network.game().orders().len();
    network.run(30.0);
    assert_eq!(
        (state(&network).stand_in_seconds, network.game().orders().len()),
        ([None; 2], given)
    );
    assert_eq!(network.give(1, Order::send("fog")), Ok(()));

    be_away(&mut network, 26.0);
    assert_eq!(network.players[0].session.simulation().winner(), Some(Side::First));
    assert!(contest(network.game().simulation(), Side::Second).has_conceded);
}

#[test]
fn a_side_concedes_when_the_last_of_its_people_leaves() {
    let mut network = match_of(3);
    for (leaver, outcome) in [(0, Outcome::Running), (2, Outcome::Won)] {
        network.players[leaver].client.leave();
        network.run(1.0);
        assert_eq!(status(network.players[1].session.simulation(), Side::Second).outcome, outcome);
    }
}

#[test]
fn delay_cuts_watchers_built_in_players_and_a_corrupted_client_end_on_one_hash() {
    let (mut desyncs, mut stand_ins) = (0, 0);
    for seed in 0..crate::support::fuzzing::rounds(6) {
        let mut network = lobby(2 + seed as usize % 3);
        network.players[0].client.seat_built_in(3, Some(Opponent::Expert));
        network.run(0.5);
        begin(&mut network);
        network.rng = crate::support::seeded(seed);
        network.delay = 5..10 + 50 * (seed % 6);
        let mut submitted = [0; 5];
        for _ in 0..3000 {
            let rng = &mut network.rng;
            let (who, roll, order) =
                (rng.random_range(0..5), rng.random_range(0..1000), random_match_order(rng));
            match (network.players.get_mut(who), roll) {
                (None, 0..3) => _ = network.add_player(),
                (Some(player), 0..100) if player.session.is_shared() => {
                    player.session.submit(order);
                    submitted[who] += 1;
                }
                (Some(player), 100..110) => player.session.playthrough.view(Side::BOTH[roll % 2]),
                (Some(player), 110..114) if who == 1 => corrupt(&mut player.session),
                (Some(player), 114..118) => player.is_frozen = !player.is_frozen,
                (Some(_), 118..124) => network.cut(who, roll < 122),
                _ => {}
            }
            network.step();
            stand_ins += usize::from(state(&network).stand_in_seconds != [None; 2]);
        }
        for player in &mut network.players {
            player.is_frozen = false;
        }
        assert_one_game(&mut network);
        for (index, (player, submitted)) in network.players.iter().zip(submitted).enumerate() {
            assert_eq!(player.verdicts.len(), submitted, "seed {seed}");
            assert!(index == 1 || player.desyncs.is_empty(), "seed {seed}");
        }
        assert!(
            Side::BOTH.iter().all(|&side| contest(network.game().simulation(), side).sent() > 0)
        );
        desyncs += network.players[1].desyncs.len();
    }
    assert!(desyncs >= 3 && stand_ins > 0, "{desyncs} {stand_ins}");
}
