//! What a built-in player means to do. A move becomes an order only when its turn comes, since a tower's id is not
//! known before it has been built.

use crate::grid::Cell;
use crate::level::{Level, TowerKind};
use crate::session::Site;
use crate::sim::{Order, Simulation, TowerChange};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Move {
    Build(Site),
    Change(Cell, TowerChange),
    SendWave,
    /// One of [`Level::sends`].
    Send(usize),
}

impl Move {
    pub fn build(kind: TowerKind, corner: Cell, game: &Simulation) -> Self {
        Self::Build(Site::new(kind, corner, game.rules()))
    }

    /// `None` if the move cannot be made now. These players do not wait for a creep to pass: they build elsewhere.
    pub fn order(self, game: &Simulation) -> Option<Order> {
        match self {
            Self::Build(Site { kind, area, facing }) => {
                let (rules, at) = (&game.rules()[kind], area.corner);
                let is_clear: bool = rules.belt || !game.is_occupied(area);
                is_clear.then(|| Order::Place {
                    tower: rules.name.clone(),
                    at,
                    facing,
                    stroke: None,
                })
            }
            Self::Change(cell, change) => game.change_at(cell, change),
            Self::SendWave => Some(Order::SendWave),
            Self::Send(index) => Some(Order::send(&game.level().sends()[index].name)),
        }
    }

    pub const fn cell(self) -> Option<Cell> {
        match self {
            Self::Build(site) => Some(site.area.corner),
            Self::Change(cell, _) => Some(cell),
            Self::SendWave | Self::Send(_) => None,
        }
    }

    /// Where the move spends or gains gold, if it does.
    pub const fn trades_at(self) -> Option<Cell> {
        match self {
            Self::Build(site) => Some(site.area.corner),
            Self::Change(cell, TowerChange::Sell | TowerChange::Upgrade | TowerChange::Fork) => {
                Some(cell)
            }
            Self::Change(..) | Self::SendWave | Self::Send(_) => None,
        }
    }
}

/// The cheapest tower that closes one cell.
pub(super) fn cheapest_wall(level: &Level) -> Option<TowerKind> {
    let rules = &level.rules;
    let walls = level.towers.iter().filter(|&&kind| rules[kind].size == 1 && !rules[kind].belt);
    walls.min_by_key(|&&kind| rules[kind].cost).copied()
}
