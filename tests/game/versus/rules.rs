//! What a send costs and does, and how a match ends.

use longway::grid::Cell;
use longway::level::Difficulty;
use longway::sim::Side::{First, Second};
use longway::sim::{Order, Outcome, Refusal, Side, Simulation, Snapshot};
use rand::RngExt;

use crate::support::by_cell::ByCell;
use crate::support::matches::{arena, contest, random_match_order, status};
use crate::support::{assert_survives_saving, seeded};

const DOOR: Cell = Cell::new(6, 3);

/// Just after the first wave has begun.
fn begun(rest: &str, versus: &str) -> Simulation {
    let mut game = Simulation::new(arena(rest, versus), 0);
    run(&mut game, 121);
    game
}

fn run(game: &mut Simulation, ticks: u64) {
    for _ in 0..ticks {
        game.tick();
    }
}

#[track_caller]
fn run_until(game: &mut Simulation, done: impl Fn(&Simulation) -> bool) -> u64 {
    for ticks in 0..40_000 {
        if done(game) {
            return ticks;
        }
        game.tick();
    }
    panic!("it never happens");
}

fn lives(game: &Simulation) -> [u32; 2] {
    Side::BOTH.map(|side| status(game, side).lives)
}

#[test]
fn a_send_costs_gold_raises_income_and_comes_out_on_the_other_board() {
    let mut game = begun("gold: 100", "");
    game.order(0, &Order::send("runner")).unwrap();
    assert_eq!((status(&game, First).gold, contest(&game, First).income), (88, 11));
    run(&mut game, 180);
    assert_eq!(Side::BOTH.map(|side| status(&game, side).gold), [99, 110]);
    assert_eq!(game.board_of(Second).creep_count(), 0, "it travels for three seconds");
    run(&mut game, 30);
    assert_eq!(Side::BOTH.map(|side| game.board_of(side).creep_count()), [0, 2]);
    assert_eq!(game.order(0, &Order::Undo), Err(Refusal::NothingToUndo));
}

#[test]
fn a_kind_unlocks_with_one_in_stock_and_refills_to_its_limit() {
    let mut game = Simulation::new(arena("gold: 1000, lives: 1000", ""), 0);
    let buy_all = |game: &mut Simulation, name| {
        (0..).take_while(|_| game.order(1, &Order::send(name)).is_ok()).count()
    };
    assert_eq!(game.order(1, &Order::send("runner")), Err(Refusal::Locked), "no wave has come");
    run(&mut game, 120);
    assert_eq!(buy_all(&mut game, "runner"), 1);
    assert_eq!(game.order(1, &Order::send("runner")), Err(Refusal::OutOfStock));
    assert_eq!(game.order(1, &Order::send("splitter")), Err(Refusal::Locked));
    assert_eq!(game.order(1, &Order::send("walker")), Err(Refusal::NoSuchSend));
    let runner = game.level().sends()[0].clone();
    assert_eq!(contest(&game, Second).stocks[0].until_next(&runner, 130), Some(230));
    run(&mut game, 239);
    assert_eq!(buy_all(&mut game, "runner"), 0);
    run(&mut game, 1);
    assert_eq!(buy_all(&mut game, "runner"), 1);
    run(&mut game, 6000);
    assert_eq!(buy_all(&mut game, "runner"), 3);
    assert_eq!(game.order(0, &Order::send("runner")), Ok(()), "each side has its own stock");
}

#[test]
fn a_leak_moves_lives_to_the_sender_and_a_kill_pays_the_defender_its_share() {
    let mut game = begun("gold: 500", "");
    game.order(0, &Order::send("runner")).unwrap();
    run_until(&mut game, |game| status(game, Second).lives == 18);
    assert_eq!(lives(&game), [22, 18]);

    let mut game = begun("gold: 500", "");
    for x in [1, 3] {
        game.order(1, &Order::place("mortar", Cell::new(x, 1))).unwrap();
        game.order(1, &Order::place("gun", Cell::new(x, 4))).unwrap();
    }
    run(&mut game, 480);
    game.order(0, &Order::send("splitter")).unwrap();
    let (gold, tick) = (status(&game, Second).gold, game.status().tick);
    run_until(&mut game, |game| status(game, Second).kills == 5);
    let income = 10 * (game.status().tick / 300 - tick / 300);
    assert_eq!((status(&game, Second).gold - gold - income, lives(&game)), (8, [20, 20]));
}

#[test]
fn nobody_can_give_an_order_on_the_other_board() {
    let mut game = begun("gold: 100", "");
    game.order(2, &Order::place("gun", Cell::new(2, 1))).unwrap();
    let sale = ByCell::Sell { at: Cell::new(2, 1) }.order();
    assert_eq!(game.order(1, &sale), Err(Refusal::NoTower));
    assert_eq!(game.order(3, &Order::Undo), Err(Refusal::NothingToUndo));
    assert_eq!(Side::BOTH.map(|side| game.board_of(side).tower_count()), [1, 0]);
    assert_eq!(game.order(0, &sale), Ok(()), "a partner can");
    for order in [Order::SendWave, Order::Difficulty(Difficulty::Easy), Order::Hint] {
        assert_eq!(game.order(0, &order), Err(Refusal::NotInMatch));
    }
}

#[test]
fn a_raider_opens_the_door_steals_and_can_do_both_again_once_it_has_shut() {
    let mut game = begun("gold: 500", "");
    game.face(Second);
    let long_way = game.level().route_lengths(game.fields());
    for raid in 1..=2 {
        game.order(0, &Order::send("raider")).unwrap();
        run_until(&mut game, |game| game.board().is_open(DOOR) && !game.fields().is_repairing());
        assert_eq!(game.level().route_lengths(game.fields()), [Some(13.0)]);
        assert!(!game.board_of(First).has_open_door());
        run_until(&mut game, |game| game.creep_count() == 0);
        assert_eq!(lives(&game), [20 + 5 * raid, 20 - 5 * raid]);
        let waited = run_until(&mut game, |game| !game.board().is_open(DOOR));
        assert!((240..280).contains(&waited), "{waited}");
        run(&mut game, 60);
        assert_eq!(game.level().route_lengths(game.fields()), long_way);
    }
}

#[test]
fn a_door_stays_open_for_as_long_as_the_only_route_needs_it() {
    let mut game = begun("gold: 500", "");
    game.face(Second);
    game.order(0, &Order::send("raider")).unwrap();
    run_until(&mut game, |game| status(game, Second).lives < 20);
    for y in [6, 7] {
        game.order(1, &Order::place("wall", Cell::new(6, y))).unwrap();
    }
    run(&mut game, 1000);
    assert!(game.board().is_open(DOOR));
    game.order(1, &Order::Undo).unwrap();
    run_until(&mut game, |game| !game.board().is_open(DOOR));
}

#[test]
fn a_fog_slows_word_and_weapons_on_one_board_and_then_lifts() {
    let shots_with = |is_foggy: bool| {
        let mut game = begun("gold: 500", "");
        game.face(Second);
        game.order(1, &Order::place("gun", Cell::new(2, 1))).unwrap();
        game.order(0, &Order::send("boss walker")).unwrap();
        if is_foggy {
            game.order(0, &Order::send("fog")).unwrap();
        }
        run(&mut game, 180 + 170);
        let budgets = Side::BOTH.map(|side| game.board_of(side).fields().budget());
        let shots = game.towers().next().unwrap().shots;
        run(&mut game, 431);
        assert_eq!((game.fields().budget(), contest(&game, Second).fog_until), (32, None));
        (shots, budgets)
    };
    assert_eq!([shots_with(false), shots_with(true)], [(5, [32, 32]), (3, [32, 2])]);
}

#[test]
fn the_last_life_a_concession_and_the_time_limit_each_end_both_boards() {
    let outcomes = |game: &Simulation| Side::BOTH.map(|side| status(game, side).outcome);
    let to_the_end =
        |game: &mut Simulation| run_until(game, |game| game.status().outcome != Outcome::Running);

    let mut game = begun("gold: 500, lives: 3", "");
    game.order(1, &Order::send("boss walker")).unwrap();
    to_the_end(&mut game);
    assert_eq!(
        (lives(&game), game.winner()),
        ([0, 6], Some(Second)),
        "it takes only what is there"
    );
    assert_eq!(game.order(1, &Order::send("runner")), Err(Refusal::GameOver));

    let mut game = begun("gold: 500", "");
    game.order(3, &Order::Concede).unwrap();
    assert_eq!(outcomes(&game), [Outcome::Won, Outcome::Lost]);

    for (sent, expected) in [(false, [Outcome::Drawn; 2]), (true, [Outcome::Won, Outcome::Lost])] {
        let mut game = begun("gold: 500", "harden_at: 0,");
        if sent {
            game.order(0, &Order::send("runner")).unwrap();
        }
        to_the_end(&mut game);
        assert_eq!((outcomes(&game), game.status().tick), (expected, 8 * 3600));
        assert_survives_saving(&game);
    }
}

#[test]
fn creeps_grow_with_time_and_then_harden() {
    let level = longway::level::campaign::ARENAS[0].load();
    let versus = level.versus.as_ref().unwrap();
    let versus = longway::level::Versus { growth: 10, ..versus.clone() };
    let group = longway::level::Group { health: 1000, ..level.sends()[0].group().unwrap().clone() };
    let at = |seconds: u64| versus.sent_health(&group, 60 * seconds);
    assert_eq!([at(0), at(300), at(660), at(680)], [1000, 1500, 2100, 3071]);
    assert_eq!(
        [660, 661, 720].map(|seconds| versus.hardened(1000, 60 * seconds)),
        [1000, 1200, 2985]
    );
}

/// A resumed match has other entities in another order, and faces the other way half the time.
#[test]
fn saving_loading_and_looking_at_the_other_board_change_nothing_that_follows() {
    let mut shut = 0;
    for seed in 0..6 {
        let (level, rng) = (arena("gold: 400, lives: 500", ""), &mut seeded(seed));
        let [mut straight, mut reloaded] = [(); 2].map(|()| Simulation::new(level.clone(), seed));
        for tick in 0..5000 {
            if rng.random_bool(0.03) {
                let (player, order) = (rng.random_range(0..4), random_match_order(rng));
                assert_eq!(straight.order(player, &order), reloaded.order(player, &order));
            }
            straight.tick();
            reloaded.tick();
            shut += straight
                .events()
                .iter()
                .filter(|event| **event == longway::sim::Event::DoorsShut)
                .count();
            if tick % 83 == 0 {
                assert_eq!(
                    (reloaded.hash(), reloaded.digest()),
                    (straight.hash(), straight.digest())
                );
                assert_survives_saving(&reloaded);
                let described = reloaded.snapshot().describe(&level);
                let rebuilt = Snapshot::rebuild(&described, &level).unwrap().describe(&level);
                let second = |game: &longway::sim::Description| {
                    game.second_board
                        .clone()
                        .map(|board| (board.contest, board.creeps, board.groups_under_way))
                };
                assert_eq!(
                    (&rebuilt.contest, second(&rebuilt)),
                    (&described.contest, second(&described))
                );
                reloaded = Simulation::resume(level.clone(), reloaded.snapshot());
                reloaded.face(Side::BOTH[tick % 2]);
            }
        }
        assert!(Side::BOTH.iter().all(|&side| contest(&straight, side).sent() > 3));
    }
    assert!(shut > 0);
}
