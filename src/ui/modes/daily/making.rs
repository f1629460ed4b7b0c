//! A dialog that shows while a day's par is searched for, and then starts the puzzle.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;

use super::mode::Daily;
use crate::daily::{Day, Search};
use crate::profile::Progress;
use crate::storage::Persisted;
use crate::ui::navigation::{AddDialog, Dialog, Navigate, Showing};
use crate::ui::widgets::layout::header_with_exit;
use crate::ui::widgets::{Gui, note};

const WORK_IN_A_FRAME: Duration = Duration::from_millis(400);

#[derive(Resource)]
pub struct MakeDaily(Search);

impl MakeDaily {
    pub fn new(day: Day) -> Self {
        Self(Search::new(day))
    }
}

impl Dialog for MakeDaily {}

pub fn plugin(app: &mut App) {
    app.add_dialog::<MakeDaily, _>(draw)
        .add_systems(Update, work.run_if(resource_exists::<MakeDaily>));
}

fn work(
    mut commands: Commands,
    mut making: ResMut<MakeDaily>,
    progress: Res<Persisted<Progress>>,
    showing: Showing,
) {
    // The dialog gets a frame in which to appear.
    if making.is_added() || showing.is_about_to_change() {
        return;
    }
    let (search, began) = (&mut making.0, Instant::now());
    while !search.is_finished() && began.elapsed() < WORK_IN_A_FRAME {
        for _ in 0..100 {
            search.step();
        }
    }
    if search.is_finished() && progress.is_loaded() {
        let daily = Daily { board: search.puzzle().clone().into(), par: search.par() };
        daily.start_with_walls(&mut commands, progress.daily.latest(daily.day()));
    }
}

fn draw(mut commands: Commands, gui: Res<Gui>, making: Res<MakeDaily>) {
    gui.dialog("making", 460.0, |ui| {
        if header_with_exit(ui, &making.0.puzzle().day.in_words(), "Cancel", |_| {}) {
            commands.close_dialog();
        }
        note(ui, "Searching for the longest route, to set par…");
    });
}
