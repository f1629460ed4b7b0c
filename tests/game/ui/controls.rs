//! What clicks, drags and keys do, and what the game says about them, with no window.

use bevy::input::ButtonState;
use bevy::input::keyboard::Key;
use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use longway::level::campaign::BuiltInLevel;
use longway::sim::TowerId;
use longway::source::UserFile;
use longway::ui::Launch;
use longway::view::{ActiveGame, IdleTowers, Overlays};
use serde_json::json;
use tempfile::{TempDir, tempdir};

use crate::support::delayed::Delayed;
use crate::support::headless::Headless;
use crate::support::{level_text, one_wave, open_map, solution};

fn play(level: &str) -> (Headless, TempDir) {
    let folder = tempdir().unwrap();
    (Headless::open(folder.path(), Launch::Named(level.to_owned())), folder)
}

fn enter(game: &mut Headless) {
    game.key(KeyCode::Enter, Key::Enter);
}

#[test]
fn enter_builds_the_tower_in_hand_and_sends_a_wave_only_with_none() {
    let (game, _folder) = &mut play("first-steps");
    game.over(20.0, 3.0);
    game.key(KeyCode::Digit2, Key::Character("2".into()));
    assert!(game.shows("Build it here"));
    (0..4).for_each(|_| enter(game));
    let places = Vec::from_iter((0..4).map(|index| game.state["towers"][index]["at"].clone()));
    assert_eq!(places, [json!([8, 5]), json!([8, 7]), json!([8, 9]), json!([19, 2])]);
    game.point_at("menu");
    enter(game);
    assert!(game.state["wave"] == 0 && game.state["cursor"].is_array());
    game.escape();
    game.over(3.0, 3.0);
    enter(game);
    assert_eq!(game.state["wave"], 1);
}

#[test]
fn a_click_on_an_outline_builds_its_tower() {
    let (game, _folder) = &mut play("first-steps");
    game.click_board(9.7, 8.7);
    assert_eq!(
        game.state["towers"],
        json!([{"name": "gun", "at": [8, 7], "level": 1, "builder": 0}])
    );
}

#[test]
fn each_outline_gets_its_own_tower_and_the_tower_in_hand_snaps_to_its_outline() {
    let (game, _folder) = &mut play("return-to-sender");
    game.click_board(23.0, 6.0);
    game.click_board(29.0, 3.0);
    assert_eq!(
        [0, 1].map(|index| game.state["towers"][index]["name"].clone()),
        ["catapult", "laser"]
    );

    let (game, _folder) = &mut play("first-steps");
    game.press(&["gun"]);
    game.click_board(9.7, 6.6);
    assert_eq!(game.state["towers"][0]["at"], json!([8, 5]));
}

#[test]
fn enter_with_an_empty_hand_builds_the_outlines_before_it_sends_a_wave() {
    let (game, _folder) = &mut play("first-steps");
    (0..3).for_each(|_| enter(game));
    assert_eq!((game.towers(), &game.state["wave"]), (3, &json!(0)));
    enter(game);
    assert_eq!(game.state["wave"], 1);
}

#[test]
fn a_boss_is_announced_and_has_a_health_bar() {
    let (game, _folder) = &mut play("first-steps");
    game.drop_file(
        "boss.ron",
        &level_text(&open_map(20, 5), &one_wave(r#"(creep: "boss walker", count: 1)"#)),
    );
    game.press(&["send"]);
    game.expect_text("Boss walker! If it gets out, it takes 5 ♥.");
    assert!(game.widgets.texts.iter().any(|text| text == "Boss walker"));
}

#[test]
fn a_maze_of_walls_alone_gets_advice_to_build_a_gun() {
    let (game, _folder) = &mut play("first-steps");
    game.press(&["wall"]);
    game.drag_board((8.5, 1.5), (8.5, 14.5));
    assert!(game.shows("Walls do not shoot. Pick the gun"));
    for x in [11.5, 14.5, 17.5] {
        game.drag_board((x, 1.5), (x, 14.5));
    }
    assert!(game.shows("Built 13. Not enough gold for the last."));
    assert!(game.shows("Undo some") && !game.shows("Send them in"));
}

#[test]
fn following_the_ring_spends_the_gold_on_guns_that_reach_the_route() {
    let (game, _folder) = &mut play("first-steps");
    for built in 0..11 {
        assert_eq!(game.towers(), built);
        if built == 0 {
            game.press(&["gun"]);
        }
        let ring = game.widgets.ring.unwrap();
        game.move_to(Vec2::new(ring.center().x, ring.center().y));
        game.click();
        game.catch_up();
    }
    assert!(game.shows("Send them in"));
    let idle = game.app.world().resource::<IdleTowers>();
    assert!((1..=11).all(|id| !idle.contains(TowerId(id))));
}

#[test]
fn the_gun_to_upgrade_is_one_that_the_route_still_passes() {
    let (game, _folder) = &mut play("first-steps");
    game.press(&["gun"]);
    game.click_board(12.0, 10.0);
    game.click_board(12.0, 3.0);
    game.press(&["wall"]);
    game.drag_board((9.5, 15.5), (9.5, 1.5));
    game.drag_board((15.5, 15.5), (15.5, 1.5));
    game.escape();
    game.press(&["send", "send", "send"]);
    game.click_board(12.0, 10.0);
    assert!(game.shows("Idle: no route passes") && game.shows("Select this gun"));
    game.click_board(12.0, 3.0);
    assert!(game.shows("Upgrade it") && !game.shows("Idle"));
}

#[test]
fn outlines_are_said_to_lie_across_the_route_only_if_they_do() {
    for (level, is_across) in [("first-steps", true), ("slow-word", false)] {
        let (game, _folder) = play(level);
        assert!(game.shows("Click an outline"));
        assert_eq!(game.shows("across the route: creeps"), is_across, "{level}");
    }
}

#[test]
fn a_drag_says_what_was_built_and_why_the_rest_was_not() {
    for is_late in [false, true] {
        let (game, _folder) = &mut play("first-steps");
        if is_late {
            game.app.world_mut().resource_mut::<ActiveGame>().session.wrap_driver(Delayed::around);
        }
        game.press(&["wall"]);
        game.drag_board((14.5, 0.5), (14.5, 15.5));
        game.expect_text("Built 15. The last would block the route.");
        game.drag_board((0.5, 0.5), (2.5, 0.5));
        game.expect_text("Not done: needs clear floor.");
        game.drag_board((0.5, 0.5), (4.5, 0.5));
        game.expect_text("Built 2. No clear floor for 3 more.");
        // A line passes over towers without a word, and its success ends the last complaint.
        game.drag_board((13.5, 4.5), (15.5, 4.5));
        game.until("the walls", |game| game.towers() == 19);
        assert!(!game.shows("Built ") && !game.shows("Not done"));
    }
}

#[test]
fn a_drag_that_ends_over_a_panel_builds_nothing() {
    let (game, _folder) = &mut play("first-steps");
    game.press(&["wall"]);
    for button in ["menu", "send"] {
        game.over(14.5, 3.5);
        game.mouse(ButtonState::Pressed);
        game.point_at(button);
        assert!(game.shows("nothing is built"));
        game.mouse(ButtonState::Released);
        game.catch_up();
        assert_eq!(
            (game.towers(), &game.state["dialog"], &game.state["wave"]),
            (0, &json!(false), &json!(0))
        );
    }
}

#[test]
fn a_line_is_drawn_by_the_mouse_or_by_the_keyboard_and_never_by_both() {
    let (game, _folder) = &mut play("first-steps");
    game.press(&["wall"]);
    game.over(14.5, 1.5);
    game.mouse(ButtonState::Pressed);
    game.over(14.5, 3.5);
    game.key(KeyCode::ArrowDown, Key::ArrowDown);
    game.mouse(ButtonState::Released);
    game.catch_up();
    assert_eq!(game.towers(), 3);

    game.over(12.5, 1.5);
    game.key(KeyCode::ArrowDown, Key::ArrowDown);
    game.with_shift(KeyCode::ArrowDown, Key::ArrowDown);
    game.over(12.5, 6.5);
    game.key(KeyCode::Enter, Key::Enter);
    game.catch_up();
    assert_eq!(game.towers(), 4);
}

#[test]
fn undo_shows_its_price_and_can_be_redone() {
    let (game, _folder) = &mut play("first-steps");
    game.click_board(9.0, 8.0);
    assert!(!game.shows("−3"));
    game.press(&["send"]);
    game.expect_text("−3");
    game.press(&["undo"]);
    assert!(game.towers() == 1 && game.shows("misses the challenge"));
    game.press(&["undo"]);
    assert_eq!((game.towers(), &game.state["status"]["gold"]), (0, &json!(107)));
    game.press(&["redo", "redo"]);
    assert!(game.towers() == 1 && game.shows("nothing to redo"));
}

#[test]
fn a_key_that_was_meant_for_the_game_does_not_press_the_result() {
    let (game, _folder) = &mut play("crossroads");
    game.press(&["speed 8", "send"]);
    game.expect_text("Defeat");
    game.key(KeyCode::Space, Key::Space);
    assert!(game.shows("Defeat") && !game.shows("Paused"));
    game.press(&["settings", "close"]);
    game.key(KeyCode::Space, Key::Space);
    assert!(game.has_button("wave 1"));
}

#[test]
fn a_key_is_bound_or_the_game_says_why_not_and_a_swap_is_announced() {
    let (game, _folder) = &mut play("crossroads");
    game.press(&["menu", "settings", "key Sell"]);
    game.key(KeyCode::Digit3, Key::Character("3".into()));
    assert!(game.shows("The keys 1 to 9 pick towers. Press another"));
    game.with_shift(KeyCode::Equal, Key::Character("+".into()));
    assert!(game.shows("+ was for “faster”, which is now on X."));
    game.press(&["close", "resume"]);
    game.key(KeyCode::KeyX, Key::Character("x".into()));
    assert_eq!(game.state["speed"], 2.0);
}

#[test]
fn pointing_at_a_stop_in_the_list_points_at_it_on_the_board() {
    let (game, _folder) = &mut play("one-key");
    let line = game.widgets.labels.iter().find(|label| label.name == "take the key").unwrap().rect;
    game.move_to(Vec2::new(line.center().x, line.center().y));
    game.catch_up();
    assert_eq!(
        game.app.world().resource::<Overlays>().pointed.map(|at| (at.x, at.y)),
        Some((5, 16))
    );
    assert!(game.shows("Take the key · for the"));
}

#[test]
fn a_replay_at_top_speed_has_timely_messages_and_knows_its_length() {
    let folder = tempdir().unwrap();
    let entry = BuiltInLevel::named("one-key").unwrap();
    let file = UserFile::new("one-key.ron", entry.text.as_bytes()).unwrap();
    let launch = Launch::Orders(entry.load().into(), file, solution(entry).into());
    let game = &mut Headless::open(folder.path(), launch);
    let length = |game: &Headless| {
        let time =
            game.widgets.texts.iter().find(|text| text.contains(" / ") && text.contains(':'))?;
        Some(time.lines().next()?.split_once(" / ")?.1.to_owned()).filter(|end| end != "…")
    };
    game.until("the length", |game| length(game).is_some());
    let promised = length(game).unwrap();
    game.press(&["faster"; 6]);
    game.until("the end", |game| {
        assert!(
            !game.shows("A raider comes with the next wave")
                || game.state["wave"].as_u64() < Some(3)
        );
        game.state["status"]["outcome"] == "won"
    });
    assert!(game.shows(&format!("{promised} / {promised}")));
}

#[test]
fn the_wheel_zooms_as_far_on_a_dense_screen() {
    let [plain, dense] = [1.0, 2.0].map(|density| {
        let (game, _folder) = &mut play("first-steps");
        let world = game.app.world_mut();
        let (window, mut shape) = world.query::<(Entity, &mut Window)>().single_mut(world).unwrap();
        shape.resolution.set_scale_factor(density);
        shape.resolution.set(1280.0, 720.0);
        game.catch_up();
        game.over(12.0, 3.0);
        let before = game.state["scale"].as_f64().unwrap();
        let (unit, phase) = (MouseScrollUnit::Pixel, TouchPhase::Moved);
        game.send(MouseWheel { unit, x: 0.0, y: 100.0 * density, window, phase });
        game.catch_up();
        game.state["scale"].as_f64().unwrap() / before
    });
    assert!(plain > 1.1 && (dense - plain).abs() < 0.001, "{plain} and {dense}");
}
