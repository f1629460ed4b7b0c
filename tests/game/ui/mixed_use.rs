//! Two windows on one folder edit, playtest, play, rewind, restore and delete at random. Nothing is ever lost or
//! hidden unless it is deleted by name.

use std::collections::BTreeSet;

use bevy::input::keyboard::{Key, KeyCode};
use longway::editor::Drafts;
use longway::level::campaign::BuiltInLevel;
use longway::platform::Reply;
use longway::source::UserFile;
use longway::storage;
use longway::storage::{GameId, Persisted, SavedGames};
use longway::ui::Launch;
use rand::RngExt;
use rand::seq::IndexedRandom;
use tempfile::tempdir;

use crate::support::fuzzing::rounds;
use crate::support::headless::Headless;
use crate::support::instance::Instance;
use crate::support::journeys::{download, items, level};
use crate::support::{TestRng, seeded};

/// A game as its walls. Each wall is built on a cell that no other game has.
type Walls = BTreeSet<(i32, i32)>;

fn walls(window: &mut Instance) -> Walls {
    let game = window.session().simulation();
    game.towers().map(|tower| (tower.area.corner.x, tower.area.corner.y)).collect()
}

/// The walls of each listed game, and then of its rewinds. They are read from a copy, since opening a rewind undoes it.
fn stored_games(folder: &std::path::Path) -> Vec<(GameId, Vec<Walls>)> {
    let copy = tempdir().unwrap();
    crate::support::instance::copy_folder(folder, copy.path());
    let mut window = Instance::open(copy.path());
    let with_rewinds = |id| {
        [id].into_iter()
            .chain(window.games().rewinds_of(id).iter().map(|branch| branch.id))
            .collect()
    };
    let rows: Vec<Vec<GameId>> = window.ids().into_iter().map(with_rewinds).collect();
    let mut open = |&id: &GameId| {
        window.resume(id);
        walls(&mut window)
    };
    rows.iter().map(|row| (row[0], row.iter().map(&mut open).collect())).collect()
}

#[test]
fn no_game_is_lost_or_hidden() {
    let mut seen = [0; 3];
    for seed in 0..rounds(12) {
        let rng = &mut seeded(seed);
        let folders = [tempdir().unwrap(), tempdir().unwrap()];
        // The third window is on another device.
        let mut windows = [0, 0, 1].map(|index| Instance::open(folders[index].path()));
        // Each game as it was when it was last played, and whether a rewind has taken its place.
        let mut owed: Vec<(Walls, bool)> = Vec::new();
        let mut cells = (8..18).flat_map(|x| [1, 2, 3].map(|y| (x, y)));
        for step in 0..24 {
            let index = rng.random_range(0..3);
            let (is_here, window) = (index < 2, &mut windows[index]);
            window.catch_up();
            let listed = window.ids().choose(rng).copied();
            let before = window.session.is_some().then(|| walls(window));
            let (mut is_left_behind, mut has_played) = (false, true);
            let choice = rng.random_range(0..10);
            println!(
                "seed {seed}, step {step}: window {index} does {choice}, with {before:?} open and {listed:?} picked"
            );
            match (choice, &before, listed) {
                (0..4, Some(_), _) => {
                    let at = cells.next().unwrap().into();
                    window
                        .session()
                        .order(
                            crate::support::by_cell::ByCell::Build { tower: "wall".to_owned(), at }
                                .order(),
                        )
                        .ok();
                    window.run(5);
                }
                (4 | 5, Some(_), _) => {
                    window.rewind(0);
                    is_left_behind = true;
                }
                (6, Some(_), _) if !window.games().other_branches().is_empty() => {
                    let earlier = window.games().other_branches().choose(rng).unwrap().id;
                    window.resume(earlier);
                    is_left_behind = true;
                }
                (7, _, _) => {
                    has_played = false;
                    let backup = window.back_up();
                    let other = if is_here { 2 } else { 0 };
                    assert_eq!(windows[other].restore(&backup).problems, [""; 0]);
                    if !is_here {
                        let theirs = stored_games(folders[1].path())
                            .into_iter()
                            .flat_map(|(_, games)| games);
                        owed.extend(theirs.map(|game| (game, true)));
                        // A rewind on the other device may be of a game that is here too.
                        let rewound = stored_games(folders[1].path())
                            .into_iter()
                            .flat_map(|(_, games)| games.into_iter().skip(1));
                        let rewound = Vec::from_iter(rewound);
                        owed.iter_mut().for_each(|(game, may_hide)| {
                            *may_hide |= rewound.iter().any(|left| game.is_subset(left))
                        });
                    }
                }
                (8, _, Some(id)) if is_here => {
                    window.leave();
                    window.settle();
                    let named =
                        stored_games(folders[0].path()).into_iter().find(|(row, _)| *row == id);
                    let named = named.map_or(Vec::new(), |(_, games)| games);
                    owed.retain(|(game, _)| !named.iter().any(|deleted| game.is_subset(deleted)));
                    window.games_mut().delete(id);
                    seen[0] += 1;
                }
                (_, _, Some(id)) => window.resume(id),
                (_, _, None) => {
                    window.begin(BuiltInLevel::named("crossroads").unwrap().load().into());
                    window.order(longway::sim::Order::SendWave);
                }
            }
            for window in &mut windows {
                window.settle();
                window.catch_up();
            }
            if let Some(before) = before.filter(|_| is_left_behind && is_here) {
                owed.iter_mut().for_each(|(game, may_hide)| *may_hide |= game.is_subset(&before));
            }
            if is_here && has_played && windows[index].session.is_some() {
                owed.push((walls(&mut windows[index]), false));
            }

            windows.iter_mut().for_each(Instance::settle);
            let stored = stored_games(folders[0].path());
            for (game, may_hide) in &owed {
                let mut reachable = stored.iter().flat_map(|(_, games)| {
                    games.iter().take(if *may_hide { usize::MAX } else { 1 })
                });
                assert!(
                    reachable.any(|kept| game.is_subset(kept)),
                    "seed {seed}, step {step}: {game:?} is not in {stored:?}"
                );
            }
            seen[1] += usize::from(stored.len() > 1);
            seen[2] += usize::from(stored.iter().any(|(_, games)| games.len() > 1));
        }
    }
    assert!(seen.iter().all(|&count| count > 5), "{seen:?}");
}

fn settle(window: &mut Headless) {
    window.catch_up();
    window.until("storage", |window| storage::is_idle(window.app.world()));
}

/// Every text that is under My levels, as a level or an earlier version.
fn listed_texts(window: &Headless) -> BTreeSet<String> {
    items(window)
        .iter()
        .flat_map(|item| item.versions())
        .map(|version| version.text.to_string())
        .collect()
}

fn edit_something(window: &mut Headless, rng: &mut TestRng) {
    window.click_board(rng.random_range(1..6) as f32 + 0.5, rng.random_range(1..3) as f32 + 0.5);
}

#[test]
fn no_level_or_draft_is_lost_and_only_a_save_changes_one() {
    let mut seen = [0; 3];
    for seed in 0..rounds(3) {
        let (rng, folder) = (&mut seeded(seed), tempdir().unwrap());
        let mut windows = [(); 2].map(|()| Headless::open(folder.path(), Launch::Title));
        for (window, name) in windows.iter_mut().zip(["Alpha", "Beta"]) {
            window.drop_file("a.ron", &level(name));
            window.press(&["menu", "editor"]);
        }
        let mut owed = BTreeSet::from(["Alpha", "Beta"].map(level));
        let mut backup = Vec::new();
        for step in 0..30 {
            let window = &mut windows[rng.random_range(0..2)];
            settle(window);
            let before =
                Vec::from_iter(items(window).iter().map(|item| (item.id, item.text.clone())));
            let (action, mut may_change) = (rng.random_range(0..10), false);
            match action {
                0..3 => edit_something(window, rng),
                3 => window.press(&["playtest", "menu", "editor"]),
                4 => window.press(&["undo", "link"]),
                5 | 6 => {
                    window.press(&["name"]);
                    window.type_text(if action == 5 { "x" } else { "" });
                    window.key(KeyCode::Enter, Key::Enter);
                    download(window);
                    owed.insert(window.source().to_owned());
                    may_change = true;
                }
                7 if backup.is_empty() => backup = Instance::open(folder.path()).back_up(),
                7 => {
                    window.app.world_mut().write_message(Reply::File(UserFile::new(
                        "a.ron",
                        &std::mem::take(&mut backup),
                    )));
                    seen[0] += 1;
                }
                _ => {
                    let (unsaved, place) =
                        (window.source().to_owned(), rng.random_range(0..before.len()));
                    window.press(&["back", "my levels"]);
                    if action == 8 && before.len() > 2 {
                        for version in items(window)[place].versions() {
                            owed.remove(&*version.text);
                        }
                        window.press(&[&format!("remove {place}"), "remove"]);
                        seen[1] += 1;
                    }
                    window.press(&["edit 0"]);
                    if window.has_button("not now") {
                        window.press(&["not now"]);
                    }
                    let drafts = window.app.world().resource::<Persisted<Drafts>>();
                    let is_drafted = drafts.drafts.iter().any(|draft| draft.text == unsaved);
                    assert!(
                        is_drafted
                            || before.iter().any(|(_, text)| **text == unsaved)
                            || owed.contains(&unsaved),
                        "seed {seed}, step {step}"
                    );
                }
            }
            settle(window);
            for item in items(window).iter().filter(|_| !may_change) {
                assert!(
                    before.iter().all(|(id, text)| *id != item.id || *text == item.text),
                    "seed {seed}, step {step}"
                );
            }
            seen[2] += usize::from(items(window).iter().any(|item| !item.earlier.is_empty()));
            for window in &mut windows {
                window.until("every level that was saved", |window| {
                    listed_texts(window).is_superset(&owed)
                });
                assert_eq!(
                    window.app.world().resource::<SavedGames>().list().len(),
                    0,
                    "a playtest was saved"
                );
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}
