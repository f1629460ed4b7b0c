//! Matches on the real screens: against a built-in player, and against a friend.

use bevy::input::ButtonState;
use bevy::input::keyboard::Key;
use bevy::prelude::KeyCode;
use longway::ui::Launch;
use serde_json::json;

use crate::support::command::longway;
use crate::support::headless::Headless;
use crate::support::journeys::{home, invite, level};
use crate::support::matches::arena_text;

fn tick(game: &Headless) -> u64 {
    game.state["status"]["tick"].as_u64().unwrap()
}

fn sent(game: &Headless) -> u64 {
    game.state["match"]["sent"][0].as_u64().unwrap()
}

fn wait(game: &mut Headless, ticks: u64) {
    let end = tick(game) + ticks;
    game.until("time to pass", |game| tick(game) >= end);
}

fn concede(game: &mut Headless) {
    game.press(&["menu", "concede", "give up"]);
    game.expect_text("conceded at");
    game.catch_up();
}

#[test]
fn two_presses_start_a_match_that_is_taught_saved_continued_and_counted_once() {
    let folder = home("");
    let game = &mut Headless::open(folder.path(), Launch::Title);
    game.press(&["versus", "novice", "gun"]);
    game.click_board(5.0, 5.0);
    game.press(&["send swarm"]);
    game.expect_text("not unlocked yet");
    game.press(&["speed 8"]);
    game.expect_text("for +1 on every payday");
    game.press(&["send swarm"]);
    game.expect_text("Sending now is gold later");
    game.press(&["menu", "title"]);
    game.until("the save", |game| game.has_button("continue"));
    game.press(&["saves"]);
    game.expect_text("A match against the novice");
    game.escape();
    game.press(&["continue"]);
    game.expect_text("The novice");
    assert_eq!((sent(game), game.towers()), (1, 1));
    game.press(&["speed 8"]);
    game.until("the novice to send", |game| game.state["match"]["sent"][1].as_u64() > Some(2));

    concede(game);
    assert!(game.shows("Defeat") && game.shows("Against the novice: won 0, lost 1"));
    game.press(&["watch", "swap"]);
    assert_eq!((&game.state["side"], &game.state["watching"]), (&json!(1), &json!(true)));
    game.press(&["my game", "menu", "rewind", "wave 1"]);
    concede(game);
    assert!(game.shows("won 0, lost 1"), "a match counts once");
    game.press(&["restart"]);
    game.expect_text("The novice");
    concede(game);
    game.press(&["versus"]);
    game.expect_text("won 0, lost 2");
}

#[test]
fn a_held_key_or_button_repeats_and_the_other_board_takes_no_orders() {
    let folder = home("");
    let game = &mut Headless::open(folder.path(), Launch::Title);
    game.drop_file("a.ron", &arena_text("gold: 1000, lives: 1000", ""));
    game.press(&["gun"]);
    game.click_board(3.0, 2.0);
    wait(game, 600);
    game.key(KeyCode::KeyN, Key::Character("n".into()));
    let hold = |game: &mut Headless, state| {
        game.move_key(KeyCode::Digit1, Key::Character("1".into()), state)
    };
    hold(game, ButtonState::Pressed);
    wait(game, 90);
    hold(game, ButtonState::Released);
    wait(game, 600);
    assert!(
        (3..=4).contains(&sent(game)) && !game.shows("Not done"),
        "the whole stock, and no more"
    );

    let before = sent(game);
    game.press(&["send flyer"]);
    assert_eq!(sent(game), before + 1);
    game.mouse(ButtonState::Pressed);
    wait(game, 70);
    game.mouse(ButtonState::Released);
    game.catch_up();
    assert!(sent(game) >= before + 5);

    game.key(KeyCode::Tab, Key::Tab);
    let theirs = game.state["towers"][0]["at"].clone();
    game.click_board(
        theirs[0].as_f64().unwrap() as f32 + 0.5,
        theirs[1].as_f64().unwrap() as f32 + 0.5,
    );
    game.key(KeyCode::KeyX, Key::Character("x".into()));
    game.expect_text("this is the other side's board");
    assert!(!game.has_button("gun") && !game.has_button("sell"));
    game.press(&["swap"]);
    assert_eq!((&game.state["side"], game.towers()), (&json!(0), 1));
}

#[test]
fn friends_meet_in_a_lobby_play_and_have_a_rematch() {
    let homes = [home(r#"name: "Ann", listen: "127.0.0.1:0""#), home(r#"name: "Bo""#)];
    let host = &mut Headless::open(homes[0].path(), Launch::Title);
    host.press(&["versus", "arena 2", "friends"]);
    let link = invite(host);
    host.expect_text("Start against the regular");
    let guest = &mut Headless::open(homes[1].path(), Launch::Join(link));
    for _ in 0..2 {
        guest.expect_text("Versus: Twin Lanes");
        host.until("the guest", |host| host.shows("Bo") && host.has_button("ready"));
        for game in [&mut *guest, &mut *host] {
            game.catch_up();
            game.press(&["ready"]);
        }
        for game in [&mut *guest, &mut *host] {
            game.until("the match", |game| game.state["dialog"] == false && tick(game) > 0);
            game.catch_up();
        }
        assert_eq!((&host.state["side"], &guest.state["side"]), (&json!(0), &json!(1)));
        assert!(
            !host.has_button("speed 2") && !host.has_button("speed") && !host.has_button("hint")
        );
        host.press(&["menu"]);
        assert!(["rewind", "restart", "levels", "title"].iter().all(|name| !host.has_button(name)));
        host.press(&["resume"]);
        concede(guest);
        host.expect_text("Bo conceded");
        host.catch_up();
        assert_eq!(host.state["hash"], guest.state["hash"]);
        assert!(!guest.has_button("restart"));
        host.press(&["restart"]);
    }
    host.expect_text("Versus: Twin Lanes");
    host.press(&["leave", "versus"]);
    host.expect_text("won 2, lost 0");
}

#[test]
fn continue_goes_back_into_a_match_after_a_crash_and_a_copy_played_alone_does_not_count() {
    let homes = [home(r#"listen: "127.0.0.1:0""#), home("")];
    let mut host = Headless::open(homes[0].path(), Launch::Title);
    host.press(&["versus", "friends"]);
    let mut guest = Headless::open(homes[1].path(), Launch::Join(invite(&mut host)));
    host.until("the guest", |host| host.shows("Player 2"));
    for game in [&mut guest, &mut host] {
        game.until("the lobby", |game| game.has_button("ready"));
        game.catch_up();
        game.press(&["ready"]);
    }
    guest.until("the match", |game| game.state["dialog"] == false && tick(game) > 0);
    guest.catch_up();
    guest.press(&["gun"]);
    guest.click_board(20.0, 4.0);
    guest.until("the gun", |game| game.towers() == 1);
    guest.catch_up();
    drop(guest);

    let guest = &mut Headless::open(homes[1].path(), Launch::Title);
    guest.press(&["continue"]);
    guest.until("the room", |game| game.state["room"].is_object() && game.towers() == 1);
    drop(host);
    guest.until("the room to go", |game| game.has_button("alone"));
    guest.catch_up();
    guest.press(&["alone"]);
    concede(guest);
    assert!(guest.shows("Defeat") && !guest.shows("Against"));
}

#[test]
fn a_newcomer_to_a_duel_takes_a_players_place_and_can_send_from_either_board() {
    let text = arena_text("gold: 500, lives: 8", "harden_at: 30,");
    let duel =
        longway("duel a.ron --players novice,novice --save /dev/stdout", &[("a.ron", &text)]);
    let folder = home("");
    let game = &mut Headless::open(folder.path(), Launch::Title);
    game.drop_file("d.replay.ron", &duel.out);
    wait(game, 200);
    game.press(&["swap", "take over"]);
    concede(game);
    assert!(game.shows("You conceded"));

    game.press(&["watch", "swap", "take over", "pause"]);
    wait(game, 130);
    game.key(KeyCode::Digit1, Key::Character("1".into()));
    game.until("the send", |game| game.state["match"]["sent"][1].as_u64() > Some(0));
}

#[test]
fn a_won_arena_leads_on_in_its_pack_and_is_not_offered_for_holding_out() {
    let first = arena_text(r#"gold: 100, lives: 1, towers: ["wall"]"#, "");
    let files = [("a.ron", first.as_str()), ("b.ron", &level("Second"))];
    let pack = longway("pack a.ron b.ron --output /dev/stdout", &files).out;
    let balanced = longway("balance p.pack.ron", &[("p.pack.ron", &pack)]);
    assert!(balanced.status == 0 && balanced.err.contains("left out"), "{}", balanced.err);
    let folder = home("");
    let game = &mut Headless::open(folder.path(), Launch::Title);
    game.press(&["versus", "novice"]);
    game.drop_file("p.pack.ron", &pack);
    wait(game, 120);
    game.press(&["send flyer", "speed 8"]);
    game.until("the win", |game| game.has_button("next"));
    game.catch_up();
    game.press(&["next"]);
    assert_eq!(game.state["level"], "Second");
    game.press(&["menu", "levels", "hold out"]);
    assert!(game.state["buttons"].as_object().unwrap().keys().all(|name| !name.contains("own-")));
}

#[test]
fn a_level_becomes_an_arena_in_the_editor_and_its_playtest_is_a_match() {
    let folder = home("");
    let game = &mut Headless::open(folder.path(), Launch::Title);
    game.press(&["editor", "arena Yes"]);
    assert!(game.source().contains("versus: ("));
    game.press(&["own sends", "send 1", "send: remove", "add send", "pick healer"]);
    assert!(
        game.source().contains(r#"(creep: "healer", price: 20)"#)
            && !game.source().contains("swarm"),
        "{}",
        game.source()
    );
    game.key(KeyCode::F2, Key::F2);
    game.until("the match", |game| game.has_button("send healer"));
    concede(game);
    game.press(&["editor", "back", "versus"]);
    assert!(!game.shows("lost 1"), "a playtest is not counted");
}
