//! The level being edited, the tool in hand, and what the pointer does with them.

use bevy::prelude::*;

use super::form_state::{Card, Forms, Tab};
use crate::editor::{Kind, Object, Project, Review, Shape, Stroke, Tool, size_of};
use crate::grid::Cell;
use crate::platform::random_id;
use crate::session::Session;
use crate::sim::Replay;
use crate::ui::action::{Action, EditAction, PlayAction};
use crate::ui::navigation::{Screen, Showing};
use crate::ui::schedule::{HandleInput, InputSet};
use crate::view::{ActiveGame, BoardCamera, FrameSet};

/// On a larger map, a stroke is sketched as it goes and carried out when it ends.
const MOST_CELLS_REDRAWN_LIVE: usize = 128 * 128;
/// The pause in editing after which the slower checks run.
const REST_SECONDS: f32 = 0.4;

/// This resource outlasts the editor screen, so the level is still open when the user comes back.
#[derive(Resource)]
pub struct EditorState {
    pub project: Project,
    pub(super) review: Option<Review>,
    pub(super) forms: Forms,
    pub(super) tool: Tool,
    pub(super) glyph: char,
    pub(super) stroke: Option<Stroke>,
    pub(super) hovered: Option<Cell>,
    /// The id of this editing session's draft.
    pub(super) id: u64,
    pub(super) is_modified: bool,
    strokes: u64,
    /// The revision that is on screen, and for how many seconds.
    shown: Option<(u64, f32)>,
}

impl EditorState {
    pub fn new(project: Project) -> Self {
        Self {
            forms: Forms::new(&project),
            is_modified: project.is_modified(),
            project,
            review: None,
            tool: Tool::Paint(Shape::Brush),
            glyph: '#',
            stroke: None,
            hovered: None,
            id: random_id(),
            strokes: 0,
            shown: None,
        }
    }

    pub(super) fn is_live(&self) -> bool {
        size_of(&self.project.document.level().map).count() <= MOST_CELLS_REDRAWN_LIVE
    }

    fn point(&mut self, play: PlayAction, camera: &mut BoardCamera) {
        match play {
            PlayAction::Pan(pixels) => camera.pan(pixels),
            PlayAction::Zoom { factor, around } => camera.zoom(factor, around),
            PlayAction::Fit => camera.fit(),
            PlayAction::Point(pixel) => {
                let cell = pixel.map(|pixel| camera.corner_under(pixel, 1));
                self.hovered =
                    cell.filter(|_| pixel.is_some_and(|pixel| camera.viewport.contains(pixel)));
                if let Some((stroke, cell)) = self.stroke.as_mut().zip(cell) {
                    stroke.extend(cell);
                }
            }
            PlayAction::Press { at, .. } => {
                self.strokes += 1;
                self.stroke = Stroke::begin(
                    self.project.document.level(),
                    self.tool,
                    self.glyph,
                    camera.corner_under(at, 1),
                );
            }
            PlayAction::Release => {
                self.carry_out_stroke();
                self.stroke = None;
            }
            PlayAction::Abort | PlayAction::Cancel | PlayAction::Escape => match self.stroke.take()
            {
                Some(stroke) => self.project.document.edit(&stroke.before, Some(self.strokes)),
                None if play == PlayAction::Abort => {}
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

    fn change(&mut self, edit: EditAction) {
        let document = &mut self.project.document;
        match edit {
            EditAction::Tool(tool) => self.tool = tool,
            EditAction::Terrain(glyph) => {
                self.glyph = glyph;
                if !matches!(self.tool, Tool::Paint(_)) {
                    self.tool = Tool::Paint(Shape::Brush);
                }
            }
            _ if self.stroke.is_some() => {}
            EditAction::Undo => document.undo(),
            EditAction::Redo => document.redo(),
            EditAction::Remove => {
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

pub fn plugin(app: &mut App) {
    app.insert_resource(EditorState::new(Project::blank(None)))
        .add_systems(HandleInput, perform.in_set(InputSet::Board))
        .add_systems(Update, refresh.before(FrameSet::Advance).run_if(in_state(Screen::Editor)))
        .add_systems(OnExit(Screen::Editor), forget_board);
}

fn forget_board(mut editor: ResMut<EditorState>) {
    editor.shown = None;
    editor.stroke = None;
    editor.review = None;
}

fn perform(
    mut actions: MessageReader<Action>,
    mut editor: ResMut<EditorState>,
    mut camera: ResMut<BoardCamera>,
    showing: Showing,
) {
    for &action in actions.read().filter(|_| showing.is_editing()) {
        match action {
            Action::Play(play) => editor.point(play, &mut camera),
            Action::Edit(edit) => editor.change(edit),
            _ => {}
        }
    }
    if !showing.is_editing() {
        editor.stroke = None;
    } else if editor.stroke.is_some() && editor.is_live() {
        editor.carry_out_stroke();
    }
    if matches!(editor.tool, Tool::Cells(object) if editor.forms.open != Some(Card::Object(object)))
    {
        editor.tool = Tool::Move;
    }
}

/// Puts the document's latest revision on screen, and carries on checking it.
fn refresh(mut editor: ResMut<EditorState>, mut active: ResMut<ActiveGame>, time: Res<Time<Real>>) {
    let EditorState { project, review, forms, shown, is_modified, stroke, .. } = &mut *editor;
    let document = &project.document;
    if shown.is_none_or(|(revision, _)| revision != document.revision())
        || review.as_ref().is_none_or(|review| review.raid_goal != forms.raid_goal)
    {
        let level = review.insert(Review::new(document, forms.raid_goal)).level.clone();
        let session = Session::new(level, &Replay::default());
        if shown.is_some() {
            active.revise(session);
        } else {
            active.replace(session);
        }
        *shown = Some((document.revision(), 0.0));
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
