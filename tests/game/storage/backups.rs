//! Backing up, and restoring by merging.

use std::fs;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use longway::editor::Drafts;
use longway::level::Difficulty;
use longway::profile::{Progress, Settings};
use longway::storage::RestoreReport;
use tempfile::tempdir;

use crate::support::command::longway;
use crate::support::instance::{
    Instance, copy_folder, draft, draft_texts, folder_with_a_game, towers_in_each_game, won,
};

#[test]
fn restoring_merges_everything_and_twice_adds_nothing() {
    let (there, here) = (folder_with_a_game(), folder_with_a_game());
    let [mut a, mut b] = [&there, &here].map(|folder| Instance::open(folder.path()));
    for (instance, name) in [(&mut a, "a"), (&mut b, "b")] {
        instance.edit::<Progress>().keep_best(&won(name));
        instance.edit::<Drafts>().set(1, Some(draft(1, name)));
    }
    (a.edit::<Settings>().music, a.edit::<Settings>().scale, b.edit::<Settings>().scale) =
        (5, 80, 150);
    a.continue_latest();
    a.wall(1);
    let backup = a.back_up();
    let checked = longway("check a.ron", &[("a.ron", str::from_utf8(&backup).unwrap())]);
    assert_eq!(checked.out, "a.ron: ok (a backup with 1 saved game)\n");

    assert_eq!(
        b.restore(&backup),
        RestoreReport { games_added: 1, drafts_added: 1, ..Default::default() }
    );
    assert_eq!(b.restore(&backup), RestoreReport { games_already_here: 1, ..Default::default() });
    let mut b = Instance::open(here.path());
    b.until("both drafts", |b| draft_texts(b) == ["a", "b"]);
    assert_eq!(
        ["a", "b"].map(|level| b.record::<Progress>().stars(level, Difficulty::Normal)),
        [1, 1]
    );
    assert_eq!((b.record::<Settings>().music, b.record::<Settings>().scale), (5, 150));
    assert_eq!(towers_in_each_game(here.path()), [2, 1]);
    b.continue_latest();
    assert!(b.rewind(0));
}

#[test]
fn of_two_copies_of_a_game_the_further_is_kept_and_both_if_they_differ() {
    let start = folder_with_a_game();
    let played_on = |walls: &[i32]| {
        let folder = tempdir().unwrap();
        copy_folder(start.path(), folder.path());
        let mut game = Instance::open(folder.path());
        game.continue_latest();
        walls.iter().for_each(|&x| game.wall(x));
        game.leave();
        game.settle();
        (folder, game)
    };
    for (here, there, expected) in
        [(&[1][..], &[1, 2][..], &[3][..]), (&[1, 2], &[1], &[3]), (&[1], &[2, 3], &[2, 3])]
    {
        let ((folder, mut game), (_other, mut other)) = (played_on(here), played_on(there));
        let backup = other.back_up();
        for _ in 0..2 {
            assert_eq!(game.restore(&backup).problems, [""; 0]);
            let mut towers = towers_in_each_game(folder.path());
            towers.sort_unstable();
            assert_eq!(towers, expected, "{here:?} with {there:?}");
        }
    }
}

#[test]
fn a_strangers_backup_writes_only_what_it_should_and_its_damage_is_named() {
    let source = folder_with_a_game();
    let mut game = Instance::open(source.path());
    let id = game.ids()[0];
    let bytes = BASE64_STANDARD.encode("x");
    let extras = [
        "../escaped".to_owned(),
        "shelf/../../escaped.ron".to_owned(),
        format!("games/{id}/wave-1/../../../../escaped.state"),
        "progress.ron".to_owned(),
        "shelf/5.ron".to_owned(),
    ];
    let extras = String::from_iter(extras.map(|key| format!("{key:?}: {bytes:?},")));
    let backup = String::from_utf8(game.back_up()).unwrap();
    let backup = backup.replace("files: {", &format!("files: {{{extras} \"settings.ron\": \"!\","));

    let outer = tempdir().unwrap();
    let report = Instance::open(&outer.path().join("data")).restore(backup.as_bytes());
    assert_eq!((report.games_added, report.problems.len()), (1, 3), "{report:?}");
    assert_eq!(fs::read_dir(outer.path()).unwrap().count(), 1);
    assert_eq!(towers_in_each_game(&outer.path().join("data")), [1]);
}

#[test]
fn the_stored_sample_restores() {
    let folder = tempdir().unwrap();
    let report =
        Instance::open(folder.path()).restore(include_bytes!("../../samples/backup-1.backup.ron"));
    assert_eq!(report, RestoreReport { games_added: 1, drafts_added: 1, ..Default::default() });
    assert_eq!(towers_in_each_game(folder.path()).len(), 1);
}
