//! The desktop host: a key is a file in the user's data folder.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::{env, fs, io};

use bevy::prelude::*;
use bevy::tasks::IoTaskPool;
use bevy::window::WindowResizeConstraints;

use super::{Reply, Watch, read_file, write_file, write_unless_changed};
use crate::source::UserFile;

type Job = Box<dyn FnOnce() -> Option<Reply> + Send>;

pub(super) struct Host {
    replies: Sender<Reply>,
    /// One thread does all the storage work, which keeps it in order and off the frame.
    worker: Option<(Sender<Job>, JoinHandle<()>)>,
    watch: Arc<Mutex<Option<Watch>>>,
    probe: Option<PathBuf>,
}

impl Host {
    pub const CAN_QUIT: bool = true;
    pub const HAS_PATHS: bool = true;

    pub fn new(replies: Sender<Reply>) -> Self {
        let (jobs, queue) = channel::<Job>();
        let answers = replies.clone();
        let thread = thread::spawn(move || {
            for reply in queue.into_iter().filter_map(|job| job()) {
                answers.send(reply).ok();
            }
        });
        Self {
            replies,
            worker: Some((jobs, thread)),
            watch: Arc::default(),
            probe: env::var_os("LONGWAY_PROBE").map(PathBuf::from),
        }
    }

    pub fn window() -> Window {
        let resize_constraints =
            WindowResizeConstraints { min_width: 960.0, min_height: 540.0, ..default() };
        Window { name: Some("longway".to_owned()), resize_constraints, ..default() }
    }

    pub fn load(&self, key: &'static str) {
        self.enqueue(move || {
            let result = match data_folder().and_then(|folder| fs::read(folder.join(key))) {
                Ok(bytes) => Ok(Some(bytes)),
                Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
                Err(error) => Err(error.to_string()),
            };
            Some(Reply::Loaded { key, result })
        });
    }

    pub fn save(&self, key: &'static str, bytes: Vec<u8>) {
        self.enqueue(move || {
            let saved = data_folder().and_then(|folder| {
                fs::create_dir_all(&folder).and_then(|()| write_file(&folder.join(key), &bytes))
            });
            saved.err().map(|error| Reply::NotSaved { key, reason: error.to_string() })
        });
    }

    pub fn pick_file(&self) {
        let replies = self.replies.clone();
        let choice = rfd::AsyncFileDialog::new()
            .add_filter("Levels, pictures and maps", &["ron", "png", "jpg", "jpeg", "map"])
            .pick_file();
        IoTaskPool::get()
            .spawn(async move {
                if let Some(file) = choice.await {
                    replies.send(Reply::File(read_file(file.path()))).ok();
                }
            })
            .detach();
    }

    pub fn pick_path(&self, name: &str) {
        let (replies, choice) =
            (self.replies.clone(), rfd::AsyncFileDialog::new().set_file_name(name).save_file());
        IoTaskPool::get()
            .spawn(async move {
                choice.await.map(|file| replies.send(Reply::Chosen(file.path().to_owned())).is_ok())
            })
            .detach();
    }

    pub fn write(&self, ticket: u64, file: UserFile, expected: Option<u64>) {
        self.enqueue(move || {
            let result = write_unless_changed(file.path.as_ref()?, &file.bytes, expected)
                .map_err(|error| error.to_string());
            Some(Reply::Written { ticket, file, result })
        });
    }

    pub fn watch(&self, path: Option<&Path>) {
        let (slot, path) = (self.watch.clone(), path.map(Path::to_owned));
        self.enqueue(move || {
            let mut slot = slot.lock().ok()?;
            slot.take_if(|watch| Some(watch.path()) != path.as_deref());
            let path = path?;
            let file = slot.get_or_insert_with(|| Watch::new(path.clone())).look()?;
            Some(Reply::Changed { path, file })
        });
    }

    /// A window has no address.
    pub const fn copy_link(&self, _: &str) {}

    pub fn open_dropped(&self, path: &Path) {
        let path = path.to_owned();
        self.enqueue(move || Some(Reply::File(read_file(&path))));
    }

    /// The window closing says it all.
    pub const fn stopped(&self) {}

    pub const fn is_probed(&self) -> bool {
        self.probe.is_some()
    }

    pub fn publish(&self, json: &str) {
        if let Some(path) = &self.probe
            && let Err(error) = fs::write(path, json)
        {
            warn_once!("cannot write {}: {error}", path.display());
        }
    }

    fn enqueue(&self, job: impl FnOnce() -> Option<Reply> + Send + 'static) {
        if let Some((jobs, _)) = &self.worker {
            jobs.send(Box::new(job)).ok();
        }
    }
}

impl Drop for Host {
    /// Lets a save that was asked for in the last frame finish.
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.worker.take() {
            drop(jobs);
            thread.join().ok();
        }
    }
}

fn data_folder() -> io::Result<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "longway");
    folders
        .map(|folders| folders.data_dir().to_owned())
        .ok_or_else(|| io::Error::other("there is no home folder"))
}
