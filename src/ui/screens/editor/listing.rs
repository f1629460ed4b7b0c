//! Lists the editor's level under My levels. Only a save changes what is listed.

use bevy::prelude::*;

use super::EditorState;
use crate::editor::Document;
use crate::level::Level;
use crate::platform::{Reply, now};
use crate::profile::{MyLevel, MyLevels};
use crate::storage::Persisted;
use crate::ui::action::Action;
use crate::ui::game::{CurrentMode, LevelSource};
use crate::ui::navigation::Screen;

pub fn plugin(app: &mut App) {
    let is_loaded = |levels: Res<Persisted<MyLevels>>| levels.is_loaded();
    app.add_systems(
        Update,
        (recognise.run_if(is_loaded), list_when_tried, list_when_saved).chain(),
    );
}

/// `None` if the text does not parse.
fn item_of(document: &Document) -> Option<MyLevel> {
    let (text, file) = (&document.source().text, document.level());
    document.parse_errors().is_none().then(|| MyLevel::level(text, &file.name, &file.author))
}

/// Finds the level that has just been opened in the list. A file is added to it.
fn recognise(
    mut editor: ResMut<EditorState>,
    mut levels: ResMut<Persisted<MyLevels>>,
    mut seen: Local<u64>,
) {
    if *seen == editor.id {
        return;
    }
    *seen = editor.id;
    let project = &mut editor.project;
    let Some(item) = item_of(&project.document).filter(|_| project.listed_as.is_none()) else {
        return;
    };
    project.listed_as =
        match project.path.as_deref().filter(|path| !project.is_modified() && path.exists()) {
            Some(path) => Some(levels.edit().note_use(item.at_path(Some(path)), now())),
            None => levels.find(&item).map(|listed| listed.id),
        };
}

/// A level that is not listed yet is added when it is first played or shared.
fn list_when_tried(
    mut actions: MessageReader<Action>,
    mut editor: ResMut<EditorState>,
    mut levels: ResMut<Persisted<MyLevels>>,
    (mode, screen): (Option<Res<CurrentMode>>, Res<State<Screen>>),
) {
    let links = actions.read().filter(|&&action| action == Action::CopyLink).count();
    let is_shared = links > 0 && *screen == Screen::Editor;
    let is_played =
        mode.is_some_and(|mode| mode.is_changed() && mode.source == LevelSource::Editor);
    if (is_shared || is_played)
        && editor.project.listed_as.and_then(|id| levels.get(id)).is_none()
        && Level::read(editor.project.document.source()).is_ok()
        && let Some(item) = item_of(&editor.project.document)
    {
        editor.is_listed_unsaved = levels.find(&item).is_none();
        editor.project.listed_as = Some(levels.edit().replace(None, item, now()));
    }
}

fn list_when_saved(
    mut replies: MessageReader<Reply>,
    mut editor: ResMut<EditorState>,
    mut levels: ResMut<Persisted<MyLevels>>,
) {
    for reply in replies.read() {
        let saved = match reply {
            // The level may have been edited since the write began.
            Reply::Written { ticket, file, result: Ok(None) } if *ticket == editor.id => {
                let item = Document::open(file).ok().as_ref().and_then(item_of);
                item.map(|item| item.at_path(file.path.as_deref()))
            }
            Reply::Offered(_) => item_of(&editor.project.document),
            _ => None,
        };
        let Some(saved) = saved else { continue };
        let edited = editor.project.listed_as;
        // Naming a level for its first save does not make it a second one.
        editor.project.listed_as = Some(match editor.is_listed_unsaved {
            true => levels.edit().replace(edited, saved, now()),
            false => levels.edit().save(saved, edited, now()),
        });
        editor.is_listed_unsaved = false;
    }
}
