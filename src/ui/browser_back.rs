//! Makes a browser's Back button go back within the game.

use bevy::prelude::*;

use super::action::Action;
use super::navigation::{Navigate, Screen, Showing};
use super::schedule::{HandleInput, InputSet};
use crate::platform::{Platform, Reply};

pub fn plugin(app: &mut App) {
    app.add_systems(HandleInput, go_back.in_set(InputSet::Read)).add_systems(Last, claim_button);
}

fn claim_button(showing: Showing, platform: Res<Platform>) {
    platform.set_can_go_back(showing.screen() != Screen::Title || showing.has_dialog());
}

fn go_back(mut commands: Commands, mut replies: MessageReader<Reply>, showing: Showing) {
    for _ in replies.read().filter(|reply| matches!(reply, Reply::Back)) {
        if showing.is_editing() {
            commands.go_to(Screen::Title);
        } else if showing.is_in_play() {
            commands.write_message(Action::OpenMenu);
        } else {
            commands.write_message(Action::Back);
        }
    }
}
