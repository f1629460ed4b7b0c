//! What every weapon has in common.

use std::fmt::Debug;

use serde::{Deserialize, Serialize};

use super::arena::{Arena, Hits};
use super::figure::Figure;
use super::strip::Strip;
use crate::grid::{Area, Cell, Facing, Fixed, Point};
use crate::units::{Speed, Ticks};

/// Ticks between searches, for a machine that has found no target.
const IDLE_TICKS: u32 = 3;

/// One level of one kind of weapon.
pub trait Behaviour: Debug + Send + Sync {
    /// Acts for one tick. Returns the point aimed at, if the weapon fired.
    fn operate(&self, turret: &mut Turret, arena: &mut dyn Arena) -> Option<Point>;

    /// Whether [`operate`](Self::operate) would do nothing but count this `cooldown` down. Saying so is
    /// optional, and saves the call.
    fn is_only_reloading(&self, _cooldown: u32) -> bool {
        false
    }

    /// The range in which the weapon is looking for a creep, if [`operate`](Self::operate) would change nothing but
    /// its target while none is there. Saying so is optional too.
    fn lookout(&self, _cooldown: u32) -> Option<(Fixed, Hits)> {
        None
    }

    /// The name of a figure that is 0, and without which the weapon, or a part of it, can do nothing. Its range
    /// and its reload are checked apart from this.
    fn missing_figure(&self) -> Option<&'static str>;

    fn reach(&self) -> Reach;

    fn reload(&self) -> Ticks;

    /// The weapon's figures, as the player is shown them.
    fn figures(&self, boost: Boost) -> Vec<Figure>;

    /// Whether the weapon uses [`Arena::pick`], so that the player may choose its targeting.
    fn picks_target(&self) -> bool {
        false
    }

    /// What [`Arena::shoot`] fires. Towers that have one act after all those that do not.
    fn projectile(&self, _boost: Boost) -> Option<Projectile> {
        None
    }

    /// How far away the player may set a spot to aim at, if the weapon takes one.
    fn aiming_range(&self) -> Option<Fixed> {
        None
    }

    /// For a weapon that throws: how far it throws a creep of this mass, which is in thousandths.
    fn throw_of(&self, _mass: u64, _boost: Boost) -> Option<Fixed> {
        None
    }

    /// The boost that the weapon gives to the towers that touch it.
    fn boost(&self) -> Boost {
        Boost(0)
    }

    /// Whether the weapon is still acting on creeps, with this many ticks left until it is ready again.
    fn is_holding(&self, _cooldown: u32) -> bool {
        false
    }

    /// Whether a new tower with this weapon should face a pit, given the choice.
    fn faces_pits(&self) -> bool {
        false
    }
}

/// Where a weapon acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Circle {
        radius: Fixed,
    },
    /// A [`Strip`] in front. Such a tower can be turned.
    Strip {
        length: Fixed,
    },
    /// The towers that touch this one.
    Neighbours,
}

impl Reach {
    /// The radius of a circle, or the length of a strip.
    pub const fn length(self) -> Fixed {
        match self {
            Self::Circle { radius } => radius,
            Self::Strip { length } => length,
            Self::Neighbours => Fixed::ZERO,
        }
    }
}

/// Per cent more damage, force and lift, from a neighbour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Boost(pub u8);

impl Boost {
    pub fn damage(self, damage: u32) -> u32 {
        damage * self.factor() / 100
    }

    pub fn force(self, force: Speed) -> Speed {
        Speed(force.0.scaled(self.factor() as i32, 100))
    }

    pub fn mass(self, mass: u64) -> u64 {
        mass * u64::from(self.factor()) / 100
    }

    fn factor(self) -> u32 {
        100 + u32::from(self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Flight {
    /// Follows its target.
    Homing { speed: Speed },
    /// Lands where the target was heading.
    Lobbed { time: Ticks },
}

/// A shot, and what it does where it lands.
#[derive(Clone, Copy, Debug)]
pub struct Projectile {
    pub flight: Flight,
    pub hits: Hits,
    pub damage: u32,
    /// The splash radius. If it is zero, the shot hits only its target.
    pub splash: Fixed,
    /// Per cent off the speed of the creeps that are hit.
    pub slow: u8,
    pub slow_for: Ticks,
}

/// The tower that is being operated. Only a change to `cooldown` is kept.
pub struct Turret {
    pub area: Area,
    pub facing: Facing,
    /// Where the player has aimed the tower.
    pub spot: Option<Cell>,
    pub boost: Boost,
    /// Ticks until the tower can fire.
    pub cooldown: u32,
    /// Whether an idle machine looks for creeps in every tick, because some are fast enough to slip by.
    pub is_alert: bool,
}

impl Turret {
    pub fn centre(&self) -> Point {
        Point::centre(self.area)
    }

    pub fn strip(&self, length: Fixed) -> Strip {
        Strip::in_front_of(self.area, self.facing, length)
    }

    /// Counts a tick off the cooldown, and returns whether the cooldown is over.
    pub const fn cool_down(&mut self) -> bool {
        self.cooldown = self.cooldown.saturating_sub(1);
        self.cooldown == 0
    }

    /// The usual cycle of a machine: once it is ready it tries `strike`, and reloads if that struck.
    pub fn when_ready(
        &mut self,
        reload: Ticks,
        strike: impl FnOnce(&Self) -> Option<Point>,
    ) -> Option<Point> {
        if !self.cool_down() {
            return None;
        }
        let struck = strike(self);
        let idle = if self.is_alert { 1 } else { IDLE_TICKS };
        self.cooldown = if struck.is_some() { reload.0 } else { idle };
        struck
    }
}

/// The first of these figures that is missing.
pub(super) fn first_missing<const N: usize>(
    figures: [(&'static str, bool); N],
) -> Option<&'static str> {
    figures.into_iter().find_map(|(name, is_missing)| is_missing.then_some(name))
}
