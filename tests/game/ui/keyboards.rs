//! Keyboards that are not American, and letters that are not Latin.

use bevy::input::ButtonState;
use bevy::input::keyboard::Key;
use bevy::prelude::*;
use longway::platform::Reply;
use longway::profile::{COMMANDS, Command, Layout, Settings};
use longway::storage::Persisted;
use longway::ui::Launch;
use tempfile::{TempDir, tempdir};

use crate::support::headless::Headless;

fn play(level: &str) -> (Headless, TempDir) {
    let folder = tempdir().unwrap();
    (Headless::open(folder.path(), Launch::Named(level.to_owned())), folder)
}

fn letter(text: &str) -> Key {
    Key::Character(text.into())
}

/// Which way the board moves while a key is held.
fn pan_by(game: &mut Headless, key_code: KeyCode, text: &str) -> [i32; 2] {
    let before = game.state["origin"].clone();
    for state in [ButtonState::Pressed, ButtonState::Released] {
        game.move_key(key_code, letter(text), state);
        game.frame();
    }
    let moved =
        |axis: usize| game.state["origin"][axis].as_f64().unwrap() - before[axis].as_f64().unwrap();
    [0, 1].map(|axis| (moved(axis).round() as i32).signum())
}

#[test]
fn the_same_four_places_pan_on_american_french_and_russian_keyboards() {
    let (game, _folder) = &mut play("crossroads");
    for letters in ["wasd", "zqsd", "цфыв", "zqsd", "wasd"] {
        let places = [KeyCode::KeyW, KeyCode::KeyA, KeyCode::KeyS, KeyCode::KeyD];
        let keys = places.into_iter().zip(letters.chars());
        let pans =
            Vec::from_iter(keys.map(|(place, typed)| pan_by(game, place, &typed.to_string())));
        assert_eq!(pans, [[0, 1], [1, 0], [0, -1], [-1, 0]], "{letters}");
    }
}

#[test]
fn on_a_french_keyboard_minus_slows_and_a_shifted_digit_picks_its_tower() {
    let (game, _folder) = &mut play("sandbox");
    let build = |game: &mut Headless, y: f32| {
        game.click_board(20.0, y);
        game.state["towers"].as_array().unwrap().last().unwrap()["name"].clone()
    };
    game.key(KeyCode::Digit6, letter("6"));
    let sixth = build(game, 4.0);
    game.key(KeyCode::Digit2, letter("é"));
    let second = build(game, 8.0);

    game.key(KeyCode::Equal, letter("+"));
    game.key(KeyCode::Digit6, letter("-"));
    assert_eq!(game.state["speed"], 1.0);
    assert_eq!(build(game, 12.0), second);
    game.with_shift(KeyCode::Digit6, letter("6"));
    assert_eq!(build(game, 16.0), sixth);
    assert!(game.towers() == 4 && second != sixth);
}

#[test]
fn french_defaults_are_not_stored_and_give_way_to_the_players_own_keys() {
    let french = |mut settings: Settings| {
        settings.layout = Layout::Azerty;
        settings
    };
    let mut merged = french(Settings::default());
    merged.take_changes(&Settings::default(), &Settings::default());
    assert_eq!(merged.key(Command::PanUp), "Z");
    assert_eq!(ron::to_string(&merged), ron::to_string(&Settings::default()));

    for key in ["Z", "Q", "A", "W", "K"] {
        for rebound in COMMANDS.map(|info| info.command) {
            let (mut earlier, mut later) = (Settings::default(), french(Settings::default()));
            earlier.bind(rebound, key);
            later.bind(rebound, key);
            for settings in [french(earlier), later] {
                assert_eq!(settings.key(rebound), key);
                for command in COMMANDS.map(|info| info.command) {
                    assert_eq!(settings.command(settings.key(command)), Some(command));
                }
            }
        }
    }
}

#[test]
fn a_name_from_a_touch_screen_replaces_the_fields_text_and_gets_the_systems_letters() {
    let folder = tempdir().unwrap();
    let mut game = Headless::open(folder.path(), Launch::Title);
    game.press(&["together", "name"]);
    // No font has the last of these letters, which Unicode keeps unassigned.
    for name in ["Ann", "", "小明さくら민수\u{dfff0}"] {
        game.app.world_mut().write_message(Reply::Typed(name.to_owned()));
        game.catch_up();
        assert_eq!(game.app.world().resource::<Persisted<Settings>>().name, name);
    }
    game.until("a font for Chinese, Japanese and Korean", |game| {
        game.state["boxes"] == "\u{dfff0}"
    });
}
