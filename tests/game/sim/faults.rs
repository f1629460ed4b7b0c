//! Faults that players have met in other games.

use longway::grid::{Area, Cell};
use longway::sim::{Event, Outcome, Refusal, Simulation};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::by_cell::ByCell;
use crate::support::{Game, one_wave, open_map, seeded};

fn first_creep(game: &Simulation) -> Cell {
    game.creeps().next().unwrap().1.now.cell()
}

#[test]
fn no_creep_enters_a_wall_at_any_speed_and_every_creep_arrives() {
    let mut puzzled = 0;
    for seed in 0..60 {
        let rng = &mut seeded(seed);
        let groups = r#"(creep: "walker", count: 12, every: 0.7), (creep: "runner", count: 12, every: 0.5), (creep: "bolt", count: 40, every: 0.2)"#;
        let mut game = Game::new(
            &open_map(14, 9),
            &format!("repair_budget: {}, {}", [1, 3, 50].choose(rng).unwrap(), one_wave(groups)),
        );
        game.send();
        let mut escaped = 0;
        while game.status().outcome == Outcome::Running {
            assert!(game.status().tick < 30_000, "seed {seed}: a creep never arrived");
            if game.status().tick < 900 && rng.random_bool(0.25) {
                let (x, y) = (rng.random_range(0..14), rng.random_range(0..9));
                _ = if rng.random_bool(0.75) { game.build("wall", x, y) } else { game.sell(x, y) };
            }
            game.tick();
            escaped +=
                game.events().iter().filter(|event| matches!(event, Event::Escaped { .. })).count();
            let graph = game.board();
            for (creep, position, locomotion) in game.creeps() {
                let (from, to) = (position.before.cell(), position.now.cell());
                assert!(graph.is_open(to), "seed {seed}: {creep:?} is in a wall");
                let is_slow = game.rules()[creep.kind].name != "bolt";
                assert!(
                    !is_slow
                        || graph.is_open(Cell::new(from.x, to.y))
                            && graph.is_open(Cell::new(to.x, from.y)),
                    "seed {seed}: a corner was cut"
                );
                puzzled += usize::from(locomotion.is_waiting());
            }
        }
        assert_eq!(escaped, 64, "seed {seed}");
    }
    assert!(puzzled > 0);
}

#[test]
fn a_fast_creep_does_not_jump_a_new_wall() {
    let mut game = Game::new(
        &open_map(30, 3),
        &format!("repair_budget: 1, {}", one_wave(r#"(creep: "bolt", count: 1)"#)),
    );
    game.build("wall", 8, 1).unwrap();
    game.send();
    game.run(5);
    assert_eq!(first_creep(&game), Cell::new(7, 1));
}

#[test]
fn a_creep_follows_the_old_route_and_waits_at_the_wall_until_word_arrives() {
    let mut game = Game::new(
        &open_map(40, 21),
        &format!("repair_budget: 1, {}", one_wave(r#"(creep: "runner", count: 1)"#)),
    );
    (1..21).for_each(|y| game.build("wall", 12, y).unwrap());
    game.send();
    game.run_until(|game| game.creeps().any(|(.., locomotion)| locomotion.is_waiting()));
    assert_eq!(first_creep(&game), Cell::new(11, 10));
    assert!(game.fields().is_repairing());
    assert_eq!(game.finish(), Outcome::Won);
    assert_eq!(game.status().lives, 99_999);
}

#[test]
fn walls_that_touch_at_a_corner_seal() {
    let mut game = Game::new("S... .... ...E", &one_wave(r#"(creep: "walker", count: 1)"#));
    game.build("wall", 2, 0).unwrap();
    game.build("wall", 1, 1).unwrap();
    assert_eq!(game.build("wall", 0, 2), Err(Refusal::BlocksRoute));
    assert_eq!(game.build("wall", 2, 2), Err(Refusal::BlocksRoute));
}

#[test]
fn a_crowd_gets_through_a_staircase_between_diagonal_walls() {
    let mut game = Game::new(
        "S.#### #..### ##..## ###..# ####.E",
        &one_wave(r#"(creep: "walker", count: 500, every: 0)"#),
    );
    game.send();
    assert_eq!(game.finish(), Outcome::Won);
    assert_eq!(game.status().lives, 100_000 - 500);
}

#[test]
fn a_crowd_spreads_across_its_corridor_and_moves_smoothly() {
    let mut game =
        Game::new(&open_map(20, 3), &one_wave(r#"(creep: "walker", count: 60, every: 0)"#));
    game.send();
    for _ in 0..240 {
        game.tick();
        assert!(game.creeps().all(|(_, position, _)| {
            (0.030..0.034).contains(&position.now.distance(position.before).cells())
        }));
    }
    let across: Vec<i32> =
        game.creeps().map(|(_, position, _)| (position.now.y.cells() * 100.0) as i32).collect();
    assert!(across.iter().max().unwrap() - across.iter().min().unwrap() > 75);
}

#[test]
fn a_route_comes_back_when_its_wall_is_sold() {
    let mut game = Game::new(&open_map(9, 3), &one_wave(r#"(creep: "walker", count: 1)"#));
    game.build("gun", 4, 0).unwrap();
    game.run_until(|game| !game.fields().is_repairing());
    assert_eq!(game.route(), Some(8.8286));
    game.sell(5, 1).unwrap();
    game.run_until(|game| !game.fields().is_repairing());
    assert_eq!(game.route(), Some(8.0));
}

#[test]
fn trapping_a_creep_is_refused_but_an_empty_pocket_may_be_walled_off() {
    let mut game =
        Game::new("S.......E .#######. .........", &one_wave(r#"(creep: "walker", count: 1)"#));
    game.send();
    game.run_until(|game| game.creep_count() == 1 && first_creep(game).x == 4);
    game.build("wall", 6, 0).unwrap();
    let before = game.hash();
    assert_eq!(game.build("wall", 2, 0), Err(Refusal::BlocksRoute));
    assert_eq!(game.build("wall", 4, 0), Err(Refusal::Occupied));
    assert_eq!(game.hash(), before, "a refused order changes nothing");
    game.run_until(|game| first_creep(game).y == 2);
    assert_eq!(game.build("wall", 2, 0), Ok(()));
}

#[test]
fn a_sold_tower_stops_that_tick() {
    let mut game = Game::new(&open_map(12, 7), &one_wave(r#"(creep: "armoured", count: 1)"#));
    game.build("gun", 2, 0).unwrap();
    game.send();
    game.run_until(|game| game.healths() == [194]);
    game.give(ByCell::Sell { at: Cell::new(3, 1) }.order()).unwrap();
    assert!(Area::new(Cell::new(2, 0), 2).cells().all(|cell| game.board().is_open(cell)));
    game.run(150);
    assert_eq!(game.healths(), [194]);
}

#[test]
fn stacked_waves_wait_their_turn_and_lose_no_creep() {
    let wave = r#"(rest: 0.04, groups: [(creep: "bolt", count: 600000, every: 0)]),"#;
    let mut game =
        Game::new("S..................E", &format!("lives: 1000000, waves: [{}]", wave.repeat(20)));
    game.send();
    game.run(5);
    assert_eq!((game.creep_count(), game.waves().begun()), (longway::sim::MAX_LIVING_CREEPS, 2));
    game.run_until(|game| game.status().lives < 1_000_000);
    // Those that got out have made room for the rest of the second wave.
    game.tick();
    assert_eq!(game.creeps().map(|(creep, ..)| creep.id.0).max(), Some(1_200_000));
}
