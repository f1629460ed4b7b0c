//! Keeps unsaved work among the drafts, and offers it back.

use bevy::prelude::*;

use super::EditorState;
use crate::editor::{Draft, Drafts};
use crate::platform::now;
use crate::storage::Persisted;
use crate::ui::flow::{Dialog, Flow, Screen};

/// Every draft but the one of the level that is open.
pub(super) fn others<'a>(
    drafts: &'a Drafts,
    bench: &EditorState,
) -> impl Iterator<Item = &'a Draft> + use<'a> {
    let own = bench.id;
    drafts.drafts.iter().filter(move |draft| draft.id != own)
}

/// `kept` is the bench's id and revision when its draft was last brought up to date.
pub(super) fn keep(
    bench: Res<EditorState>,
    mut drafts: ResMut<Persisted<Drafts>>,
    mut kept: Local<(u64, u64)>,
) {
    let latest = (bench.id, bench.project.document.revision());
    if bench.stroke.is_some() || *kept == latest {
        return;
    }
    *kept = latest;
    let draft =
        bench.project.draft(bench.id).map(|draft| Draft { changed_at: Some(now()), ..draft });
    drafts.edit().set(bench.id, draft);
}

/// Only the editor's first opening, or a file's, is a time to ask. `asked` is the last bench considered.
pub(super) fn offer(
    bench: Res<EditorState>,
    drafts: Res<Persisted<Drafts>>,
    mut flow: ResMut<Flow>,
    mut asked: Local<Option<u64>>,
) {
    if flow.screen != Screen::Editor || !drafts.is_loaded() || *asked == Some(bench.id) {
        return;
    }
    let is_first = asked.replace(bench.id).is_none();
    let path = bench.project.path.as_deref().and_then(|path| path.to_str());
    let is_relevant =
        |draft: &Draft| if path.is_some() { draft.path.as_deref() == path } else { is_first };
    if flow.is_editing() && !bench.project.is_modified() && others(&drafts, &bench).any(is_relevant)
    {
        flow.dialog = Some(Dialog::Drafts);
    }
}
