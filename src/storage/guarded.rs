//! A file that this window replaces only if the file still holds what this window last saw there.

use std::collections::VecDeque;

use crate::platform::{Bytes, Files, Guard, Pending, Store, Transaction, WriteError};

const MAX_UNANSWERED: usize = 4;

/// `T` is the value that the file's bytes encode.
pub struct GuardedFile<T> {
    key: String,
    /// What storage is known to hold.
    stored: Option<(Bytes, T)>,
    /// Unanswered writes. Each expects the bytes of the one before, so it can be sent without waiting.
    sent: VecDeque<Write<T>>,
    /// The store's count of outside changes when the file was last looked at.
    seen_changes: Option<u32>,
    check: Option<Pending<Result<Files, String>>>,
    outside_change: Option<OutsideChange>,
}

/// What another window has done to the file. This window's next write would be refused.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OutsideChange {
    Replaced,
    Removed,
}

struct Write<T> {
    bytes: Bytes,
    value: T,
    answer: Pending<Result<(), WriteError>>,
}

impl<T> GuardedFile<T> {
    pub const fn new(key: String, stored: Option<(Bytes, T)>) -> Self {
        Self {
            key,
            stored,
            sent: VecDeque::new(),
            seen_changes: None,
            check: None,
            outside_change: None,
        }
    }

    pub fn stored(&self) -> Option<&T> {
        self.stored.as_ref().map(|(_, value)| value)
    }

    /// What storage will hold once every write has arrived.
    pub fn latest(&self) -> Option<&T> {
        self.sent.back().map(|write| &write.value).or(self.stored())
    }

    pub fn is_writing(&self) -> bool {
        !self.sent.is_empty()
    }

    /// Whether storage is falling behind, as it may while a slider is dragged. Further changes should
    /// then wait, and go together.
    pub fn is_congested(&self) -> bool {
        self.sent.len() >= MAX_UNANSWERED
    }

    /// A guard that holds unless another window has written the file, or one of this window's writes fails.
    pub fn guard(&self) -> Guard {
        let latest = self.sent.back().map(|write| &write.bytes);
        let expected = latest.or(self.stored.as_ref().map(|(bytes, _)| bytes)).cloned();
        Guard { key: self.key.clone(), expected }
    }

    /// Writes the files in `first`, and then this one, in one transaction.
    pub fn write(&mut self, store: &Store, bytes: Bytes, value: T, first: Vec<(String, Bytes)>) {
        let files = first.into_iter().chain([(self.key.clone(), bytes.clone())]);
        let answer = store.write(Transaction::putting(self.guard(), files));
        self.sent.push_back(Write { bytes, value, answer });
        // The write's answer will be more recent than the answer to a check that is under way.
        self.check = None;
    }

    /// What [`watch`](Self::watch) has found.
    pub const fn outside_change(&self) -> Option<OutsideChange> {
        self.outside_change
    }

    /// Looks at the file whenever another window has written anything.
    pub fn watch(&mut self, store: &Store) {
        let Some((expected, _)) = &self.stored else { return };
        if let Some(answer) = self.check.as_mut().and_then(Pending::take) {
            self.check = None;
            self.outside_change = match answer.map(|mut files| files.remove(&self.key)) {
                Ok(None) => Some(OutsideChange::Removed),
                Ok(Some(Ok(found))) if found != *expected => Some(OutsideChange::Replaced),
                _ => None,
            };
        }
        let changes = Some(store.outside_changes());
        if self.check.is_none() && !self.is_writing() && self.seen_changes != changes {
            self.seen_changes = changes;
            self.check = Some(store.read(vec![self.key.clone()]));
        }
    }

    /// Takes in the answers that have come, and returns the last. When a write fails, the writes
    /// after it are dropped too, since they expected its bytes.
    pub fn poll(&mut self) -> Option<Result<(), WriteError>> {
        let mut last = None;
        while let Some(answer) = self.sent.front_mut().and_then(|write| write.answer.take()) {
            match answer {
                Ok(()) => {
                    self.stored = self.sent.pop_front().map(|write| (write.bytes, write.value))
                }
                Err(_) => self.sent.clear(),
            }
            last = Some(answer);
        }
        last
    }
}
