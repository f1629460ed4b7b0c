//! The store as a folder. One thread does the work, so requests stay in order and never block a frame.
//!
//! Every request locks one file in the folder. Every write puts a new stamp in that file, which is
//! how other windows notice the write.

use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, UNIX_EPOCH};

use super::{Files, Transaction, WriteError};
use crate::platform::write_file;

const LOCK_FILE: &str = ".lock";
const BETWEEN_LOOKS: Duration = Duration::from_millis(200);
/// The longest wait for the lock, in case another window is suspended while holding it.
const MAX_WAIT: Duration = Duration::from_secs(5);

type FolderTask = Box<dyn FnOnce(&mut Folder) + Send>;

pub(super) struct Backend {
    worker: Option<(Sender<FolderTask>, JoinHandle<()>)>,
    outside_changes: Arc<AtomicU32>,
}

struct Folder {
    path: Option<PathBuf>,
    /// What the lock file held when this window last saw it.
    stamp: Vec<u8>,
    outside_changes: Arc<AtomicU32>,
}

impl Backend {
    pub fn new(path: Option<PathBuf>) -> Self {
        let outside_changes = Arc::<AtomicU32>::default();
        let mut folder =
            Folder { path, stamp: Vec::new(), outside_changes: outside_changes.clone() };
        let (jobs, queue) = channel::<FolderTask>();
        let thread = thread::spawn(move || {
            loop {
                match queue.recv_timeout(BETWEEN_LOOKS) {
                    Ok(job) => job(&mut folder),
                    Err(RecvTimeoutError::Timeout) => folder.check_for_outside_changes(),
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        });
        Self { worker: Some((jobs, thread)), outside_changes }
    }

    pub fn read(
        &self,
        keys: Vec<String>,
        answer: impl FnOnce(Result<Files, String>) + Send + 'static,
    ) {
        self.enqueue(move |folder| answer(folder.read(&keys).map_err(|error| reason(&error))));
    }

    pub fn write(
        &self,
        transaction: Transaction,
        answer: impl FnOnce(Result<(), WriteError>) + Send + 'static,
    ) {
        self.enqueue(move |folder| answer(folder.write(&transaction)));
    }

    pub fn outside_changes(&self) -> u32 {
        self.outside_changes.load(Ordering::Relaxed)
    }

    pub const fn may_be_evicted(&self) -> bool {
        false
    }

    fn enqueue(&self, job: impl FnOnce(&mut Folder) + Send + 'static) {
        if let Some((jobs, _)) = &self.worker {
            jobs.send(Box::new(job)).ok();
        }
    }
}

impl Drop for Backend {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.worker.take() {
            drop(jobs);
            thread.join().ok();
        }
    }
}

impl Folder {
    fn path(&self) -> io::Result<PathBuf> {
        self.path.clone().ok_or_else(|| io::Error::other("there is no home folder"))
    }

    fn read(&mut self, keys: &[String]) -> io::Result<Files> {
        let root = self.path()?;
        // If there is no lock file, no writer that takes the lock has ever used this folder.
        let _lock =
            File::open(root.join(LOCK_FILE)).ok().map(|file| self.lock(file)).transpose()?;
        let mut files = Files::new();
        for key in keys {
            collect(&root, key, &mut files)?;
        }
        Ok(files)
    }

    fn write(&mut self, Transaction { guard, changes }: &Transaction) -> Result<(), WriteError> {
        let root = self.path()?;
        fs::create_dir_all(&root)?;
        let mut options = File::options();
        let mut lock =
            self.lock(options.read(true).write(true).create(true).open(root.join(LOCK_FILE))?)?;
        if let Some(guard) = guard
            && unless_absent(fs::read(root.join(&guard.key)))?.as_deref()
                != guard.expected.as_deref()
        {
            return Err(WriteError::Conflict);
        }
        self.stamp = random_id().to_le_bytes().to_vec();
        lock.rewind()?;
        lock.write_all(&self.stamp)?;
        for (key, bytes) in changes {
            let path = root.join(key);
            match bytes {
                Some(bytes) => {
                    fs::create_dir_all(path.parent().unwrap_or(&root))?;
                    write_file(&path, bytes)?;
                }
                None if key.ends_with('/') => _ = unless_absent(fs::remove_dir_all(path))?,
                None => _ = unless_absent(fs::remove_file(path))?,
            }
        }
        Ok(())
    }

    fn check_for_outside_changes(&mut self) {
        if let Ok(stamp) = self.path().and_then(|root| fs::read(root.join(LOCK_FILE))) {
            self.note_stamp(stamp);
        }
    }

    /// The lock is held until the file is dropped.
    fn lock(&mut self, mut file: File) -> io::Result<File> {
        let began = Instant::now();
        // On a file system that has no locks, the guards still catch all but simultaneous writes.
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            if began.elapsed() > MAX_WAIT {
                return Err(io::Error::other("another window is keeping the data folder busy"));
            }
            thread::sleep(Duration::from_millis(1));
        }
        let mut stamp = Vec::new();
        file.read_to_end(&mut stamp)?;
        self.note_stamp(stamp);
        Ok(file)
    }

    fn note_stamp(&mut self, stamp: Vec<u8>) {
        if stamp != self.stamp {
            self.stamp = stamp;
            self.outside_changes.fetch_add(1, Ordering::Relaxed);
        }
    }
}

fn collect(root: &Path, key: &str, files: &mut Files) -> io::Result<()> {
    if !key.ends_with('/') {
        if let Some(found) = unless_absent(fs::read(root.join(key))).transpose() {
            files.insert(key.to_owned(), found.map(Into::into).map_err(|error| reason(&error)));
        }
        return Ok(());
    }
    for entry in unless_absent(fs::read_dir(root.join(key)))?.into_iter().flatten() {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        // A write that was killed leaves a temporary file, whose name starts with a dot.
        if !name.starts_with('.') {
            let slash = if entry.path().is_dir() { "/" } else { "" };
            collect(root, &format!("{key}{name}{slash}"), files)?;
        }
    }
    Ok(())
}

fn unless_absent<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

impl From<io::Error> for WriteError {
    fn from(error: io::Error) -> Self {
        Self::Failed(reason(&error))
    }
}

pub(super) fn run(work: impl Future<Output = ()> + Send + 'static) {
    thread::spawn(|| bevy::tasks::block_on(work));
}

/// In milliseconds since 1970.
pub fn now() -> u64 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
}

/// A random number that no other window will pick.
pub fn random_id() -> u64 {
    RandomState::new().hash_one(())
}

/// An error's message, without the operating system's error number.
fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_owned()
}
