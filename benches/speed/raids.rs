//! What builds cost raiders: the time until their tours are shortest again, and the build itself.

use std::sync::Arc;

use longway::field::Ground;
use longway::grid::Cell;
use longway::level::Level;
use longway::session::Stress;
use longway::sim::{Order, Proof, Simulation};
use longway::source::Source;
use longway::units::TICKS_PER_SECOND;

use crate::{Result, mean, quantile, steadied, time};

pub fn run() -> Result<()> {
    catching_up()?;
    horde()?;
    println!();
    Ok(())
}

/// A wall on the first raider's tour, some way ahead of it.
fn wall_on_tour(game: &Simulation, ahead: usize) -> Result<Order> {
    let graph = game.board();
    let (_, plan) = game.raid().plans().next().ok_or("there is no raider")?;
    let is_clear =
        |cell: &Cell| game.check_site(&[graph], (*cell).into(), Ground::SOLID, 0).is_ok();
    let mut cells = plan
        .route
        .moves
        .iter()
        .skip(ahead % (plan.route.moves.len() - 20))
        .map(|step| graph.cell(step.to));
    Ok(Order::place("wall", cells.find(is_clear).ok_or("no cell is clear")?))
}

/// The stress scene's four raiders, after each length of a spell of building once a second.
fn catching_up() -> Result<()> {
    let stress = Stress { has_raiders: true, ..Stress::of(100) };
    let mut game = Simulation::new(stress.level().into(), 0);
    for timed in stress.opening().orders {
        game.order(0, &timed.order)?;
    }
    (0..35 * TICKS_PER_SECOND).for_each(|_| game.tick());
    let mut waits = Vec::new();
    for number in 0..30 {
        game.order(0, &wall_on_tour(&game, 40 + 47 * number)?)?;
        let mut left_alone = Simulation::resume(game.level().clone(), game.snapshot());
        let mut ticks = 0;
        while left_alone.raid().plans().any(|(_, plan)| plan.proof() != Proof::Shortest) {
            left_alone.tick();
            ticks += 1;
        }
        waits.push(f64::from(ticks) / f64::from(TICKS_PER_SECOND));
        (0..TICKS_PER_SECOND).for_each(|_| game.tick());
    }
    waits.sort_by(f64::total_cmp);
    println!(
        "{:<40}{:>7.2} s, and {:.2} s at worst",
        "every tour is shortest after", waits[15], waits[29]
    );
    Ok(())
}

/// The most raiders that a level may have, all on one tour, with a wall across it ahead of them all.
fn horde() -> Result<()> {
    const SIDE: usize = 120;
    let row = |y: usize| match y {
        60 => format!("S{}E", ".".repeat(SIDE - 2)),
        _ => ".".repeat(SIDE),
    };
    let map = Vec::from_iter((0..SIDE).map(row));
    let errand =
        |i: usize| format!("(name: \"{i}\", at: [({}, {})]),", 40 + 10 * i, 4 + 16 * (i * 5 % 8));
    let errands = String::from_iter((0..8).map(errand));
    let text = format!(
        "(format: 1, name: \"Horde\", sandbox: true, map: {map:?}, script: (objectives: [{errands}]),
        waves: [(groups: [(creep: \"raider\", count: 256, every: 0.02)])])"
    );
    let mut game = Simulation::new(Arc::new(Level::read(&Source::new("the horde", text))?), 0);
    game.order(0, &Order::SendWave)?;
    (0..6 * TICKS_PER_SECOND).for_each(|_| game.tick());
    let walls =
        (0..20).map(|number| wall_on_tour(&game, 10 + 12 * number)).collect::<Result<Vec<_>>>()?;
    let builds = steadied(|| {
        let build = |wall: &Order| {
            let mut copy = Simulation::resume(game.level().clone(), game.snapshot());
            time(|| copy.order(0, wall).expect("the site is clear")).1
        };
        walls.iter().map(build).collect()
    });
    println!(
        "{:<40}{:>7.2?}, and {:.2?} at worst",
        "one build with 256 raiders",
        mean(&builds),
        quantile(&builds, 1.0)
    );
    Ok(())
}
