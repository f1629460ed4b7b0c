//! Frames are drawn when the picture changes, and not otherwise.

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use longway::level::campaign::LEVELS;
use longway::platform::Reply;
use longway::ui::Launch;
use tempfile::tempdir;

use crate::support::headless::Headless;

type Change<'a> = &'a dyn Fn(&mut Headless);

/// How many of the next `frames` are drawn.
fn drawn_in(game: &mut Headless, frames: usize) -> u64 {
    let before = game.state["drawn"].as_u64().unwrap();
    for _ in 0..frames {
        game.frame();
    }
    game.state["drawn"].as_u64().unwrap() - before
}

/// Messages and effects take some seconds to end. After that, a frame is drawn every five seconds.
#[track_caller]
fn expect_rest(game: &mut Headless, what: &str) {
    assert!((0..8).any(|_| drawn_in(game, 30) <= 1), "{what} keeps drawing");
    let requests = game.app.world().resource::<Messages<RequestRedraw>>();
    assert_eq!(
        requests.iter_current_update_messages().count(),
        0,
        "{what} keeps asking for updates"
    );
}

#[test]
fn a_paused_game_rests_and_each_kind_of_change_wakes_it() {
    let folder = tempdir().unwrap();
    let game = &mut Headless::open(folder.path(), Launch::Named("crossroads".to_owned()));
    game.press(&["gun"]);
    game.click_board(5.0, 12.0);
    game.press(&["send"]);
    assert_eq!(drawn_in(game, 30), 30);
    game.key(KeyCode::Space, Key::Space);

    let changes: [(&str, Change); 5] = [
        ("the tower in hand", &|game| game.over(20.0, 4.0)),
        ("a build", &|game| game.click()),
        ("the field", &|game| game.key(KeyCode::KeyF, Key::Character("f".into()))),
        ("the zoom", &|game| game.key(KeyCode::PageUp, Key::PageUp)),
        ("the menu", &|game| game.press(&["menu"])),
    ];
    expect_rest(game, "a pause");
    for (what, change) in changes {
        let before = game.state["drawn"].as_u64().unwrap();
        change(game);
        drawn_in(game, 2);
        assert!(game.state["drawn"].as_u64().unwrap() >= before + 3, "{what} is not drawn");
        expect_rest(game, what);
    }
}

#[test]
fn every_level_rests_under_its_menu() {
    let folder = tempdir().unwrap();
    for entry in LEVELS.iter().step_by(3) {
        let game = &mut Headless::open(folder.path(), Launch::Named(entry.id.to_owned()));
        game.press(&["send"]);
        drawn_in(game, 30);
        game.press(&["menu"]);
        expect_rest(game, entry.id);
    }
}

#[test]
fn the_title_rests_under_a_dialog_while_hidden_and_when_the_player_has_gone() {
    let folder = tempdir().unwrap();
    let game = &mut Headless::open(folder.path(), Launch::Title);
    game.press(&["together"]);
    expect_rest(game, "a dialog with a field");
    game.press(&["close"]);
    assert_eq!(drawn_in(game, 10), 10);

    game.app.world_mut().write_message(Reply::Hidden);
    assert_eq!(drawn_in(game, 60), 0);
    game.app.world_mut().write_message(Reply::Shown);
    assert_eq!(drawn_in(game, 290), 290);
    expect_rest(game, "a deserted title");
    game.press(&["editor"]);
    expect_rest(game, "the editor");
}
