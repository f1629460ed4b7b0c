//! The level being edited and the tool in hand, and keeping the board on screen in step with them.

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::form_state::{Card, Forms};
use super::text_part::TextView;
use crate::editor::{Kit, Project, Review, Stroke, Tool, size_of};
use crate::grid::Cell;
use crate::platform::random_id;
use crate::session::Session;
use crate::sim::Replay;
use crate::ui::navigation::Screen;
use crate::view::{ActiveGame, FrameSet};

/// On a larger map, a stroke is sketched as it goes and carried out when it ends.
const MAX_CELLS_REDRAWN_LIVE: usize = 128 * 128;
/// The pause in editing after which the slower checks run.
const REST_SECONDS: f32 = 0.4;

/// This resource outlasts the editor screen, so the level is still open when the user comes back.
#[derive(Resource)]
pub struct EditorState {
    pub project: Project,
    pub(super) review: Option<Review>,
    pub(super) forms: Forms,
    pub(super) kit: Kit,
    /// Present while the text is shown in place of the board.
    pub(super) text_view: Option<TextView>,
    /// The cell that a problem has been followed to.
    pub(super) marked: Option<Cell>,
    pub(super) stroke: Option<Stroke>,
    pub(super) hovered: Option<Cell>,
    /// The id of this editing session's draft.
    pub(super) id: u64,
    pub(super) is_modified: bool,
    /// Whether the level is under My levels only because it has been played or shared from here.
    pub(super) is_listed_unsaved: bool,
    pub(super) strokes: u64,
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
            kit: Kit::default(),
            text_view: None,
            marked: None,
            stroke: None,
            hovered: None,
            id: random_id(),
            is_listed_unsaved: false,
            strokes: 0,
            shown: None,
        }
    }

    pub(super) fn is_live(&self) -> bool {
        size_of(&self.project.document.level().map).count() <= MAX_CELLS_REDRAWN_LIVE
    }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(EditorState::new(Project::blank(None)))
        .add_systems(Update, refresh.before(FrameSet::Advance).run_if(in_state(Screen::Editor)))
        .add_systems(OnExit(Screen::Editor), forget_board);
}

fn forget_board(mut editor: ResMut<EditorState>) {
    editor.shown = None;
    editor.stroke = None;
    editor.review = None;
}

/// Puts the document's latest revision on screen, and carries on checking it.
fn refresh(
    mut editor: ResMut<EditorState>,
    mut active: ResMut<ActiveGame>,
    mut next_frame: MessageWriter<RequestRedraw>,
    time: Res<Time<Real>>,
) {
    let EditorState {
        project,
        review,
        forms,
        shown,
        is_modified,
        stroke,
        kit,
        text_view,
        marked,
        ..
    } = &mut *editor;
    let document = &project.document;
    if matches!(kit.tool, Tool::Cells(object) if forms.open != Some(Card::Object(object))) {
        kit.tool = Tool::Move;
    }
    if text_view.is_none()
        && let Some(errors) = document.parse_errors()
    {
        *text_view = Some(TextView::at_line(errors.errors[0].line));
    }
    if shown.is_none_or(|(revision, _)| revision != document.revision())
        || review.as_ref().is_none_or(|review| review.raid_goal != forms.raid_goal)
    {
        let level = review.insert(Review::new(document, forms.raid_goal)).level.clone();
        kit.rules = level.rules.clone();
        kit.selection.take_if(|region| !region.is_within(size_of(&document.level().map)));
        *marked = None;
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
        next_frame.write(RequestRedraw);
    }
}
