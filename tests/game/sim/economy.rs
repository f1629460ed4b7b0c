//! Gold, lives, waves, refusals and undo.

use longway::grid::Cell;
use longway::sim::{Order, Outcome, Refusal, Targeting};

use crate::support::by_cell::ByCell;
use crate::support::{Game, open_map};

const TWO_WAVES: &str = r#"gold: 200, waves: [(groups: [(creep: "walker", count: 3, every: 0.5)]), (groups: [(creep: "armoured", count: 1)])]"#;

fn game() -> Game {
    Game::new(&open_map(40, 21), TWO_WAVES)
}

fn upgrade(x: i32, y: i32) -> Order {
    ByCell::Upgrade { at: Cell::new(x, y) }.order()
}

#[test]
fn selling_refunds_all_before_the_first_wave_and_three_quarters_after() {
    let mut game = game();
    for (send, expected) in [(false, 200), (true, 185)] {
        game.build("gun", 30, 0).unwrap();
        game.give(upgrade(31, 1)).unwrap();
        assert_eq!(game.gold(), 140);
        if send {
            game.send();
        }
        game.sell(31, 0).unwrap();
        assert_eq!(game.gold(), expected);
    }
}

#[test]
fn each_bad_order_has_its_reason() {
    let mut game = Game::new(
        "S....#.. ........ .......E",
        &format!(r#"towers: ["wall", "gun"], {}"#, TWO_WAVES.replace("200", "130")),
    );
    for (x, y) in [(0, 0), (5, 0), (7, 2), (-1, 0), (8, 0), (i32::MAX, i32::MAX), (i32::MIN, 0)] {
        assert_eq!(game.build("wall", x, y), Err(Refusal::Unbuildable));
        assert_eq!(game.build("gun", x, y), Err(Refusal::Unbuildable));
    }
    assert_eq!(game.build("flak", 2, 0), Err(Refusal::NotAllowed));
    assert_eq!(game.sell(2, 0), Err(Refusal::NoTower));
    assert_eq!(game.give(Order::Undo), Err(Refusal::NothingToUndo));
    game.build("gun", 2, 0).unwrap();
    assert_eq!(game.build("wall", 3, 1), Err(Refusal::Unbuildable));
    assert_eq!(game.build("wall", 3, 2), Err(Refusal::BlocksRoute));
    game.build("wall", 7, 0).unwrap();
    assert_eq!(game.give(upgrade(7, 0)), Err(Refusal::Unarmed));
    assert_eq!(
        game.give(ByCell::Target { at: Cell::new(7, 0), choice: Targeting::Last }.order()),
        Err(Refusal::Unarmed)
    );
    assert_eq!(
        [(); 3].map(|()| game.give(upgrade(2, 0))),
        [Ok(()), Ok(()), Err(Refusal::TopLevel)]
    );
    game.build("wall", 6, 0).unwrap();
    assert_eq!((game.gold(), game.build("wall", 4, 0)), (2, Err(Refusal::NoGold)));
    assert_eq!(
        [(); 3].map(|()| game.give(Order::SendWave)),
        [Ok(()), Ok(()), Err(Refusal::NoMoreWaves)]
    );
    game.finish();
    assert_eq!(game.sell(7, 0), Err(Refusal::GameOver));
}

#[test]
fn the_first_wave_waits_and_the_next_follows_on_a_timer() {
    let mut game = game();
    game.run(5000);
    assert_eq!((game.waves().begun(), game.creep_count()), (0, 0));
    game.send();
    let released = [1, 29, 1, 30].map(|ticks| {
        game.run(ticks);
        game.creep_count()
    });
    assert_eq!(released, [1, 1, 2, 3]);
    game.run_until(|game| game.waves().begun() == 2);
    assert_eq!((game.status().tick, game.gold()), (5000 + 60 + 600 + 1, 200));
}

#[test]
fn sending_early_is_worth_the_rest_given_up() {
    for (wait, gold, score) in [(0, 5, 100), (60 + 240, 3, 60)] {
        let mut game = game();
        game.send();
        game.run(wait);
        let bonus = game.waves().early_bonus(game.status(), game.level());
        assert_eq!((bonus.gold, bonus.score), (gold, score));
    }
}

#[test]
fn a_group_takes_the_spawns_in_turn_and_each_heads_for_its_nearest_exit() {
    let mut game = Game::new(
        "S..E ...# S..# ...E",
        r#"waves: [(groups: [(creep: "walker", count: 5, every: 0)])]"#,
    );
    assert_eq!(game.level().route_lengths(game.fields()), [Some(3.0), Some(3.4143)]);
    game.send();
    game.tick();
    let mut rows: Vec<_> =
        game.creeps().map(|(creep, position, _)| (creep.id, position.before.cell().y)).collect();
    rows.sort();
    assert_eq!(rows.into_iter().map(|(_, y)| y).collect::<Vec<_>>(), [0, 2, 0, 2, 0]);
}

#[test]
fn the_game_is_won_if_a_life_is_left() {
    for (lives, outcome, score) in
        [(6, Outcome::Won, 100), (5, Outcome::Lost, 0), (4, Outcome::Lost, 0)]
    {
        let mut game = Game::new("S..E", &format!("lives: {lives}, {TWO_WAVES}"));
        game.send();
        assert_eq!((game.finish(), game.status().score), (outcome, score));
    }
}

#[test]
fn a_prompt_undo_is_free() {
    let mut game = game();
    game.send();
    game.build("gun", 30, 0).unwrap();
    game.give(upgrade(30, 0)).unwrap();
    game.sell(30, 0).unwrap();
    game.run(180);
    let after_each = [(); 3].map(|()| {
        game.give(Order::Undo).unwrap();
        (game.gold(), game.towers().next().map(|tower| tower.level))
    });
    assert_eq!(after_each, [(140, Some(1)), (180, Some(0)), (200, None)]);
}

#[test]
fn a_late_undo_or_one_after_a_shot_pays_as_a_sale() {
    for (x, y, wait) in [(30, 0, 181), (1, 8, 30)] {
        let mut game = game();
        game.send();
        game.build("gun", x, y).unwrap();
        game.run(wait);
        game.give(Order::Undo).unwrap();
        assert_eq!(game.gold(), 195);
    }
}

#[test]
fn each_player_undoes_their_own_orders() {
    let mut game = game();
    game.order(1, &ByCell::Build { tower: "wall".to_owned(), at: Cell::new(3, 3) }.order())
        .unwrap();
    game.build("wall", 4, 4).unwrap();
    game.order(1, &Order::Undo).unwrap();
    assert_eq!(game.towers().map(|tower| tower.area.corner).collect::<Vec<_>>(), [Cell::new(4, 4)]);
}
