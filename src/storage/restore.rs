//! Merging a backup into what is stored. Nothing stored is lost, and restoring twice adds nothing.

use bevy::prelude::*;

use super::polled_task::PolledTask;
use super::{
    Backup, Backups, GameId, OpenedGame, Persisted, Record, SaveSummary, SavedGames, StorageEvent,
    keys,
};
use crate::editor::Drafts;
use crate::platform::{Bytes, Files, Guard, Store, Transaction, WriteError};
use crate::profile::{MyLevels, Progress, Settings};
use crate::sim::TimedOrder;
use crate::source::Diagnostics;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RestoreReport {
    /// Saved games that storage lacked, or that are further on in the backup than in storage.
    pub games_added: usize,
    pub games_already_here: usize,
    pub drafts_added: usize,
    /// A pack counts as one.
    pub levels_added: usize,
    /// A line for each thing that was not restored.
    pub problems: Vec<String>,
}

pub(super) struct Restoring {
    games: Option<PolledTask<RestoreReport>>,
    report: RestoreReport,
}

pub(super) fn restore(
    mut backups: ResMut<Backups>,
    mut under_way: Local<Option<Restoring>>,
    (store, mut games): (Res<Store>, ResMut<SavedGames>),
    (mut progress, mut settings): (ResMut<Persisted<Progress>>, ResMut<Persisted<Settings>>),
    (mut drafts, mut levels): (ResMut<Persisted<Drafts>>, ResMut<Persisted<MyLevels>>),
    mut events: MessageWriter<StorageEvent>,
) {
    if let Some(restoring) = &mut *under_way {
        if let Some(report) = PolledTask::poll(&mut restoring.games) {
            restoring.report = report;
            games.read_again();
        }
        if restoring.games.is_none()
            && progress.is_idle()
            && settings.is_idle()
            && drafts.is_idle()
            && levels.is_idle()
        {
            let mut report = std::mem::take(&mut restoring.report);
            report.problems.extend(
                [trouble(&progress), trouble(&settings), trouble(&drafts), trouble(&levels)]
                    .into_iter()
                    .flatten(),
            );
            *under_way = None;
            events.write(StorageEvent::Restored(Ok(report)));
        }
        return;
    }
    let Some(file) = backups.to_restore.pop() else { return };
    let backup = match Backup::open(&file) {
        Ok(backup) => backup,
        Err(errors) => {
            events.write(StorageEvent::Restored(Err(errors)));
            return;
        }
    };

    let mut report = RestoreReport { problems: backup.damage(), ..RestoreReport::default() };
    progress.edit().merge(&Progress::default(), &read_record(&backup, &mut report));
    settings.edit().merge(&Settings::default(), &read_record(&backup, &mut report));
    let mut theirs: Drafts = read_record(&backup, &mut report);
    for draft in &mut theirs.drafts {
        // A path means nothing on another machine, so saving such a draft asks where to.
        draft.path = None;
    }
    let before = drafts.drafts.len();
    drafts.edit().merge(&Drafts::default(), &theirs);
    report.drafts_added = drafts.drafts.len() - before;
    report.levels_added = levels.edit().restore(read_record(&backup, &mut report));

    let games = Some(PolledTask::new(restore_games(store.clone(), backup, report)));
    *under_way = Some(Restoring { games, report: RestoreReport::default() });
}

fn read_record<T: Record>(backup: &Backup, report: &mut RestoreReport) -> T {
    let Some(Ok(bytes)) = backup.files.get(T::KEY) else { return T::default() };
    T::read(bytes).unwrap_or_else(|errors: Diagnostics| {
        report.problems.push(errors.in_brief());
        T::default()
    })
}

fn trouble<T: Record>(record: &Persisted<T>) -> Option<String> {
    record.trouble().map(|reason| format!("{}: {reason}", T::KEY))
}

async fn restore_games(store: Store, backup: Backup, mut report: RestoreReport) -> RestoreReport {
    let mut here = match store.read(vec![keys::SUMMARIES.to_owned(), keys::GAMES.to_owned()]).await
    {
        Ok(files) => files,
        Err(reason) => {
            report.problems.push(format!("the saved games: {reason}"));
            return report;
        }
    };
    // A game counts once, however many rewinds it has.
    let listed = backup.listed_ids();
    let mut writes = Vec::new();
    for id in backup.ids() {
        match place_game(id, &backup.files, &here) {
            Ok(Some(transaction)) => {
                let written = transaction.changes.iter().cloned();
                here.extend(written.filter_map(|(key, bytes)| Some((key, Ok(bytes?)))));
                writes.push((id, store.write(transaction)));
            }
            Ok(None) => report.games_already_here += usize::from(listed.contains(&id)),
            Err(problem) => report.problems.push(problem),
        }
    }
    for (id, write) in writes {
        let reason = match write.await {
            Ok(()) => {
                report.games_added += usize::from(listed.contains(&id));
                continue;
            }
            Err(WriteError::Conflict) => "it is being played; restore again".to_owned(),
            Err(WriteError::Failed(reason)) => reason,
        };
        report.problems.push(format!("{}: {reason}", keys::recording(id)));
    }
    report
}

/// What to write for the backup's game `id`, or `None` if storage already has it. If the stored
/// game and the backup's have diverged, both are kept, the backup's under the next free id.
fn place_game(id: GameId, backup: &Files, here: &Files) -> Result<Option<Transaction>, String> {
    let (summary, recording) = game_files(id, backup);
    let (Some(summary), Some(recording)) = (summary, recording) else {
        return Err(format!("{}: it is missing or damaged", keys::recording(id)));
    };
    let parsed =
        SaveSummary::read("", &summary).ok().map(|parsed| with_revision(parsed, id, backup));
    let family = parsed.as_ref().and_then(|summary| summary.family).unwrap_or(id);
    // A branch that is moved to another id stays in its family, which knows it by its revision.
    let summary_at = |place: GameId| match parsed.clone() {
        Some(parsed) if place == id => parsed.to_bytes().into(),
        Some(parsed) => SaveSummary { family: Some(family), ..parsed }.to_bytes().into(),
        None => summary.clone(),
    };
    let mut place = id;
    while here.contains_key(&keys::summary(place)) {
        let (their_summary, their_recording) = game_files(place, here);
        let is_same_summary =
            their_summary.is_some_and(|bytes| bytes == summary || bytes == summary_at(place));
        if is_same_summary && their_recording.as_ref() == Some(&recording) {
            return Ok(None);
        }
        match History::read(place, here).zip(History::read(id, backup)) {
            // At the same point of play, the later summary knows which rewinds have been undone since.
            Some((stored, new)) if stored.leads_to(&new) && new.saved_at() > stored.saved_at() => {
                break;
            }
            Some((stored, new)) if new.leads_to(&stored) => return Ok(None),
            Some((stored, new)) if stored.leads_to(&new) => break,
            _ => place = place.wrapping_add(1),
        }
    }
    let summary = summary_at(place);
    let mut files = Vec::new();
    for (name, state) in keys::find_states(backup, family) {
        files.extend(
            keys::state_files(family, &name, &state).filter(|(key, _)| !here.contains_key(key)),
        );
    }
    files.extend([(keys::recording(place), recording), (keys::summary(place), summary)]);
    let guard = Guard { key: keys::summary(place), expected: game_files(place, here).0 };
    Ok(Some(Transaction::putting(guard, files)))
}

/// A summary with no revision replaces every older one of its family. This names those in the backup, so that it
/// hides nothing that is only here.
fn with_revision(summary: SaveSummary, id: GameId, backup: &Files) -> SaveSummary {
    if summary.revision.is_some() {
        return summary;
    }
    let mut replaces = Vec::new();
    for other_id in backup.keys().filter_map(|key| keys::id_of_summary(key)) {
        let other =
            game_files(other_id, backup).0.and_then(|bytes| SaveSummary::read("", &bytes).ok());
        if let Some(other) = other
            && other.family.unwrap_or(other_id) == summary.family.unwrap_or(id)
            && other.saved_at < summary.saved_at
        {
            replaces.push(other.revision());
        }
    }
    SaveSummary { revision: Some(summary.revision()), replaces, ..summary }
}

/// A game's summary and its recording.
fn game_files(id: GameId, files: &Files) -> (Option<Bytes>, Option<Bytes>) {
    let find = |key: String| files.get(&key)?.clone().ok();
    (find(keys::summary(id)), find(keys::recording(id)))
}

/// Everything that determines a saved game's current state.
struct History {
    game: OpenedGame,
    orders: Vec<TimedOrder>,
    tick: u64,
}

impl History {
    /// `None` for a game with any damage, so that it is never replaced or skipped as a duplicate.
    fn read(id: GameId, files: &Files) -> Option<Self> {
        let game = OpenedGame::from_files(id, files).ok().filter(|game| game.damage.is_none())?;
        let journal = game.journal.clone().unwrap_or_default();
        let (orders, tick) =
            journal.carry_on(&game.replay.orders, &game.replay.recording.as_ref()?.end);
        Some(Self { game, orders, tick })
    }

    fn saved_at(&self) -> u64 {
        self.game.summary.as_ref().map_or(0, |(_, summary)| summary.saved_at)
    }

    /// Whether `later` is the same game, at the same point or further on.
    fn leads_to(&self, later: &Self) -> bool {
        let setup = |history: &Self| {
            let recording = history.game.replay.recording.as_ref();
            (
                history.game.replay.seed,
                recording.map(|all| (all.level.text.clone(), all.level.rules.text.clone())),
            )
        };
        let next_change = later.orders.get(self.orders.len()).map_or(later.tick, |next| next.tick);
        setup(self) == setup(later)
            && later.orders.starts_with(&self.orders)
            && self.tick <= next_change
    }
}
