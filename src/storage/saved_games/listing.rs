//! Listing the saved games, and deleting a listed game.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::SavedGames;
use crate::platform::Transaction;
use crate::sim::Outcome;
use crate::storage::{GameId, SaveSummary, keys};

/// One branch of a game.
#[derive(Clone, Copy, Debug)]
pub struct Listing<'a> {
    pub id: GameId,
    /// The error says why the summary cannot be read.
    pub summary: Result<&'a SaveSummary, &'a str>,
    /// Whether storage has the game as `summary` shows it.
    pub is_saved: bool,
    /// Why the game is not saved, if writing has failed.
    pub failure: Option<&'a str>,
}

impl Listing<'_> {
    pub fn saved_at(&self) -> u64 {
        self.summary.map_or(self.id, |summary| summary.saved_at)
    }

    fn family(&self) -> GameId {
        self.summary.ok().and_then(|summary| summary.family).unwrap_or(self.id)
    }
}

impl SavedGames {
    /// The latest branch of each game, and every branch that cannot be read. The latest comes first.
    pub fn list(&self) -> Vec<Listing<'_>> {
        let mut families = BTreeSet::new();
        let mut branches = self.branches();
        branches.retain(|branch| branch.summary.is_err() || families.insert(branch.family()));
        branches
    }

    /// The games that can be played on, the latest first.
    pub fn unfinished(&self) -> impl Iterator<Item = (GameId, &SaveSummary)> {
        let readable =
            self.list().into_iter().filter_map(|game| Some((game.id, game.summary.ok()?)));
        readable.filter(|(_, summary)| summary.outcome == Outcome::Running)
    }

    /// The other branches of the game in play, one from before each rewind, the latest first.
    pub fn other_branches(&self) -> Vec<Listing<'_>> {
        let (family, own) = (self.current_family(), self.current_id());
        let mut branches = self.branches();
        branches.retain(|branch| Some(branch.family()) == family && Some(branch.id) != own);
        branches
    }

    /// The family of the latest game that has been shared under this id.
    pub(super) fn family_shared_as(&self, shared_id: u64) -> Option<GameId> {
        let is_it = |branch: &Listing| {
            branch.summary.is_ok_and(|summary| summary.shared_id == Some(shared_id))
        };
        Some(self.branches().into_iter().find(is_it)?.family())
    }

    /// Deletes the branches that one [listed](Self::list) game stands for. The game stays listed
    /// until storage has removed it.
    pub fn delete(&mut self, id: GameId) {
        let branches = self.branches();
        let Some(listed) = branches.iter().find(|branch| branch.id == id) else { return };
        let family = listed.family();
        let (doomed, spared): (Vec<&Listing>, Vec<&Listing>) = branches
            .iter()
            .filter(|branch| branch.family() == family)
            .partition(|branch| branch.summary.is_ok() == listed.summary.is_ok());
        // Delete the oldest branches first and folders last, so that an interrupted deletion leaves
        // a whole game.
        let ids = Vec::from_iter(doomed.iter().rev().map(|branch| branch.id));
        let mut keys = Vec::from_iter(ids.iter().copied().map(keys::summary));
        if spared.is_empty() {
            keys.extend(ids.iter().chain([&family]).copied().map(keys::folder));
        } else {
            keys.extend(ids.iter().copied().map(keys::recording));
        }
        let changes = keys.into_iter().map(|key| (key, None)).collect();
        self.leaving.retain(|writer| !ids.contains(&writer.id));
        self.deletions.push(self.store.write(Transaction { guard: None, changes }));
    }

    /// Every branch of every game, the latest first.
    fn branches(&self) -> Vec<Listing<'_>> {
        let mut branches = BTreeMap::new();
        for (&id, summary) in &self.shelf.games {
            let summary = summary.as_ref().map_err(String::as_str);
            branches.insert(id, Listing { id, summary, is_saved: true, failure: None });
        }
        for writer in self.writers().filter(|writer| !writer.is_saved()) {
            let (id, summary) = (writer.id, Ok(&writer.summary));
            branches
                .insert(id, Listing { id, summary, is_saved: false, failure: writer.failure() });
        }
        latest_first(branches.into_values())
    }
}

fn latest_first<'a>(games: impl Iterator<Item = Listing<'a>>) -> Vec<Listing<'a>> {
    let mut games = Vec::from_iter(games);
    games.sort_by_key(|game| Reverse((game.saved_at(), game.id)));
    games
}
