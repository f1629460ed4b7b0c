//! What the real window keeps: games, their replays, and settings.

use serde_json::json;

use crate::support::desktop::{Desktop, click};
use crate::support::{level_text, one_wave, open_map};

/// Builds one gun in the second level and loses.
fn lose(desktop: &Desktop) {
    ["play", "crossroads", "gun"].into_iter().for_each(|button| desktop.press(button));
    desktop.input(&format!("{} click 1 key Escape key n key n key n", desktop.over(20.0, 9.0)));
    desktop.press("speed 8");
    desktop.expect_text("Defeat");
}

#[test]
fn a_killed_game_is_continued_and_a_damaged_one_is_reported_and_kept() {
    let mut desktop = Desktop::open(&[], &[]);
    ["play", "hard", "crossroads", "gun"].into_iter().for_each(|button| desktop.press(button));
    desktop.input(&format!("{} click 1 key n", desktop.over(5.0, 12.0)));
    desktop.wait("some creeps", |state| state["creeps"].as_u64() > Some(1));
    desktop.input(&format!("key n key space {} click 1", desktop.over(25.0, 4.0)));
    let left = desktop.expect_towers(2);
    desktop.expect_file("longway/shelf", ".ron");
    let save = desktop.expect_file("longway/games", "") + "/game.replay.ron";
    desktop.wait("the save", |_| desktop.read(&save).contains("at: (24, 3)"));

    desktop.launch(&[]);
    desktop.press("continue");
    let found = desktop.wait("the game", |state| state["screen"] == "Playing");
    for key in ["status", "towers", "creeps", "wave", "replay", "paused"] {
        assert_eq!(found[key], left[key], "{key}");
    }

    let damaged = desktop.read(&save)[..900].to_owned();
    desktop.save_by_hand(&save, &damaged);
    desktop.launch(&[]);
    desktop.press("continue");
    desktop.expect_text("is kept as it is");
    assert_eq!(desktop.read(&save), damaged);
}

#[test]
fn a_defeat_is_exported_rewound_watched_and_taken_over() {
    let mut desktop = Desktop::open(&[], &[]);
    lose(&desktop);
    let lost = desktop.state();
    desktop.press("export");
    let exported = desktop.expect_file(".", ".replay.ron");

    ["rewind", "wave 2"].into_iter().for_each(|button| desktop.press(button));
    let rewound = desktop.wait("the rewind", |state| state["wave"] == 1);
    assert_eq!((&rewound["status"]["lives"], &rewound["paused"]), (&json!(20), &json!(true)));
    assert_eq!((&rewound["towers"], &rewound["watching"]), (&lost["towers"], &json!(false)));

    desktop.launch(&["play", &exported]);
    desktop.input("key Down key Down key Down key Down key Down key Down");
    desktop.wait("the same end", |state| state["hash"] == lost["hash"]);
    desktop.press("timeline");
    desktop.wait("the middle", |state| state["hash"].is_null() && state["watching"] == true);
    desktop.press("take over");
    desktop.input(&format!("key 1 {} click 1", desktop.over(28.5, 5.5)));
    desktop.expect_towers(2);
}

#[test]
fn the_keyboard_alone_starts_builds_upgrades_and_rewinds() {
    let desktop = Desktop::open(&[], &[]);
    let enter_on = |name: &str| {
        desktop.wait(name, |state| state["focus"] == name);
        desktop.input("key Return");
    };
    ["play", "first-steps"].into_iter().for_each(enter_on);
    desktop.input("key 2 key Up key Up key Return");
    desktop.expect_towers(1);
    desktop.input("key Escape key u");
    desktop.wait("the upgrade", |state| state["towers"][0]["level"] == 2);
    desktop.input("key 1 key Left key Left key shift+Down key shift+Down key Return");
    desktop.expect_towers(4);
    desktop.input("key n key n key Escape key Escape");
    desktop.wait("the menu", |state| state["focus"] == "resume" && state["wave"] == 2);
    desktop.input("key Tab");
    ["rewind", "wave 2"].into_iter().for_each(enter_on);
    desktop.wait("the rewind", |state| state["wave"] == 1 && state["dialog"] == false);
}

#[test]
fn settings_outlast_the_program() {
    let mut desktop = Desktop::open(&[], &[]);
    let width = desktop.state()["buttons"]["play"][2].as_f64().unwrap();
    ["settings", "motion", "smaller", "key Pause"].into_iter().for_each(|name| desktop.press(name));
    desktop.input("key g");
    desktop.wait("the file", |_| desktop.read("longway/settings.ron").contains("\"G\""));

    desktop.launch(&[]);
    desktop.wait("a smaller title", |state| state["buttons"]["play"][2].as_f64() < Some(width));
    ["play", "crossroads"].into_iter().for_each(|button| desktop.press(button));
    desktop.input("key space");
    assert_eq!(desktop.state()["paused"], false);
    desktop.input("key g");
    desktop.wait("the pause", |state| state["paused"] == true);
}

fn build(desktop: &Desktop, x: f64, y: f64) {
    desktop.input(&format!("key 1 {} click 1 key Escape", desktop.over(x, y)));
}

fn has_button(desktop: &Desktop, name: &str) -> bool {
    desktop.state()["buttons"][name].is_array()
}

#[test]
fn two_windows_lose_none_of_each_others_games_settings_or_drafts() {
    let a = Desktop::open(&[], &[]);
    let b = a.another(&[]);
    a.press_all(&["settings", "motion", "close"]);
    b.press_all(&["play", "hard", "back"]);
    a.wait("both settings", |_| {
        ["Hard", "reduced_motion: true"]
            .iter()
            .all(|words| a.read("longway/settings.ron").contains(words))
    });

    a.press_all(&["play", "crossroads", "pause"]);
    build(&a, 9.5, 3.5);
    b.press("continue");
    b.expect_towers(1);
    build(&a, 11.5, 3.5);
    b.press("pause");
    b.expect_text("separate saved game");
    [&a, &b].iter().for_each(|window| window.press_all(&["menu", "title", "saves"]));
    b.press_all(&["delete 0", "delete"]);
    a.wait("the deletion", |state| state["buttons"]["game 1"].is_null());
    a.press("game 0");
    a.expect_towers(2);

    a.press_all(&["menu", "title", "editor"]);
    click(&a, 0.5, 0.5);
    b.press_all(&["close", "editor", "restore 0"]);
    // The first window still has that work open, and so stores its own copy again.
    b.wait("the other copy", |state| state["buttons"]["drafts"].is_array());
    click(&b, 1.5, 0.5);
    let work = b.expect_source("\"##..");
    a.press_all(&["new", "drafts"]);
    assert!(has_button(&a, "restore 1") && !has_button(&a, "restore 2"));
    a.double_click("discard 0");
    a.press_all(&["keep it", "restore 0"]);
    assert_eq!(a.expect_source("\"#"), work);
}

#[test]
fn a_signal_saves_the_very_tick_and_the_same_level_offers_that_game() {
    let text = level_text(&open_map(16, 9), &one_wave(r#"(creep: "walker", count: 9)"#));
    let mut desktop = Desktop::open(&["play", "a.ron"], &[("a.ron", &text)]);
    build(&desktop, 5.5, 1.5);
    for signal in ["-INT", "-TERM"] {
        let left = desktop.quit_by(signal);
        desktop.launch(&["play", "a.ron"]);
        desktop.press("continue");
        assert_eq!(desktop.expect_towers(1)["status"], left["status"]);
        desktop.press("pause");
    }
}

#[test]
fn rewinding_and_watching_can_be_taken_back_and_leave_one_saved_game() {
    let mut desktop = Desktop::open(&[], &[]);
    lose(&desktop);
    let lost = desktop.state();
    desktop.double_click("rewind");
    assert!(has_button(&desktop, "wave 1") && desktop.state()["hash"] == lost["hash"]);
    desktop.press("wave 2");
    let rewound = desktop.wait("the rewind", |state| state["wave"] == 1);

    desktop.press_all(&["menu", "watch", "menu", "back to my game"]);
    assert_eq!(
        (&desktop.state()["status"], &desktop.state()["watching"]),
        (&rewound["status"], &json!(false))
    );
    desktop.press_all(&["menu", "watch", "take over"]);
    desktop.wait("the game", |state| state["watching"] == false);
    desktop.press_all(&["menu", "title", "saves", "back up"]);
    assert!(has_button(&desktop, "game 0") && !has_button(&desktop, "game 1"));

    // The backup takes the game and its rewinds to another machine.
    let backup = desktop.read(&desktop.expect_file(".", ".backup.ron"));
    desktop = Desktop::open(&["restore", "a.ron"], &[("a.ron", &backup)]);
    desktop.expect_text("Restored");
    desktop.press_all(&["continue", "menu", "rewind"]);
    let state = desktop.state();
    let oldest =
        state["buttons"].as_object().unwrap().keys().rfind(|name| name.starts_with("undo rewind"));
    desktop.press(oldest.unwrap());
    desktop.wait("the defeat", |state| state["hash"] == lost["hash"]);
}
