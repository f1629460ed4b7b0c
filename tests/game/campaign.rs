//! The data that ships with the game.

use std::sync::Arc;

use longway::level::Rules;
use longway::level::Suggestion;
use longway::level::campaign::{Entry, LEVELS};
use longway::sim::{Order, Outcome, Replay, Simulation, play_out};
use longway::source::Source;

use crate::support::{Game, read_level, solution};

#[test]
fn each_level_is_won_by_its_replay_and_lost_by_doing_nothing() {
    assert_eq!(LEVELS.len(), std::fs::read_dir("levels").unwrap().count());
    for &entry in LEVELS {
        let level = Arc::new(entry.load());
        let won = play_out(level.clone(), solution(entry), None);
        assert_eq!((won.outcome, won.refused), (Outcome::Won, vec![]), "{}", entry.id);
        assert_eq!(play_out(level, Replay::default(), None).outcome, Outcome::Lost, "{}", entry.id);
    }
}

#[test]
fn the_first_level_has_the_player_build_across_the_route() {
    let level = Arc::new(LEVELS[0].load());
    let mut game = Game(Simulation::new(level.clone(), 0));
    let before = game.route().unwrap();
    for &Suggestion { kind, at, .. } in &level.suggestions {
        game.give(Order::Build { tower: Rules::standard()[kind].name.clone(), at }).unwrap();
    }
    let graph = level.fields.board();
    assert!(
        level.lanes[0].route(&level.fields).any(|state| game.tower_at(graph.cell(state)).is_some())
    );
    game.run_until(|game| !game.fields().is_repairing());
    assert!(game.route().unwrap() > before + 1.0);
}

#[test]
fn the_default_budget_lets_word_cross_the_map_in_about_two_seconds() {
    let mut rows = vec![".".repeat(38) + "#."; 24];
    rows[0] = ".".repeat(39) + "E";
    rows[23] = "S".to_owned() + &".".repeat(39);
    let mut game =
        Game::new(&rows.join(" "), r#"waves: [(groups: [(creep: "walker", count: 1)])]"#);
    game.build("wall", 38, 0).unwrap();
    game.run_until(|game| !game.fields().is_repairing());
    assert!((90..=150).contains(&game.status().tick), "{} ticks", game.status().tick);
}

#[test]
fn the_game_behind_the_title_plays_as_scripted() {
    let rules = Rules::standard();
    let level = read_level(include_str!("../../assets/title.ron"), &rules);
    let replay =
        Replay::read(&Source::new("title", include_str!("../../assets/title.replay.ron")), &rules)
            .unwrap();
    let report = play_out(level, replay, None);
    assert_eq!((report.outcome, report.refused), (Outcome::Won, vec![]));
}

#[test]
fn every_armed_tower_has_three_levels() {
    assert!(
        Rules::standard()
            .towers
            .iter()
            .all(|tower| tower.levels.len() == if tower.is_armed() { 3 } else { 0 })
    );
}

#[cfg(feature = "gui")]
#[test]
fn every_tower_and_creep_has_a_picture() {
    let rules = Rules::standard();
    for name in rules
        .towers
        .iter()
        .map(|tower| tower.name.as_str())
        .chain(rules.creeps.iter().map(|creep| creep.picture.as_str()))
    {
        assert!(longway::view::atlas::find(name).is_some(), "assets/art/{name}.svg is missing");
    }
}

#[test]
fn a_level_is_found_with_or_without_its_number() {
    for name in ["01-first-steps", "first-steps", "01-first-steps.ron"] {
        assert_eq!(Entry::named(name), Some(LEVELS[0]));
    }
    assert_eq!(Entry::named("steps"), None);
}

#[cfg(feature = "gui")]
#[test]
fn every_tower_that_acts_on_creeps_has_a_sound() {
    for tower in &Rules::standard().towers {
        assert_eq!(
            longway::view::TowerLook::of(tower).sound.is_some(),
            tower.hits().is_some(),
            "{}",
            tower.name
        );
    }
}
