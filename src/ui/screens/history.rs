//! The choice of a wave to go back to.

use bevy_egui::egui::{Align2, vec2};

use super::page;
use crate::ui::action::Go;
use crate::ui::hud::clock;
use crate::ui::layout::{FINGER, cut_right, cut_top};
use crate::ui::paint::Facts;
use crate::ui::sheet::{Sheet, Style};
use crate::ui::theme::{bold, plain};
use crate::view::palette::{CREEP, GOLD, QUIET, TEXT};

pub(super) fn draw(sheet: &mut Sheet, facts: &Facts) {
    let checkpoints = facts.stage.session.checkpoints();
    let height = 140.0 + checkpoints.len().min(9) as f32 * (FINGER + 4.0);
    let (_, mut body) = page(sheet, vec2(540.0, height), "Rewind");
    let words = match checkpoints {
        [] => "No wave has begun yet, so there is nothing to go back to.",
        _ => "Go back to just before a wave, paused. What came after is forgotten.",
    };
    sheet.fitted(cut_top(&mut body, 22.0, 10.0), Align2::LEFT_CENTER, words, plain(13.0), QUIET);
    sheet.rows("history", body, (checkpoints.len(), FINGER + 4.0), |sheet, row, rect| {
        let index = checkpoints.len() - 1 - row;
        let (checkpoint, mut inside) = (&checkpoints[index], rect.shrink2(vec2(14.0, 0.0)));
        let name = format!("Wave {}", checkpoint.waves + 1);
        sheet.button(&name.to_lowercase(), rect, Style::Plain, Go::Rewind(index));
        sheet.suggest(&name.to_lowercase());
        sheet.text(
            cut_right(&mut inside, 50.0, 0.0).right_center(),
            Align2::RIGHT_CENTER,
            clock(checkpoint.tick),
            plain(13.0),
            QUIET,
        );
        let figures = [("coin", checkpoint.gold, GOLD), ("heart", checkpoint.lives.into(), CREEP)];
        for (icon, value, colour) in
            figures.into_iter().filter(|_| !facts.stage.game().level().sandbox)
        {
            let at = cut_right(&mut inside, 100.0, 0.0).left_center();
            sheet.picture(icon, at, 16.0, colour);
            sheet.text(at + vec2(13.0, 0.0), Align2::LEFT_CENTER, value, bold(14.0), colour);
        }
        sheet.text(inside.left_center(), Align2::LEFT_CENTER, name, bold(15.0), TEXT);
    });
}
