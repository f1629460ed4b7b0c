//! A level's own rules: what they change, what they may not say, and that whatever they may say can be played.

use std::sync::Arc;

use longway::balance::{Player, Trial};
use longway::editor::Document;
use longway::grid::Cell;
use longway::level::own_rules::figures::{
    Adjustable, BOSS, CREEP, GENERAL, HEALING, PHYSICS, TOWER,
};
use longway::level::{Difficulty, Level, Rules};
use longway::room;
use longway::session::Session;
use longway::sim::{Order, Replay, Simulation};
use longway::source::{Source, UserFile, format_file};
use longway::weapons::Method;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::by_cell::ByCell;
use crate::support::fuzzing::{mangle, rounds};
use crate::support::manual::examples;
use crate::support::orders::random_machine_order;
use crate::support::sessions::{read, resume};
use crate::support::*;

fn with_rules(rules: &str) -> String {
    format!("rules: ({rules}), {}", one_wave(r#"(creep: "walker", count: 1)"#))
}

fn rules_of(rules: &str) -> Arc<Rules> {
    read_level(&level_text("S.E", &with_rules(rules)), &Rules::standard()).rules.clone()
}

#[test]
fn only_the_figures_that_are_given_change() {
    let rules = rules_of(
        r#"refund: 50, physics: (impact: 9), boss: (health: 2),
        towers: [(name: "sniper", like: "gun", weapon: (levels: [(damage: 200, range: 12, reload: 3)])), (name: "gun", cost: 0xF)],
        creeps: [(name: "wasp", like: "flyer", health: 12), (name: "splitter", splits: (count: 2)), (name: "healer", heals: None), (name: "boss wasp", lives: 9)]"#,
    );
    let (standard, tower, creep) = (
        Rules::standard(),
        |name| &rules[rules.tower_named(name).unwrap()],
        |name| &rules[rules.creep_named(name).unwrap()],
    );
    assert_eq!(
        (rules.refund, rules.physics.impact, rules.rest, rules.physics.daze),
        (50, 9, standard.rest, standard.physics.daze)
    );
    let (gun, sniper) = (tower("gun"), tower("sniper"));
    assert_eq!((gun.cost, gun.levels.len(), sniper.cost, sniper.levels.len()), (15, 3, 15, 1));
    assert_eq!(
        (sniper.picture.as_str(), &sniper.about, sniper.flight(), sniper.dye()),
        ("gun", &gun.about, gun.flight(), None)
    );
    let (wasp, boss) = (creep("wasp"), creep("boss wasp"));
    assert_eq!(
        (wasp.flies, wasp.counted(2), wasp.picture.as_str(), boss.health, boss.lives),
        (true, "2 wasps".to_owned(), "flyer", 24, 9)
    );
    let brood = creep("splitter").splits.as_ref().unwrap();
    assert_eq!(
        (brood.into.as_str(), brood.count, creep("boss healer").heals.is_none()),
        ("swarm", 2, true)
    );
}

#[test]
fn the_standard_rules_can_be_pasted_in_whole_and_change_nothing() {
    let standard = Rules::standard();
    let text = level_text(
        "S.E",
        &format!("rules: {}, {}", standard.text, one_wave(r#"(creep: "walker", count: 1)"#)),
    );
    assert_eq!(format!("{:?}", read_level(&text, &standard).rules), format!("{standard:?}"));
}

#[test]
fn each_mistake_is_named() {
    let creeps = |count: usize| {
        format!(
            "creeps: [{}]",
            String::from_iter((0..count).map(|i| format!(r#"(name: "c{i}", like: "walker"),"#)))
        )
    };
    let cases = [
        (r#"towers: [(name: "gun"), (name: "gun")]"#, r#"duplicate tower "gun": number 1"#),
        (r#"towers: [(name: "gnu", cost: 1)]"#, r#"did you mean "gun"?"#),
        (
            r#"towers: [(name: "a", like: "cannon")]"#,
            r#"unknown tower "cannon"; use one of "wall", "gun", "mortar""#,
        ),
        (r#"towers: [(name: "a", like: "b"), (name: "b", like: "gun")]"#, r#"list "b" before"#),
        (r#"towers: [(name: "", like: "gun")]"#, "from 1 to 24 letters"),
        (r#"towers: [(name: "gun", size: 0)]"#, "size must be a whole number from 1 to 16, not 0"),
        (r#"towers: [(name: "gun", colour: 0x1000000)]"#, "six hex digits"),
        (r#"towers: [(name: "gun", belt: true)]"#, "a belt must have a size of 1"),
        (r#"towers: [(name: "wall", weapon: (hits: Air))]"#, "no weapon to change"),
        (r#"towers: [(name: "gun", weapon: (levels: []))]"#, "from 1 to 100 levels"),
        (
            r#"towers: [(name: "gun", weapon: (levels: [(damage: 1e9)]))]"#,
            "damage must be a whole number from 0 to 10000000",
        ),
        (
            r#"towers: [(name: "gun", weapon: (levels: [(force: 1)]))]"#,
            r#"unknown figure "force"; use one of "upgrade", "damage""#,
        ),
        (r#"towers: [(name: "gun", weapon: (levels: [(range: 1, range: 2)]))]"#, "given twice"),
        (r#"towers: [(name: "gun", weapon: (method: Shoot(Homing(speed: 0))))]"#, "a shot's speed"),
        (r#"towers: [(name: "bash", weapon: (hits: Air))]"#, "always hits Ground"),
        (r#"creeps: [(name: "walker", speed: NaN)]"#, "speed must be from 0.06 to 300, not NaN"),
        (
            r#"creeps: [(name: "swarm", splits: (into: "swarm", count: 1))]"#,
            r#""swarm" splits into itself"#,
        ),
        (
            r#"creeps: [(name: "swarm", splits: (into: "splitter", count: 1))]"#,
            "splits into itself",
        ),
        (
            r#"creeps: [(name: "walker", splits: (into: "boss walker", count: 1))]"#,
            "splits into itself",
        ),
        (
            r#"creeps: [(name: "walker", splits: (into: "flyer", count: 1))]"#,
            "both must fly or both walk",
        ),
        (r#"creeps: [(name: "walker", splits: (count: 1))]"#, "give both `into` and `count`"),
        (
            r#"creeps: [(name: "walker", splits: (into: "runner", count: 100)), (name: "runner", splits: (into: "splitter", count: 100)), (name: "splitter", splits: (into: "swarm", count: 10))]"#,
            "more than the limit of 100000",
        ),
        (r#"creeps: [(name: "raider", flies: true)]"#, "cannot fly"),
        (r#"creeps: [(name: "boss man", like: "walker")]"#, "only the boss form"),
        (&creeps(118), "127 kinds at most"),
        ("refund: 101", "refund must be a whole number from 0 to 100"),
        ("speed: 1", r#"unknown field "speed"; use one of "format", "gold""#),
    ];
    for (rules, expected) in cases {
        let found = complaints("S.E", &with_rules(rules));
        assert!(found.len() == 1 && found[0].contains(expected), "{rules}: {found:?}");
    }
    let most = rules_of(&creeps(117));
    assert_eq!(most[most.creep_named("boss c116").unwrap()].name, "boss c116");
}

#[test]
fn own_kinds_go_through_a_save_and_into_a_room() {
    let level = read_level(examples("Orchard")[0], &Rules::standard());
    let mut session = Session::new(level, &Replay::default());
    session
        .order(ByCell::Build { tower: "sniper".to_owned(), at: Cell::new(4, 0) }.order())
        .unwrap();
    session.order(Order::SendWave).unwrap();
    (0..400).for_each(|_| session.playthrough.tick());
    assert!(session.simulation().status().kills > 0);
    let copies = [
        resume(&read(&session.record(None).to_string())).playthrough,
        room::unpack(&room::pack(&session), None).unwrap(),
    ];
    (0..400).for_each(|_| session.playthrough.tick());
    for mut copy in copies {
        (0..400).for_each(|_| copy.tick());
        assert_eq!(copy.simulation().hash(), session.simulation().hash());
    }
}

/// Some of the figures, mostly at the ends of their ranges.
fn figures<F, T>(all: &[Adjustable<F, T>], share: f64, rng: &mut TestRng) -> String {
    let mut text = String::new();
    for figure in all {
        let value = number(*figure.range.start(), *figure.range.end(), figure.is_whole, rng);
        if rng.random_bool(share) {
            text += &format!("{}: {value},", figure.name);
        }
    }
    text
}

fn number(least: f64, most: f64, is_whole: bool, rng: &mut TestRng) -> f64 {
    let usual = rng.random_range(least..=most.min(least + 6.0));
    *[least, most, usual, usual]
        .map(|value| if is_whole { value.round() } else { value })
        .choose(rng)
        .unwrap()
}

fn random_level(rng: &mut TestRng) -> String {
    let standard = Rules::standard();
    let mut towers = String::new();
    for index in 0..4 {
        let method = Method::ALL.choose(rng).unwrap();
        let mut level = || {
            String::from_iter(method.figures().iter().map(|figure| {
                format!("{}: {},", figure.name, number(0.0, figure.most, figure.is_whole, rng))
            }))
        };
        let weapon = format!(
            "weapon: (method: {}, levels: [({}), ({})])",
            ron::to_string(method).unwrap(),
            level(),
            level()
        );
        towers +=
            &format!(r#"(name: "t{index}", like: "gun", {} {weapon}),"#, figures(TOWER, 0.2, rng));
    }
    let (mut creeps, mut groups) = (String::new(), String::new());
    for index in 0..4 {
        let like = &standard.creeps[rng.random_range(0..10)];
        let more = match rng.random_range(0..5) {
            0 => format!("heals: ({}),", figures(HEALING, 1.0, rng)),
            1 if like.raids.is_none() && !like.flies => {
                format!(r#"splits: (into: "splitter", count: {}),"#, [1, 20].choose(rng).unwrap())
            }
            _ => String::new(),
        };
        let own = figures(CREEP, 0.4, rng)
            .replace("speed: 300", if like.raids.is_some() { "speed: 30" } else { "speed: 300" });
        creeps += &format!(r#"(name: "c{index}", like: {:?}, {own} {more}),"#, like.name);
        let (boss, to) =
            (["", "", "boss "].choose(rng).unwrap(), ["(13, 0)", "(13, 8)"].choose(rng).unwrap());
        let (health, bounty) = (number(0.01, 10_000.0, false, rng), number(0.0, 100.0, false, rng));
        groups += &format!(
            r#"(creep: "{boss}c{index}", count: 5, every: 0.3, to: {to}, health: {health}, bounty: {bounty}),"#
        );
    }
    let general = figures(GENERAL, 0.3, rng)
        + &format!(
            "physics: ({}), boss: ({}),",
            figures(PHYSICS, 0.3, rng),
            figures(BOSS, 0.3, rng)
        );
    let map = ".............E .............. ....O.....O... ......~....... S..>/......... .......O...... ..<<......O... .............. .............E";
    let script = r#"script: (objectives: [(name: "a", at: [(1, 1)], time: 600, loot: 1000000), (name: "b", at: [(1, 4)], time: 0)],
        events: [(when: Killed("c0"), every_time: true, gold: 1000000000)])"#;
    let waves = format!(
        "repeat: 100, waves: [(health: {}, groups: [{groups}])]",
        number(0.01, 10_000.0, false, rng)
    );
    level_text(
        map,
        &format!(
            "gold: 1000000000, lives: 1000000, rules: ({general} towers: [{towers}], creeps: [{creeps}]), {script}, {waves}"
        ),
    )
}

/// Overflow is a panic in this build, so getting to the end shows that there was none.
fn play(level: Level, rng: &mut TestRng) -> u64 {
    let mut game = Simulation::new(Arc::new(level), 0);
    for tick in 0..500 {
        let at = Cell::new(rng.random_range(0..14), rng.random_range(0..9));
        let order = match tick % 7 {
            _ if tick % 200 == 30 => Order::SendWave,
            _ if tick < 25 => ByCell::Build { tower: format!("t{}", tick % 4), at }.order(),
            0 => random_machine_order(rng),
            _ => ByCell::Upgrade { at }.order(),
        };
        game.order(0, &order).ok();
        game.tick();
        if tick % 125 == 124 {
            game.snapshot()
                .validate(game.level())
                .unwrap_or_else(|cause| panic!("{cause}\n{}", game.level().text));
        }
    }
    game.towers().map(|tower| tower.shots).sum()
}

#[test]
fn rules_at_the_ends_of_their_ranges_are_played_saved_and_balanced() {
    let mut shots = 0;
    for seed in 0..rounds(120) {
        let rng = &mut seeded(seed);
        let text = random_level(rng);
        let level = Level::read(&Source::new("a.ron", &text))
            .unwrap_or_else(|errors| panic!("seed {seed}: {errors}"));
        if seed % 10 == 0 {
            let mut trial = Trial::new(Arc::new(level.clone()), Player::Engineer, Difficulty::Hard);
            (0..20).for_each(|_| trial.step());
        }
        shots += play(level, rng);

        // The editor must write back what it has read.
        let document = Document::open(&UserFile::new("a.ron", text.as_bytes()).unwrap()).unwrap();
        let written = Source::new("b.ron", format_file(document.level()));
        assert_eq!(
            format!("{:?}", Level::read(&written).unwrap().rules),
            format!("{:?}", read_level(&text, &Rules::standard()).rules)
        );
    }
    assert!(shots > rounds(1200), "{shots}");
}

#[test]
fn mangled_rules_are_refused_or_played_even_from_a_strangers_save() {
    let (mut refused, mut played_anyway) = (0, 0);
    for seed in 0..rounds(500) {
        let rng = &mut seeded(seed);
        let text = random_level(rng);
        let (before, rest) = text.split_at(text.find("rules:").unwrap());
        let (rules, after) = rest.split_at(rest.find("script:").unwrap());
        let swaps = [
            (": 0,", ": -1,"),
            ("0000,", "0000000000000,"),
            (": 1,", ": NaN,"),
            (".", "e9"),
            ("\"splitter\"", "\"c1\""),
            ("\"c2\"", "\"c3\""),
            ("\"gun\"", "\"conveyor\""),
        ];
        let &(from, to) = swaps.choose(rng).unwrap();
        let rules = if seed % 2 == 0 {
            mangle(rules, rng)
        } else {
            rules.replacen(from, to, rng.random_range(1..4))
        };
        let source = Source::new("a.ron", format!("{before}{rules}{after}"));
        let is_refused = Level::read(&source).is_err();
        refused += u64::from(is_refused);
        if let Ok(level) = Level::read_saved(&source, &Rules::standard()) {
            played_anyway += u64::from(is_refused);
            play(level, rng);
        }
    }
    assert!(refused > rounds(200) && played_anyway > rounds(60), "{refused}, {played_anyway}");
}
