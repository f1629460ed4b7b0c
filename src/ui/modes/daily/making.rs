//! Starts a day's maze. The dialog shows only if that has to wait: for the player's progress to be read or, in a room,
//! for par, since the others are sent the level once.

use bevy::prelude::*;

use super::mode::Daily;
use crate::daily::Day;
use crate::profile::Progress;
use crate::storage::Persisted;
use crate::ui::navigation::{AddDialog, Dialog, Navigate, Showing};
use crate::ui::together::CurrentRoom;
use crate::ui::widgets::layout::header_with_exit;
use crate::ui::widgets::{Gui, note};

#[derive(Resource)]
pub struct MakeDaily(Daily);

impl MakeDaily {
    pub fn new(day: Day) -> Self {
        Self(Daily::new(day))
    }
}

impl Dialog for MakeDaily {}

pub fn plugin(app: &mut App) {
    app.add_dialog::<MakeDaily, _>(draw)
        .add_systems(Update, start.run_if(resource_exists::<MakeDaily>));
}

fn start(
    mut commands: Commands,
    making: Res<MakeDaily>,
    progress: Res<Persisted<Progress>>,
    (showing, room): (Showing, Option<Res<CurrentRoom>>),
) {
    let MakeDaily(daily) = &*making;
    let is_ready: bool = progress.is_loaded() && (room.is_none() || daily.par().is_some());
    if is_ready && !showing.is_about_to_change() {
        daily.start_with_walls(&mut commands, progress.daily.latest(daily.day()));
    }
}

fn draw(mut commands: Commands, gui: Res<Gui>, making: Res<MakeDaily>) {
    gui.dialog("making", 460.0, |ui| {
        if header_with_exit(ui, &making.0.day().in_words(), "Cancel", |_| {}) {
            commands.close_dialog();
        }
        note(ui, "Setting up the board…");
    });
}
