//! The summaries of the games in storage, kept up to date with other windows' changes.

use std::collections::BTreeMap;

use super::{GameId, SaveSummary, keys};
use crate::platform::{Files, Pending, Store};

#[derive(Default)]
pub struct SaveIndex {
    /// An error says why that summary cannot be read.
    pub games: BTreeMap<GameId, Result<SaveSummary, String>>,
    /// Whether storage has ever answered, even with an error.
    pub is_loaded: bool,
    /// What `games` was parsed from.
    files: Files,
    /// The store's count of outside changes at the latest read, or `None` if another read is needed.
    seen_changes: Option<u32>,
    reading: Option<Pending<Result<Files, String>>>,
}

impl SaveIndex {
    pub fn synchronise(&mut self, store: &Store) {
        if let Some(answer) = self.reading.as_mut().and_then(Pending::take) {
            self.reading = None;
            self.is_loaded = true;
            if let Ok(files) = answer {
                self.take_in(files);
            }
        }
        let changes = Some(store.outside_changes());
        if self.reading.is_none() && self.seen_changes != changes {
            self.seen_changes = changes;
            self.reading = Some(store.read(vec![keys::SUMMARIES.to_owned()]));
        }
    }

    /// Makes the summaries be read again. Call it after this window has changed what is stored.
    pub const fn read_again(&mut self) {
        self.seen_changes = None;
    }

    /// Notes a summary that this window has stored.
    pub fn put(&mut self, id: GameId, summary: SaveSummary) {
        self.games.insert(id, Ok(summary));
        self.files.remove(&keys::summary(id));
        // A read that is under way may have been answered before the summary was written.
        if self.reading.is_some() {
            self.read_again();
        }
    }

    fn take_in(&mut self, files: Files) {
        let mut known = std::mem::take(&mut self.games);
        for (key, file) in &files {
            let Some(id) = keys::id_of_summary(key) else { continue };
            let unchanged = known.remove(&id).filter(|_| self.files.get(key) == Some(file));
            let summary = unchanged.unwrap_or_else(|| {
                SaveSummary::read(key, &file.clone()?).map_err(|errors| errors.in_brief())
            });
            self.games.insert(id, summary);
        }
        self.files = files;
    }
}
