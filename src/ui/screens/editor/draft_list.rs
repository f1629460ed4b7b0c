//! Offers to restore work that was never saved.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::discard_draft::DiscardDraft;
use super::drafts::others;
use super::state::EditorState;
use super::switching::open_project;
use crate::editor::{Draft, Drafts, Project};
use crate::platform::Platform;
use crate::storage::Persisted;
use crate::ui::navigation::{AddDialog, Dialog, Navigate, Screen, Showing};
use crate::ui::widgets::layout::{body, footer, rest, row};
use crate::ui::widgets::{Button, FINGER, Font, Gui, Style, Text, note, text};
use crate::ui::wording::{ago, shortened};
use crate::view::palette::{QUIET, TEXT};

#[derive(Resource)]
pub struct DraftList;

impl Dialog for DraftList {
    const IS_RETURNED_TO: bool = true;
}

pub fn plugin(app: &mut App) {
    app.add_dialog::<DraftList, _>(draw)
        .add_systems(Update, offer.run_if(in_state(Screen::Editor)));
}

/// Offers drafts only when the editor first opens, or when a file is opened. `asked` is the id of
/// the last level considered.
fn offer(
    mut commands: Commands,
    mut asked: Local<Option<u64>>,
    editor: Res<EditorState>,
    drafts: Res<Persisted<Drafts>>,
    showing: Showing,
) {
    if !drafts.is_loaded() || *asked == Some(editor.id) {
        return;
    }
    let is_first = asked.is_none();
    *asked = Some(editor.id);
    let path = editor.project.path.as_deref().and_then(|path| path.to_str());
    let is_relevant =
        |draft: &Draft| if path.is_some() { draft.path.as_deref() == path } else { is_first };
    if showing.is_editing()
        && !editor.project.is_modified()
        && others(&drafts, &editor).any(is_relevant)
    {
        commands.open_dialog(DraftList);
    }
}

fn draw(
    mut commands: Commands,
    gui: Res<Gui>,
    editor: Res<EditorState>,
    mut drafts: ResMut<Persisted<Drafts>>,
) {
    let mut restored = None;
    gui.dialog("drafts", 640.0, |ui| {
        text(
            ui,
            if Platform::HAS_PATHS { "This work was never saved" } else { "Your drafts" },
            Font::TITLE,
            TEXT,
        );
        body(ui, |ui| {
            for (index, draft) in others(&drafts, &editor).enumerate() {
                row(ui, FINGER, |ui| {
                    if Button::new(format!("restore {index}")).text(ui, "Restore") {
                        restored = Some((draft.id, Project::restore(draft)));
                    }
                    if Button::new(format!("discard {index}")).text(ui, "Discard") {
                        commands.open_dialog(DiscardDraft(draft.id));
                    }
                    describe(ui, draft);
                });
            }
        });
        footer(ui, |ui| {
            row(ui, FINGER, |ui| {
                if Button::new("not now").style(Style::Primary).width(150.0).text(ui, "Not now") {
                    commands.close_dialog();
                }
            });
        });
    });
    if let Some((id, project)) = restored {
        // The work gets a new id, so that the window that made the draft cannot overwrite it.
        if project.is_ok() {
            drafts.edit().set(id, None);
        }
        open_project(&mut commands, project);
    }
}

fn describe(ui: &mut Ui, draft: &Draft) {
    if let Some(time) = draft.changed_at {
        note(ui, ago(time));
    }
    rest(ui, |ui| {
        let file = draft.path.as_ref().unwrap_or(&draft.name);
        Text::new(shortened(&draft.title), Font::STRONG, TEXT)
            .line(file, Font::NOTE, QUIET)
            .show(ui);
    });
}
