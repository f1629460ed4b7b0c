//! Everything that the player can ask for, whether by button, key or gesture.

use bevy::prelude::*;

use crate::editor::Tool;
use crate::level::Difficulty;
use crate::level::campaign::Entry;
use crate::session::{Command, TimeRequest};
use crate::sim::Targeting;
use crate::storage::GameId;

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Play(Play),
    Edit(Edit),
    Go(Go),
    Set(Set),
}

/// Within a game; the editor takes the pointer and the view from these too. Positions are in logical pixels of the window.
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
    Time(TimeRequest),
    ToggleField,
    ToggleHeat,
    /// Moves the keyboard's cursor, and draws a line of towers if `drags`. In a replay, it seeks.
    Step {
        by: IVec2,
        drags: bool,
    },
    /// Clicks where the keyboard's cursor is or, with no cursor, sends the next wave.
    Confirm,
    /// To a tick of the replay.
    Seek(u64),
    TakeOver,
    RepairBudget(u32),
    /// Doubles the budget, or halves it.
    ScaleRepair {
        up: bool,
    },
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

/// In the editor. Its forms change the level themselves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Edit {
    Tool(Tool),
    Terrain(char),
    Tab(Tab),
    Undo,
    Redo,
    /// Removes the selected thing.
    Remove,
    New,
    Save,
    /// Asks where to save.
    SaveAs,
    Browse,
    /// Saves at the path that was typed.
    SaveThere,
    /// Saves over the file that was in the way.
    Overwrite,
    /// Takes on what the file has become.
    Reload,
    CopyLink,
    ShowProblems,
    ShowDrafts,
    Restore(u64),
    AskToDiscard(u64),
    Discard(u64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tab {
    Level,
    Waves,
    Script,
    Events,
    Picture,
}

/// Between screens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Go {
    Title,
    Levels,
    Level(Entry),
    OpenFile,
    /// To the editor, with the level in play if there is one.
    Editor,
    /// From the editor to a playtest, or from a level of one's own to the editor.
    Flip,
    Restart,
    Menu,
    Settings,
    Reference(Page),
    Saves,
    /// Opens the saved game with this id.
    Resume(GameId),
    AskToDelete(GameId),
    Delete(GameId),
    BackUp,
    /// To the choice of a wave to go back to.
    History,
    /// To one of the game's checkpoints.
    Rewind(usize),
    /// Takes back the latest rewind of a game that is not saved, such as a playtest.
    UndoRewind,
    Watch,
    /// From watching the replay of the game in play, back to that game.
    OwnGame,
    Export,
    /// To the stress scene, with this many creeps.
    Stress(u32),
    /// Closes the dialog or, with none open, leaves the level choice.
    Back,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Page {
    Towers,
    Creeps,
}

/// Among the settings. Figures are in per cent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Set {
    Effects(u8),
    Music(u8),
    Scale(u8),
    ToggleMotion,
    ToggleFullScreen,
    ToggleMeter,
    Difficulty(Difficulty),
    /// The next key that is pressed is for this command.
    Listen(Command),
    ResetKeys,
}

impl From<Set> for Action {
    fn from(set: Set) -> Self {
        Self::Set(set)
    }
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

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}
