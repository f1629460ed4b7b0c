//! Groups that are sent to an exit of their own, and towers that stand at the start.

use std::collections::{BTreeMap, HashSet};

use longway::grid::{Area, Cell, Facing};
use longway::level::{CreepKind, Level};
use longway::session::{RoutePreview, Site};
use longway::sim::{Event, Order, Outcome, Refusal, Simulation};
use longway::source::Source;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::by_cell::ByCell;
use crate::support::orders::random_machine_order;
use crate::support::*;

const CROSS: &str = "####S#### ####.#### ......... S.......E ......... ####.#### ####E####";
const BOTH_WAYS: &str = r#"(creep: "walker", count: 3, from: (0, 3), to: (8, 3)), (creep: "runner", count: 3, from: (4, 0), to: (4, 6))"#;

/// Where each kind of creep gets out, if the wave is sent now.
fn exits_taken(game: &mut Game) -> BTreeMap<String, HashSet<(i32, i32)>> {
    let mut taken: BTreeMap<String, HashSet<_>> = BTreeMap::new();
    game.send();
    while game.status().outcome == Outcome::Running {
        game.tick();
        for event in game.events() {
            if let Event::Escaped { kind, at, .. } = *event {
                taken.entry(game.rules()[kind].name.clone()).or_default().insert(at.cell().into());
            }
        }
    }
    taken
}

#[test]
fn walkers_flyers_and_raiders_pass_a_nearer_exit_for_their_own() {
    let sent = |creep: &str| format!("(creep: {creep:?}, count: 2, to: (7, 2)),");
    let groups =
        ["walker", "flyer", "raider"].map(sent).concat() + r#"(creep: "runner", count: 2)"#;
    let script = r#"script: (objectives: [(name: "key", at: [(1, 0)])]),"#;
    let mut game =
        Game::new("#.#####E S.E....E #######E", &format!("{script}{}", one_wave(&groups)));
    let taken = exits_taken(&mut game);
    let expected = [("flyer", (7, 2)), ("raider", (7, 1)), ("runner", (2, 1)), ("walker", (7, 1))];
    assert_eq!(taken, expected.map(|(kind, exit)| (kind.to_owned(), HashSet::from([exit]))).into());
}

#[test]
fn a_level_has_only_the_fields_that_its_walkers_need() {
    let fields = |map: &str, groups: &str| Game::new(map, &one_wave(groups)).fields().len();
    assert_eq!(
        fields(
            "S..E ...E",
            r#"(creep: "walker", count: 1), (creep: "runner", count: 1, to: (3, 1))"#
        ),
        1
    );
    assert_eq!(
        fields(
            "E.S..E",
            r#"(creep: "walker", count: 1, to: (5, 0)), (creep: "flyer", count: 1, to: (0, 0))"#
        ),
        1
    );
    assert_eq!(fields(CROSS, BOTH_WAYS), 2);

    let map = format!("S{} {}", ".".repeat(35), "E.".repeat(18));
    let to_each = |count: usize| {
        String::from_iter(
            (0..count).map(|i| format!(r#"(creep: "walker", count: 1, to: ({}, 1)),"#, 2 * i)),
        )
    };
    assert_eq!(fields(&map, &to_each(16)), 16);
    assert_eq!(
        complaints(&map, &one_wave(&to_each(17))),
        ["this is one destination too many; on this map the limit is 16"]
    );
}

#[test]
fn a_destination_must_be_an_exit_that_can_be_reached() {
    let complaint = |to: &str| {
        complaints("S.E#E", &one_wave(&format!(r#"(creep: "walker", count: 1, to: {to})"#)))
    };
    assert_eq!(complaint("(1, 0)"), [r#"there is no exit "E" at (1, 0)"#]);
    assert_eq!(
        complaint("(4, 0)"),
        [r#"the spawn "S" at (0, 0) has no route to the exit at (4, 0)"#]
    );
}

#[test]
fn the_preview_draws_every_lane_and_refuses_to_seal_any() {
    let mut game = Game::new(CROSS, &one_wave(BOTH_WAYS));
    let wall =
        |x, y| Site::new(game.rules().tower_named("wall").unwrap(), Cell::new(x, y), game.rules());
    let mut preview = RoutePreview::new(&game);
    assert_eq!(preview.routes().lengths, [6.0, 8.0]);
    preview.update(&game, &[wall(4, 3), wall(4, 5)]);
    assert_eq!(
        Vec::from_iter(preview.verdicts().iter().map(|verdict| verdict.1)),
        [Ok(()), Err(Refusal::BlocksRoute)]
    );
    let foreseen = preview.preview().unwrap().clone();
    assert_eq!(
        HashSet::<usize>::from_iter(foreseen.steps.iter().map(|step| step.destination.index()))
            .len(),
        2
    );

    assert_eq!(
        (game.build("wall", 4, 3), game.build("wall", 4, 5)),
        (Ok(()), Err(Refusal::BlocksRoute))
    );
    assert_eq!(*RoutePreview::new(&game).routes(), foreseen);
}

/// Whether a walker on `from` can reach `exit`, by a plain flood that shares no code with the game.
fn can_reach(game: &Game, blocked: Area, from: Cell, exit: Cell) -> bool {
    let is_open = |cell: Cell| game.board().is_open(cell) && !blocked.contains(cell);
    game.level().map.size().region(from, is_open).contains(&exit)
}

#[test]
fn under_random_orders_no_lane_is_sealed_and_every_creep_leaves_by_its_own_exit() {
    let exits = [(0, 0), (6, 0), (13, 0), (13, 4), (13, 8), (7, 8), (0, 8), (3, 4)].map(Cell::from);
    let kinds =
        ["walker", "runner", "armoured", "bolt", "strider", "healer", "boss walker", "boss runner"];
    let (mut refusals, mut escapes) = (0, 0);
    for seed in 0..12 {
        let rng = &mut seeded(seed);
        let glyph = |cell: Cell| match (cell.x, cell.y) {
            _ if exits.contains(&cell) => 'E',
            (0, 4) | (9, 4) => 'S',
            _ => *['.', '.', '.', '.', '.', '.', '.', '.', '.', '~', '>', '/']
                .choose(&mut seeded(seed + (cell.x * 64 + cell.y) as u64))
                .unwrap(),
        };
        let map = Vec::from_iter(
            (0..9).map(|y| String::from_iter((0..14).map(|x| glyph(Cell::new(x, y))))),
        )
        .join(" ");
        let groups = String::from_iter(
            kinds
                .iter()
                .zip(exits)
                .map(|(kind, to)| format!("(creep: {kind:?}, count: 6, to: {to}, health: 30),")),
        );
        let budget = [1, 5, 200].choose(rng).unwrap();
        let mut game = Game::new(&map, &format!("repair_budget: {budget}, {}", one_wave(&groups)));
        let exit_of = |game: &Game, kind: CreepKind| {
            exits[kinds.iter().position(|name| *name == game.rules()[kind].name).unwrap()]
        };
        game.send();
        for tick in 0..200_000 {
            if tick < 1200 && tick % 6 == 0 {
                let at = Cell::new(rng.random_range(0..14), rng.random_range(0..9));
                let creeps = game.creeps().filter_map(|(creep, position, locomotion)| {
                    Some((
                        game.board().cell(locomotion.footing(game.board(), position)?),
                        exit_of(&game, creep.kind),
                    ))
                });
                let spawns = game
                    .level()
                    .map
                    .spawns()
                    .iter()
                    .flat_map(|&spawn| exits.map(|exit| (spawn, exit)));
                let seals = creeps
                    .chain(spawns)
                    .any(|(from, exit)| from != at && !can_reach(&game, at.into(), from, exit));
                match game.build("wall", at.x, at.y) {
                    Ok(()) => assert!(!seals, "seed {seed}"),
                    Err(Refusal::BlocksRoute) => {
                        refusals += 1;
                        assert!(seals, "seed {seed}");
                    }
                    Err(_) => {}
                }
                game.give(random_machine_order(rng)).ok();
            }
            game.tick();
            for event in game.events() {
                if let Event::Escaped { kind, at, .. } = *event {
                    escapes += 1;
                    assert_eq!(at.cell(), exit_of(&game, kind), "seed {seed}");
                }
            }
            if tick % 300 == 77 && tick < 1500 {
                assert_survives_saving(&game);
                game.reload();
            }
            if game.status().outcome != Outcome::Running {
                break;
            }
        }
        assert_eq!(game.status().outcome, Outcome::Won, "seed {seed}");
        assert!(game.fields().busiest_tick() <= *budget);
    }
    assert!(refusals > 50 && escapes > 200, "{refusals}, {escapes}");
}

#[test]
fn built_towers_stand_like_those_that_a_player_builds() {
    let (map, waves) = (open_map(12, 7), one_wave(r#"(creep: "walker", count: 9, health: 4)"#));
    let built = r#"built: [(tower: "gun", at: (4, 2), level: 2), (tower: "boost", at: (4, 0)), (tower: "laser", at: (8, 0), facing: South)],"#;
    let mut standing = Game::new(&map, &format!(r#"towers: ["wall"], {built}{waves}"#));
    let mut building = Game::new(&map, &waves);
    building.build("gun", 4, 2).unwrap();
    building.give(ByCell::Upgrade { at: Cell::new(4, 2) }.order()).unwrap();
    building.build("boost", 4, 0).unwrap();
    building.place("laser", 8, 0, Facing::South);
    building.run_until(|game| !game.fields().is_repairing());
    assert_eq!(standing.route(), building.route());
    assert_eq!(standing.give(Order::Undo), Err(Refusal::NothingToUndo));
    assert_survives_saving(&standing);

    for game in [&mut standing, &mut building] {
        game.duration();
    }
    let tallies = |game: &Game| {
        Vec::from_iter(game.towers().map(|tower| {
            (tower.level, tower.boost, tower.invested, tower.facing, tower.damage_dealt > 0)
        }))
    };
    assert_eq!(tallies(&standing), tallies(&building));

    let mut game = Game(Simulation::new(standing.level().clone(), 0));
    game.sell(4, 2).unwrap();
    assert_survives_saving(&game);
    game.reload();
    game.run_until(|game| !game.fields().is_repairing());
    assert_eq!(game.route(), Some(11.0));
}

#[test]
fn a_built_or_suggested_tower_must_fit() {
    let complaint = |towers: &str| {
        complaints(
            "S....E ...... ..##..",
            &format!("{towers}, {}", one_wave(r#"(creep: "walker", count: 1)"#)),
        )
        .concat()
    };
    for (towers, expected) in [
        (
            r#"built: [(tower: "gun", at: (2, 0))]"#,
            r#"the built towers cut the spawn "S" at (0, 0) off from its exit"#,
        ),
        (
            r#"built: [(tower: "gun", at: (2147483647, 1))]"#,
            "a gun does not fit on the floor at (2147483647, 1)",
        ),
        (
            r#"built: [(tower: "wall", at: (2, 1)), (tower: "wall", at: (2, 1))]"#,
            "the wall at (2, 1) overlaps another tower",
        ),
        (r#"built: [(tower: "wall", at: (2, 1), level: 2)]"#, "level must be 1, not 2"),
        (
            r#"suggest: [(tower: "wall", at: (2, 1), facing: North)]"#,
            "a wall turns by itself or not at all, so it takes no facing",
        ),
        (r#"suggest: [(tower: "conveyor", at: (2, 1), facing: North)]"#, ""),
    ] {
        assert_eq!(complaint(towers), expected);
    }
    let sealed = level_text(
        "S.E",
        &format!(
            r#"built: [(tower: "wall", at: (1, 0))], {}"#,
            one_wave(r#"(creep: "walker", count: 1)"#)
        ),
    );
    assert!(Level::read_saved(&Source::new("a", sealed), &test_rules()).is_err());
}

#[test]
fn no_route_is_drawn_from_a_spawn_that_only_raiders_use() {
    let rows_drawn = |second: &str| {
        let script = r#"script: (objectives: [(name: "purse", at: [(2, 2)])])"#;
        let groups = format!(r#"(creep: "raider", count: 1, from: (0, 2)), {second}"#);
        let game = Game::new("S...E ##### S...E", &format!("{script}, {}", one_wave(&groups)));
        let mut rows =
            Vec::from_iter(RoutePreview::new(&game).routes().steps.iter().map(|step| step.from.y));
        rows.dedup();
        rows
    };
    assert_eq!(rows_drawn(r#"(creep: "walker", count: 1, from: (0, 0))"#), [0]);
    assert_eq!(rows_drawn(r#"(creep: "walker", count: 1, from: (0, 2))"#), [0, 2]);
    assert_eq!(rows_drawn(r#"(creep: "walker", count: 2)"#), [0, 2]);
}
