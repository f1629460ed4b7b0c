//! The desktop host.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{env, fs, io};

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::tasks::block_on;
use bevy::window::{WindowMode, WindowOccluded, WindowResizeConstraints};
use bevy::winit::WINIT_WINDOWS;
use rfd::AsyncFileDialog;

use super::speaker::{Cue, Speaker};
use super::{
    Hotspot, Reply, Store, Watch, catch_quit_signals, installed_fonts, read_file, write_file,
    write_unless_changed,
};
use crate::sound::{Mood, Note};
use crate::source::UserFile;

/// `rfd` gives the same answer for a dialog that was cancelled as for one that it could not show. Nobody
/// cancels as quickly as this.
const MIN_CANCEL_TIME: Duration = Duration::from_millis(400);

type FileTask = Box<dyn FnOnce() -> Option<Reply> + Send>;

pub(super) struct Host {
    replies: Sender<Reply>,
    /// One thread does all the work on users' files, so the work stays in order and never blocks a frame.
    worker: Option<(Sender<FileTask>, JoinHandle<()>)>,
    watch: Arc<Mutex<Option<Watch>>>,
    probe: Option<PathBuf>,
    speaker: Option<Speaker>,
    is_told_to_quit: Arc<AtomicBool>,
}

impl Host {
    pub const CAN_QUIT: bool = true;
    pub const HAS_PATHS: bool = true;

    pub fn new(replies: Sender<Reply>) -> Self {
        let (jobs, queue) = channel::<FileTask>();
        let answers = replies.clone();
        let thread = thread::spawn(move || {
            for reply in queue.into_iter().filter_map(|job| job()) {
                answers.send(reply).ok();
            }
        });
        Self {
            is_told_to_quit: Arc::default(),
            replies,
            worker: Some((jobs, thread)),
            watch: Arc::default(),
            speaker: None,
            probe: env::var_os("LONGWAY_PROBE").map(PathBuf::from),
        }
    }

    pub fn claim_devices(&mut self) {
        self.speaker = Some(Speaker::open());
        self.is_told_to_quit = catch_quit_signals();
    }

    pub fn window() -> Window {
        let resize_constraints =
            WindowResizeConstraints { min_width: 960.0, min_height: 540.0, ..default() };
        Window { name: Some("longway".to_owned()), resize_constraints, ..default() }
    }

    pub fn store() -> Store {
        let folders = directories::ProjectDirs::from("", "", "longway");
        Store::in_folder(folders.map(|folders| folders.data_dir().to_owned()))
    }

    pub fn export(
        &self,
        what: &'static str,
        stem: String,
        ending: &'static str,
        bytes: impl FnOnce() -> Vec<u8> + Send + 'static,
    ) {
        self.enqueue(move || {
            let folders = directories::UserDirs::new();
            let folder = folders
                .as_ref()
                .map(|folders| folders.download_dir().unwrap_or(folders.home_dir()));
            let mut paths =
                (1..).map_while(|number| Some(folder?.join(format!("{stem}-{number}{ending}"))));
            let path = paths
                .find(|path| !path.exists())
                .ok_or_else(|| io::Error::other("there is no home folder"));
            let written = path.and_then(|path| write_file(&path, &bytes()).map(|()| Some(path)));
            Some(Reply::Exported { what, result: written.map_err(|error| error.to_string()) })
        });
    }

    pub const fn set_full_screen(window: &mut Window, is_full: bool) {
        window.mode = if is_full {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        };
    }

    pub fn play(&self, note: Note) {
        if let Some(speaker) = &self.speaker {
            speaker.send(Cue::Play(note));
        }
    }

    pub fn play_music(&self, mood: Mood, gain: f32) {
        if let Some(speaker) = &self.speaker {
            speaker.send(Cue::Music { mood, gain });
        }
    }

    pub fn pick_file(&self) {
        self.ask(|dialog| {
            let kinds = ["ron", "png", "jpg", "jpeg", "map"].map(in_any_case);
            let dialog =
                dialog.add_filter("Levels, packs, replays, backups, pictures and maps", &kinds);
            Some(Reply::File(read_file(block_on(dialog.pick_file())?.path())))
        });
    }

    pub fn pick_path(&self, name: &str) {
        let name = name.to_owned();
        self.ask(|dialog| {
            Some(Reply::Chosen(block_on(dialog.set_file_name(name).save_file())?.path().to_owned()))
        });
    }

    /// Shows a file dialog from a thread of its own. On macOS, making one waits for the main thread, which
    /// is itself waiting for the system that asked.
    fn ask(&self, show: impl FnOnce(AsyncFileDialog) -> Option<Reply> + Send + 'static) {
        let replies = self.replies.clone();
        thread::spawn(move || {
            let began = Instant::now();
            let answer = show(AsyncFileDialog::new());
            let failure = (began.elapsed() < MIN_CANCEL_TIME).then_some(Reply::NoFileDialog);
            if let Some(reply) = answer.or(failure) {
                replies.send(reply).ok();
            }
        });
    }

    /// The first search reads every font's header, so it has a thread of its own.
    pub fn find_fonts(&self, letters: Vec<char>) {
        let replies = self.replies.clone();
        thread::spawn(move || replies.send(Reply::Fonts(installed_fonts::find(letters))).ok());
    }

    /// A system that tells when the window is covered or minimised, and when it is seen again.
    pub fn watch_visibility(
        window: Single<(Entity, &Window)>,
        mut occlusions: MessageReader<WindowOccluded>,
        mut replies: MessageWriter<Reply>,
        (mut is_covered, mut was_hidden): (Local<bool>, Local<bool>),
        _main_thread: NonSendMarker,
    ) {
        let (entity, window) = *window;
        if let Some(latest) = occlusions.read().last() {
            *is_covered = latest.occluded;
        }
        // X11 and Windows do not count a minimised window as covered.
        let is_minimised = !window.focused
            && WINIT_WINDOWS.with_borrow(|all| all.get_window(entity)?.is_minimized())
                == Some(true);
        let is_hidden = *is_covered || is_minimised;
        if is_hidden != *was_hidden {
            *was_hidden = is_hidden;
            replies.write(if is_hidden { Reply::Hidden } else { Reply::Shown });
        }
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
            let file = slot.get_or_insert_with(|| Watch::new(path.clone())).check()?;
            Some(Reply::Changed { path, file })
        });
    }

    /// A desktop window has no URL to link to.
    pub const fn copy_link(&self, _: &str) {}
    pub const fn copy_text(&self, _: &str) {}
    pub const fn forget_link(&self) {}
    pub const fn show_link(&self, _: &str) {}
    pub const fn set_can_go_back(&self, _: bool) {}

    /// A desktop needs no gesture for anything.
    pub const fn set_hotspots(&self, _: &[Hotspot]) {}

    pub fn read(path: &Path) -> Option<UserFile> {
        read_file(path).ok()
    }

    /// Work in the background has other threads.
    pub const fn is_short_of_time() -> bool {
        false
    }

    /// A covered window gets its frames as usual.
    pub const fn is_in_background() -> bool {
        false
    }

    pub const fn page(&self) -> Option<String> {
        None
    }

    pub const fn site_server(&self) -> Option<String> {
        None
    }

    /// On the desktop, the game shows its own warning when the window is closed.
    pub const fn set_unsaved(&self, _: bool) {}

    pub fn is_told_to_quit(&self) -> bool {
        self.is_told_to_quit.load(Ordering::Relaxed)
    }

    pub fn open_dropped(&self, path: &Path) {
        let path = path.to_owned();
        self.enqueue(move || Some(Reply::File(read_file(&path))));
    }

    /// On the desktop the window closes, so the player needs no message.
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

/// A file's ending, for a dialog's filter. On Linux that is a pattern, in which case matters.
fn in_any_case(ending: &str) -> String {
    if cfg!(target_os = "linux") {
        ending.chars().map(|letter| format!("[{letter}{}]", letter.to_ascii_uppercase())).collect()
    } else {
        ending.to_owned()
    }
}
