//! Saved games that are rewound, played in two places, backed up and deleted.

use std::fs;
use std::path::Path;

use longway::editor::Drafts;
use longway::level::Difficulty;
use longway::profile::Progress;
use longway::storage::{Backups, StorageEvent};
use tempfile::tempdir;

use crate::support::instance::{
    Instance, await_answers, copy_folder, draft, draft_texts, folder_with_a_game,
    towers_in_each_game, won,
};

fn sorted_towers(folder: &Path) -> Vec<usize> {
    let mut towers = towers_in_each_game(folder);
    towers.sort_unstable();
    towers
}

#[test]
fn a_game_that_is_rewound_here_and_played_on_there_is_two_games_and_delete_takes_one() {
    for is_same_folder in [true, false] {
        let (folder, other) = (folder_with_a_game(), tempdir().unwrap());
        copy_folder(folder.path(), other.path());
        let mut here = Instance::open(folder.path());
        let mut there = Instance::open(if is_same_folder { folder.path() } else { other.path() });
        here.continue_latest();
        there.continue_latest();
        here.rewind(1);
        here.wall(1);
        here.leave();
        here.settle();
        there.wall(2);
        there.wall(3);
        there.leave();
        there.settle();
        here.restore(&there.back_up());
        assert_eq!(sorted_towers(folder.path()), [2, 3]);

        here.until("both games", |here| here.ids().len() == 2);
        let latest = here.ids()[0];
        here.games_mut().delete(latest);
        here.until("the deletion", |here| here.ids().len() == 1);
        assert_eq!(sorted_towers(folder.path()).len(), 1);
        here.continue_latest();
        assert!(here.rewind(0), "the states that the two shared are gone");
    }
}

#[test]
fn rewinding_a_game_that_another_window_has_played_on_hides_nothing_and_can_be_undone() {
    let folder = folder_with_a_game();
    let [mut here, mut there] = [(); 2].map(|()| Instance::open(folder.path()));
    here.continue_latest();
    there.continue_latest();
    let before = here.session().simulation().hash();
    there.wall(2);
    there.settle();
    here.catch_up();
    here.rewind(0);
    here.frame();
    here.settle();
    here.catch_up();
    assert_eq!(here.ids().len(), 2);
    let elsewhere = tempdir().unwrap();
    let report = Instance::open(elsewhere.path()).restore(&here.back_up());
    assert_eq!(report.games_added, 2);

    let undone = here.games().other_branches()[0].id;
    here.resume(undone);
    assert_eq!(here.session().simulation().hash(), before);
}

#[test]
fn undoing_a_rewind_travels_in_a_backup() {
    let (folder, other) = (folder_with_a_game(), tempdir().unwrap());
    let mut game = Instance::open(folder.path());
    game.continue_latest();
    game.wall(1);
    game.rewind(0);
    game.settle();
    let mut elsewhere = Instance::open(other.path());
    elsewhere.restore(&game.back_up());
    assert_eq!(towers_in_each_game(other.path()), [1]);

    let earlier = game.games().other_branches()[0].id;
    game.resume(earlier);
    game.settle();
    elsewhere.restore(&game.back_up());
    assert_eq!(towers_in_each_game(other.path()), [2]);
}

#[test]
fn a_paused_game_that_is_deleted_elsewhere_is_stored_again_at_once() {
    let folder = folder_with_a_game();
    let [mut a, mut b] = [(); 2].map(|()| Instance::open(folder.path()));
    b.continue_latest();
    let id = a.ids()[0];
    a.games_mut().delete(id);
    b.await_event(|event| matches!(event, StorageEvent::GameForked));
    a.until("the game", |a| a.ids().len() == 1 && a.ids()[0] != id);
}

#[test]
fn a_win_outlives_a_window_that_closes_before_it_learns_of_another_win() {
    let folder = tempdir().unwrap();
    let [mut a, mut b] = [(); 2].map(|()| Instance::open(folder.path()));
    b.catch_up();
    a.edit::<Progress>().keep_best(&won("a"));
    a.settle();
    b.edit::<Progress>().keep_best(&won("b"));
    // Half a frame: the write is sent, and its refusal is never read.
    b.app.world_mut().run_schedule(bevy::app::Last);
    await_answers(b.app.world().resource());
    drop(b);
    let mut later = Instance::open(folder.path());
    later.until("both stars", |later| {
        let stored =
            Progress::read(&fs::read(folder.path().join("progress.ron")).unwrap()).unwrap();
        let has_both = |progress: &Progress| {
            ["a", "b"].map(|level| progress.stars(level, Difficulty::Normal)) == [1, 1]
        };
        has_both(later.record()) && has_both(&stored)
    });
    later.until("the tidying", |_| {
        fs::read_dir(folder.path().join("unmerged-progress")).map_or(0, Iterator::count) == 0
    });
}

#[test]
fn a_backup_that_is_cut_anywhere_restores_every_file_that_is_whole() {
    let source = folder_with_a_game();
    let mut game = Instance::open(source.path());
    game.edit::<Drafts>().set(1, Some(draft(1, "mine")));
    game.settle();
    let backup = String::from_utf8(game.back_up()).unwrap();
    let end_of = |name: &str| {
        backup.find(name).map(|start| start + backup[start..].find('\n').unwrap()).unwrap()
    };
    let (drafts, recording) = (end_of("drafts.ron"), end_of("game.replay.ron"));
    for length in
        [drafts, drafts + 40, recording - 9, recording, backup.len() - 60, backup.len() - 2]
    {
        let folder = tempdir().unwrap();
        let mut game = Instance::open(folder.path());
        let report = game.restore(&backup.as_bytes()[..length]);
        assert_eq!(
            report.problems,
            ["whatever is not whole in the backup, which is cut short or damaged"]
        );
        assert_eq!(draft_texts(&game), ["mine"]);
        assert_eq!(
            towers_in_each_game(folder.path()),
            if length < recording { vec![] } else { vec![1] }
        );
    }
    let ran = crate::support::command::longway("check a.ron", &[("a.ron", &backup[..drafts - 9])]);
    assert!(ran.err.contains("cut short") && ran.err.len() < 200, "{}", ran.err);
}

#[test]
fn a_backup_holds_a_damaged_file_and_says_so() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("drafts.ron"), "(format: 1, drafts: [precious").unwrap();
    let mut game = Instance::open(folder.path());
    game.edit::<Drafts>().set(1, Some(draft(1, "new")));
    game.app.world_mut().resource_mut::<Backups>().back_up();
    let event = game.await_event(|event| matches!(event, StorageEvent::BackedUp(_)));
    let StorageEvent::BackedUp(Ok((bytes, problems))) = event else { panic!("{event:?}") };
    assert!(problems.len() == 1 && problems[0].contains("drafts.ron"), "{problems:?}");
    let damaged =
        base64::Engine::encode(&base64::prelude::BASE64_STANDARD, "(format: 1, drafts: [precious");
    assert!(str::from_utf8(&bytes).unwrap().contains(&damaged));

    let other = tempdir().unwrap();
    let report = Instance::open(other.path()).restore(&bytes);
    assert_eq!((report.drafts_added, report.problems.len()), (1, 1));
}
