//! The level being edited, the tool in hand, and what the pointer does with them.

use bevy::prelude::*;

use super::forms::{Card, Forms};
use crate::editor::{Kind, Object, Project, Review, Shape, Stroke, Tool, size_of};
use crate::grid::Cell;
use crate::platform::random_id;
use crate::session::Session;
use crate::sim::Replay;
use crate::ui::action::{Action, Edit, Play, Tab};
use crate::ui::flow::{Flow, Screen};
use crate::view::{ActiveGame, BoardCamera};

/// On a larger map, a stroke is sketched as it goes and carried out when it ends.
const MOST_CELLS_REDRAWN_LIVE: usize = 128 * 128;
/// The pause in editing after which the slower checks run.
const REST_SECONDS: f32 = 0.4;

#[derive(Resource)]
pub(in crate::ui) struct EditorState {
    pub project: Project,
    /// Whether the keyboard, or the pointer, is the forms'.
    pub is_typing: bool,
    pub has_popup: bool,
    pub(super) review: Option<Review>,
    pub(super) forms: Forms,
    pub(super) tool: Tool,
    pub(super) glyph: char,
    pub(super) stroke: Option<Stroke>,
    pub(super) hovered: Option<Cell>,
    /// Names this stretch of work among the drafts.
    pub(super) id: u64,
    pub(super) is_modified: bool,
    /// What is typed in the dialog that asks where to save.
    pub(super) typed_path: String,
    strokes: u64,
    /// The revision that is on the stage, and for how many seconds.
    shown: Option<(u64, f32)>,
}

impl EditorState {
    pub fn new(project: Project) -> Self {
        Self {
            forms: Forms::new(&project),
            is_modified: project.is_modified(),
            project,
            is_typing: false,
            has_popup: false,
            review: None,
            tool: Tool::Paint(Shape::Brush),
            glyph: '#',
            stroke: None,
            hovered: None,
            id: random_id(),
            typed_path: String::new(),
            strokes: 0,
            shown: None,
        }
    }

    /// Something else is taking the stage, so the board must be put back later.
    pub fn leave_the_stage(&mut self) {
        (self.shown, self.stroke, self.review) = (None, None, None);
    }

    pub(super) fn is_live(&self) -> bool {
        size_of(&self.project.document.level().map).count() <= MOST_CELLS_REDRAWN_LIVE
    }

    fn point(&mut self, play: Play, camera: &mut BoardCamera) {
        match play {
            Play::Pan(pixels) => camera.pan(pixels),
            Play::Zoom { factor, around } => camera.zoom(factor, around),
            Play::Fit => camera.fit(),
            Play::Point(pixel) => {
                let cell = pixel.map(|pixel| camera.corner_under(pixel, 1));
                self.hovered =
                    cell.filter(|_| pixel.is_some_and(|pixel| camera.viewport.contains(pixel)));
                self.stroke.iter_mut().zip(cell).for_each(|(stroke, cell)| stroke.extend(cell));
            }
            Play::Press { at, .. } => {
                self.strokes += 1;
                self.stroke = Stroke::begin(
                    self.project.document.level(),
                    self.tool,
                    self.glyph,
                    camera.corner_under(at, 1),
                );
            }
            Play::Release => {
                self.carry_out_stroke();
                self.stroke = None;
            }
            Play::Abort | Play::Cancel | Play::Escape => match self.stroke.take() {
                Some(stroke) => self.project.document.edit(&stroke.before, Some(self.strokes)),
                None if play == Play::Abort => {}
                None => self.tool = Tool::Move,
            },
            _ => {}
        }
    }

    fn carry_out_stroke(&mut self) {
        let Some((level, object)) = self.stroke.as_mut().and_then(Stroke::fresh_result) else {
            return;
        };
        self.project.document.edit(&level, Some(self.strokes));
        if let Some(object @ Object(kind, _)) = object {
            self.forms
                .reveal(if kind == Kind::Suggestion { Tab::Level } else { Tab::Script }, object);
        }
    }

    fn change(&mut self, edit: Edit) {
        let document = &mut self.project.document;
        match edit {
            Edit::Tool(tool) => self.tool = tool,
            Edit::Terrain(glyph) => {
                self.glyph = glyph;
                if !matches!(self.tool, Tool::Paint(_)) {
                    self.tool = Tool::Paint(Shape::Brush);
                }
            }
            Edit::Tab(tab) => self.forms.tab = tab,
            _ if self.stroke.is_some() => {}
            Edit::Undo => document.undo(),
            Edit::Redo => document.redo(),
            Edit::Remove => {
                if let Some(Card::Object(object)) =
                    self.forms.open.take_if(|card| matches!(card, Card::Object(_)))
                {
                    let mut level = document.level().clone();
                    object.remove(&mut level);
                    document.edit(&level, None);
                }
            }
            _ => {}
        }
    }
}

pub(in crate::ui) fn perform(
    mut actions: MessageReader<Action>,
    mut bench: ResMut<EditorState>,
    mut camera: ResMut<BoardCamera>,
    flow: Res<Flow>,
) {
    for &action in actions.read().filter(|_| flow.is_editing()) {
        match action {
            Action::Play(play) => bench.point(play, &mut camera),
            Action::Edit(edit) => bench.change(edit),
            Action::Go(_) | Action::Set(_) => {}
        }
    }
    if !flow.is_editing() {
        bench.stroke = None;
    } else if bench.stroke.is_some() && bench.is_live() {
        bench.carry_out_stroke();
    }
    if matches!(bench.tool, Tool::Cells(object) if bench.forms.open != Some(Card::Object(object))) {
        bench.tool = Tool::Move;
    }
}

/// Puts the document's latest revision on the stage, and carries on checking it.
pub(in crate::ui) fn refresh(
    mut bench: ResMut<EditorState>,
    mut active: ResMut<ActiveGame>,
    flow: Res<Flow>,
    time: Res<Time<Real>>,
) {
    if flow.screen != Screen::Editor {
        return;
    }
    let EditorState { project, review, forms, shown, is_modified, stroke, .. } = &mut *bench;
    let document = &project.document;
    if shown.is_none_or(|(revision, _)| revision != document.revision())
        || review.as_ref().is_none_or(|review| review.raid_goal != forms.raid_goal)
    {
        let level = review.insert(Review::new(document, forms.raid_goal)).level.clone();
        *active = ActiveGame::new(Session::new(level, &Replay::default()));
        active.is_revision = shown.replace((document.revision(), 0.0)).is_some();
        forms.catch_up(document.level());
        *is_modified = project.is_modified();
    }
    if let Some((review, (_, seconds))) =
        review.as_mut().zip(shown.as_mut()).filter(|(review, _)| review.is_busy())
    {
        *seconds += time.delta_secs();
        review.step(document, stroke.is_none() && *seconds > REST_SECONDS);
        active.tour.clone_from(&review.tour);
    }
}
