//! The expert, and the options of `longway balance` that measure with it.

use std::sync::Arc;

use bevy::tasks::block_on;
use longway::balance::{CampaignMargins, Expert, Gain, Hint, Player, Terms, Trial, margin};
use longway::grid::Cell;
use longway::level::campaign::{BuiltInLevel, LEVELS};
use longway::level::{Challenge, Difficulty, Level, Rules};
use longway::session::{HintedTower, Session};
use longway::sim::{Order, Outcome, Replay, Simulation, TowerChange, play_on};

use crate::support::command::longway;
use crate::support::sessions::site;
use crate::support::*;

fn yard_text(fields: &str) -> String {
    let waves = String::from_iter((1..4).map(|wave| {
        format!(r#"(health: {wave}, rest: 8, groups: [(creep: "walker", count: 12, every: 0.5)]),"#)
    }));
    level_text(&open_map(14, 7), &format!("lives: 5, {fields} waves: [{waves}]"))
}

fn yard(fields: &str) -> Arc<Level> {
    read_level(&yard_text(fields), &Rules::standard())
}

fn expert(level: &Arc<Level>, terms: impl Into<Terms>) -> Expert {
    block_on(block_on(Expert::new(level.clone(), terms)).finish(1))
}

fn builds(expert: &Expert) -> Vec<String> {
    expert
        .replay()
        .orders
        .iter()
        .filter_map(|timed| Some(timed.order.build()?.0.to_owned()))
        .collect()
}

#[test]
fn its_orders_come_to_its_report_and_it_outlasts_the_mazer() {
    let level = yard("");
    let expert = block_on(expert(&level, Difficulty::Hard).finish(3));
    let ((report, ticks), mut game) =
        (block_on(expert.report()), Simulation::new(level.clone(), 0));
    let played = play_on(&mut game, expert.replay().orders, None);
    assert_eq!(
        (played.outcome, played.lives, played.score, played.tick),
        (Outcome::Won, 5, report.score, ticks)
    );
    assert_eq!(
        (played.refused, game.status().difficulty, report.waves.len()),
        (vec![], Difficulty::Hard, 3)
    );
    assert!(expert.margin() > margin(&level, Player::Mazer, Difficulty::Hard.into()));
}

#[test]
fn more_effort_never_gives_a_worse_game_and_the_same_effort_gives_the_same() {
    let level = Arc::new(yard("").with_health(5.0));
    let [mut first, mut second] =
        [(); 2].map(|()| block_on(Expert::new(level.clone(), Difficulty::Normal)));
    let mut results = Vec::new();
    for _ in 0..7 {
        block_on(first.think());
        block_on(second.think());
        assert_eq!(first.replay().orders, second.replay().orders);
        results.push((block_on(first.report()).0.rank(), first.margin()));
    }
    assert!(results.is_sorted_by(|a, b| a.0 <= b.0 && a.1 <= b.1), "{results:?}");
    assert!(results.first() < results.last(), "{results:?}");
}

#[test]
fn it_buys_what_the_levels_own_rules_make_best() {
    let [weak, strong] = [1, 90].map(|damage| {
        let sniper = format!(r#"(name: "sniper", like: "gun", cost: 30, weapon: (levels: [(damage: {damage}, range: 9, reload: 1)]))"#);
        let level = yard(&format!(r#"rules: (towers: [{sniper}]), towers: ["gun", "sniper"],"#));
        builds(&expert(&level, Difficulty::Normal)).iter().filter(|name| *name == "sniper").count()
    });
    assert!(weak == 0 && strong >= 2, "{weak}, {strong}");
}

#[test]
fn it_works_the_gates_unless_a_challenge_forbids_selling() {
    let level = Arc::new(BuiltInLevel::named("slow-word").unwrap().load());
    let [free, bound] = [None, Some(Challenge::NoSelling)].map(|challenge| {
        let expert = expert(&level, Terms { challenge, ..Difficulty::Normal.into() });
        let is_sale = |order: &Order| order.change() == Some(TowerChange::Sell);
        (
            expert.replay().orders.iter().filter(|timed| is_sale(&timed.order)).count(),
            expert.margin(),
        )
    });
    assert!(free.0 > 8 && bound.0 == 0 && free.1 > bound.1, "{free:?}, {bound:?}");
}

#[test]
fn it_keeps_to_a_number_of_weapons() {
    let terms = Terms { challenge: Some(Challenge::Weapons(1)), ..Difficulty::Normal.into() };
    let expert = expert(&yard(""), terms);
    let (report, _) = block_on(expert.report());
    assert_eq!((report.outcome, report.challenge), (Outcome::Won, Some(true)));
}

#[test]
fn a_level_with_no_end_or_nothing_to_build_on_is_still_reported() {
    let waves = r#"waves: [(rest: 1, groups: [(creep: "walker", count: 1)]), (rest: 1, groups: [(creep: "runner", count: 1)])]"#;
    for (mode, outcome, waves_played, has_margin) in [
        ("", Outcome::Won, 2, true),
        ("lives: 1, gold: 0, towers: [\"wall\"],", Outcome::Lost, 2, true),
        ("sandbox: true,", Outcome::Running, 2, false),
        ("repeat: 1, lives: 999,", Outcome::Running, 100, false),
        ("first_wave: 2,", Outcome::Won, 1, true),
        ("par: 9,", Outcome::Running, 0, false),
    ] {
        let level = read_level(&level_text("S_E", &format!("{mode} {waves}")), &Rules::standard());
        let expert = expert(&level, Difficulty::Normal);
        let (report, _) = block_on(expert.report());
        assert_eq!(
            (report.outcome, report.waves.len(), expert.margin().is_some()),
            (outcome, waves_played, has_margin),
            "{mode}"
        );
    }
}

#[test]
fn a_margin_is_a_health_that_is_won_and_the_next_is_lost() {
    let (level, terms) = (yard(""), Terms::from(Difficulty::Normal));
    let found = margin(&level, Player::Liner, terms).unwrap();
    let outcomes = [found + 0.0005, 1.04 * found].map(|factor| {
        Trial::new(level.with_health(factor).into(), Player::Liner, terms).finish().report().outcome
    });
    assert_eq!(outcomes, [Outcome::Won, Outcome::Lost]);
}

#[test]
fn the_command_keeps_to_the_towers_that_it_is_given_and_saves_the_game() {
    let text = yard_text("gold: 400,");
    let files = [("a.ron", &*text)];
    let options =
        "--player expert --effort 1 --towers wall,Gun,mortar --without mortar,rifle --margin";
    let ran = longway(&format!("balance a.ron {options} --save /dev/stdout --json"), &files);
    let report: serde_json::Value = serde_json::from_str(&ran.err).unwrap();
    let (player, orders) = (&report["players"][0], ran.out.split("recording").next().unwrap());
    assert!(player["name"] == "expert" && player["margin"].as_f64() > Some(1.0), "{player}");
    assert!(
        orders.contains("\"gun\"") && !orders.contains("\"mortar\"") && !orders.contains("Fork")
    );
    let repeated =
        &longway("sim a.ron --replay b.replay.ron --json", &[files[0], ("b.replay.ron", &ran.out)])
            .json()[0];
    assert_eq!((&repeated["outcome"], &repeated["score"]), (&player["outcome"], &player["score"]));

    for option in ["--towers", "--without"] {
        let ran = longway(&format!("balance a.ron {option} wall,gnu"), &files);
        assert_eq!(ran.status, 2);
        let has = |word| ran.err.contains(word);
        assert!(has(option) && has("gnu") && has("gun") && !has("a.ron"), "{}", ran.err);
    }
    let [by_form, by_tower] = ["rifle", "gun"].map(|name| {
        longway(&format!("balance a.ron --player liner --towers {name} --json"), &files).json()
    });
    assert_eq!(by_form, by_tower);
}

#[test]
fn what_a_hint_says_it_gains_is_what_its_builds_do_in_a_game() {
    for (gold, guns) in [(90, 0), (150, 2), (400, 1)] {
        let start = |health: u32| {
            let level = yard(&format!("gold: {gold},")).with_health(2.0).with_health(health.into());
            let mut session = Session::new(level.into(), &Replay::default());
            for gun in 0..guns {
                session.order(Order::place("gun", Cell::new(4 + 3 * gun, 1))).unwrap();
            }
            session
        };
        let hint = block_on(Hint::find(start(1).simulation().fork())).unwrap();
        let Gain { toughness, wave, lives } = hint.gain.unwrap();
        let leaked = [Vec::new(), hint.hinted_towers].map(|hinted_towers| {
            let mut session = start(toughness);
            session.hinted_towers = hinted_towers;
            while !session.is_over() {
                session.build_hint().ok();
                while session.mailbox.pending().len() > 0 {
                    session.give_orders();
                }
                let game = session.simulation();
                if game.creep_count() == 0
                    && !game.waves().is_releasing()
                    && !game.fields().is_repairing()
                {
                    session.order(Order::SendWave).ok();
                }
                for _ in 0..10 {
                    session.playthrough.tick();
                }
            }
            let leaks = session.simulation().statistics().leaks.iter();
            leaks
                .filter(|(key, _)| key.0 as usize == wave)
                .map(|(_, leak)| u64::from(leak.count))
                .sum::<u64>()
        });
        // A game ends with its fifth leak, and the hint plays on.
        assert_eq!(leaked, lives.map(|lives| lives.min(5)), "{gold}");
        assert!(lives[1] < lives[0]);
    }
}

#[test]
fn a_hints_route_is_the_one_that_its_towers_make() {
    let hint = block_on(Hint::find(Simulation::new(yard("gold: 150,"), 0).fork())).unwrap();
    let mut session = Session::new(yard("gold: 9000,"), &Replay::default());
    let length = |game: &Simulation| game.level().lanes[0].length(game.fields()).unwrap();
    assert_eq!(length(session.simulation()), hint.lengths[0]);
    session.hinted_towers = hint.hinted_towers.clone();
    session.build_hint().unwrap();
    while session.mailbox.pending().len() > 0 {
        session.give_orders();
    }
    while session.simulation().fields().is_repairing() {
        session.playthrough.tick();
    }
    assert_eq!(session.rest_of_hint().count(), 0);
    assert_eq!(session.simulation().tower_count(), hint.hinted_towers.len());
    assert_eq!(length(session.simulation()), hint.lengths[1]);
    assert!(hint.lengths[1] > hint.lengths[0]);
    assert!(hint.route.iter().all(|&cell| session.simulation().board().is_open(cell)));
}

#[test]
fn a_first_hint_has_several_towers_and_build_it_leaves_none_that_the_gold_would_buy() {
    for entry in &LEVELS[..4] {
        let mut session = Session::new(entry.load().into(), &Replay::default());
        let hint = block_on(Hint::find(session.simulation().fork())).unwrap();
        assert!(hint.hinted_towers.len() >= 3, "{}", entry.id);
        session.hinted_towers = hint.hinted_towers;
        session.build_hint().unwrap();
        while session.mailbox.pending().len() > 0 {
            session.give_orders();
        }
        let game = session.simulation();
        let is_affordable = |left: HintedTower| left.price(game) <= game.status().gold;
        assert!(!session.rest_of_hint().any(is_affordable), "{}", entry.id);
    }
}

#[test]
fn the_campaigns_margins_are_those_of_the_manual_and_of_the_expert() {
    let CampaignMargins(margins) = CampaignMargins::load();
    assert!(margins.keys().eq(LEVELS.iter().map(|entry| entry.id)));
    let manual = std::fs::read_to_string("docs/playing.md").unwrap();
    for (number, (entry, margin)) in (1..).zip(LEVELS.iter().zip(margins.values())) {
        let start = format!("| {number} {} |", entry.load().name);
        let row = manual.lines().find(|line| line.starts_with(&start)).unwrap();
        assert_eq!(row.rsplit('|').nth(2).unwrap().trim().parse(), Ok(*margin), "{row}");
    }
    let entry = BuiltInLevel::named("slow-word").unwrap();
    let expert = block_on(Expert::new(entry.load().into(), Difficulty::Normal));
    let found = block_on(expert.finish(Expert::QUICK_EFFORT)).margin().unwrap();
    assert!((found - margins[entry.id]).abs() < 0.011, "{found}: run ./dev curve");
}

#[test]
fn a_hint_spends_the_gold_that_it_takes_to_survive_the_next_wave() {
    let waves = r#"waves: [(groups: [(creep: "walker", count: 6)]), (health: 2, groups: [(creep: "runner", count: 6)])]"#;
    let text = level_text(&open_map(10, 5), &format!("gold: 60, lives: 3, {waves}"));
    let game = Simulation::new(read_level(&text, &Rules::standard()), 0);
    let Gain { wave, lives, .. } = block_on(Hint::find(game.fork())).unwrap().gain.unwrap();
    assert_eq!((wave, lives), (1, [6, 0]));
}

#[test]
fn a_hint_looks_no_further_than_four_waves() {
    let wave = |health| format!(r#"(health: {health}, groups: [(creep: "walker", count: 4)]),"#);
    let gain_with = |harmless| {
        let waves = wave(0.01).repeat(harmless) + &wave(2.0);
        let text = level_text(&open_map(10, 5), &format!("gold: 150, waves: [{waves}]"));
        let mut game = Simulation::new(read_level(&text, &Rules::standard()), 0);
        game.order(0, &Order::place("gun", Cell::new(4, 0))).unwrap();
        block_on(Hint::find(game.fork())).and_then(|hint| hint.gain).map(|gain| gain.wave)
    };
    assert_eq!([3, 4].map(gain_with), [Some(4), None]);
}

#[test]
fn a_hint_is_built_as_far_as_the_gold_goes() {
    for (gold, levels) in
        [(34, vec![]), (35, vec![0]), (174, vec![1]), (175, vec![3]), (185, vec![3, 0])]
    {
        let mut session = Session::new(yard(&format!("gold: {gold},")), &Replay::default());
        let hinted = |name, x, level| HintedTower { site: site(name, x, 1), level, spot: None };
        session.hinted_towers = vec![hinted("mortar", 3, 3), hinted("gun", 6, 0)];
        assert_eq!(session.build_hint().is_ok(), !levels.is_empty());
        for _ in 0..4 {
            session.give_orders();
        }
        assert_eq!(
            Vec::from_iter(session.simulation().towers().map(|tower| tower.level)),
            levels,
            "{gold}"
        );
    }
}
