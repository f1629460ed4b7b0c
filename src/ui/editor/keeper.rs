//! Keeps unsaved work in storage, and offers it back.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::Bench;
use crate::editor::{Draft, Drafts};
use crate::platform::{Platform, Reply};
use crate::ui::flow::{Dialog, Flow, Screen};
use crate::ui::notice::{Notice, in_brief};

/// As with progress, a save follows a fresh load and merges with it. So another window's drafts
/// survive, and a record that is damaged or newer is never overwritten.
#[derive(Resource, Default)]
pub(in crate::ui) struct Keeper {
    known: Drafts,
    /// This window's word on each draft that it has touched.
    changes: BTreeMap<u64, Option<Draft>>,
    /// The bench's id and revision, as last kept.
    kept: (u64, u64),
    /// Whether the next load is to offer what it finds.
    offers: bool,
    has_warned: bool,
}

impl Keeper {
    pub(super) fn others(&self, id: u64) -> impl Iterator<Item = &Draft> {
        self.known.drafts.iter().filter(move |draft| draft.id != id)
    }

    pub(super) fn set(&mut self, id: u64, draft: Option<Draft>, platform: &Platform) {
        self.known.set(id, draft.clone());
        self.changes.insert(id, draft);
        platform.load(Drafts::KEY);
    }

    fn merge(&mut self, bytes: Option<&[u8]>, platform: &Platform) -> Result<(), String> {
        let stored = bytes
            .map_or_else(|| Ok(default()), Drafts::read)
            .map_err(|errors| in_brief(&errors))?;
        self.known = stored.clone();
        for (&id, draft) in &self.changes {
            if stored.drafts.iter().find(|kept| kept.id == id) != draft.as_ref() {
                self.known.set(id, draft.clone());
            }
        }
        if self.known != stored {
            platform.save(Drafts::KEY, self.known.to_bytes());
        }
        Ok(())
    }
}

pub(super) fn keep(
    (mut keeper, mut bench, mut flow): (ResMut<Keeper>, ResMut<Bench>, ResMut<Flow>),
    mut replies: MessageReader<Reply>,
    mut notice: ResMut<Notice>,
    (platform, time): (Res<Platform>, Res<Time<Real>>),
) {
    if flow.screen == Screen::Editor && bench.id == 0 {
        // The clock's last digits keep two windows apart.
        bench.id = (keeper.known.drafts.len() as u64 + 1) << 48
            ^ time.startup().elapsed().as_nanos() as u64;
        // Only the editor's first opening, or a file's, is a time to ask.
        keeper.offers =
            !bench.project.is_modified() && (keeper.kept.0 == 0 || bench.project.path.is_some());
        platform.load(Drafts::KEY);
    }
    let now = (bench.id, bench.project.document.revision());
    if bench.id != 0 && bench.stroke.is_none() && std::mem::replace(&mut keeper.kept, now) != now {
        let draft = bench.project.draft(bench.id);
        if draft.is_some() || keeper.known.drafts.iter().any(|draft| draft.id == bench.id) {
            keeper.set(bench.id, draft, &platform);
        }
    }
    for reply in replies.read() {
        let result = match reply {
            Reply::Loaded { key, result } if key == Drafts::KEY => {
                result.clone().and_then(|bytes| keeper.merge(bytes.as_deref(), &platform))
            }
            Reply::Saved { key, result: Err(reason) } if key == Drafts::KEY => Err(reason.clone()),
            _ => continue,
        };
        if let Err(reason) = result
            && !std::mem::replace(&mut keeper.has_warned, true)
        {
            notice.alert(format!("Unsaved work cannot be kept safe, so save often ({reason})."));
        }
        let path = bench.project.path.as_deref().and_then(|path| path.to_str());
        let is_relevant = |draft: &Draft| path.is_none() || draft.path.as_deref() == path;
        if std::mem::take(&mut keeper.offers)
            && flow.is_editing()
            && keeper.others(bench.id).any(is_relevant)
        {
            flow.dialog = Some(Dialog::Drafts);
        }
    }
}
