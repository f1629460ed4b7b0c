//! Pits, mud, conveyors, ramps and paving.

use longway::grid::{Cell, Facing};
use longway::sim::{Event, Locomotion, Order, Refusal};

use crate::support::by_cell::ByCell;
use crate::support::{Game, lone};

fn settled_route(game: &mut Game) -> f64 {
    game.run_until(|game| !game.fields().is_repairing());
    game.route().unwrap()
}

#[test]
fn only_plain_floor_can_be_built_on() {
    let mut game = lone("S_O~>v<^/.E ...........", "walker");
    for tower in ["wall", "conveyor"] {
        assert_eq!(
            Vec::from_iter((1..9).map(|x| game.build(tower, x, 0))),
            [Err(Refusal::Unbuildable); 8]
        );
    }
    assert_eq!(
        [game.build("conveyor", 9, 0), game.build("wall", 9, 0)],
        [Ok(()), Err(Refusal::Unbuildable)]
    );
}

#[test]
fn walkers_go_round_pits() {
    let mut game = lone("S.O.E .....", "walker");
    assert_eq!(game.route(), Some(4.8286));
    game.duration();
    assert_eq!(game.status().kills, 0);
}

#[test]
fn a_route_costs_the_time_that_it_takes() {
    // A cell of floor takes 30 ticks.
    let plain = lone("S......E", "walker").duration() as f64;
    for (map, cells) in
        [("S.~~~~.E", 11.0), ("S.>>>>.E", 5.4), ("S.<<<<.E", 15.0), ("S.^v/_.E", 7.0)]
    {
        for creep in ["walker", "strider"] {
            let mut game = lone(map, creep);
            assert_eq!(game.route(), Some(cells), "{map}");
            let extra = game.duration() as f64 - plain;
            assert!((extra - 30.0 * (cells - 7.0)).abs() <= 2.0, "{map}: {extra}");
        }
    }
}

#[test]
fn creeps_choose_by_travel_time() {
    let goes_round = |top: &str| {
        let game = lone(&format!("{top} .####. ......"), "walker");
        let graph = game.board();
        game.fields()[0]
            .route(graph.state(Cell::new(0, 0), 0))
            .any(|state| graph.cell(state).y == 2)
    };
    // The way round is four cells longer.
    assert_eq!(["S~~~.E", "S<<<.E", "S<...E"].map(goes_round), [false, true, false]);
}

#[test]
fn a_conveyor_is_laid_against_the_creeps_and_can_be_turned_and_sold() {
    let mut game = lone("S...E", "walker");
    game.build("conveyor", 2, 0).unwrap();
    assert_eq!(
        (settled_route(&mut game), game.towers().next().unwrap().facing),
        (6.0, Facing::West)
    );
    game.give(ByCell::Turn { at: Cell::new(2, 0), facing: Facing::East }.order()).unwrap();
    assert_eq!(settled_route(&mut game), 3.6);

    game.send();
    game.run_until(|game| game.creeps().any(|(_, position, _)| position.before.cell().x == 2));
    let pace = |game: &Game| {
        (game.first().1.now.distance(game.first().1.before).cells() * 600.0).round() / 10.0
    };
    assert_eq!(pace(&game), 3.3);
    game.sell(2, 0).unwrap();
    game.tick();
    assert_eq!(pace(&game), 2.0);
    game.give(Order::Undo).unwrap();
    game.tick();
    assert_eq!(pace(&game), 3.3);
}

#[test]
fn a_conveyor_carries_a_stunned_creep_into_a_pit() {
    let mut game = lone("####..### ####..### S__vvvv_E ###OOOO##", "walker");
    game.build("bash", 4, 0).unwrap();
    game.duration();
    assert_eq!(game.status().kills, 1);
    let mut unstunned = lone("S__vvvv_E ###OOOO##", "walker");
    unstunned.duration();
    assert_eq!(unstunned.status().kills, 0);
}

#[test]
fn a_creep_driven_over_a_ramp_takes_off() {
    let landing = |map: &str, creep: &str| {
        let mut game = lone(map, creep);
        game.send();
        game.run_until(|game| {
            game.creeps().any(|(.., locomotion)| locomotion.is_airborne())
                || game.status().lives < 100_000
        });
        game.creeps().find_map(|(.., locomotion)| Some(locomotion.air()?.landing.cell().x))
    };
    assert_eq!(landing("S>/.......E", "walker"), Some(6));
    assert_eq!(landing("S>/.......E", "armoured"), Some(4));
    assert_eq!(landing("S./.......E", "walker"), None);
    // It comes down short of a wall.
    assert_eq!(landing("S>/..##...E ####....###", "walker"), Some(4));
}

#[test]
fn a_shove_over_a_ramp_clears_a_wall() {
    let mut game = lone(
        "###..### ###..### S______E _##//### _####### _##OO### _##OO### _##OO### _##OO### _##OO### _##OO### _##OO###",
        "walker",
    );
    game.build("pusher", 3, 0).unwrap();
    game.send();
    game.await_event(|event| matches!(event, Event::Thrown { .. }));
    // At twice a conveyor's speed or more, it goes twice as far.
    assert!(
        matches!(game.first().2, Locomotion::Tumbling(tumble) if tumble.air.as_ref().unwrap().landing.cell().y == 11)
    );
    game.await_event(|event| matches!(event, Event::Died { fell: true, .. }));
}
