//! A weapon's figures, as bars.

use bevy_egui::egui::{Align2, Color32, Rect, vec2};

use crate::level::{Rules, TowerRules};
use crate::sim::Tower;
use crate::ui::layout::{cut_left, cut_right, cut_top};
use crate::ui::sheet::Sheet;
use crate::ui::theme::{bold, plain};
use crate::view::palette::{BACKDROP, QUIET, TEXT, fade, rgb};
use crate::weapons::{Boost, Figure};

/// The figures of one level, less those that are nothing.
pub(super) fn shown(tower: &TowerRules, level: u8, boost: Boost) -> Vec<Figure> {
    let mut figures = tower.weapon(level).map_or(Vec::new(), |weapon| weapon.figures(boost));
    figures.retain(|figure| figure.value > 0.0);
    figures
}

fn find<'a>(figures: &'a [Figure], label: &str) -> Option<&'a Figure> {
    figures.iter().find(|figure| figure.label == label)
}

/// Each figure from a tower's first level to its last, on one line.
pub(in crate::ui) fn summary(tower: &TowerRules) -> String {
    let last = shown(tower, tower.levels.len().saturating_sub(1) as u8, Boost(0));
    let span = |first: &Figure| {
        let (label, from) = (first.label, first.text());
        let to = find(&last, label).map(Figure::text).filter(|to| *to != from);
        to.map_or(format!("{label} {from}"), |to| format!("{label} {from}→{to}"))
            .replace(' ', "\u{a0}")
    };
    Vec::from_iter(shown(tower, 0, Boost(0)).iter().map(span)).join(" · ")
}

/// A bar for each figure, against the best of any tower. For one that is built, it counts
/// the boost, and adds what the next level would bring.
pub(super) fn draw(
    sheet: &mut Sheet,
    rect: &mut Rect,
    height: f32,
    (all, tower): (&Rules, &TowerRules),
    built: Option<&Tower>,
) {
    let (level, boost) = built.map_or((0, 0), |built| (built.level, built.boost));
    let upgraded = built.map_or(Vec::new(), |_| shown(tower, level + 1, Boost(boost)));
    let every_level = all.towers.iter().flat_map(|tower| &tower.levels);
    let rivals = Vec::from_iter(every_level.flat_map(|level| level.weapon.figures(Boost(0))));
    let size = sheet.layout.pick(12.0, 11.0);
    for now in shown(tower, level, Boost(boost)) {
        if rect.height() < height - 0.5 {
            break;
        }
        let (label, next) = (now.label, find(&upgraded, now.label));
        let best = rivals
            .iter()
            .filter(|rival| rival.label == label)
            .map(|rival| rival.value)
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
        if let Some(next) = next.filter(|next| next.text() != now.text()) {
            numbers.max.x = sheet
                .text(
                    numbers.right_center(),
                    Align2::RIGHT_CENTER,
                    format!(" → {}", next.text()),
                    plain(size),
                    QUIET,
                )
                .left();
        }
        sheet.text(numbers.right_center(), Align2::RIGHT_CENTER, now.text(), bold(size), TEXT);
        let track = Rect::from_center_size(row.center(), vec2(row.width(), 6.0));
        let bar = |amount: f32, colour: Color32| {
            sheet.ui.painter().rect_filled(
                track
                    .with_max_x(track.left() + (track.width() * (amount / best).min(1.0)).max(6.0)),
                3.0,
                colour,
            )
        };
        if track.width() > 30.0 {
            bar(best, BACKDROP);
            bar(next.map_or(0.0, |next| next.value), fade(rgb(tower.colour), 0.4));
            bar(now.value, rgb(tower.colour));
        }
    }
}
