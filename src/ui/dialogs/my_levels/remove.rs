//! Asks whether to take a level or a pack off the list.

use bevy::prelude::*;

use crate::profile::{MyLevel, MyLevels};
use crate::source::{counted, quote};
use crate::storage::Persisted;
use crate::ui::navigation::{AddDialog, Dialog, Navigate};
use crate::ui::widgets::{Gui, question};

#[derive(Resource)]
pub struct RemoveLevel(pub MyLevel);

impl Dialog for RemoveLevel {}

pub fn plugin(app: &mut App) {
    app.add_dialog::<RemoveLevel, _>(draw);
}

fn draw(
    mut commands: Commands,
    gui: Res<Gui>,
    dialog: Res<RemoveLevel>,
    mut levels: ResMut<Persisted<MyLevels>>,
) {
    let RemoveLevel(item) = &*dialog;
    let loss = match &item.path {
        Some(path) => format!("The file {path} is left alone."),
        None => "Unless you have its file or its link, it will be gone for good.".to_owned(),
    };
    let versions = match item.earlier.len() {
        0 => String::new(),
        count => format!(", with its {}", counted(count, "earlier version")),
    };
    let words = format!("{}{versions}. {loss} Your stars and saved games stay.", quote(&item.name));
    let answers = [("keep", "Keep it", false), ("remove", "Remove it", true)];
    if let Some(removes) = question(&gui, "Remove this from My levels?", &words, &answers) {
        if removes {
            levels.edit().remove(item.id);
        }
        commands.close_dialog();
    }
}
