//! The strip under the board: a replay's timeline, or a sandbox's controls.

use bevy_egui::egui::{Align2, Rect, pos2, vec2};

use crate::session::Command;
use crate::session::TimeRequest;
use crate::source::counted;
use crate::ui::action::{Action, Go, Play};
use crate::ui::layout::{FINGER, cut_left, cut_right};
use crate::ui::paint::Facts;
use crate::ui::sheet::{Sheet, Style};
use crate::ui::theme::{bold, plain};
use crate::units::TICKS_PER_SECOND;
use crate::view::palette::{QUIET, TEXT};

/// The creeps in each stress scene, and its label.
pub(in crate::ui) const STRESS_SCENES: [(u32, &str); 2] =
    [(10_000, "Stress: 10k"), (100_000, "Stress: 100k")];

/// Minutes and seconds.
pub(in crate::ui) fn clock(tick: u64) -> String {
    let seconds = tick / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn inside(sheet: &Sheet, rect: Rect) -> Rect {
    sheet.panel(rect);
    rect.shrink2(vec2(sheet.layout.pick(8.0, 4.0), if sheet.layout.touch { 2.0 } else { 6.0 }))
}

pub(super) fn timeline(sheet: &mut Sheet, rect: Rect, facts: &Facts) {
    let (session, mut row) = (&facts.active.session, inside(sheet, rect));
    let (now, length) = (session.simulation().status().tick, session.length().max(1));
    let faster = sheet.text_button(
        "faster",
        cut_right(&mut row, FINGER, 0.0),
        "+",
        Style::Plain,
        Play::Time(TimeRequest::Faster),
    );
    sheet.fitted(
        cut_right(&mut row, 54.0, 0.0),
        Align2::CENTER_CENTER,
        &format!("{}×", session.speed()),
        bold(13.0),
        TEXT,
    );
    let slower = sheet.text_button(
        "slower",
        cut_right(&mut row, FINGER, 8.0),
        "−",
        Style::Plain,
        Play::Time(TimeRequest::Slower),
    );
    faster.on_hover_text(facts.tip("Faster", Command::Faster));
    slower.on_hover_text(facts.tip("Slower", Command::Slower));
    if facts.set_aside.own_game.is_some() {
        let place = cut_left(&mut row, sheet.layout.pick(112.0, 92.0), 4.0);
        sheet
            .text_button("my game", place, "← My game", Style::Lit, Go::OwnGame)
            .on_hover_text("Back to your game, as you left it");
    }
    let time = format!("{} / {}", clock(now), clock(length));
    sheet.fitted(cut_left(&mut row, 92.0, 0.0), Align2::CENTER_CENTER, &time, plain(13.0), TEXT);

    let (track, mut free_from) = (Sheet::track(row), f32::MIN);
    for checkpoint in session.checkpoints() {
        let x = track.left() + track.width() * checkpoint.tick as f32 / length as f32;
        if x >= free_from {
            sheet.ui.painter().vline(x, track.top() - 4.0..=track.bottom() + 4.0, (1.0, QUIET));
            free_from = sheet
                .text(
                    pos2(x, track.top() - 6.0),
                    Align2::CENTER_BOTTOM,
                    checkpoint.waves + 1,
                    plain(10.0),
                    QUIET,
                )
                .right()
                + 10.0;
        }
    }
    let wanted = sheet.slider("timeline", row, now as f32 / length as f32, 0.0);
    sheet
        .marked
        .actions
        .extend(wanted.map(|share| Play::Seek((share * length as f32) as u64)).map(Action::Play));
}

pub(super) fn sandbox(sheet: &mut Sheet, rect: Rect, facts: &Facts) {
    let (field, mut row) = (facts.active.game().field(), inside(sheet, rect));
    for (creeps, label) in STRESS_SCENES.into_iter().rev() {
        let place = cut_right(&mut row, sheet.layout.pick(118.0, 106.0), 4.0);
        sheet
            .text_button(
                &format!("stress {creeps}"),
                place,
                label,
                Style::Plain,
                Go::Stress(creeps),
            )
            .on_hover_text(format!(
                "A map of 512 by 512 with 500 towers and {creeps} creeps. This game is saved first."
            ));
    }
    let mut label = cut_left(&mut row, sheet.layout.pick(132.0, 100.0), 0.0);
    label.min.x += 4.0;
    sheet.text(label.left_center(), Align2::LEFT_BOTTOM, "REPAIR BUDGET", plain(10.0), QUIET);
    sheet.fitted(
        label.with_min_y(label.center().y),
        Align2::LEFT_TOP,
        &format!("{} a tick", counted(field.budget(), "cell")),
        bold(12.0),
        TEXT,
    );
    // By powers of two, up to enough for the whole map at once.
    let octaves = (4.0 * field.graph().state_count() as f32).log2().ceil();
    let wanted = sheet.slider("budget", row, (field.budget() as f32).log2() / octaves, 0.0);
    let budget = wanted
        .map(|share| (share * octaves).exp2().round() as u32)
        .filter(|&budget| budget != field.budget());
    sheet.marked.actions.extend(budget.map(|budget| Action::Play(Play::RepairBudget(budget))));
}
