//! A weapon's figures as the player is shown them, for the built-in players to reckon with.

use bevy::math::Vec2;

use crate::grid::{Area, Cell, Facing, Point};
use crate::level::{Level, Rules, Tile, TowerKind};
use crate::weapons::{Boost, Figure, Hits, Reach, Stat};

/// The figures of one level of one weapon. Those that it lacks are 0.
#[derive(Clone, Copy)]
pub(super) struct Profile {
    pub reach: Reach,
    pub hits: Option<Hits>,
    pub range: f32,
    pub reload: f32,
    pub damage: f32,
    pub splash: f32,
    pub slow: f32,
    pub slow_for: f32,
    pub hold: f32,
    pub force: f32,
    pub throw: f32,
    pub lift: f32,
    pub most: f32,
    pub boost: f32,
}

impl Profile {
    pub fn of(kind: TowerKind, level: u8, rules: &Rules) -> Option<Self> {
        let weapon = rules[kind].weapon(level)?;
        let figures: Vec<Figure> = weapon.figures(Boost(0));
        let figure = |stat: Stat| {
            figures.iter().find(|figure| figure.stat == stat).map_or(0.0, |figure| figure.value)
        };
        Some(Self {
            reach: weapon.reach(),
            hits: rules[kind].hits_at(level),
            range: figure(Stat::Range),
            reload: weapon.reload().seconds().max(0.02),
            damage: figure(Stat::Damage),
            splash: figure(Stat::Splash),
            slow: figure(Stat::Slow) / 100.0,
            slow_for: weapon.projectile(Boost(0)).map_or(0.0, |shot| shot.slow_for.seconds()),
            hold: figure(Stat::Hold),
            force: figure(Stat::Force),
            throw: figure(Stat::Throw),
            lift: figure(Stat::Lift),
            most: figure(Stat::Creeps),
            boost: figure(Stat::Boost) / 100.0,
        })
    }

    pub fn is_beam(&self) -> bool {
        matches!(self.reach, Reach::Strip { .. }) && self.force == 0.0
    }

    /// Whether the weapon is a frost with no splash.
    pub fn slows_one(&self) -> bool {
        self.slow > 0.0 && self.splash == 0.0
    }

    pub fn is_tractor(&self) -> bool {
        matches!(self.reach, Reach::Circle { .. }) && self.force > 0.0
    }

    /// Whether the weapon moves or stuns creeps.
    pub fn is_machine(&self) -> bool {
        self.force + self.throw + self.hold > 0.0
    }

    /// The pit that a tower with this weapon could throw or push creeps into from `area`, and how far away it is.
    pub fn pit_for(&self, area: Area, facing: Facing, level: &Level) -> Option<(Cell, f32)> {
        let centre = middle(area);
        let is_pit = |cell: &Cell| level.map.tile(*cell) == Tile::Pit;
        if self.throw > 0.0 {
            let reach = self.throw.min(12.0) as i32;
            let around = Area::new(area.corner.offset(-reach, -reach), 2 * reach + area.side);
            let pits =
                around.cells().filter(is_pit).map(|cell| (cell, cell.middle().distance(centre)));
            pits.filter(|&(_, gap)| gap < self.throw).min_by(|a, b| a.1.total_cmp(&b.1))
        } else if self.force > 0.0 && matches!(self.reach, Reach::Strip { .. }) {
            let ahead = |gap: u8| {
                let distance: f32 = area.side as f32 / 2.0 + f32::from(gap) + 0.5;
                (Cell::containing(centre + heading(facing) * distance), f32::from(gap))
            };
            let first_obstacle = (0..6)
                .map(ahead)
                .find(|(cell, _)| matches!(level.map.tile(*cell), Tile::Rock | Tile::Pit));
            first_obstacle.filter(|(cell, _)| is_pit(cell))
        } else {
            None
        }
    }
}

pub(super) fn middle(area: Area) -> Vec2 {
    let Point { x, y } = Point::centre(area);
    Vec2::new(x.cells(), y.cells())
}

pub(super) fn heading(facing: Facing) -> Vec2 {
    let (x, y) = facing.direction().offset();
    Vec2::new(x as f32, y as f32)
}
