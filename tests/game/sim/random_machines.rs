//! Random machines on random maps, with the game's own rules.

use std::collections::BTreeSet;

use longway::grid::Cell;
use longway::level::{Level, Tile};
use longway::sim::{CreepId, Event, Outcome, Simulation, Snapshot};
use longway::source::Source;
use pathfinding::prelude::bfs;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::by_cell::ByCell;
use crate::support::orders::{SIZE, any_cell, random_machine_order};
use crate::support::{Game, TestRng, level_text, seeded};

/// `None` if the map has no route.
fn random_game(rng: &mut TestRng, terrain: &str, waves: &str) -> Option<Game> {
    let (glyphs, clutter): (Vec<char>, f64) =
        (terrain.chars().collect(), rng.random_range(0.05..0.35));
    let glyph = |cell: Cell| match (cell.x, cell.y) {
        (0, 5) => 'S',
        (15, 5) => 'E',
        (4, 1) | (12, 9) | (11, 1) | (3, 9) => '.',
        _ if rng.random_bool(clutter) => *glyphs.choose(rng).unwrap(),
        _ => '.',
    };
    let map: Vec<char> = SIZE.cells().map(glyph).collect();
    let map = Vec::from_iter(map.chunks(16).map(String::from_iter)).join(" ");
    let pads = "script: (teleporters: [(colour: Blue, pads: [(4, 1), (12, 9)]), (colour: Orange, pads: [(11, 1), (3, 9)], one_way: true)]),";
    let rest = format!(
        "gold: 1000000, lives: 100000, repair_budget: 3, {} waves: [{waves}]",
        if rng.random_bool(0.3) { pads } else { "" }
    );
    let level = Level::read(&Source::new("test.ron", level_text(&map, &rest))).ok()?;
    Some(Game(Simulation::new(level.into(), 0)))
}

/// Checks where every creep is, and that it got there without passing through anything.
fn assert_sound(game: &Game, was_airborne: &BTreeSet<CreepId>, seed: u64) {
    let (graph, map) = (game.board(), &game.level().map);
    for (creep, position, locomotion) in
        game.creeps().filter(|(.., locomotion)| !locomotion.is_flying())
    {
        let (from, to) = (position.before.cell(), position.now.cell());
        if let Some(air) = locomotion.air() {
            let landing = air.landing.cell();
            assert!(
                graph.is_open(landing) || map.tile(landing) == Tile::Pit,
                "seed {seed}: bound for a wall"
            );
        } else {
            assert!(graph.is_open(to), "seed {seed}: {creep:?} is in a wall");
            let has_a_corner =
                graph.is_open(Cell::new(from.x, to.y)) || graph.is_open(Cell::new(to.x, from.y));
            let is_near = (from.x - to.x).abs() <= 1 && (from.y - to.y).abs() <= 1;
            assert!(
                was_airborne.contains(&creep.id) || is_near && has_a_corner,
                "seed {seed}: {from} to {to}"
            );
        }
        if let Some(state) =
            locomotion.footing(graph, position).filter(|_| game.status().tick.is_multiple_of(40))
        {
            let moves = |&state: &_| Vec::from_iter(graph.moves_from(state).map(|(_, to, _)| to));
            assert!(
                bfs(&state, moves, |state| graph.exits().contains(state)).is_some(),
                "seed {seed}: {creep:?} is stranded"
            );
        }
    }
}

#[test]
fn no_creep_is_in_a_wall_or_lost_or_counted_twice_and_every_wave_ends() {
    let kinds = [
        "walker",
        "runner",
        "armoured",
        "flyer",
        "swarm",
        "strider",
        "splitter",
        "healer",
        "raider",
        "boss splitter",
    ];
    let groups = kinds.map(|kind| format!("(creep: {kind:?}, count: 2, every: 2)")).join(", ");
    let (mut thrown, mut knocked, mut fallen) = (0, 0, 0);
    for seed in 0..40 {
        let rng = &mut seeded(seed);
        let Some(mut game) =
            random_game(rng, "##OO~<>^v//_", &format!("(health: 6, groups: [{groups}])"))
        else {
            continue;
        };
        (0..120).for_each(|_| _ = game.give(random_machine_order(rng)));
        game.send();
        let mut twin = Game(Simulation::resume(game.level().clone(), game.snapshot()));
        let (mut gone, mut owed, mut lives) = (BTreeSet::new(), 2 * kinds.len() as u64, 0);
        while game.status().outcome == Outcome::Running {
            assert!(game.status().tick < 40_000, "seed {seed}: the wave does not end");
            if game.status().tick < 1500 && rng.random_bool(0.1) {
                let order = random_machine_order(rng);
                assert_eq!(game.give(order.clone()), twin.give(order));
            }
            if rng.random_bool(0.003) {
                twin.reload();
                let (snapshot, level) = (game.snapshot(), game.level());
                assert_eq!(snapshot.validate(level), Ok(()), "seed {seed}");
                let description = snapshot.describe(level);
                let rebuilt = Snapshot::rebuild(&description, level).unwrap();
                assert_eq!(rebuilt.describe(level), description, "seed {seed}");
            }
            let airborne = game
                .creeps()
                .filter(|(.., locomotion)| locomotion.is_airborne())
                .map(|(creep, ..)| creep.id)
                .collect();
            let released =
                game.creeps().map(|(creep, ..)| creep.id).chain(gone.last().copied()).max();
            game.tick();
            twin.tick();
            let newborn =
                game.creeps().map(|(creep, ..)| creep.id).filter(|&id| Some(id) > released);
            assert_sound(&game, &newborn.chain::<BTreeSet<_>>(airborne).collect(), seed);
            for event in game.events() {
                match *event {
                    Event::Died { creep, kind, fell, .. } => {
                        assert!(gone.insert(creep), "seed {seed}");
                        owed += game.rules()[kind]
                            .splits
                            .as_ref()
                            .filter(|_| !fell)
                            .map_or(0, |brood| u64::from(brood.count));
                        fallen += u32::from(fell);
                    }
                    Event::Escaped { creep, lives: lost, .. } => {
                        assert!(gone.insert(creep), "seed {seed}");
                        lives += lost;
                    }
                    Event::Thrown { .. } => thrown += 1,
                    Event::Knocked { .. } => knocked += 1,
                    _ => {}
                }
            }
        }
        assert!(gone.into_iter().eq((1..=owed).map(CreepId)), "seed {seed}");
        assert_eq!(
            (game.status().lives, game.hash()),
            (100_000 - lives, twin.hash()),
            "seed {seed}"
        );
    }
    assert!(
        thrown > 300 && knocked > 150 && fallen > 10,
        "too tame: {thrown}, {knocked}, {fallen}"
    );
}

/// The creep is timed against the same maze with walls for machines, and is too tough to die.
#[test]
fn machines_delay_a_creep_by_two_minutes_at_most_even_under_frost() {
    let mut longest = 0;
    for seed in 0..60 {
        let rng = &mut seeded(seed);
        let creep = ["walker", "armoured", "swarm", "boss runner"][seed as usize % 4];
        let wave = format!("(health: 10000, groups: [(creep: {creep:?}, count: 1)])");
        let Some(mut game) = random_game(rng, "##~/", &wave) else { continue };
        let mut walled = Game(Simulation::new(game.level().clone(), 0));
        for _ in 0..150 {
            let Cell { x, y } = any_cell(rng);
            let tower = *[
                "catapult", "catapult", "pusher", "tractor", "bash", "conveyor", "conveyor",
                "frost",
            ]
            .choose(rng)
            .unwrap();
            if game.build(tower, x, y).is_err() {
                continue;
            }
            let area = game.tower_at(Cell::new(x, y)).unwrap().area;
            match tower {
                "frost" => walled.build(tower, x, y).unwrap(),
                "conveyor" => {}
                _ => area.cells().for_each(|cell| walled.build("wall", cell.x, cell.y).unwrap()),
            }
            for game in [&mut game, &mut walled] {
                (0..2).for_each(|_| _ = game.give(ByCell::Upgrade { at: area.corner }.order()));
            }
        }
        let [with, without] = [game, walled].map(|mut game| {
            game.run_until(|game| !game.fields().is_repairing());
            let start = game.status().tick;
            let duration = game.duration() - start;
            assert_eq!(game.status().kills, 0);
            duration
        });
        assert!(with <= without + 120 * 60, "seed {seed}: {with} against {without}");
        longest = longest.max(with.saturating_sub(without));
    }
    assert!(longest > 40 * 60, "no arrangement came near the limit: {longest}");
}
