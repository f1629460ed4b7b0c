//! Reading a saved game from storage.

use super::{GameId, SaveSummary, keys};
use crate::platform::{Bytes, Files, Store};
use crate::session::Journal;
use crate::sim::{Layer, Replay, StoredState};
use crate::source::{Diagnostics, UserFile};

/// A game read from storage. Pass it to [`SavedGames::resume`](super::SavedGames::resume) to play on.
#[derive(Clone, Debug)]
pub struct OpenedGame {
    pub(super) id: GameId,
    pub(super) family: GameId,
    /// This replay always has a recording.
    pub replay: Replay,
    pub(super) journal: Option<Journal>,
    /// The stored summary, if it exists and can be read.
    pub(super) summary: Option<(Bytes, SaveSummary)>,
    /// What could not be read from the game's files.
    pub damage: Option<String>,
}

impl OpenedGame {
    pub(super) fn from_files(id: GameId, files: &Files) -> Result<Self, Diagnostics> {
        let find = |key: &str| {
            let file =
                files.get(key).cloned().unwrap_or_else(|| Err("the file is missing".to_owned()));
            file.map_err(|reason| Diagnostics::about_file(key, reason))
        };
        let key = keys::recording(id);
        let (replay, damage) = Replay::open_recorded(&UserFile::new(&key, &find(&key)?)?)?;
        let key = keys::summary(id);
        let summary =
            find(&key).and_then(|bytes| Ok((bytes.clone(), SaveSummary::read(&key, &bytes)?)));
        Ok(Self {
            id,
            family: summary.as_ref().ok().and_then(|(_, summary)| summary.family).unwrap_or(id),
            replay,
            journal: summary.as_ref().ok().map(|(_, summary)| summary.journal.clone()),
            damage: damage.as_ref().or(summary.as_ref().err()).map(Diagnostics::in_brief),
            summary: summary.ok(),
        })
    }
}

pub(super) async fn open(store: Store, id: GameId) -> Result<OpenedGame, Diagnostics> {
    let files = store.read(vec![keys::summary(id), keys::recording(id)]).await;
    let files = files.map_err(|reason| Diagnostics::about_file(&keys::recording(id), reason))?;
    let mut game = OpenedGame::from_files(id, &files)?;
    // Load the last checkpoint too: if the end state is unusable, the game is replayed from the
    // wave's start.
    let family = game.family;
    if let Some(recording) = &mut game.replay.recording
        && let Some(last) = recording.checkpoints.last_mut().filter(|last| last.state.is_none())
    {
        let wanted = vec![(0, last.state_name(&game.replay.orders))];
        last.state = read_states(store, family, wanted).await.pop().map(|(_, state)| state);
    }
    Ok(game)
}

/// Reads those of the `wanted` states that are stored. Each is given as an index and a name.
pub(super) async fn read_states(
    store: Store,
    family: GameId,
    wanted: Vec<(usize, String)>,
) -> Vec<(usize, StoredState)> {
    let keys = wanted
        .iter()
        .flat_map(|(_, name)| Layer::ALL.map(|layer| keys::state(family, name, layer)));
    let files = store.read(keys.collect()).await.unwrap_or_default();
    let find =
        |(index, name): &(usize, String)| Some((*index, keys::find_state(&files, family, name)?));
    wanted.iter().filter_map(find).collect()
}
