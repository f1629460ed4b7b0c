//! The figures of a kind of tower. `assets/rules.ron` says what each means for each method.

use serde::Deserialize;

use super::units::{Speed, Ticks, cells, thousandths};
use crate::grid::Fixed;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TowerRules {
    pub name: String,
    /// `0xRRGGBB`, for its shots and its figures.
    pub colour: u32,
    pub about: String,
    pub size: i32,
    pub cost: u64,
    /// It is a conveyor, which creeps walk over.
    #[serde(default)]
    pub belt: bool,
    pub weapon: Option<Weapon>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub hits: Hits,
    pub method: Method,
    pub levels: Vec<WeaponLevel>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Hits {
    Ground,
    Air,
    Both,
}

impl Hits {
    pub const fn reaches(self, airborne: bool) -> bool {
        matches!((self, airborne), (Self::Both, _) | (Self::Air, true) | (Self::Ground, false))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Method {
    Shoot(Flight),
    Throw,
    Pull,
    Push,
    Beam,
    Bash,
    Boost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Flight {
    /// Follows its target.
    Homing { speed: Speed },
    /// Lands where the target was heading.
    Lobbed { time: Ticks },
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WeaponLevel {
    /// The price of reaching this level from the one before.
    pub upgrade: u64,
    pub damage: u32,
    #[serde(deserialize_with = "cells")]
    pub range: Fixed,
    pub reload: Ticks,
    #[serde(deserialize_with = "cells")]
    pub splash: Fixed,
    /// Per cent.
    pub slow: u8,
    pub slow_for: Ticks,
    /// The speed that it gives a creep of mass 1.
    pub force: Speed,
    #[serde(deserialize_with = "cells")]
    pub throw: Fixed,
    /// The greatest mass that is thrown the whole way, in thousandths.
    #[serde(deserialize_with = "thousandths")]
    pub lift: u64,
    /// How long it pulls or stuns.
    pub hold: Ticks,
    /// How many creeps it moves or stuns at once.
    pub most: usize,
    /// Per cent.
    pub boost: u8,
}

impl WeaponLevel {
    /// As a neighbour's boost of `share` per cent makes it.
    pub fn boosted(&self, share: u8) -> Self {
        let factor = 100 + u32::from(share);
        Self {
            damage: self.damage * factor / 100,
            force: Speed(self.force.0.scaled(factor as i32, 100)),
            lift: self.lift * u64::from(factor) / 100,
            ..self.clone()
        }
    }
}

impl TowerRules {
    /// The weapon's figures at a level counted from 0, if it has a weapon and such a level.
    pub fn at_level(&self, level: u8) -> Option<&WeaponLevel> {
        self.weapon.as_ref()?.levels.get(usize::from(level))
    }

    pub fn method(&self) -> Option<Method> {
        self.weapon.as_ref().map(|weapon| weapon.method)
    }

    pub fn flight(&self) -> Option<Flight> {
        if let Method::Shoot(flight) = self.method()? { Some(flight) } else { None }
    }

    /// Whether it matters which way it faces.
    pub fn faces(&self) -> bool {
        self.belt || matches!(self.method(), Some(Method::Push | Method::Beam))
    }

    /// Whether it chooses one creep from those in range.
    pub fn picks(&self) -> bool {
        matches!(self.method(), Some(Method::Shoot(_) | Method::Throw))
    }
}
