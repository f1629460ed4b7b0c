//! The planner against searches that share no code with it.

mod oracle;
mod solver;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as TestRng;

fn seeded(seed: u64) -> TestRng {
    TestRng::seed_from_u64(seed)
}
