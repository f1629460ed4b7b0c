//! A weapon's figures, as the player is shown them.

use crate::grid::Fixed;
use crate::units::{Speed, Ticks, UNIT_MASS};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    /// Figures with one label are compared across towers, and more is better.
    pub label: &'static str,
    pub value: f32,
    pub unit: Unit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Whole,
    Decimal,
    PerCent,
    Seconds,
    PerSecond,
}

impl Figure {
    pub const fn damage(damage: u32) -> Self {
        Self { label: "Damage", value: damage as f32, unit: Unit::Whole }
    }

    pub fn length(label: &'static str, length: Fixed) -> Self {
        Self { label, value: length.cells(), unit: Unit::Decimal }
    }

    /// `mass` is in thousandths.
    pub fn mass(label: &'static str, mass: u64) -> Self {
        Self { label, value: mass as f32 / UNIT_MASS as f32, unit: Unit::Decimal }
    }

    pub fn rate(reload: Ticks) -> Self {
        let value = if reload.0 > 0 { 1.0 / reload.seconds() } else { 0.0 };
        Self { label: "Rate", value, unit: Unit::PerSecond }
    }

    pub fn force(force: Speed) -> Self {
        Self { label: "Force", value: force.cells_per_second(), unit: Unit::Decimal }
    }

    pub fn hold(time: Ticks) -> Self {
        Self { label: "Holds", value: time.seconds(), unit: Unit::Seconds }
    }

    pub const fn creeps(most: usize) -> Self {
        Self { label: "Creeps", value: most as f32, unit: Unit::Whole }
    }

    pub fn share(label: &'static str, per_cent: u8) -> Self {
        Self { label, value: per_cent.into(), unit: Unit::PerCent }
    }

    /// The value with its unit, such as "35%".
    pub fn text(&self) -> String {
        let value = self.value;
        match self.unit {
            Unit::Whole => value.to_string(),
            Unit::Decimal => format!("{value:.1}"),
            Unit::PerCent => format!("{value}%"),
            Unit::Seconds => format!("{value:.1} s"),
            Unit::PerSecond => format!("{value:.1}/s"),
        }
    }
}
