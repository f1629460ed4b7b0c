//! Figures that people write in seconds and cells, and the simulation holds as integers.

use serde::{Deserialize, Serialize};

use crate::field::STRAIGHT;
use crate::grid::Fixed;

pub const TICKS_PER_SECOND: u32 = 60;
/// A mass of 1, since masses are held in thousandths.
pub const UNIT_MASS: u64 = 1000;

/// A duration, written in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub struct Ticks(pub u32);

impl Ticks {
    pub fn seconds(self) -> f32 {
        self.0 as f32 / TICKS_PER_SECOND as f32
    }
}

impl From<f64> for Ticks {
    fn from(seconds: f64) -> Self {
        Self((seconds * f64::from(TICKS_PER_SECOND)).round() as u32)
    }
}

impl From<Ticks> for f64 {
    fn from(ticks: Ticks) -> Self {
        shortest_decimal(Self::from(ticks.0) / Self::from(TICKS_PER_SECOND), |seconds| {
            Ticks::from(seconds) == ticks
        })
    }
}

/// The length covered in one tick, written in cells a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub struct Speed(pub Fixed);

impl Speed {
    pub fn cells_per_second(self) -> f32 {
        self.0.cells() * TICKS_PER_SECOND as f32
    }

    /// Whether it is enough to arrive at last, though lengths are rounded.
    pub(crate) fn moves(self) -> bool {
        self.0 >= Fixed::ratio(1, 1000)
    }

    /// How long it takes to cover a distance in the field's units.
    pub fn seconds_for(self, distance: u64) -> f64 {
        distance as f64
            / f64::from(STRAIGHT)
            / f64::from(self.0.cells())
            / f64::from(TICKS_PER_SECOND)
    }
}

impl From<f64> for Speed {
    fn from(cells_per_second: f64) -> Self {
        Self(Fixed::from_cells(cells_per_second / f64::from(TICKS_PER_SECOND)))
    }
}

impl From<Speed> for f64 {
    fn from(speed: Speed) -> Self {
        let exact = Self::from(speed.0.0) * Self::from(TICKS_PER_SECOND) / Self::from(Fixed::ONE.0);
        shortest_decimal(exact, |written| Speed::from(written) == speed)
    }
}

/// `exact` with as few decimals as still give the same figure when it is read again.
pub(crate) fn shortest_decimal(exact: f64, reads_the_same: impl Fn(f64) -> bool) -> f64 {
    let rounded = [1.0, 1e1, 1e2, 1e3, 1e4].map(|scale: f64| (exact * scale).round() / scale);
    rounded.into_iter().find(|&written| reads_the_same(written)).unwrap_or(exact)
}

/// Reads a length written in cells.
pub(crate) fn cells<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Fixed, D::Error> {
    f64::deserialize(deserializer).map(Fixed::from_cells)
}

/// Reads a decimal as a number of thousandths.
pub(crate) fn thousandths<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<u64, D::Error> {
    f64::deserialize(deserializer).map(|value| (value * 1000.0).round() as u64)
}
