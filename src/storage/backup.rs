//! All of a player's data as one file.

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::job::Job;
use super::{GameId, Persisted, SaveSummary, SavedGames, StorageEvent, keys};
use crate::editor::Drafts;
use crate::platform::{Files, Store};
use crate::session::{MyLevels, Progress, Settings};
use crate::source::{Diagnostics, MAX_BACKUP_BYTES, Schema, Source, UserFile, printable, stored};

/// Storage's files, byte for byte, so any version that can open those files can open the backup.
pub struct Backup {
    /// An error says why that file cannot be read.
    pub(super) files: Files,
}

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
    pub fn read(source: &Source) -> Result<Self, Diagnostics> {
        let decode = |text: &str| match BASE64_STANDARD.decode(text) {
            Ok(bytes) => Ok(bytes.into()),
            Err(_) => Err("it is damaged".to_owned()),
        };
        let file: BackupFile = source.parse()?;
        Ok(Self { files: file.files.into_iter().map(|(key, text)| (key, decode(&text))).collect() })
    }

    pub fn game_count(&self) -> usize {
        BTreeSet::from_iter(self.ids().map(|id| self.family_of(id))).len()
    }

    /// The id of each branch of each game.
    pub(super) fn ids(&self) -> impl Iterator<Item = GameId> {
        self.files.keys().filter_map(|key| keys::id_of_summary(key))
    }

    pub(super) fn family_of(&self, id: GameId) -> GameId {
        let bytes = self.files.get(&keys::summary(id)).and_then(|file| file.as_ref().ok());
        bytes.and_then(|bytes| SaveSummary::read("", bytes).ok()?.family).unwrap_or(id)
    }

    /// A line for each file that cannot be read.
    pub fn damage(&self) -> Vec<String> {
        let line = |(key, file): (&String, &Result<_, String>)| {
            Some(format!("{}: {}", printable(key), file.as_ref().err()?))
        };
        self.files.iter().filter_map(line).collect()
    }

    fn to_bytes(&self) -> Vec<u8> {
        let readable = self.files.iter().filter_map(|(key, file)| Some((key, file.as_ref().ok()?)));
        let files =
            readable.map(|(key, bytes)| (key.clone(), BASE64_STANDARD.encode(bytes))).collect();
        stored(&BackupFile { format: BackupFile::FORMAT, files })
    }
}

#[derive(Resource, Default)]
pub struct Backups {
    is_asked_for: bool,
    backing_up: Option<Job<StorageEvent>>,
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
        let everything =
            [Progress::KEY, Settings::KEY, Drafts::KEY, MyLevels::KEY, keys::SHELF, keys::GAMES];
        let reading = store.read(everything.map(str::to_owned).into());
        let records = [
            progress.unsaved_file(),
            settings.unsaved_file(),
            drafts.unsaved_file(),
            levels.unsaved_file(),
        ];
        let (store, unsaved_games) = (store.clone(), games.unsaved_files());
        backups.backing_up = Some(Job::new(async move {
            let mut files =
                reading.await.unwrap_or_else(|reason| [("storage".to_owned(), Err(reason))].into());
            let packing = store.prepare(async move {
                files.extend(records.into_iter().flatten().map(|(key, bytes)| (key, Ok(bytes))));
                for game_files in unsaved_games {
                    files.extend(game_files.await);
                }
                pack(&Backup { files })
            });
            StorageEvent::BackedUp(packing.await)
        }));
    }
    events.write_batch(Job::poll(&mut backups.backing_up));
}

fn pack(backup: &Backup) -> Result<(Vec<u8>, Vec<String>), String> {
    let bytes = backup.to_bytes();
    if bytes.len() > MAX_BACKUP_BYTES {
        return Err(format!(
            "it would take {} MB, and the limit is {}; export and delete the largest games first",
            bytes.len() >> 20,
            MAX_BACKUP_BYTES >> 20
        ));
    }
    Ok((bytes, backup.damage()))
}
