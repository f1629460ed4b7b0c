//! A place where a tower may be built, and a line of them.

use crate::field::Ground;
use crate::grid::{Area, Cell, Facing};
use crate::level::{Rules, Suggestion, TowerKind};
use crate::sim::{BuildSite, Simulation};

/// A tower that has not been built yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    pub kind: TowerKind,
    pub area: Area,
    /// The way that the tower will face, if the player has chosen one.
    pub facing: Option<Facing>,
}

impl Site {
    pub fn new(kind: TowerKind, corner: Cell, rules: &Rules) -> Self {
        Self { kind, area: Area::new(corner, rules[kind].size), facing: None }
    }

    pub fn suggested(Suggestion { kind, at, facing }: Suggestion, rules: &Rules) -> Self {
        Self { facing, ..Self::new(kind, at, rules) }
    }

    /// Whether no tower stands on any of its cells.
    pub fn is_vacant(&self, game: &Simulation) -> bool {
        self.area.cells().all(|cell| game.tower_at(cell).is_none())
    }

    /// The site must be on the board.
    pub fn facing_in(&self, game: &Simulation) -> Facing {
        self.facing.unwrap_or_else(|| game.default_facing(self.kind, self.area))
    }

    pub fn ground_in(&self, game: &Simulation) -> Ground {
        let rules = &game.rules()[self.kind];
        if rules.belt {
            game.level().ground_under(rules, self.facing_in(game))
        } else {
            Ground::SOLID
        }
    }
}

/// Sites like `first`, side by side from it towards `to`, in the nearest of the eight directions.
pub fn line(first: Site, to: Cell) -> Vec<Site> {
    let Area { corner, side } = first.area;
    let (dx, dy) = (to.x - corner.x, to.y - corner.y);
    let step = |along: i32, across: i32| {
        if 5 * along.abs() > 2 * across.abs() { along.signum() * side } else { 0 }
    };
    let count = (dx.abs().max(dy.abs()) + (side - 1) / 2) / side + 1;
    (0..count)
        .map(|i| Site {
            area: Area::new(corner.offset(i * step(dx, dy), i * step(dy, dx)), side),
            ..first
        })
        .collect()
}

impl From<BuildSite> for Site {
    fn from(BuildSite { kind, area, facing }: BuildSite) -> Self {
        Self { kind, area, facing: Some(facing) }
    }
}
