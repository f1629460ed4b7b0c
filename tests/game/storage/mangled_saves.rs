//! Saves from strangers: states that are mangled behind a correct checksum, and mangled levels and rules.
//! Each is refused, or else plays on with no panic.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use longway::level::{Level, Rules};
use longway::sim::{Layer, Order, Outcome, Simulation, Snapshot, StoredState};
use longway::source::Source;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::support::by_cell::ByCell;
use crate::support::fuzzing::{Tally, mangle, rounds};
use crate::support::matches::{arena, random_match_order};
use crate::support::orders::random_machine_order;
use crate::support::sessions::read;
use crate::support::{TestRng, level_text, read_level, seeded};

const EXTREMES: [u64; 12] =
    [0, 1, 2, 3, 127, 255, 65_535, 1 << 17, (1 << 31) - 1, 1 << 31, u32::MAX as u64, u64::MAX];

/// Terrain, doors, pads, events and every kind of creep.
fn rich_level() -> String {
    let map = "................ ................ ......O......... ....~~..#....... ......>/#....... S.......#......E ........#....... ........#....... ................ ................ ................";
    let groups = ["walker", "flyer", "splitter", "healer", "raider", "hoarder", "boss swarm"]
        .map(|kind| format!("(creep: {kind:?}, count: 2, every: 2)"))
        .join(", ");
    let rest = format!(
        r#"gold: 100000, lives: 1000, repair_budget: 3,
        script: (energy: 2,
            objectives: [(name: "key", at: [(3, 9)]), (name: "loot", at: [(13, 1)], after: ["key"]), (name: "extra", at: [(10, 9)], optional: true)],
            doors: [(name: "gate", at: [(8, 5)], needs: ["key"])],
            teleporters: [(colour: Blue, pads: [(4, 1), (12, 9)]), (colour: Orange, pads: [(11, 1), (2, 8)], one_way: true)],
            events: [(when: Done("key"), gold: 5, wave: (groups: [(creep: "runner", count: 3)]))]),
        waves: [(health: 4, rest: 3, groups: [{groups}]), (health: 4, groups: [{groups}])]"#
    );
    level_text(map, &rest)
}

/// Games in mid-repair, mid-flight and mid-raid.
fn busy_games() -> Vec<Simulation> {
    let level = read_level(&rich_level(), &Rules::standard());
    let mut games = Vec::new();
    for seed in 0..4 {
        let (mut game, rng) = (Simulation::new(level.clone(), seed), &mut seeded(seed));
        for (tower, x) in [("gun", 1), ("mortar", 5), ("frost", 10)] {
            game.order(0, &ByCell::Build { tower: tower.to_owned(), at: (x, 6).into() }.order())
                .unwrap();
        }
        game.order(0, &Order::SendWave).unwrap();
        for _ in 0..10 {
            stir(&mut game, 90, rng);
            games.push(Simulation::resume(level.clone(), game.snapshot()));
        }
    }
    let (mut game, rng) = (Simulation::new(arena("gold: 900", "harden_at: 0,"), 0), &mut seeded(0));
    for _ in 0..12 {
        stir(&mut game, 110, rng);
        games.push(Simulation::resume(game.level().clone(), game.snapshot()));
    }
    games
}

fn stir(game: &mut Simulation, ticks: u32, rng: &mut TestRng) {
    for _ in 0..ticks {
        if rng.random_bool(0.15) {
            _ = game.order(0, &random_machine_order(rng));
        }
        if game.level().is_arena() && rng.random_bool(0.1) {
            _ = game.order(rng.random_range(0..2), &random_match_order(rng));
        }
        game.tick();
    }
}

/// Returns whether the state was accepted. One that is must play on, and be saved and loaded again.
fn try_state(state: &StoredState, layer: Layer, like: &Simulation, rng: &mut TestRng) -> bool {
    let level = like.level();
    let Ok(Some(loaded)) = state.load(layer, like.status().tick, level) else {
        return false;
    };
    let mut game = Simulation::resume(level.clone(), loaded.snapshot);
    stir(&mut game, 60, rng);
    game.snapshot().describe(level);
    if rng.random_bool(0.03) {
        _ = game.order(0, &Order::SendWave);
        // The longest stun lasts 65,535 ticks, and a slow may never wear off.
        (0..150_000).for_each(|_| game.tick());
        assert_ne!(game.status().outcome, Outcome::Running, "the game never ends");
    }
    true
}

/// A round says whether its input was accepted, or `None` if it tried nothing.
fn fuzz<T: Into<Option<bool>>>(usual: u64, round: impl Fn(&mut TestRng) -> T) {
    let mut tally = Tally::default();
    for seed in 0..rounds(usual) {
        let outcome = catch_unwind(AssertUnwindSafe(|| round(&mut seeded(seed)).into()));
        match outcome.unwrap_or_else(|_| panic!("seed {seed}")) {
            Some(true) => tally.accepted += 1,
            Some(false) => tally.refused += 1,
            None => {}
        }
    }
    tally.assert_both_happened();
    assert!(tally.accepted + tally.refused > rounds(usual) * 9 / 10, "too many were skipped");
}

/// `postcard` writes every number with the top bit set in all its bytes but the last.
fn mangle_numbers(plain: &[u8], rng: &mut TestRng) -> Vec<u8> {
    let mut numbers = Vec::from_iter(plain.split_inclusive(|byte| byte & 0x80 == 0).map(Vec::from));
    for _ in 0..rng.random_range(1..3) {
        // The field's tables fill the middle, so the two ends get more than their share.
        let (count, edge) = (numbers.len(), rng.random_range(0..numbers.len().min(900)));
        let at = *[rng.random_range(0..count), edge, count - 1 - edge].choose(rng).unwrap();
        let old: u64 = postcard::from_bytes(&numbers[at]).unwrap_or(0);
        let new = match rng.random_range(0..4) {
            0 => *EXTREMES.choose(rng).unwrap(),
            1 => postcard::from_bytes(numbers.choose(rng).unwrap()).unwrap_or(0),
            2 => old ^ 1 << rng.random_range(0..20),
            _ => old.wrapping_add_signed(rng.random_range(-2..=2)),
        };
        numbers[at] = postcard::to_allocvec(&new).unwrap();
    }
    numbers.concat()
}

/// Mangles the numbers of an exact state, whose zlib starts at `header`, and makes its checksum right.
fn mangle_exact(bytes: &[u8], header: usize, game: &Simulation, rng: &mut TestRng) -> StoredState {
    let plain = mangle_numbers(&decompress_to_vec_zlib(&bytes[header..]).unwrap(), rng);
    let body = [&bytes[9..header], &compress_to_vec_zlib(&plain, 1)].concat();
    let setup =
        xxh3_64_with_seed(game.level().text.as_bytes(), xxh3_64(game.rules().text.as_bytes()));
    let bytes = [&bytes[..1], &xxh3_64_with_seed(&body, setup).to_le_bytes(), &body].concat();
    StoredState::from_layers(|_| Some(bytes.clone())).unwrap()
}

fn mangle_json(value: &mut Value, rng: &mut TestRng) {
    const NAMES: [&str; 8] =
        ["gun", "conveyor", "catapult", "raider", "flyer", "key", "loot", "North"];
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            // Lists hold most of a game.
            let weight = |value: &Value| (value.to_string().len() as f64).sqrt();
            let mut values = Vec::from_iter(fields.values_mut());
            let chosen =
                rand::seq::IndexedMutRandom::choose_weighted_mut(&mut values[..], rng, |value| {
                    weight(value)
                });
            mangle_json(chosen.unwrap(), rng);
        }
        Value::Array(items) if !items.is_empty() => {
            let at = rng.random_range(0..items.len());
            match rng.random_range(0..12) {
                0 => drop(items.remove(at)),
                1 => items.push(items[at].clone()),
                _ => mangle_json(&mut items[at], rng),
            }
        }
        Value::Number(old) => {
            let (old, extreme) = (old.as_i64().unwrap_or(0), *EXTREMES.choose(rng).unwrap());
            let near = old.saturating_add(rng.random_range(-3..=3) << [0, 16].choose(rng).unwrap());
            *value =
                [json!(extreme), json!((extreme as i64).wrapping_neg()), json!(near), json!(near)]
                    .choose(rng)
                    .unwrap()
                    .clone();
        }
        Value::Bool(old) => *old ^= true,
        Value::String(old) => *old = NAMES.choose(rng).unwrap().to_string(),
        _ => {
            *value = [json!(1), json!([3, 3]), json!("key"), json!(["loot"])]
                .choose(rng)
                .unwrap()
                .clone()
        }
    }
}

#[test]
fn sound_games_pass_in_both_layers() {
    let games = busy_games();
    for game in &games {
        let state = StoredState::of(game);
        for layer in Layer::ALL {
            let loaded = state.load(layer, game.status().tick, game.level());
            assert_eq!(loaded.unwrap().unwrap().is_exact, layer == Layer::Exact);
        }
    }
    assert!(
        games.iter().any(|game| game.fields().is_repairing() && game.raid().plans().count() > 2)
    );
    assert!(
        games.iter().any(|game| game.creeps().any(|(.., locomotion)| locomotion.air().is_some()))
    );
    assert!(games.iter().any(|game| game.shots().count() > 0));
    assert!(games.iter().any(|game| game.waiting_builds().count() > 0));
}

#[test]
fn exact_states() {
    let games = busy_games();
    let states = Vec::from_iter(games.iter().map(|game| (game, StoredState::of(game))));
    fuzz(1500, |rng| {
        let (game, state) = states.choose(rng).unwrap();
        let mangled = mangle_exact(state.bytes(Layer::Exact).unwrap(), 13, game, rng);
        try_state(&mangled, Layer::Exact, game, rng)
    });
}

#[test]
fn descriptions() {
    let games = busy_games();
    fuzz(1500, |rng| {
        let game = games.choose(rng).unwrap();
        let mut value = serde_json::to_value(game.snapshot().describe(game.level())).unwrap();
        (0..rng.random_range(1..3)).for_each(|_| mangle_json(&mut value, rng));
        let bytes = [&[1], &compress_to_vec_zlib(value.to_string().as_bytes(), 1)[..]].concat();
        try_state(
            &StoredState::from_layers(|_| Some(bytes.clone())).unwrap(),
            Layer::Description,
            game,
            rng,
        )
    });
}

#[test]
fn states_of_format_1() {
    let replay = read(include_str!("../../samples/save-1.replay.ron"));
    let session = crate::support::sessions::resume(&replay);
    let state = replay.recording.unwrap().end.state.unwrap();
    fuzz(500, |rng| {
        let mangled =
            mangle_exact(state.bytes(Layer::Exact).unwrap(), 9, session.simulation(), rng);
        try_state(&mangled, Layer::Exact, session.simulation(), rng)
    });
}

#[test]
fn recorded_levels_and_rules() {
    let games = busy_games();
    let bare = |line: &str| line.split("//").next().unwrap().to_owned() + "\n";
    let standard = String::from_iter(Rules::standard().text.lines().map(bare));
    fuzz(1000, |rng| {
        let (mut level, mut rules) = (rich_level(), standard.clone());
        let text = if rng.random_bool(0.5) { &mut level } else { &mut rules };
        *text = mangle(text, rng);
        let Ok(rules) = Rules::read_saved(&Source::new("rules", rules)) else { return Some(false) };
        let Ok(level) = Level::read_saved(&Source::new("level", level), &rules.into()) else {
            return Some(false);
        };
        // A million creeps at once would only be slow.
        if level.waves.iter().flat_map(|wave| &wave.groups).any(|group| group.count > 1000) {
            return None;
        }
        let like = games.choose(rng).unwrap();
        let description = like.snapshot().describe(like.level());
        let snapshot = Snapshot::rebuild(&description, &level);
        let level = Arc::new(level);
        let mut game = match snapshot {
            Ok(snapshot) => Simulation::resume(level, snapshot),
            Err(_) => Simulation::new(level, 0),
        };
        _ = game.order(0, &Order::SendWave);
        stir(&mut game, 120, rng);
        Some(true)
    });
}
