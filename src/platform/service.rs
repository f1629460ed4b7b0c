//! The one interface that the game has to either host.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, channel};

use bevy::prelude::*;

use super::host::Host;
use crate::source::{Diagnostics, Source};

#[derive(Message, Clone, Debug)]
pub enum Reply {
    /// What is stored under a key, if anything, or why storage cannot be read.
    Loaded { key: &'static str, result: Result<Option<Vec<u8>>, String> },
    /// Storage is full or forbidden. What was there before is intact.
    NotSaved { reason: String },
    /// The player picked a file or dropped one on the game.
    File(Result<Source, Diagnostics>),
    /// The player can no longer see the game.
    Hidden,
}

#[derive(Resource)]
pub struct Platform {
    host: Host,
    replies: Mutex<Receiver<Reply>>,
}

impl Platform {
    /// Whether the game can close its own window.
    pub const CAN_QUIT: bool = Host::CAN_QUIT;

    /// The window that the game should ask for.
    pub fn window() -> Window {
        Window { title: "Longway".to_owned(), ..Host::window() }
    }

    /// Answered by [`Reply::Loaded`]. Loads and saves happen in the order that they are asked for.
    pub fn load(&self, key: &'static str) {
        self.host.load(key);
    }

    /// Replaces what is stored under `key`, wholly or not at all.
    pub fn save(&self, key: &'static str, bytes: Vec<u8>) {
        self.host.save(key, bytes);
    }

    /// Answered by [`Reply::File`], unless the player cancels.
    pub fn pick_file(&self) {
        self.host.pick_file();
    }

    /// Whether an automated test has asked to be told what is on screen.
    pub fn is_probed(&self) -> bool {
        self.host.is_probed()
    }

    /// Tells such a test.
    pub fn publish(&self, json: &str) {
        self.host.publish(json);
    }
}

pub fn plugin(app: &mut App) {
    let (sender, receiver) = channel();
    app.insert_resource(Platform { host: Host::new(sender), replies: Mutex::new(receiver) })
        .add_message::<Reply>()
        .add_systems(PreUpdate, deliver)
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
