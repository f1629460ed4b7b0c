//! Keeps the player's progress and settings in storage.

use bevy::prelude::*;

use super::notice::{Notice, in_brief};
use crate::platform::{Platform, Reply};
use crate::session::{Progress, Settings};
use crate::source::Diagnostics;

/// Something that is stored whole, under one key.
pub(super) trait Record: Clone + Default + PartialEq + Send + Sync + 'static {
    const KEY: &str;
    /// What the player would call it.
    const NAME: &str;

    fn read(bytes: &[u8]) -> Result<Self, Diagnostics>;
    fn to_bytes(&self) -> Vec<u8>;
    /// Takes in what is stored. `is_edited` says whether this copy has changed since it last did.
    fn reconcile(&mut self, stored: &Self, is_edited: bool);
}

impl Record for Progress {
    const KEY: &str = Self::KEY;
    const NAME: &str = "progress";

    fn read(bytes: &[u8]) -> Result<Self, Diagnostics> {
        Self::read(bytes)
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.to_bytes()
    }

    fn reconcile(&mut self, stored: &Self, _: bool) {
        self.merge(stored);
    }
}

impl Record for Settings {
    const KEY: &str = Self::KEY;
    const NAME: &str = "settings";

    fn read(bytes: &[u8]) -> Result<Self, Diagnostics> {
        Self::read(bytes)
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.to_bytes()
    }

    fn reconcile(&mut self, stored: &Self, is_edited: bool) {
        if !is_edited {
            self.clone_from(stored);
        }
    }
}

#[derive(Resource, Default, Deref)]
pub(super) struct Kept<T: Record> {
    #[deref]
    record: T,
    is_edited: bool,
    /// Whether storage has been asked for it, and has yet to answer.
    is_asked: bool,
    /// Whether storage has ever answered.
    pub is_loaded: bool,
}

impl<T: Record> Kept<T> {
    pub const fn edit(&mut self) -> &mut T {
        self.is_edited = true;
        &mut self.record
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Kept<Progress>>()
        .init_resource::<Kept<Settings>>()
        .add_systems(PostUpdate, (synchronise::<Progress>, synchronise::<Settings>));
}

/// A save always follows a fresh load. So a second window's results survive, and a record that is
/// damaged, or from a newer version, is never overwritten.
fn synchronise<T: Record>(
    mut kept: ResMut<Kept<T>>,
    mut replies: MessageReader<Reply>,
    mut notice: ResMut<Notice>,
    platform: Res<Platform>,
) {
    let name = T::NAME;
    let unsaved =
        |reason: &str| format!("Your {name} cannot be saved, but you can play on ({reason}).");
    for reply in replies.read() {
        match reply {
            Reply::Loaded { key, result } if key == T::KEY => {
                let is_edited = std::mem::take(&mut kept.is_edited);
                (kept.is_asked, kept.is_loaded) = (false, true);
                match result.as_ref().map(|bytes| bytes.as_deref().map_or_else(|| Ok(default()), T::read)) {
                    Ok(Ok(stored)) => {
                        kept.record.reconcile(&stored, is_edited);
                        if kept.record != stored {
                            platform.save(T::KEY, kept.record.to_bytes());
                        }
                    }
                    Ok(Err(errors)) => notice.alert(format!(
                        "Your stored {name} cannot be read. The file is left as it is, and changes will not be kept ({}).",
                        in_brief(&errors)
                    )),
                    Err(reason) => notice.alert(unsaved(reason)),
                }
            }
            Reply::Saved { key, result: Err(reason) } if key == T::KEY => {
                notice.alert(unsaved(reason))
            }
            _ => {}
        }
    }
    if (kept.is_edited || !kept.is_loaded) && !kept.is_asked {
        kept.is_asked = true;
        platform.load(T::KEY);
    }
}
