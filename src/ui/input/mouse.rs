//! The left button builds and selects. The others pan when dragged, a right click cancels, and a middle click pings.

use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::prelude::*;

use crate::ui::action::{Action, PlayAction, ViewAction};

/// A right press that travels less than this, in logical pixels, is a click.
const SLOP: f32 = 6.0;

#[derive(Default)]
pub(super) struct Mouse {
    at: Vec2,
    /// Whether the left button is down after a press on the board.
    pressing: bool,
    /// While the right or middle button is down, how far the mouse has dragged.
    panned: Option<f32>,
}

impl Mouse {
    pub fn moved(&mut self, to: Vec2, views: &mut Vec<ViewAction>) {
        let from = std::mem::replace(&mut self.at, to);
        if let Some(panned) = &mut self.panned {
            *panned += from.distance(to);
            views.push(ViewAction::Pan(to - from));
        }
        views.push(ViewAction::Point(Some(to)));
    }

    pub fn left(&self) -> Option<ViewAction> {
        (!self.pressing).then_some(ViewAction::Point(None))
    }

    pub fn button(&mut self, input: &MouseButtonInput, board: Rect) -> Option<Action> {
        match (input.button, input.state.is_pressed()) {
            (_, true) if !board.contains(self.at) => None,
            (MouseButton::Left, true) => {
                self.pressing = true;
                Some(ViewAction::Press { at: self.at, is_finger: false }.into())
            }
            (MouseButton::Left, false) => {
                std::mem::take(&mut self.pressing).then_some(ViewAction::Release.into())
            }
            (MouseButton::Right | MouseButton::Middle, true) => {
                self.panned = Some(0.0);
                None
            }
            (MouseButton::Right, _) => {
                (self.panned.take()? < SLOP).then_some(PlayAction::Cancel.into())
            }
            (MouseButton::Middle, _) => {
                (self.panned.take()? < SLOP).then_some(PlayAction::Ping.into())
            }
            _ => None,
        }
    }

    /// `density` is the physical pixels in a logical one, since a wheel counts in those.
    pub fn wheel(&self, wheel: &MouseWheel, density: f32, board: Rect) -> Option<ViewAction> {
        let notches = match wheel.unit {
            MouseScrollUnit::Line => wheel.y,
            MouseScrollUnit::Pixel => wheel.y / density / 100.0,
        };
        self.zoom(1.18_f32.powf(notches.clamp(-3.0, 3.0)), board)
    }

    pub fn zoom(&self, factor: f32, board: Rect) -> Option<ViewAction> {
        board.contains(self.at).then_some(ViewAction::Zoom { factor, around: self.at })
    }
}
