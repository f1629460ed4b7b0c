//! The bar under a replay: the replay's position and speed.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui;
use bevy_egui::egui::{Align2, Ui};

use crate::profile::{Command, Settings};
use crate::session::{Activity, Session, TimeRequest};
use crate::storage::Persisted;
use crate::ui::action::{Action, PlayAction};
use crate::ui::game::{HistoryRequest, SetAside};
use crate::ui::widgets::layout::{rest, row};
use crate::ui::widgets::{Button, Edge, FINGER, Font, Gui, Text, slider};
use crate::ui::wording::{clock, with_key};
use crate::view::ActiveGame;
use crate::view::palette::{QUIET, TEXT};

/// The time in each frame for finding a replay's length.
const LOOKING_AHEAD: Duration = Duration::from_millis(12);

pub(super) fn look_ahead(mut active: ResMut<ActiveGame>) {
    active.session.playthrough.look_ahead(LOOKING_AHEAD);
}

pub(super) fn draw(
    mut gui: ResMut<Gui>,
    mut actions: MessageWriter<Action>,
    mut history: MessageWriter<HistoryRequest>,
    active: Res<ActiveGame>,
    set_aside: Res<SetAside>,
    settings: Res<Persisted<Settings>>,
) {
    let session = &active.session;
    if session.activity() != Activity::Watching {
        return;
    }
    let (now, length) = (active.game().status().tick, session.length().max(1));
    let metrics = gui.metrics;
    gui.dock("timeline", Edge::Bottom, Some(metrics.button_height()), |ui| {
        row(ui, metrics.button_height(), |ui| {
            let speeds = [
                ("faster", "+", "Faster", Command::Faster, TimeRequest::Faster),
                ("slower", "−", "Slower", Command::Slower, TimeRequest::Slower),
            ];
            for (name, label, tip, command, request) in speeds {
                if Button::new(name)
                    .width(FINGER)
                    .tip(with_key(tip, &settings, command))
                    .text(ui, label)
                {
                    actions.write(PlayAction::Time(request).into());
                }
            }
            let end = if session.knows_length() { clock(length) } else { "…".to_owned() };
            Text::new(format!("{} / {end}", clock(now)), Font::NOTE, TEXT)
                .line(format!("{}× speed", session.clock().speed), Font::SMALL, QUIET)
                .min_width(metrics.pick(88.0, 76.0))
                .show(ui);
            rest(ui, |ui| {
                let back = Button::new("my game").tip("Back to your game, as you left it");
                if set_aside.has_own_game() && back.text(ui, "← My game") {
                    history.write(HistoryRequest::StopWatching);
                }
                let slider = slider(ui, "timeline", now as f32 / length as f32, 0.0);
                mark_waves(ui, slider.track, session, length);
                if let Some(share) = slider.moved_to {
                    actions.write(PlayAction::Seek((share * length as f32) as u64).into());
                }
            });
        });
    });
}

/// A wave that is too close to the one before has no mark.
fn mark_waves(ui: &Ui, track: egui::Rect, session: &Session, length: u64) {
    let mut free_from = f32::MIN;
    for (tick, number) in session.wave_starts() {
        let x = track.left() + track.width() * tick as f32 / length as f32;
        if x >= free_from {
            ui.painter().vline(x, track.top() - 5.0..=track.top(), (1.0, QUIET));
            let place = egui::pos2(x, track.top() - 6.0);
            free_from = ui
                .painter()
                .text(place, Align2::CENTER_BOTTOM, number, Font::TINY.id(), QUIET)
                .right()
                + 10.0;
        }
    }
}
