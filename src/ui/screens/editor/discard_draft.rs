//! Asks whether to discard a draft.

use bevy::prelude::*;

use super::drafts::others;
use super::state::EditorState;
use crate::editor::Drafts;
use crate::source::quote;
use crate::storage::Persisted;
use crate::ui::navigation::{AddDialog, Dialog, Navigate};
use crate::ui::widgets::{Gui, question};

#[derive(Resource)]
pub struct DiscardDraft(pub u64);

impl Dialog for DiscardDraft {}

pub fn plugin(app: &mut App) {
    app.add_dialog::<DiscardDraft, _>(draw);
}

fn draw(
    mut commands: Commands,
    gui: Res<Gui>,
    dialog: Res<DiscardDraft>,
    editor: Res<EditorState>,
    mut drafts: ResMut<Persisted<Drafts>>,
) {
    let mut answers = vec![("keep it", "Keep it", false)];
    let words = match drafts.get(dialog.0) {
        Some(draft) => {
            answers.push(("discard it", "Discard it", true));
            let title = quote(&draft.title);
            format!(
                "Whatever has not been saved of {title} will be gone for good, unless another window has it open."
            )
        }
        None => "Another window has restored or discarded it since you asked.".to_owned(),
    };
    let Some(discards) = question(&gui, "Discard this draft?", &words, &answers) else { return };
    if discards {
        drafts.edit().set(dialog.0, None);
    }
    if others(&drafts, &editor).next().is_some() {
        commands.close_dialog();
    } else {
        commands.close_all_dialogs();
    }
}
