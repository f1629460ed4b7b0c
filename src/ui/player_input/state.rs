//! What the player holds, has selected and points at.

use bevy::prelude::*;

use crate::grid::{Cell, Facing};
use crate::level::TowerKind;
use crate::session::Site;
use crate::view::BoardCamera;

#[derive(Clone, Copy)]
pub(super) enum Drag {
    /// Drawing a line of towers.
    Line { first: Site, pressed_at: Vec2, moved: bool },
    /// Holding the board, to pan it.
    Grab { pressed_at: Vec2, moved: bool },
}

#[derive(Resource, Default)]
pub struct PlayerInput {
    pub tool: Option<TowerKind>,
    /// Whether the latest press was by touch.
    pub finger: bool,
    pub(super) selected: Option<Cell>,
    /// The direction that the player has turned the tower in hand. With `None`, each site has its
    /// own default.
    pub(super) facing: Option<Facing>,
    /// Whether the next click picks the selected catapult's spot.
    pub(super) aiming: bool,
    pub(super) pointer: Option<Vec2>,
    /// The keyboard's cursor. While there is one, it replaces the mouse pointer.
    pub(super) cursor: Option<Cell>,
    /// A finger cannot hover, so a first tap leaves a preview here and a second builds it.
    pub(super) tapped: Option<Site>,
    pub(super) drag: Option<Drag>,
    /// The level's suggestions that are still open.
    pub(super) suggestions: Vec<Site>,
    /// A cell to explain although it is not hovered: one that was tapped, or a stop in the list of a tour.
    pub(super) indicated: Option<Cell>,
    /// Whether the next press on the board is a ping.
    pub is_pinging: bool,
    /// A ping that has yet to be sent, in cells.
    pub(super) ping: Option<Vec2>,
}

impl PlayerInput {
    pub const fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Whether a line is being drawn, and the pointer has left the board. Letting go there builds nothing.
    pub fn is_abandoning(&self, camera: &BoardCamera) -> bool {
        matches!(self.drag, Some(Drag::Line { .. })) && self.pointed_at(camera).is_none()
    }

    /// Where on the board the player points, in cells.
    pub fn pointed_at(&self, camera: &BoardCamera) -> Option<Vec2> {
        self.pointer
            .filter(|&pixel| camera.viewport.contains(pixel))
            .map(|pixel| camera.to_board(pixel))
    }

    pub const fn take_ping(&mut self) -> Option<Vec2> {
        self.ping.take()
    }

    pub(super) const fn is_empty(&self) -> bool {
        self.drag.is_none() && self.tool.is_none() && self.selected.is_none() && !self.is_pinging
    }

    pub(super) fn cancel(&mut self) {
        if self.drag.is_some() {
            self.drag = None;
        } else if self.is_pinging {
            self.is_pinging = false;
        } else if self.aiming {
            self.aiming = false;
        } else {
            self.tool = None;
            self.tapped = None;
            self.selected = None;
        }
    }
}
