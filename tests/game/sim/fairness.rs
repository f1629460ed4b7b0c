//! Nothing is to be had for nothing: no gold, no score, no stars and no time.

use std::sync::Arc;

use longway::grid::{Cell, Facing};
use longway::level::campaign::LEVELS;
use longway::level::{Difficulty, Level, Rules, Tile};
use longway::session::{Session, landings};
use longway::sim::{Event, Order, Outcome, Simulation};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::by_cell::ByCell;
use crate::support::network::Network;
use crate::support::sessions::{read, resume, run_to, watch};
use crate::support::*;

fn standard(map: &str, rest: &str) -> Game {
    Game(Simulation::new(read_level(&level_text(map, rest), &Rules::standard()), 0))
}

fn upgrade(game: &mut Game, x: i32, y: i32) {
    game.give(ByCell::Upgrade { at: Cell::new(x, y) }.order()).unwrap();
}

#[test]
fn towers_spend_no_shot_on_a_creep_that_is_as_good_as_dead() {
    let play = |tower: &str, creep: &str, foresight: u8| {
        let group = format!(r#"(creep: "{creep}", count: 60, every: 0.07, health: 0.5)"#);
        let rest = format!("rules: (foresight: {foresight}), {}", one_wave(&group));
        let mut game = standard(&open_map(24, 5), &rest);
        for (x, y) in [8, 10, 12, 14].into_iter().flat_map(|x| [(x, 0), (x, 3)]) {
            game.build(tower, x, y).unwrap();
            upgrade(&mut game, x, y);
            upgrade(&mut game, x, y);
        }
        game.send();
        game.finish();
        (
            game.towers().map(|tower| tower.shots).sum::<u64>(),
            game.level().lives - game.status().lives,
        )
    };
    assert_eq!(play("gun", "swarm", 100), (60, 0));
    assert!(play("gun", "swarm", 0).1 > 0);
    for (tower, creep) in [("mortar", "walker"), ("flak", "flyer")] {
        let [thrifty, wasteful] = [100, 0].map(|foresight| play(tower, creep, foresight));
        assert!(
            thrifty.0 < wasteful.0 && thrifty.1 <= wasteful.1,
            "{tower}: {thrifty:?}, {wasteful:?}"
        );
    }
}

/// The gold that is lost by doing something, waiting and undoing it, while a walker crosses the board.
fn cost_of_undoing(before: impl Fn(&mut Game), act: impl Fn(&mut Game), ticks: u32) -> u64 {
    let walker = one_wave(r#"(creep: "walker", count: 1, health: 99)"#);
    let mut game = Game::new(&open_map(30, 9), &walker);
    before(&mut game);
    game.run_until(|game| !game.fields().is_repairing());
    game.send();
    game.run(60);
    let gold = game.gold();
    act(&mut game);
    game.run(ticks);
    assert_survives_saving(&game);
    game.give(Order::Undo).unwrap();
    gold - game.gold()
}

#[test]
fn undo_is_free_only_for_what_has_had_no_effect() {
    let build = |tower: &'static str, x, y| move |game: &mut Game| game.build(tower, x, y).unwrap();
    let nothing = |_: &mut Game| {};
    assert_eq!(cost_of_undoing(nothing, build("wall", 20, 0), 170), 0, "out of the way");
    assert_eq!(cost_of_undoing(nothing, build("wall", 4, 4), 0), 0, "undone at once");
    assert_eq!(cost_of_undoing(nothing, build("wall", 25, 4), 20), 0, "far ahead");
    assert_eq!(cost_of_undoing(nothing, build("wall", 4, 4), 170), 1, "it has turned the walker");
    assert_eq!(cost_of_undoing(nothing, build("conveyor", 3, 4), 170), 1);

    assert_eq!(
        cost_of_undoing(build("gun", 20, 0), build("boost", 22, 0), 170),
        0,
        "the gun is idle"
    );
    assert_eq!(
        cost_of_undoing(build("gun", 3, 1), build("boost", 5, 0), 170),
        10,
        "the gun is firing"
    );

    let laser = |game: &mut Game| game.place("laser", 3, 0, Facing::South);
    let beam_and_boost = cost_of_undoing(laser, build("boost", 5, 0), 170);
    assert_eq!(beam_and_boost, 10);

    let fence = |game: &mut Game| (0..8).for_each(|y| game.build("wall", 10, y).unwrap());
    assert_eq!(
        cost_of_undoing(fence, |game| game.sell(10, 4).unwrap(), 170),
        1,
        "the gap has drawn the walker"
    );
}

type Juggle = fn(&mut Game, bool);

/// Shuts the way that creeps are taking, and opens the other.
fn swap_gates(game: &mut Game, is_east: bool) {
    let (shut, opened) = if is_east { (28, 2) } else { (2, 28) };
    game.sell(opened, 0).ok();
    game.build("wall", shut, 0).ok();
}

fn turn_belts(game: &mut Game, is_east: bool) {
    let facing = if is_east { Facing::West } else { Facing::East };
    for x in (1..7).chain(24..30) {
        game.build("conveyor", x, 0).ok();
        game.give(ByCell::Turn { at: Cell::new(x, 0), facing }.order()).ok();
    }
}

#[test]
fn juggling_holds_no_creep_for_ever_even_if_it_costs_nothing() {
    let free = "repair_budget: 200, rules: (refund: 100, restless: 20)";
    let script = r#"script: (objectives: [(name: "purse", at: [(15, 1)], time: 0, loot: 2)])"#;
    let cases: [(_, Juggle, _, _); 3] = [
        ("walker", swap_gates, 150, 1),
        ("walker", turn_belts, 60, 1),
        ("raider", swap_gates, 150, 5),
    ];
    for (creep, juggle, period, lives) in cases {
        let map = format!("E{0}S{0}E {1}.{1}", ".".repeat(14), "#".repeat(15));
        let wave = one_wave(&format!(r#"(creep: "{creep}", count: 1)"#));
        let mut game = Game::new(&map, &format!("{free}, {script}, {wave}"));
        game.send();
        let mut warned_at = None;
        while game.status().outcome == Outcome::Running {
            let tick = game.status().tick;
            if tick.is_multiple_of(period) {
                juggle(&mut game, tick.is_multiple_of(2 * period));
            }
            game.tick();
            if game.events().iter().any(|event| matches!(event, Event::Restless { .. })) {
                warned_at = Some(tick);
                game.reload();
            }
            assert!(tick < 60 * 80, "{creep} is held by a change every {period} ticks");
        }
        assert_eq!(game.level().lives - game.status().lives, lives, "{creep}, {period}");
        assert!(warned_at.is_some_and(|tick| tick > 60 * 20), "{creep}, {period}: never held");
    }
}

#[test]
fn flak_fires_at_a_walker_only_once_it_has_broken_out() {
    let map = format!("E{0}S{0}E {1} {2} {2}", ".".repeat(14), "#".repeat(31), ".".repeat(31));
    let flak = r#"(name: "flak", weapon: (levels: [(range: 99, reload: 1, damage: 1)]))"#;
    let wave = one_wave(r#"(creep: "walker", count: 1)"#);
    let rules = format!("rules: (refund: 100, restless: 20, towers: [{flak}])");
    let mut game = Game::new(&map, &format!("repair_budget: 200, {rules}, {wave}"));
    game.build("flak", 5, 2).unwrap();
    game.send();
    let shots = |game: &Game| game.tower_at(Cell::new(5, 2)).unwrap().shots;
    while !game.events().iter().any(|event| matches!(event, Event::LostPatience { .. })) {
        let tick = game.status().tick;
        assert!(shots(&game) == 0 && tick < 60 * 80);
        if tick.is_multiple_of(150) {
            swap_gates(&mut game, tick.is_multiple_of(300));
        }
        game.tick();
    }
    // The turret takes a few ticks to turn.
    (0..10).for_each(|_| game.tick());
    assert_eq!(shots(&game), 1);
}

#[test]
fn a_long_honest_maze_tries_no_creeps_patience() {
    let rows = (0..21).map(|y| match y {
        0 => format!("S{}", "~".repeat(29)),
        20 => format!("{}E", ".".repeat(29)),
        _ if y % 4 == 1 => format!("{}.", "#".repeat(29)),
        _ if y % 4 == 3 => format!(".{}", "#".repeat(29)),
        _ => ".".repeat(30),
    });
    let rules = r#"rules: (restless: 1, towers: [(name: "frost", weapon: (levels: [(range: 99, reload: 1, slow: 70, slow_for: 2)]))])"#;
    let map = format!("{} {1} {1}", Vec::from_iter(rows).join(" "), ".".repeat(30));
    let mut game =
        Game::new(&map, &format!("{rules}, {}", one_wave(r#"(creep: "walker", count: 1)"#)));
    game.build("frost", 5, 21).unwrap();
    game.send();
    while game.status().outcome == Outcome::Running {
        game.tick();
        assert!(!game.events().iter().any(|event| matches!(event, Event::LostPatience { .. })));
    }
    assert!(game.status().tick > 60 * 500);
}

#[test]
fn a_wave_that_is_sent_early_pays_only_for_those_that_die() {
    let waves = r#"(groups: [(creep: "runner", count: 1)]), (groups: [(creep: "runner", count: 2, every: 3), (creep: "walker", count: 2, health: 99, delay: 9)])"#;
    let mut game = Game::new(&open_map(20, 5), &format!("waves: [{waves}]"));
    game.build("gun", 3, 0).unwrap();
    game.send();
    game.send();
    assert_eq!((game.gold(), game.status().score), (80, 0));
    game.run(30);
    game.reload();
    game.finish();
    // Of the 5 gold and 100 score, the two runners carry 2 and 50.
    assert_eq!((game.gold(), game.status().score), (80 + 3 * 5 + 2, 3 * 20 + 50 + 18 * 100));
}

fn random_order(rng: &mut TestRng, towers: &[&str]) -> Order {
    let at = Cell::new(rng.random_range(1..11), rng.random_range(0..3));
    match rng.random_range(0..12) {
        0..3 => Order::Place {
            tower: towers.choose(rng).unwrap().to_string(),
            at,
            facing: None,
            stroke: Some(at.y as u32),
        },
        3 => ByCell::Upgrade { at }.order(),
        4 => ByCell::Fork { at }.order(),
        5 | 6 => ByCell::Turn { at, facing: *Facing::ALL.choose(rng).unwrap() }.order(),
        7 | 8 => ByCell::Sell { at }.order(),
        9 if rng.random_ratio(1, 20) => Order::SendWave,
        _ => Order::Undo,
    }
}

#[test]
fn random_orders_gain_no_gold_or_score_and_hold_no_wave() {
    let towers = [
        "wall", "wall", "wall", "conveyor", "gun", "boost", "laser", "catapult", "bash", "tractor",
    ];
    let wave = r#"(groups: [(creep: "walker", count: 2, health: 9999)])"#;
    let rest = format!(
        "gold: 400, lives: 99, rules: (restless: 10, physics: (patience: 10)), waves: [{wave}, {wave}, {wave}]"
    );
    let mut impatient = 0;
    for seed in 0..40 {
        let (rng, mut game) =
            (&mut seeded(seed), standard("............ E....S.....E ............", &rest));
        game.give(Order::Difficulty(*Difficulty::ALL.choose(rng).unwrap())).unwrap();
        game.send();
        let mut wealth = 400;
        while game.status().outcome == Outcome::Running {
            assert_eq!(game.status().score, 0, "seed {seed}");
            let towers = &towers[..if seed % 2 == 0 { 4 } else { towers.len() }];
            for _ in 0..4 {
                game.order(rng.random_range(0..2), &random_order(rng, towers)).ok();
                wealth = game.gold() + game.towers().map(|tower| tower.invested).sum::<u64>();
                assert!(wealth <= 400, "seed {seed}");
            }
            game.tick();
            impatient += game
                .events()
                .iter()
                .filter(|event| matches!(event, Event::LostPatience { .. }))
                .count();
            assert!(game.status().tick < 60 * 180, "seed {seed}");
        }
        assert!(game.status().kills == 0 && wealth < 400, "seed {seed}");
    }
    assert!(impatient > 0);
}

#[test]
fn a_result_belongs_to_whoever_played_its_second_half() {
    let mut friend = Session::new(LEVELS[0].load().into(), &solution(LEVELS[0]));
    run_to(&mut friend, u64::MAX);
    let replay = read(&friend.record(None).to_string());
    let taken_over_at = |wave: usize| {
        let mut session = watch(&replay);
        session.playthrough.people.own = None;
        run_to(&mut session, friend.checkpoints()[wave - 1].tick + 60);
        session.take_over();
        // Neither saving nor loading makes the game the player's own.
        let mut session = resume(&read(&session.record(None).to_string()));
        while session.order(Order::SendWave).is_ok() {}
        session
    };
    assert!(taken_over_at(4).is_own_result() && !taken_over_at(5).is_own_result());
    let mut session = taken_over_at(8);
    session.rewind(2);
    session.finish_seeking();
    while session.order(Order::SendWave).is_ok() {}
    assert!(session.is_own_result());
}

#[test]
fn a_guest_who_comes_for_the_last_wave_earns_nothing() {
    let wave = r#"(groups: [(creep: "walker", count: 1)], rest: 600)"#;
    let level = read_level(
        &level_text(&open_map(40, 5), &format!("waves: [{wave}, {wave}, {wave}]")),
        &test_rules(),
    );
    let mut network = Network::with_players(level, 3);
    let wall = |x| Order::Place {
        tower: "wall".to_owned(),
        at: Cell::new(x, 0),
        facing: None,
        stroke: None,
    };
    network.give(0, Order::SendWave).unwrap();
    network.give(1, wall(1)).unwrap();
    for order in [Order::SendWave, Order::SendWave] {
        network.give(0, order).unwrap();
    }
    network.give(2, wall(2)).unwrap();
    let earns = Vec::from_iter(network.players.iter().map(|player| player.session.is_own_result()));
    assert_eq!(earns, [true, true, false]);
}

#[test]
fn each_kind_comes_down_where_it_is_shown_to() {
    let map = "S.......E ......... ......... ......... ..OOOO... ..OOOO... ..OOOO...";
    let mut fallen = Vec::new();
    for (creep, spot) in ["runner", "splitter", "armoured", "boss walker"]
        .into_iter()
        .flat_map(|creep| [(creep, Some(Cell::new(3, 4))), (creep, None)])
    {
        let level: Arc<Level> = read_level(
            &level_text(map, &one_wave(&format!(r#"(creep: "{creep}", count: 1, health: 9)"#))),
            &Rules::standard(),
        );
        let mut game = Game(Simulation::new(level, 0));
        game.build("catapult", 5, 1).unwrap();
        game.give(ByCell::Aim { at: Cell::new(5, 1), spot }.order()).unwrap();
        let shown = landings(&game, game.towers().next().unwrap(), spot)[0];
        game.send();
        game.await_event(|event| matches!(event, Event::Thrown { .. }));
        let landing = game.first().2.air().unwrap().landing.cell();
        assert!(
            (landing.x - shown.at.x).abs().max((landing.y - shown.at.y).abs()) <= 1,
            "{creep}: {landing}, {shown:?}"
        );
        game.finish();
        if spot.is_some() {
            let [is_pit, is_shown_as_pit] =
                [landing, shown.at].map(|cell| game.level().map.tile(cell) == Tile::Pit);
            assert_eq!(is_pit, is_shown_as_pit, "{creep}");
            fallen.extend((game.status().kills == 1).then_some((creep, shown.is_short)));
        }
    }
    assert_eq!(fallen, [("runner", false), ("splitter", false), ("armoured", true)]);
}
