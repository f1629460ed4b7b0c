//! A weapon's figures, for the player to compare and for the built-in players to weigh.

use crate::grid::Fixed;
use crate::units::{Speed, Ticks, UNIT_MASS};

/// What a figure measures. Towers can be compared on each, and more is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Damage,
    /// In cells, as are `Splash` and `Throw`.
    Range,
    Splash,
    Throw,
    /// Shots in a second.
    Rate,
    /// In per cent, as is `Boost`.
    Slow,
    Boost,
    /// In cells a second, for a creep of mass 1.
    Force,
    /// The mass that is thrown the whole way.
    Lift,
    /// In seconds.
    Hold,
    /// How many creeps are struck at once.
    Creeps,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub stat: Stat,
    pub value: f32,
}

impl Figure {
    pub const fn damage(damage: u32) -> Self {
        Self { stat: Stat::Damage, value: damage as f32 }
    }

    pub fn length(stat: Stat, length: Fixed) -> Self {
        Self { stat, value: length.cells() }
    }

    /// `mass` is in thousandths.
    pub fn lift(mass: u64) -> Self {
        Self { stat: Stat::Lift, value: mass as f32 / UNIT_MASS as f32 }
    }

    pub fn rate(reload: Ticks) -> Self {
        let value = if reload.0 > 0 { 1.0 / reload.seconds() } else { 0.0 };
        Self { stat: Stat::Rate, value }
    }

    pub fn force(force: Speed) -> Self {
        Self { stat: Stat::Force, value: force.cells_per_second() }
    }

    pub fn hold(time: Ticks) -> Self {
        Self { stat: Stat::Hold, value: time.seconds() }
    }

    pub const fn creeps(most: usize) -> Self {
        Self { stat: Stat::Creeps, value: most as f32 }
    }

    pub fn share(stat: Stat, per_cent: u8) -> Self {
        Self { stat, value: per_cent.into() }
    }
}
