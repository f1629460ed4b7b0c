//! Playing in the real window.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::sync::Arc;

use longway::level::Rules;
use longway::level::campaign::LEVELS;
use longway::sim::{Replay, play_out};
use longway::source::Source;
use serde_json::json;

use crate::support::desktop::Desktop;
use crate::support::{level_text, one_wave};

#[test]
fn a_level_is_played_from_the_menu_to_its_result_with_the_mouse() {
    let desktop = Desktop::open(&[], &[]);
    ["play", "first-steps", "gun"].into_iter().for_each(|button| desktop.press(button));
    desktop.input(&desktop.over(9.0, 8.0));
    desktop.expect_text("route 25.0 → 25.8");
    desktop.input(&format!(
        "{} mousedown 1 {} mouseup 1",
        desktop.over(9.0, 6.0),
        desktop.over(9.0, 10.0)
    ));
    assert_eq!(
        desktop.expect_towers(3)["towers"][2],
        json!({"name": "gun", "at": [8, 9], "level": 1, "builder": 0})
    );

    desktop.input("key 1");
    desktop.input(&format!("{} mousedown 1 {}", desktop.over(14.5, 0.5), desktop.over(14.5, 15.5)));
    desktop.expect_text("would block the route");
    desktop.input("mouseup 1");
    desktop.expect_towers(3 + 15);
    desktop.input("key ctrl+z");
    desktop.expect_towers(3);

    desktop.input(&format!("{} click 1", desktop.over(9.0, 6.0)));
    desktop.press("upgrade");
    desktop.wait("the upgrade", |state| state["towers"][0]["level"] == 2);
    ["send", "speed 8"].into_iter().for_each(|button| desktop.press(button));
    desktop.wait("a wave to be beaten", |state| {
        state["wave"].as_u64() > Some(1) && state["status"]["kills"].as_u64() >= Some(5)
    });
    desktop.expect_text("Defeat");

    // What was played by hand, with a real frame rate, is the same game as its replay with no window.
    let state = desktop.state();
    let replay =
        Replay::read(&Source::new("played", state["replay"].as_str().unwrap()), &Rules::standard())
            .unwrap();
    assert_eq!(state["hash"], play_out(Arc::new(LEVELS[0].load()), replay, None).hash);
    desktop.press("restart");
    assert_eq!(desktop.expect_towers(0)["wave"], 0);
}

#[test]
fn damaged_progress_is_reported_and_kept() {
    let desktop = Desktop::open(&[], &[("longway/progress.ron", "Progress(format: 1, best: {")]);
    desktop.expect_text("progress.ron, line 1");
    assert_eq!(desktop.read("longway/progress.ron"), "Progress(format: 1, best: {");
}

#[test]
fn a_raiders_plan_is_shown_previewed_and_proved_again() {
    let desktop = Desktop::open(&[], &[]);
    ["play", "market-day"].into_iter().for_each(|button| desktop.press(button));
    desktop.expect_text("It has no quicker way");
    desktop.input("key space key 2");
    desktop.input(&desktop.over(7.0, 5.0));
    desktop.expect_text("s, in a new order");
    desktop.input("click 1 key Escape");
    desktop.expect_text("still looking for a quicker way");
    desktop.input("key space");
    desktop.expect_text("It has no quicker way");
}

#[test]
fn a_catapult_is_aimed_and_a_laser_turned() {
    let desktop = Desktop::open_drawn(&[], &[]);
    ["play", "return-to-sender", "laser"].into_iter().for_each(|button| desktop.press(button));
    desktop.input(&format!("{} click 1 key Escape key r key 6", desktop.over(29.0, 3.0)));
    desktop.input(&format!("{} click 1 click 1", desktop.over(8.0, 1.0)));
    desktop.press("aim");
    desktop.input(&format!("{} click 1 key n", desktop.over(3.5, 3.5)));
    let replay = desktop.wait("a throw", |state| state["thrown"] != 0)["replay"].to_string();
    assert!(replay.contains("Turn(North)") && replay.contains("Aim((3, 3))"), "{replay}");
}

#[test]
fn on_a_large_map_only_the_cells_that_change_are_uploaded() {
    let mut map = vec![".".repeat(1024); 1024];
    map[2] = format!("S{}E", ".".repeat(1022));
    let level = crate::support::level_text(
        &map.join(" "),
        r#"waves: [(groups: [(creep: "walker", count: 1)])]"#,
    );
    let desktop = Desktop::open(&["play", "large.ron"], &[("large.ron", &level)]);
    let uploaded = || desktop.state()["uploaded"].as_u64().unwrap();
    let before = uploaded();
    desktop.input(&format!("key 1 {}", desktop.over(20.0, 1000.0)));
    assert_eq!(uploaded(), before);
    desktop.input("click 1");
    desktop.expect_towers(1);
    desktop.wait("rest", |state| state["repairing"] == false);
    assert!((1..1024 * 1024 / 20).contains(&(uploaded() - before)), "{}", uploaded() - before);
}

#[test]
fn a_missing_file_dialog_is_explained() {
    let desktop = Desktop::open(&[], &[]);
    desktop.press("open");
    desktop.expect_text("xdg-desktop-portal");
}

#[test]
fn open_offers_a_file_whose_ending_is_in_capitals() {
    // This dialog picks the file, if one of the patterns that it is given matches.
    let zenity = r#"#!/bin/sh
        set -f
        for pattern in $*; do case LEVEL.RON in $pattern) echo "$HOME/LEVEL.RON"; exit; esac; done
        exit 1"#;
    let level = level_text("S..E ....", &one_wave(r#"(creep: "walker", count: 1)"#));
    let desktop = Desktop::open(&[], &[("zenity", zenity), ("LEVEL.RON", &level)]);
    std::fs::set_permissions(desktop.home.path().join("zenity"), Permissions::from_mode(0o755))
        .unwrap();
    desktop.press("open");
    desktop.expect_text("Send wave 1");
}

#[test]
fn the_game_keeps_to_wayland_if_a_library_for_x11_cannot_be_loaded() {
    let desktop = Desktop::open(&[], &[("libXcursor.so.1", ""), ("libXcursor.so", "")]);
    let output = desktop.command().env("LD_LIBRARY_PATH", desktop.home.path()).output().unwrap();
    // There is no compositor here, so trying Wayland is as far as it gets.
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(complaint.contains("Wayland") && !complaint.contains("Xcursor"), "{complaint}");
}
