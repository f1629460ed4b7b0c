//! Asking for a hint, and what becomes of it.

use bevy::input::keyboard::Key;
use bevy::prelude::KeyCode;
use longway::ui::Launch;
use longway::view::ActiveGame;
use tempfile::{TempDir, tempdir};

use crate::support::headless::Headless;
use crate::support::*;

fn yard() -> (TempDir, Headless) {
    let folder = tempdir().unwrap();
    let wave = r#"(health: 2, groups: [(creep: "runner", count: 4)])"#;
    let fields = format!(r#"gold: 60, lives: 5, towers: ["wall", "gun"], waves: [{wave}, {wave}]"#);
    let mut game = Headless::open(folder.path(), Launch::Title);
    game.drop_file("a.ron", &level_text(&open_map(12, 7), &fields));
    (folder, game)
}

fn hinted_towers(game: &Headless) -> usize {
    game.state["hinted_towers"].as_array().unwrap().len()
}

fn hints(game: &Headless) -> usize {
    game.app.world().resource::<ActiveGame>().session.hints()
}

#[test]
fn a_hint_is_built_by_a_click_or_by_its_button_and_the_result_says_so() {
    let (_folder, mut game) = yard();
    game.press(&["hint"]);
    game.expect_text("wave 1 costs no lives instead of 4");
    game.frame();
    let hinted = game.state["hinted_towers"].as_array().unwrap().clone();
    let first = hinted[0].clone();
    assert!(hinted.len() > 1 && game.towers() == 0 && game.state["paused"] == true);
    game.click_board(
        first[0].as_f64().unwrap() as f32 + 0.5,
        first[1].as_f64().unwrap() as f32 + 0.5,
    );
    assert_eq!(game.state["towers"][0]["at"], first);
    game.press(&["wall"]);
    assert!(game.shows("With these") && game.has_button("build hint"));
    game.press(&["wall", "build hint"]);
    game.until("the builds", |game| {
        game.towers() > 1 && !game.shows(" gold.") || game.shows("must come later")
    });
    let built =
        Vec::from_iter(game.state["towers"].as_array().unwrap().iter().map(|tower| &tower["at"]));
    let left = game.state["hinted_towers"].as_array().unwrap();
    assert!(built.len() > 1 && built.iter().all(|at| hinted.contains(at)));
    assert!(hinted.iter().all(|at| built.contains(&at) || left.contains(at)));
    game.press(&["speed 8", "send"]);
    game.expect_text("Victory");
    assert!(game.shows("Played with 1 hint."));
}

#[test]
fn a_hint_that_was_seen_counts_after_a_rewind_and_in_the_saved_game() {
    let (folder, mut game) = yard();
    game.press(&["send"]);
    game.until("a creep", |game| game.state["creeps"] == 1);
    game.key(KeyCode::KeyV, Key::Character("v".into()));
    game.until("the hint", |game| game.has_button("drop hint") && hints(game) == 1);
    game.press(&["menu", "rewind", "wave 1"]);
    game.until("the rewind", |game| game.state["wave"] == 0 && game.has_button("hint"));
    assert_eq!((hints(&game), hinted_towers(&game)), (1, 0));
    game.close_window();
    drop(game);

    let mut game = Headless::open(folder.path(), Launch::Title);
    game.press(&["continue"]);
    game.until("the game", |game| game.has_button("hint"));
    assert_eq!((hints(&game), &game.state["wave"]), (1, &0.into()));
    game.press(&["hint"]);
    game.until("the hint", |game| game.has_button("drop hint"));
    let is_free = |x: &u8| {
        !game.state["hinted_towers"]
            .as_array()
            .unwrap()
            .iter()
            .any(|at| at[0].as_i64().unwrap().abs_diff((*x).into()) < 2 && at[1] == 0)
    };
    let x = (0..12).find(is_free).unwrap();
    game.press(&["wall"]);
    game.click_board(f32::from(x) + 0.5, 0.5);
    game.until("the claim to go", |game| game.towers() == 1 && !game.shows("With these"));
    game.press(&["drop hint"]);
    assert_eq!((hints(&game), hinted_towers(&game)), (2, 0));
}
