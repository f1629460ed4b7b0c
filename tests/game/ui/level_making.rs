//! Making, balancing and passing on a level, through the real screens with no window.

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use longway::editor::link;
use longway::level::Pack;
use longway::platform::Reply;
use longway::ui::Launch;
use tempfile::{TempDir, tempdir};

use crate::support::headless::Headless;
use crate::support::journeys::win;
use crate::support::map_drawing::picture;
use crate::support::*;

fn editor() -> (TempDir, Headless) {
    let folder = tempdir().unwrap();
    let mut game = Headless::open(folder.path(), Launch::Title);
    game.press(&["editor"]);
    (folder, game)
}

fn fill_in(game: &mut Headless, field: &str, text: &str) {
    game.press(&[field]);
    game.type_text(text);
    game.key(KeyCode::Enter, Key::Enter);
}

#[track_caller]
fn assert_written(game: &Headless, words: &str) {
    assert!(game.source().contains(words), "{}", game.source());
}

#[test]
fn a_number_field_takes_what_was_meant_or_keeps_its_value() {
    let (_folder, mut game) = editor();
    fill_in(&mut game, "lives", "1,000");
    assert_written(&game, "lives: 1000,");
    for (typed, reason) in [
        ("nan", "not a number"),
        ("12abc", "not a number"),
        ("0", "goes from 1 to"),
        ("2.5", "whole number"),
    ] {
        fill_in(&mut game, "lives", typed);
        assert_written(&game, "lives: 1000,");
        assert!(game.shows(reason), "{typed}");
    }
    fill_in(&mut game, "gold", "nan");
    assert!(!game.source().contains("gold"));
}

#[test]
fn a_new_objective_is_named_by_typing() {
    let (_folder, mut game) = editor();
    game.press(&["objective"]);
    game.click_board(3.5, 2.5);
    game.key(KeyCode::Backspace, Key::Backspace);
    game.type_text("rob me");
    assert_written(&game, r#"(name: "rob me", at: [(3, 2)])"#);
}

#[test]
fn adding_again_and_again_removes_nothing_and_the_last_tower_stays() {
    let (_folder, mut game) = editor();
    for (tab, button, item) in [("Waves", "add wave", "walker"), ("Events", "add event", "when")] {
        game.press(&[tab]);
        for _ in 0..12 {
            game.press(&[button]);
            let count = game.source().matches(item).count();
            let pointer = game
                .app
                .world_mut()
                .query::<&mut bevy_egui::EguiContext>()
                .single_mut(game.app.world_mut())
                .unwrap()
                .get_mut()
                .pointer_latest_pos()
                .unwrap();
            let under = game
                .widgets
                .buttons
                .iter()
                .find(|button| button.rect.contains(pointer) && button.name.contains("remove"));
            assert!(under.is_none() && count > 0, "after {count}");
        }
    }
    game.drop_file(
        "a.ron",
        &level_text(
            "S.E",
            &format!(r#"towers: ["gun"], {}"#, one_wave(r#"(creep: "walker", count: 1)"#)),
        ),
    );
    game.press(&["allow gun"]);
    assert_written(&game, r#"towers: ["gun"]"#);
}

#[test]
fn a_tower_and_a_creep_of_ones_own_are_made_in_forms_and_played() {
    let (_folder, mut game) = editor();
    game.press(&["Rules", "add tower", "pick gun"]);
    game.type_text("sniper");
    fill_in(&mut game, "tower: cost", "80");
    fill_in(&mut game, "level 1: range", "12,5");
    game.press(&["tower: pick colour", "pick violet", "add creep", "pick flyer"]);
    game.type_text("wasp");
    game.press(&[
        "Waves",
        "wave 1",
        "group 1: creep",
        "pick wasp",
        "Rules",
        "creep 1",
        "creep: name",
    ]);
    game.type_text("let");
    for words in [
        r#"name: "sniper", like: "gun", colour: 0xc58bff, cost: 80"#,
        "range: 12.5",
        r#"(creep: "wasplet", count: 10)"#,
    ] {
        assert_written(&game, words);
    }

    game.press(&["playtest"]);
    assert!(game.shows("Sniper") && game.shows("⇧4") && game.shows("10 wasplets"));
    game.with_shift(KeyCode::Digit4, Key::Character("$".into()));
    game.click_board(10.0, 3.0);
    assert_eq!(
        (&game.state["towers"][0]["name"], &game.state["status"]["gold"]),
        (&"sniper".into(), &20.into())
    );
    game.press(&["menu", "reference"]);
    assert!(game.shows("Range\u{a0}12.5"));
    game.press(&["creeps"]);
    assert!(game.shows("Wasplet"));
}

#[test]
fn an_area_is_selected_copied_turned_and_moved() {
    let (_folder, mut game) = editor();
    game.drag_board((1.5, 1.5), (3.5, 1.5));
    game.press(&["select"]);
    game.drag_board((1.5, 1.5), (3.5, 1.5));
    game.press(&["copy", "paste"]);
    game.click_board(7.5, 1.5);
    assert_written(&game, "\".###..###...");
    game.press(&["rotate"]);
    game.drag_board((7.5, 1.5), (9.5, 1.5));
    assert_eq!(game.source().matches("\".........#..").count(), 2);
    game.press(&["undo", "undo", "undo"]);
    assert_eq!(game.source().matches('#').count(), 3);
}

#[test]
fn a_series_is_balanced_and_playtested_from_a_later_wave() {
    let (_folder, mut game) = editor();
    game.press(&["Waves", "wave 1", "wave: duplicate", "series", "series: add", "balance"]);
    game.until("the players", |game| game.shows("Mazer") && !game.shows("is playing"));
    game.press(&["lives"]);
    assert!(game.shows("Wave 4") && game.shows("total health") && game.shows("got out"));
    game.press(&["playtest from"]);
    assert!(game.shows("Send wave 4") && game.state["status"]["gold"].as_u64() > Some(180));
    game.press(&["send", "menu", "editor"]);
    assert!(!game.source().contains("first_wave"));
}

#[test]
fn the_expert_reads_a_level_and_its_waves_are_scaled_in_one_step() {
    let dud = r#"rules: (towers: [(name: "dud", like: "gun", cost: 90, weapon: (levels: [(damage: 1, range: 2, reload: 9)]))])"#;
    let waves = r#"waves: [(health: 0.1, groups: [(creep: "walker", count: 6)])]"#;
    let text = level_text(
        &open_map(10, 5),
        &format!(r#"lives: 2, {dud}, towers: ["wall", "dud", "gun"], {waves}"#),
    );
    let (_home, mut game) = editor();
    game.drop_file("a.ron", &text);
    game.press(&["balance"]);
    game.expect_text("One kind of weapon is enough to win: the gun.");
    assert!(
        game.shows("Easier than any level")
            && game.shows("does without: dud.")
            && game.shows("Expert wins")
    );
    game.press(&["middling"]);
    game.expect_text("Harder than");
    assert!(!game.source().contains("health: 0.1,"));
    let scaled = game.source().to_owned();
    game.press(&["middling"]);
    assert_eq!(game.source(), scaled);
    game.press(&["close", "undo"]);
    assert_eq!(game.source(), text);

    game.drop_file("b.ron", &text.replace("lives: 2", "lives: 7"));
    game.press(&["balance"]);
    game.expect_text("however tough the creeps are");
    assert!(!game.has_button("middling"));
}

#[test]
fn a_problem_leads_to_its_wave_and_a_broken_file_to_its_line() {
    let folder = tempdir().unwrap();
    let mut game = Headless::open(folder.path(), Launch::Title);
    let waves = r#"waves: [(groups: [(creep: "walker", count: 1)]), (groups: [(creep: "walker", count: 0)])]"#;
    game.drop_file(
        "a.ron",
        &level_text("S.E ... ...", &format!("\ngold: 50\n, {waves}")).replace("50\n,", "50\n"),
    );
    game.press(&["mend"]);
    assert!(
        game.has_button("level text")
            && game.shows("Line 3: expected a comma")
            && !game.has_button("brush")
    );
    game.key(KeyCode::ArrowUp, Key::ArrowUp);
    game.key(KeyCode::End, Key::End);
    game.type_text(",");
    game.press(&["text"]);
    assert!(game.shows("Wave 2, group 1: count must be"));
    game.press(&["problem 1"]);
    fill_in(&mut game, "group 1: count", "4");
    game.expect_text("Ready to play");
}

#[test]
fn a_pictures_draft_comes_back_with_its_tab_and_a_photo_says_that_it_has_no_grid() {
    let (folder, mut game) = editor();
    game.app.world_mut().write_message(Reply::File(Ok(picture())));
    game.catch_up();
    game.press(&["colour 3", "pick mud"]);
    assert_written(&game, "#.~~.");
    drop(game);
    let mut game = Headless::open(folder.path(), Launch::Title);
    game.press(&["editor", "restore 0", "Picture", "colour 3", "pick pit"]);
    assert_written(&game, "#.OO.");

    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_fn(200, 150, |x, y| image::Rgb([x as u8, y as u8, 90]))
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    for (name, bytes, words) in [
        ("sky.png", &bytes.get_ref()[..], "no grid"),
        ("download", b"RIFF\x24\0\0\0WEBPVP8 \xff\xfe", "WebP"),
    ] {
        game.app
            .world_mut()
            .write_message(Reply::File(longway::source::UserFile::new(name, bytes)));
        game.catch_up();
        assert!(game.state["dialog"] == true && game.shows(words), "{name}");
        game.press(&["close"]);
        assert_written(&game, "#.OO.");
    }
}

#[test]
fn a_pack_from_a_link_goes_from_level_to_level_and_keeps_its_stars() {
    let level = |name: &str| {
        level_text("S.E", r#"waves: [(groups: [(creep: "runner", count: 1)])]"#)
            .replace("Test", name)
    };
    let link =
        link::pack(&Pack::write("Pair", [level("One").as_str(), &level("Two")]).unwrap()).unwrap();
    let folder = tempdir().unwrap();
    let mut game = Headless::open(folder.path(), Launch::Title);
    game.press(&["my levels", "open link"]);
    game.type_text(&format!("longway:{link}"));
    game.press(&["open it"]);
    win(&mut game);
    game.press(&["next"]);
    assert_eq!(game.state["level"], "Two");
    drop(game);

    let mut game = Headless::open(folder.path(), Launch::Title);
    game.app.world_mut().write_message(Reply::Link(link));
    game.until("the level that is not yet won", |game| game.state["level"] == "Two");
    win(&mut game);
    assert!(game.shows("the end of the pack") && !game.has_button("next"));
    game.press(&["levels"]);
    assert!(
        game.shows("A pack of 2 levels") && game.shows("best 1900") && !game.has_button("remove 1")
    );

    game.press(&["make pack"]);
    game.type_text("Backwards");
    game.press(&["pick 1", "pick 0", "make it", "level 0.0"]);
    win(&mut game);
    game.press(&["next"]);
    assert_eq!(game.state["level"], "One");
    game.press(&["menu", "title", "my levels", "remove 0", "remove", "examples"]);
    assert!(!game.shows("Backwards") && game.shows("Pair") && game.shows("Four Gates"));
}

#[test]
fn a_level_that_is_made_is_listed_once_and_can_be_picked_for_a_room() {
    let (_folder, mut game) = editor();
    for x in [3.5, 4.5] {
        game.click_board(x, 1.5);
        game.press(&["playtest", "menu", "editor"]);
    }
    game.press(&["back", "my levels"]);
    assert!(game.has_button("level 0") && !game.has_button("level 1"));
    game.press(&["close", "together", "pick level"]);
    assert!(game.has_button("own 0"));
}

#[test]
fn esc_takes_back_what_was_typed_and_a_double_click_places_one_objective() {
    let (_folder, mut game) = editor();
    let before = game.state["text"].clone();
    for field in ["name", "about"] {
        game.press(&[field]);
        game.type_text("oops");
        assert_written(&game, "oops");
        game.key(KeyCode::Escape, Key::Escape);
        assert_eq!(game.state["text"], before);
    }
    fill_in(&mut game, "gold", "70");
    game.press(&["gold"]);
    game.type_text("555");
    game.key(KeyCode::Escape, Key::Escape);
    assert_written(&game, "gold: 70,");

    game.press(&["objective"]);
    game.click_board(4.5, 2.5);
    game.click_board(4.5, 2.5);
    assert!(game.has_button("objective 1") && !game.has_button("objective 2"));
}

#[test]
fn a_wave_that_moves_takes_its_event_and_its_open_card_along() {
    let (_folder, mut game) = editor();
    game.press(&["Events", "add event", "Waves", "add wave", "group 1: creep", "pick runner"]);
    assert_written(&game, "Wave(1)");
    game.press(&["wave: up"]);
    assert_written(&game, "Wave(2)");
    game.press(&["undo", "wave: remove"]);
    assert!(game.source().contains("walker") && !game.source().contains("runner"));
}
