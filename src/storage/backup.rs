//! All of a player's data as one file.

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::persisted::Record;
use super::polled_task::PolledTask;
use super::saved_games::{Listing, latest_branches};
use super::summary::level_id;
use super::{GameId, Persisted, SaveSummary, SavedGames, StorageEvent, keys};
use crate::editor::Drafts;
use crate::platform::{Bytes, Files, Store};
use crate::profile::{MyLevels, Progress, Settings};
use crate::session::Session;
use crate::sim::Replay;
use crate::source::{
    Diagnostics, MAX_BACKUP_BYTES, Schema, UserFile, field_text, parse_value, printable, stored,
};

/// Storage's files, byte for byte, so any version that can open those files can open the backup.
pub struct Backup {
    /// An error says why that file cannot be read.
    pub(super) files: Files,
    /// Whether the backup itself is cut short or damaged, so that files may be missing from it.
    is_partial: bool,
}

/// Where a backup has a stored file that could not be read, if the window's own copy has taken its place.
const DAMAGED: &str = "damaged/";

#[derive(Serialize, Deserialize)]
#[serde(rename = "Backup", deny_unknown_fields)]
struct BackupFile {
    format: u32,
    /// Each file's bytes in Base64, by key.
    files: BTreeMap<String, String>,
}

impl Schema for BackupFile {
    const FORMAT: u32 = 1;

    fn format(&self) -> f64 {
        self.format.into()
    }
}

impl Backup {
    /// Opens every file that is whole, even if the backup is cut short.
    pub fn open(file: &UserFile) -> Result<Self, Diagnostics> {
        let source = file.text().unwrap_or_else(|_| file.text_with_gaps());
        let errors = match source.parse::<BackupFile>() {
            Ok(whole) => return Ok(Self::decode(whole.files, false)),
            Err(errors) => errors,
        };
        if field_text(&source.text, "format").and_then(parse_value) != Some(BackupFile::FORMAT) {
            return Err(errors);
        }
        // Each file has a line of its own.
        let entry = |line: &str| parse_value::<BTreeMap<String, String>>(&format!("{{{line}}}"));
        let files = BTreeMap::from_iter(source.text.lines().filter_map(entry).flatten());
        if files.is_empty() {
            return Err(Diagnostics::about_file(
                &file.name,
                "the backup is cut short or damaged, and no file in it is whole",
            ));
        }
        let mut backup = Self::decode(files, true);
        backup.replace_lost_summaries();
        Ok(backup)
    }

    fn replace_lost_summaries(&mut self) {
        for id in Vec::from_iter(self.files.keys().filter_map(|key| keys::id_of_recording(key))) {
            if !self.files.contains_key(&keys::summary(id))
                && let Some(Ok(recording)) = self.files.get(&keys::recording(id))
                && let Some(summary) = summarise(recording, id)
            {
                self.files.insert(keys::summary(id), Ok(summary.to_bytes().into()));
            }
        }
    }

    fn decode(files: BTreeMap<String, String>, is_partial: bool) -> Self {
        let decode = |text: &str| match BASE64_STANDARD.decode(text) {
            Ok(bytes) => Ok(bytes.into()),
            Err(_) => Err("it is damaged".to_owned()),
        };
        Self {
            files: files.into_iter().map(|(key, text)| (key, decode(&text))).collect(),
            is_partial,
        }
    }

    pub fn game_count(&self) -> usize {
        self.listed_ids().len()
    }

    /// The id of each branch of each game.
    pub(super) fn ids(&self) -> impl Iterator<Item = GameId> {
        self.files.keys().filter_map(|key| keys::id_of_summary(key))
    }

    /// The branches that would be listed as games. The others are their rewinds.
    pub(super) fn listed_ids(&self) -> BTreeSet<GameId> {
        let read = |id: GameId| {
            SaveSummary::read("", self.files.get(&keys::summary(id))?.as_ref().ok()?).ok()
        };
        let summaries = Vec::from_iter(self.ids().map(|id| (id, read(id))));
        let stored = summaries
            .iter()
            .map(|(id, summary)| Listing::stored(*id, summary.as_ref().ok_or("it is damaged")));
        latest_branches(stored.collect()).iter().map(|game| game.id).collect()
    }

    /// A line for each file that cannot be read.
    pub fn damage(&self) -> Vec<String> {
        let line = |(key, file): (&String, &Result<_, String>)| match key.strip_prefix(DAMAGED) {
            Some(name) => {
                Some(format!("{}: it was damaged when the backup was made", printable(name)))
            }
            None => Some(format!("{}: {}", printable(key), file.as_ref().err()?)),
        };
        let cut = "whatever is not whole in the backup, which is cut short or damaged";
        let cut = self.is_partial.then(|| cut.to_owned());
        self.files.iter().filter_map(line).chain(cut).collect()
    }

    fn to_bytes(&self) -> Vec<u8> {
        let readable = self.files.iter().filter_map(|(key, file)| Some((key, file.as_ref().ok()?)));
        let files =
            readable.map(|(key, bytes)| (key.clone(), BASE64_STANDARD.encode(bytes))).collect();
        stored(&BackupFile { format: BackupFile::FORMAT, files })
    }
}

fn summarise(recording: &[u8], id: GameId) -> Option<SaveSummary> {
    let (replay, _damage) =
        Replay::open_recorded(&UserFile::new("game.replay.ron", recording).ok()?).ok()?;
    let mut session = Session::resume(&replay, None)?;
    session.finish_seeking();
    let (game, key) = (session.simulation(), replay.recording?.key);
    let level = Some(level_id(key.as_deref(), game.level()));
    Some(SaveSummary { level, saved_at: id, ..SaveSummary::of(game) })
}

/// What a backup needs of a record, apart from its stored file.
struct RecordCopy {
    key: &'static str,
    /// The record's bytes, if it has changes that storage may lack.
    unsaved: Option<Bytes>,
    check: fn(&[u8]) -> Option<Diagnostics>,
}

impl RecordCopy {
    fn of<T: Record>(record: &Persisted<T>) -> Self {
        Self { key: T::KEY, unsaved: record.unsaved_bytes(), check: |bytes| T::read(bytes).err() }
    }

    /// Returns a line for the player if the stored file is damaged. That file is kept too, as it is.
    fn add_to(self, files: &mut Files) -> Option<String> {
        let stored = files.get(self.key).cloned().and_then(Result::ok);
        let damage = stored.as_deref().and_then(self.check);
        if let Some(bytes) = stored.filter(|_| damage.is_some()) {
            files.remove(self.key);
            files.insert(format!("{DAMAGED}{}", self.key), Ok(bytes));
        }
        files.extend(self.unsaved.map(|bytes| (self.key.to_owned(), Ok(bytes))));
        Some(format!(
            "{}. The backup holds this file as it is, and cannot restore it.",
            damage?.in_brief()
        ))
    }
}

#[derive(Resource, Default)]
pub struct Backups {
    is_asked_for: bool,
    backing_up: Option<PolledTask<StorageEvent>>,
    /// Files that wait their turn to be restored.
    pub(super) to_restore: Vec<UserFile>,
}

impl Backups {
    /// Answered by [`StorageEvent::BackedUp`]. Does nothing while a backup is being made.
    pub const fn back_up(&mut self) {
        self.is_asked_for = self.backing_up.is_none();
    }

    /// Adds what a backup holds to what is stored. Answered by [`StorageEvent::Restored`].
    pub fn restore(&mut self, file: UserFile) {
        self.to_restore.push(file);
    }
}

/// Makes a requested backup. Data that storage has refused goes into the backup from memory.
pub(super) fn back_up(
    mut backups: ResMut<Backups>,
    (store, games): (Res<Store>, Res<SavedGames>),
    (progress, settings): (Res<Persisted<Progress>>, Res<Persisted<Settings>>),
    (drafts, levels): (Res<Persisted<Drafts>>, Res<Persisted<MyLevels>>),
    mut events: MessageWriter<StorageEvent>,
) {
    if std::mem::take(&mut backups.is_asked_for) {
        let everything = [
            Progress::KEY,
            Settings::KEY,
            Drafts::KEY,
            MyLevels::KEY,
            keys::SUMMARIES,
            keys::GAMES,
        ];
        let reading = store.read(everything.map(str::to_owned).into());
        let records = [
            RecordCopy::of(&progress),
            RecordCopy::of(&settings),
            RecordCopy::of(&drafts),
            RecordCopy::of(&levels),
        ];
        let (store, unsaved_games) = (store.clone(), games.unsaved_files());
        backups.backing_up = Some(PolledTask::new(async move {
            let mut files =
                reading.await.unwrap_or_else(|reason| [("storage".to_owned(), Err(reason))].into());
            let packing = store.prepare(async move {
                let unread =
                    files.iter().filter_map(|(key, file)| Some((key, file.as_ref().err()?)));
                let mut problems = Vec::from_iter(
                    unread
                        .map(|(key, reason)| format!("{key}: {reason}. It is not in the backup.")),
                );
                problems.extend(records.into_iter().filter_map(|record| record.add_to(&mut files)));
                for game_files in unsaved_games {
                    files.extend(game_files.await);
                }
                Ok((pack(&Backup { files, is_partial: false })?, problems))
            });
            StorageEvent::BackedUp(packing.await)
        }));
    }
    events.write_batch(PolledTask::poll(&mut backups.backing_up));
}

fn pack(backup: &Backup) -> Result<Vec<u8>, String> {
    let bytes = backup.to_bytes();
    if bytes.len() > MAX_BACKUP_BYTES {
        return Err(format!(
            "it would take {} MB, and the limit is {}; export and delete the largest games first",
            bytes.len() >> 20,
            MAX_BACKUP_BYTES >> 20
        ));
    }
    Ok(bytes)
}
