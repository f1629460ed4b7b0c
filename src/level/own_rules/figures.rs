//! Each number that a level's `rules` can change, with its range. The editor's forms list them from here.
//!
//! The ranges keep the simulation's arithmetic from overflowing. They are far beyond anything playable.

use std::ops::RangeInclusive;

use crate::grid::Fixed;
use crate::level::creeps::{Boss, Brood, Healing};
use crate::level::schema::{
    BossFile, BroodFile, CreepFile, HealingFile, PhysicsFile, PowerFile, RulesFile, TowerFile,
};
use crate::level::{CreepRules, Physics, Power, Rules, TowerRules};
use crate::source::{Checker, Key, path};
use crate::units::{Speed, Ticks, shortest_decimal};

const HOUR: f64 = 3600.0;
/// A little over a tick, in seconds.
const TICK: f64 = 0.02;
const MILLION: f64 = 1e6;
const BILLION: f64 = 1e9;

/// A number that is written in a `File`, and changes a field of `Target`.
pub struct Adjustable<File, Target> {
    pub name: &'static str,
    pub range: RangeInclusive<f64>,
    pub is_whole: bool,
    pub written: fn(&mut File) -> &mut Option<f64>,
    pub get: fn(&Target) -> f64,
    set: fn(&mut Target, f64),
}

/// Changes `target` by each of `figures` that `file` gives. `place` is the path to `file`.
pub(super) fn adjust<File, Target>(
    figures: &[Adjustable<File, Target>],
    file: &mut File,
    target: &mut Target,
    place: &[Key],
    check: &mut Checker,
) {
    for figure in figures {
        let Some(value) = *(figure.written)(file) else { continue };
        let (place, range) = ([place, path![figure.name]].concat(), figure.range.clone());
        let value = if figure.is_whole {
            check.whole(&place, value, *range.start() as u32..=*range.end() as u32).into()
        } else {
            check.decimal(&place, value, range)
        };
        (figure.set)(target, value);
    }
}

/// A type that the rules hold a number in.
trait Held: Copy {
    const IS_WHOLE: bool = false;
    fn from_written(value: f64) -> Self;
    fn written(self) -> f64;
}

macro_rules! held_whole {
    ($($type:ty),*) => {$(
        impl Held for $type {
            const IS_WHOLE: bool = true;
            fn from_written(value: f64) -> Self {
                value as Self
            }
            fn written(self) -> f64 {
                self as f64
            }
        }
    )*};
}
held_whole!(u8, u32, u64, i32);

macro_rules! held_by_conversion {
    ($($type:ty),*) => {$(
        impl Held for $type {
            fn from_written(value: f64) -> Self {
                value.into()
            }
            fn written(self) -> f64 {
                self.into()
            }
        }
    )*};
}
held_by_conversion!(f64, Ticks, Speed);

impl Held for f32 {
    fn from_written(value: f64) -> Self {
        value as Self
    }

    fn written(self) -> f64 {
        shortest_decimal(self.into(), |value| value as Self == self)
    }
}

impl Held for Fixed {
    fn from_written(value: f64) -> Self {
        Self::from_cells(value)
    }

    fn written(self) -> f64 {
        shortest_decimal(self.cells().into(), |value| Self::from_cells(value) == self)
    }
}

/// A row for the field that has this name and type, both in the file and in the rules.
macro_rules! figure {
    ($name:ident: thousandths, $range:expr) => {
        Adjustable {
            name: stringify!($name),
            range: $range,
            is_whole: false,
            written: |file| &mut file.$name,
            get: |target| target.$name as f64 / 1000.0,
            set: |target, value| target.$name = (value * 1000.0).round() as u64,
        }
    };
    ($name:ident: $type:ty, $range:expr) => {
        Adjustable {
            name: stringify!($name),
            range: $range,
            is_whole: <$type>::IS_WHOLE,
            written: |file| &mut file.$name,
            get: |target| target.$name.written(),
            set: |target, value| target.$name = <$type>::from_written(value),
        }
    };
}

pub const GENERAL: &[Adjustable<RulesFile, Rules>] = &[
    figure!(gold: u32, 0.0..=BILLION),
    figure!(lives: u32, 1.0..=MILLION),
    figure!(every: f64, 0.0..=HOUR),
    figure!(rest: Ticks, 0.0..=HOUR),
    figure!(repair_time: Ticks, TICK..=HOUR),
    figure!(refund: u64, 0.0..=100.0),
    figure!(undo_grace: Ticks, 0.0..=HOUR),
    figure!(early_gold: thousandths, 0.0..=10.0 * MILLION),
    figure!(early_score: u64, 0.0..=10.0 * MILLION),
    figure!(life_score: u64, 0.0..=10.0 * MILLION),
    figure!(least_damage: u32, 0.0..=10.0 * MILLION),
    figure!(foresight: u8, 0.0..=100.0),
    figure!(restless: Ticks, 1.0..=HOUR),
    figure!(easy: u32, 1.0..=10_000.0),
    figure!(hard: u32, 1.0..=10_000.0),
    figure!(hard_refund: u8, 0.0..=100.0),
    figure!(hard_pace: u8, 1.0..=100.0),
];

pub const PHYSICS: &[Adjustable<PhysicsFile, Physics>] = &[
    figure!(friction: Speed, 0.0..=300.0),
    figure!(least_knock: Speed, 0.0..=300.0),
    figure!(impact: u32, 0.0..=10_000.0),
    figure!(belt: Speed, 0.0..=20.0),
    figure!(ramp: Fixed, 0.0..=200.0),
    figure!(grip: u32, 0.0..=4.0 * BILLION),
    figure!(daze: Ticks, 0.0..=HOUR),
    figure!(patience: Ticks, TICK..=HOUR),
];

pub const BOSS: &[Adjustable<BossFile, Boss>] = &[
    figure!(health: u32, 1.0..=10_000.0),
    figure!(mass: u64, 1.0..=10_000.0),
    figure!(speed: u8, 1.0..=255.0),
    figure!(size: f32, 0.1..=10.0),
    figure!(reward: u64, 0.0..=10_000.0),
    figure!(lives: u32, 0.0..=10_000.0),
];

pub const TOWER: &[Adjustable<TowerFile, TowerRules>] =
    &[figure!(cost: u64, 0.0..=BILLION), figure!(size: i32, 1.0..=16.0)];

pub const CREEP: &[Adjustable<CreepFile, CreepRules>] = &[
    figure!(health: u32, 1.0..=10.0 * MILLION),
    figure!(speed: Speed, 0.06..=300.0),
    figure!(mass: thousandths, 0.001..=10_000.0),
    figure!(size: f32, 0.1..=100.0),
    figure!(armour: u32, 0.0..=10.0 * MILLION),
    figure!(bounty: u64, 0.0..=10.0 * MILLION),
    figure!(score: u64, 0.0..=10.0 * MILLION),
    figure!(lives: u32, 0.0..=MILLION),
];

pub const BROOD: &[Adjustable<BroodFile, Brood>] = &[figure!(count: u32, 1.0..=100.0)];

pub const HEALING: &[Adjustable<HealingFile, Healing>] =
    &[figure!(share: u8, 1.0..=100.0), figure!(range: Fixed, 0.0..=200.0)];

pub const POWER: &[Adjustable<PowerFile, Power>] =
    &[figure!(every: u32, 1.0..=HOUR), figure!(range: Fixed, 0.0..=20.0)];
