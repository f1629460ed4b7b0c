//! The field against a model of the board, and against a library.

mod board_model;
mod crowd;
mod goals;
mod mistakes;
mod plugin;
mod queries;
mod repair;
mod rules;
mod sealing;
mod sizes;
mod tours;
mod uneven;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as TestRng;

fn seeded(seed: u64) -> TestRng {
    TestRng::seed_from_u64(seed)
}

/// How many seeds to try: `usual`, times the number in `LONGWAY_CASES` if there is one.
fn cases(usual: u64) -> u64 {
    usual * std::env::var("LONGWAY_CASES").map_or(1, |times| times.parse().unwrap())
}
