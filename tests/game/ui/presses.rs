//! Presses and swipes as hands really make them.

use bevy::input::ButtonState;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use longway::profile::Settings;
use longway::storage::Persisted;
use longway::ui::Launch;
use tempfile::tempdir;

use crate::support::headless::Headless;

const PHONE: (f32, f32) = (740.0, 360.0);

fn place(game: &Headless, name: &str) -> Vec2 {
    let button = &game.state["buttons"][name];
    Vec2::from_array([0, 1].map(|axis| button[axis].as_f64().expect(name) as f32))
}

/// Puts a finger on a widget, and moves it `by` so much in ten frames.
fn swipe(game: &mut Headless, name: &str, by: Vec2) {
    let from = place(game, name);
    let moves = (1..=10).map(|step| (TouchPhase::Moved, from + by * step as f32 / 10.0));
    let touches = [(TouchPhase::Started, from)].into_iter().chain(moves);
    for (phase, position) in touches.chain([(TouchPhase::Ended, from + by)]) {
        game.send(TouchInput { phase, position, window: game.window, force: None, id: 1 });
        game.frame();
    }
    game.catch_up();
}

#[test]
fn a_button_is_pressed_however_long_it_is_held_or_the_frames_take() {
    let folder = tempdir().unwrap();
    let mut game = Headless::open(folder.path(), Launch::Title);
    game.point_at("play");
    game.mouse(ButtonState::Pressed);
    (0..120).for_each(|_| game.frame());
    game.mouse(ButtonState::Released);
    game.catch_up();
    assert_eq!(game.state["screen"], "Levels");
}

#[test]
fn a_press_may_drift_a_little_but_one_that_is_pulled_away_is_given_up() {
    for (drift, screen) in [(Vec2::new(10.0, 5.0), "Levels"), (Vec2::new(500.0, 0.0), "Title")] {
        let folder = tempdir().unwrap();
        let mut game = Headless::open(folder.path(), Launch::Title);
        game.point_at("play");
        game.mouse(ButtonState::Pressed);
        game.frame();
        game.move_to(place(&game, "play") + drift);
        game.mouse(ButtonState::Released);
        game.catch_up();
        assert_eq!(game.state["screen"], screen);
    }
}

#[test]
fn a_swipe_up_from_a_slider_scrolls_and_only_a_tap_or_a_swipe_along_it_moves_it() {
    let folder = tempdir().unwrap();
    let mut game = Headless::sized(folder.path(), Launch::Title, PHONE);
    game.press(&["settings"]);
    let music = |game: &Headless| game.app.world().resource::<Persisted<Settings>>().music;
    let (volume, before) = (music(&game), place(&game, "music"));
    swipe(&mut game, "music", Vec2::new(15.0, -40.0));
    assert_eq!(music(&game), volume);
    assert!(place(&game, "music").y < before.y - 10.0);

    swipe(&mut game, "music", Vec2::new(-200.0, 10.0));
    assert_eq!(music(&game), 0);
    swipe(&mut game, "music", Vec2::ZERO);
    assert_eq!(music(&game), 50);
}

#[test]
fn a_swipe_up_from_a_number_scrolls_its_form_and_leaves_the_level_alone() {
    let folder = tempdir().unwrap();
    let mut game = Headless::sized(folder.path(), Launch::Title, PHONE);
    game.press(&["editor"]);
    game.point_at("lives");
    game.catch_up();
    let (text, before) = (game.source().to_owned(), place(&game, "lives"));
    swipe(&mut game, "lives", Vec2::new(5.0, -50.0));
    assert_eq!(game.source(), text);
    assert!(place(&game, "lives").y < before.y - 10.0);

    swipe(&mut game, "lives", Vec2::new(60.0, 0.0));
    assert_ne!(game.source(), text);
}
