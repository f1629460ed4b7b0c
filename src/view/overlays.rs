//! What the interface wants shown on the board.

use bevy::prelude::*;

use crate::grid::Cell;
use crate::session::Site;

/// The interface writes this, and the view draws it.
#[derive(Resource, Default)]
pub struct Overlays {
    /// A cell of the selected tower.
    pub selected: Option<Cell>,
    pub hovered: Option<Cell>,
    /// Whether the next click picks the selected catapult's spot.
    pub aiming: bool,
    /// Builds that wait for creeps to pass.
    pub ghosts: Vec<Site>,
    /// Builds that the level suggests.
    pub suggestions: Vec<Site>,
    /// Whether the whole field is shown, as contours and arrows.
    pub field: bool,
    pub heat: bool,
    /// Where the keyboard's cursor is.
    pub cursor: Option<Cell>,
    /// Whether nothing is to move but what has to.
    pub is_calm: bool,
}

impl Overlays {
    /// In seconds, for motion that is only ornament.
    pub fn clock(&self, time: &Time) -> f32 {
        if self.is_calm { 0.0 } else { time.elapsed_secs_wrapped() }
    }
}
