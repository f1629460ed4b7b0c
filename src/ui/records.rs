//! Keeps the player's progress in storage.

use bevy::prelude::*;

use super::notice::Notice;
use crate::level::campaign::Entry;
use crate::platform::{Platform, Reply};
use crate::session::Progress;

#[derive(Resource, Default)]
pub(super) struct Records {
    pub progress: Progress,
    unsaved: bool,
}

impl Records {
    /// Notes a victory, and returns whether it is the best so far.
    pub fn record(&mut self, level: Entry, score: u64) -> bool {
        let is_best = self.progress.record(level.key(), score);
        self.unsaved |= is_best;
        is_best
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Records>()
        .add_systems(Startup, |platform: Res<Platform>| platform.load(Progress::KEY))
        .add_systems(Update, synchronise);
}

/// A save always follows a fresh load and merges with it. So a second window's results survive,
/// and a record that is damaged, or from a newer version, is never overwritten.
fn synchronise(
    mut records: ResMut<Records>,
    mut replies: MessageReader<Reply>,
    mut notice: ResMut<Notice>,
    platform: Res<Platform>,
) {
    if std::mem::take(&mut records.unsaved) {
        platform.load(Progress::KEY);
    }
    for reply in replies.read() {
        match reply {
            Reply::Loaded { key: Progress::KEY, result: Ok(bytes) } => {
                match bytes.as_deref().map_or_else(|| Ok(default()), Progress::read) {
                    Ok(stored) => {
                        records.progress.merge(&stored);
                        if records.progress != stored {
                            platform.save(Progress::KEY, records.progress.to_bytes());
                        }
                    }
                    Err(errors) => {
                        let error = &errors.errors[0];
                        let place = format!("{}, line {}", errors.file, error.line);
                        notice.alert(format!("Your stored progress cannot be read, so it is left as it is and new results will not be kept ({place}: {}).", error.message));
                    }
                }
            }
            Reply::Loaded { key: Progress::KEY, result: Err(reason) }
            | Reply::NotSaved { key: Progress::KEY, reason } => {
                notice.alert(format!("Progress cannot be saved, but you can play on ({reason})."));
            }
            _ => {}
        }
    }
}
