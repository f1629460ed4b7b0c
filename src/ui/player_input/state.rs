//! What the player holds, has selected and points at.

use bevy::prelude::*;

use crate::grid::{Cell, Facing};
use crate::level::TowerKind;
use crate::session::Site;
use crate::ui::pointer::BoardPointer;
use crate::view::BoardCamera;

/// A place on the board that the player means.
#[derive(Clone, Copy)]
pub(super) enum Target {
    /// By the mouse or a finger, in cells.
    Point(Vec2),
    /// By the keyboard's cursor.
    Cell(Cell),
}

impl Target {
    pub fn cell(self) -> Cell {
        self.corner(1)
    }

    /// The top-left cell of a tower that is centred here, as nearly as can be.
    pub fn corner(self, side: i32) -> Cell {
        match self {
            Self::Point(at) => Cell::containing(at - (side - 1) as f32 / 2.0),
            Self::Cell(cell) => cell.offset(-(side - 1) / 2, -(side - 1) / 2),
        }
    }

    fn position(self) -> Vec2 {
        match self {
            Self::Point(at) => at,
            Self::Cell(cell) => cell.middle(),
        }
    }
}

/// A press that has not been let go, or a line that the keyboard is drawing.
#[derive(Clone, Copy)]
pub(super) struct Drag {
    pub from: Target,
    /// The first tower of a line. With none, the press selects or pans.
    pub first: Option<Site>,
    pub has_moved: bool,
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
    pub(super) pointer: BoardPointer,
    /// The keyboard's cursor. While there is one, the pointer is ignored.
    pub(super) cursor: Option<Cell>,
    /// A finger cannot hover, so a first tap leaves a preview here and a second builds it.
    pub(super) tapped: Option<Site>,
    pub(super) drag: Option<Drag>,
    /// The suggestions that are still open.
    pub(super) suggestions: Vec<Site>,
    /// A cell to explain although it is not hovered: one that was tapped, or a stop in the list of a tour.
    pub(super) indicated: Option<Cell>,
    /// What the mode [says](crate::ui::game::Mode::is_only_building).
    pub(super) is_only_building: bool,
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
        self.drag.is_some_and(|drag| drag.first.is_some()) && self.target(camera).is_none()
    }

    /// Where on the board the player points, in cells.
    pub fn pointed_at(&self, camera: &BoardCamera) -> Option<Vec2> {
        self.target(camera).map(Target::position)
    }

    pub(super) fn target(&self, camera: &BoardCamera) -> Option<Target> {
        let point = || self.pointer.position_in_view(camera).map(Target::Point);
        self.cursor.map(Target::Cell).or_else(point)
    }

    /// The target, unless it is being pressed. A finger cannot hover.
    pub(super) fn hovered(&self, camera: &BoardCamera) -> Option<Target> {
        self.target(camera).filter(|_| !self.finger && self.drag.is_none())
    }

    pub(super) const fn end_drag(&mut self) {
        self.drag = None;
        self.pointer.is_grabbing = false;
    }

    pub const fn take_ping(&mut self) -> Option<Vec2> {
        self.ping.take()
    }

    pub(super) const fn is_empty(&self) -> bool {
        self.drag.is_none() && self.tool.is_none() && self.selected.is_none() && !self.is_pinging
    }

    pub(super) fn cancel(&mut self) {
        if self.drag.is_some() {
            self.end_drag();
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
