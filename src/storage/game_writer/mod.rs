//! Keeping one game in storage.
//!
//! A game's *recording* is large, so it is packed and stored every few seconds. Its *summary* is
//! small and holds the orders given since, so it is stored in the same frame as each order. A
//! stored game only ever grows, so any summary is valid with any later recording, whenever the
//! program is killed.

mod sending;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use bevy::platform::time::Instant;

use super::guarded::{GuardedFile, OutsideChange};
use super::polled_task::PolledTask;
use super::{GameId, OpenedGame, SaveSummary, keys, level_id};
use crate::platform::{Bytes, Files, Pending, Store, WriteError};
use crate::session::{Journal, Session};
use crate::sim::{Replay, Simulation, StoredState, TimedOrder};

/// The time between summaries while the game runs with no new orders.
const BETWEEN_SUMMARIES: Duration = Duration::from_secs(1);
/// The base time between recordings. A large game adds a second for each so many creeps or cells, below.
const SECONDS_BETWEEN_RECORDINGS: f32 = 5.0;
const CREEPS_PER_SECOND_MORE: f32 = 300.0;
const CELLS_PER_SECOND_MORE: f32 = 20_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    /// Orders are stored at once, and everything else when it is due.
    Usual,
    /// The player may be about to leave, so everything is stored at once.
    Now,
}

pub struct GameWriter {
    pub id: GameId,
    /// The game's current summary. Its journal holds the tick; the orders are added when it is sent.
    pub summary: SaveSummary,
    pub summary_file: GuardedFile<SaveSummary>,
    summary_due: Option<Instant>,
    orders: Vec<TimedOrder>,
    /// The latest recording, without its checkpoints' states.
    recording: Replay,
    /// When the game should next be recorded, if it has changed since the last recording.
    recording_due: Option<Instant>,
    /// How many orders the recording in storage has.
    stored_orders: usize,
    upload: Upload,
    /// The checkpoints' states that have yet to reach storage, and the names of those that have.
    pub unsent_states: BTreeMap<String, StoredState>,
    stored_states: BTreeSet<String>,
    /// The job that reads states to copy from another family's folder.
    inheritance: Option<PolledTask<Vec<(String, StoredState)>>>,
    /// Why the latest write failed, for the summary and for the recording.
    failures: [Option<String>; 2],
    /// Whether this game has become a second saved game, and the player has yet to be told.
    has_forked: bool,
}

/// The progress of writing `recording` and `unsent_states` to storage.
#[derive(Default)]
struct Upload {
    /// When to start packing, if there is anything new.
    due: Option<Instant>,
    packing: Option<Pending<Parcel>>,
    writing: Option<(Parcel, Pending<Result<(), WriteError>>)>,
}

struct Parcel {
    files: Vec<(String, Bytes)>,
    orders: usize,
    states: Vec<String>,
}

impl GameWriter {
    /// For a game that is not in storage yet.
    pub fn new(
        id: GameId,
        family: Option<GameId>,
        session: &mut Session,
        key: Option<&str>,
    ) -> Self {
        let game = session.own_board();
        let level = Some(level_id(key, game.level()));
        let mut writer = Self {
            id,
            summary: SaveSummary { level, family, ..SaveSummary::of(game) },
            summary_file: GuardedFile::new(keys::summary(id), None),
            summary_due: None,
            orders: session.orders().to_vec(),
            recording: Replay::default(),
            recording_due: None,
            stored_orders: 0,
            upload: Upload::default(),
            unsent_states: BTreeMap::new(),
            stored_states: BTreeSet::new(),
            inheritance: None,
            failures: [None, None],
            has_forked: false,
        };
        writer.summary.update(session);
        writer.record(session, key);
        writer
    }

    /// For a game that `session` has just caught up with. Nothing is written until the game changes.
    pub fn resuming(opened: &OpenedGame, session: &mut Session, key: Option<&str>) -> Self {
        let mut writer = Self::new(opened.id, None, session, key);
        if let Some((_, stored)) = &opened.summary {
            writer.summary.family = stored.family;
            writer.summary.saved_at = stored.saved_at;
            writer.summary.revision = stored.revision;
        }
        writer.summary_file = GuardedFile::new(keys::summary(opened.id), opened.summary.clone());
        writer.stored_orders =
            opened.replay.recording.as_ref().map_or(0, |stored| stored.end.orders);
        writer.summary_due = None;
        writer.upload.due = None;
        writer
    }

    pub fn family(&self) -> GameId {
        self.summary.family.unwrap_or(self.id)
    }

    pub fn failure(&self) -> Option<&str> {
        self.failures.iter().find_map(Option::as_deref)
    }

    /// Whether storage has every order and the current tick, even if the stored recording is older.
    pub fn is_saved(&self) -> bool {
        self.summary_due.is_none() && !self.summary_file.is_writing()
    }

    pub fn is_finished(&self) -> bool {
        self.is_saved()
            && self.upload.due.is_none()
            && !self.is_uploading()
            && self.inheritance.is_none()
    }

    fn is_uploading(&self) -> bool {
        self.upload.packing.is_some() || self.upload.writing.is_some()
    }

    /// Notes the game's current state, and returns whether the game has changed.
    pub fn note(&mut self, session: &mut Session, key: Option<&str>, urgency: Urgency) -> bool {
        let (game, now) = (session.simulation(), Instant::now());
        let new_orders = &session.orders()[self.orders.len()..];
        let has_new_room = session.shared_id != self.summary.shared_id
            || session.last_room.as_ref() != self.summary.room.as_ref();
        let has_changed = has_new_room
            || !new_orders.is_empty()
            || game.status().tick != self.summary.journal.tick;
        let is_new_wave = game.waves().begun() != self.summary.wave as usize;
        let is_at_rest = urgency == Urgency::Now || session.is_over();
        if has_changed {
            self.summary.update(session);
            self.orders.extend_from_slice(new_orders);
            self.summary_due.get_or_insert(now + BETWEEN_SUMMARIES);
            self.recording_due.get_or_insert(now + between_recordings(game));
        }
        if !new_orders.is_empty() || session.clock().is_paused && self.failure().is_none() {
            self.hurry();
        }
        if self.summary_file.outside_change() == Some(OutsideChange::Removed) {
            self.touch();
        }
        if self.recording_due.is_some_and(|due| due <= now || is_new_wave || is_at_rest) {
            self.record(session, key);
        }
        has_changed
    }

    /// Makes an unsaved summary due at once.
    pub fn hurry(&mut self) {
        self.summary_due = self.summary_due.map(|_| Instant::now());
    }

    /// Whether another window has written the game since this one did.
    pub fn is_overtaken(&self) -> bool {
        self.summary_file.outside_change().is_some()
    }

    /// Makes the summary due at once, whether or not the game has changed.
    pub fn touch(&mut self) {
        self.summary_due = Some(Instant::now());
    }

    /// Records the game. The session keeps only the checkpoint states that storage does not have.
    fn record(&mut self, session: &mut Session, key: Option<&str>) {
        for index in 0..session.checkpoints().len() {
            let Some(state) = session.checkpoints()[index].state.clone() else { continue };
            let name = session.state_name(index);
            if self.stored_states.contains(&name) {
                session.playthrough.set_state(index, None);
            } else {
                self.unsent_states.insert(name, state);
            }
        }
        self.recording = session.record(key);
        for checkpoint in self.recording.recording.iter_mut().flat_map(|all| &mut all.checkpoints) {
            checkpoint.state = None;
        }
        self.recording_due = None;
        self.upload.due = Some(Instant::now());
        self.touch();
    }

    /// Opens the game from this writer's copy, which storage may lack.
    pub fn reopen(&self) -> OpenedGame {
        let journal = Some(self.summary_after(self.recorded_orders()).journal);
        let replay = self.recording.clone();
        OpenedGame {
            id: self.id,
            family: self.family(),
            replay,
            journal,
            summary: None,
            damage: None,
        }
    }

    /// Makes this writer's copy of the game into files, for a backup.
    pub fn files(&self) -> impl Future<Output = Files> + Send + use<> {
        let (pack, summary) = (self.packer(), self.summary_after(self.recorded_orders()));
        let summary = (keys::summary(self.id), summary.to_bytes().into());
        async move {
            pack.await
                .files
                .into_iter()
                .chain([summary])
                .map(|(key, bytes)| (key, Ok(bytes)))
                .collect()
        }
    }

    fn recorded_orders(&self) -> usize {
        self.recording.orders.len()
    }

    fn summary_after(&self, after: usize) -> SaveSummary {
        let orders = self.orders[after.min(self.orders.len())..].to_vec();
        let journal = Journal { after, orders, ..self.summary.journal.clone() };
        SaveSummary { journal, ..self.summary.clone() }
    }

    fn packer(&self) -> impl Future<Output = Parcel> + Send + use<> {
        let (id, family) = (self.id, self.family());
        let (recording, states) = (self.recording.clone(), self.unsent_states.clone());
        async move {
            let mut files = Vec::new();
            for (name, state) in &states {
                state.pack().await;
                files.extend(keys::state_files(family, name, state));
            }
            files.push((keys::recording(id), recording.text().await.into_bytes().into()));
            Parcel { files, orders: recording.orders.len(), states: states.into_keys().collect() }
        }
    }

    /// Moves the game to a family of its own, with a copy of the states that `old_family` has stored.
    pub fn leave_family(&mut self, store: &Store, old_family: GameId) {
        let reading = store.read(vec![keys::folder(old_family)]);
        self.inheritance = Some(PolledTask::new(async move {
            keys::find_states(&reading.await.unwrap_or_default(), old_family)
        }));
        self.summary.family = None;
        self.stored_states.clear();
    }
}

fn between_recordings(game: &Simulation) -> Duration {
    Duration::from_secs_f32(
        SECONDS_BETWEEN_RECORDINGS
            + game.creep_count() as f32 / CREEPS_PER_SECOND_MORE
            + game.level().map.size().count() as f32 / CELLS_PER_SECOND_MORE,
    )
}
