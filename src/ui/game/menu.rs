//! What the menu over a game shows. It is filled in for an ordinary game, and then the mode may change it.

use super::choice::GameChoice;
use crate::profile::Settings;
use crate::session::Session;
use crate::ui::widgets::Choice;

/// Keys or gestures, each with what it does.
pub type Controls = Vec<(String, &'static str)>;

pub struct GameMenu<'a> {
    pub title: &'static str,
    /// What is said after the level's name, unless there is something more urgent to say.
    pub remark: &'static str,
    pub rows: Vec<Vec<Choice<'static, GameChoice>>>,
    pub controls: Controls,
    /// Whether the game is the player's own, and not a replay.
    pub is_own: bool,
    pub is_in_room: bool,
    /// Whether the room's game is a match between people.
    pub is_contested: bool,
    pub is_touched: bool,
    pub session: &'a Session,
    pub settings: &'a Settings,
}
