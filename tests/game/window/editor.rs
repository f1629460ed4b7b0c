//! Making levels in the real window, with a text editor at work on the same file.

use crate::support::desktop::{Desktop, click, drag};
use crate::support::{level_text, one_wave, open_map};

#[test]
fn a_scripted_level_is_made_saved_changed_by_hand_and_reopened() {
    let mut desktop = Desktop::open(&["edit"], &[]);
    desktop.input("key l");
    drag(&desktop, (10.5, 0.5), (10.5, 13.5));
    desktop.expect_text("has no route to an exit");
    desktop.input("key ctrl+z");
    drag(&desktop, (10.5, 0.5), (10.5, 11.5));
    desktop.expect_text("route 27.1");
    desktop.press("objective");
    click(&desktop, 3.5, 2.5);
    desktop.press("door");
    drag(&desktop, (10.5, 6.5), (10.5, 7.5));
    desktop.press_all(&["objective 1", "objective: name"]);
    desktop.input("key ctrl+a type key");
    desktop.press_all(&["Waves", "wave 1", "group 1: creep", "pick raider"]);
    desktop.expect_text("1 stop in 13.9 s, proved shortest");
    desktop.input("key ctrl+s");
    desktop.press("save here");
    desktop.expect_text("Saved");
    let saved = desktop.read("my-level.ron");
    assert!(
        saved.contains(r#"(name: "door 1", at: [(10, 6), (10, 7)], needs: ["key"])"#),
        "{saved}"
    );

    let by_hand =
        saved.replace("    waves: [", "    lives: 3, // harsh\n    waves: [ /* more to come */");
    desktop.save_by_hand("my-level.ron", &by_hand);
    desktop.expect_source("// harsh");
    desktop.input("key F2");
    desktop.wait("the playtest", |state| {
        state["screen"] == "Playing" && state["status"]["lives"] == 3
    });
    desktop.input("key F2");
    desktop.wait("the editor", |state| state["screen"] == "Editor");

    desktop.launch(&["edit", "my-level.ron"]);
    click(&desktop, 0.5, 0.5);
    desktop.input("key ctrl+s");
    desktop.expect_text("Saved");
    assert_eq!(desktop.read("my-level.ron"), by_hand.replacen("\"..........#", "\"#.........#", 1));
}

#[test]
fn unsaved_work_survives_a_crash_and_overwrites_nothing_unasked() {
    let text = level_text("S... ...E", &one_wave(r#"(creep: "walker", count: 1)"#));
    let mut desktop = Desktop::open(&["edit", "a.ron"], &[("a.ron", &text)]);
    click(&desktop, 3.5, 0.5);
    desktop.wait("the draft", |_| desktop.read("longway/drafts.ron").contains("S..#"));
    let theirs = format!("// theirs\n{text}");
    desktop.save_by_hand("a.ron", &theirs);
    desktop.expect_text("has changed on disk");

    desktop.launch(&["edit", "a.ron"]);
    desktop.press("restore 0");
    let mine = desktop.expect_source("S..#");
    desktop.press_all(&["save", "cancel", "save"]);
    assert_eq!(desktop.read("a.ron"), theirs);
    desktop.press("replace it");
    desktop.wait("the draft to go", |_| !desktop.read("longway/drafts.ron").contains("S..#"));
    assert_eq!(desktop.read("a.ron"), mine);
}

#[test]
fn play_follows_its_file_and_keeps_the_last_good_level() {
    let text = level_text("S...E", &one_wave(r#"(creep: "walker", count: 1)"#));
    let desktop = Desktop::open(&["play", "a.ron"], &[("a.ron", &text)]);
    desktop.save_by_hand("a.ron", &text.replace("S...E", "S.....E"));
    desktop.expect_text("route 6.0");
    desktop.save_by_hand("a.ron", &text.replace("walker", "wakler"));
    desktop.expect_text("did you mean \"walker\"");
    desktop.expect_text("route 6.0");
    std::fs::write(desktop.home.path().join("a.ron"), &text).unwrap();
    desktop.wait("the mended level", |state| state["routes"][0] == 4.0 && state["dialog"] == false);
}

#[test]
fn a_saved_file_keeps_the_maze_and_its_link_is_copied_and_opened() {
    let wave = r#"(groups: [(creep: "runner", count: 1)], rest: 600)"#;
    let text = level_text(&open_map(12, 7), &format!("waves: [{wave}, {wave}, {wave}]"));
    let desktop = Desktop::open(&["play", "a.ron"], &[("a.ron", &text)]);
    desktop.press("gun");
    click(&desktop, 4.0, 3.0);
    desktop.press_all(&["send", "send"]);
    click(&desktop, 8.0, 3.0);
    desktop.expect_towers(2);
    desktop.save_by_hand("a.ron", &text.replace("Test", "Second try"));
    desktop.expect_text("the start of wave 2, with your maze.");
    desktop.wait("the new version", |state| state["level"] == "Second try");
    desktop.expect_towers(2);

    desktop.press_all(&["menu", "link"]);
    desktop.expect_text("Link copied");
    desktop.press_all(&["title", "my levels", "open link"]);
    desktop.input("key ctrl+v");
    desktop.press("open it");
    desktop.wait("the level of the link", |state| {
        state["screen"] == "Playing" && state["level"] == "Second try"
    });
}
