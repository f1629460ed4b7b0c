//! What each weapon does, with exact figures from `support/rules.ron`.

use longway::grid::Cell;
use longway::sim::{Event, Outcome, Targeting};
use rand::RngExt;

use crate::support::by_cell::ByCell;
use crate::support::{Game, one_wave, open_map, seeded};

/// A game just after the first shot of one tower has landed.
fn after_one_shot(tower: &str, groups: &str) -> Game {
    let mut game = Game::new(&open_map(30, 7), &one_wave(groups));
    game.build(tower, 9, 0).unwrap();
    game.send();
    game.run_until(|game| game.events().iter().any(|event| matches!(event, Event::Landed { .. })));
    game
}

const MIXED: &str = r#"(creep: "walker", count: 2, every: 0), (creep: "flyer", count: 2, every: 0), (creep: "walker", count: 1, delay: 2)"#;

#[test]
fn a_gun_hits_one_creep_less_its_armour() {
    assert_eq!(after_one_shot("gun", r#"(creep: "walker", count: 2)"#).healths(), [90, 100]);
    assert_eq!(after_one_shot("gun", r#"(creep: "flyer", count: 1)"#).healths(), [90]);
    assert_eq!(after_one_shot("gun", r#"(creep: "armoured", count: 1)"#).healths(), [194]);
    assert_eq!(after_one_shot("frost", r#"(creep: "armoured", count: 1)"#).healths(), [199]);
}

#[test]
fn a_mortar_splashes_only_the_ground_and_flak_only_the_air() {
    assert_eq!(after_one_shot("mortar", MIXED).healths(), [75, 75, 100, 100, 100]);
    assert_eq!(after_one_shot("flak", MIXED).healths(), [100, 100, 85, 85, 100]);
}

#[test]
fn flak_never_fires_at_the_ground() {
    let mut game = Game::new(&open_map(20, 7), &one_wave(r#"(creep: "walker", count: 3)"#));
    game.build("flak", 9, 1).unwrap();
    game.send();
    game.finish();
    assert_eq!(game.towers().next().unwrap().shots, 0);
}

#[test]
fn frost_halves_a_creeps_speed_for_two_seconds() {
    let mut game = after_one_shot("frost", r#"(creep: "walker", count: 1)"#);
    let mut slow_ticks = 0;
    for _ in 0..200 {
        game.tick();
        let (_, position, _) = game.creeps().next().unwrap();
        let per_second = (position.now.distance(position.before).cells() * 60.0).round();
        assert!(per_second == 1.0 || per_second == 2.0);
        slow_ticks += u32::from(per_second == 1.0);
    }
    assert_eq!(slow_ticks, 120);
}

#[test]
fn a_kill_pays_once_however_many_shots_land() {
    let mut game = Game::new(&open_map(20, 7), &one_wave(r#"(creep: "runner", count: 1)"#));
    game.build("gun", 9, 1).unwrap();
    game.build("gun", 9, 4).unwrap();
    game.send();
    assert_eq!(game.finish(), Outcome::Won);
    assert_eq!((game.gold(), game.status().kills), (100_000 - 40 + 5, 1));
    assert_eq!(
        game.towers()
            .map(|tower| (tower.shots, tower.kills, tower.damage_dealt))
            .fold((0, 0, 0), |a, b| (a.0 + b.0, a.1 + b.1, a.2 + b.2)),
        (2, 1, 10)
    );
}

#[test]
fn a_flyer_ignores_the_maze() {
    let mut game = Game::new("S#.#.#E .#.#.#. .......", &one_wave(r#"(creep: "flyer", count: 1)"#));
    game.send();
    game.run(60);
    assert_eq!(game.build("wall", 2, 0), Ok(()), "a flyer does not occupy the cell under it");
    game.finish();
    assert_eq!(game.status().tick, 180);
}

/// This also checks the spatial index, against a look at every creep.
#[test]
fn each_targeting_choice_picks_what_a_full_search_would() {
    let groups = r#"(creep: "walker", count: 40, every: 0.3), (creep: "armoured", count: 20, every: 0.7), (creep: "flyer", count: 20, every: 0.5)"#;
    for (seed, choice) in (0..20).zip(Targeting::ALL.into_iter().cycle()) {
        let rng = &mut seeded(seed);
        let mut game = Game::new(&open_map(24, 11), &one_wave(groups));
        let at = Cell::new(rng.random_range(3..19), rng.random_range(2..8));
        game.build("gun", at.x, at.y).unwrap();
        game.give(ByCell::Target { at, choice }.order()).unwrap();
        game.send();
        let mut shots = 0;
        for _ in 0..1500 {
            game.tick();
            // A shot that lands at once has already changed the health that it was chosen by.
            let [Event::Fired { from, .. }] = *game.events() else { continue };
            let weapon = game.tower_at(at).unwrap().weapon(game.rules()).unwrap();
            let longway::weapons::Reach::Circle { radius: range } = weapon.reach() else {
                panic!()
            };
            let mut near: Vec<_> = game
                .creeps()
                .filter(|(_, position, _)| position.now.is_within(range, from))
                .collect();
            near.sort_by_key(|(creep, ..)| creep.id);
            match choice {
                Targeting::First => near.sort_by_key(|(creep, ..)| game.to_go(creep.id).unwrap()),
                Targeting::Last => near.sort_by_key(|(creep, ..)| !game.to_go(creep.id).unwrap()),
                Targeting::Strongest => near.sort_by_key(|(creep, ..)| !creep.health),
                Targeting::Weakest => near.sort_by_key(|(creep, ..)| creep.health),
                Targeting::Closest => {
                    near.sort_by_key(|(_, position, _)| position.now.distance_squared(from))
                }
            }
            assert_eq!(
                game.tower_at(at).unwrap().target,
                Some(near[0].0.id),
                "{choice:?}, seed {seed}"
            );
            shots += 1;
        }
        assert!(shots > 5);
    }
}
