//! One small scenario for each machine. The figures are those of `support/rules.ron`.

use longway::grid::{Area, Cell, Facing, Point};
use longway::level::Rules;
use longway::sim::{Event, Locomotion, Order, Refusal, Simulation};

use crate::support::by_cell::ByCell;
use crate::support::{Game, level_text, lone, one_wave, read_level};

/// A road along row 2, with a plot above it and open ground below.
const ROAD: &str = "
    ########..######
    ########..######
    S______________E
    ########__######
    ########__######
    ########__######
    ########__######
    ########__######";

/// The same road, hemmed in by `below`.
fn road(below: char) -> String {
    ROAD.replace("#__#", &format!("#{below}{below}#"))
}

fn fired(event: &Event) -> bool {
    matches!(event, Event::Fired { .. })
}

fn is_walking(game: &Game) -> bool {
    matches!(game.first().2, Locomotion::Walking(_))
}

/// Where the first creep is when the tower fires, and how far it has gone when it is on its feet again.
fn displacement(game: &mut Game) -> (Point, (f32, f32)) {
    game.send();
    game.await_event(fired);
    let from = game.first().1.now;
    game.run_until(is_walking);
    let moved = game.first().1.now - from;
    (from, ((moved.x.cells() * 10.0).round() / 10.0, (moved.y.cells() * 10.0).round() / 10.0))
}

#[test]
fn a_pusher_slides_a_creep_as_far_as_its_mass_and_friction_allow() {
    // Speed squared over twice the friction, and half a tick's travel: 8 cells a second, 4, and 2.
    for (creep, cells) in [("walker", 4.1), ("armoured", 1.0), ("boss walker", 0.3)] {
        let mut game = lone(ROAD, creep);
        game.build("pusher", 8, 0).unwrap();
        assert_eq!(displacement(&mut game).1, (0.0, cells), "{creep}");
        assert_eq!(game.first().0.health, game.first().0.full_health);
    }
}

#[test]
fn a_pusher_shoves_the_way_that_it_is_turned() {
    let mut game = lone(ROAD, "walker");
    game.place("pusher", 8, 0, Facing::East);
    assert_eq!(game.duration(), lone(ROAD, "walker").duration());
}

#[test]
fn whatever_is_pushed_into_a_pit_dies_and_pays() {
    let mut game = lone(&road('O'), "splitter");
    game.build("pusher", 8, 0).unwrap();
    game.send();
    let Event::Died { at, fell, .. } =
        game.await_event(|event| matches!(event, Event::Died { .. }))
    else {
        unreachable!()
    };
    assert_eq!((at.cell().y, fell, game.creep_count()), (3, true, 0));
    assert_eq!((game.gold(), game.towers().next().unwrap().kills), (100_000 - 40 + 1, 1));
}

#[test]
fn a_wall_stops_a_shoved_creep_and_hurts_it() {
    let mut game = lone(&road('#'), "walker");
    game.build("pusher", 8, 0).unwrap();
    displacement(&mut game);
    // Friction leaves it about 7.5 cells a second, with 2 damage for each.
    assert_eq!((game.healths(), game.first().1.now.cell().y), (vec![85], 2));
}

#[test]
fn a_shoved_creep_passes_its_momentum_on() {
    let map = "########## S_______.. #######_.. #######E##";
    let mut game = Game::new(map, &one_wave(r#"(creep: "walker", count: 2, every: 0.6)"#));
    game.place("pusher", 8, 1, Facing::West);
    game.send();
    game.await_event(fired);
    let momentum = |game: &Game| {
        let speed = |locomotion: &Locomotion| {
            if let Locomotion::Tumbling(tumble) = locomotion { tumble.velocity.x.0 } else { 0 }
        };
        Vec::from_iter(game.creeps().map(|(.., locomotion)| speed(locomotion)))
    };
    let mut before = 0;
    while !game.events().iter().any(|event| matches!(event, Event::Knocked { .. })) {
        before = momentum(&game).iter().sum();
        game.tick();
    }
    // Friction takes 145 in the tick. Equal masses part at half the speed that they met at.
    let after = momentum(&game);
    assert!((after.iter().sum::<i32>() - (before + 145)).abs() <= 2, "{before} became {after:?}");
    assert!(after.iter().all(|&speed| speed < 0), "{after:?}");
    assert_eq!(game.healths(), [93, 93]);
}

#[test]
fn a_catapult_throws_back_along_the_route_and_weight_shortens_it() {
    for (creep, landing) in [("walker", 2), ("armoured", 5)] {
        let mut game = lone(&road('#'), creep);
        game.build("catapult", 8, 0).unwrap();
        let (from, _) = displacement(&mut game);
        assert_eq!(
            (from.cell().x, game.first().1.now.cell()),
            (7, Cell::new(landing, 2)),
            "{creep}"
        );
        assert_eq!(
            game.first().0.full_health - game.first().0.health,
            20 - game.rules()[game.first().0.kind].armour
        );
    }
}

#[test]
fn a_throw_rises_falls_and_hurts_what_it_lands_on() {
    let mut game = Game::new(&road('#'), &one_wave(r#"(creep: "walker", count: 2, every: 3.6)"#));
    game.build("catapult", 8, 0).unwrap();
    game.send();
    game.await_event(fired);
    let mut heights = Vec::new();
    while let Some(air) = game.first().2.air() {
        heights.push(air.height);
        game.tick();
    }
    // 45 ticks, and 3 for each of five cells and a bit.
    assert_eq!(heights.len(), 60);
    assert!(
        heights[..31].is_sorted() && heights[1..].iter().eq(heights[1..].iter().rev()),
        "{heights:?}"
    );
    assert_eq!(game.healths(), [80, 80]);
}

#[test]
fn a_catapult_throws_at_its_spot_but_never_where_there_is_no_way_out() {
    let (at, spot) = (Cell::new(8, 0), Cell::new(8, 6));
    let landing = |map: &str| {
        let mut game = lone(map, "walker");
        game.build("catapult", 8, 0).unwrap();
        assert_eq!(
            game.give(ByCell::Aim { at, spot: Some(Cell::new(8, 7)) }.order()),
            Err(Refusal::OutOfReach)
        );
        game.give(ByCell::Aim { at, spot: Some(spot) }.order()).unwrap();
        game.send();
        game.await_event(fired);
        game.first().2.air().unwrap().landing.cell()
    };
    assert_eq!([landing(ROAD), landing(&road('O'))], [spot; 2]);
    let mut rows: Vec<&str> = ROAD.split_whitespace().collect();
    rows[5] = "################";
    assert_eq!(landing(&rows.join(" ")), Cell::new(8, 4));
}

#[test]
fn nothing_can_be_built_where_a_thrown_creep_will_land_or_on_its_way_out() {
    let mut game = lone(&ROAD.replace("#__#", "#.##"), "walker");
    game.build("catapult", 8, 0).unwrap();
    game.give(ByCell::Aim { at: Cell::new(8, 0), spot: Some(Cell::new(8, 6)) }.order()).unwrap();
    game.send();
    game.await_event(fired);
    assert_eq!(
        [6, 5, 7].map(|y| game.build("wall", 8, y)),
        [Err(Refusal::Occupied), Err(Refusal::BlocksRoute), Ok(())]
    );
}

#[test]
fn a_tractor_drags_a_creep_towards_itself_until_it_is_sold() {
    let map =
        "S______________E ________________ ________________ #######..####### #######..#######";
    let drag = |ticks: u32| {
        let mut game = lone(map, "walker");
        game.build("tractor", 7, 3).unwrap();
        game.send();
        game.await_event(fired);
        let gap = |game: &Game| {
            game.first().1.now.distance(Point::centre(Area::new(Cell::new(7, 3), 2))).cells()
        };
        let before = gap(&game);
        game.run(ticks);
        game.sell(7, 3).unwrap();
        game.run_until(is_walking);
        ((before - gap(&game)) * 10.0).round() / 10.0
    };
    // A sixth of a second to reach 2 cells a second, and at the end a quarter of a cell to stop.
    assert_eq!([drag(15), drag(45)], [0.6, 1.6]);
}

#[test]
fn a_creep_held_against_a_wall_is_not_ground_down() {
    // The game's own tractor pulls hard enough for a knock.
    let map = "S______________E ################ #######..####### #######..#######";
    let text = level_text(map, &one_wave(r#"(creep: "walker", count: 1)"#));
    let rules = Rules::standard();
    let mut game = Game(Simulation::new(read_level(&text, &rules), 0));
    game.build("tractor", 7, 2).unwrap();
    game.duration();
    let tractor = game.towers().next().unwrap();
    assert!(tractor.shots > 0 && tractor.damage_dealt <= 9 * tractor.shots, "{tractor:?}");
}

#[test]
fn a_laser_burns_each_crossing_by_walkers_flyers_and_the_thrown() {
    let map = "####..##..###### ####..##..###### S______________E";
    for (creep, catapult, crossings) in
        [("walker", false, 1), ("flyer", false, 1), ("walker", true, 3)]
    {
        let mut game = lone(map, creep);
        game.build("laser", 4, 0).unwrap();
        if catapult {
            game.build("catapult", 8, 0).unwrap();
        }
        game.duration();
        assert_eq!(game.towers().next().unwrap().damage_dealt, 7 * crossings, "{creep}");
    }
}

#[test]
fn a_bash_stuns_for_its_time_even_a_raider() {
    for creep in ["walker", "strider", "raider"] {
        let rest = format!("script: (), {}", one_wave(&format!("(creep: {creep:?}, count: 1)")));
        let mut game = Game::new(ROAD, &rest);
        game.build("bash", 8, 0).unwrap();
        let delay = game.duration() - Game::new(ROAD, &rest).duration();
        assert!((119..=120).contains(&delay), "{creep}: {delay}");
    }
}

#[test]
fn a_boost_strengthens_what_touches_it_and_ends_with_its_sale() {
    let mut game = lone("......... ......... ......... S_______E", "walker");
    for (tower, x) in [("boost", 0), ("gun", 2), ("boost", 4), ("gun", 7)] {
        game.build(tower, x, 1).unwrap();
    }
    let boosts = |game: &Game| [2, 7].map(|x| game.tower_at(Cell::new(x, 1)).unwrap().boost);
    assert_eq!(boosts(&game), [50, 0]);
    game.give(ByCell::Upgrade { at: Cell::new(0, 1) }.order()).unwrap();
    assert_eq!(boosts(&game), [100, 0]);
    game.give(Order::Undo).unwrap();
    game.send();
    game.await_event(|event| matches!(event, Event::Landed { .. }));
    assert_eq!(game.healths(), [85]);
    [0, 4].into_iter().for_each(|x| game.sell(x, 1).unwrap());
    assert_eq!(boosts(&game), [0, 0]);
}

#[test]
fn only_the_right_towers_take_each_setting() {
    let mut game = lone(ROAD, "walker");
    game.build("gun", 8, 0).unwrap();
    let at = Cell::new(8, 0);
    assert_eq!(
        game.give(ByCell::Turn { at, facing: Facing::West }.order()),
        Err(Refusal::NoSetting)
    );
    assert_eq!(game.give(ByCell::Aim { at, spot: None }.order()), Err(Refusal::NoSetting));
}
