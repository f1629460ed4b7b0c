//! The player's saved games, and which of them is in play.
//!
//! A rewind never shortens a saved game. It starts another *branch* of the same *family*, which *replaces* the
//! one that was left, and is listed in its place. Going back to the earlier branch undoes the rewind, and replaces
//! the later one in turn. A branch that is played on elsewhere is no longer the one that was replaced, and is
//! listed again.

mod listing;

use bevy::prelude::*;

pub use listing::Listing;
pub(super) use listing::latest_branches;

use super::game_writer::{GameWriter, Urgency};
use super::opening::{open, read_states};
use super::polled_task::PolledTask;
use super::save_index::SaveIndex;
use super::{GameId, OpenedGame, StorageEvent};
use crate::platform::{Files, Pending, Store, WriteError, now, random_id};
use crate::session::{Session, Warning};

/// The game that the next call of [`SavedGames::save`] saves.
#[derive(Default)]
enum Current {
    /// A game that has never been saved.
    #[default]
    New,
    /// A game that has never been saved, and gets a copy of this family's checkpoint states.
    CopyOf(GameId),
    /// A new branch of this family, in place of the one that was left.
    BranchOf(GameId),
    /// A stored game that is still catching up with its journal.
    Resuming(Box<OpenedGame>),
    Writing(Box<GameWriter>),
}

#[derive(Resource)]
pub struct SavedGames {
    store: Store,
    index: SaveIndex,
    current: Current,
    /// Games that the player has left, and that are not fully stored yet.
    leaving: Vec<GameWriter>,
    /// The revision that was in play last. Another window may have played on from it since.
    left: Option<u64>,
    /// The `open` or `fetch_states` request in progress. A later request replaces it.
    request: Option<PolledTask<StorageEvent>>,
    /// A game to open, as soon as this window has finished writing it.
    opening: Option<GameId>,
    deletions: Vec<Pending<Result<(), WriteError>>>,
}

impl SavedGames {
    pub(super) fn new(store: Store) -> Self {
        Self {
            store,
            index: SaveIndex::default(),
            current: Current::New,
            leaving: Vec::new(),
            left: None,
            request: None,
            opening: None,
            deletions: Vec::new(),
        }
    }

    pub const fn is_loaded(&self) -> bool {
        self.index.is_loaded
    }

    /// Why the game in play is not being saved, if it is not.
    pub fn failure(&self) -> Option<&str> {
        self.current_writer()?.failure()
    }

    /// Whether storage has refused any game that this window has played.
    pub fn has_unsaved_game(&self) -> bool {
        self.writers().any(|writer| writer.failure().is_some())
    }

    /// Answered by [`StorageEvent::GameOpened`].
    pub fn open(&mut self, id: GameId) {
        self.request = None;
        self.opening = Some(id);
    }

    pub const fn is_opening(&self) -> bool {
        self.opening.is_some() || self.request.is_some()
    }

    /// Makes an opened game the one in play. The previous game must have been [closed](Self::close).
    pub fn resume(&mut self, opened: OpenedGame) -> (Session, Vec<Warning>) {
        let mut session =
            Session::resume(&opened.replay, opened.journal.as_ref()).expect("it has a recording");
        let warnings = session.playthrough.take_warnings();
        if let Some(id) = opened.summary.as_ref().and_then(|(_, summary)| summary.shared_id) {
            session.playthrough.shared_id = Some(id);
        }
        let writer = self.leaving.iter().find(|writer| writer.id == opened.id);
        let summary = opened
            .summary
            .as_ref()
            .map(|(_, stored)| stored)
            .or(writer.map(|writer| &writer.summary));
        session.playthrough.last_room = summary.and_then(|summary| summary.room.clone());
        let unsaved = self.leaving.iter().position(|writer| writer.id == opened.id);
        self.current = if let Some(index) = unsaved.filter(|_| opened.summary.is_none()) {
            let mut writer = self.leaving.remove(index);
            writer.touch();
            Current::Writing(Box::new(writer))
        } else if opened.damage.is_some() || !warnings.is_empty() {
            // Damaged files are left as they are, in case they can be repaired.
            Current::CopyOf(opened.family)
        } else {
            Current::Resuming(Box::new(opened))
        };
        self.stamp();
        (session, warnings)
    }

    /// Call this every frame with the player's own game. `key` is the level's key, if the level is built in.
    pub fn save(&mut self, session: &mut Session, key: Option<&str>, urgency: Urgency) {
        if !session.is_playing() {
            return;
        }
        let has_changed = match &mut self.current {
            Current::Writing(writer) => writer.note(session, key, urgency),
            _ => self.start_writing(session, key),
        };
        if has_changed {
            self.stamp();
        }
    }

    /// Returns whether there is anything to write.
    fn start_writing(&mut self, session: &mut Session, key: Option<&str>) -> bool {
        let ids =
            self.index.games.keys().copied().chain(self.leaving.iter().map(|writer| writer.id));
        let id = ids.max().map_or(now(), |last| now().max(last.wrapping_add(1)));
        let mut replaced = Vec::new();
        let mut writer = match self.current {
            Current::New if !session.has_begun() => return false,
            // A room's game may be here already, from before a reload or the host's rewind.
            Current::New if session.is_shared() && !self.is_loaded() => return false,
            Current::New => {
                let copies = self.copies_shared_as(session.shared_id);
                replaced.extend(copies.iter().filter_map(Listing::revision));
                GameWriter::new(id, copies.first().map(Listing::family), session, key)
            }
            Current::BranchOf(family) => {
                replaced.extend(self.left);
                GameWriter::new(id, Some(family), session, key)
            }
            Current::CopyOf(family) => {
                let mut writer = GameWriter::new(id, None, session, key);
                writer.leave_family(&self.store, family);
                writer
            }
            Current::Resuming(ref opened) => {
                replaced.extend(self.rewinds_of(opened.id).iter().filter_map(Listing::revision));
                let is_listed = self.list().iter().any(|game| game.id == opened.id);
                // Undoing a rewind puts the resumed branch in the place of the one that was left.
                replaced.extend(self.left.filter(|_| !is_listed));
                if session.orders().starts_with(&opened.replay.orders) {
                    let mut writer = GameWriter::resuming(opened, session, key);
                    if !is_listed {
                        writer.touch();
                    }
                    writer
                } else {
                    // Loading inserted a `Rebuild` among the stored orders. Those never change, so start a branch.
                    replaced.extend(self.current_revision());
                    GameWriter::new(id, Some(opened.family), session, key)
                }
            }
            Current::Writing(_) => return false,
        };
        writer.summary.replaces = replaced;
        let is_new = !writer.is_saved();
        self.current = Current::Writing(Box::new(writer));
        is_new
    }

    /// Makes the game in play the latest of its family, even if the system clock has been put back.
    fn stamp(&mut self) {
        let Current::Writing(writer) = &mut self.current else { return };
        let stored =
            self.index.games.iter().filter_map(|(&id, game)| Some((id, game.as_ref().ok()?)));
        let others = stored.chain(self.leaving.iter().map(|other| (other.id, &other.summary)));
        let siblings = others
            .filter(|&(id, other)| id != writer.id && other.family.unwrap_or(id) == writer.family())
            .map(|(_, other)| other.saved_at.saturating_add(1));
        writer.summary.saved_at = siblings.fold(now(), u64::max);
        writer.summary.revision = Some(random_id());
    }

    /// Ends the game in play, which should have been saved first. The next `save` is of another game.
    pub fn close(&mut self) {
        self.request = None;
        self.opening = None;
        self.left = self.current_revision().or(self.left);
        if let Current::Writing(writer) = std::mem::take(&mut self.current) {
            self.leaving.push(*writer);
        }
    }

    /// Call this before a rewind. The game in play is kept as it stands, and continues as a new branch.
    pub fn branch(&mut self) {
        // If another window has played on, storage no longer has the game as it stands here.
        if let Current::Writing(writer) = &mut self.current
            && writer.is_overtaken()
        {
            writer.touch();
        }
        let family = self.current_family();
        self.close();
        self.current = family.map_or(Current::New, Current::BranchOf);
    }

    /// Finds the states of these checkpoints of the game in play. Answered by [`StorageEvent::StatesFetched`].
    pub fn fetch_states(&mut self, session: &Session, checkpoints: impl Iterator<Item = usize>) {
        let (mut at_hand, mut wanted) = (Vec::new(), Vec::new());
        for index in checkpoints {
            let name = session.state_name(index);
            let unsent = self.writers().find_map(|writer| writer.unsent_states.get(&name));
            match session.checkpoints()[index].state.as_ref().or(unsent) {
                Some(state) => at_hand.push((index, state.clone())),
                None => wanted.push((index, name)),
            }
        }
        let (store, family) = (self.store.clone(), self.current_family());
        self.request = Some(PolledTask::new(async move {
            if let Some(family) = family.filter(|_| !wanted.is_empty()) {
                at_hand.extend(read_states(store, family, wanted).await);
            }
            StorageEvent::StatesFetched(at_hand)
        }));
    }

    fn current_writer(&self) -> Option<&GameWriter> {
        if let Current::Writing(writer) = &self.current { Some(writer) } else { None }
    }

    fn current_id(&self) -> Option<GameId> {
        match &self.current {
            Current::Resuming(opened) => Some(opened.id),
            _ => self.current_writer().map(|writer| writer.id),
        }
    }

    fn current_revision(&self) -> Option<u64> {
        match &self.current {
            Current::Resuming(opened) => {
                opened.summary.as_ref().map(|(_, summary)| summary.revision())
            }
            _ => self.current_writer().map(|writer| writer.summary.revision()),
        }
    }

    fn current_family(&self) -> Option<GameId> {
        match &self.current {
            Current::New => None,
            Current::CopyOf(family) | Current::BranchOf(family) => Some(*family),
            Current::Resuming(opened) => Some(opened.family),
            Current::Writing(writer) => Some(writer.family()),
        }
    }

    fn writers(&self) -> impl Iterator<Item = &GameWriter> {
        self.leaving.iter().chain(self.current_writer())
    }

    /// For each game that is not fully stored, a function that makes its files.
    pub(super) fn unsaved_files(&self) -> Vec<impl Future<Output = Files> + Send + use<>> {
        self.writers().filter(|writer| !writer.is_finished()).map(GameWriter::files).collect()
    }

    pub(super) const fn read_again(&mut self) {
        self.index.read_again();
    }

    pub(super) fn hurry(&mut self) {
        for writer in writers_mut(&mut self.leaving, &mut self.current) {
            writer.hurry();
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.deletions.is_empty()
            && self.writers().all(|writer| writer.is_finished() || writer.failure().is_some())
    }
}

/// Cmd+Q on macOS ends the game with no further frame, but does drop its resources.
impl Drop for SavedGames {
    fn drop(&mut self) {
        for writer in writers_mut(&mut self.leaving, &mut self.current) {
            writer.hurry();
            writer.send_summary(&self.store);
        }
    }
}

fn writers_mut<'a>(
    leaving: &'a mut [GameWriter],
    current: &'a mut Current,
) -> impl Iterator<Item = &'a mut GameWriter> {
    let current = if let Current::Writing(writer) = current { Some(&mut **writer) } else { None };
    leaving.iter_mut().chain(current)
}

pub(super) fn synchronise(mut games: ResMut<SavedGames>, mut events: MessageWriter<StorageEvent>) {
    let SavedGames { store, index, current, leaving, request, opening, deletions, .. } =
        &mut *games;
    index.synchronise(store);
    for writer in writers_mut(leaving, current) {
        let before = writer.summary_file.stored().cloned();
        events.write_batch(writer.synchronise(store));
        if let Some(stored) =
            writer.summary_file.stored().filter(|&stored| Some(stored) != before.as_ref())
        {
            index.put(writer.id, stored.clone());
        }
    }
    leaving.retain(|writer| !writer.is_finished());
    deletions.retain_mut(|deletion| {
        let Some(answer) = deletion.take() else { return true };
        if let Err(WriteError::Failed(reason)) = answer {
            events.write(StorageEvent::DeleteFailed(reason));
        }
        index.read_again();
        false
    });
    if let Some(id) = *opening {
        match leaving.iter().find(|writer| writer.id == id) {
            Some(writer) if writer.failure().is_none() => {}
            // Storage will not take the game, so it is opened from memory.
            Some(writer) => {
                *opening = None;
                events.write(StorageEvent::GameOpened(Ok(Box::new(writer.reopen()))));
            }
            None => {
                let reading = open(store.clone(), id);
                *opening = None;
                *request = Some(PolledTask::new(async {
                    StorageEvent::GameOpened(reading.await.map(Box::new))
                }));
            }
        }
    }
    events.write_batch(PolledTask::poll(request));
}
