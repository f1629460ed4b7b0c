//! The towers that can be built.

use bevy_egui::egui::{Align2, Color32, Rect, vec2};

use crate::source::capitalised;
use crate::ui::action::Play;
use crate::ui::layout::{FINGER, columns, cut_top};
use crate::ui::paint::Facts;
use crate::ui::sheet::{Sheet, Style};
use crate::ui::theme::{bold, plain};
use crate::view::palette::{GOLD, QUIET, TEXT, fade};

/// The slots that have a digit for a key.
const KEYED: usize = 9;

/// Takes the room that it needs off the top of `side`.
pub(super) fn draw(sheet: &mut Sheet, side: &mut Rect, facts: &Facts) {
    let game = facts.active.game();
    let compact = sheet.layout.compact;
    let across = if game.level().towers.len() > 6 { 4 } else { 3 };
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
    let gap = sheet.layout.pick(if across > 3 { 4.0 } else { 6.0 }, 2.0);
    let (height, icon) = match (compact, tall && across == 3) {
        (true, _) if across > 3 => (FINGER, 27.0),
        (true, _) => (52.0, 34.0),
        (false, false) => (72.0, 36.0),
        (false, true) => (98.0, 52.0),
    };
    for (row, kinds) in game.level().towers.chunks(across).enumerate() {
        for (column, (rect, &kind)) in
            columns(cut_top(side, height, gap), across, gap).zip(kinds).enumerate()
        {
            let (rules, slot) = (&game.rules()[kind], row * across + column);
            let response = sheet.button(
                &rules.name,
                rect,
                Style::lit_if(facts.hand.tool == Some(kind)),
                Play::Pick(slot),
            );
            if facts.hand.tool != Some(kind) && !sheet.layout.touch {
                response.on_hover_text(&rules.about);
            }
            let affordable = game.status().gold >= rules.cost;
            let strength = if affordable { 1.0 } else { 0.45 };
            let margin = if tall && across == 3 { 8.0 } else { 3.0 };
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
                let name = Rect::from_x_y_ranges(
                    rect.shrink(2.0).x_range(),
                    price.top() - 16.0..=price.top() - 1.0,
                );
                sheet.fitted(
                    name,
                    Align2::CENTER_BOTTOM,
                    &capitalised(&rules.name),
                    plain(if across > 3 { 11.0 } else { 12.0 }),
                    fade(TEXT, strength),
                );
            }
            if !compact && slot < KEYED {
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
