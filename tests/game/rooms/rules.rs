//! Who may do what in a room, who wins a race, and what a room refuses.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use longway::grid::Cell;
use longway::level::Level;
use longway::room::protocol::{BoardPoint, Goodbye, VERSION, clean_name};
use longway::room::{Invite, RoomCode, ServerAddress, Status};
use longway::session::{Contribution, Session, TimeRequest};
use longway::sim::{Event, Order, Refusal, Replay, TowerChange, TowerId};

use crate::support::network::Network;
use crate::support::{level_text, lone, open_map, read_level, test_rules};

fn level(rest: &str) -> Arc<Level> {
    read_level(&level_text(&open_map(20, 9), rest), &test_rules())
}

fn with_gold(gold: u32) -> Arc<Level> {
    let wave = r#"(groups: [(creep: "walker", count: 1)], rest: 600)"#;
    level(&format!("gold: {gold}, waves: [{wave}, {wave}, {wave}]"))
}

fn place(tower: &str, x: i32, y: i32) -> Order {
    Order::Place { tower: tower.to_owned(), at: Cell::new(x, y), facing: None, stroke: None }
}

const fn change(tower: u64, change: TowerChange) -> Order {
    Order::Change { tower: TowerId(tower), change }
}

fn builders(network: &Network) -> Vec<u8> {
    network.game().simulation().towers().map(|tower| tower.builder).collect()
}

#[test]
fn the_loser_of_a_race_is_told_why_and_by_whom() {
    let mut network = Network::with_players(with_gold(1000), 2);
    let mut race = |first: Order, second: Order| {
        let verdicts = network.race(vec![(0, first), (1, second)]);
        assert_eq!(verdicts[0], (Ok(()), None));
        verdicts[1]
    };
    assert_eq!(race(place("gun", 3, 0), place("gun", 4, 1)), (Err(Refusal::Unbuildable), Some(0)));
    assert_eq!(race(Order::SendWave, Order::SendWave), (Err(Refusal::AlreadyDone), Some(0)));
    assert_eq!(
        race(change(1, TowerChange::Upgrade), change(1, TowerChange::Upgrade)),
        (Err(Refusal::AlreadyDone), Some(0))
    );
    assert_eq!(
        race(change(1, TowerChange::Sell), change(1, TowerChange::Upgrade)),
        (Err(Refusal::NoTower), Some(0))
    );
    assert_eq!(race(place("gun", 3, 0), place("gun", 0, 4)), (Err(Refusal::Unbuildable), None));
    assert_eq!(network.give(1, Order::SendWave), Ok(()));

    let price = test_rules()[test_rules().tower_named("gun").unwrap()].cost;
    let mut network = Network::with_players(with_gold(price as u32), 2);
    let verdicts = network.race(vec![(0, place("gun", 3, 0)), (1, place("gun", 9, 0))]);
    assert_eq!(verdicts[1], (Err(Refusal::NoGold), Some(0)));
}

#[test]
fn a_delayed_sale_never_hits_a_replacement() {
    let mut network = Network::with_players(with_gold(1000), 2);
    network.give(0, place("gun", 3, 0)).unwrap();
    network.players[1].is_offline = true;
    network.players[1].session.submit(change(1, TowerChange::Sell));
    network.give(0, change(1, TowerChange::Sell)).unwrap();
    network.give(0, place("mortar", 3, 0)).unwrap();
    network.players[1].is_offline = false;
    network.run(3.0);
    assert_eq!(
        (network.players[1].verdicts[0].result, builders(&network)),
        (Err(Refusal::NoTower), vec![0])
    );
}

#[test]
fn undo_takes_back_only_ones_own_work_and_the_result_counts_each_players() {
    let mut network = Network::with_players(with_gold(1000), 2);
    for (player, x) in [(0, 3), (0, 6), (1, 9), (0, 12)] {
        network.give(player, place("gun", x, 0)).unwrap();
    }
    network.give(1, change(4, TowerChange::Upgrade)).unwrap();
    network.give(0, Order::Undo).unwrap();
    assert_eq!(builders(&network), [0, 0, 1, 0], "the upgrade is the other player's work");
    network.give(0, Order::Undo).unwrap();
    assert_eq!(builders(&network), [0, 1, 0]);
    network.give(1, Order::SendWave).unwrap();
    let contributions = network.players[0].session.contributions();
    assert_eq!(
        contributions[&1],
        Contribution { towers: 1, upgrades: 1, waves_sent: 1, ..Contribution::default() }
    );
    assert_eq!(contributions[&0].towers, 2);

    let saved = crate::support::sessions::with_layers(
        &network.players[0].session.record(None),
        &[longway::sim::Layer::Description],
    );
    let loaded = Session::resume(&saved, None).unwrap();
    assert_eq!(Vec::from_iter(loaded.simulation().towers().map(|tower| tower.builder)), [0, 1, 0]);
}

#[test]
fn a_sale_that_was_built_over_does_not_block_undo_and_a_waiting_build_keeps_its_cells() {
    let mut game = lone(&open_map(20, 9), "walker");
    for (player, order) in [
        (0, place("wall", 9, 0)),
        (0, place("gun", 3, 0)),
        (0, change(2, TowerChange::Sell)),
        (1, place("wall", 4, 1)),
    ] {
        game.order(player, &order).unwrap();
    }
    game.order(0, &Order::Undo).unwrap();
    assert_eq!(game.events(), [Event::GaveUp { player: 0, reason: Refusal::ChangedByAnother }]);
    for _ in 0..2 {
        game.order(0, &Order::Undo).unwrap();
    }
    assert_eq!(Vec::from_iter(game.towers().map(|tower| tower.builder)), [1]);

    game.send();
    game.run_until(|game| game.creep_count() > 0 && game.first().1.now.cell().x == 6);
    game.order(1, &place("wall", 6, 4)).unwrap();
    assert_eq!(game.order(0, &place("wall", 6, 4)), Err(Refusal::Reserved));
    game.run(200);
    assert_eq!(game.tower_at(Cell::new(6, 4)).unwrap().builder, 1);
}

#[test]
fn anyone_pauses_and_only_the_host_does_the_rest() {
    let mut network = Network::with_players(with_gold(1000), 3);
    let guest = &mut network.players[1];
    guest.session.request(TimeRequest::Faster);
    guest.client.set_speed(4.0);
    guest.client.remove(3);
    guest.client.lock(true);
    guest.client.ping(BoardPoint::new(bevy::math::Vec2::ONE));
    guest.session.request(TimeRequest::Pause);
    assert_eq!(
        network.give(1, Order::Difficulty(longway::level::Difficulty::Easy)),
        Err(Refusal::HostOnly)
    );
    let host = &network.players[0];
    assert_eq!(
        (host.session.clock().speed, host.client.members().len(), host.client.is_locked()),
        (1.0, 3, false)
    );
    assert_eq!(
        (&*host.client.paused_by().unwrap().name, host.notes.last().unwrap().as_str()),
        ("P1", "ping 1")
    );

    let guest = &mut network.players[1];
    guest.session = Session::new(with_gold(5), &Replay::default());
    guest.client.share(&mut guest.session).unwrap();
    network.run(1.0);
    assert!(network.players[1].notes.last().unwrap().starts_with("Only the host"));
    assert_eq!(network.players[1].session.simulation().status().gold, 1000);

    // Two presses within one round trip count as two.
    for _ in 0..2 {
        network.players[0].session.request(TimeRequest::Faster);
        network.step();
    }
    network.players[0].client.remove(3);
    network.run(1.0);
    assert_eq!(
        (network.players[1].session.clock().speed, network.players[1].session.clock().is_paused),
        (4.0, true)
    );
    network.players[2].client = network.client(2);
    network.players[0].client.lock(true);
    network.run(1.0);
    network.add_player();
    network.run(1.0);
    assert!(network.goodbye(2).contains("removed you") && network.goodbye(3).contains("locked"));
}

#[test]
fn further_guests_watch_until_a_seat_is_free_and_the_hosts_role_passes_on() {
    let mut network = Network::with_players(with_gold(1000), 17);
    assert!(network.goodbye(16).contains("full"));
    assert_eq!(network.give(4, place("gun", 3, 0)), Err(Refusal::Watching));

    network.players[0].is_offline = true;
    network.run(5.0);
    assert!(!network.players[1].client.is_host(), "a reload does not cost the host the role");
    network.run(6.0);
    assert!(network.players[1].client.is_host() && network.players[4].client.seat().is_none());
    network.run(20.0);
    network.give(4, place("gun", 3, 0)).unwrap();
    network.players[0].is_offline = false;
    network.run(3.0);
    assert_eq!((builders(&network), network.players[0].client.seat()), (vec![4], None));

    network.players[1].client.leave();
    network.run(0.5);
    assert!(network.players[0].client.is_host());
}

#[test]
fn a_second_window_takes_a_players_place_and_an_empty_room_waits_paused_and_then_expires() {
    let mut network = Network::with_players(with_gold(1000), 1);
    network.give(0, Order::SendWave).unwrap();
    let twin = network.client(0);
    network.add_player().client = twin;
    network.run(1.0);
    assert!(network.goodbye(0).contains("another window") && network.players[1].client.is_host());
    network.give(1, place("gun", 3, 0)).unwrap();

    network.players[0].is_offline = true;
    network.run(1.0);
    let tick = network.game().simulation().status().tick;
    network.run(590.0);
    assert_eq!(
        (network.game().simulation().status().tick, network.players[1].client.status()),
        (tick, &Status::Reconnecting)
    );
    network.run(11.0);
    assert!(network.room.is_none());
}

#[test]
fn a_flood_of_orders_is_refused_and_each_has_its_verdict() {
    let mut network = Network::with_players(with_gold(1000), 2);
    for _ in 0..5000 {
        network.players[1].session.submit(Order::Undo);
    }
    assert_eq!(network.give(0, place("gun", 3, 0)), Ok(()));
    network.run(1.0);
    let verdicts = &network.players[1].verdicts;
    let too_fast =
        verdicts.iter().filter(|verdict| verdict.result == Err(Refusal::TooFast)).count();
    assert!(verdicts.len() == 5000 && (3900..3977).contains(&too_fast), "{too_fast}");
}

#[test]
fn a_game_that_is_too_large_or_too_slow_is_refused_with_the_limit() {
    let mut network = Network::with_players(with_gold(1000), 2);
    let wide =
        level_text(&open_map(513, 512), r#"waves: [(groups: [(creep: "walker", count: 1)])]"#);
    let crowded = level(r#"waves: [(groups: [(creep: "walker", count: 20001)])]"#);
    for (level, words) in
        [(read_level(&wide, &test_rules()), "allows 262144"), (crowded, "allows 20000")]
    {
        let mut session = Session::new(level, &Replay::default());
        assert!(
            network.players[0].client.share(&mut session).unwrap_err().to_string().contains(words)
        );
        let upload = longway::room::protocol::Upload {
            epoch: 1,
            is_paused: false,
            access: Default::default(),
            game: longway::room::pack(&session),
        };
        let refusal =
            longway::room::Room::open(&upload, Duration::ZERO, || Duration::ZERO).err().unwrap();
        assert!(refusal.message.contains(words));
    }

    let swarm = r#"(groups: [(creep: "walker", count: 12000, every: 0)])"#;
    let mut network = Network::with_players(level(&format!("waves: [{swarm}, {swarm}]")), 1);
    for _ in 0..2 {
        network.players[0].session.submit(Order::SendWave);
    }
    network.run(1.0);
    assert!(network.goodbye(0).contains("more than 20000 creeps"));

    static READINGS: AtomicU64 = AtomicU64::new(0);
    let mut network = Network::new(with_gold(1000), 0);
    network.work_done = || Duration::from_millis(100 * READINGS.fetch_add(1, Ordering::Relaxed));
    network.run(3.0);
    assert!(network.goodbye(0).contains("more than 8 ms"));
}

#[test]
fn another_version_is_told_which_side_is_older() {
    assert!(
        Goodbye::for_version(VERSION - 1).unwrap().message.starts_with("Your Longway is older")
    );
    assert!(
        Goodbye::for_version(VERSION + 1)
            .unwrap()
            .message
            .starts_with("The server's Longway is older")
    );
    assert_eq!(clean_name("  <b>\u{1b}[2J\nAnn\u{202e} and many more letters"), "<b>[2JAnn and ma");
}

#[test]
fn a_link_is_read_as_people_copy_it() {
    let code = "0123456789abcdef";
    let link = format!("https://example.org/play/#room={code}");
    for copied in [
        format!(" <{link}>.\n"),
        format!("\"{link}\""),
        format!("come and play: {link} tonight"),
        format!("HTTPS://example.org/play/index.html?from=chat#room={}", code.to_uppercase()),
        format!("https://example.org/play#room={code}"),
    ] {
        let invite = Invite::parse(&copied).unwrap();
        assert_eq!(
            (invite.to_string(), invite.socket_url()),
            (link.clone(), format!("wss://example.org/play/rooms/{code}?version={VERSION}"))
        );
    }
    let elsewhere = Invite::new(ServerAddress::parse("[::1]:8080").unwrap())
        .on_page(ServerAddress::parse("https://example.org").unwrap());
    assert_eq!(Invite::parse(&elsewhere.to_string()), Ok(elsewhere.clone()));
    assert!(elsewhere.socket_url().starts_with("ws://[::1]:8080/rooms/"));
    for (bad, words) in [
        (&link[..link.len() - 2], "cut short"),
        ("example.org", "#room="),
        ("ftp://a/#room=x", "not a server"),
    ] {
        assert!(Invite::parse(bad).unwrap_err().to_string().contains(words));
    }
    assert_ne!(RoomCode::random(), RoomCode::random());
}

#[test]
fn a_reload_keeps_the_room_the_seat_and_the_role_even_alone_in_a_locked_room() {
    let mut network = Network::with_players(with_gold(1000), 1);
    network.players[0].client.lock(true);
    network.give(0, place("gun", 3, 0)).unwrap();
    network.players[0].client = network.client(0);
    network.players[0].is_frozen = true;
    network.step();
    network.cut(0, true);
    network.run(20.0);
    network.players[0].is_frozen = false;
    network.run(1.0);
    network.give(0, place("gun", 6, 0)).unwrap();
    assert_eq!((builders(&network), network.players[0].client.is_host()), (vec![0, 0], true));
}

#[test]
fn a_page_on_https_may_use_http_only_on_its_own_machine() {
    let address = |text: &str| ServerAddress::parse(text).unwrap();
    let (secure, plain) = (address("https://example.org/play"), address("http://example.org"));
    let servers =
        ["example.org", "localhost.example.org", "localhost:8080", "[::1]", "https://example.org"];
    assert_eq!(
        servers.map(|server| address(server).is_forbidden_to(&secure)),
        [true, true, false, false, false]
    );
    assert!(!address("example.org").is_forbidden_to(&plain));
}
