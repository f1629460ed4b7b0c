//! Copying a campaign game in mid-wave and running one tick of the copy: by a fork, and through a snapshot.

use std::sync::Arc;
use std::time::Duration;

use longway::balance::{Player, Trial};
use longway::level::campaign::LEVELS;
use longway::level::{Difficulty, Level};
use longway::sim::{Simulation, play_on};

use crate::{Result, compare, quantile, timed};

pub fn run() -> Result<()> {
    let mut times: Vec<Duration> = Vec::new();
    for entry in LEVELS {
        let level: Arc<Level> = Arc::new(entry.load());
        let trial: Trial = Trial::new(level.clone(), Player::Mazer, Difficulty::Normal).finish();
        let mut game = Simulation::new(level.clone(), 0);
        play_on(&mut game, trial.replay().orders, Some(trial.tick() * 3 / 4));
        let ((), fork) = timed(|| game.fork().tick());
        let ((), reload) = timed(|| Simulation::resume(level.clone(), game.snapshot()).tick());
        let what = format!(
            "{}, {} creeps, {} towers",
            entry.key(),
            game.creep_count(),
            game.tower_count()
        );
        compare(&what, fork, reload);
        times.push(fork);
    }
    for (what, share) in [("median", 0.5), ("slowest", 1.0)] {
        println!(
            "forks in a second on the {what} level: {:.0}",
            1.0 / quantile(&times, share).as_secs_f64()
        );
    }
    Ok(())
}
