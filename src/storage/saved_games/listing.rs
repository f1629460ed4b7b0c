//! Listing the saved games, and deleting a listed game.

use std::cmp::Reverse;
use std::collections::BTreeMap;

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

impl<'a> Listing<'a> {
    /// A branch as storage has it.
    pub(in crate::storage) const fn stored(
        id: GameId,
        summary: Result<&'a SaveSummary, &'a str>,
    ) -> Self {
        Self { id, summary, is_saved: true, failure: None }
    }

    pub fn saved_at(&self) -> u64 {
        self.summary.map_or(self.id, |summary| summary.saved_at)
    }

    pub(super) fn family(&self) -> GameId {
        self.summary.ok().and_then(|summary| summary.family).unwrap_or(self.id)
    }

    pub(super) fn revision(&self) -> Option<u64> {
        self.summary.ok().map(SaveSummary::revision)
    }

    fn replaces(&self, other: &Self) -> bool {
        let (Ok(own), Ok(theirs)) = (self.summary, other.summary) else { return false };
        self.family() == other.family()
            && (own.saved_at, self.id) > (theirs.saved_at, other.id)
            && own.replaces(theirs)
    }
}

/// Those of `branches` that no other has replaced, the latest first.
pub(in crate::storage) fn latest_branches(branches: Vec<Listing<'_>>) -> Vec<Listing<'_>> {
    let mut families: BTreeMap<GameId, Vec<Listing>> = BTreeMap::new();
    let mut listed = Vec::new();
    for branch in latest_first(branches.into_iter()) {
        let later = families.entry(branch.family()).or_default();
        if !later.iter().rev().any(|other| other.replaces(&branch)) {
            listed.push(branch);
        }
        later.push(branch);
    }
    listed
}

impl SavedGames {
    /// Every branch that no other has replaced, the latest first.
    pub fn list(&self) -> Vec<Listing<'_>> {
        latest_branches(self.branches())
    }

    /// The games that can be played on, the latest first.
    pub fn unfinished(&self) -> impl Iterator<Item = (GameId, &SaveSummary)> {
        let readable =
            self.list().into_iter().filter_map(|game| Some((game.id, game.summary.ok()?)));
        readable.filter(|(_, summary)| summary.outcome == Outcome::Running)
    }

    /// The other branches of the game in play, one from before each rewind, the latest first.
    pub fn other_branches(&self) -> Vec<Listing<'_>> {
        self.current_id().map_or(Vec::new(), |id| self.rewinds_of(id))
    }

    /// The branches that one has replaced, and those that they have, the latest first.
    pub fn rewinds_of(&self, id: GameId) -> Vec<Listing<'_>> {
        let mut group: Vec<Listing> = Vec::new();
        for branch in self.branches() {
            if branch.id == id || group.iter().any(|later| later.replaces(&branch)) {
                group.push(branch);
            }
        }
        group.retain(|branch| branch.id != id);
        group
    }

    /// The branches that hold a room's game, the latest first.
    pub(super) fn copies_shared_as(&self, shared_id: Option<u64>) -> Vec<Listing<'_>> {
        let mut branches = self.branches();
        branches.retain(|branch| {
            shared_id.is_some()
                && branch.summary.is_ok_and(|summary| summary.shared_id == shared_id)
        });
        branches
    }

    /// The rewinds that go if a listed game is deleted: those that no other listed game has too.
    pub fn own_rewinds_of(&self, id: GameId) -> Vec<Listing<'_>> {
        let mut rewinds = self.rewinds_of(id);
        let family = rewinds.first().map(Listing::family);
        for other in
            self.list().iter().filter(|other| other.id != id && Some(other.family()) == family)
        {
            let theirs = self.rewinds_of(other.id);
            rewinds.retain(|rewind| theirs.iter().all(|kept| kept.id != rewind.id));
        }
        rewinds
    }

    /// Deletes a [listed](Self::list) game, with [its own rewinds](Self::own_rewinds_of). The game stays listed
    /// until storage has removed it.
    pub fn delete(&mut self, id: GameId) {
        let branches = self.branches();
        let Some(listed) = branches.iter().find(|branch| branch.id == id) else { return };
        let family = listed.family();
        // Delete the oldest branches first and folders last, so that an interrupted deletion leaves
        // a whole game.
        let mut ids = Vec::from_iter(self.own_rewinds_of(id).iter().rev().map(|branch| branch.id));
        ids.push(id);
        let mut keys = Vec::from_iter(ids.iter().copied().map(keys::summary));
        if branches.iter().all(|branch| branch.family() != family || ids.contains(&branch.id)) {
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
        for (&id, summary) in &self.index.games {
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
