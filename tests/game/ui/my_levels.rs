//! What the player has made stays as they saved it, through the real screens with no window.

use std::fs;

use bevy::input::keyboard::{Key, KeyCode};
use longway::editor::link;
use longway::level::Pack;
use longway::platform::Reply;
use longway::profile::{MyLevel, MyLevels};
use longway::source::UserFile;
use longway::storage::Persisted;
use longway::ui::Launch;
use tempfile::{TempDir, tempdir};

use crate::support::headless::Headless;
use crate::support::journeys::{download, items, level, win};

fn names(game: &Headless) -> Vec<&str> {
    items(game).iter().map(|item| item.name.as_str()).collect()
}

/// The editor, on a level of My levels that has been won.
fn editing_alpha() -> (TempDir, Headless) {
    let folder = tempdir().unwrap();
    let mut game = Headless::open(folder.path(), Launch::Title);
    game.drop_file("a.ron", &level("Alpha"));
    win(&mut game);
    game.press(&["levels", "edit 0"]);
    (folder, game)
}

fn rename(game: &mut Headless, letters_to_remove: usize, name: &str) {
    game.key(KeyCode::End, Key::End);
    (0..letters_to_remove).for_each(|_| game.key(KeyCode::Backspace, Key::Backspace));
    game.type_text(name);
    game.key(KeyCode::Enter, Key::Enter);
}

#[test]
fn a_playtest_or_a_link_changes_no_listed_level_and_a_save_can_be_taken_back() {
    let (_folder, mut game) = editing_alpha();
    game.click_board(3.5, 1.5);
    game.press(&["playtest", "menu", "editor"]);
    game.drag_board((4.5, 0.5), (4.5, 2.5));
    game.press(&["link", "close", "undo"]);
    assert_eq!((items(&game).len(), &*items(&game)[0].text), (1, &*level("Alpha")));

    download(&mut game);
    let saved = game.source().to_owned();
    game.press(&["back", "my levels"]);
    assert!(*items(&game)[0].text == saved && items(&game).len() == 1 && !game.shows("best 1"));
    game.press(&["versions 0", "bring back 0"]);
    assert!(game.shows("best 1900") && *items(&game)[0].earlier[0].text == saved);
}

#[test]
fn a_save_under_another_name_and_a_duplicate_are_levels_of_their_own() {
    let (_folder, mut game) = editing_alpha();
    download(&mut game);
    game.press(&["name"]);
    rename(&mut game, 5, "Beta");
    download(&mut game);
    game.press(&["back", "my levels", "duplicate 1", "duplicate 2"]);
    assert_eq!(names(&game), ["Alpha 3", "Alpha 2", "Beta", "Alpha"]);
}

#[test]
fn a_level_that_is_named_after_its_first_playtest_and_restored_from_a_draft_has_one_row() {
    let folder = tempdir().unwrap();
    let mut game = Headless::open(folder.path(), Launch::Title);
    game.press(&["editor", "playtest", "menu", "editor", "name"]);
    rename(&mut game, 8, "Alpha");
    download(&mut game);
    game.click_board(3.5, 1.5);
    drop(game);

    let mut game = Headless::open(folder.path(), Launch::Title);
    game.press(&["editor", "restore 0", "playtest", "menu", "editor"]);
    download(&mut game);
    assert_eq!((names(&game), &*items(&game)[0].text), (vec!["Alpha"], game.source()));
}

#[test]
fn another_level_at_a_path_that_was_used_before_is_another_level() {
    let folder = tempdir().unwrap();
    let (mut game, path) =
        (Headless::open(folder.path(), Launch::Title), folder.path().join("level.ron"));
    for text in [level("Alpha"), level("Beta"), level("Beta").replace("count: 1", "count: 2")] {
        fs::write(&path, &text).unwrap();
        let file = UserFile {
            name: "level.ron".to_owned(),
            path: Some(path.clone()),
            bytes: text.as_bytes().into(),
        };
        game.app.world_mut().write_message(Reply::File(Ok(file)));
        game.catch_up();
        game.press(&["menu", "title"]);
    }
    let kept = Vec::from_iter(
        items(&game).iter().map(|item| (&*item.name, item.path.is_some(), item.earlier.len())),
    );
    assert_eq!(kept, [("Beta", true, 1), ("Alpha", false, 0)]);
}

#[test]
fn a_duplicate_has_what_another_program_has_saved() {
    let folder = tempdir().unwrap();
    let (mut game, path) =
        (Headless::open(folder.path(), Launch::Title), folder.path().join("level.ron"));
    fs::write(&path, level("Alpha").replace("count: 1", "count: 333")).unwrap();
    game.catch_up();
    let listed = MyLevel::level(&level("Alpha"), "Alpha", "").at_path(Some(&path));
    game.app.world_mut().resource_mut::<Persisted<MyLevels>>().edit().note_use(listed, 1);
    game.press(&["my levels", "duplicate 0"]);
    let found = items(&game).iter().map(|item| (item.text.contains("333"), item.earlier.len()));
    assert_eq!(Vec::from_iter(found), [(true, 0), (true, 1)]);
}

#[test]
fn next_level_follows_the_pack_that_is_being_played_even_through_a_repeat_and_a_restart() {
    let folder = tempdir().unwrap();
    let mut game = Headless::open(folder.path(), Launch::Title);
    for (name, levels) in [("Loop", &["A", "B", "A", "C"][..]), ("Other", &["A", "D"])] {
        let texts = Vec::from_iter(levels.iter().map(|name| level(name)));
        let pack = Pack::write(name, texts.iter().map(String::as_str)).unwrap();
        game.app.world_mut().write_message(Reply::Link(link::pack(&pack).unwrap() + " enjoy!"));
        game.catch_up();
    }
    game.press(&["menu", "title", "my levels", "level 1.0"]);
    for next in ["B", "A"] {
        win(&mut game);
        game.press(&["next"]);
        assert_eq!(game.state["level"], next);
    }
    game.press(&["wall"]);
    game.click_board(3.5, 2.5);
    drop(game);
    let mut game = Headless::open(folder.path(), Launch::Title);
    game.press(&["continue"]);
    win(&mut game);
    game.press(&["next"]);
    assert_eq!(game.state["level"], "C");
}

#[test]
fn a_name_that_is_taken_leaves_the_old_one_and_a_wave_takes_its_event_with_it() {
    let (_folder, mut game) = editing_alpha();
    game.press(&["Rules", "add creep", "pick flyer"]);
    game.type_text("wasp");
    game.key(KeyCode::Enter, Key::Enter);
    game.press(&["creep: name"]);
    rename(&mut game, 4, "runner");
    assert!(game.source().contains(r#"name: "wasp""#) && game.shows("taken"), "{}", game.source());

    game.press(&["Events", "add event", "Waves", "add wave", "wave 1"]);
    assert!(game.source().contains("Wave(1)") && game.shows("takes its 1 event along"));
    game.press(&["wave: remove"]);
    assert!(!game.source().contains("Wave(1)"), "{}", game.source());
}

#[test]
fn balance_shows_every_player_and_a_maze_with_no_room_is_not_called_ready() {
    let (_folder, mut game) = editing_alpha();
    game.drop_file("b.ron", &level("Narrow").replace(".......", "#######"));
    assert!(game.shows("no weapon fits") && !game.shows("Ready to play"));
    game.drop_file("c.ron", longway::level::campaign::BuiltInLevel::named("one-key").unwrap().text);
    game.press(&["balance"]);
    for player in ["Liner", "Mazer", "Plugger", "Hunter", "Engineer"] {
        assert!(game.shows(player), "{player}");
    }
}
