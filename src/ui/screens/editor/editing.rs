//! What the pointer and the keys do to the level.

use bevy::prelude::*;

use super::form_state::Card;
use super::state::EditorState;
use super::text_part::TextView;
use crate::editor::{
    Clip, Kind, Move, Object, Region, Shape, Stroke, StrokeResult, Subject, Tool, Transform,
    size_of,
};
use crate::grid::Cell;
use crate::ui::action::{Action, EditAction, PlayAction};
use crate::ui::navigation::Showing;
use crate::ui::notice::Notice;
use crate::ui::pointer::{BoardAction, BoardPointer};
use crate::ui::schedule::{HandleInput, InputSet};
use crate::view::BoardCamera;

const NOTHING_SELECTED: &str = "Select an area first, with the Select tool.";

pub fn plugin(app: &mut App) {
    app.add_systems(HandleInput, perform.in_set(InputSet::Board));
}

fn perform(
    mut actions: MessageReader<Action>,
    mut editor: ResMut<EditorState>,
    mut camera: ResMut<BoardCamera>,
    mut notice: ResMut<Notice>,
    mut pointer: Local<BoardPointer>,
    showing: Showing,
) {
    for &action in actions.read().filter(|_| showing.is_editing()) {
        match action {
            Action::View(_) | Action::Play(_) if editor.text_view.is_some() => {}
            Action::View(view) => {
                if let Some(action) = pointer.apply(view, &mut camera) {
                    editor.point(action, &pointer, &camera);
                }
            }
            Action::Play(PlayAction::Cancel | PlayAction::Escape) => editor.cancel(),
            Action::Edit(edit) => {
                if let Err(reason) = editor.change(edit, &mut camera) {
                    notice.tell(reason);
                }
            }
            _ => {}
        }
    }
    if !showing.is_editing() {
        editor.stroke = None;
    } else if editor
        .stroke
        .as_ref()
        .is_some_and(|stroke| editor.is_live() || stroke.is_only_selecting())
    {
        editor.carry_out_stroke();
    }
}

impl EditorState {
    fn point(&mut self, action: BoardAction, pointer: &BoardPointer, camera: &BoardCamera) {
        match action {
            BoardAction::Move { .. } => {
                self.hovered = pointer.position_in_view(camera).map(Cell::containing);
                if let Some((stroke, at)) = self.stroke.as_mut().zip(pointer.position(camera)) {
                    stroke.extend(Cell::containing(at));
                }
            }
            BoardAction::Click(at) | BoardAction::Touch { at, .. } => {
                self.strokes += 1;
                self.marked = None;
                self.stroke =
                    Stroke::begin(self.project.document.level(), &self.kit, Cell::containing(at));
            }
            BoardAction::Release => {
                self.carry_out_stroke();
                match self.stroke.take().map(|stroke| stroke.kit.tool) {
                    Some(Tool::Add(Kind::Objective | Kind::Door)) => self.forms.is_naming = true,
                    // What has been pasted is selected, ready to be moved or turned.
                    Some(Tool::Paste) => self.kit.tool = Tool::Select,
                    _ => {}
                }
            }
            BoardAction::Abort => self.abandon_stroke(),
        }
    }

    fn cancel(&mut self) {
        if self.stroke.is_some() {
            self.abandon_stroke();
        } else if self.kit.selection.is_some() {
            self.kit.selection = None;
        } else {
            self.kit.tool = Tool::Move;
        }
    }

    fn abandon_stroke(&mut self) {
        if let Some(stroke) = self.stroke.take() {
            self.project.document.edit(&stroke.before, Some(self.strokes));
            self.kit.selection = stroke.kit.selection;
        }
    }

    fn carry_out_stroke(&mut self) {
        let Some(stroke) = &mut self.stroke else { return };
        let Some(StrokeResult { level, object, selection, moved }) = stroke.fresh_result() else {
            return;
        };
        if let Some(step) = moved {
            self.project.document.edit_moved(&level, Some(self.strokes), step);
        } else if !stroke.is_only_selecting() {
            self.project.document.edit(&level, Some(self.strokes));
        }
        self.kit.selection = selection;
        if let Some(object) = object {
            self.forms.reveal(Subject::Object(object));
        }
    }

    /// The error tells the maker why nothing has happened.
    fn change(&mut self, edit: EditAction, camera: &mut BoardCamera) -> Result<(), &'static str> {
        match edit {
            _ if self.stroke.is_some() => {}
            EditAction::Undo | EditAction::Redo => {
                let document = &mut self.project.document;
                if edit == EditAction::Undo {
                    document.undo()
                } else {
                    document.redo()
                }
                self.forms.follow_open_card(document.level());
                // The selection may have gone where the step took it.
                self.kit.selection = None;
            }
            EditAction::ToggleText if self.project.document.parse_errors().is_some() => {
                return Err("The board comes back once the text has no mistake in its form.");
            }
            EditAction::ToggleText => {
                self.text_view = self.text_view.is_none().then(TextView::default)
            }
            EditAction::Reveal(subject) => self.reveal(subject, camera),
            // The rest are about the board.
            _ if self.text_view.is_some() => {}
            EditAction::Tool(tool) => self.take_tool(tool)?,
            EditAction::Terrain(glyph) => {
                self.kit.glyph = glyph;
                if !matches!(self.kit.tool, Tool::Paint(_)) {
                    self.take_tool(Tool::Paint(Shape::Brush))?;
                }
            }
            EditAction::SelectAll => {
                self.kit.tool = Tool::Select;
                self.kit.selection = Some(Region::whole(self.project.document.level()))
                    .filter(|region| region.size.count() > 0);
            }
            EditAction::Copy => self.copy()?,
            EditAction::Cut => {
                self.copy()?;
                self.remove();
            }
            EditAction::Remove => self.remove(),
            EditAction::Transform(transform) => self.transform(transform)?,
            EditAction::Save
            | EditAction::SaveAs
            | EditAction::Reload
            | EditAction::PlaytestFrom(_) => {}
        }
        Ok(())
    }

    fn take_tool(&mut self, tool: Tool) -> Result<(), &'static str> {
        if tool == Tool::Paste {
            let clip = self.kit.clip.as_ref().ok_or("Copy an area first.")?;
            let map = size_of(&self.project.document.level().map);
            clip.landing(Cell::new(0, 0), map)
                .ok_or("What you have copied is larger than this map.")?;
        }
        self.kit.selection.take_if(|_| tool != Tool::Select);
        self.kit.tool = tool;
        Ok(())
    }

    fn copy(&mut self) -> Result<(), &'static str> {
        let region = self.kit.selection.ok_or(NOTHING_SELECTED)?;
        self.kit.clip =
            Some(Clip::copy(self.project.document.level(), region, &self.kit.rules).into());
        Ok(())
    }

    fn remove(&mut self) {
        let mut level = self.project.document.level().clone();
        let mut reordering = None;
        if let Some(region) = self.kit.selection {
            region.clear(&mut level, &self.kit.rules);
        } else if let Some(Card::Object(object)) = self.forms.open {
            reordering = object.remove(&mut level);
        }
        self.forms.open.take_if(|card| matches!(card, Card::Object(_)));
        self.project.document.edit_reordered(&level, None, reordering.as_ref());
    }

    fn transform(&mut self, transform: Transform) -> Result<(), &'static str> {
        let (region, mut level) =
            (self.kit.selection.ok_or(NOTHING_SELECTED)?, self.project.document.level().clone());
        let after = region
            .transform(transform, &mut level, &self.kit.rules)
            .ok_or("Turned, that area would not fit on the map.")?;
        self.project.document.edit_moved(&level, None, Move { region, transform });
        self.kit.selection = Some(after);
        Ok(())
    }

    fn reveal(&mut self, subject: Subject, camera: &mut BoardCamera) {
        let objects = Object::all(self.project.document.level());
        self.marked = match subject {
            Subject::Cell(cell) => Some(cell),
            Subject::Object(object) => objects
                .iter()
                .find(|(other, _)| *other == object)
                .and_then(|(_, cells)| cells.first().copied()),
            _ => None,
        };
        if let Some(cell) = self.marked {
            camera.reveal(cell.middle());
        }
        self.text_view =
            if let Subject::Line(line) = subject { Some(TextView::at_line(line)) } else { None };
        self.forms.reveal(subject);
    }
}
