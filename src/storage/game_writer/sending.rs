//! Sending a game's summary and recording to the store, and acting on its answers.

use bevy::platform::time::Instant;

use super::{GameWriter, Upload};
use crate::platform::{Pending, Store, Transaction, WriteError, now};
use crate::storage::guarded::GuardedFile;
use crate::storage::polled_task::PolledTask;
use crate::storage::{RETRY_DELAY, StorageEvent, keys};

impl GameWriter {
    /// Takes in the store's answers, and sends what is due.
    pub fn synchronise(&mut self, store: &Store) -> Option<StorageEvent> {
        let was_failing = self.failure().is_some();
        self.take_summary_answer();
        self.summary_file.watch(store);
        self.take_upload_answer();
        if let Some(states) = PolledTask::poll(&mut self.inheritance) {
            self.unsent_states.extend(states);
            self.upload.due = Some(Instant::now());
        }
        if !self.summary_file.is_congested() {
            self.send_summary(store);
        }
        self.send_upload(store);
        let has_forked = std::mem::take(&mut self.has_forked);
        match (was_failing, self.failure()) {
            _ if has_forked => Some(StorageEvent::GameForked),
            (false, Some(reason)) => {
                Some(StorageEvent::SaveFailed { what: "game", reason: reason.to_owned() })
            }
            (true, None) => Some(StorageEvent::SaveRecovered { what: "game" }),
            _ => None,
        }
    }

    fn take_summary_answer(&mut self) {
        match self.summary_file.poll() {
            None => {}
            Some(Ok(())) => self.failures[0] = None,
            Some(Err(WriteError::Failed(reason))) => {
                self.failures[0] = Some(reason);
                self.summary_due = Some(Instant::now() + RETRY_DELAY);
            }
            Some(Err(WriteError::Conflict)) => {
                self.fork();
                self.touch();
            }
        }
    }

    /// Continues the game under a new id, because another window has taken its id.
    fn fork(&mut self) {
        // If this window has stored nothing yet, two windows have merely picked the same id.
        if self.summary_file.stored().is_some() {
            self.has_forked = true;
            self.summary.family = Some(self.family());
            // If the other window has deleted the game, its states have gone too.
            self.stored_states.clear();
        }
        self.id = now().max(self.id.wrapping_add(1));
        self.summary_file = GuardedFile::new(keys::summary(self.id), None);
        self.upload = Upload { due: Some(Instant::now()), ..Upload::default() };
    }

    fn take_upload_answer(&mut self) {
        let Some(answer) = self.upload.writing.as_mut().and_then(|(_, answer)| answer.take())
        else {
            return;
        };
        let Some((parcel, _)) = self.upload.writing.take() else { return };
        match answer {
            Ok(()) => {
                self.failures[1] = None;
                self.stored_orders = parcel.orders;
                for name in parcel.states {
                    self.unsent_states.remove(&name);
                    self.stored_states.insert(name);
                }
                return;
            }
            Err(WriteError::Failed(reason)) => self.failures[1] = Some(reason),
            // The next summary write finds out whether this window's write failed, or another window wrote.
            Err(WriteError::Conflict) => _ = self.summary_due.get_or_insert(Instant::now()),
        }
        self.upload.due = Some(Instant::now() + RETRY_DELAY);
    }

    pub fn send_summary(&mut self, store: &Store) {
        if self.summary_due.take_if(|due| *due <= Instant::now()).is_none() {
            return;
        }
        // A tab may close before it learns that a write was refused, so avoid a write that is sure to be.
        if self.is_overtaken() {
            self.fork();
        }
        let mut first = Vec::new();
        if self.summary_file.latest().is_none() {
            // A summary needs a stored recording. A recording with no state takes no time to pack.
            let mut bare = self.recording.clone();
            if let Some(recording) = &mut bare.recording {
                recording.end.state = None;
            }
            first.push((keys::recording(self.id), bare.to_string().into_bytes().into()));
            self.stored_orders = self.recorded_orders();
        }
        let summary = self.summary_after(self.stored_orders);
        self.summary_file.write(store, summary.to_bytes().into(), summary, first);
    }

    fn send_upload(&mut self, store: &Store) {
        // A recording is written after its summary, and uses the summary as its guard.
        if self.summary_file.latest().is_none() || self.summary_file.is_congested() {
            return;
        }
        if !self.is_uploading() && self.upload.due.take_if(|due| *due <= Instant::now()).is_some() {
            self.upload.packing = Some(store.prepare(self.packer()));
        }
        if let Some(mut parcel) = self.upload.packing.as_mut().and_then(Pending::take) {
            let files = std::mem::take(&mut parcel.files);
            let answer = store.write(Transaction::putting(self.summary_file.guard(), files));
            self.upload.packing = None;
            self.upload.writing = Some((parcel, answer));
        }
    }
}
