//! Whole campaign games, played again from the mazer's orders on a fork, as the expert tries its plans.

use std::sync::Arc;

use longway::balance::{Player, Trial};
use longway::level::campaign::LEVELS;
use longway::level::{Difficulty, Level};
use longway::sim::{Replay, Simulation, play_on};

use crate::{Result, timed};

/// `words` pick among the levels.
pub fn run(words: &[String]) -> Result<()> {
    let mut rates: Vec<f64> = Vec::new();
    for entry in LEVELS {
        if !words.is_empty() && !words.iter().any(|word| word == entry.key()) {
            continue;
        }
        let level: Arc<Level> = Arc::new(entry.load());
        let trial: Trial = Trial::new(level.clone(), Player::Mazer, Difficulty::Normal).finish();
        let (opening, replay): (Simulation, Replay) = (Simulation::new(level, 0), trial.replay());
        let (report, time) = timed(|| play_on(&mut *opening.fork(), replay.orders.clone(), None));
        let rate: f64 = report.wave as f64 / time.as_secs_f64();
        let tick = time / report.tick as u32;
        println!(
            "{:<20}{rate:>7.0} waves a second, {tick:>9.2?} a tick, {}",
            entry.key(),
            report.hash
        );
        rates.push(rate);
    }
    let mean: f64 = rates.iter().map(|rate| rate.ln()).sum::<f64>() / rates.len() as f64;
    println!("{:<20}{:>7.0} waves a second", "geometric mean", mean.exp());
    Ok(())
}
