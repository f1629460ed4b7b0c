//! Saves, recorded replays and rewinding.

use std::sync::Arc;
use std::time::Duration;

use longway::grid::Cell;
use longway::level::Rules;
use longway::level::campaign::Entry;
use longway::session::Session;
use longway::sim::{Order, Outcome, Packed, Proof, Replay, play_out};
use longway::source::Source;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::{dice, level_text, open_map, read_level, solution};

const SAMPLE: &str = include_str!("../samples/save-1.replay.ron");

fn read(text: &str) -> Replay {
    Replay::read(&Source::new("a.replay.ron", text), &Rules::standard())
        .unwrap_or_else(|errors| panic!("{errors}"))
}

fn complaint(text: &str) -> String {
    Replay::read(&Source::new("a.replay.ron", text), &Rules::standard()).unwrap_err().errors[0]
        .message
        .clone()
}

fn watch(replay: &Replay) -> Session {
    let recording = replay.recording.as_ref().unwrap();
    Session::new(recording.level.clone(), recording.rules.clone(), replay)
}

fn run_to(session: &mut Session, tick: u64) {
    (session.paused, session.speed) = (false, 1.0);
    while session.is_seeking()
        || session.simulation().standing().tick < tick && !session.has_ended()
    {
        session.advance(Duration::from_millis(16));
    }
}

/// The first level, won, as a file.
fn recorded_win() -> Replay {
    let entry = Entry::named("first-steps").unwrap();
    let mut session = Session::new(Arc::new(entry.load()), Rules::standard(), &solution(entry));
    run_to(&mut session, u64::MAX);
    read(&session.record(Some(entry.key())).to_string())
}

/// Slow word, a raider with errands, and machines.
fn busy_session() -> Session {
    let errands = String::from_iter(
        (0..9).map(|i| format!("(name: \"e{i}\", at: [({}, {})]),", 2 + 2 * i, i * 5 % 13)),
    );
    let wave = r#"(health: 20, rest: 1, groups: [(creep: "walker", count: 12, every: 0.3), (creep: "raider", count: 1), (creep: "healer", count: 1), (creep: "flyer", count: 1)])"#;
    let rest = format!(
        "gold: 100000, lives: 1000, repair_budget: 2, script: (objectives: [{errands}]), waves: [{wave}, {wave}, {wave}]"
    );
    let level = read_level(&level_text(&open_map(22, 13), &rest), &Rules::standard());
    let mut session = Session::new(level, Rules::standard(), &Replay::default());
    session.order(Order::SendWave).unwrap();
    session
}

#[test]
fn a_save_mid_repair_mid_plan_or_mid_flight_changes_nothing_that_follows() {
    let mut caught = [0; 4];
    for seed in 0..6 {
        let dice = &mut dice(seed);
        let (mut straight, mut reloaded) = (busy_session(), busy_session());
        for tick in 1..900 {
            if dice.random_bool(0.1) {
                let at = Cell::new(dice.random_range(0..22), dice.random_range(0..13));
                let tower =
                    ["wall", "catapult", "catapult", "mortar", "frost", "pusher", "conveyor"]
                        .choose(dice)
                        .unwrap()
                        .to_string();
                let order = if dice.random_bool(0.8) {
                    Order::Build { tower, at }
                } else {
                    Order::Sell { at }
                };
                assert_eq!(straight.order(order.clone()), reloaded.order(order));
            }
            [&mut straight, &mut reloaded].into_iter().for_each(|session| run_to(session, tick));
            if dice.random_bool(0.04) {
                let game = reloaded.simulation();
                let moments = [
                    game.field().is_repairing(),
                    game.raid().plans().any(|(_, plan)| plan.proof() == Proof::Pending),
                    game.creeps().any(|(.., gait)| gait.air().is_some()),
                    game.shots().count() > 0,
                ];
                caught
                    .iter_mut()
                    .zip(moments)
                    .for_each(|(count, is_now)| *count += u32::from(is_now));
                reloaded = Session::resume(&read(&reloaded.record(None).to_string())).unwrap();
            }
        }
        assert_eq!(straight.record(None), reloaded.record(None), "seed {seed}");
    }
    assert!(caught.iter().all(|&count| count >= 10), "{caught:?}");
}

#[test]
fn rewinding_to_any_wave_gives_that_moment_with_or_without_its_stored_state() {
    let replay = recorded_win();
    let checkpoints = &replay.recording.as_ref().unwrap().checkpoints;
    assert!(checkpoints.iter().map(|checkpoint| checkpoint.waves).eq(0..8));
    for (index, checkpoint) in checkpoints.iter().enumerate() {
        let mut session = Session::resume(&replay).unwrap();
        match index % 3 {
            0 => (0..8).for_each(|i| session.set_state(i, None)),
            1 => session.set_state(index, Some(Packed::from(b"not a state at all".to_vec()))),
            _ => {}
        }
        session.rewind(index);
        run_to(&mut session, 0);
        let now = session.record(None).recording.unwrap();
        assert_eq!((&now.end, now.checkpoints.len()), (checkpoint, index + 1));
        assert!(!session.is_watching() && !session.is_over() && session.take_straying().is_none());
    }
}

#[test]
fn what_is_built_after_a_rewind_is_part_of_one_whole_replay() {
    let mut session = Session::resume(&recorded_win()).unwrap();
    session.rewind(3);
    let at = session.simulation().towers().next().unwrap().area.corner;
    session.order(Order::Sell { at }).unwrap();
    run_to(&mut session, u64::MAX);
    let replay = read(&session.record(None).to_string());
    let recording = replay.recording.clone().unwrap();
    assert!(
        recording.checkpoints.iter().map(|checkpoint| checkpoint.waves).eq(0..recording.end.waves)
    );
    let report = play_out(recording.level, recording.rules, replay, None);
    assert_eq!(report.hash, format!("{:016x}", session.simulation().hash()));
}

#[test]
fn seeking_anywhere_agrees_with_playing_there_and_can_be_taken_over() {
    let (replay, dice) = (recorded_win(), &mut dice(0));
    let mut session = watch(&replay);
    for _ in 0..8 {
        let tick = dice.random_range(0..session.length());
        session.seek(tick);
        run_to(&mut session, tick + 1);
        let recording = replay.recording.clone().unwrap();
        let expected = play_out(recording.level, recording.rules, replay.clone(), Some(tick + 1));
        assert_eq!(format!("{:016x}", session.simulation().hash()), expected.hash, "at {tick}");
    }
    session.seek(600);
    run_to(&mut session, 600);
    session.take_over();
    run_to(&mut session, u64::MAX);
    assert!(session.orders().iter().all(|timed| timed.tick <= 600));
    assert_eq!(
        (session.simulation().standing().outcome, session.take_straying()),
        (Outcome::Lost, None)
    );
}

/// Spoiling the orders stands in for a version that plays them otherwise.
#[test]
fn a_replay_that_plays_otherwise_says_so_and_carries_on_from_its_checkpoints() {
    let mut replay = recorded_win();
    let mut faithful = watch(&replay);
    run_to(&mut faithful, u64::MAX);
    assert_eq!(faithful.take_straying(), None);

    let second = replay.recording.as_ref().unwrap().checkpoints[1].clone();
    replay.orders[second.orders].order = Order::Sell { at: Cell::new(8, 7) };
    let mut session = watch(&replay);
    run_to(&mut session, u64::MAX);
    assert_eq!(session.take_straying(), Some(2));
    assert_eq!(session.simulation().hash(), faithful.simulation().hash());
}

/// Its level and its rules are unlike any that ship. If this fails, the layout of `Snapshot` has
/// changed: give it a new format and a migration, and leave the sample as it is.
#[test]
fn the_stored_sample_opens_whole_and_plays_on_by_its_own_rules() {
    let replay = read(SAMPLE);
    let mut session = Session::resume(&replay).unwrap();
    let (game, recording) = (session.simulation(), replay.recording.as_ref().unwrap());
    assert_eq!((game.digest(), game.rules().refund), (recording.end.digest, 40));
    assert!(game.field().is_repairing() && game.creeps().any(|(.., gait)| gait.air().is_some()));
    for checkpoint in &recording.checkpoints {
        checkpoint.state.as_ref().unwrap().unpack(&recording.level, &recording.rules).unwrap();
    }
    run_to(&mut session, u64::MAX);
    assert_eq!(session.simulation().standing().outcome, Outcome::Won);
    assert_eq!(read(&SAMPLE.replace('\n', "\r\n")), replay);
}

#[test]
fn a_damaged_or_newer_save_is_refused_with_its_cause() {
    let state = SAMPLE.rfind("state: \"").unwrap() + 8;
    let with =
        |at: usize, text: &str| format!("{}{text}{}", &SAMPLE[..at], &SAMPLE[at + text.len()..]);
    for (text, cause) in [
        (with(state + 200, "AAAAAAAA"), "damaged"),
        (with(state + 200, "!"), "damaged"),
        (with(state, "Ag"), "format 2, which is newer"),
        (SAMPLE.replacen("format: 1", "format: 2", 1), "newer"),
        (SAMPLE.replacen("refund: 40", "refund: 41", 1), "have been changed"),
        (SAMPLE.replacen("walker", "wakler", 1), "in the recorded level: unknown creep"),
        (SAMPLE.replacen("    (tick: 0, order: SendWave),\n", "", 1), "does not fit the orders"),
    ] {
        assert!(complaint(&text).contains(cause), "{cause}: {}", complaint(&text));
    }
    (0..SAMPLE.len() - 2)
        .step_by(397)
        .for_each(|length| assert!(!complaint(&SAMPLE[..length]).is_empty()));
}
