//! The game's single interface to the desktop host or the browser host.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, channel};

use bevy::prelude::*;

use super::host::Host;
use super::{Hotspot, Store};
use crate::sound::{Mood, Note};
use crate::source::{Diagnostics, UserFile};

#[derive(Message, Clone, Debug)]
pub enum Reply {
    /// Where an export was written. An export that a browser downloads has no path.
    Exported { what: &'static str, result: Result<Option<PathBuf>, String> },
    /// The browser has left full screen by itself.
    Windowed,
    /// The player picked a file or dropped one on the game.
    File(Result<UserFile, Diagnostics>),
    /// The watched file's contents, sent when watching starts and after each change.
    Changed { path: PathBuf, file: Result<UserFile, Diagnostics> },
    /// `result` is `Ok(None)` if the file was written, `Ok(Some)` with a conflicting file, or the error.
    Written { ticket: u64, file: UserFile, result: Result<Option<UserFile>, String> },
    /// The browser was asked to download a file of this name, which it may or may not do.
    Offered(String),
    /// The player has chosen where to save.
    Chosen(PathBuf),
    /// The fragment of the page's address, at the start and whenever it changes.
    Link(String),
    /// Whether a link reached the clipboard. If not, it is in the address bar.
    Copied(bool),
    /// The player can no longer see the game.
    Hidden,
    /// The player can see the game again.
    Shown,
    /// The system has no file dialog to show.
    NoFileDialog,
    /// The player has gone back in the browser's history.
    Back,
    /// The whole text of the field that has the focus, as it has been typed on a touch screen.
    Typed(String),
    /// Fonts that have some of the letters that were asked for.
    Fonts(Vec<FontFile>),
}

/// A font in OpenType's format. It is used until the game ends, so its bytes are never freed.
#[derive(Clone, Copy, Debug)]
pub struct FontFile {
    pub bytes: &'static [u8],
    /// Which of the file's fonts is meant.
    pub index: u32,
}

impl FontFile {
    pub(super) fn keep(bytes: Vec<u8>, index: u32) -> Self {
        Self { bytes: bytes.leak(), index }
    }
}

#[derive(Resource)]
pub struct Platform {
    host: Host,
    replies: Mutex<Receiver<Reply>>,
}

impl Platform {
    /// Whether the game can close its own window.
    pub const CAN_QUIT: bool = Host::CAN_QUIT;

    /// Whether files have paths. If not, they are downloaded, and the page has an address to link to.
    pub const HAS_PATHS: bool = Host::HAS_PATHS;

    /// The window that the game should ask for.
    pub fn window() -> Window {
        Window { title: "Longway".to_owned(), ..Host::window() }
    }

    /// The player's own storage.
    pub fn store() -> Store {
        Host::store()
    }

    /// Opens the speaker and catches the signals to quit. A game with no window does neither.
    pub fn claim_devices(&mut self) {
        self.host.claim_devices();
    }

    /// Makes a browser ask before the page is left, while some of the player's work is unsaved.
    pub fn set_unsaved(&self, is_unsaved: bool) {
        self.host.set_unsaved(is_unsaved);
    }

    /// While this is set, a browser's Back button is answered by [`Reply::Back`], and does not leave the page.
    pub fn set_can_go_back(&self, can_go_back: bool) {
        self.host.set_can_go_back(can_go_back);
    }

    /// Replaces the widgets that a page answers by itself.
    pub fn set_hotspots(&self, hotspots: &[Hotspot]) {
        self.host.set_hotspots(hotspots);
    }

    /// Answered by [`Reply::Fonts`].
    pub fn find_fonts(&self, letters: Vec<char>) {
        self.host.find_fonts(letters);
    }

    /// Puts a new file among the player's downloads. Answered by [`Reply::Exported`], with the same `what`.
    pub fn export(
        &self,
        what: &'static str,
        stem: &str,
        ending: &'static str,
        bytes: impl FnOnce() -> Vec<u8> + Send + 'static,
    ) {
        let words =
            stem.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem: String = Vec::from_iter(["longway"].into_iter().chain(words))
            .join("-")
            .chars()
            .take(48)
            .collect();
        self.host.export(what, stem.to_lowercase(), ending, bytes);
    }

    pub fn set_full_screen(window: &mut Window, is_full: bool) {
        Host::set_full_screen(window, is_full);
    }

    /// With no audio device, or before a browser allows sound, nothing happens.
    pub fn play(&self, note: Note) {
        self.host.play(note);
    }

    /// Call this several times a second, since a browser is given its music a little at a time.
    pub fn play_music(&self, mood: Mood, gain: f32) {
        self.host.play_music(mood, gain);
    }

    /// Answered by [`Reply::File`] or [`Reply::NoFileDialog`], unless the player cancels.
    pub fn pick_file(&self) {
        self.host.pick_file();
    }

    /// Answered by [`Reply::Chosen`] or [`Reply::NoFileDialog`], unless the player cancels.
    pub fn pick_path(&self, name: &str) {
        self.host.pick_path(name);
    }

    /// Answered by [`Reply::Written`] or [`Reply::Offered`]. An existing file is replaced only if
    /// it has the fingerprint `expected`.
    pub fn write(&self, ticket: u64, file: UserFile, expected: Option<u64>) {
        self.host.write(ticket, file, expected);
    }

    /// Call this a few times a second. Answered by [`Reply::Changed`] at first, and when the file changes.
    pub fn watch(&self, path: Option<&Path>) {
        self.host.watch(path);
    }

    /// Copies the page's address with this fragment. Answered by [`Reply::Copied`].
    pub fn copy_link(&self, fragment: &str) {
        self.host.copy_link(fragment);
    }

    /// Only a page does this. It is answered like [`copy_link`](Self::copy_link).
    pub fn copy_text(&self, text: &str) {
        self.host.copy_text(text);
    }

    /// Takes the level out of the page's address, so that a reload no longer starts it.
    pub fn forget_link(&self) {
        self.host.forget_link();
    }

    /// Puts a fragment in the page's address, so that a reload comes back to it.
    pub fn show_link(&self, fragment: &str) {
        self.host.show_link(fragment);
    }

    /// What a file holds now. A browser has no paths.
    pub fn read(path: &Path) -> Option<UserFile> {
        Host::read(path)
    }

    /// Whether work in the background is sharing the one thread with the frames.
    pub fn is_short_of_time() -> bool {
        Host::is_short_of_time()
    }

    /// Whether the game is in a hidden tab. Its timers are then held back, and the page paces its frames instead.
    pub fn is_in_background() -> bool {
        Host::is_in_background()
    }

    /// The address of the game's page, if it has one.
    pub fn page(&self) -> Option<String> {
        self.host.page()
    }

    /// The server for rooms that the page's owner has named, or else the page's own.
    pub fn site_server(&self) -> Option<String> {
        self.host.site_server()
    }

    /// Whether an automated test has asked to be told what is on screen.
    pub fn is_probed(&self) -> bool {
        self.host.is_probed()
    }

    /// Sends a description of the screen to the automated test.
    pub fn publish(&self, json: &str) {
        self.host.publish(json);
    }
}

pub fn plugin(app: &mut App) {
    let (sender, receiver) = channel();
    app.insert_resource(Platform { host: Host::new(sender), replies: Mutex::new(receiver) })
        .add_message::<Reply>()
        .add_systems(PreUpdate, (Host::watch_visibility, deliver, quit_when_told))
        .add_systems(
            Last,
            (|platform: Res<Platform>| platform.host.stopped()).run_if(on_message::<AppExit>),
        );
}

fn deliver(
    mut platform: ResMut<Platform>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut replies: MessageWriter<Reply>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            platform.host.open_dropped(path_buf);
        }
    }
    if let Ok(receiver) = platform.replies.get_mut() {
        replies.write_batch(receiver.try_iter());
    }
}

/// Quits on Ctrl-C, or on a signal from the system.
fn quit_when_told(platform: Res<Platform>, mut exit: MessageWriter<AppExit>) {
    if platform.host.is_told_to_quit() {
        exit.write(AppExit::Success);
    }
}
