//! What released versions stored opens whole. `tests/released/` is never to be changed.

use longway::editor::{Drafts, Project};
use longway::level::{Level, Rules};
use longway::profile::{MyLevels, Progress};
use longway::sim::{Layer, Outcome, Replay};
use longway::source::Source;
use longway::storage::{Record, RestoreReport};

use crate::support::command::longway;
use crate::support::instance::Instance;
use crate::support::sessions::{resume, run_to, watch};

/// How a game stood, as (key, value) pairs.
type Figures = Vec<(&'static str, u64)>;

/// Each file's name and text, with how it stood.
fn saves() -> Vec<(String, String, Figures)> {
    let mut rows = include_str!("../../released/stood.tsv").lines().map(|line| line.split('\t'));
    let keys = rows.next().unwrap().skip(1);
    let saves = Vec::from_iter(rows.map(|mut row| {
        let name = row.next().unwrap().to_owned();
        let text = std::fs::read_to_string(format!("tests/released/{name}")).unwrap();
        (name, text, keys.clone().zip(row.map(|value| value.parse().unwrap())).collect())
    }));
    assert_eq!(saves.len(), 6);
    saves
}

#[test]
fn each_save_stands_as_it_stood_and_plays_to_its_end() {
    for (name, text, stood) in saves() {
        let files = [(&*name, &*text)];
        let report = &longway(&format!("sim {name} --ticks 0 --json"), &files).json()[0];
        for (key, value) in stood {
            assert_eq!(report[key], value, "{key} in {name}");
        }
        assert!(report.get("warnings").is_none(), "{report}");
        let end = &longway(&format!("sim {name} --json"), &files).json()[0];
        assert!(
            end["outcome"] != "running" && end["score"].as_u64() > report["score"].as_u64(),
            "{end}"
        );
    }
}

#[test]
fn each_checkpoint_opens_from_its_state_and_plays_on() {
    for (name, text, _) in saves() {
        let replay =
            Replay::read_thoroughly(&Source::new(&name, text), &Rules::standard()).unwrap();
        let recording = replay.recording.as_ref().unwrap();
        assert_eq!(resume(&replay).simulation().digest(), recording.end.digest, "{name}");
        for (index, checkpoint) in recording.checkpoints.iter().enumerate() {
            let state = checkpoint.state.as_ref().unwrap();
            let loaded = state.load(Layer::Exact, checkpoint.tick, &recording.level);
            assert!(loaded.unwrap().is_some());
            let mut session = resume(&replay);
            session.rewind(index);
            assert!(session.seeking_to().is_none(), "{name}: the state was not used");
            assert_eq!(session.simulation().digest(), checkpoint.digest, "{name}, {index}");
            run_to(&mut session, checkpoint.tick + 300);
            assert_eq!(session.simulation().status().outcome, Outcome::Running);
            assert_eq!(session.playthrough.take_warnings(), []);
        }
    }
}

#[test]
fn each_replay_can_be_watched_to_where_it_was_left() {
    for (name, text, _) in saves() {
        let replay = Replay::read(&Source::new(&name, text), &Rules::standard()).unwrap();
        let mut spectator = watch(&replay);
        run_to(&mut spectator, u64::MAX);
        assert_eq!(spectator.simulation().digest(), replay.recording.unwrap().end.digest, "{name}");
    }
}

/// This checks every field that the frozen reader yields against today's simulation. It holds only
/// while that plays these orders as format 1 did; the tests above hold for ever.
#[test]
fn the_frozen_reader_agrees_with_playing_the_orders() {
    for (name, text, _) in saves() {
        let replay = Replay::read(&Source::new(&name, text), &Rules::standard()).unwrap();
        let mut played = resume(&crate::support::sessions::with_layers(&replay, &[]));
        played.order(longway::sim::Order::Rebuild).unwrap();
        let [played, read] = [played, resume(&replay)].map(|session| {
            let game = session.simulation();
            let mut description = game.snapshot().describe(game.level());
            // Format 1 knew none of these.
            (description.sales, description.most_weapons, description.leaks) = Default::default();
            (description.players, description.reloaded_at, description.jams) = Default::default();
            for creep in &mut description.creeps {
                (creep.wave, creep.age, creep.walked, creep.farthest) = Default::default();
            }
            for step in &mut description.undo {
                step.effect = Default::default();
            }
            description
        });
        assert_eq!(played, read, "{name}");
    }
}

const SECOND: &str = "tests/released/1926bde";

fn second(name: &str) -> String {
    std::fs::read_to_string(format!("{SECOND}/{name}")).unwrap()
}

#[test]
fn each_save_of_state_format_2_stands_as_it_stood_and_stays_its_owners() {
    let table = second("stood.tsv");
    let mut rows = table.lines().map(|line| Vec::from_iter(line.split('\t')));
    let (keys, rows) = (rows.next().unwrap(), Vec::from_iter(rows));
    assert_eq!(rows.len(), 4);
    for row in &rows {
        let report =
            &longway(&format!("sim {} --ticks 0 --json", row[0]), &[(row[0], &second(row[0]))])
                .json()[0];
        for (key, value) in keys.iter().zip(row).skip(1) {
            assert_eq!(report[key].to_string(), *value, "{key} in {}", row[0]);
        }
        assert!(report.get("warnings").is_none(), "{report}");
    }
    for name in rows.iter().map(|row| row[0]).chain(["room-guest.replay.ron"]) {
        let replay =
            Replay::read_thoroughly(&Source::new(name, second(name)), &Rules::standard()).unwrap();
        let recording = replay.recording.as_ref().unwrap();
        let mut spectator = watch(&replay);
        run_to(&mut spectator, u64::MAX);
        assert_eq!(spectator.simulation().digest(), recording.end.digest, "{name}");
        for (index, checkpoint) in recording.checkpoints.iter().enumerate() {
            let mut session = resume(&replay);
            assert_eq!((session.player(), session.is_own_result()), (Some(0), true), "{name}");
            session.rewind(index);
            session.finish_seeking();
            assert_eq!(session.simulation().digest(), checkpoint.digest, "{name}, {index}");
            run_to(&mut session, checkpoint.tick + 120);
        }
    }
}

#[test]
fn the_levels_progress_and_backup_of_state_format_2_open_whole() {
    for name in ["own-rules.ron", "trio.pack.ron", "browser.backup.ron"] {
        let ran = longway(&format!("check {name}"), &[(name, &second(name))]);
        assert_eq!((ran.status, &*ran.err), (0, ""), "{name}");
    }
    let progress = Progress::read(second("progress.ron").as_bytes()).unwrap();
    assert_eq!(Progress::read(&progress.to_bytes()).as_ref(), Ok(&progress));
    assert!(!progress.daily.is_empty());

    let folder = tempfile::tempdir().unwrap();
    let mut game = Instance::open(folder.path());
    let report = game.restore(second("browser.backup.ron").as_bytes());
    assert_eq!(
        report,
        RestoreReport { games_added: 5, drafts_added: 1, levels_added: 2, ..Default::default() }
    );
    let mut game = Instance::open(folder.path());
    game.catch_up();
    assert_eq!(game.ids().len(), report.games_added);
    for id in game.ids() {
        game.resume(id);
        assert!(
            game.session().is_own_result() && game.session().playthrough.take_warnings().is_empty()
        );
    }
    for item in &game.record::<MyLevels>().items {
        Level::read(&Source::new("a", item.level_text(0).unwrap())).unwrap();
    }
    for draft in &game.record::<Drafts>().drafts {
        Project::restore(draft).unwrap();
    }
    let again = game.restore(second("browser.backup.ron").as_bytes());
    assert_eq!(
        again,
        RestoreReport { games_already_here: report.games_added, ..Default::default() }
    );
}
