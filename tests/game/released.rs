//! What released versions stored opens whole. `tests/released/` is never to be changed.

use longway::level::Rules;
use longway::sim::{Layer, Outcome, Replay};
use longway::source::Source;

use crate::commands::longway;
use crate::saves::{resume, run_to, watch};

/// How a game stood, as (key, value) pairs.
type Figures = Vec<(&'static str, u64)>;

/// Each file's name and text, with how it stood.
fn saves() -> Vec<(String, String, Figures)> {
    let mut rows = include_str!("../released/stood.tsv").lines().map(|line| line.split('\t'));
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
            assert!(!session.is_seeking(), "{name}: the state was not used");
            assert_eq!(session.simulation().digest(), checkpoint.digest, "{name}, {index}");
            run_to(&mut session, checkpoint.tick + 300);
            assert_eq!(session.simulation().status().outcome, Outcome::Running);
            assert_eq!(session.take_warnings(), []);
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
        let mut played = resume(&crate::saves::with_layers(&replay, &[]));
        played.order(longway::sim::Order::Rebuild).unwrap();
        let [played, read] = [played, resume(&replay)].map(|session| {
            let game = session.simulation();
            let mut description = game.snapshot().describe(game.level());
            // Format 1 knew none of these.
            (description.sales, description.most_weapons, description.leaks) = Default::default();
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
