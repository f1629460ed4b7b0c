//! Lives, gold, the waves to come, and the clock.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Ui};

use super::coming;
use crate::profile::{Command, Settings};
use crate::session::{Activity, SPEEDS, Session, TimeRequest};
use crate::sim::{Order, Simulation};
use crate::storage::Persisted;
use crate::ui::action::{Action, PlayAction};
use crate::ui::game::SetAside;
use crate::ui::input::ignore_second_click;
use crate::ui::together::CurrentRoom;
use crate::ui::widgets::layout::{rest, row};
use crate::ui::widgets::{Button, Edge, FINGER, Font, Gui, Metrics, Style, Text, pictures};
use crate::ui::wording::{brief, key_label, with_key};
use crate::units::TICKS_PER_SECOND;
use crate::view::palette::{CREEP, GOLD, QUIET, TEXT};
use crate::view::{ActiveGame, Effects};

/// A narrower bar has one button that cycles through the speeds.
const WIDTH_FOR_EVERY_SPEED: f32 = 780.0;

pub(super) fn draw(
    mut commands: Commands,
    mut gui: ResMut<Gui>,
    mut actions: MessageWriter<Action>,
    (active, set_aside): (Res<ActiveGame>, Res<SetAside>),
    effects: Res<Effects>,
    settings: Res<Persisted<Settings>>,
    room: Option<Res<CurrentRoom>>,
) {
    let sets_speed = active.session.activity() == Activity::Watching
        || room.is_none_or(|room| room.client.is_host());
    let height = gui.metrics.button_height();
    gui.dock("top", Edge::Top, Some(height), |ui| {
        row(ui, height, |ui| {
            if let Some(request) = clock(ui, &active.session, &settings, sets_speed) {
                actions.write(PlayAction::Time(request).into());
            }
            if let Some(action) = main_button(ui, &active.session, &set_aside, &settings) {
                actions.write(action);
                commands.run_system_cached(ignore_second_click);
            }
            rest(ui, |ui| {
                counters(ui, active.game(), effects.alarm);
                coming::draw_chips(ui, active.game());
            });
        });
    });
}

/// On a compact screen, the status bar has the score.
fn counters(ui: &mut Ui, game: &Simulation, alarm: f32) {
    let (status, level, metrics) = (game.status(), game.level(), Metrics::of(ui));
    lives(ui, game, alarm);
    gold(ui, game);
    let wave = match level.repeat {
        Some(_) => game.waves().begun().to_string(),
        None => format!("{}/{}", game.waves().begun(), level.waves.len()),
    };
    let figure = |label: &str, value: String| {
        Text::new(label, Font::TINY, QUIET)
            .line(value, Font::LARGE, TEXT)
            .min_width(metrics.pick(54.0, 0.0))
    };
    figure("WAVE", wave).show(ui);
    if !metrics.is_compact {
        figure("SCORE", status.score.to_string()).show(ui);
    }
}

pub fn lives(ui: &mut Ui, game: &Simulation, alarm: f32) {
    let lives: Option<u64> = game.level().has_limits().then_some(game.status().lives.into());
    counter(
        ui,
        "heart",
        lives,
        CREEP.lerp_to_gamma(Color32::WHITE, alarm),
        Metrics::of(ui).pick(34.0, 22.0),
    );
}

pub fn gold(ui: &mut Ui, game: &Simulation) {
    let gold: Option<u64> = game.level().has_limits().then_some(game.status().gold);
    counter(ui, "coin", gold, GOLD, Metrics::of(ui).pick(58.0, 40.0));
}

/// `None` is a value with no limit.
fn counter(ui: &mut Ui, icon: &str, value: Option<u64>, colour: Color32, width: f32) {
    let words: String = value.map_or("∞".to_owned(), brief);
    let size: f32 = Metrics::of(ui).pick(20.0, 15.0);
    pictures::icon(ui, icon, size, colour);
    Text::new(words, Font::Bold(size), colour).min_width(width).show(ui);
}

pub fn clock(
    ui: &mut Ui,
    session: &Session,
    settings: &Settings,
    sets_speed: bool,
) -> Option<TimeRequest> {
    let mut request = None;
    let keys = [Command::Faster, Command::Slower].map(|command| key_label(settings, command));
    let (tip, style) = if sets_speed {
        (format!("Game speed ({})", keys.join(" and ")), Style::Plain)
    } else {
        ("The host sets the speed".to_owned(), Style::Dim)
    };
    if ui.available_width() > WIDTH_FOR_EVERY_SPEED {
        for speed in SPEEDS.into_iter().rev() {
            let button = Button::new(format!("speed {speed}")).style(
                if session.clock().speed == speed && !session.clock().is_paused {
                    Style::Lit
                } else {
                    style
                },
            );
            if button
                .width(Metrics::of(ui).button_height())
                .tip(&tip)
                .text(ui, &format!("{speed}×"))
            {
                request = Some(TimeRequest::Speed(speed));
            }
        }
    } else if Button::new("speed")
        .style(style)
        .width(FINGER)
        .tip(tip)
        .text(ui, &format!("{}×", session.clock().speed))
    {
        let next = SPEEDS.into_iter().find(|&speed| speed > session.clock().speed);
        request = Some(TimeRequest::Speed(next.unwrap_or(SPEEDS[0])));
    }
    pause_button(ui, session, settings, "Pause; you can still build").or(request)
}

pub fn pause_button(
    ui: &mut Ui,
    session: &Session,
    settings: &Settings,
    tip: &str,
) -> Option<TimeRequest> {
    let button = Button::new("pause").lit(session.clock().is_paused).tip(with_key(
        tip,
        settings,
        Command::Pause,
    ));
    button.icon(ui).then_some(TimeRequest::TogglePause)
}

/// Sends the next wave, takes over a replay, or shows the result.
pub fn main_button(
    ui: &mut Ui,
    session: &Session,
    set_aside: &SetAside,
    settings: &Settings,
) -> Option<Action> {
    let width = Metrics::of(ui).pick(140.0, 110.0);
    let button = |name: &str, style: Style| Button::new(name).style(style).width(width);
    let game = session.simulation();
    let (waves, now) = (game.waves(), game.status().tick);
    if session.activity() == Activity::CatchingUp {
        button("catching up", Style::Dim).text(ui, "One moment…");
        return None;
    }
    if session.activity() == Activity::Watching {
        let style = if session.is_over() || set_aside.forbids_take_over() {
            Style::Dim
        } else {
            Style::Primary
        };
        let tip = if set_aside.is_showing_other() {
            "The expert's game cannot be taken over"
        } else if set_aside.has_own_game() {
            "Rewind your game to here"
        } else {
            "Play on from here, as a new game"
        };
        let is_clicked = button("take over", style)
            .tip(with_key(tip, settings, Command::Confirm))
            .text(ui, "Take over");
        return is_clicked.then_some(PlayAction::TakeOver.into());
    }
    if session.is_over() {
        return button("result", Style::Primary)
            .text(ui, "See the result")
            .then_some(Action::ShowResult);
    }
    let send =
        |tip: &str| button("send", Style::Primary).tip(with_key(tip, settings, Command::SendWave));
    let is_clicked = if session.mailbox.pending().any(|order| *order == Order::SendWave) {
        button("send", Style::Lit).text(ui, "Sending…")
    } else if waves.countdown(now).is_none_or(|ticks| ticks == 0)
        && game.level().wave(waves.begun()).is_some()
    {
        let tip = if waves.is_due(now) { "This wave is due" } else { "This wave waits for you" };
        send(tip).text(ui, &format!("Send wave {}", waves.begun() + 1))
    } else if let Some(ticks) = waves.countdown(now) {
        let bonus = waves.early_bonus(game.status(), game.level()).gold;
        let ink = Style::Primary.ink();
        let label = Text::new(format!("Send now +{bonus}"), Font::Bold(12.5), ink).line(
            format!("or in {} s", ticks.div_ceil(TICKS_PER_SECOND.into())),
            Font::SMALL,
            ink,
        );
        send("Send the next wave early. Its creeps then pay this much more gold, and score")
            .rich_text(ui, label)
    } else {
        button("send", Style::Dim).text(ui, "Last wave")
    };
    is_clicked.then_some(PlayAction::SendWave.into())
}
