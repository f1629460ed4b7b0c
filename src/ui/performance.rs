//! The performance overlay. Its figures are gathered over half a second at a time.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::action::Action;
use super::schedule::PaintSet;
use super::widgets::{Bubble, Font, Gui};
use crate::view::palette::LINE;
use crate::view::{ActiveGame, FrameSet, Uploaded};

const PERIOD: Duration = Duration::from_millis(500);

#[derive(Resource, Default)]
pub struct PerformanceOverlay {
    pub is_shown: bool,
    /// Each reading is a label and its value.
    readings: Vec<(&'static str, String)>,
}

/// One period's measurements. Tick costs are sampled from the last tick of each frame that ran any.
#[derive(Default)]
struct Period {
    frames: Vec<Duration>,
    costs: Vec<[Duration; 3]>,
    ticks: u64,
    last_tick: u64,
    uploaded_before: u64,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<PerformanceOverlay>()
        .add_systems(Update, (toggle, measure).after(FrameSet::Draw))
        .add_systems(EguiPrimaryContextPass, draw.in_set(PaintSet::Banner));
}

fn toggle(mut performance: ResMut<PerformanceOverlay>, mut actions: MessageReader<Action>) {
    for _ in actions.read().filter(|&&action| action == Action::TogglePerformance) {
        performance.is_shown = !performance.is_shown;
    }
}

fn draw(gui: Res<Gui>, performance: Res<PerformanceOverlay>) {
    if performance.is_shown && !performance.readings.is_empty() {
        let lines = Vec::from_iter(
            performance.readings.iter().map(|(label, value)| format!("{label:<10}{value:>12}")),
        );
        let room: egui::Rect = gui.room.shrink(8.0);
        Bubble { font: Font::CODE, ..Bubble::message(LINE) }.paint(
            &gui.painter(),
            room,
            room.right_top(),
            &lines.join("\n"),
        );
    }
}

fn measure(
    mut performance: ResMut<PerformanceOverlay>,
    mut period: Local<Period>,
    (active, uploaded, time): (Res<ActiveGame>, Res<Uploaded>, Res<Time<Real>>),
) {
    let game = active.game();
    let (now, costs) = (game.status().tick, active.session.costs);
    let ticks = now.saturating_sub(std::mem::replace(&mut period.last_tick, now));
    period.ticks += ticks;
    period.frames.push(time.delta());
    period.costs.extend((ticks > 0).then_some([costs.tick, costs.repair, costs.planner]));
    let length: Duration = period.frames.iter().sum();
    if length < PERIOD {
        return;
    }
    let milliseconds = |total: Duration, count: usize| {
        format!("{:.2} ms", 1e3 * total.as_secs_f64() / count.max(1) as f64)
    };
    let cost = |part: usize| {
        milliseconds(period.costs.iter().map(|costs| costs[part]).sum(), period.costs.len())
    };
    let rate = |count: u64| format!("{:.0} /s", count as f64 / length.as_secs_f64());
    performance.readings = vec![
        ("frame", milliseconds(length, period.frames.len())),
        ("tick", cost(0)),
        ("repair", cost(1)),
        ("planner", cost(2)),
        ("ticks", rate(period.ticks)),
        ("cells sent", rate(uploaded.0 - period.uploaded_before)),
        ("creeps", game.creep_count().to_string()),
    ];
    *period = Period { last_tick: now, uploaded_before: uploaded.0, ..default() };
}
