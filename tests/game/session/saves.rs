//! Saves, recorded replays and rewinding.

use std::sync::Arc;

use longway::grid::Cell;
use longway::level::campaign::BuiltInLevel;
use longway::level::{Level, Rules};
use longway::session::{Session, Warning};
use longway::sim::{Layer, Order, Outcome, Proof, Replay, StoredState, play_out};
use longway::source::{Source, UserFile};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::by_cell::ByCell;
use crate::support::sessions::{read, resume, run_to, watch, with_layers};
use crate::support::{level_text, open_map, read_level, seeded, solution};

const SAMPLE: &str = include_str!("../../samples/save-1.replay.ron");

fn complaint(text: &str) -> String {
    Replay::read_thoroughly(&Source::new("a.replay.ron", text), &Rules::standard())
        .unwrap_err()
        .errors[0]
        .message
        .clone()
}

/// The first level, won, as a file.
pub fn recorded_win() -> Replay {
    let entry = BuiltInLevel::named("first-steps").unwrap();
    let mut session = Session::new(Arc::new(entry.load()), &solution(entry));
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
    let mut session = Session::new(level, &Replay::default());
    session.order(Order::SendWave).unwrap();
    session
}

#[test]
fn a_save_mid_repair_mid_plan_or_mid_flight_changes_nothing_that_follows() {
    let mut caught = [0; 4];
    for seed in 0..6 {
        let rng = &mut seeded(seed);
        let (mut straight, mut reloaded) = (busy_session(), busy_session());
        for tick in 1..900 {
            if rng.random_bool(0.1) {
                let at = Cell::new(rng.random_range(0..22), rng.random_range(0..13));
                let tower =
                    ["wall", "catapult", "catapult", "mortar", "frost", "pusher", "conveyor"]
                        .choose(rng)
                        .unwrap()
                        .to_string();
                let order = if rng.random_bool(0.8) {
                    ByCell::Build { tower, at }.order()
                } else {
                    ByCell::Sell { at }.order()
                };
                assert_eq!(straight.order(order.clone()), reloaded.order(order));
            }
            [&mut straight, &mut reloaded].into_iter().for_each(|session| run_to(session, tick));
            if rng.random_bool(0.04) {
                let game = reloaded.simulation();
                let moments = [
                    game.fields().is_repairing(),
                    game.raid().plans().any(|(_, plan)| plan.proof() == Proof::Pending),
                    game.creeps().any(|(.., locomotion)| locomotion.air().is_some()),
                    game.shots().count() > 0,
                ];
                caught
                    .iter_mut()
                    .zip(moments)
                    .for_each(|(count, is_now)| *count += u32::from(is_now));
                reloaded = resume(&read(&reloaded.record(None).to_string()));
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
        let mut session = resume(&replay);
        match index % 3 {
            0 => (0..8).for_each(|i| session.playthrough.set_state(i, None)),
            1 => session
                .playthrough
                .set_state(index, StoredState::from_layers(|_| Some(vec![0; 99]))),
            _ => {}
        }
        session.rewind(index);
        run_to(&mut session, 0);
        let now = session.record(None).recording.unwrap();
        assert_eq!((&now.end, now.checkpoints.len()), (checkpoint, index + 1));
        assert!(session.is_playing() && !session.is_over());
        assert_eq!(session.playthrough.take_warnings().len(), if index % 3 == 1 { 2 } else { 0 });
    }
}

#[test]
fn what_is_built_after_a_rewind_is_part_of_one_whole_replay() {
    let mut session = resume(&recorded_win());
    session.rewind(3);
    let at = session.simulation().towers().next().unwrap().area.corner;
    session.order(ByCell::Sell { at }.order()).unwrap();
    run_to(&mut session, u64::MAX);
    let replay = read(&session.record(None).to_string());
    let recording = replay.recording.clone().unwrap();
    assert!(
        recording.checkpoints.iter().map(|checkpoint| checkpoint.waves).eq(0..recording.end.waves)
    );
    let report = play_out(recording.level, replay, None);
    assert_eq!(report.hash, format!("{:016x}", session.simulation().hash()));
}

#[test]
fn seeking_anywhere_agrees_with_playing_there_and_can_be_taken_over() {
    let (replay, rng) = (recorded_win(), &mut seeded(0));
    let mut session = watch(&replay);
    for _ in 0..8 {
        let tick = rng.random_range(0..session.length());
        session.seek(tick);
        run_to(&mut session, tick + 1);
        let recording = replay.recording.clone().unwrap();
        let expected = play_out(recording.level, replay.clone(), Some(tick + 1));
        assert_eq!(format!("{:016x}", session.simulation().hash()), expected.hash, "at {tick}");
    }
    session.seek(600);
    run_to(&mut session, 600);
    session.take_over();
    for tower in Vec::from_iter(session.simulation().towers().map(|tower| tower.area.corner)) {
        session.order(ByCell::Sell { at: tower }.order()).unwrap();
    }
    run_to(&mut session, u64::MAX);
    assert!(session.orders().iter().all(|timed| timed.tick <= 600));
    assert_eq!(
        (session.simulation().status().outcome, session.playthrough.take_warnings()),
        (Outcome::Lost, vec![])
    );
}

/// Spoiling the orders stands in for a version that plays them otherwise.
#[test]
fn a_replay_that_plays_otherwise_says_so_and_carries_on_from_its_checkpoints() {
    let mut replay = recorded_win();
    let mut faithful = watch(&replay);
    run_to(&mut faithful, u64::MAX);
    assert_eq!(faithful.playthrough.take_warnings(), []);

    let second = replay.recording.as_ref().unwrap().checkpoints[1].clone();
    replay.orders[second.orders].order = ByCell::Sell { at: Cell::new(8, 7) }.order();
    let mut session = watch(&replay);
    run_to(&mut session, u64::MAX);
    assert_eq!(session.playthrough.take_warnings(), [Warning::Diverged { wave: 2 }]);
    assert_eq!(session.simulation().hash(), faithful.simulation().hash());
}

/// Their levels and rules are unlike any that ship. Leave the samples as they are: every later version
/// must open them, though it may do so from their descriptions.
#[test]
fn the_stored_samples_open_whole_and_play_on_by_their_own_rules() {
    for sample in [SAMPLE, include_str!("../../samples/save-2.replay.ron")] {
        let source = Source::new("a.replay.ron", sample);
        let replay = Replay::read_thoroughly(&source, &Rules::standard()).unwrap();
        let mut session = resume(&replay);
        let (game, recording) = (session.simulation(), replay.recording.as_ref().unwrap());
        assert_eq!((game.digest(), game.rules().refund), (recording.end.digest, 40));
        assert!(game.creeps().any(|(.., locomotion)| locomotion.air().is_some()));
        run_to(&mut session, u64::MAX);
        assert_eq!(session.simulation().status().outcome, Outcome::Won);
        assert_eq!(session.playthrough.take_warnings(), []);
        assert_eq!(read(&sample.replace('\n', "\r\n")), replay);
    }
}

#[test]
fn check_gives_the_cause_of_any_damage() {
    let state = SAMPLE.rfind("state: \"").unwrap() + 8;
    let with =
        |at: usize, text: &str| format!("{}{text}{}", &SAMPLE[..at], &SAMPLE[at + text.len()..]);
    for (text, cause) in [
        (with(state + 200, "AAAAAAAA"), "damaged"),
        (with(state + 200, "!"), "damaged"),
        (with(state, "Aw"), "format 3, which is newer"),
        (SAMPLE.replacen("format: 1", "format: 2", 1), "newer"),
        (SAMPLE.replacen("refund: 40", "refund: 41", 1), "have been changed"),
        (SAMPLE.replacen("S.", "..", 1), "in the recorded level: the map has no spawn"),
        (SAMPLE.replacen("    (tick: 0, order: SendWave),\n", "", 1), "does not fit the orders"),
    ] {
        assert!(complaint(&text).contains(cause), "{cause}: {}", complaint(&text));
    }
    (0..SAMPLE.len() - 2)
        .step_by(397)
        .for_each(|length| assert!(!complaint(&SAMPLE[..length]).is_empty()));
}

fn mid_game() -> Session {
    let mut session = busy_session();
    for (tower, x) in [("gun", 3), ("catapult", 7), ("mortar", 11)] {
        session
            .order(ByCell::Build { tower: tower.to_owned(), at: Cell::new(x, 7) }.order())
            .unwrap();
    }
    run_to(&mut session, 700);
    session
}

fn open(bytes: &[u8]) -> Option<(Session, bool)> {
    let (replay, damage) = Replay::open_recorded(&UserFile::new("a.ron", bytes).unwrap()).ok()?;
    let mut session = resume(&replay);
    let is_reported = damage.is_some() || !session.playthrough.take_warnings().is_empty();
    Some((session, is_reported))
}

/// Overwrites some bytes after each `marker`.
fn spoil(file: &mut [u8], marker: &str, offset: usize, with: &[u8]) {
    let text = String::from_utf8_lossy(file).replace('\u{fffd}', "?");
    for (at, _) in text.match_indices(marker) {
        file[at + offset..][..with.len()].copy_from_slice(with);
    }
}

#[test]
fn any_one_layer_is_enough_to_open_a_save() {
    let saved = mid_game();
    let file = saved.record(None).to_string().into_bytes();
    let layers = [("state: \"", 40), ("game: \"", 40), ("order: Build", 7)];
    for damage in [&b"AAAA"[..], b"!!", b"\xff"] {
        for spoilt in 1..7 {
            let mut file = file.clone();
            for (_, (marker, offset)) in (0..).zip(layers).filter(|(i, _)| spoilt >> i & 1 == 1) {
                spoil(&mut file, marker, offset, damage);
            }
            let (session, is_reported) = open(&file).unwrap();
            let context = format!("layers {spoilt:03b} with {damage:?}");
            assert_eq!(session.simulation().digest(), saved.simulation().digest(), "{context}");
            // A description that is never needed is never looked at.
            assert!(is_reported || spoilt == 0b010, "{context}");
            assert_eq!(
                open(session.record(None).to_string().as_bytes()).unwrap().0.simulation().hash(),
                session.simulation().hash()
            );
        }
    }
}

#[test]
fn a_save_that_is_cut_short_opens_as_far_as_it_goes() {
    let saved = mid_game();
    let text = saved.record(None).to_string();
    let (checkpoints, end) = (text.find("checkpoints:").unwrap(), text.rfind("lives:").unwrap());
    for length in (0..text.len() - 3).step_by(211) {
        let opened = open(&text.as_bytes()[..length]);
        assert!(opened.is_some() || length < checkpoints, "at {length}");
        let Some((session, is_reported)) = opened else { continue };
        assert!(is_reported && session.simulation().towers().count() == 3, "at {length}");
        assert!(length < end || session.simulation().digest() == saved.simulation().digest());
    }
}

#[test]
fn a_game_that_was_rebuilt_from_its_description_still_replays_exactly() {
    let mut session = mid_game();
    for tick in [900, 1100] {
        session = resume(&with_layers(&session.record(None), &[Layer::Description]));
        run_to(&mut session, tick);
    }
    let replay = session.record(None);
    let mut spectator = watch(&with_layers(&replay, &[]));
    run_to(&mut spectator, u64::MAX);
    assert_eq!(spectator.playthrough.take_warnings(), []);
    assert_eq!(spectator.simulation().hash(), session.simulation().hash());
}

#[test]
fn a_saves_level_and_rules_open_though_check_would_refuse_them() {
    let saved = mid_game();
    let text = with_layers(&saved.record(None), &[Layer::Description]).to_string();
    for (old, new) in [
        ("lives: 1000,", "lives: 1000, weather: Rain,"),
        ("lives: 1000,", r#"lives: 1000, suggest: [(tower: \"gun\", at: (99, 0))],"#),
        ("gold: 100000,", "gold: 5000000000,"),
        ("every: 0.3", "every: 0.3, delay: -1"),
        ("refund: 75,", "refund: 75, interest: 2,"),
    ] {
        assert!(text.contains(old), "{old}");
        let replay = read(&text.replacen(old, new, 1));
        let recording = replay.recording.as_ref().unwrap();
        let rules = Rules::read(&Source::new("rules", &*recording.level.rules.text));
        let level = Level::read(&Source::new("level", &*recording.level.text));
        assert!(rules.is_err() || level.is_err(), "{new}");
        let mut session = resume(&replay);
        assert_eq!(session.simulation().digest(), saved.simulation().digest(), "{new}");
        assert_eq!(session.playthrough.take_warnings(), []);
    }
}
