//! Selling, undoing and rebuilding gain nothing, and each figure is the one that is played.

use std::collections::BTreeMap;

use longway::grid::{Cell, Facing};
use longway::level::{Level, Rules};
use longway::sim::{Event, Order, Outcome, Replay, Simulation, play_on};
use longway::source::Source;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::command::longway;
use crate::support::fuzzing::rounds;
use crate::support::{
    Game, assert_survives_saving, complaints, level_text, one_wave, read_level, seeded,
};

fn text(name: &str) -> String {
    std::fs::read_to_string(format!("tests/rules/{name}.ron")).unwrap()
}

/// Plays one of `tests/rules/` with its replay.
fn play(name: &str, ticks: Option<u64>) -> Simulation {
    let level = Level::read(&Source::new(name, text(name))).unwrap();
    let replay =
        Replay::read(&Source::new(name, text(&format!("{name}.replay"))), &level.rules).unwrap();
    let mut game = Simulation::new(level.into(), 0);
    play_on(&mut game, replay.orders, ticks);
    game
}

fn standard(map: &str, rest: &str) -> Game {
    Game(Simulation::new(read_level(&level_text(map, rest), &Rules::standard()), 0))
}

/// A paved road, with room for towers on both sides.
fn road(length: usize) -> String {
    format!("{0} {0} S{1}E {0} {0}", ".".repeat(length), "_".repeat(length - 2))
}

#[test]
fn the_known_tricks_and_misses_give_the_right_lives() {
    for (name, lives) in
        [("jam-dodged", 15), ("reload-reset", 19), ("slow-shot", 20), ("laser-skipped", 100)]
    {
        assert_eq!(play(name, None).status().lives, lives, "{name}");
    }
    let hidden = play("weapons-dodge", None);
    assert_eq!(hidden.status().outcome, Outcome::Won);
    assert!(!hidden.statistics().keep_to(hidden.level().challenge.unwrap()));
}

#[test]
fn hard_shortens_a_power_to_the_tick_and_pays_for_its_own_rest() {
    assert_eq!(play("early-on-hard", None).status().gold, 42);
    assert_eq!(play("hard-pace", Some(200)).towers().count(), 1);

    let rules = r#"rules: (creeps: [(name: "walker", speed: 0.1, power: (does: Jam, every: 7, range: 9))])"#;
    let mut game = standard(
        &road(20),
        &format!("{rules}, {}", one_wave(r#"(creep: "walker", count: 1, health: 999)"#)),
    );
    game.give(Order::Difficulty(longway::level::Difficulty::Hard)).unwrap();
    game.build("gun", 2, 0).unwrap();
    game.send();
    let ticks = [(); 3].map(|()| {
        game.await_event(|event| matches!(event, Event::PowerUsed { .. }));
        game.reload();
        game.status().tick
    });
    assert_eq!([ticks[1] - ticks[0], ticks[2] - ticks[1]], [294, 294]);
}

/// Selling costs nothing here, and nothing dies, so only the reloads and the jams limit the shots.
#[test]
fn no_selling_undoing_or_rebuilding_fires_more_shots_than_leaving_alone() {
    let groups = r#"(creep: "boss healer", count: 3, every: 3, health: 999),
        (creep: "walker", count: 40, every: 0.4, health: 999), (creep: "flyer", count: 20, health: 999)"#;
    let rest = format!("rules: (refund: 100), {}", one_wave(groups));
    let mut jammed = 0;
    // In the last of these games, a weapon is sold just before a jam.
    for seed in (0..rounds(24)).chain([142]) {
        let rng = &mut seeded(seed);
        let sites =
            [4, 9, 14, 19].map(|x| (*["gun", "mortar", "flak", "laser"].choose(rng).unwrap(), x));
        let place = |(tower, x): (&str, i32)| Order::Place {
            tower: tower.to_owned(),
            at: Cell::new(x, 0),
            facing: Some(Facing::South),
            stroke: None,
        };
        let [alone, juggled] = [0, rng.random_range(5..120)].map(|odds| {
            let (mut game, mut shots) = (standard(&road(26), &rest), BTreeMap::new());
            sites.into_iter().for_each(|site| game.give(place(site)).unwrap());
            game.send();
            let mut due: Option<(u64, Order)> = None;
            for tick in 0..1100 {
                if odds > 0 && due.is_none() && rng.random_ratio(1, odds) {
                    let site = *sites.choose(rng).unwrap();
                    game.sell(site.1, 0).unwrap();
                    let back = if rng.random() { Order::Undo } else { place(site) };
                    due = Some((tick + [0, 0, 1, 30].choose(rng).unwrap(), back));
                }
                if let Some((_, order)) = due.take_if(|(at, _)| *at == tick) {
                    game.give(order).unwrap();
                }
                game.tick();
                for event in game.events() {
                    if let Event::Fired { from, .. } = event {
                        *shots.entry(from.cell().x).or_insert(0) += 1;
                    }
                }
                jammed += game.towers().filter(|tower| tower.jammed > 0).count();
                if tick == 400 {
                    assert_survives_saving(&game);
                    game.reload();
                }
            }
            shots
        });
        for (site, count) in juggled {
            assert!(
                count <= alone[&site],
                "seed {seed}: {count} at {site} of {sites:?}, against {alone:?}"
            );
        }
    }
    assert!(jammed > 1000);
}

#[test]
fn a_reload_follows_the_gold_to_another_site() {
    let mut game = standard(&road(20), &one_wave(r#"(creep: "walker", count: 1, health: 99)"#));
    game.build("mortar", 2, 0).unwrap();
    game.send();
    let mut ticks = Vec::new();
    for (old, new) in [(0, 3), (3, 0)] {
        game.await_event(|event| matches!(event, Event::Fired { .. }));
        ticks.push(game.status().tick);
        game.sell(2, old).unwrap();
        game.build("mortar", 2, new).unwrap();
    }
    let mortar = &game.rules()[game.rules().tower_named("mortar").unwrap()];
    assert_eq!(ticks[1] - ticks[0], u64::from(mortar.weapon(0).unwrap().reload().0));
}

#[test]
fn a_wall_that_is_sold_from_under_a_smash_is_not_put_back_for_free() {
    let rules = r#"repair_budget: 1, rules: (creeps: [(name: "walker", speed: 0.1, power: (does: Smash, every: 2, range: 4))])"#;
    for (x, loss) in [(2, 1), (15, 0)] {
        let mut game = standard(
            &road(20),
            &format!("{rules}, {}", one_wave(r#"(creep: "walker", count: 1)"#)),
        );
        game.build("wall", x, 0).unwrap();
        game.send();
        game.run(55);
        let gold = game.gold();
        game.sell(x, 0).unwrap();
        game.run(10);
        game.give(Order::Undo).unwrap();
        assert_eq!(gold - game.gold(), loss);
    }
}

#[test]
fn a_boost_counts_as_a_weapon_only_once_its_neighbour_has_fired() {
    let mut game = standard(&road(20), &one_wave(r#"(creep: "walker", count: 1)"#));
    for (tower, x) in [("gun", 2), ("boost", 4), ("boost", 12)] {
        game.build(tower, x, 0).unwrap();
    }
    game.run(120);
    assert_eq!(game.statistics().most_weapons, 0);
    game.duration();
    assert_eq!(game.statistics().most_weapons, 2);
}

#[test]
fn every_weapon_strikes_a_creep_that_crosses_its_reach_at_any_speed() {
    let quick_shots = r#"(name: "gun", weapon: (method: Shoot(Homing(speed: 3000)), levels: [(damage: 5, range: 2, reload: 1)]))"#;
    for tower in ["gun", "laser", "bash", "pusher", "tractor", "catapult"] {
        for speed in [2, 14, 16, 45, 100, 170, 230, 300] {
            for x in 11..16 {
                let rules = format!(
                    r#"rules: (towers: [{quick_shots}], creeps: [(name: "runner", speed: {speed})])"#
                );
                let wave = one_wave(r#"(creep: "runner", count: 1, health: 9, delay: 0.5)"#);
                let mut game = standard(&road(40), &format!("{rules}, {wave}"));
                let (at, facing) = (Cell::new(x, 0), Some(Facing::South));
                game.give(Order::Place { tower: tower.to_owned(), at, facing, stroke: None })
                    .unwrap();
                game.duration();
                let built = game.towers().next().unwrap();
                assert!(
                    built.shots > 0 || built.damage_dealt > 0,
                    "{tower} at {x} missed a speed of {speed}"
                );
            }
        }
    }
}

#[test]
fn a_slow_shot_of_any_kind_silences_no_gun() {
    for method in ["Homing(speed: 1)", "Homing(speed: 4.2)", "Lobbed(time: 5)"] {
        for splash in [0, 3] {
            let levels = format!("[(damage: 999, range: 6, reload: 0.5, splash: {splash})]");
            let rules = format!(
                r#"rules: (towers: [(name: "slow", like: "gun", weapon: (method: Shoot({method}), levels: {levels}))])"#
            );
            let mut game = standard(
                &road(16),
                &format!("{rules}, {}", one_wave(r#"(creep: "runner", count: 6)"#)),
            );
            for (tower, x, y) in [
                ("slow", 2, 0),
                ("gun", 8, 0),
                ("gun", 8, 3),
                ("gun", 11, 0),
                ("gun", 11, 3),
                ("gun", 5, 3),
                ("gun", 5, 0),
            ] {
                game.build(tower, x, y).unwrap();
            }
            game.duration();
            assert_eq!(game.status().kills, 6, "{method}, {splash}");
        }
    }
}

#[test]
fn a_state_does_not_grow_with_the_waves_that_have_leaked() {
    let mut game =
        Game(Simulation::new(Level::read(&Source::new("leaky", text("leaky"))).unwrap().into(), 0));
    game.send();
    let mut longest = 0;
    for _ in 0..300 {
        game.run(60);
        longest = longest.max(game.statistics().leaks.len());
    }
    let breach = &longway::session::breaches(&game)[0];
    assert!(longest <= 50 && breach.count > 290);
    assert_eq!(breach.count, game.level().lives - game.status().lives);
    assert_eq!(
        breach.summary(game.level()),
        format!("{0} runners in waves 1 to {0}", breach.count)
    );
}

#[test]
fn no_command_sends_a_puzzles_waves() {
    let (level, send) = (text("par"), "(format: 1, orders: [(tick: 0, order: SendWave)])");
    let files = [("a.ron", &*level), ("a.replay.ron", send)];
    for options in ["", " --replay a.replay.ron", " --replay a.replay.ron --ticks 600"] {
        let report = &longway(&format!("sim a.ron --json{options}"), &files).json()[0];
        assert_eq!((&report["wave"], &report["lives"]), (&0.into(), &3.into()));
    }
    let balanced = &longway("balance a.ron --json", &files).json()[0];
    assert_eq!(balanced["players"][0]["waves"], serde_json::json!([]));
}

#[test]
fn check_names_what_can_do_nothing_and_what_is_cut_down() {
    let count = |name: &str| {
        longway("check a.ron --json", &[("a.ron", &text(name))]).json()[0]["warnings"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(["dead-weapon", "health-capped", "boss-brood"].map(count), [2, 1, 0]);
    assert_eq!(longway("check a.ron", &[("a.ron", &text("boss-brood"))]).status, 0);

    let walker = one_wave(r#"(creep: "walker", count: 1)"#);
    for (like, figures, missing) in [
        ("catapult", "lift: 1", "throw"),
        ("catapult", "throw: 4", "lift"),
        ("tractor", "most: 2", "force"),
        ("pusher", "most: 2", "force"),
        ("bash", "most: 2", "damage"),
        ("bash", "damage: 2", "most"),
    ] {
        let rules = format!(
            r#"rules: (towers: [(name: "x", like: "{like}", weapon: (levels: [(range: 2, reload: 1, {figures})]))])"#
        );
        let found = complaints(&road(9), &format!("{rules}, {walker}"));
        assert!(
            found.len() == 1 && found[0].contains(&format!("no `{missing}`")),
            "{like}: {found:?}"
        );
    }
    for (map, fits) in
        [("S.#.. #.#.# #...E", false), ("S...E #...#", false), ("S...E #...# #...#", true)]
    {
        let found = complaints(map, &walker);
        assert_eq!(found.iter().all(|warning| !warning.contains("no weapon fits")), fits, "{map}");
    }
}

#[test]
fn a_comma_in_a_number_and_a_missing_quote_are_reported_where_they_are() {
    let first_error =
        |text: &str| Level::read(&Source::new("a.ron", text)).unwrap_err().errors.remove(0);
    for (written, meant) in [
        ("2,5", "2.5"),
        ("1,200", "1200"),
        ("0,125", "0.125"),
        ("1,200,000", "1200000"),
        ("1.200,5", "1200.5"),
    ] {
        let error = first_error(&text("comma-in-number").replace("2,5", written));
        assert!(error.message.ends_with(&format!("write {meant}")), "{written}: {}", error.message);
    }

    let level = longway::level::campaign::LEVELS[0].text;
    let mut tried = 0;
    for (offset, _) in level.match_indices('"').skip(1).step_by(2) {
        let error = first_error(&[&level[..offset], &level[offset + 1..]].concat());
        assert_eq!(error.line, level[..offset].lines().count(), "{}", error.message);
        assert!(error.message.contains("no closing quote"), "{}", error.message);
        tried += 1;
    }
    assert!(tried > 30);
}
