//! Loot, events that take gold or lives, a group's own factors, and starting at a later wave.

use longway::level::Difficulty;
use longway::sim::{Event, Order, Outcome};

use crate::support::*;

const HALL: &str = "S..................E .................... ....................";

fn heist(events: &str, groups: &str) -> Game {
    let objectives = r#"objectives: [(name: "safe", at: [(2, 0)], loot: 5), (name: "till", at: [(3, 0)], loot: 2)]"#;
    Game::new(
        HALL,
        &format!(
            "gold: 100, lives: 30, script: ({objectives}, events: [{events}]), waves: [(groups: [{groups}])]"
        ),
    )
}

#[test]
fn only_the_raider_that_took_the_loot_gets_away_with_it() {
    let mut game = heist("", r#"(creep: "raider", count: 2, every: 6)"#);
    game.send();
    game.run_until(|game| game.raid().done().contains(1));
    assert_eq!(game.raid().loot_of(game.first().0.id), 7);
    assert_survives_saving(&game);
    game.give(Order::Rebuild).unwrap();
    let own = game.rules().creeps.iter().find(|creep| creep.name == "raider").unwrap().lives;
    for lost in [own + 7, own] {
        let Event::Escaped { lives, .. } =
            game.await_event(|event| matches!(event, Event::Escaped { .. }))
        else {
            panic!()
        };
        assert_eq!(lives, lost);
    }
    assert_eq!(game.status().lives, 30 - 7 - 2 * own);
}

#[test]
fn loot_is_recovered_when_its_raider_dies() {
    let mut game = heist("", r#"(creep: "raider", count: 1, health: 0.05)"#);
    game.build("gun", 14, 1).unwrap();
    game.send();
    assert!(matches!(
        game.await_event(|event| matches!(event, Event::Recovered { .. })),
        Event::Recovered { loot: 7, .. }
    ));
    assert_eq!((game.finish(), game.status().lives), (Outcome::Won, 30));
}

#[test]
fn an_event_takes_what_there_is_and_gives_lives_up_to_the_levels() {
    let raider = r#"(creep: "raider", count: 1)"#;
    let after_the_safe = |events: &str| {
        let mut game = heist(events, raider);
        game.send();
        game.run_until(|game| game.raid().done().contains(0));
        (game.gold(), game.status().lives, game.status().outcome)
    };
    assert_eq!(
        after_the_safe(r#"(when: Done("safe"), gold: -30, lives: -1)"#),
        (70, 29, Outcome::Running)
    );
    assert_eq!(
        after_the_safe(r#"(when: Done("safe"), gold: -500, lives: -99)"#),
        (0, 0, Outcome::Lost)
    );
    assert_eq!(
        after_the_safe(r#"(when: Wave(1), lives: -4), (when: Done("safe"), lives: 9)"#),
        (100, 30, Outcome::Running)
    );
}

#[test]
fn kills_and_escapes_count_once_or_every_time() {
    let events = r#"(when: Escaped("runner"), gold: 1), (when: Escaped("runner"), every_time: true, gold: 10),
        (when: Killed("walker"), every_time: true, gold: 1000), (when: Killed("runner"), gold: 100000),
        (when: Killed("walker"), wave: (groups: [(creep: "flyer", count: 1, health: 100)]))"#;
    let groups = r#"(creep: "runner", count: 3, every: 0, health: 100), (creep: "walker", count: 2, every: 4, delay: 9, health: 0.1, bounty: 0)"#;
    let mut game = heist(events, groups);
    game.build("gun", 8, 1).unwrap();
    let before = game.gold();
    game.send();
    game.run_until(|game| game.status().kills == 1);
    game.reload();
    game.finish();
    assert_eq!((game.gold() - before, game.status().lives), (2031, 30 - 3 - 1));
}

#[test]
fn the_last_creeps_death_can_send_a_wave_and_a_gift_undoes_no_defeat() {
    let mut game = heist(
        r#"(when: Escaped("walker"), wave: (groups: [(creep: "runner", count: 2)]))"#,
        r#"(creep: "walker", count: 1)"#,
    );
    game.duration();
    assert_eq!(game.status().lives, 27);
    let mut game = heist(
        r#"(when: Escaped("walker"), every_time: true, lives: 5), (when: Wave(1), lives: -29)"#,
        r#"(creep: "walker", count: 1)"#,
    );
    game.duration();
    assert_eq!(game.status().outcome, Outcome::Lost);
}

#[test]
fn a_groups_health_multiplies_its_waves_and_its_bounty_adds_up_exactly() {
    let waves = r#"waves: [(health: 3, groups: [(creep: "walker", count: 1, health: 2), (creep: "walker", count: 1)])]"#;
    let mut game = Game::new(HALL, waves);
    game.send();
    game.tick();
    let usual = game.rules()[game.first().0.kind].health;
    assert_eq!(game.healths(), [6 * usual, 3 * usual]);

    let earnings = |bounty: f64| {
        let mut game = Game::new(
            HALL,
            &one_wave(&format!(
                r#"(creep: "splitter", count: 10, every: 3, health: 0.05, bounty: {bounty})"#
            )),
        );
        (2..16).step_by(2).for_each(|x| game.build("gun", x, 1).unwrap());
        let before = game.gold();
        game.send();
        game.run_until(|game| game.status().kills == 3);
        assert_survives_saving(&game);
        game.give(Order::Rebuild).unwrap();
        game.finish();
        assert_eq!(game.status().lives, 100_000);
        game.gold() - before
    };
    let whole = earnings(1.0);
    assert_eq!([0.0, 0.3, 2.5].map(earnings), [0, whole * 3 / 10, whole * 5 / 2]);
}

#[test]
fn a_later_first_wave_pays_for_those_before_it_and_waits_to_be_sent() {
    let script = r#"script: (events: [(when: Wave(2), gold: 50, wave: (groups: [(creep: "flyer", count: 1)])), (when: Wave(3), gold: 7)])"#;
    let waves = r#"waves: [(groups: [(creep: "walker", count: 4)]), (groups: [(creep: "raider", count: 1)]), (groups: [(creep: "runner", count: 2)])]"#;
    let mut game = Game::new(HALL, &format!("gold: 10, first_wave: 3, {script}, {waves}"));
    let bounty = |name: &str| game.rules()[game.rules().creep_named(name).unwrap()].bounty;
    let gold = 10 + 4 * bounty("walker") + bounty("raider") + 50;
    game.run(3000);
    assert_eq!((game.gold(), game.creep_count(), game.raid().plans().count()), (gold, 0, 0));
    game.give(Order::Difficulty(Difficulty::Hard)).unwrap();
    game.build("gun", 5, 1).unwrap();
    game.sell(5, 1).unwrap();
    assert_survives_saving(&game);
    game.duration();
    assert_eq!(
        (game.waves().begun(), game.gold(), game.status().lives),
        (3, gold + 7, game.level().lives - 2)
    );
}

#[test]
fn what_is_legal_but_unmeant_gets_a_warning() {
    let (walker, flyer) = (
        r#"waves: [(groups: [(creep: "walker", count: 1)])]"#,
        r#"waves: [(groups: [(creep: "flyer", count: 1)])]"#,
    );
    let key = r#"objectives: [(name: "key", at: [(1, 1)])]"#;
    let never = "this event can never happen, because";
    let cases = [
        (format!(r#"towers: ["wall", "mortar"], {flyer}"#), r#"no tower of this level can hit "flyer", which flies"#.to_owned()),
        (format!(r#"towers: ["mortar"], built: [(tower: "flak", at: (4, 1))], {flyer}"#), String::new()),
        (r#"towers: ["mortar", "boost"], waves: [(groups: [(creep: "flyer", count: 1)])]"#.to_owned(), r#"no tower of this level can hit "flyer", which flies"#.to_owned()),
        (format!(r#"gold: 9, {walker}"#), r#"no weapon is affordable: the level gives 9 gold, and the cheapest, "gun", costs 10"#.to_owned()),
        (format!(r#"gold: 9, script: (events: [(when: Wave(1), gold: 1)]), {walker}"#), String::new()),
        (format!(r#"script: ({key}, events: [(when: Done("key"), gold: 1)]), {walker}"#), format!("{never} no wave has a raider to do its objective")),
        (format!(r#"script: (events: [(when: Killed("flyer"), wave: (groups: [(creep: "flyer", count: 1)]))]), {walker}"#), format!(r#"{never} no wave has a "flyer""#)),
        (format!(r#"script: ({key}, events: [(when: Done("key"), gold: 1), (when: Killed("walker"), wave: (groups: [(creep: "raider", count: 1)]))]), {walker}"#), String::new()),
        (r#"script: (events: [(when: Killed("swarm"), gold: 1)]), waves: [(groups: [(creep: "boss splitter", count: 1)])]"#.to_owned(), String::new()),
        (format!(r#"rules: (towers: [(name: "gun", weapon: (levels: [(damage: 9, reload: 1)]))]), {walker}"#), r#"level 1 of "gun" has no `range`; a figure that is left out of `levels` is 0"#.to_owned()),
    ];
    for (rest, expected) in cases {
        assert_eq!(complaints(HALL, &rest).concat(), expected, "{rest}");
    }
}
