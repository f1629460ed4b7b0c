//! What the real window keeps: games, their replays, and settings.

use serde_json::json;

use crate::desktop::Desktop;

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
    for key in ["standing", "towers", "creeps", "wave", "replay", "paused"] {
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
    assert_eq!((&rewound["standing"]["lives"], &rewound["paused"]), (&json!(20), &json!(true)));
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
