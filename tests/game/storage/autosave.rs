//! Storage, as one or two instances of the game use it.

use std::fs;
use std::path::Path;

use longway::editor::{Drafts, Project};
use longway::level::{Difficulty, Rules};
use longway::profile::{Progress, Settings};
use longway::sim::{Order, Outcome};
use longway::source::UserFile;
use longway::storage::{Record, StorageEvent};
use tempfile::tempdir;

use crate::support::by_cell::ByCell;
use crate::support::instance::{
    Instance, copy_folder, draft, draft_texts, folder_with_a_game, towers_in_each_game, won,
};
use crate::support::{level_text, one_wave, open_map, read_level};

#[test]
fn the_released_data_folder_opens_whole_and_plays_on() {
    let folder = tempdir().unwrap();
    copy_folder(Path::new("tests/released/data-folder"), folder.path());
    let mut game = Instance::open(folder.path());
    game.until("the drafts", |game| draft_texts(game).len() == 1);
    assert_eq!(game.record::<Progress>().stars("crossroads", Difficulty::Hard), 3);
    assert_eq!(game.record::<Settings>().difficulty, Difficulty::Hard);
    Project::restore(&game.record::<Drafts>().drafts[0]).unwrap();

    game.continue_latest();
    let status = game.session().simulation().status().clone();
    assert_eq!((status.tick, status.lives, status.gold, status.score), (5224, 6, 104, 205));
    game.settle();
    let summary = "shelf/1798707425664.ron";
    let released = fs::read(Path::new("tests/released/data-folder").join(summary)).unwrap();
    assert_eq!(fs::read(folder.path().join(summary)).unwrap(), released, "opening wrote to it");

    game.order(ByCell::Upgrade { at: (8, 5).into() }.order());
    let hash = game.hash();
    drop(game);
    let mut game = Instance::open(folder.path());
    game.continue_latest();
    assert_eq!((game.hash(), game.ids().len()), (hash, 1));
    for (checkpoint, lives) in [(2, 13), (1, 19), (0, 20)] {
        assert!(game.rewind(checkpoint), "the state of wave {}", checkpoint + 1);
        assert_eq!(game.session().simulation().status().lives, lives);
        game.settle();
    }
    assert!(game.events.is_empty(), "{:?}", game.events);
}

#[test]
fn an_order_reaches_storage_with_no_further_frame_even_on_a_large_map() {
    let folder = tempdir().unwrap();
    let text = level_text(&open_map(1024, 1024), &one_wave(r#"(creep: "walker", count: 9)"#));
    let mut game = Instance::open(folder.path());
    game.begin(read_level(&text, &Rules::standard()));
    game.order(Order::SendWave);
    game.run(30);
    game.wall(0);
    let hash = game.hash();
    // The app is neither run again nor dropped, so only what that frame sent is written.
    let mut other = Instance::open(folder.path());
    other.until("the order", |other| {
        other.games().unfinished().any(|(_, game)| game.journal.tick == 30)
    });
    other.continue_latest();
    assert_eq!(other.hash(), hash);
}

/// This is all that Bevy does when macOS tells the game to quit.
#[test]
fn clearing_the_world_saves_the_clock() {
    let folder = folder_with_a_game();
    let mut game = Instance::open(folder.path());
    game.continue_latest();
    game.run(7);
    let hash = game.hash();
    game.app.world_mut().clear_all();
    let mut again = Instance::open(folder.path());
    again.continue_latest();
    assert_eq!(again.hash(), hash);
}

#[test]
fn one_game_played_on_in_two_instances_becomes_two() {
    let folder = folder_with_a_game();
    let [mut a, mut b] = [(); 2].map(|()| Instance::open(folder.path()));
    a.continue_latest();
    b.continue_latest();
    a.wall(1);
    a.wall(2);
    a.settle();
    b.run(10);
    b.settle();
    b.await_event(|event| matches!(event, StorageEvent::GameForked));
    a.wall(3);
    a.settle();
    assert!(a.events.is_empty(), "{:?}", a.events);
    let mut towers = towers_in_each_game(folder.path());
    towers.sort_unstable();
    assert_eq!(towers, [1, 4]);

    // The copy stands by itself.
    a.leave();
    let original = *a.ids().iter().min().unwrap();
    a.games_mut().delete(original);
    b.until("the deletion", |b| b.ids().len() == 1);
    let mut later = Instance::open(folder.path());
    later.continue_latest();
    assert!(later.rewind(0));
}

#[test]
fn a_game_that_is_deleted_elsewhere_is_kept_by_whoever_plays_on() {
    let folder = folder_with_a_game();
    let [mut a, mut b] = [(); 2].map(|()| Instance::open(folder.path()));
    b.continue_latest();
    let id = a.ids()[0];
    a.games_mut().delete(id);
    a.until("the deletion", |a| a.ids().is_empty());
    assert_eq!(fs::read_dir(folder.path().join("games")).unwrap().count(), 0);
    b.wall(1);
    b.settle();
    assert_eq!(towers_in_each_game(folder.path()), [2]);
}

#[test]
fn changes_made_at_the_same_moment_are_all_kept_and_seen_by_both() {
    let folder = tempdir().unwrap();
    let [mut a, mut b] = [(); 2].map(|()| Instance::open(folder.path()));
    for round in 1..=20 {
        a.edit::<Settings>().music = round;
        b.edit::<Settings>().effects = round;
        a.edit::<Progress>().keep_best(&won(&format!("a{round}")));
        b.edit::<Progress>().keep_best(&won(&format!("b{round}")));
        a.edit::<Drafts>().set(1, Some(draft(1, &format!("a{round}"))));
        b.edit::<Drafts>().set(2, Some(draft(2, &format!("b{round}"))));
        a.frame();
        b.frame();
    }
    a.settle();
    b.settle();
    for instance in [&mut a, &mut b, &mut Instance::open(folder.path())] {
        instance.until("everything", |instance| {
            let (settings, progress) =
                (instance.record::<Settings>(), instance.record::<Progress>());
            let is_won = |round| {
                ["a", "b"]
                    .iter()
                    .all(|side| progress.stars(&format!("{side}{round}"), Difficulty::Normal) == 1)
            };
            (settings.music, settings.effects) == (20, 20)
                && (1..=20).all(is_won)
                && draft_texts(instance) == ["a20", "b20"]
        });
        assert!(instance.events.is_empty(), "{:?}", instance.events);
    }
}

#[test]
fn a_draft_that_is_discarded_here_and_changed_there_stays() {
    let folder = tempdir().unwrap();
    let [mut a, mut b] = [(); 2].map(|()| Instance::open(folder.path()));
    a.edit::<Drafts>().drafts = vec![draft(1, "old"), draft(2, "unwanted")];
    a.settle();
    b.until("the drafts", |b| draft_texts(b).len() == 2);
    a.edit::<Drafts>().set(1, Some(draft(1, "new")));
    a.settle();
    b.edit::<Drafts>().drafts.clear();
    b.settle();
    a.until("the discarding", |a| draft_texts(a) == ["new"]);
    assert_eq!(draft_texts(&b), ["new"]);
}

#[test]
fn a_failed_write_is_shown_as_unsaved_and_tried_again() {
    let folder = tempdir().unwrap();
    let mut game = Instance::open(folder.path());
    game.settle();
    game.catch_up();
    // With a folder for its lock, the store can write nothing.
    let obstacle = folder.path().join(".lock");
    fs::create_dir(&obstacle).unwrap();
    game.begin_crossroads();
    game.wall(0);
    game.edit::<Progress>().keep_best(&won("a"));
    for what in ["game", "progress"] {
        game.await_event(|event| matches!(event, StorageEvent::SaveFailed { what: failed, .. } if *failed == what));
    }
    game.leave();
    let listed = game.games().list()[0];
    assert!(!listed.is_saved && listed.failure.is_some());

    // Meanwhile it can be played on, and backed up.
    game.continue_latest();
    game.wall(1);
    game.leave();
    let elsewhere = tempdir().unwrap();
    Instance::open(elsewhere.path()).restore(&game.back_up());
    assert_eq!(towers_in_each_game(elsewhere.path()), [2]);

    fs::remove_dir(obstacle).unwrap();
    for what in ["game", "progress"] {
        game.await_event(|event| matches!(event, StorageEvent::SaveRecovered { what: mended } if *mended == what));
    }
    game.settle();
    assert!(game.games().list()[0].is_saved);
    assert_eq!(towers_in_each_game(folder.path()), [2]);
    assert_eq!(
        Progress::read(&fs::read(folder.path().join("progress.ron")).unwrap()),
        Ok(won("a"))
    );
}

#[test]
fn an_unreadable_record_is_left_alone_until_it_is_mended() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("progress.ron");
    fs::write(&path, "(format: 2)").unwrap();
    let mut game = Instance::open(folder.path());
    game.await_event(
        |event| matches!(event, StorageEvent::Unreadable { cause, .. } if cause.contains("newer")),
    );
    game.edit::<Progress>().keep_best(&won("a"));
    game.settle();
    assert_eq!(fs::read_to_string(&path).unwrap(), "(format: 2)");
    fs::write(&path, won("b").to_bytes()).unwrap();
    game.until("both wins", |_| {
        ["\"a\"", "\"b\""].iter().all(|name| fs::read_to_string(&path).unwrap().contains(name))
    });
}

#[test]
fn a_damaged_save_goes_on_as_a_copy_and_is_left_as_it_is() {
    for (file, marker) in [("games/ID/game.replay.ron", "state: \""), ("shelf/ID.ron", "lives: ")] {
        let folder = folder_with_a_game();
        let id = Instance::open(folder.path()).ids()[0];
        let path = folder.path().join(file.replace("ID", &id.to_string()));
        let damaged = fs::read_to_string(&path).unwrap().replace(marker, &format!("{marker}!"));
        fs::write(&path, &damaged).unwrap();
        let mut game = Instance::open(folder.path());
        game.resume(id);
        game.wall(1);
        game.settle();
        assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
        assert_eq!(towers_in_each_game(folder.path()), [2, 1]);
    }
}

#[test]
fn a_rewind_is_one_game_in_the_list_and_can_be_taken_back_after_a_restart() {
    let folder = folder_with_a_game();
    let mut game = Instance::open(folder.path());
    game.continue_latest();
    game.wall(1);
    let before = game.hash();
    assert!(game.rewind(1));
    game.settle();
    let rewound = game.hash();

    for expected in [before, rewound] {
        let mut game = Instance::open(folder.path());
        game.continue_latest();
        let others = Vec::from_iter(game.games().other_branches().iter().map(|branch| branch.id));
        assert_eq!((game.ids().len(), others.len()), (1, 1));
        game.resume(others[0]);
        assert_eq!(game.hash(), expected);
        game.settle();
    }

    let mut game = Instance::open(folder.path());
    let id = game.ids()[0];
    game.games_mut().delete(id);
    game.until("the deletion", |game| game.ids().is_empty());
    assert_eq!(fs::read_dir(folder.path().join("games")).unwrap().count(), 0);
}

#[test]
fn finishing_one_game_leaves_another_to_continue() {
    let folder = folder_with_a_game();
    let mut game = Instance::open(folder.path());
    let unfinished = game.ids()[0];
    game.begin_crossroads();
    game.order(Order::SendWave);
    game.run(100_000);
    assert_eq!(game.session().simulation().status().outcome, Outcome::Lost);
    game.leave();
    game.settle();
    assert_eq!(game.ids().len(), 2);
    assert_eq!(Vec::from_iter(game.games().unfinished().map(|(id, _)| id)), [unfinished]);
}

#[test]
fn a_restored_draft_keeps_its_files_encoding() {
    let text = level_text("S..E", &one_wave(r#"(creep: "walker", count: 1)"#));
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.into(),
    ];
    for encode in encodings {
        let file = UserFile::new("a.ron", &encode(&format!("\u{feff}{text}"))).unwrap();
        let mut project = Project::open(&file).unwrap();
        let mut level = project.document.level().clone();
        level.name = "Changed".to_owned();
        project.document.edit(&level, None);
        let mut drafts = Drafts::default();
        drafts.set(1, project.draft(1));
        let mut stored = Drafts::read(&drafts.to_bytes()).unwrap().drafts.remove(0);
        assert_eq!(
            Project::restore(&stored).unwrap().document.to_bytes(),
            project.document.to_bytes()
        );

        // A released draft does not say, but its file does.
        stored.encoding = None;
        let mut restored = Project::restore(&stored).unwrap();
        restored.notice(file).unwrap();
        assert_eq!(restored.document.to_bytes(), project.document.to_bytes());
    }
}

#[test]
fn a_paused_game_that_is_deleted_elsewhere_is_kept_when_it_is_left() {
    let folder = folder_with_a_game();
    let [mut a, mut b] = [(); 2].map(|()| Instance::open(folder.path()));
    b.continue_latest();
    let id = a.ids()[0];
    a.games_mut().delete(id);
    b.until("the deletion", |b| b.ids().is_empty());
    b.catch_up();
    b.leave();
    b.settle();
    assert_eq!(towers_in_each_game(folder.path()), [1]);
}

#[test]
fn an_order_in_an_outdated_instance_reaches_storage_with_no_further_frame() {
    let folder = folder_with_a_game();
    let [mut a, mut b] = [(); 2].map(|()| Instance::open(folder.path()));
    a.continue_latest();
    b.continue_latest();
    b.wall(1);
    b.wall(2);
    b.run(5);
    b.settle();
    a.until("the news", |a| a.games().unfinished().any(|(_, game)| game.journal.tick == 205));
    a.catch_up();
    a.wall(3);
    b.until("the second game", |b| b.ids().len() == 2);
    assert_eq!(towers_in_each_game(folder.path()), [2, 3]);
}

#[test]
fn a_first_branch_that_cannot_be_read_is_listed_and_deleted_by_itself() {
    let folder = folder_with_a_game();
    let mut game = Instance::open(folder.path());
    let first = game.ids()[0];
    game.continue_latest();
    game.rewind(1);
    game.settle();
    drop(game);
    fs::write(folder.path().join(format!("shelf/{first}.ron")), "x").unwrap();

    let mut game = Instance::open(folder.path());
    assert_eq!(game.ids().len(), 2);
    game.games_mut().delete(first);
    game.until("the deletion", |game| game.ids().len() == 1);
    game.continue_latest();
    assert!(game.rewind(0), "the states that the branches share are gone");
}
