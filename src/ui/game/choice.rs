//! What can be chosen in a game's menu and in its result.

use bevy::prelude::*;

use crate::ui::action::Action;
use crate::ui::navigation::Screen;

/// A choice in the menu or the result. Trigger this event to carry it out.
#[derive(Event, Clone, Copy)]
pub enum GameChoice {
    Resume,
    Restart,
    /// The next level of the mode's [series](super::LevelSeries).
    Next,
    /// A choice that one mode has added.
    Run(fn(&mut Commands)),
    Rewind,
    History(HistoryRequest),
    WatchExpert,
    Send(Action),
    Reference,
    Settings,
    PlayTogether,
    Room,
    /// For the host of a room.
    PickLevel,
    Leave(Screen),
    /// Leaves for the level choice, with My levels open.
    MyLevels,
}

impl GameChoice {
    /// Whether this must wait for a game that is catching up, which has only part of its history.
    pub const fn needs_whole_history(self) -> bool {
        matches!(
            self,
            Self::Rewind
                | Self::PlayTogether
                | Self::PickLevel
                | Self::History(HistoryRequest::Export | HistoryRequest::Watch)
        )
    }
}

#[derive(Message, Clone, Copy, PartialEq, Eq)]
pub enum HistoryRequest {
    /// Rewinds to the checkpoint at this index.
    Rewind(usize),
    /// Takes back the latest rewind of a game that is not saved, such as a playtest.
    UndoRewind,
    Watch,
    /// Stops watching the replay of the game in play, and returns to that game.
    StopWatching,
    Export,
}
