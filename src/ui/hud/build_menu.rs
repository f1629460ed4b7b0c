//! The towers that can be built.

use bevy_egui::egui::{Align2, Color32, Rect, vec2};

use crate::ui::action::Play;
use crate::ui::layout::{columns, cut_top};
use crate::ui::paint::Facts;
use crate::ui::sheet::{Sheet, Style, capitalised};
use crate::ui::theme::{bold, plain};
use crate::view::palette::{GOLD, QUIET, TEXT, fade};

const COLUMNS: usize = 3;

/// Takes the room that it needs off the top of `side`.
pub(super) fn draw(sheet: &mut Sheet, side: &mut Rect, facts: &Facts) {
    let game = facts.stage.game();
    let compact = sheet.layout.compact;
    let tall = side.height() > 560.0;
    if tall {
        sheet.text(
            cut_top(side, 22.0, 2.0).left_center(),
            Align2::LEFT_CENTER,
            "BUILD",
            bold(11.0),
            QUIET,
        );
    }
    let gap = sheet.layout.pick(6.0, 3.0);
    let (height, icon) = match (compact, tall) {
        (true, _) => (52.0, 34.0),
        (false, false) => (72.0, 36.0),
        (false, true) => (98.0, 52.0),
    };
    for (row, kinds) in game.level().towers.chunks(COLUMNS).enumerate() {
        for (column, (rect, &kind)) in
            columns(cut_top(side, height, gap), COLUMNS, gap).zip(kinds).enumerate()
        {
            let (rules, slot) = (&game.rules()[kind], row * COLUMNS + column);
            let response = sheet.button(
                &rules.name,
                rect,
                Style::lit_if(facts.hand.tool == Some(kind)),
                Play::Pick(slot),
            );
            if facts.hand.tool != Some(kind) && !sheet.layout.touch {
                response.on_hover_text(&rules.about);
            }
            let affordable = game.standing().gold >= rules.cost;
            let strength = if affordable { 1.0 } else { 0.45 };
            let margin = if tall { 8.0 } else { 3.0 };
            sheet.tower(
                rules,
                rect.center_top() + vec2(0.0, margin + icon / 2.0),
                icon,
                fade(Color32::WHITE, strength),
            );
            let foot = rect.center_bottom() - vec2(0.0, margin / 2.0);
            let price = sheet.text(
                foot,
                Align2::CENTER_BOTTOM,
                rules.cost,
                bold(12.0),
                if affordable { GOLD } else { QUIET },
            );
            if !compact {
                sheet.text(
                    price.center_top() - vec2(0.0, 1.0),
                    Align2::CENTER_BOTTOM,
                    capitalised(&rules.name),
                    plain(12.0),
                    fade(TEXT, strength),
                );
                sheet.text(
                    rect.left_top() + vec2(6.0, 4.0),
                    Align2::LEFT_TOP,
                    slot + 1,
                    plain(10.0),
                    QUIET,
                );
            }
        }
    }
    side.min.y += sheet.layout.pick(8.0, 0.0);
}
