//! How the puzzle on screen stands.

use crate::daily::Medal;
use crate::view::ActiveGame;

/// Lengths of the shortest route, in cells.
#[derive(Clone, Copy)]
pub struct Score {
    pub route: f64,
    /// With nothing built.
    pub open: f64,
    /// `None` while it is being searched for.
    pub par: Option<f64>,
}

impl Score {
    pub fn of(active: &ActiveGame, par: Option<f64>) -> Self {
        let (level, route) = (active.game().level(), active.route_preview.routes().shortest());
        Self { route, open: level.open_route, par }
    }

    pub fn medal(&self) -> Option<Medal> {
        Medal::earned(self.route, self.open, self.par?)
    }
}
