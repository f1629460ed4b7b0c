//! Everything that the player can ask for, whether by button, key or gesture.

use bevy::prelude::*;

use crate::level::campaign::Entry;
use crate::sim::Targeting;

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Play(Play),
    Go(Go),
}

/// Within a game. Positions are in logical pixels of the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Play {
    /// Takes up, or puts down, the tower in this slot of the build menu.
    Pick(usize),
    /// Takes up the tower that is this many slots on from the one in hand.
    Browse(isize),
    /// Turns a machine a quarter. For a catapult, it begins to pick a spot, or clears the one picked.
    Turn,
    /// Abandons the drag, or else the tower in hand and the selection.
    Cancel,
    /// As `Cancel`, and opens the menu if there was nothing to cancel.
    Escape,
    Undo,
    Upgrade,
    Sell,
    Target(Targeting),
    NextTargeting,
    SendWave,
    TogglePause,
    Speed(u32),
    Faster,
    Slower,
    ToggleField,
    Pan(Vec2),
    Zoom {
        factor: f32,
        around: Vec2,
    },
    Fit,
    /// The mouse or a finger moved, or with `None`, the mouse left the window.
    Point(Option<Vec2>),
    Press {
        at: Vec2,
        finger: bool,
    },
    Release,
    /// The press turned out to be something else, such as half of a pinch.
    Abort,
}

/// Between screens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Go {
    Title,
    Levels,
    Level(Entry),
    OpenFile,
    Restart,
    Menu,
    /// Closes the dialog or, with none open, leaves the level choice.
    Back,
    Quit,
}

impl From<Play> for Action {
    fn from(play: Play) -> Self {
        Self::Play(play)
    }
}

impl From<Go> for Action {
    fn from(go: Go) -> Self {
        Self::Go(go)
    }
}
