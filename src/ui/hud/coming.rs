//! Previews of the waves to come.

use bevy_egui::egui::{Align2, Color32, Id, Rect, Sense, vec2};

use crate::level::CreepKind;
use crate::sim::Simulation;
use crate::ui::layout::{cut_bottom, cut_left, cut_top};
use crate::ui::sheet::Sheet;
use crate::ui::theme::{bold, plain};
use crate::view::palette::{CREEP, FLOOR, LINE, QUIET, TEXT, fade};

/// A wave's creeps by kind, as (kind, count, health). Within a wave, a kind has one health.
fn tally(game: &Simulation, index: usize) -> Option<Vec<(CreepKind, u32, u32)>> {
    let level = game.level();
    let mut kinds: Vec<(CreepKind, u32, u32)> = Vec::new();
    for group in &level.wave(index)?.groups {
        match kinds.iter_mut().find(|(kind, ..)| *kind == group.creep) {
            Some((_, count, _)) => *count += group.count,
            None => kinds.push((
                group.creep,
                group.count,
                level.health(group, index, game.status().difficulty),
            )),
        }
    }
    Some(kinds)
}

/// As many as fit, the next one first and brightest.
pub(super) fn chips(sheet: &mut Sheet, mut row: Rect, game: &Simulation) {
    const ICON: f32 = 26.0;
    let rules = game.rules();
    let next = game.waves().begun();
    for (index, kinds) in (next..).map_while(|index| Some((index, tally(game, index)?))) {
        let named = index == next && kinds.len() == 1 && row.width() > 190.0;
        let label = |&(kind, count, _): &(CreepKind, u32, u32)| {
            if named { rules[kind].counted(count) } else { count.to_string() }
        };
        let widths: Vec<f32> = kinds
            .iter()
            .map(|kind| ICON + sheet.width_of(&label(kind), plain(12.0)) + 2.0)
            .collect();
        let wanted = widths.iter().sum::<f32>() + 10.0;
        if wanted > row.width() && index > next {
            break;
        }
        let width = wanted.min(row.width());
        let chip = cut_left(&mut row, width, 4.0);
        let strength = if index == next { 1.0 } else { 0.65 };
        sheet.frame(chip, 8.0, FLOOR, if index == next { fade(CREEP, 0.55) } else { LINE });
        let mut inside = chip.shrink2(vec2(3.0, 0.0));
        for (kind, width) in kinds.iter().zip(widths) {
            if width > inside.width() {
                break;
            }
            let mut slot = cut_left(&mut inside, width, 0.0);
            sheet.creep(
                &rules[kind.0],
                cut_left(&mut slot, ICON, 0.0).center(),
                ICON,
                fade(Color32::WHITE, strength),
            );
            sheet.text(
                slot.left_center(),
                Align2::LEFT_CENTER,
                label(kind),
                plain(12.0),
                fade(TEXT, strength),
            );
        }
        let describe = |&(kind, count, health): &(CreepKind, u32, u32)| {
            format!("\n{}, health {health}. {}", rules[kind].counted(count), rules[kind].about)
        };
        let details: String = kinds.iter().map(describe).collect();
        sheet
            .ui
            .interact(chip, Id::new(("wave", index)), Sense::hover())
            .on_hover_text(format!("Wave {}{details}", index + 1));
    }
}

/// The next wave in full, at the foot of `side` if that leaves it `keep` points.
pub(super) fn details(sheet: &mut Sheet, side: &mut Rect, keep: f32, game: &Simulation) {
    const ROW: f32 = 48.0;
    let Some(kinds) = tally(game, game.waves().begun()) else { return };
    let height = 28.0 + ROW * kinds.len() as f32;
    if side.height() - height < keep {
        return;
    }
    let mut rect = cut_bottom(side, height, 6.0);
    sheet.ui.painter().hline(rect.x_range(), rect.top(), (1.0, LINE));
    sheet.text(
        cut_top(&mut rect, 28.0, 0.0).left_center(),
        Align2::LEFT_CENTER,
        "NEXT WAVE",
        bold(11.0),
        QUIET,
    );
    for (kind, count, health) in kinds {
        let rules = &game.rules()[kind];
        let mut row = cut_top(&mut rect, ROW, 0.0);
        sheet.creep(
            rules,
            cut_left(&mut row, 34.0, 6.0).center_top() + vec2(0.0, 16.0),
            38.0,
            Color32::WHITE,
        );
        let line = cut_top(&mut row, 17.0, 0.0);
        let health = sheet.text(
            line.right_center(),
            Align2::RIGHT_CENTER,
            format!("{health} hp"),
            plain(11.0),
            QUIET,
        );
        sheet.fitted(
            line.with_max_x(health.left() - 4.0),
            Align2::LEFT_CENTER,
            &rules.counted(count),
            bold(12.0),
            TEXT,
        );
        sheet.fitted(row, Align2::LEFT_TOP, &rules.about, plain(11.0), QUIET);
    }
}
