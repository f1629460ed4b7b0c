//! Random numbers that depend on nothing but the date.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::Day;

/// `rand` may change how it draws from a range, so this does that by itself.
pub(super) struct DailyRng(Xoshiro256PlusPlus);

impl DailyRng {
    pub fn new(day: Day) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(day.number()))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.0.next_u64() % limit as u64) as usize
    }

    /// Both ends are included.
    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.below((most - least + 1) as usize) as i32
    }

    /// Small losses are common, and each further 0.7 of the `mean` is half as likely.
    pub fn loss(&mut self, mean: u16) -> u16 {
        let half_life: u16 = 7 * mean / 10;
        half_life * self.0.next_u64().leading_zeros() as u16 + self.below(half_life.into()) as u16
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
