//! What the player can ask for by key or gesture. A button that does the same sends the same action.

use bevy::prelude::*;

use crate::editor::{Subject, Tool, Transform};
use crate::grid::Cell;
use crate::session::TimeRequest;
use crate::sim::Targeting;
use crate::source::UserFile;

/// The digits 1 to 9, and then the same with Shift. With more towers than this, a key picks each of its towers in turn.
pub const TOWER_KEYS: usize = 18;

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Action {
    View(ViewAction),
    Play(PlayAction),
    Edit(EditAction),
    Hint(HintAction),
    /// Closes the dialog or, with none open, leaves the level choice.
    Back,
    OpenMenu,
    ShowResult,
    OpenFile,
    /// Copies a link to the level that is in play, or in the editor.
    CopyLink,
    /// Opens the level in play in the editor.
    EditLevel,
    /// Goes from the editor to a playtest, or from a level outside the campaign to the editor.
    SwitchEditor,
    TogglePerformance,
    Quit,
}

/// What is done to the view of the board, in a game or in the editor. Positions are in logical pixels of the window,
/// and only a [`BoardPointer`](super::pointer::BoardPointer) reads them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewAction {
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
        is_finger: bool,
    },
    Release,
    /// The press turned out to be something else, such as half of a pinch.
    Abort,
}

/// An action within a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlayAction {
    /// Picks, or puts down, the tower in this slot of the build menu.
    Pick(usize),
    /// One of the [`TOWER_KEYS`], counted from 0.
    TowerKey(usize),
    /// A digit, counted from 0, on a keyboard that needs Shift to type it. Shift then says nothing more, so this
    /// picks the towers of both the digit's keys in turn.
    ShiftedDigit(usize),
    /// Picks the tower that is this many slots on from the one in hand.
    Browse(isize),
    /// Turns a machine by a quarter turn. For a catapult, starts picking a spot, or clears the spot.
    Turn,
    /// Abandons the drag, or else the tower in hand and the selection.
    Cancel,
    /// As `Cancel`, and opens the menu if there was nothing to cancel.
    Escape,
    Undo,
    Redo,
    Upgrade,
    /// Upgrades to the second form of a top level.
    Fork,
    Sell,
    Target(Targeting),
    NextTargeting,
    /// In a match, this switches the digits between towers and sends.
    SendWave,
    /// Buys the send at this place in the arena's list.
    Send(usize),
    /// Puts a match's other board in view.
    SwapBoards,
    Time(TimeRequest),
    ToggleField,
    ToggleHeat,
    /// Moves the keyboard's cursor, and draws a line of towers if `drags`. In a replay, it seeks.
    Step {
        by: IVec2,
        drags: bool,
    },
    /// Clicks where the keyboard's cursor is. With no cursor, it builds a suggestion or the tower in hand, or else sends the next wave.
    Confirm,
    /// Seeks to a tick of the replay.
    Seek(u64),
    TakeOver,
    /// Shows the other players the place that is pointed at.
    Ping,
    /// Makes the next press on the board a ping, or stops that.
    ArmPing,
    RepairBudget(u32),
    /// Doubles the repair budget, or halves it.
    ScaleRepair {
        up: bool,
    },
    /// A stop in the list of a tour is pointed at, or none is any longer.
    Indicate(Option<Cell>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HintAction {
    /// Asks for a hint or, if one is pencilled in, builds it.
    Next,
    /// Rubs the hint out, or stops the search for one.
    Drop,
}

/// An action in the editor. The editor's forms change the level directly, without actions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditAction {
    Tool(Tool),
    Terrain(char),
    Undo,
    Redo,
    /// Clears the selected region, or else removes the selected object.
    Remove,
    SelectAll,
    Copy,
    Cut,
    Transform(Transform),
    /// Shows the level's text in place of its board, or the board again.
    ToggleText,
    /// Shows what a problem is about.
    Reveal(Subject),
    /// Starts a playtest at the wave with this number.
    PlaytestFrom(usize),
    Save,
    /// Asks where to save.
    SaveAs,
    /// Loads the file's current contents from disk.
    Reload,
}

/// Opens a file in the editor.
#[derive(Message)]
pub struct EditFile(pub UserFile);

impl From<ViewAction> for Action {
    fn from(view: ViewAction) -> Self {
        Self::View(view)
    }
}

impl From<PlayAction> for Action {
    fn from(play: PlayAction) -> Self {
        Self::Play(play)
    }
}

impl From<EditAction> for Action {
    fn from(edit: EditAction) -> Self {
        Self::Edit(edit)
    }
}

/// Starts a level, or lists a pack under My levels and starts one of its levels.
#[derive(Message, Clone)]
pub enum OpenToPlay {
    File(UserFile),
    /// Text that has a link in it.
    Link(String),
}
