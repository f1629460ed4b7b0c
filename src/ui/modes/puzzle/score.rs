//! How the puzzle on screen stands.

use crate::daily::Medal;
use crate::view::ActiveGame;

/// Lengths of the shortest route, in cells.
pub struct Score {
    pub route: f64,
    /// With nothing built.
    pub open: f64,
    pub par: f64,
}

impl Score {
    pub fn of(active: &ActiveGame) -> Self {
        let (level, route) = (active.game().level(), active.route_preview.routes().shortest());
        Self { route, open: level.open_route, par: level.par.unwrap_or(level.open_route) }
    }

    pub fn medal(&self) -> Option<Medal> {
        Medal::earned(self.route, self.open, self.par)
    }
}
