//! Screens, dialogs and input, with no window.

use std::fs;

use bevy::input::ButtonState;
use bevy::input::keyboard::Key;
use bevy::prelude::*;
use longway::editor::Drafts;
use longway::storage::Persisted;
use longway::ui::Launch;
use longway::view::ActiveGame;
use tempfile::tempdir;

use crate::support::delayed::Delayed;
use crate::support::headless::Headless;

fn level(name: &str) -> Launch {
    Launch::Named(name.to_owned())
}

#[test]
fn escape_closes_one_dialog_at_a_time_and_a_dialog_holds_the_game() {
    let folder = tempdir().unwrap();
    let mut game = Headless::open(folder.path(), Launch::Title);
    game.press(&["play"]);
    game.escape();
    assert_eq!(game.state["screen"], "Title");

    game.press(&["play", "crossroads", "send", "menu", "settings", "key Pause"]);
    let tick = game.state["status"]["tick"].clone();
    game.escape();
    assert!(game.has_button("motion") && !game.shows("Press the new key"));
    game.escape();
    assert!(game.has_button("resume") && !game.has_button("motion"));
    assert_eq!(game.state["status"]["tick"], tick);
    game.escape();
    assert_eq!(game.state["dialog"], false);
    assert_ne!(game.state["status"]["tick"], tick);
}

#[test]
fn a_new_game_starts_with_nothing_in_hand_and_the_old_one_is_saved() {
    let folder = tempdir().unwrap();
    let mut game = Headless::open(folder.path(), level("crossroads"));
    game.press(&["gun"]);
    game.click_board(10.0, 4.0);
    game.press(&["menu", "restart"]);
    game.click_board(14.0, 4.0);
    assert_eq!(game.towers(), 0);
    game.press(&["menu", "title", "continue"]);
    game.until("the first game", |game| game.towers() == 1);
}

#[test]
fn the_second_half_of_a_double_click_is_ignored_even_in_the_next_frame() {
    let folder = tempdir().unwrap();
    let mut game = Headless::open(folder.path(), Launch::Title);
    game.point_at("play");
    for _ in 0..3 {
        game.click();
    }
    game.catch_up();
    assert_eq!(game.state["screen"], "Levels");
}

#[test]
fn building_dragging_and_undo_work_when_verdicts_come_late() {
    let folder = tempdir().unwrap();
    let mut game = Headless::open(folder.path(), level("first-steps"));
    game.app.world_mut().resource_mut::<ActiveGame>().session.wrap_driver(Delayed::around);
    game.press(&["wall"]);
    game.over(14.5, 0.5);
    game.mouse(ButtonState::Pressed);
    game.over(14.5, 15.5);
    game.mouse(ButtonState::Released);
    game.frame();
    assert_eq!((game.towers(), game.state["ghosts"].as_u64()), (0, Some(16)));
    game.expect_text("Built 15.");
    assert_eq!((game.towers(), game.state["ghosts"].as_u64()), (15, Some(0)));
    game.press(&["undo"]);
    game.until("the undo", |game| game.towers() == 0);
}

#[test]
fn a_playtest_leads_back_to_the_same_work() {
    let folder = tempdir().unwrap();
    let mut game = Headless::open(folder.path(), Launch::Title);
    game.press(&["editor"]);
    game.click_board(0.5, 0.5);
    let text = game.state["text"].clone();
    for screen in ["Playing", "Editor"] {
        game.key(KeyCode::F2, Key::F2);
        assert_eq!((&game.state["screen"], &game.state["text"]), (&screen.into(), &text));
    }
    game.press(&["playtest", "menu"]);
    assert!(game.shows("a playtest is not saved"));
    game.press(&["editor", "back", "saves"]);
    assert!(!game.has_button("game 0"));
}

#[test]
fn open_work_is_stored_again_when_another_window_discards_its_draft() {
    let folder = tempdir().unwrap();
    let [mut a, mut b] = [(); 2].map(|()| Headless::open(folder.path(), Launch::Title));
    a.press(&["editor"]);
    a.click_board(0.5, 0.5);
    let drafts = |game: &Headless| game.app.world().resource::<Persisted<Drafts>>().drafts.len();
    b.until("the draft", |b| drafts(b) == 1);
    b.press(&["editor", "discard 0", "discard it"]);
    assert_eq!(drafts(&b), 0);
    a.until("the draft again", |_| {
        fs::read_to_string(folder.path().join("drafts.ron")).unwrap().contains("#.")
    });
}

#[test]
fn quitting_asks_first_only_if_work_is_unsaved() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("drafts.ron"), "junk").unwrap();
    let mut game = Headless::open(folder.path(), Launch::Title);
    game.close_window();
    assert!(game.app.should_exit().is_some());

    let mut game = Headless::open(folder.path(), Launch::Title);
    game.press(&["editor"]);
    game.click_board(0.5, 0.5);
    game.close_window();
    assert!(game.app.should_exit().is_none());
    game.press(&["stay", "back", "quit"]);
    game.point_at("quit anyway");
    game.click();
    assert!(game.app.should_exit().is_some());
}

#[test]
fn the_menu_can_be_reached_once_the_game_is_over_and_leads_back_to_the_result() {
    let folder = tempdir().unwrap();
    let mut game = Headless::open(folder.path(), level("crossroads"));
    game.press(&["speed 8", "send"]);
    game.expect_text("Defeat");
    game.escape();
    game.escape();
    assert!(game.has_button("settings"));
    game.press(&["resume"]);
    assert!(game.shows("Defeat"));
    game.escape();
    assert_eq!(game.state["dialog"], false);
}
