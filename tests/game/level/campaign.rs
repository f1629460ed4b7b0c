//! The data that ships with the game.

use std::sync::Arc;

use longway::balance::{Player, Trial};
use longway::level::campaign::{BuiltInLevel, CHAPTERS, LEVELS, LEVELS_IN_A_CHAPTER};
use longway::level::{Difficulty, Level, Rules, Suggestion};
use longway::profile::Progress;
use longway::session::breaches;
use longway::sim::{Outcome, Replay, Simulation, play_on, play_out};
use longway::source::{Source, code_hash};

use crate::support::by_cell::ByCell;
use crate::support::*;

#[test]
fn each_level_is_won_on_normal_with_its_challenge_and_on_hard_and_lost_by_doing_nothing() {
    let files = std::fs::read_dir("levels")
        .unwrap()
        .filter(|entry| entry.as_ref().unwrap().path().is_file());
    assert_eq!(LEVELS.len(), files.count());
    assert_eq!(LEVELS.len(), CHAPTERS.len() * LEVELS_IN_A_CHAPTER);
    for &entry in LEVELS {
        let level = Arc::new(entry.load());
        for (difficulty, replay) in [
            (Difficulty::Normal, solution(entry)),
            (Difficulty::Hard, solution_in("hard-solutions", entry)),
        ] {
            let mut game = Simulation::new(level.clone(), 0);
            let won = play_on(&mut game, replay.orders, None);
            assert_eq!(
                (won.outcome, won.refused, game.status().difficulty),
                (Outcome::Won, vec![], difficulty),
                "{}",
                entry.id
            );
            let mut progress = Progress::default();
            progress.record("a", &game);
            assert!(
                difficulty == Difficulty::Hard || progress.has_medal("a", difficulty),
                "{}",
                entry.id
            );
        }
        assert_eq!(play_out(level, Replay::default(), None).outcome, Outcome::Lost, "{}", entry.id);
    }
}

#[test]
fn towers_arrive_at_most_two_at_a_time_and_stay() {
    let levels = Vec::from_iter(LEVELS.iter().map(|entry| entry.load()));
    for [before, after] in levels.array_windows() {
        assert!(before.towers.iter().all(|kind| after.towers.contains(kind)), "{}", after.name);
        assert!(after.towers.len() - before.towers.len() <= 2, "{}", after.name);
    }
    assert_eq!(levels.last().unwrap().towers.len(), Rules::standard().towers.len());
}

fn lives_left(level: &Arc<Level>, player: Player) -> u32 {
    Trial::new(level.clone(), player, Difficulty::Normal).finish().report().lives
}

#[test]
fn the_engineer_does_no_worse_for_having_machines() {
    let level = Arc::new(BuiltInLevel::named("four-corners").unwrap().load());
    assert!(lives_left(&level, Player::Engineer) >= lives_left(&level, Player::Mazer));
}

#[test]
fn hunting_raiders_beats_ignoring_them_and_plugging_their_doors() {
    let levels = Vec::from_iter(
        LEVELS.iter().map(|entry| Arc::new(entry.load())).filter(|level| !level.parties.is_empty()),
    );
    assert_eq!(levels.len(), 5);
    for level in levels {
        let [mazer, plugger, hunter] = [Player::Mazer, Player::Plugger, Player::Hunter]
            .map(|player| lives_left(&level, player));
        assert!(hunter >= mazer.max(plugger) + 4, "{}: {mazer}, {plugger}, {hunter}", level.name);
        assert!(
            level.objectives().iter().any(|objective| objective.loot > 0)
                && level.cues.iter().all(|cue| cue.gold <= 0)
        );
    }
}

#[test]
fn six_guns_hold_the_first_three_waves_of_the_first_level() {
    let mut game = Game(Simulation::new(LEVELS[0].load().into(), 0));
    for (x, y) in [(8, 5), (8, 7), (8, 9), (12, 5), (15, 9), (18, 5)] {
        game.build("gun", x, y).unwrap();
    }
    game.send();
    game.run_until(|game| game.waves().begun() == 4);
    assert_eq!(game.status().lives, game.level().lives);
}

#[test]
fn every_level_can_be_made_endless() {
    for entry in LEVELS {
        let (level, endless) = (entry.load(), entry.load().endless().unwrap());
        let laps =
            [0, 1].map(|lap| endless.total_health(lap * level.waves.len(), Difficulty::Normal));
        assert!(laps[1] >= 2.0 * laps[0]);
        assert_eq!(
            (level.endless_form_of, endless.endless_form_of),
            (None, Some(code_hash(entry.text)))
        );
    }
}

#[test]
fn an_endless_level_is_known_by_its_field_or_by_the_heading_that_a_release_wrote() {
    let original_of = |heading: &str, fields: &str| {
        let text =
            level_text("S.E", &format!("{fields} {}", one_wave(r#"(creep: "walker", count: 1)"#)));
        Level::read(&Source::new("a.ron", format!("{heading}{text}")))
            .map(|level| level.endless_form_of)
    };
    let heading = "// The endless form of level 00000000000000ff\n";
    assert_eq!(original_of(heading, "repeat: 2,").unwrap(), Some(255));
    assert_eq!(original_of(heading, "").unwrap(), None);
    assert_eq!(
        original_of("// Mine\n", r#"repeat: 2, endless_form_of: "ff","#).unwrap(),
        Some(255)
    );
    let error = original_of("", r#"repeat: 2, endless_form_of: "gg","#).unwrap_err();
    assert!(error.to_string().contains("hexadecimal"));
}

#[test]
fn a_defeat_names_what_got_through_and_what_would_have_hurt_it() {
    let advice = |group: &str| {
        let waves =
            format!(r#"waves: [(groups: [(creep: "walker", count: 1)]), (groups: [{group}])]"#);
        let mut game =
            Game(Simulation::new(read_level(&level_text("S....E", &waves), &Rules::standard()), 0));
        game.send();
        assert_eq!(game.finish(), Outcome::Lost);
        game.reload();
        let worst = &breaches(&game)[0];
        (
            worst.summary(game.level()),
            game.rules()[worst.best_answer(game.level()).unwrap()].name.clone(),
        )
    };
    for (group, summary, tower) in [
        (r#"(creep: "flyer", count: 30, every: 0.3)"#, "19 flyers in wave 2", "flak"),
        (r#"(creep: "armoured", count: 30)"#, "10 armoured in wave 2", "mortar"),
        (
            r#"(creep: "swarm", count: 30, every: 0.1, health: 4)"#,
            "19 swarmers in wave 2",
            "mortar",
        ),
        (r#"(creep: "runner", count: 30, every: 2)"#, "19 runners in wave 2", "gun"),
    ] {
        assert_eq!(advice(group), (summary.to_owned(), tower.to_owned()));
    }
}

#[test]
fn the_first_level_has_the_player_build_across_the_route() {
    let level = Arc::new(LEVELS[0].load());
    let mut game = Game(Simulation::new(level.clone(), 0));
    let before = game.route().unwrap();
    for &Suggestion { kind, at, .. } in &level.suggestions {
        game.give(ByCell::Build { tower: Rules::standard()[kind].name.clone(), at }.order())
            .unwrap();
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
    let level = read_level(include_str!("../../../assets/title.ron"), &rules);
    let replay = Replay::read(
        &Source::new("title", include_str!("../../../assets/title.replay.ron")),
        &rules,
    )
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

#[test]
fn a_level_is_found_with_or_without_its_number() {
    for name in ["01-first-steps", "first-steps", "01-first-steps.ron"] {
        assert_eq!(BuiltInLevel::named(name), Some(LEVELS[0]));
    }
    assert_eq!(BuiltInLevel::named("steps"), None);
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

/// In these, the first wave is held off by a wall that the player times.
const FOGGY: [&str; 3] = ["slow-word", "the-lock", "marsh-lights"];

#[test]
fn every_levels_suggestions_are_built_take_part_and_hold_the_first_wave() {
    let examples = longway::level::Pack::parse(&longway::source::Source::new(
        "a",
        longway::level::EXAMPLE_PACK,
    ))
    .unwrap();
    let examples = (0..examples.levels.len()).map(|index| ("", examples.level(index).unwrap()));
    let levels = LEVELS.iter().map(|entry| (entry.key(), entry.load())).chain(examples);
    let mut tried = 0;
    for (key, level) in levels.filter(|(_, level)| !level.suggestions.is_empty()) {
        let mut session = longway::session::Session::new(level.into(), &Default::default());
        for site in session.suggestions() {
            session.build(&[site]);
        }
        session.submit(longway::sim::Order::SendWave);
        session.give_orders();
        assert!(
            session.mailbox.take_verdicts().iter().all(|verdict| verdict.result.is_ok()),
            "{key}"
        );
        // By the start of the third wave, the first is over and a flak has had flyers.
        while session.simulation().waves().begun() < 3 && !session.is_over() {
            session.playthrough.tick();
        }
        let game = session.simulation();
        for tower in game.towers().filter(|tower| game.rules()[tower.kind].hits().is_some()) {
            assert!(tower.shots > 0, "{key}: the tower at {} never fires", tower.area.corner);
        }
        let has_leaked = game.statistics().leaks.keys().any(|&(wave, _)| wave == 1);
        assert_eq!(has_leaked, FOGGY.contains(&key), "{key}");
        tried += 1;
    }
    assert!(tried >= 9);
}
