//! Whole games with no window, in one room on a real server.

use bevy::input::keyboard::Key;
use bevy::prelude::KeyCode;
use longway::platform::Reply;
use longway::room::Invite;
use longway::server::{Config, Server};
use longway::ui::Launch;
use serde_json::json;
use tokio::net::TcpSocket;

use crate::support::headless::Headless;
use crate::support::journeys::{home, invite, join};

fn start_server(address: &str) -> Server {
    Server::start(std::net::TcpListener::bind(address).unwrap(), Config::default()).unwrap()
}

/// Holds a port that refuses connections. No other test is given it, but a server can be started on it.
fn reserve_port() -> (TcpSocket, String) {
    let socket = TcpSocket::new_v4().unwrap();
    socket.set_reuseaddr(true).unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let address = socket.local_addr().unwrap().to_string();
    (socket, address)
}

/// Runs both games until `reached` holds for each.
#[track_caller]
fn both(games: [&mut Headless; 2], what: &str, reached: impl Fn(&Headless) -> bool) {
    let [first, second] = games;
    let began = std::time::Instant::now();
    loop {
        first.frame();
        second.frame();
        if reached(first) && reached(second) {
            return;
        }
        assert!(
            began.elapsed().as_secs() < 120,
            "gave up waiting for {what}: {}\n{}",
            first.state,
            second.state
        );
    }
}

fn saved_games(game: &Headless) -> usize {
    game.app.world().resource::<longway::storage::SavedGames>().list().len()
}

#[test]
fn a_room_from_the_title_to_the_result() {
    let homes = [home(r#"name: "Ann", listen: "127.0.0.1:0""#), home(r#"name: "Bo""#)];
    let host = &mut Headless::open(homes[0].path(), Launch::Title);
    host.press(&["together", "pick level", "crossroads"]);
    let invite = invite(host);
    host.expect_text(&invite.to_string());
    let guest = &mut join(homes[1].path(), &invite);
    host.expect_text("Bo");
    host.press(&["close"]);

    guest.press(&["gun"]);
    guest.over(5.0, 12.0);
    guest.key(KeyCode::KeyG, Key::Character("g".into()));
    host.until("the ping", |host| host.state["room"]["pings"] == 1 && host.shows("▲ Bo"));
    guest.click_board(5.0, 12.0);
    both([host, guest], "the gun", |game| game.state["towers"][0]["builder"] == 1);
    host.press(&["undo"]);
    host.expect_text("nothing to undo");
    host.click_board(5.0, 12.0);
    host.expect_text("Built by ▲");

    // A hint is only for whoever asked, and counts for the game.
    guest.press(&["gun", "hint"]);
    both([host, guest], "the hint", |game| game.state["replay"].as_str().unwrap().contains("Hint"));
    assert!(host.state["hinted_towers"] == json!([]) && guest.state["hinted_towers"] != json!([]));
    guest.press(&["drop hint"]);

    // A menu and a hidden tab pause nobody, and a guest does not set the speed.
    guest.press(&["speed 4"]);
    guest.expect_text("only the host");
    guest.press(&["send", "menu"]);
    guest.app.world_mut().write_message(Reply::Hidden);
    assert!(!guest.has_button("rewind") && guest.shows("the game goes on"));
    both([host, guest], "creeps", |game| game.state["creeps"].as_u64() > Some(1));
    guest.press(&["resume", "pause"]);
    host.expect_text("Paused by Bo");

    host.press(&["menu", "rewind", "wave 1"]);
    both([host, guest], "the rewind", |game| {
        game.state["wave"] == 0 && game.towers() == 1 && game.state["room"]["connected"] == true
    });
    guest.catch_up();
    assert_eq!([saved_games(host), saved_games(guest)], [1, 1]);

    host.press(&["menu", "rewind", "undo rewind 0"]);
    both([host, guest], "the rewind's undoing", |game| game.state["wave"] == 1);
    guest.catch_up();
    host.catch_up();
    assert_eq!([saved_games(host), saved_games(guest)], [1, 1]);

    host.press(&["speed 8", "send", "send", "send", "send"]);
    both([host, guest], "the result", |game| {
        game.shows("Defeat") && game.shows("Bo\n") && game.shows("Ann\n")
    });
    assert_eq!(host.state["hash"], guest.state["hash"]);
    guest.catch_up();
    guest.press(&["watch"]);
    host.catch_up();
    host.press(&["levels", "first-steps"]);
    both([host, guest], "the next level", |game| {
        game.state["level"] == "First Steps" && game.state["watching"] == false
    });

    assert_eq!(host.state["room"]["resyncs"], 0);
    host.press(&["menu", "title"]);
    guest.until("the host's role", |guest| guest.state["room"]["host"] == true);
    assert_eq!((&host.state["room"], &guest.state["room"]["resyncs"]), (&json!(null), &json!(0)));
}

#[test]
fn everyone_gets_the_stars_and_the_save_of_a_game_that_was_saved_alone() {
    let server = start_server("127.0.0.1:0");
    let homes = [home(&format!("server: \"{}\"", server.address())), home("")];
    let host = &mut Headless::open(homes[0].path(), Launch::Title);
    let wave = crate::support::one_wave(r#"(creep: "runner", count: 1)"#);
    host.drop_file("a.ron", &crate::support::level_text("S.E ...", &wave));
    host.press(&["wall"]);
    host.click_board(1.5, 1.5);
    host.press(&["menu", "title", "together", "continue together"]);
    let guest = &mut join(homes[1].path(), &invite(host));
    assert_eq!(
        (&guest.state["paused"], &guest.state["status"]),
        (&json!(true), &host.state["status"])
    );
    host.press(&["close", "speed 8"]);
    guest.press(&["send"]);
    both([host, guest], "the victory", |game| game.shows("Victory"));
    for (game, home) in [host, guest].into_iter().zip(&homes) {
        game.catch_up();
        assert!(
            std::fs::read_to_string(home.path().join("progress.ron")).unwrap().contains("own-")
        );
        assert_eq!(saved_games(game), 1);
    }
}

#[test]
fn when_the_server_dies_the_players_keep_the_game_and_meet_again() {
    let (_port, address) = reserve_port();
    let server = start_server(&address);
    let homes = [home(&format!("server: \"{address}\"")), home("")];
    let host = &mut Headless::open(homes[0].path(), Launch::Named("crossroads".to_owned()));
    host.press(&["gun"]);
    host.click_board(5.0, 12.0);
    host.press(&["menu", "together", "open room"]);
    let guest = &mut join(homes[1].path(), &invite(host));
    drop(server);
    both([host, guest], "the news", |game| {
        game.shows("has been stopped") && game.state["room"].is_null()
    });
    host.catch_up();
    host.press(&["reopen"]);
    host.expect_text("No Longway server was found");
    host.catch_up();
    guest.catch_up();

    let _server = start_server(&address);
    guest.press(&["reopen"]);
    invite(guest);
    host.press(&["reopen"]);
    both([host, guest], "each other", |game| {
        game.state["room"]["members"].as_array().is_some_and(|members| members.len() == 2)
    });
    guest.catch_up();
    guest.press(&["remove 2"]);
    host.expect_text("removed you");
    host.catch_up();
    host.press(&["alone", "gun"]);
    host.until("its own game", |host| host.state["paused"] == true && host.towers() == 1);
    assert_eq!((saved_games(host), host.has_button("room")), (1, false));
}

#[test]
fn with_no_server_the_dialog_says_how_to_get_one() {
    let (_port, unused) = reserve_port();
    let folder = home(&format!("server: \"{unused}\""));
    let game = &mut Headless::open(folder.path(), Launch::Title);
    game.press(&["together", "join"]);
    game.expect_text("Paste your friend's link first");
    game.press(&["pick level", "crossroads"]);
    game.expect_text("No Longway server was found");
    game.catch_up();
    assert!(game.shows("longway serve"));
    game.press(&["close", "gun"]);
    game.click_board(5.0, 12.0);
    assert_eq!((game.towers(), &game.state["room"]), (1, &json!(null)));
}

#[test]
fn escape_gives_up_on_a_server_that_does_not_answer_and_quitting_leaves_a_room() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let folder = home(&format!("server: \"{}\"", silent.local_addr().unwrap()));
    let game = &mut Headless::open(folder.path(), Launch::Named("crossroads".to_owned()));
    game.press(&["menu", "together", "open room"]);
    game.expect_text("Opening the room");
    game.escape();
    assert_eq!((&game.state["room"], &game.state["dialog"]), (&json!(null), &json!(false)));

    let homes = [home(r#"listen: "127.0.0.1:0""#), home("")];
    let host = &mut Headless::open(homes[0].path(), Launch::Title);
    host.press(&["together", "pick level", "crossroads"]);
    join(homes[1].path(), &invite(host)).close_window();
    host.expect_text("Player 2 has left");
}

#[test]
fn a_lost_room_is_opened_again_after_carrying_on_alone_and_after_a_restart_still_locked() {
    let (_port, address) = reserve_port();
    let server = start_server(&address);
    let homes = [home(&format!("server: \"{address}\"")), home(""), home("")];
    let host = &mut Headless::open(homes[0].path(), Launch::Named("crossroads".to_owned()));
    host.press(&["menu", "together", "open room"]);
    let link = invite(host);
    let mut guest = join(homes[1].path(), &link);
    guest.press(&["gun"]);
    guest.click_board(5.0, 12.0);
    host.press(&["lock"]);
    guest.press(&["room"]);
    guest.expect_text("The room is locked");
    guest.catch_up();
    drop(server);
    host.expect_text("has been stopped");
    host.catch_up();
    host.press(&["alone"]);
    drop(guest);

    let guest = &mut Headless::open(homes[1].path(), Launch::Join(link.clone()));
    guest.expect_text("You are out of the room");
    guest.catch_up();
    let _server = start_server(&address);
    guest.press(&["reopen"]);
    assert_eq!(invite(guest), link);
    host.press(&["menu", "together", "reopen"]);
    host.expect_text("The room is open already");
    both([host, guest], "each other", |game| {
        game.state["room"]["members"] == json!(["Player 2", "Player 1"])
    });
    assert_eq!((guest.towers(), &guest.state["room"]["seat"]), (1, &json!(1)));
    Headless::open(homes[2].path(), Launch::Join(link)).expect_text("has locked this room");
}

#[test]
fn a_link_takes_a_player_out_of_their_room_only_if_its_own_answers() {
    let server = start_server("127.0.0.1:0");
    let homes = [(); 2].map(|()| home(&format!("server: \"{}\"", server.address())));
    let [mut player, mut friend] =
        [0, 1].map(|index| Headless::open(homes[index].path(), Launch::Title));
    let links = [(&mut player, "crossroads"), (&mut friend, "first-steps")].map(|(game, level)| {
        game.press(&["together", "pick level", level]);
        invite(game)
    });
    player.app.insert_resource(Launch::Join(Invite::new(server.public_address())));
    player.expect_text("You stay in this room");
    assert_eq!(invite(&mut player), links[0]);
    player.app.insert_resource(Launch::Join(links[1].clone()));
    player.until("the other room", |game| game.state["level"] == "First Steps");
    assert_eq!(invite(&mut player), links[1]);
}
