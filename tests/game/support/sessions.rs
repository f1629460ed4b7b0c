//! Sessions, and saves of them.

use std::time::Duration;

use longway::grid::Cell;
use longway::level::Rules;
use longway::session::{Session, Site, TimeRequest};
use longway::sim::{Layer, Replay, StoredState};
use longway::source::Source;

use crate::support::{level_text, open_map, read_level, test_rules};

pub fn read(text: &str) -> Replay {
    Replay::read(&Source::new("a.replay.ron", text), &Rules::standard())
        .unwrap_or_else(|errors| panic!("{errors}"))
}

pub fn resume(replay: &Replay) -> Session {
    let mut session = Session::resume(replay, None).unwrap();
    session.finish_seeking();
    session
}

/// The same save with only these layers in each state, as a file.
pub fn with_layers(replay: &Replay, layers: &[Layer]) -> Replay {
    let mut replay = replay.clone();
    let recording = replay.recording.as_mut().unwrap();
    for checkpoint in recording.checkpoints.iter_mut().chain([&mut recording.end]) {
        let state = checkpoint.state.take().unwrap();
        let kept = |layer| state.bytes(layer).filter(|_| layers.contains(&layer)).map(Vec::from);
        checkpoint.state = StoredState::from_layers(kept);
    }
    read(&replay.to_string())
}

pub fn watch(replay: &Replay) -> Session {
    let recording = replay.recording.as_ref().unwrap();
    Session::new(recording.level.clone(), replay)
}

pub fn run_to(session: &mut Session, tick: u64) {
    session.request(TimeRequest::Speed(1.0));
    while session.seeking_to().is_some()
        || session.simulation().status().tick < tick && !session.has_ended()
    {
        session.advance(Duration::from_millis(16));
    }
}

pub fn session(rest: &str) -> Session {
    let rules = test_rules();
    Session::new(read_level(&level_text(&open_map(16, 9), rest), &rules), &Replay::default())
}

pub fn site(name: &str, x: i32, y: i32) -> Site {
    let rules = test_rules();
    let kind = rules.tower_named(name).unwrap();
    Site::new(kind, Cell::new(x, y), &rules)
}
