//! The title, beside a game that plays itself.

use bevy_egui::egui::{Align2, Color32, Mesh, Pos2, Rect, vec2};

use super::choices;
use crate::platform::Platform;
use crate::ui::action::{Go, Page};
use crate::ui::layout::{FINGER, cut_top};
use crate::ui::paint::Facts;
use crate::ui::sheet::Sheet;
use crate::ui::theme::{bold, plain};
use crate::view::palette::{BACKDROP, CREEP, QUIET, ROUTE, TEXT};

/// Returns the rectangle that is left for the board.
pub(in crate::ui) fn title(sheet: &mut Sheet, facts: &Facts) -> Rect {
    let screen = sheet.layout.screen;
    let width = (screen.width() * 0.3).clamp(260.0, 350.0);
    let margin = screen.width() * 0.05;
    let edge = margin + width + margin * 0.4;
    shade(sheet, screen.with_max_x(edge + margin));

    let size = (width * 0.19).floor();
    let latest =
        facts.saves.unfinished().next().map(|(id, game)| (id, format!("Continue: {}", game.name)));
    let mut rows = Vec::from_iter(
        latest.iter().map(|(id, label)| vec![("continue", label.as_str(), Go::Resume(*id))]),
    );
    rows.extend([
        vec![("play", if latest.is_some() { "New game" } else { "Play" }, Go::Levels)],
        vec![("saves", "Saved games", Go::Saves), ("open", "Open a file", Go::OpenFile)],
        vec![
            ("reference", "Reference", Go::Reference(Page::Towers)),
            ("editor", "Make a level", Go::Editor),
        ],
        [("settings", "Settings", Go::Settings)]
            .into_iter()
            .chain(Platform::CAN_QUIT.then_some(("quit", "Quit", Go::Quit)))
            .collect(),
    ]);
    let height = size * 1.3 + 28.0 + rows.len() as f32 * (FINGER + 6.0);
    let has_motto = screen.height() > height + 80.0;
    let mut column = Rect::from_center_size(
        screen.left_center() + vec2(margin + width / 2.0, 0.0),
        vec2(width, height + if has_motto { 64.0 } else { 0.0 }),
    );
    let name = sheet.text(
        cut_top(&mut column, size * 1.3, 0.0).left_top(),
        Align2::LEFT_TOP,
        "Longway",
        bold(size),
        TEXT,
    );
    winding_rule(
        sheet,
        cut_top(&mut column, 14.0, 14.0).with_max_x(name.right()).shrink2(vec2(6.0, 0.0)),
    );
    if has_motto {
        let motto = "Your towers are the walls.\nMake them take the long way.";
        sheet.fitted(
            cut_top(&mut column, 42.0, 22.0),
            Align2::LEFT_TOP,
            motto,
            plain(sheet.layout.pick(17.0, 14.0)),
            QUIET,
        );
    }
    column.max.x = column.left() + width.min(310.0);
    for row in &rows {
        choices(sheet, cut_top(&mut column, FINGER, 6.0), row, rows[0][0].0);
    }
    screen.with_min_x(edge).shrink(margin * 0.5)
}

/// Dark on the left, fading out to the right.
fn shade(sheet: &Sheet, rect: Rect) {
    let mut mesh = Mesh::default();
    for (corner, colour) in [
        (rect.left_top(), BACKDROP),
        (rect.left_bottom(), BACKDROP),
        (rect.right_top(), Color32::TRANSPARENT),
        (rect.right_bottom(), Color32::TRANSPARENT),
    ] {
        mesh.colored_vertex(corner, colour);
    }
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(1, 2, 3);
    sheet.ui.painter().add(mesh);
}

/// A rule under the name that takes the long way itself.
fn winding_rule(sheet: &Sheet, rect: Rect) {
    let step = rect.height() / 2.0;
    let mut at: Pos2 = rect.left_top();
    sheet.ui.painter().circle_filled(at, 4.5, CREEP);
    for (dx, dy) in [(1.0, 0.0), (0.0, 1.0), (1.0, 0.0), (0.0, -1.0)].into_iter().cycle() {
        for _ in 0..if dx > 0.0 { 4 } else { 2 } {
            at += vec2(dx, dy) * step;
            if at.x > rect.right() - step {
                return sheet.picture("target", at + vec2(3.0, 0.0), 17.0, ROUTE);
            }
            sheet.ui.painter().circle_filled(at, 1.7, ROUTE);
        }
    }
}
