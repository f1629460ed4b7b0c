//! Playing together: entering and leaving a room, running its game, and showing the other players.
//!
//! Send a [`RoomRequest`] to enter or leave a room. [`CurrentRoom`] exists from then until the room is
//! left or [lost](RoomLost).

mod current;
mod entering;
#[cfg_attr(target_arch = "wasm32", path = "no_hosting.rs")]
mod hosting;
mod presence;
mod running;

use bevy::prelude::*;

pub use current::{CurrentRoom, DesyncReport, Entrance, RoomLost, RoomRequest};

use super::schedule::{HandleInput, InputSet};

pub fn plugin(app: &mut App) {
    let in_room = (presence::send, running::exchange, running::check_membership);
    let systems = (
        entering::respond,
        entering::enter_when_ready,
        entering::change_rooms.run_if(resource_exists::<entering::NextRoom>),
        in_room.chain().run_if(resource_exists::<CurrentRoom>),
    );
    app.add_message::<RoomRequest>()
        .add_message::<RoomLost>()
        .add_plugins((entering::plugin, presence::plugin))
        .add_systems(HandleInput, systems.chain().in_set(InputSet::Room));
}
