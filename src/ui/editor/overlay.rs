//! What the editor draws over the board: the pointer, the selection, and things that are out of place.

use std::collections::HashSet;

use bevy_egui::egui::{Align2, Color32, Rect, StrokeKind, Vec2};

use super::EditorState;
use super::forms::Card;
use crate::editor::{Object, Shape, Tool};
use crate::grid::Cell;
use crate::script::MAX_CELLS;
use crate::ui::hud::{number_stops, place};
use crate::ui::paint::Facts;
use crate::ui::sheet::Sheet;
use crate::ui::theme::bold;
use crate::view::palette::{ALLOWED, AMBER, BACKDROP, TEXT, fade};
use crate::view::{BoardCamera, middle};

pub(super) fn draw(sheet: &Sheet, facts: &Facts, camera: &BoardCamera, bench: &EditorState) {
    let (game, painter) = (facts.active.game(), sheet.ui.painter());
    let side = camera.scale() / sheet.ui.ctx().zoom_factor();
    let square = |cell: Cell| {
        Rect::from_center_size(place(sheet, camera, middle(cell)), Vec2::splat(side.max(3.0)))
    };
    let outline = |rect: Rect, colour: Color32| {
        _ = painter.rect_stroke(rect, 3.0, (2.0, colour), StrokeKind::Middle)
    };

    let level = game.level();
    let mut drawn: HashSet<Cell> = level.suggestions.iter().map(|&(_, cell)| cell).collect();
    if let Some(script) = &level.script {
        drawn.extend(script.objectives.iter().flat_map(|objective| &objective.at));
        drawn.extend(script.doors.iter().flat_map(|door| &door.at));
        drawn.extend(script.teleporters.iter().flat_map(|teleporter| teleporter.pads));
    }
    let objects = Object::all(bench.project.document.level());
    let cells =
        objects.iter().flat_map(|&(object, cells)| cells.iter().map(move |&cell| (object, cell)));
    for (object, cell) in cells.take(4 * MAX_CELLS) {
        if !drawn.contains(&cell) {
            painter.circle(square(cell).center(), side * 0.4, BACKDROP, (1.5, AMBER));
            painter.text(
                square(cell).center(),
                Align2::CENTER_CENTER,
                "!",
                bold((side * 0.6).round().clamp(6.0, 30.0)),
                AMBER,
            );
        }
        if bench.forms.open == Some(Card::Object(object)) {
            outline(square(cell), ALLOWED);
        }
    }
    facts.active.tour.iter().for_each(|tour| number_stops(sheet, tour, game, camera));

    if let Some(stroke) = bench.stroke.as_ref().filter(|_| !bench.is_live()) {
        let trail = stroke.trail();
        let ends = [trail[0], trail[trail.len() - 1]].map(square);
        match stroke.tool {
            Tool::Paint(Shape::Rectangle) => outline(ends[0].union(ends[1]), TEXT),
            Tool::Paint(Shape::Brush) => {
                _ = painter
                    .line(trail.iter().map(|&cell| square(cell).center()).collect(), (2.0, TEXT))
            }
            _ => _ = painter.line_segment(ends.map(|end| end.center()), (2.0, TEXT)),
        }
    }
    if let Some(cell) = bench.hovered.filter(|&cell| level.map.size().contains(cell)) {
        outline(square(cell), fade(TEXT, 0.7));
    }
}
