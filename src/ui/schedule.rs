//! The schedule that turns input into changes. It runs just before Bevy changes states, so a screen
//! that is asked for is entered in the same frame.

use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct HandleInput;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum InputSet {
    /// The window's events become actions.
    Read,
    /// Actions on the board become orders or edits.
    Board,
    /// All other actions, and the answers of storage and of the platform, are carried out.
    Respond,
    /// What the player has done goes to the room, and what the room has sent is played.
    Room,
}

pub fn plugin(app: &mut App) {
    app.configure_sets(
        HandleInput,
        (InputSet::Read, InputSet::Board, InputSet::Respond, InputSet::Room).chain(),
    );
    app.world_mut().resource_mut::<MainScheduleOrder>().insert_before(StateTransition, HandleInput);
}

/// The parts of a pass, in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum PaintSet {
    /// A screen's panels, each of which takes its room from the board.
    Screen,
    /// What lies over the board, once its size is known.
    Board,
    Banner,
    Dialog,
}
