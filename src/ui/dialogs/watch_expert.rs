//! Shows while the expert works out its game on the level in play, and then plays that game back.

use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy::tasks::Task;

use crate::balance::Expert;
use crate::level::{Difficulty, Level};
use crate::platform::in_background;
use crate::sim::{Replay, Simulation};
use crate::ui::game::WatchOther;
use crate::ui::navigation::{AddDialog, Dialog, Navigate, Showing};
use crate::ui::widgets::layout::header_with_exit;
use crate::ui::widgets::{Button, Gui, note};

/// A few seconds' work natively.
const EFFORT: u32 = 20;
const UNPOISONED: &str = "nothing panics while it holds the findings";

#[derive(Resource)]
pub struct WatchExpert {
    findings: Arc<Mutex<Findings>>,
    is_awaited: bool,
    _search: Task<()>,
}

#[derive(Default)]
struct Findings {
    /// From 0 to 1.
    progress: f64,
    best: Option<Replay>,
}

impl WatchExpert {
    pub fn new(game: &Simulation) -> Self {
        let findings: Arc<Mutex<Findings>> = Arc::default();
        let search = search(game.level().clone(), game.status().difficulty, findings.clone());
        Self { findings, is_awaited: true, _search: in_background(search) }
    }
}

async fn search(level: Arc<Level>, difficulty: Difficulty, findings: Arc<Mutex<Findings>>) {
    let mut expert: Expert = Expert::new(level, difficulty).await;
    while expert.progress(EFFORT) < 1.0 {
        expert.think().await;
        let found = Findings { progress: expert.progress(EFFORT), best: Some(expert.replay()) };
        *findings.lock().expect(UNPOISONED) = found;
    }
}

impl Dialog for WatchExpert {}

pub fn plugin(app: &mut App) {
    app.add_dialog::<WatchExpert, _>(draw)
        .add_systems(Update, watch.run_if(resource_exists::<WatchExpert>));
}

fn watch(mut commands: Commands, dialog: Res<WatchExpert>, showing: Showing) {
    let mut findings = dialog.findings.lock().expect(UNPOISONED);
    let is_due: bool =
        (findings.progress >= 1.0 || !dialog.is_awaited) && !showing.is_about_to_change();
    if let Some(replay) = findings.best.take_if(|_| is_due) {
        commands.trigger(WatchOther(replay));
        commands.close_all_dialogs();
    }
}

fn draw(mut commands: Commands, gui: Res<Gui>, mut dialog: ResMut<WatchExpert>) {
    let progress: f64 = dialog.findings.lock().expect(UNPOISONED).progress;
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
