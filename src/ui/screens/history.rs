//! The choice of a wave to go back to, or of a rewind to take back.

use bevy_egui::egui::{Align2, Rect, vec2};

use super::page;
use super::saves::progress;
use crate::sim::{Checkpoint, Outcome};
use crate::ui::action::Go;
use crate::ui::hud::clock;
use crate::ui::layout::{FINGER, cut_right, cut_top};
use crate::ui::paint::Facts;
use crate::ui::sheet::{Sheet, Style};
use crate::ui::theme::{bold, plain};
use crate::view::palette::{CREEP, GOLD, QUIET, TEXT};

struct Row {
    name: String,
    label: String,
    go: Go,
    tick: u64,
    lives: u32,
    gold: Option<u64>,
}

pub(super) fn draw(sheet: &mut Sheet, facts: &Facts) {
    let checkpoints = facts.active.session.checkpoints();
    // The latest rewind comes first, and older ones after the waves.
    let mut rewinds = rewinds(facts).into_iter();
    let mut rows = Vec::from_iter(rewinds.next());
    rows.extend(checkpoints.iter().enumerate().rev().map(wave));
    rows.extend(rewinds);

    let height = 140.0 + rows.len().min(9) as f32 * (FINGER + 4.0);
    let (_, mut body) = page(sheet, vec2(600.0, height), "Rewind");
    let words = match rows[..] {
        [] => "No wave has begun yet, so there is nothing to go back to.",
        _ => "Go back to just before a wave, paused. You can undo a rewind here.",
    };
    sheet.fitted(cut_top(&mut body, 22.0, 10.0), Align2::LEFT_CENTER, words, plain(13.0), QUIET);
    let is_sandbox = facts.active.game().level().sandbox;
    sheet.rows("history", body, (rows.len(), FINGER + 4.0), |sheet, index, rect| {
        draw_row(sheet, rect, &rows[index], is_sandbox);
    });
}

fn wave((index, checkpoint): (usize, &Checkpoint)) -> Row {
    let label = format!("Wave {}", checkpoint.waves + 1);
    let &Checkpoint { tick, lives, gold, .. } = checkpoint;
    Row { name: label.to_lowercase(), label, go: Go::Rewind(index), tick, lives, gold: Some(gold) }
}

/// The latest first.
fn rewinds(facts: &Facts) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut add = |how: String, go: Go, tick: u64, lives: u32| {
        let label = format!("Undo rewind: {}", how.to_lowercase());
        rows.push(Row {
            name: format!("undo rewind {}", rows.len()),
            label,
            go,
            tick,
            lives,
            gold: None,
        });
    };
    for recording in facts.set_aside.before_rewind.iter().flat_map(|replay| &replay.recording) {
        let Checkpoint { waves, tick, lives, .. } = recording.end;
        let outcome = if lives == 0 { Outcome::Lost } else { Outcome::Running };
        add(progress(outcome, waves as u32, lives), Go::UndoRewind, tick, lives);
    }
    for branch in facts.saves.other_branches() {
        if let Ok(game) = branch.summary {
            let how = progress(game.outcome, game.wave, game.lives);
            add(how, Go::Resume(branch.id), game.journal.tick, game.lives);
        }
    }
    rows
}

fn draw_row(sheet: &mut Sheet, rect: Rect, row: &Row, is_sandbox: bool) {
    let mut inside = rect.shrink2(vec2(14.0, 0.0));
    sheet.button(&row.name, rect, Style::lit_if(row.gold.is_none()), row.go);
    if row.gold.is_some() {
        sheet.suggest(&row.name);
    }
    let corner = cut_right(&mut inside, 50.0, 0.0).right_center();
    // A summary of format 1 may have no clock.
    if row.tick > 0 || row.gold.is_some() {
        sheet.text(corner, Align2::RIGHT_CENTER, clock(row.tick), plain(13.0), QUIET);
    }
    for (icon, value, colour) in
        [("coin", row.gold, GOLD), ("heart", Some(row.lives.into()), CREEP)]
    {
        let at = cut_right(&mut inside, 90.0, 0.0).left_center();
        if let Some(value) = value.filter(|_| !is_sandbox) {
            sheet.picture(icon, at, 16.0, colour);
            sheet.text(at + vec2(13.0, 0.0), Align2::LEFT_CENTER, value, bold(14.0), colour);
        }
    }
    inside.max.x -= 14.0;
    sheet.fitted(inside, Align2::LEFT_CENTER, &row.label, bold(15.0), TEXT);
}
