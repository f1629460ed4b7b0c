//! The room that the player is in, and the messages about it.

use bevy::prelude::*;

use crate::room::{Desync, Invite, RoomClient, Status};
use crate::session::{LastRoom, Playthrough};

#[derive(Resource)]
pub struct CurrentRoom {
    pub client: RoomClient,
    pub invite: Invite,
    /// The invite as text.
    pub(super) link: String,
    pub entrance: Entrance,
    /// What to tell the player about where the room is.
    pub advice: Option<&'static str>,
    /// Whether the game in play has been the room's. Any other game after that is the player's own doing.
    pub(super) has_game: bool,
    /// Whether the page's address is the invite.
    pub(super) is_link_shown: bool,
    pub pings: Vec<Ping>,
}

impl CurrentRoom {
    /// Notes in the room's game what it takes to open the room again.
    pub(super) fn remember_in(&self, game: &mut Playthrough) {
        let access = self.client.access();
        let is_known = |last: &LastRoom| last.link == self.link && last.access == *access;
        if !game.last_room.as_ref().is_some_and(is_known) {
            game.last_room = Some(LastRoom { link: self.link.clone(), access: access.clone() });
        }
    }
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
    /// Opens the room again that the game in play, or the one that is being started, was last in. If another
    /// player has done so first, this joins it.
    Reopen,
    /// The player carries on alone.
    Leave,
}

/// A room could not be entered, or has ended.
#[derive(Message, Clone)]
pub struct RoomLost {
    pub entrance: Entrance,
    /// Whether the room had ever answered.
    pub had_joined: bool,
    /// Whether the player is still in another room.
    pub is_in_another: bool,
    /// Sentences for the player.
    pub message: String,
    /// The room's link, if it is worth trying again.
    pub invite: Option<Invite>,
}

/// The two states of the latest desync.
#[derive(Resource)]
pub struct DesyncReport(pub Box<Desync>);

/// What to tell the player, if the room could not be entered or has ended.
pub(super) fn loss(room: &CurrentRoom) -> Option<RoomLost> {
    let (message, can_retry) = match room.client.status() {
        Status::Joining | Status::Connected | Status::Reconnecting => return None,
        Status::Unreachable(cause) => {
            (format!("No Longway server was found at {} ({cause}).", room.invite.server), true)
        }
        Status::Ended(goodbye) => (goodbye.message.clone(), goodbye.can_reopen),
    };
    let invite = can_retry.then(|| room.invite.clone());
    Some(RoomLost {
        entrance: room.entrance,
        had_joined: room.client.has_joined(),
        is_in_another: false,
        message,
        invite,
    })
}
