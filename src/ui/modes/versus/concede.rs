//! Asking before a match is given up.

use bevy::prelude::*;

use crate::sim::Order;
use crate::ui::navigation::{AddDialog, Dialog, Navigate};
use crate::ui::widgets::{Gui, question};
use crate::view::ActiveGame;

#[derive(Resource)]
pub(super) struct Concede;

impl Dialog for Concede {}

pub(super) fn plugin(app: &mut App) {
    app.add_dialog::<Concede, _>(draw);
}

fn draw(mut commands: Commands, mut active: ResMut<ActiveGame>, gui: Res<Gui>) {
    let answers = [("keep playing", "Keep playing", false), ("give up", "Concede", true)];
    match question(
        &gui,
        "Concede the match?",
        "It ends at once, as a loss for your side.",
        &answers,
    ) {
        Some(true) => {
            active.session.submit(Order::Concede);
            commands.close_all_dialogs();
        }
        Some(false) => commands.close_dialog(),
        None => {}
    }
}
