//! A weapon's figures, as bars.

use bevy_egui::egui::{Align2, Color32, Rect, vec2};

use crate::level::{Rules, TowerRules, WeaponLevel};
use crate::sim::Tower;
use crate::ui::layout::{cut_left, cut_right, cut_top};
use crate::ui::sheet::Sheet;
use crate::ui::theme::{bold, plain};
use crate::view::palette::{BACKDROP, QUIET, TEXT, fade, rgb};

/// One row of the figures.
struct Measure {
    label: &'static str,
    value: fn(&WeaponLevel) -> f32,
    show: fn(f32) -> String,
}

const MEASURES: [Measure; 10] = [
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
        value: |level| if level.reload.0 > 0 { 1.0 / level.reload.seconds() } else { 0.0 },
        show: |rate| format!("{rate:.1}/s"),
    },
    Measure {
        label: "Splash",
        value: |level| level.splash.cells(),
        show: |cells| format!("{cells:.1}"),
    },
    Measure {
        label: "Throw",
        value: |level| level.throw.cells(),
        show: |cells| format!("{cells:.1}"),
    },
    Measure {
        label: "Force",
        value: |level| level.force.cells_per_second(),
        show: |force| format!("{force:.1}"),
    },
    Measure {
        label: "Holds",
        value: |level| level.hold.seconds(),
        show: |seconds| format!("{seconds:.1} s"),
    },
    Measure { label: "Creeps", value: |level| level.most as f32, show: |count| count.to_string() },
    Measure {
        label: "Boost",
        value: |level| level.boost.into(),
        show: |share| format!("{share}%"),
    },
];

/// Each figure from a tower's first level to its last, on one line.
pub(in crate::ui) fn summary(tower: &TowerRules) -> String {
    let Some((first, last)) =
        tower.weapon.as_ref().and_then(|weapon| weapon.levels.first().zip(weapon.levels.last()))
    else {
        return String::new();
    };
    let span = |Measure { label, value, show }: &Measure| {
        let [from, to] = [first, last].map(|level| show(value(level)));
        if from == to { format!("{label} {from}") } else { format!("{label} {from}→{to}") }
            .replace(' ', "\u{a0}")
    };
    Vec::from_iter(MEASURES.iter().filter(|measure| (measure.value)(first) > 0.0).map(span))
        .join(" · ")
}

pub(super) fn rows(level: &WeaponLevel) -> usize {
    MEASURES.iter().filter(|measure| (measure.value)(level) > 0.0).count()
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
    let [now, next] =
        [level, level + 1].map(|level| tower.at_level(level).map(|level| level.boosted(boost)));
    let (Some(now), next) = (now.as_ref(), next.as_ref().filter(|_| built.is_some())) else {
        return;
    };
    let size = sheet.layout.pick(12.0, 11.0);
    for Measure { label, value, show } in
        MEASURES.iter().filter(|measure| (measure.value)(now) > 0.0)
    {
        if rect.height() < height - 0.5 {
            break;
        }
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
                track
                    .with_max_x(track.left() + (track.width() * (amount / best).min(1.0)).max(6.0)),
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
