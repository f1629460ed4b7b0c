//! A kind of tower, as the rules give it. What its weapon does is in [`crate::weapons`].

use std::sync::Arc;

use serde::Deserialize;

use crate::source::{Checker, Key, path};
use crate::weapons::{Behaviour, Boost, FigureReader, FigureTable, Flight, Hits, Method, Reach};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TowerRules {
    pub name: String,
    /// `0xRRGGBB`, for the tower's shots and figures.
    pub colour: u32,
    pub about: String,
    pub size: i32,
    pub cost: u64,
    /// Whether the tower is a conveyor, which creeps walk over.
    #[serde(default)]
    pub belt: bool,
    /// The weapon as it is written.
    pub weapon: Option<Weapon>,
    /// The name of the tower's picture and sounds: its own, or that of the tower that it is like.
    #[serde(skip)]
    pub picture: String,
    /// Whether the level has given the tower another colour than its picture has.
    #[serde(skip)]
    pub(super) is_recoloured: bool,
    /// The tower's weapon at each level. Empty if it has no weapon.
    #[serde(skip)]
    pub levels: Vec<TowerLevel>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub hits: Hits,
    pub method: Method,
    pub levels: Vec<FigureTable>,
}

#[derive(Clone, Debug)]
pub struct TowerLevel {
    /// The price of reaching this level from the one before.
    pub upgrade: u64,
    pub weapon: Arc<dyn Behaviour>,
}

/// What to do about a figure that a weapon's method does not use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum UnknownFigures {
    Refuse,
    Overlook,
}

impl TowerRules {
    /// Fills in `levels`. `place` is the tower's path in the rules file.
    pub(super) fn read_weapon(
        &mut self,
        place: &[Key],
        unknown: UnknownFigures,
        check: &mut Checker,
    ) {
        let Some(weapon) = &self.weapon else { return };
        self.levels.clear();
        for (index, table) in weapon.levels.iter().enumerate() {
            let place = [place, path!["weapon", "levels", index]].concat();
            let mut figures = FigureReader::new(table, place, check);
            let upgrade = figures.gold("upgrade");
            self.levels.push(TowerLevel {
                upgrade,
                weapon: weapon.method.read(weapon.hits, &mut figures),
            });
            if unknown == UnknownFigures::Refuse {
                figures.refuse_the_rest();
            }
        }
    }

    pub(super) fn disarm(&mut self) {
        self.weapon = None;
        self.levels.clear();
    }

    /// All that it costs to build the tower and bring it to a level that is counted from 0.
    pub fn price_at(&self, level: u8) -> u64 {
        self.cost
            + self.levels.iter().skip(1).take(level.into()).map(|level| level.upgrade).sum::<u64>()
    }

    /// The colour to draw the picture in, if that is not its own.
    pub fn dye(&self) -> Option<u32> {
        self.is_recoloured.then_some(self.colour)
    }

    pub const fn is_armed(&self) -> bool {
        self.weapon.is_some()
    }

    /// The weapon at a level counted from 0, if the tower has a weapon and such a level.
    pub fn weapon(&self, level: u8) -> Option<&dyn Behaviour> {
        Some(&*self.levels.get(usize::from(level))?.weapon)
    }

    /// The price of the level after this one, if there is one.
    pub fn upgrade_from(&self, level: u8) -> Option<u64> {
        Some(self.levels.get(usize::from(level) + 1)?.upgrade)
    }

    /// Which creeps the tower acts on, or `None` if it acts on none.
    pub fn hits(&self) -> Option<Hits> {
        let acts_on_creeps = self.weapon(0)?.reach() != Reach::Neighbours;
        self.weapon.as_ref().filter(|_| acts_on_creeps).map(|weapon| weapon.hits)
    }

    /// How the tower's shots fly, if it fires any.
    pub fn flight(&self) -> Option<Flight> {
        Some(self.weapon(0)?.projectile(Boost(0))?.flight)
    }

    /// Whether the tower's facing matters.
    pub fn faces(&self) -> bool {
        self.belt
            || self.weapon(0).is_some_and(|weapon| matches!(weapon.reach(), Reach::Strip { .. }))
    }

    /// Whether the tower chooses one creep from those in range.
    pub fn picks_target(&self) -> bool {
        self.weapon(0).is_some_and(Behaviour::picks_target)
    }

    /// Whether the player may give the tower a spot to aim at.
    pub fn can_be_aimed(&self) -> bool {
        self.weapon(0).is_some_and(|weapon| weapon.aiming_range().is_some())
    }
}
