//! Shows while the expert works out its game on the level in play, and then plays that game back.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use bevy::prelude::*;

use crate::balance::Expert;
use crate::level::{Difficulty, Level};
use crate::platform::BackgroundJob;
use crate::sim::{Replay, Simulation};
use crate::ui::game::WatchOther;
use crate::ui::navigation::{AddDialog, Dialog, Navigate, Showing};
use crate::ui::widgets::layout::header_with_exit;
use crate::ui::widgets::{Button, Gui, note};

#[derive(Resource)]
pub struct WatchExpert {
    search: BackgroundJob<Findings>,
    is_awaited: bool,
}

#[derive(Default)]
struct Findings {
    /// From 0 to 1.
    progress: f64,
    best: Option<Replay>,
}

impl WatchExpert {
    pub fn new(game: &Simulation) -> Self {
        let (level, difficulty) = (game.level().clone(), game.status().difficulty);
        let search = BackgroundJob::start(|updates| search(level, difficulty, updates));
        Self { search, is_awaited: true }
    }
}

async fn search(level: Arc<Level>, difficulty: Difficulty, updates: Sender<Findings>) {
    let mut expert: Expert = Expert::new(level, difficulty).await;
    while expert.progress(Expert::QUICK_EFFORT) < 1.0 {
        expert.think().await;
        let found = Findings {
            progress: expert.progress(Expert::QUICK_EFFORT),
            best: Some(expert.replay()),
        };
        updates.send(found).ok();
    }
}

impl Dialog for WatchExpert {}

pub fn plugin(app: &mut App) {
    app.add_dialog::<WatchExpert, _>(draw)
        .add_systems(Update, watch.run_if(resource_exists::<WatchExpert>));
}

fn watch(mut commands: Commands, mut dialog: ResMut<WatchExpert>, showing: Showing) {
    dialog.search.update();
    let is_due: bool = (dialog.search.latest.progress >= 1.0 || !dialog.is_awaited)
        && !showing.is_about_to_change();
    if let Some(replay) = dialog.search.latest.best.take_if(|_| is_due) {
        commands.trigger(WatchOther(replay));
        commands.close_all_dialogs();
    }
}

fn draw(mut commands: Commands, gui: Res<Gui>, mut dialog: ResMut<WatchExpert>) {
    let progress: f64 = dialog.search.latest.progress;
    gui.dialog("expert", 520.0, |ui| {
        if header_with_exit(ui, "Watch the expert", "Cancel", |_| {}) {
            commands.close_dialog();
        }
        note(
            ui,
            format!(
                "The expert is designing mazes for this level, and trying them out: {:.0}%",
                100.0 * progress
            ),
        );
        if Button::new("watch now").lit(!dialog.is_awaited).text(ui, "Watch its best game so far") {
            dialog.is_awaited = false;
        }
    });
}
