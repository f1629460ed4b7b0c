//! A token bucket: a burst at once, and a steady rate after that.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    burst: f64,
    per_second: f64,
    left: f64,
    counted_at: Duration,
}

impl Allowance {
    pub const fn new(burst: f64, per_second: f64) -> Self {
        Self { burst, per_second, left: burst, counted_at: Duration::ZERO }
    }

    /// What may be spent at the time `now`.
    pub fn left(&mut self, now: Duration) -> f64 {
        let earned = now.saturating_sub(self.counted_at).as_secs_f64() * self.per_second;
        self.left = self.burst.min(self.left + earned);
        self.counted_at = now;
        self.left
    }

    /// Spends `amount` and returns true, if that much is left.
    pub fn take(&mut self, amount: f64, now: Duration) -> bool {
        let is_allowed = self.left(now) >= amount;
        if is_allowed {
            self.charge(amount);
        }
        is_allowed
    }

    /// Spends `amount`, even if that leaves a debt.
    pub fn charge(&mut self, amount: f64) {
        self.left -= amount;
    }
}
