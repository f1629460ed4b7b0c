//! The keys of saved games in the store.

use super::GameId;
use crate::platform::{Bytes, Files};
use crate::sim::{Layer, StoredState};

pub const SUMMARIES: &str = "shelf/";
pub const GAMES: &str = "games/";

pub fn summary(id: GameId) -> String {
    format!("{SUMMARIES}{id}.ron")
}

pub fn id_of_summary(key: &str) -> Option<GameId> {
    let id = key.strip_prefix(SUMMARIES)?.strip_suffix(".ron")?.parse().ok()?;
    (summary(id) == key).then_some(id)
}

pub fn folder(id: GameId) -> String {
    format!("{GAMES}{id}/")
}

pub fn recording(id: GameId) -> String {
    format!("{GAMES}{id}/game.replay.ron")
}

pub fn id_of_recording(key: &str) -> Option<GameId> {
    let id = key.strip_prefix(GAMES)?.split('/').next()?.parse().ok()?;
    (recording(id) == key).then_some(id)
}

/// The branches of a family share their checkpoints' states, in the first branch's folder.
pub fn state(family: GameId, name: &str, layer: Layer) -> String {
    format!("{GAMES}{family}/{name}.{}", layer.name())
}

/// A file for each layer that `stored` has.
pub fn state_files(
    family: GameId,
    name: &str,
    stored: &StoredState,
) -> impl Iterator<Item = (String, Bytes)> {
    let file = move |layer: Layer| Some((state(family, name, layer), stored.bytes(layer)?.into()));
    Layer::ALL.into_iter().filter_map(file)
}

pub fn find_state(files: &Files, family: GameId, name: &str) -> Option<StoredState> {
    StoredState::from_layers(|layer| {
        Some(files.get(&state(family, name, layer))?.as_ref().ok()?.to_vec())
    })
}

/// Every state of a family among `files`, by name. The files may be untrusted, so a name may have
/// only letters, digits and dashes.
pub fn find_states(files: &Files, family: GameId) -> Vec<(String, StoredState)> {
    let folder = folder(family);
    let inside = files.range(folder.clone()..).map_while(|(key, _)| key.strip_prefix(&folder));
    let mut names =
        Vec::from_iter(inside.filter_map(|name| name.split('.').next()).filter(|name| {
            name.starts_with("wave-")
                && name.len() <= 64
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        }));
    names.dedup();
    names
        .into_iter()
        .filter_map(|name| Some((name.to_owned(), find_state(files, family, name)?)))
        .collect()
}
