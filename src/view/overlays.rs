//! What the interface wants shown on the board.

use bevy::prelude::*;

use crate::grid::{Area, Cell};
use crate::session::{HintedTower, Site};

/// The interface writes this, and the view draws it.
#[derive(Resource, Default)]
pub struct Overlays {
    /// A cell of the selected tower.
    pub selected: Option<Cell>,
    pub hovered: Option<Cell>,
    /// The cell to explain: one that is hovered or tapped, or a stop that is pointed at in the list.
    pub pointed: Option<Cell>,
    /// Whether the next click picks the selected catapult's spot.
    pub aiming: bool,
    /// Builds that wait for creeps to pass, and build orders that are still pending.
    pub ghosts: Vec<Site>,
    /// The towers that a pending order is about to change or sell.
    pub changing: Vec<Area>,
    /// Builds that the level or a hint suggests.
    pub suggestions: Vec<Site>,
    /// What is left of a hint, and the route that it leads to.
    pub hinted_towers: Vec<HintedTower>,
    pub hinted_route: Vec<Cell>,
    /// Whether the whole field is shown, as contours and arrows.
    pub field: bool,
    /// The index of the destination whose field and repair are shown.
    pub destination: usize,
    pub heat: bool,
    /// Whether the board is being played, and is neither being edited nor behind a menu.
    pub is_in_play: bool,
    /// Where the keyboard's cursor is.
    pub cursor: Option<Cell>,
    /// Whether reduced motion is on, which stops decorative movement.
    pub is_calm: bool,
}
