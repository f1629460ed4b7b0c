//! All that is kept for the player: progress, settings, drafts, levels and saved games. `docs/saves.md` has the layout.
//!
//! Several windows share one [`Store`], and any of them may be closed at any moment. So everything is
//! saved in one way, through a `GuardedFile`: a write names the bytes that it replaces, and is refused if
//! another window has got there first. Then a [`Persisted`] record loads, merges and saves again, and
//! a game becomes a second saved game. A write that fails is tried again until it succeeds.
//!
//! Ask [`SavedGames`] or [`Backups`] for something, and the answer comes as a [`StorageEvent`].

mod backup;
mod game_writer;
mod guarded;
mod keys;
mod opening;
mod persisted;
mod polled_task;
mod records;
mod restore;
mod save_index;
mod saved_games;
mod summary;

use std::time::Duration;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::platform::time::Instant;
use bevy::prelude::*;

use crate::editor::Drafts;
use crate::platform::Store;
use crate::profile::{Identity, MyLevels, Progress, Settings};
use crate::sim::StoredState;
use crate::source::Diagnostics;

pub use backup::{Backup, Backups};
pub use game_writer::Urgency;
pub use opening::OpenedGame;
pub use persisted::{Persisted, Record};
pub use restore::RestoreReport;
pub use saved_games::{Listing, SavedGames};
pub use summary::{GameId, SaveSummary, level_id};

/// How long a write that has failed waits to be tried again.
const RETRY_DELAY: Duration = Duration::from_secs(2);
/// How long quitting waits for what has yet to be written.
const EXIT_TIMEOUT: Duration = Duration::from_secs(10);

/// `what` is a word for the player, such as "progress" or "game".
#[derive(Message, Clone, Debug)]
pub enum StorageEvent {
    /// Sent once for each run of failures. The write is being tried again.
    SaveFailed { what: &'static str, reason: String },
    /// The write that had failed has gone through.
    SaveRecovered { what: &'static str },
    /// The stored file is damaged or from a newer version, and is left as it is.
    Unreadable { what: &'static str, cause: String },
    /// Another window has played or deleted this game, so it is now saved as a separate game.
    GameForked,
    /// Answers [`SavedGames::open`].
    GameOpened(Result<Box<OpenedGame>, Diagnostics>),
    /// Answers [`SavedGames::fetch_states`], with the position of each state's checkpoint.
    StatesFetched(Vec<(usize, StoredState)>),
    /// [`SavedGames::delete`] failed.
    DeleteFailed(String),
    /// Answers [`Backups::back_up`] with the file, and a line for each stored file that is damaged.
    BackedUp(Result<(Vec<u8>, Vec<String>), String>),
    /// Answers [`Backups::restore`], once everything in the report is stored.
    Restored(Result<RestoreReport, Diagnostics>),
}

/// Takes in the store's answers, and sends it what has changed.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Synchronise;

/// The app must have a [`Store`].
pub fn plugin(app: &mut App) {
    let store = app.world().resource::<Store>().clone();
    app.add_message::<StorageEvent>()
        .insert_resource(SavedGames::new(store))
        .init_resource::<Persisted<Progress>>()
        .init_resource::<Persisted<Settings>>()
        .init_resource::<Persisted<Drafts>>()
        .init_resource::<Persisted<MyLevels>>()
        .init_resource::<Persisted<Identity>>()
        .init_resource::<Backups>()
        .add_systems(
            Synchronise,
            (
                saved_games::synchronise,
                persisted::synchronise::<Identity>,
                persisted::synchronise::<Progress>,
                persisted::synchronise::<Settings>,
                persisted::synchronise::<Drafts>,
                persisted::synchronise::<MyLevels>,
                backup::back_up,
                restore::restore,
            )
                .chain(),
        )
        // Run twice a frame, so answers are seen in the next frame and changes are sent in the same frame.
        .add_systems(PreUpdate, synchronise)
        .add_systems(Last, synchronise);
}

fn synchronise(world: &mut World) {
    world.run_schedule(Synchronise);
}

/// Whether every change has been stored, or has failed to be.
pub fn is_idle(world: &World) -> bool {
    world.resource::<SavedGames>().is_idle()
        && world.resource::<Persisted<Progress>>().is_idle()
        && world.resource::<Persisted<Settings>>().is_idle()
        && world.resource::<Persisted<Drafts>>().is_idle()
        && world.resource::<Persisted<MyLevels>>().is_idle()
        && world.resource::<Persisted<Identity>>().is_idle()
}

/// Waits for what has yet to be written. Call it when the app has decided to quit.
pub fn finish_writing(world: &mut World) {
    world.resource_mut::<SavedGames>().hurry();
    let began = Instant::now();
    synchronise(world);
    while !is_idle(world) && began.elapsed() < EXIT_TIMEOUT {
        bevy::platform::thread::sleep(Duration::from_millis(1));
        synchronise(world);
    }
}
