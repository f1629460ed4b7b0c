//! Lists the editor's level under My levels, once it is opened from a file, saved, played or shared.

use bevy::prelude::*;

use super::state::EditorState;
use crate::platform::{Reply, now};
use crate::session::{MyLevel, MyLevels};
use crate::storage::Persisted;
use crate::ui::action::Action;
use crate::ui::game::Origin;
use crate::ui::navigation::Screen;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, list);
}

fn list(
    (mut replies, mut actions): (MessageReader<Reply>, MessageReader<Action>),
    mut editor: ResMut<EditorState>,
    mut levels: ResMut<Persisted<MyLevels>>,
    mut seen: Local<u64>,
    origin: Option<Res<Origin>>,
    screen: Res<State<Screen>>,
) {
    let is_new = std::mem::replace(&mut *seen, editor.id) != editor.id;
    let is_saved = replies
        .read()
        .filter(|reply| {
            matches!(reply, Reply::Written { result: Ok(None), .. } | Reply::Offered(_))
        })
        .count()
        > 0;
    let is_shared = actions
        .read()
        .filter(|&&action| action == Action::CopyLink && *screen == Screen::Editor)
        .count()
        > 0;
    let is_played = origin.is_some_and(|origin| origin.is_changed() && *origin == Origin::Playtest);
    if !(is_new || is_saved || is_shared || is_played)
        || editor.project.document.parse_errors().is_some()
    {
        return;
    }
    let (project, file) = (&editor.project, editor.project.document.level());
    let mut item = MyLevel::level(&project.document.source().text, &file.name, &file.author);
    // Unsaved work is not what its file holds, so it is listed beside that until it is saved.
    let path = project.path.as_deref().filter(|path| !project.is_modified() && path.exists());
    item.path = path.and_then(|path| path.to_str()).map(str::to_owned);
    if is_new
        && let Some(made) =
            levels.items.iter().find(|listed| listed.key == item.key).and_then(|listed| listed.made)
    {
        editor.listed_as = made;
    }
    if !is_new || item.path.is_some() {
        levels.edit().note(MyLevel { made: Some(editor.listed_as), ..item }, now());
    }
}
