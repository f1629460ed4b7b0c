//! The player's lives, gold and income, and the match's clock.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::sending::Sending;
use super::wording::seconds;
use crate::profile::{Command, Settings};
use crate::room::protocol::MatchState;
use crate::session::{Activity, Session};
use crate::sim::Simulation;
use crate::storage::Persisted;
use crate::ui::action::{Action, PlayAction};
use crate::ui::game::SetAside;
use crate::ui::playing::top_bar;
use crate::ui::together::CurrentRoom;
use crate::ui::widgets::layout::{rest, row};
use crate::ui::widgets::{Button, Edge, Font, Gui, Metrics, Style, Text};
use crate::ui::wording::{brief, clock, with_key};
use crate::view::palette::{ALLOWED, AMBER, QUIET, TEXT};
use crate::view::{ActiveGame, Effects};

/// A narrower bar leaves out the speed, and a still narrower one the time.
const WIDTH_FOR_SPEED: f32 = 370.0;
const WIDTH_FOR_TIME: f32 = 60.0;

pub(super) fn draw(
    mut gui: ResMut<Gui>,
    mut actions: MessageWriter<Action>,
    (active, set_aside, effects): (Res<ActiveGame>, Res<SetAside>, Res<Effects>),
    (settings, sending): (Res<Persisted<Settings>>, Res<Sending>),
    room: Option<Res<CurrentRoom>>,
) {
    let session: &Session = &active.session;
    let client =
        room.as_ref().map(|room| &room.client).filter(|_| session.activity() != Activity::Watching);
    let contested: Option<&MatchState> =
        client.and_then(|client| client.match_state()).filter(|state| state.is_between_people);
    let is_player: bool = session.is_playing() && session.player().is_some();
    let board: &Simulation = if is_player { session.own_board() } else { active.game() };
    let height: f32 = gui.metrics.button_height();
    gui.dock("top", Edge::Top, Some(height), |ui| {
        row(ui, height, |ui| {
            let request = match contested {
                Some(state) => {
                    let left: u8 = state.pauses_left[board.side().index()];
                    top_bar::pause_button(
                        ui,
                        session,
                        &settings,
                        &format!("Pause for a moment; {left} left"),
                    )
                }
                None if ui.available_width() < WIDTH_FOR_SPEED => {
                    top_bar::pause_button(ui, session, &settings, "Pause")
                }
                None => top_bar::clock(
                    ui,
                    session,
                    &settings,
                    client.is_none_or(|client| client.is_host()),
                ),
            };
            actions.write_batch(request.map(|request| PlayAction::Time(request).into()));
            if !session.is_playing() || session.is_over() {
                actions.write_batch(top_bar::main_button(ui, session, &set_aside, &settings));
            } else if is_player && switch_button(ui, sending.is_open, &settings) {
                actions.write(PlayAction::SendWave.into());
            }
            rest(ui, |ui| {
                top_bar::lives(ui, board, effects.alarm);
                // A watcher could tell the other side.
                if is_player || client.is_none() || session.is_over() {
                    top_bar::gold(ui, board);
                }
                figures(ui, board);
            });
        });
    });
}

/// Switches the digits, and a compact screen's side panel, between towers and sends.
fn switch_button(ui: &mut Ui, is_sending: bool, settings: &Settings) -> bool {
    let metrics = Metrics::of(ui);
    let (label, style) = match (metrics.is_compact, is_sending) {
        (true, true) => ("Build", Style::Primary),
        (true, false) => ("Send", Style::Primary),
        (false, true) => ("Keys: send", Style::Lit),
        (false, false) => ("Keys: build", Style::Plain),
    };
    let tip: String =
        with_key("Switch the digits between towers and sends", settings, Command::SendWave);
    Button::new("send").style(style).width(metrics.pick(110.0, 64.0)).tip(tip).text(ui, label)
}

fn figures(ui: &mut Ui, board: &Simulation) {
    let Some((versus, contest)) = board.level().versus.as_ref().zip(board.contest()) else {
        return;
    };
    let (now, metrics): (u64, Metrics) = (board.status().tick, Metrics::of(ui));
    let payday = format!("IN {} S", seconds(versus.until_payday(now)));
    Text::new(
        if metrics.is_compact { payday } else { format!("INCOME {payday}") },
        Font::TINY,
        QUIET,
    )
    .line(format!("+{}", brief(contest.income)), Font::LARGE, ALLOWED)
    .min_width(metrics.pick(96.0, 40.0))
    .show(ui);
    let (label, time, colour) = match board.waves().countdown(now) {
        Some(ticks) if !board.waves().has_started() => {
            ("STARTS IN", format!("{} s", seconds(ticks)), AMBER)
        }
        _ if now > u64::from(versus.harden_at.0) => ("OVERTIME", clock(now), AMBER),
        _ => ("TIME", clock(now), TEXT),
    };
    if ui.available_width() > WIDTH_FOR_TIME {
        Text::new(label, Font::TINY, QUIET).line(time, Font::LARGE, colour).show(ui);
    }
}
