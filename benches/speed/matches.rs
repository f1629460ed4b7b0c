//! What the built-in players of a match cost a frame.

use std::sync::Arc;
use std::time::Duration;

use longway::balance::BuiltInPlayers;
use longway::level::campaign::ARENAS;
use longway::level::{Level, MAX_ARENA_CELLS};
use longway::session::{OtherPlayers, Playthrough};
use longway::sim::Opponent;
use longway::source::Source;

use crate::{FRAME, Result, compare, mean, quantile, steadied, time};

const SEEDS: u64 = 3;

/// Both sides of each match are built-in players, so the figures are for two.
pub fn run() -> Result<()> {
    let built_in: Vec<Arc<Level>> = ARENAS.iter().map(|entry| entry.load().into()).collect();
    for (name, arenas) in [("the arenas", built_in), ("the largest arena", vec![largest()?])] {
        for opponent in Opponent::STRENGTHS {
            let mut frames: Vec<Duration> = Vec::new();
            for arena in &arenas {
                for seed in 0..SEEDS {
                    frames.extend(steadied(|| thinking_times(arena.clone(), opponent, seed)));
                }
            }
            compare(&format!("two {}s on {name}", opponent.name()), mean(&frames), FRAME);
            compare("  at worst", quantile(&frames, 1.0), FRAME);
        }
    }
    println!();
    Ok(())
}

/// For each tick of a whole match.
fn thinking_times(arena: Arc<Level>, opponent: Opponent, seed: u64) -> Vec<Duration> {
    let game = Playthrough::new_match(arena, seed, None, [(0, opponent), (1, opponent)]);
    let (mut game, mut players) = (game.without_states(), BuiltInPlayers::default());
    let mut times: Vec<Duration> = Vec::new();
    while !game.is_over() {
        times.push(time(|| players.play(&mut game)).1);
        game.tick();
        game.take_events();
    }
    times
}

/// Four lanes between pillars, with a door for raiders to open and the gold for many towers.
fn largest() -> Result<Arc<Level>> {
    let side: usize = MAX_ARENA_CELLS.isqrt();
    let row = |y: usize| match y % (side / 4) {
        4 => format!("S{}E", ".".repeat(side - 2)),
        1 | 7 | 19 => "...#....".repeat(side / 8),
        _ => ".".repeat(side),
    };
    let map: Vec<String> = (0..side).map(row).collect();
    let text: String = format!(
        r#"(format: 1, name: "Pillars", gold: 2000, lives: 100, map: {map:?}, versus: (income: 200),
            script: (
                objectives: [(name: "key", at: [(9, 9)]), (name: "till", at: [(40, 50)], loot: 2)],
                doors: [(name: "door", at: [(30, 4)], needs: ["key"])],
            ),
            waves: [(rest: 26, groups: [(creep: "walker", count: 20)])])"#
    );
    Ok(Level::read(&Source::new("the pillars", text))?.into())
}
