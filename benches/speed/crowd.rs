//! Whole ticks of the stress scene, against a Bevy system that only moves its creeps.

use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::tasks::{TaskPool, TaskPoolBuilder};
use longway::grid::{Cell, Fixed, Point};
use longway::level::Level;
use longway::level::campaign::ENDLESS;
use longway::session::TimeRequest;
use longway::session::{Packing, Session, Stress};
use longway::sim::{Checkpoint, Layer, Order, Position, Replay, Simulation, StoredState};
use longway::units::TICKS_PER_SECOND;

use crate::{FRAME, HEAP, Result, compare, mean, quantile, steadied, time};

const CREEPS: u32 = 100_000;

/// `words` pick among the measurements.
pub fn run(words: &[String]) -> Result<()> {
    let wants = |name: &str| words.is_empty() || words.iter().any(|word| word == name);
    if wants("tick") {
        whole_tick(false);
    }
    if wants("raiders") {
        whole_tick(true);
    }
    for (name, packing, seconds) in [
        ("spread", Packing::Spread, 10),
        ("corridor", Packing::Corridor, 10),
        ("one-cell", Packing::OneCell, 5),
    ] {
        if wants(name) {
            let scenes =
                [CREEPS, CREEPS / 10].map(|creeps| Stress { packing, ..Stress::of(creeps) });
            contrast(&format!("10x the creeps, {name}"), scenes, seconds, true);
        }
    }
    if wants("area") {
        let scenes = [1620, 512].map(|side| Stress { side, ..Stress::of(CREEPS) });
        contrast("10x the area, no edits", scenes, 10, false);
    }
    if wants("million") {
        million();
    }
    if wants("endless") {
        endless()?;
    }
    println!();
    Ok(())
}

/// Compares the mean ticks of two scenes. They take turns, so that a busy spell falls on both.
fn contrast(what: &str, scenes: [Stress; 2], seconds: u32, builds: bool) {
    let scenes = scenes.map(Scene::new);
    let ticks =
        steadied(|| scenes.iter().flat_map(|scene| scene.play(seconds, builds).1).collect());
    let (first, second) = ticks.split_at(ticks.len() / 2);
    compare(what, mean(first), mean(second));
}

/// The game plays on from one series to the next, since a copy of it would start with nothing in order.
fn million() {
    let Scene { stress, mut game, .. } = Scene::new(Stress { side: 1024, ..Stress::of(1_000_000) });
    let [on_two, on_one]: [Duration; 2] = [1, 0].map(|helpers| {
        game.use_task_pool(pool(helpers));
        mean(&play(&mut game, stress, 15, true))
    });
    let tenth: Duration = mean(&Scene::new(Stress::of(CREEPS)).play(15, true).1);
    compare("a million: real time, on two threads", FRAME, on_two);
    compare("a million: real time, on one", FRAME, on_one);
    compare("a million against 100,000, on one", on_one, tenth);
}

/// The thread that runs the game works too, beside these.
fn pool(helpers: usize) -> Arc<TaskPool> {
    Arc::new(TaskPoolBuilder::new().num_threads(helpers).build())
}

/// The stress scene, with every creep on the board.
struct Scene {
    stress: Stress,
    game: Simulation,
    bytes_per_creep: usize,
}

impl Scene {
    fn new(stress: Stress) -> Self {
        let mut game = Simulation::new(stress.level().into(), 0);
        for timed in stress.opening().orders {
            game.order(0, &timed.order).expect("the scene can be built");
        }
        let heap = HEAP.current_usage();
        (0..=stress.release_seconds() * TICKS_PER_SECOND).for_each(|_| game.tick());
        let bytes_per_creep = (HEAP.current_usage() - heap) / game.creep_count();
        Self { stress, game, bytes_per_creep }
    }

    /// Plays on in a copy, on one thread.
    fn play(&self, seconds: u32, builds: bool) -> (Simulation, Vec<Duration>) {
        let mut game = Simulation::resume(self.game.level().clone(), self.game.snapshot());
        game.use_task_pool(pool(0));
        // The first tick sets up its buffers.
        game.tick();
        let times = play(&mut game, self.stress, seconds, builds);
        (game, times)
    }
}

/// Each tick's time, which includes that of the order before it.
fn play(game: &mut Simulation, stress: Stress, seconds: u32, builds: bool) -> Vec<Duration> {
    let mut times = Vec::new();
    for tick in 0..seconds * TICKS_PER_SECOND {
        let is_due = builds && tick.is_multiple_of(TICKS_PER_SECOND);
        let order = is_due.then(|| next_build(game, stress, (tick / TICKS_PER_SECOND) as usize));
        let ((), taken) = time(|| {
            if let Some(order) = &order {
                game.order(0, order).expect("the site is clear");
            }
            game.tick();
        });
        times.push(taken);
    }
    times
}

/// A wall that something has to go round: by turns on a raider's tour, and on a stream's route.
fn next_build(game: &Simulation, stress: Stress, number: usize) -> Order {
    let (graph, lanes) = (game.board(), stress.lanes());
    let tour = game.raid().plans().next().filter(|_| number % 2 == 1).into_iter();
    let on_tour = tour
        .flat_map(|(_, plan)| &plan.route.moves)
        .skip(40 + 7 * number)
        .map(|step| graph.cell(step.to));
    let lane = lanes[number * 7 % lanes.len()];
    // A corridor cannot be blocked, so there the wall goes beside it.
    let y = if stress.packing == Packing::Spread { lane } else { lane + 3 };
    let on_route = (0..200).map(|step| Cell::new(300 + (37 * number as i32 + step) % 200, y));
    let is_clear = |cell: &Cell| {
        game.check_site(&[graph], (*cell).into(), longway::field::Ground::SOLID, 0).is_ok()
    };
    let at = on_tour.chain(on_route).find(is_clear).expect("some cell is clear");
    Order::place("wall", at)
}

fn whole_tick(has_raiders: bool) {
    const SECONDS: u32 = 60;
    let scene = Scene::new(Stress { has_raiders, ..Stress::of(CREEPS) });
    let (ticks, (after, unsteadied)) =
        (steadied(|| scene.play(SECONDS, true).1), scene.play(SECONDS, true));
    let shots = |game: &Simulation| Vec::from_iter(game.towers().map(|tower| tower.shots));
    let firing = shots(&scene.game)
        .into_iter()
        .zip(shots(&after))
        .filter(|(before, after)| after > before)
        .count();
    let raiders = if has_raiders { ", raiders replanning" } else { "" };
    println!(
        "{} creeps, {firing} of {} towers firing{raiders}",
        after.creep_count(),
        after.towers().filter(|tower| tower.area.side > 1).count()
    );
    compare("  mean tick, against bare movement", mean(&ticks), bare_movement(&scene.game));
    compare("  faster than real time", FRAME, mean(&ticks));
    compare(
        "  99.9th percentile, against the median",
        quantile(&ticks, 0.999),
        quantile(&ticks, 0.5),
    );
    compare("  the same in a single run", quantile(&unsteadied, 0.999), quantile(&unsteadied, 0.5));
    if has_raiders {
        return;
    }
    println!("{:<40}{:>7}", "bytes for each creep", scene.bytes_per_creep);

    let mut size = 0;
    let saving = steadied(|| {
        let (checkpoint, taking) = time(|| Checkpoint::take(&after, &[]));
        let packing =
            time(|| size = checkpoint.state.as_ref().map_or(0, |state| layers(state).len())).1;
        vec![taking, packing]
    });
    compare("taking a save, against a frame", saving[0], FRAME);
    println!(
        "{:<40}{:>7.0?} for {:.1} MB",
        "packing it, on another thread",
        saving[1],
        size as f64 / 1e6
    );
}

fn layers(state: &StoredState) -> Vec<u8> {
    Layer::ALL.map(|layer| state.bytes(layer).unwrap_or_default()).concat()
}

/// Each creep reads the step for the cell under it from a table, and takes it.
fn bare_movement(game: &Simulation) -> Duration {
    #[derive(Resource)]
    struct Steps(Vec<Point>, i32);

    fn move_creeps(steps: Res<Steps>, mut creeps: Query<&mut Position>) {
        for mut position in &mut creeps {
            let Cell { x, y } = position.now.cell();
            *position = Position {
                now: position.now + steps.0[(y * steps.1 + x) as usize],
                before: position.now,
            };
        }
    }

    let (field, size) = (&game.fields()[0], game.level().map.size());
    let step = |cell: Cell| {
        let way = field.arrow(field.graph().state(cell, 0)).and_then(|arrow| arrow.direction());
        way.map_or(Point::default(), |way| {
            (Point::centre(cell.step(way)) - Point::centre(cell)).with_length(Fixed::ratio(22, 600))
        })
    };
    let mut world = World::new();
    world.insert_resource(Steps(size.cells().map(step).collect(), size.width));
    // They lie in the order of release, however the game has since arranged its own.
    let mut creeps =
        Vec::from_iter(game.creeps().map(|(creep, &position, _)| (creep.id, position)));
    creeps.sort_by_key(|&(id, _)| id);
    world.spawn_batch(creeps.into_iter().map(|(_, position)| position));
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::default()).add_systems(move_creeps);
    mean(&steadied(|| (0..300).map(|_| time(|| schedule.run(&mut world)).1).collect()))
}

/// Each checkpoint goes to a file, as it does in the game. There are lives enough to last.
fn endless() -> Result<()> {
    let (level, folder) =
        (Level { lives: 1_000_000, gold: 10_000, ..ENDLESS.load() }, tempfile::tempdir()?);
    let before = HEAP.current_usage();
    let mut session = Session::new(Arc::new(level), &Replay::default());
    for (i, tower) in (0..).zip(["gun", "mortar", "frost", "flak", "laser", "catapult"].repeat(2)) {
        session.order(Order::place(tower, Cell::new(4 + 2 * i, 8)))?;
    }
    session.order(Order::SendWave)?;
    session.request(TimeRequest::Speed(8.0));
    let mut heaps = Vec::new();
    while heaps.len() < 200 {
        session.advance(12 * FRAME);
        session.playthrough.take_events();
        if let Some(state) =
            session.checkpoints().get(heaps.len()).and_then(|checkpoint| checkpoint.state.clone())
        {
            std::fs::write(folder.path().join(session.state_name(heaps.len())), layers(&state))?;
            session.playthrough.set_state(heaps.len(), None);
            heaps.push((HEAP.current_usage() - before) as f64 / 1e3);
        }
    }
    println!(
        "{:<40}{:>7.2}x  ({:.0} kB against {:.0} kB)",
        "heap at endless wave 200, against 20",
        heaps[199] / heaps[19],
        heaps[199],
        heaps[19]
    );
    Ok(())
}
