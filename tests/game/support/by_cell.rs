//! The orders that name a tower by a cell. Only a file can give one, so the tests write them as a file would.

use longway::grid::{Cell, Facing};
use longway::sim::{Order, Targeting};
use serde::Serialize;

#[derive(Clone, Serialize)]
pub enum ByCell {
    Build { tower: String, at: Cell },
    Sell { at: Cell },
    Upgrade { at: Cell },
    Fork { at: Cell },
    Target { at: Cell, choice: Targeting },
    Turn { at: Cell, facing: Facing },
    Aim { at: Cell, spot: Option<Cell> },
}

impl ByCell {
    pub fn order(self) -> Order {
        ron::from_str(&ron::to_string(&self).unwrap()).unwrap()
    }
}
