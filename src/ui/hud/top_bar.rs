//! Lives, gold, the waves to come, and the clock.

use bevy_egui::egui::{Align2, Color32, Rect, vec2};

use crate::session::TimeRequest;
use crate::session::{Command, SPEEDS};
use crate::ui::action::{Go, Play};
use crate::ui::layout::{FINGER, cut_left, cut_right};
use crate::ui::paint::Facts;
use crate::ui::sheet::{Sheet, Style};
use crate::ui::theme::{bold, plain};
use crate::units::TICKS_PER_SECOND;
use crate::view::palette::{CREEP, GOLD, QUIET, TEXT};

pub(super) fn draw(sheet: &mut Sheet, facts: &Facts) {
    let layout = sheet.layout;
    sheet.panel(layout.top);
    let height = if layout.touch { FINGER } else { 38.0 };
    let mut row = Rect::from_center_size(
        layout.top.center(),
        vec2(layout.top.width() - layout.pick(16.0, 4.0), height),
    );
    let game = facts.active.game();
    let status = game.status();

    let finite = |value: u64| (!game.level().sandbox).then_some(value);
    let lives = CREEP.lerp_to_gamma(Color32::WHITE, facts.effects.alarm);
    counter(
        sheet,
        cut_left(&mut row, layout.pick(70.0, 58.0), 0.0),
        "heart",
        finite(status.lives.into()),
        lives,
    );
    counter(
        sheet,
        cut_left(&mut row, layout.pick(92.0, 76.0), 4.0),
        "coin",
        finite(status.gold),
        GOLD,
    );
    let wave = match game.level().repeat {
        Some(_) => game.waves().begun().to_string(),
        None => format!("{} / {}", game.waves().begun(), game.level().waves.len()),
    };
    figure(sheet, cut_left(&mut row, layout.pick(70.0, 58.0), 4.0), "WAVE", &wave);
    if row.width() > 640.0 {
        figure(sheet, cut_left(&mut row, 62.0, 4.0), "SCORE", &status.score.to_string());
    }
    clock(sheet, &mut row, facts);
    send_button(sheet, cut_right(&mut row, layout.pick(136.0, 116.0), 8.0), facts);
    super::coming::chips(sheet, row, game);
}

fn counter(sheet: &mut Sheet, mut rect: Rect, icon: &str, value: Option<u64>, colour: Color32) {
    let size = sheet.layout.pick(20.0, 16.0);
    sheet.picture(icon, cut_left(&mut rect, size + 8.0, 1.0).center(), size, colour);
    let text = match value {
        None => "∞".to_owned(),
        Some(value @ 0..10_000) => value.to_string(),
        Some(value @ 10_000..1_000_000) => format!("{}k", value / 1000),
        Some(value) => format!("{}M", value / 1_000_000),
    };
    let fit = (rect.width() / sheet.width_of(&text, bold(size))).min(1.0);
    sheet.text(rect.left_center(), Align2::LEFT_CENTER, text, bold((size * fit).floor()), colour);
}

fn figure(sheet: &mut Sheet, rect: Rect, label: &str, value: &str) {
    let middle = rect.center().y;
    sheet.text(rect.left_center() - vec2(0.0, 4.0), Align2::LEFT_BOTTOM, label, plain(10.0), QUIET);
    let line = rect.with_min_y(middle - 3.0).with_max_y(middle + 16.0);
    sheet.fitted(line, Align2::LEFT_CENTER, value, bold(sheet.layout.pick(15.0, 13.0)), TEXT);
}

fn clock(sheet: &mut Sheet, row: &mut Rect, facts: &Facts) {
    let session = &facts.active.session;
    let tip =
        format!("Game speed ({} and {})", facts.key(Command::Faster), facts.key(Command::Slower));
    let width = if sheet.layout.touch { FINGER } else { 34.0 };
    if row.width() > 560.0 {
        for speed in SPEEDS.into_iter().rev() {
            let style = Style::lit_if(session.speed() == speed && !session.is_paused());
            let rect = cut_right(row, width, 3.0);
            sheet
                .text_button(
                    &format!("speed {speed}"),
                    rect,
                    &format!("{speed}×"),
                    style,
                    Play::Time(TimeRequest::Speed(speed)),
                )
                .on_hover_text(&tip);
        }
    } else {
        let next = SPEEDS.into_iter().find(|&speed| speed > session.speed()).unwrap_or(1.0);
        let label = format!("{}×", session.speed());
        sheet
            .text_button(
                "speed",
                cut_right(row, FINGER, 3.0),
                &label,
                Style::Plain,
                Play::Time(TimeRequest::Speed(next)),
            )
            .on_hover_text(&tip);
    }
    let rect = cut_right(row, width, sheet.layout.pick(10.0, 3.0));
    sheet
        .icon_button(
            "pause",
            rect,
            Style::lit_if(session.is_paused()),
            Play::Time(TimeRequest::TogglePause),
        )
        .on_hover_text(facts.tip("Pause; you can still build", Command::Pause));
}

fn send_button(sheet: &mut Sheet, rect: Rect, facts: &Facts) {
    let (session, game) = (&facts.active.session, facts.active.game());
    let (waves, now) = (game.waves(), game.status().tick);
    if session.is_watching() {
        let style = if session.is_over() { Style::Dim } else { Style::Primary };
        let tip = match facts.set_aside.own_game {
            Some(_) => "Rewind your game to here",
            None => "Play on from here, as a new game",
        };
        sheet
            .text_button("take over", rect, "Take over", style, Play::TakeOver)
            .on_hover_text(facts.tip(tip, Command::Confirm));
    } else if session.is_over() {
        sheet.text_button("result", rect, "See the result", Style::Primary, Go::Menu);
    } else if waves.begun() == 0 || game.level().sandbox {
        sheet
            .text_button(
                "send",
                rect,
                &format!("Send wave {}", waves.begun() + 1),
                Style::Primary,
                Play::SendWave,
            )
            .on_hover_text(facts.tip("This wave waits for you", Command::SendWave));
    } else if let Some(left) = waves.countdown(now) {
        let (bonus, _) = waves.early_bonus(now, game.level());
        sheet.button("send", rect, Style::Primary, Play::SendWave).on_hover_text(
            facts.tip("Send the next wave early, for gold and score", Command::SendWave),
        );
        let (middle, ink) = (rect.center() + vec2(0.0, 3.0), Style::Primary.ink());
        sheet.text(
            middle,
            Align2::CENTER_BOTTOM,
            format!("Send now +{bonus}"),
            bold(sheet.layout.pick(14.0, 12.0)),
            ink,
        );
        sheet.text(
            middle,
            Align2::CENTER_TOP,
            format!("or in {} s", left.div_ceil(TICKS_PER_SECOND.into())),
            plain(11.0),
            ink,
        );
    } else {
        sheet.text_button("send", rect, "Last wave", Style::Dim, Play::SendWave);
    }
}
