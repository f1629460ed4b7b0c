//! The room that the player is in, and the messages about it.

use bevy::prelude::*;

use crate::room::{Desync, Invite, RoomClient};

#[derive(Resource)]
pub struct CurrentRoom {
    pub client: RoomClient,
    pub invite: Invite,
    pub entrance: Entrance,
    /// What to tell the player about where the room is.
    pub advice: Option<&'static str>,
    /// Whether the game in play has been the room's. Any other game after that is the player's own doing.
    pub(super) has_game: bool,
    /// Whether the page's address is the invite.
    pub(super) is_link_shown: bool,
    pub pings: Vec<Ping>,
}

/// How the player came to a room.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entrance {
    Opened,
    Joined,
    Reopened,
}

pub struct Ping {
    pub player: u8,
    /// In cells.
    pub at: Vec2,
    pub seconds_shown: f32,
}

#[derive(Message, Clone)]
pub enum RoomRequest {
    /// Opens a room on the game in play, or on the one that is being started.
    Open,
    Join(Invite),
    /// Opens a room under an old link, or joins it if another player has done so first.
    Reopen(Invite),
    /// The player carries on alone.
    Leave,
}

/// A room could not be entered, or has ended. The game in play is the player's alone.
#[derive(Message, Clone)]
pub struct RoomLost {
    pub entrance: Entrance,
    /// Whether the room had ever answered.
    pub had_joined: bool,
    /// Sentences for the player.
    pub message: String,
    /// The room's link, if it is worth trying again.
    pub invite: Option<Invite>,
}

/// The two states of the latest desync.
#[derive(Resource)]
pub struct DesyncReport(pub Box<Desync>);
