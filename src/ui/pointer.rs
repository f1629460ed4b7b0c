//! Turns what a mouse or a finger does in the window into what it does on the board, and moves the camera.
//!
//! Each action is translated in its turn, so a click that follows a zoom within one frame still finds its cell.

use bevy::prelude::*;

use super::action::ViewAction;
use crate::view::BoardCamera;

/// A press that strays less than this, in logical pixels, is a click or a tap.
const SLOP: f32 = 9.0;
/// How far from its middle a fingertip reaches, likewise.
const FINGER_RADIUS: f32 = 14.0;

/// Positions and lengths are in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BoardAction {
    /// `is_drag` once a press has strayed too far to be a click.
    Move {
        is_drag: bool,
    },
    Click(Vec2),
    Touch {
        at: Vec2,
        radius: f32,
    },
    Release,
    Abort,
}

#[derive(Default)]
pub struct BoardPointer {
    pixel: Option<Vec2>,
    pressed_at: Option<Vec2>,
    is_drag: bool,
    /// Whether the present press holds the board, so that dragging pans it.
    pub is_grabbing: bool,
}

impl BoardPointer {
    /// Where on the board the pointer is, even if that lies under a panel.
    pub fn position(&self, camera: &BoardCamera) -> Option<Vec2> {
        self.pixel.map(|pixel| camera.to_board(pixel))
    }

    /// The same, unless the pointer has left the board's part of the window.
    pub fn position_in_view(&self, camera: &BoardCamera) -> Option<Vec2> {
        self.position(camera).filter(|_| self.pixel.is_some_and(|at| camera.viewport.contains(at)))
    }

    /// Keeps track of the pointer while the board is covered.
    pub fn follow(&mut self, action: ViewAction) {
        if let ViewAction::Point(pixel) = action {
            *self = Self { pixel, ..default() };
        }
    }

    pub fn apply(&mut self, action: ViewAction, camera: &mut BoardCamera) -> Option<BoardAction> {
        match action {
            ViewAction::Pan(pixels) => camera.pan(pixels),
            ViewAction::Zoom { factor, around } => camera.zoom(factor, around),
            ViewAction::Fit => camera.fit(),
            ViewAction::Point(pixel) => {
                self.move_to(pixel, camera);
                return Some(BoardAction::Move { is_drag: self.is_drag });
            }
            ViewAction::Press { at: pixel, is_finger } => {
                *self = Self { pixel: Some(pixel), pressed_at: Some(pixel), ..default() };
                let (at, radius) = (camera.to_board(pixel), FINGER_RADIUS / camera.scale());
                return Some(if is_finger {
                    BoardAction::Touch { at, radius }
                } else {
                    BoardAction::Click(at)
                });
            }
            ViewAction::Release | ViewAction::Abort => {
                *self = Self { pixel: self.pixel, ..default() };
                let is_released: bool = action == ViewAction::Release;
                return Some(if is_released { BoardAction::Release } else { BoardAction::Abort });
            }
        }
        None
    }

    fn move_to(&mut self, pixel: Option<Vec2>, camera: &mut BoardCamera) {
        let previous: Option<Vec2> = std::mem::replace(&mut self.pixel, pixel);
        let (Some(pixel), Some(pressed_at)) = (pixel, self.pressed_at) else { return };
        let from: Vec2 = previous.filter(|_| self.is_drag).unwrap_or(pressed_at);
        self.is_drag |= pixel.distance(pressed_at) > SLOP;
        if self.is_drag && self.is_grabbing {
            camera.pan(pixel - from);
        }
    }
}
