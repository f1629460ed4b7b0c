//! Crowds that are large enough to be shared among threads, regrouped in memory and saved in slices.

use std::sync::Arc;

use bevy::tasks::TaskPoolBuilder;
use bevy::tasks::futures::check_ready;
use longway::sim::{Checkpoint, Layer, Recording, Replay, Simulation};
use longway::source::Source;

use crate::support::{Game, one_wave};

/// 42,000 creeps in eight streams, with one tower of each kind beside or across every other stream.
fn crowd() -> Game {
    let row = |y| if y % 6 == 3 { format!("S{}E", ".".repeat(22)) } else { ".".repeat(24) };
    let group = |kind| format!("(creep: {kind:?}, count: 7000, every: 0.0002),");
    let groups =
        ["walker", "runner", "armoured", "flyer", "healer", "splitter"].map(group).concat();
    let mut game = Game::new(&Vec::from_iter((0..48).map(row)).join(" "), &one_wave(&groups));
    let towers =
        ["gun", "mortar", "frost", "flak", "catapult", "tractor", "pusher", "laser", "bash"];
    for (i, tower) in (0..).zip(towers) {
        game.build(tower, 4 + i % 3 * 3, 1 + i / 3 * 12 + i % 2).unwrap();
    }
    game.send();
    game
}

#[test]
fn a_game_is_the_same_on_any_number_of_threads_and_however_its_creeps_lie_in_memory() {
    let play = |helpers: usize, is_reloaded: bool| {
        let (mut game, mut events) = (crowd().0, Vec::new());
        let pool = Arc::new(TaskPoolBuilder::new().num_threads(helpers).build());
        for tick in 0..420 {
            if is_reloaded && tick % 100 == 99 {
                game = Simulation::resume(game.level().clone(), game.snapshot());
            }
            game.use_task_pool(pool.clone());
            game.tick();
            events.extend_from_slice(game.events());
        }
        assert!(game.status().kills > 0 && game.status().lives < game.level().lives);
        (game.hash(), events)
    };
    let alone = play(0, false);
    assert!(play(1, false) == alone && play(5, false) == alone);
    assert_eq!(play(2, true).0, alone.0);
}

#[test]
fn a_large_save_is_written_in_many_slices_and_opens_whole_by_either_layer() {
    let mut game = crowd();
    game.run(300);
    let (level, end) = (game.level().clone(), Checkpoint::take(&game, &[]));
    let recording = Recording {
        key: None,
        people: longway::sim::People::alone(0),
        level: level.clone(),
        checkpoints: Vec::new(),
        end,
    };
    let replay = Replay { recording: Some(recording), ..Replay::default() };
    let (mut writing, mut slices) = (Box::pin(replay.text()), 1);
    let text = loop {
        match check_ready(&mut writing) {
            Some(text) => break text,
            None => slices += 1,
        }
    };
    assert!(slices > game.creep_count() / 250, "{slices}");

    let read = Replay::read(&Source::new("save", text), &level.rules).unwrap();
    let state = read.recording.unwrap().end.state.unwrap();
    let [exact, rebuilt] = Layer::ALL.map(|layer| state.load(layer, 300, &level).unwrap().unwrap());
    assert!(exact.snapshot == game.snapshot());
    assert!(rebuilt.snapshot.describe(&level) == game.snapshot().describe(&level));
}
