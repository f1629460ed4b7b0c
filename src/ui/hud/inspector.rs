//! The figures of the tower in hand or the one selected, and what can be done with it.

use bevy_egui::egui::{Align2, Color32, Rect, vec2};

use crate::level::{Rules, TowerRules, WeaponLevel};
use crate::sim::{Simulation, Targeting, Tower};
use crate::source::counted;
use crate::ui::action::Play;
use crate::ui::layout::{FINGER, columns, cut_bottom, cut_left, cut_right, cut_top};
use crate::ui::paint::Facts;
use crate::ui::sheet::{Sheet, Style, capitalised};
use crate::ui::theme::{bold, plain};
use crate::view::palette::{BACKDROP, QUIET, TEXT, fade, rgb};

/// One row of the figures.
struct Measure {
    label: &'static str,
    value: fn(&WeaponLevel) -> f32,
    show: fn(f32) -> String,
}

const MEASURES: [Measure; 5] = [
    Measure { label: "Slow", value: |level| level.slow.into(), show: |share| format!("{share}%") },
    Measure {
        label: "Damage",
        value: |level| level.damage as f32,
        show: |damage| damage.to_string(),
    },
    Measure {
        label: "Range",
        value: |level| level.range.cells(),
        show: |cells| format!("{cells:.1}"),
    },
    Measure {
        label: "Rate",
        value: |level| 1.0 / level.reload.seconds(),
        show: |rate| format!("{rate:.1}/s"),
    },
    Measure {
        label: "Splash",
        value: |level| level.splash.cells(),
        show: |cells| format!("{cells:.1}"),
    },
];

pub(super) fn draw(sheet: &mut Sheet, mut rect: Rect, facts: &Facts) {
    let game = facts.stage.game();
    let selected = facts.marks.selected.and_then(|cell| game.tower_at(cell));
    let Some(kind) = selected.map(|tower| tower.kind).or(facts.hand.tool) else {
        return about_level(sheet, rect, game);
    };
    let rules = &game.rules()[kind];
    let level = selected.map_or(0, |tower| tower.level);
    let title = heading(sheet, &mut rect, &capitalised(&rules.name), rgb(rules.colour));
    if let (Some(_), Some(weapon)) = (selected, &rules.weapon) {
        sheet.text(
            title.right_center() - vec2(4.0, 0.0),
            Align2::RIGHT_CENTER,
            format!("level {} of {}", level + 1, weapon.levels.len()),
            plain(12.0),
            QUIET,
        );
    }
    // The controls come first, so that where room is short it is words that give way.
    let mut controls = rect.with_max_y(
        rect.bottom().min(rect.top() + if rules.weapon.is_some() { 310.0 } else { 110.0 }),
    );
    if let Some(tower) = selected {
        commands(sheet, &mut controls, game, tower);
    }
    let mut rect = controls.shrink2(vec2(sheet.layout.pick(2.0, 4.0), 0.0));
    let rows = rules
        .at_level(level)
        .map_or(0, |level| MEASURES.iter().filter(|measure| (measure.value)(level) > 0.0).count());
    let row_height = (rect.height() / rows.max(1) as f32).min(sheet.layout.pick(23.0, 18.0));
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
    figures(sheet, &mut rect, row_height, (game.rules(), rules), level, selected.is_some());
    if let Some(tower) = selected.filter(|_| rules.weapon.is_some() && rect.height() > 16.0) {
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

fn about_level(sheet: &mut Sheet, mut rect: Rect, game: &Simulation) {
    heading(sheet, &mut rect, &game.level().name, TEXT);
    let verb = if sheet.layout.touch { "Tap" } else { "Click" };
    let text = format!(
        "{}\n\nPick a tower above to build it. {verb} one on the board to upgrade or sell it.",
        game.level().about
    );
    sheet.fitted(
        rect.shrink(sheet.layout.pick(2.0, 4.0)),
        Align2::LEFT_TOP,
        text.trim_start(),
        plain(sheet.layout.pick(13.0, 12.0)),
        QUIET,
    );
}

/// A bar for each figure, against the best of any tower. `ahead` adds what the next level would bring.
fn figures(
    sheet: &mut Sheet,
    rect: &mut Rect,
    height: f32,
    (all, tower): (&Rules, &TowerRules),
    level: u8,
    ahead: bool,
) {
    let Some(now) = tower.at_level(level) else { return };
    let next = tower.at_level(level + 1).filter(|_| ahead);
    let size = sheet.layout.pick(12.0, 11.0);
    for Measure { label, value, show } in
        MEASURES.iter().filter(|measure| (measure.value)(now) > 0.0)
    {
        let best = all
            .towers
            .iter()
            .flat_map(|tower| &tower.weapon)
            .flat_map(|weapon| &weapon.levels)
            .map(value)
            .fold(0.0, f32::max);
        let mut row = cut_top(rect, height, 0.0);
        sheet.text(
            cut_left(&mut row, size * 4.9, 0.0).left_center(),
            Align2::LEFT_CENTER,
            label,
            plain(size),
            TEXT,
        );
        let mut numbers = cut_right(&mut row, size * if next.is_some() { 7.6 } else { 3.4 }, 4.0);
        if let Some(next) = next.filter(|next| show(value(next)) != show(value(now))) {
            numbers.max.x = sheet
                .text(
                    numbers.right_center(),
                    Align2::RIGHT_CENTER,
                    format!(" → {}", show(value(next))),
                    plain(size),
                    QUIET,
                )
                .left();
        }
        sheet.text(
            numbers.right_center(),
            Align2::RIGHT_CENTER,
            show(value(now)),
            bold(size),
            TEXT,
        );
        let track = Rect::from_center_size(row.center(), vec2(row.width(), 6.0));
        let bar = |amount: f32, colour: Color32| {
            sheet.ui.painter().rect_filled(
                track.with_max_x(track.left() + (track.width() * amount / best).max(6.0)),
                3.0,
                colour,
            )
        };
        if track.width() > 30.0 {
            bar(best, BACKDROP);
            bar(next.map_or(0.0, value), fade(rgb(tower.colour), 0.4));
            bar(value(now), rgb(tower.colour));
        }
    }
}

fn commands(sheet: &mut Sheet, rect: &mut Rect, game: &Simulation, tower: &Tower) {
    let rules = &game.rules()[tower.kind];
    let (height, gap) =
        (if sheet.layout.touch { FINGER } else { 36.0 }, sheet.layout.pick(6.0, 3.0));
    let mut row = cut_bottom(rect, height, gap);
    let sell = if rules.weapon.is_some() {
        let width = row.width() * 0.41;
        cut_right(&mut row, width, gap)
    } else {
        row
    };
    sheet
        .text_button(
            "sell",
            sell,
            &format!("Sell +{}", game.refund(tower)),
            Style::Plain,
            Play::Sell,
        )
        .on_hover_text("Sell (X)");
    if rules.weapon.is_none() {
        return;
    }
    let (label, style) = match rules.at_level(tower.level + 1) {
        Some(next) => (
            format!("Upgrade {}", next.upgrade),
            if game.standing().gold >= next.upgrade { Style::Primary } else { Style::Dim },
        ),
        None => ("Top level".to_owned(), Style::Dim),
    };
    sheet.text_button("upgrade", row, &label, style, Play::Upgrade).on_hover_text("Upgrade (U)");

    if sheet.layout.touch || rect.height() < 170.0 {
        let label = format!("Target: {:?}", tower.targeting);
        sheet.text_button(
            "target",
            cut_bottom(rect, height, gap),
            &label,
            Style::Plain,
            Play::NextTargeting,
        );
        return;
    }
    for choices in Targeting::ALL.chunks(3).rev() {
        for (place, &choice) in
            columns(cut_bottom(rect, 26.0, 4.0), choices.len(), 4.0).zip(choices)
        {
            let name = format!("{choice:?}");
            sheet
                .button(
                    &name,
                    place,
                    Style::lit_if(tower.targeting == choice),
                    Play::Target(choice),
                )
                .on_hover_text("Which creep it shoots at (T)");
            sheet.fitted(
                place,
                Align2::CENTER_CENTER,
                &name,
                plain(12.0),
                if tower.targeting == choice { TEXT } else { QUIET },
            );
        }
    }
    sheet.text(
        cut_bottom(rect, 16.0, 2.0).left_center(),
        Align2::LEFT_CENTER,
        "TARGET",
        bold(10.0),
        QUIET,
    );
}
