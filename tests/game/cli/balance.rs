//! `longway balance`, and its players.

use std::sync::Arc;

use longway::balance::{Player, Trial};
use longway::level::campaign::BuiltInLevel;
use longway::level::{Difficulty, Level, Rules};
use longway::sim::{Order, Outcome, TowerChange, play_out};
use serde_json::json;

use crate::support::command::longway;
use crate::support::*;

fn trial(level: &Arc<Level>, player: Player) -> Trial {
    Trial::new(level.clone(), player, Difficulty::Normal).finish()
}

fn builds(trial: &Trial, name: &str) -> usize {
    trial
        .replay()
        .orders
        .iter()
        .filter(|timed| timed.order.build().is_some_and(|(tower, _)| tower == name))
        .count()
}

#[test]
fn the_report_is_what_the_players_orders_come_to() {
    let level = Arc::new(BuiltInLevel::named("the-long-drop").unwrap().load());
    assert_eq!(Player::all_for(&level), [Player::Liner, Player::Mazer, Player::Engineer]);
    for player in Player::all_for(&level) {
        let trial = trial(&level, player);
        let (report, played) = (trial.report(), play_out(level.clone(), trial.replay(), None));
        let last = report.waves.last().unwrap();
        assert_eq!(
            (played.outcome, played.lives, played.gold, played.wave),
            (report.outcome, report.lives, last.gold, last.wave)
        );
        assert!(
            played.refused.is_empty()
                && report.waves.iter().map(|wave| wave.wave).eq(1..=last.wave)
        );
        assert_eq!(report.waves.iter().any(|wave| wave.leaked > 0), report.lives < level.lives);

        let orders = trial.replay().orders;
        let has = |wanted: fn(&Order) -> bool| orders.iter().any(|timed| wanted(&timed.order));
        assert_eq!(
            has(|order| matches!(
                order,
                Order::Place { facing: Some(_), .. }
                    | Order::Change { change: TowerChange::Aim(_), .. }
            )),
            player == Player::Engineer
        );
        assert!(!has(|order| matches!(order, Order::ByCell(_))));
        if player == Player::Liner {
            assert!(!has(|order| order.change() == Some(TowerChange::Sell)));
        }
    }
}

#[test]
fn only_the_mazer_lengthens_the_route_and_it_sells_walls_to_make_room() {
    let waves = String::from_iter(
        (1..9).map(|wave| format!(r#"(health: {wave}, groups: [(creep: "walker", count: 12)]),"#)),
    );
    let level =
        read_level(&level_text(&open_map(18, 9), &format!("waves: [{waves}]")), &Rules::standard());
    let [liner, mazer] = [Player::Liner, Player::Mazer].map(|player| trial(&level, player));
    let route = |trial: &Trial| play_out(level.clone(), trial.replay(), None).routes[0].unwrap();
    assert!(route(&liner) == 17.0 && route(&mazer) > 30.0, "{}", route(&mazer));
    assert!(
        mazer.replay().orders.iter().any(|timed| timed.order.change() == Some(TowerChange::Sell))
    );
}

#[test]
fn they_buy_what_the_levels_own_rules_make_best() {
    let level = |damage: u32| {
        let rules = format!(
            r#"rules: (towers: [(name: "sniper", like: "gun", cost: 20, weapon: (levels: [(damage: {damage}, range: 9, reload: 1)]))])"#
        );
        read_level(
            &level_text(
                &open_map(16, 7),
                &format!(
                    r#"{rules}, towers: ["gun", "sniper"], waves: [(health: 4, groups: [(creep: "walker", count: 9)])]"#
                ),
            ),
            &Rules::standard(),
        )
    };
    let [weak, strong] = [1, 60].map(|damage| trial(&level(damage), Player::Liner));
    assert!(builds(&weak, "gun") > 0 && builds(&weak, "sniper") == 0);
    assert!(builds(&strong, "sniper") > builds(&strong, "gun"));
}

#[test]
fn the_hunter_stops_a_theft_that_the_mazer_ignores() {
    let map = format!("S{0}E {1}", "_".repeat(14), vec![".".repeat(16); 16].join(" "));
    let script = r#"script: (objectives: [(name: "safe", at: [(8, 16)], time: 25, loot: 10)])"#;
    let waves = r#"waves: [(groups: [(creep: "raider", count: 1, health: 5), (creep: "swarm", count: 1)])]"#;
    let level = read_level(
        &level_text(&map, &format!(r#"towers: ["gun"], gold: 80, {script}, {waves}"#)),
        &Rules::standard(),
    );
    assert_eq!(
        [Player::Mazer, Player::Hunter].map(|player| trial(&level, player).report().lives),
        [7, 20]
    );
}

#[test]
fn a_level_with_no_end_or_nothing_to_build_on_is_still_reported() {
    let waves = r#"waves: [(rest: 1, groups: [(creep: "walker", count: 1)]), (rest: 1, groups: [(creep: "runner", count: 1)])]"#;
    for (mode, outcome, waves_played) in [
        ("", Outcome::Won, 2),
        ("sandbox: true,", Outcome::Running, 2),
        ("repeat: 1, lives: 999,", Outcome::Running, 100),
        ("first_wave: 2,", Outcome::Won, 1),
    ] {
        let trial = trial(
            &read_level(&level_text("S_E", &format!("{mode} {waves}")), &Rules::standard()),
            Player::Engineer,
        );
        assert_eq!(
            (trial.report().outcome, trial.report().waves.len()),
            (outcome, waves_played),
            "{mode}"
        );
    }
}

#[test]
fn the_command_prints_each_player_and_saves_the_best() {
    let level = level_text(
        &open_map(12, 7),
        r#"gold: 30, towers: ["wall", "gun"], waves: [(groups: [(creep: "walker", count: 9)])]"#,
    );
    let ran =
        longway("balance a.ron --difficulty Hard --save /dev/stdout --json", &[("a.ron", &level)]);
    let report: serde_json::Value = serde_json::from_str(&ran.err).unwrap();
    let best = report["players"]
        .as_array()
        .unwrap()
        .iter()
        .find(|player| player["name"] == report["best"])
        .unwrap();
    let repeated = &longway(
        "sim a.ron --replay b.replay.ron --json",
        &[("a.ron", &level), ("b.replay.ron", &ran.out)],
    )
    .json()[0];
    assert!(ran.out.contains("Difficulty(Hard)") && repeated.get("warnings").is_none());
    assert_eq!((&repeated["outcome"], &repeated["score"]), (&best["outcome"], &best["score"]));
    let leaked = 20 - repeated["lives"].as_u64().unwrap();
    assert_eq!(
        best["waves"],
        json!([{"wave": 1, "lives": repeated["lives"], "gold": repeated["gold"], "leaked": leaked}])
    );

    assert!(longway("balance a.ron", &[("a.ron", &level)]).out.contains("   1        270"));
    assert!(
        longway("balance a.ron --save a.ron", &[("a.ron", &level)]).err.contains("would overwrite")
    );
}
