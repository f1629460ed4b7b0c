//! A kind of tower, as the rules give it. What its weapon does is in [`crate::weapons`].

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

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
    /// The second form of the top level. As a tower's level, it has the number after the top's.
    #[serde(skip)]
    pub(super) second_top: Option<TowerLevel>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub hits: Hits,
    pub method: Method,
    pub levels: Vec<FigureTable>,
    pub fork: Option<Fork>,
}

/// A second form of a weapon's top level, which the player may buy in place of the first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fork {
    /// What the first form and the second are called.
    pub names: (String, String),
    /// How the second differs.
    #[serde(default)]
    pub about: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hits: Option<Hits>,
    pub figures: FigureTable,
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
        let mut read = |table: &FigureTable, hits: Hits, within: &[Key]| {
            let mut figures = FigureReader::new(table, [place, within].concat(), check);
            let upgrade = figures.gold("upgrade");
            let level = TowerLevel { upgrade, weapon: weapon.method.read(hits, &mut figures) };
            if unknown == UnknownFigures::Refuse {
                figures.refuse_the_rest();
            }
            level
        };
        let levels = weapon.levels.iter().enumerate();
        self.levels = levels
            .map(|(index, table)| read(table, weapon.hits, path!["weapon", "levels", index]))
            .collect();
        let fork = weapon.fork.as_ref().filter(|_| weapon.levels.len() > 1);
        self.second_top = fork.map(|fork| {
            read(
                &fork.figures,
                fork.hits.unwrap_or(weapon.hits),
                path!["weapon", "fork", "figures"],
            )
        });
    }

    pub(super) fn disarm(&mut self) {
        self.weapon = None;
        self.levels.clear();
        self.second_top = None;
    }

    /// All that it costs to build the tower and bring it to a level that is counted from 0.
    pub fn price_at(&self, level: u8) -> u64 {
        let upgrades = self.levels_up_to(level).skip(1).filter_map(|level| self.level(level));
        self.cost + upgrades.map(|level| level.upgrade).sum::<u64>()
    }

    /// The levels that a tower passes through on its way to `level`, and that one.
    pub fn levels_up_to(&self, level: u8) -> impl Iterator<Item = u8> + use<> {
        (0..self.rank(level)).chain([level])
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
        Some(&*self.level(level)?.weapon)
    }

    pub fn level(&self, level: u8) -> Option<&TowerLevel> {
        let second_top =
            self.second_top.as_ref().filter(|_| usize::from(level) == self.levels.len());
        self.levels.get(usize::from(level)).or(second_top)
    }

    /// The levels that a tower can be upgraded to from this one: none, one or, below a fork, two.
    pub fn upgrades_from(&self, level: u8) -> Range<u8> {
        let choices = match self.levels.len().saturating_sub(usize::from(level) + 1) {
            0 => 0,
            1 if self.second_top.is_some() => 2,
            _ => 1,
        };
        level + 1..level + 1 + choices
    }

    pub fn fork(&self) -> Option<&Fork> {
        self.weapon.as_ref()?.fork.as_ref().filter(|_| self.second_top.is_some())
    }

    /// The name of a form of the top level, if that forks.
    pub fn form_name(&self, level: u8) -> Option<&str> {
        let (first, second) = &self.fork()?.names;
        let form = (usize::from(level) + 1).checked_sub(self.levels.len())?;
        [first, second].get(form).map(|name| name.as_str())
    }

    /// How many upgrades it takes to reach a level.
    pub fn rank(&self, level: u8) -> u8 {
        level.min(self.levels.len().saturating_sub(1) as u8)
    }

    /// As [`hits`](Self::hits), for one level. A fork may hit other creeps than the rest.
    pub fn hits_at(&self, level: u8) -> Option<Hits> {
        let shot = self.weapon(level)?.projectile(Boost(0));
        shot.map(|shot| shot.hits).or(self.hits())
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
