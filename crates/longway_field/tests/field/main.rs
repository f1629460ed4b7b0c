//! The field against a model of the board, and against a library.

mod board_model;
mod repair;
mod sealing;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as TestRng;

fn seeded(seed: u64) -> TestRng {
    TestRng::seed_from_u64(seed)
}
