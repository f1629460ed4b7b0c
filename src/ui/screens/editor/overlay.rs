//! What the editor draws over the board: the pointer, the selection, and things that are out of place.

use std::collections::HashSet;

use bevy::prelude::Res;
use bevy_egui::egui::{Align2, Color32, Rect, StrokeKind};

use super::form_state::Card;
use super::state::EditorState;
use crate::editor::{Object, Shape, Tool};
use crate::grid::{Area, Cell};
use crate::script::MAX_CELLS;
use crate::ui::widgets::{Font, Gui};
use crate::view::palette::{ALLOWED, AMBER, BACKDROP, ROUTE, TEXT, fade};
use crate::view::{ActiveGame, BoardCamera};

pub(super) fn draw(
    gui: Res<Gui>,
    camera: Res<BoardCamera>,
    active: Res<ActiveGame>,
    editor: Res<EditorState>,
) {
    gui.frame_board(0.0);
    if editor.text_view.is_some() {
        return;
    }
    let (game, board) = (active.game(), gui.board(&camera));
    let (painter, side) = (&board.painter, board.cell_size());
    let square = |cell: Cell| board.square(cell);
    let outline = |rect: Rect, colour: Color32| {
        _ = painter.rect_stroke(rect, 3.0, (2.0, colour), StrokeKind::Middle)
    };

    let level = game.level();
    let mut drawn: HashSet<Cell> =
        level.suggestions.iter().map(|suggestion| suggestion.at).collect();
    drawn.extend(level.built.iter().map(|tower| tower.area.corner));
    if let Some(script) = &level.script {
        drawn.extend(script.objectives.iter().flat_map(|objective| &objective.at));
        drawn.extend(script.doors.iter().flat_map(|door| &door.at));
        drawn.extend(script.teleporters.iter().flat_map(|teleporter| teleporter.pads));
    }
    let objects = Object::all(editor.project.document.level());
    let cells =
        objects.iter().flat_map(|&(object, cells)| cells.iter().map(move |&cell| (object, cell)));
    for (object, cell) in cells.take(4 * MAX_CELLS) {
        if !drawn.contains(&cell) {
            painter.circle(square(cell).center(), side * 0.4, BACKDROP, (1.5, AMBER));
            painter.text(
                square(cell).center(),
                Align2::CENTER_CENTER,
                "!",
                Font::Bold((side * 0.6).round().clamp(6.0, 30.0)).id(),
                AMBER,
            );
        }
        if editor.forms.open == Some(Card::Object(object)) {
            let side = object.side(editor.project.document.level(), &editor.kit.rules);
            outline(board.square(Area::new(cell, side)), ALLOWED);
        }
    }
    if let Some(tour) = &active.tour {
        board.number_stops(tour, game, usize::MAX);
    }

    if let Some(stroke) = editor.stroke.as_ref().filter(|_| !editor.is_live()) {
        let trail = stroke.trail();
        let ends = [trail[0], trail[trail.len() - 1]].map(square);
        match stroke.kit.tool {
            Tool::Select if stroke.is_only_selecting() => {}
            Tool::Paint(Shape::Rectangle) => outline(ends[0].union(ends[1]), TEXT),
            Tool::Paint(Shape::Brush) => {
                _ = painter
                    .line(trail.iter().map(|&cell| square(cell).center()).collect(), (2.0, TEXT))
            }
            _ => _ = painter.line_segment(ends.map(|end| end.center()), (2.0, TEXT)),
        }
    }
    let pasting =
        editor.hovered.filter(|_| editor.kit.tool == Tool::Paste).zip(editor.kit.clip.as_ref());
    if let Some(region) = pasting
        .and_then(|(cell, clip)| clip.landing(cell, level.map.size()))
        .or(editor.kit.selection)
    {
        let rect = square(region.corner).union(square(region.last()));
        painter.rect_filled(rect, 3.0, fade(ROUTE, 0.12));
        outline(rect, ROUTE);
    }
    if let Some(cell) = editor.marked {
        painter.circle_stroke(square(cell).center(), (side * 0.9).max(10.0), (3.0, AMBER));
    }
    if let Some(cell) = editor.hovered.filter(|&cell| level.map.size().contains(cell)) {
        outline(square(cell), fade(TEXT, 0.7));
    }
}
