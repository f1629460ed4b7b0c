//! The tower in hand or the one selected: its figures, and what can be done with it.

mod commands;
mod figures;

use bevy_egui::egui::{Align2, Color32, Rect, vec2};

pub(in crate::ui) use figures::summary;

use crate::level::Difficulty;
use crate::source::{capitalised, counted};
use crate::ui::layout::cut_top;
use crate::ui::paint::Facts;
use crate::ui::sheet::Sheet;
use crate::ui::theme::{bold, plain};
use crate::view::palette::{QUIET, TEXT, rgb};
use crate::weapons::Boost;

pub(super) fn draw(sheet: &mut Sheet, mut rect: Rect, facts: &Facts) {
    let game = facts.active.game();
    let selected = facts.overlays.selected.and_then(|cell| game.tower_at(cell));
    let Some(kind) = selected.map(|tower| tower.kind).or(facts.hand.tool) else {
        return about_level(sheet, rect, facts);
    };
    let rules = &game.rules()[kind];
    let level = selected.map_or(0, |tower| tower.level);
    let title = heading(sheet, &mut rect, &capitalised(&rules.name), rgb(rules.colour));
    if selected.is_some() && rules.is_armed() {
        sheet.text(
            title.right_center() - vec2(4.0, 0.0),
            Align2::RIGHT_CENTER,
            format!("level {} of {}", level + 1, rules.levels.len()),
            plain(12.0),
            QUIET,
        );
    }
    // The controls come first, so that where room is short it is words that give way.
    let mut controls = rect
        .with_max_y(rect.bottom().min(rect.top() + if rules.is_armed() { 310.0 } else { 150.0 }));
    if let Some(tower) = selected.filter(|_| !facts.active.session.is_watching()) {
        commands::draw(sheet, &mut controls, facts, tower);
    } else if selected.is_none() && rules.faces() && sheet.layout.touch {
        commands::turn(sheet, &mut controls, facts);
    }
    let mut rect = controls.shrink2(vec2(sheet.layout.pick(2.0, 4.0), 0.0));
    let rows = figures::shown(rules, level, Boost(0)).len();
    let row_height =
        (rect.height() / rows.max(1) as f32).clamp(14.0, sheet.layout.pick(21.0, 18.0));
    let spare = rect.height() - row_height * rows as f32;
    if spare > 34.0 {
        let words = sheet.fitted(
            rect.with_max_y(rect.top() + spare - 4.0),
            Align2::LEFT_TOP,
            &rules.about,
            plain(12.0),
            QUIET,
        );
        rect.min.y = words.bottom() + 6.0;
    }
    figures::draw(sheet, &mut rect, row_height, (game.rules(), rules), selected);
    if let Some(tower) = selected.filter(|_| rules.is_armed() && rect.height() > 16.0) {
        let record = format!("{} damage, {}", tower.damage_dealt, counted(tower.kills, "kill"));
        sheet.fitted(
            rect.with_max_y(rect.top() + 22.0),
            Align2::LEFT_CENTER,
            &record,
            plain(12.0),
            QUIET,
        );
    }
}

fn heading(sheet: &mut Sheet, rect: &mut Rect, text: &str, colour: Color32) -> Rect {
    let line = cut_top(rect, sheet.layout.pick(24.0, 20.0), 2.0);
    let inset = line.shrink2(vec2(sheet.layout.pick(2.0, 4.0), 0.0));
    sheet.fitted(inset, Align2::LEFT_CENTER, text, bold(sheet.layout.pick(17.0, 14.0)), colour);
    line
}

fn about_level(sheet: &mut Sheet, mut rect: Rect, facts: &Facts) {
    let (level, difficulty) =
        (facts.active.game().level(), facts.active.game().status().difficulty);
    let grade = if difficulty == Difficulty::Normal {
        String::new()
    } else {
        format!(" ({})", difficulty.name())
    };
    heading(sheet, &mut rect, &format!("{}{grade}", level.name), TEXT);
    let text = match facts.active.session.is_watching() {
        true => format!("{}\n\nSelect a tower to see what it has done.", level.about),
        false => format!(
            "{}\n\nPick a tower above to build it. Select one on the board to upgrade or sell it.",
            level.about
        ),
    };
    sheet.fitted(
        rect.shrink(sheet.layout.pick(2.0, 4.0)),
        Align2::LEFT_TOP,
        text.trim_start(),
        plain(sheet.layout.pick(13.0, 12.0)),
        QUIET,
    );
}
