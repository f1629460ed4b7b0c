//! Asks for a link to a level, a pack or a room.

use bevy::prelude::*;

use crate::editor::link;
use crate::room::Invite;
use crate::source::capitalised;
use crate::ui::action::OpenToPlay;
use crate::ui::navigation::{AddDialog, Dialog, Navigate};
use crate::ui::together::RoomRequest;
use crate::ui::widgets::{Field, Font, Gui, choices, text};
use crate::view::palette::{AMBER, TEXT};

#[derive(Resource, Default)]
pub struct OpenLink {
    typed: String,
    failure: Option<String>,
}

impl Dialog for OpenLink {}

pub fn plugin(app: &mut App) {
    app.add_dialog::<OpenLink, _>(draw);
}

fn draw(mut commands: Commands, gui: Res<Gui>, mut dialog: ResMut<OpenLink>) {
    let mut opens = None;
    gui.dialog("open link", 640.0, |ui| {
        let field = Field {
            name: "link",
            hint: "Paste a link to a level or a pack",
            max_letters: 2 * link::MAX_LENGTH,
        };
        text(ui, "Open a link", Font::TITLE, TEXT);
        let is_entered = field.show_focused(ui, &mut dialog.typed);
        if let Some(failure) = &dialog.failure {
            text(ui, failure, Font::BODY, AMBER);
        }
        ui.add_space(gui.metrics.gap());
        opens =
            choices(ui, &[("cancel", "Cancel", false), ("open it", "Open it", true)], "open it")
                .or(is_entered.then_some(true));
    });
    match opens {
        Some(true) if link::is_meant(&dialog.typed) => {
            _ = commands.write_message(OpenToPlay::Link(dialog.typed.clone()))
        }
        Some(true) if Invite::is_meant(&dialog.typed) => match Invite::parse(&dialog.typed) {
            Ok(invite) => _ = commands.write_message(RoomRequest::Join(invite)),
            Err(cause) => dialog.failure = Some(capitalised(&cause) + "."),
        },
        Some(true) => {
            dialog.failure =
                Some("A link to a level has “#level=” in it. Paste all of it.".to_owned())
        }
        Some(false) => commands.close_dialog(),
        None => {}
    }
}
