//! What the editor draws over the board: the pointer, the selection, and things that are out of place.

use std::collections::HashSet;

use bevy::prelude::Res;
use bevy_egui::egui::{Align2, Color32, Rect, StrokeKind};

use super::form_state::Card;
use super::state::EditorState;
use crate::editor::{Object, Shape, Tool};
use crate::grid::Cell;
use crate::script::MAX_CELLS;
use crate::ui::widgets::{Font, Gui};
use crate::view::palette::{ALLOWED, AMBER, BACKDROP, TEXT, fade};
use crate::view::{ActiveGame, BoardCamera};

pub(super) fn draw(
    gui: Res<Gui>,
    camera: Res<BoardCamera>,
    active: Res<ActiveGame>,
    editor: Res<EditorState>,
) {
    gui.frame_board(0.0);
    let (game, board) = (active.game(), gui.board(&camera));
    let (painter, side) = (&board.painter, board.cell_size());
    let square = |cell: Cell| board.square(cell);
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
            outline(square(cell), ALLOWED);
        }
    }
    if let Some(tour) = &active.tour {
        board.number_stops(tour, game);
    }

    if let Some(stroke) = editor.stroke.as_ref().filter(|_| !editor.is_live()) {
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
    if let Some(cell) = editor.hovered.filter(|&cell| level.map.size().contains(cell)) {
        outline(square(cell), fade(TEXT, 0.7));
    }
}
