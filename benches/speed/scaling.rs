//! What ten times the crowd costs, for every weapon, targeting and creep trait, at the ends of a maker's ranges.

use std::time::Duration;

use longway::grid::Cell;
use longway::level::Level;
use longway::sim::{Order, Simulation, Targeting, TowerChange};
use longway::source::Source;

use crate::{Result, compare, time};

const CROWDS: [u32; 2] = [30_000, 3_000];
const TICKS: u32 = 400;
/// Beside the creeps' lane, which is row 15.
const SITES: [Cell; 4] = [Cell::new(3, 13), Cell::new(6, 16), Cell::new(9, 13), Cell::new(12, 16)];

/// Each standard weapon, and the figures that give it most to do.
const WEAPONS: [(&str, &str); 10] = [
    ("gun", "damage: 1, range: 200, reload: 0.02"),
    ("mortar", "damage: 1, range: 200, reload: 0.02, splash: 200"),
    ("frost", "damage: 1, range: 200, reload: 0.02, splash: 200, slow: 90, slow_for: 3600"),
    ("flak", "damage: 1, range: 200, reload: 0.02, splash: 200"),
    ("catapult", "damage: 1, range: 200, reload: 0.02, splash: 200, throw: 200, lift: 10000"),
    ("tractor", "range: 200, reload: 0.02, force: 30, hold: 3600, most: 100000"),
    ("pusher", "damage: 1, range: 200, reload: 0.02, force: 30, most: 100000"),
    ("laser", "damage: 1, range: 200, reload: 0.02"),
    ("bash", "damage: 1, range: 200, reload: 0.02, hold: 3600, most: 100000"),
    ("conveyor", ""),
];

/// What is changed in a walker, which faces mortars.
const TRAITS: [&str; 14] = [
    "speed: 0.06",
    "speed: 300",
    "mass: 0.001",
    "size: 100",
    "armour: 10000000",
    "flies: true",
    "health: 1, splits: (into: \"swarm\", count: 10)",
    "heals: (share: 1, range: 0.1)",
    "heals: (share: 100, range: 200)",
    "power: (does: Smash, every: 1, range: 0.1)",
    "power: (does: Smash, every: 1, range: 20)",
    "power: (does: Leap, every: 1, range: 20)",
    "power: (does: Jam, every: 1, range: 20)",
    "steady: true",
];

#[derive(Clone, Default)]
struct Case {
    name: String,
    tower: &'static str,
    /// The tower's, if they are not the standard ones.
    figures: &'static str,
    targeting: Targeting,
    creep: &'static str,
}

/// `words` pick the cases that have one of them in their names.
pub fn run(words: &[String]) -> Result<()> {
    let is_wanted =
        |case: &Case| words.is_empty() || words.iter().any(|word| case.name.contains(word));
    for case in cases().into_iter().filter(is_wanted) {
        for (packing, seconds) in [("in a stream", 4.0), ("on one cell", 0.0)] {
            let [large, small] = CROWDS.map(|creeps| mean_tick(&case, creeps, seconds));
            compare(&format!("{:<60}", format!("{}, {packing}", case.name)), large?, small?);
        }
    }
    println!();
    Ok(())
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for (tower, figures) in WEAPONS {
        let creep = if tower == "flak" { "flies: true" } else { "" };
        let standard = Case { name: tower.to_owned(), tower, creep, ..Case::default() };
        let utmost = Case { name: format!("utmost {tower}"), figures, ..standard.clone() };
        cases.push(standard);
        cases.extend((!figures.is_empty()).then_some(utmost));
    }
    let (tower, figures) = WEAPONS[0];
    for targeting in Targeting::ALL {
        cases.push(Case { name: format!("{targeting:?}"), tower, figures, targeting, creep: "" });
    }
    for creep in TRAITS {
        cases.push(Case { name: creep.to_owned(), tower: "mortar", creep, ..Case::default() });
    }
    cases
}

/// The quickest of three games, in which `creeps` set out over `seconds`.
fn mean_tick(case: &Case, creeps: u32, seconds: f64) -> Result<Duration> {
    let level = Level::read(&Source::new(&case.name, level_text(case, creeps, seconds)))?;
    let mut start = Simulation::new(level.into(), 0);
    for site in SITES {
        let at = if case.tower == "conveyor" { Cell::new(site.x, 15) } else { site };
        start.order(0, &Order::place(case.tower, at))?;
        if case.targeting != Targeting::default() {
            start.order(
                0,
                &start.change_at(at, TowerChange::Target(case.targeting)).ok_or("no tower")?,
            )?;
        }
    }
    start.order(0, &Order::SendWave)?;
    let play = |_| {
        let mut game = Simulation::resume(start.level().clone(), start.snapshot());
        time(|| (0..TICKS).for_each(|_| game.tick())).1
    };
    Ok((0..3).map(play).min().unwrap_or_default() / TICKS)
}

fn level_text(case: &Case, creeps: u32, seconds: f64) -> String {
    let mut map = vec![".".repeat(60); 31];
    map[15] = format!("S{}E", ".".repeat(58));
    let Case { tower, figures, creep, .. } = case;
    let weapon =
        if figures.is_empty() { String::new() } else { format!("weapon: (levels: [({figures})])") };
    let every = seconds / f64::from(creeps);
    format!(
        r#"Level(format: 1, name: "Scaling", map: {map:?}, gold: 1000, lives: 1000000,
            rules: (towers: [(name: "{tower}", {weapon})], creeps: [(name: "walker", {creep})]),
            waves: [(health: 20, groups: [(creep: "walker", count: {creeps}, every: {every})])])"#
    )
}
