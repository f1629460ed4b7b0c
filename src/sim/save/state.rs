//! A checkpoint's state as it is stored: the exact layer and the description, each as bytes.

use std::fmt;
use std::sync::{Arc, LazyLock};

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::zlib::{compress, decompress};
use super::{Description, format1};
use crate::level::Level;
use crate::sim::{Simulation, Snapshot};

/// Raise this with any change to the layout of [`Snapshot`], or to what its values mean. Exact states
/// of other versions are then passed over, in favour of their descriptions.
pub const SIMULATION_VERSION: u32 = 7;

/// The first byte of each layer.
const EXACT_FORMAT: u8 = 2;
const DESCRIPTION_FORMAT: u8 = 1;

const DAMAGED: &str =
    "it is damaged, or the level or the rules that it was saved with have been changed";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Exact,
    Description,
}

impl Layer {
    pub const ALL: [Self; 2] = [Self::Exact, Self::Description];

    /// The layer's field name in a checkpoint, and the ending of its file name in storage.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Exact => "state",
            Self::Description => "game",
        }
    }
}

/// A valid snapshot, and whether it is exactly the one that was saved or was rebuilt from a description.
pub struct Loaded {
    pub snapshot: Snapshot,
    pub is_exact: bool,
}

type Layers = [Option<Vec<u8>>; 2];

/// The state is packed when its bytes are first asked for, which need not be on the game's thread.
#[derive(Clone)]
pub struct StoredState(Arc<LazyLock<Layers, Box<dyn FnOnce() -> Layers + Send>>>);

impl StoredState {
    pub fn of(game: &Simulation) -> Self {
        let (capture, level) = (game.capture(), game.level().clone());
        Self(Arc::new(LazyLock::new(Box::new(move || {
            let snapshot = capture.into_snapshot();
            let description = pack_description(&snapshot.describe(&level));
            [Some(pack_exact(&snapshot, &level)), Some(description)]
        }))))
    }

    /// Builds a state from each layer's bytes, or returns `None` if neither layer has any.
    pub fn from_layers(bytes: impl FnMut(Layer) -> Option<Vec<u8>>) -> Option<Self> {
        let layers = Layer::ALL.map(bytes);
        let has_any = layers.iter().any(Option::is_some);
        has_any.then(|| Self(Arc::new(LazyLock::new(Box::new(|| layers)))))
    }

    pub fn bytes(&self, layer: Layer) -> Option<&[u8]> {
        self.0[layer as usize].as_deref()
    }

    /// Reads one layer of the state at `tick`. `Ok(None)` means that the layer is absent, or is
    /// another version's exact state.
    pub fn load(&self, layer: Layer, tick: u64, level: &Level) -> Result<Option<Loaded>, String> {
        let Some(bytes) = self.bytes(layer) else { return Ok(None) };
        let rebuild = |description: Description| {
            let snapshot = Snapshot::rebuild(&description, level)?;
            Ok::<Loaded, String>(Loaded { snapshot, is_exact: false })
        };
        let loaded = match (layer, bytes) {
            (Layer::Exact, [format1::FORMAT, ..]) => {
                rebuild(format1::read(bytes, &level.text, &level.rules.text).ok_or(DAMAGED)?)?
            }
            (Layer::Exact, [EXACT_FORMAT, rest @ ..]) => match unpack_exact(rest, level)? {
                Some(snapshot) => Loaded { snapshot, is_exact: true },
                None => return Ok(None),
            },
            (Layer::Description, [DESCRIPTION_FORMAT, rest @ ..]) => {
                let json = decompress(rest).ok_or("it is damaged")?;
                rebuild(serde_json::from_slice(&json).map_err(|error| error.to_string())?)?
            }
            (_, [] | [0, ..]) => return Err("it is damaged".to_owned()),
            (_, [format, ..]) => {
                return Err(format!(
                    "it is in format {format}, which is newer than this version of Longway"
                ));
            }
        };
        if loaded.snapshot.tick() != tick {
            return Err(format!("it is of tick {}, not {tick}", loaded.snapshot.tick()));
        }
        Ok(Some(loaded))
    }
}

fn pack_exact(snapshot: &Snapshot, level: &Level) -> Vec<u8> {
    let plain = postcard::to_allocvec(snapshot).expect("plain data serialises");
    let body = [&SIMULATION_VERSION.to_le_bytes()[..], &compress(&plain)].concat();
    [&[EXACT_FORMAT], &checksum(&body, level)[..], &body].concat()
}

fn unpack_exact(bytes: &[u8], level: &Level) -> Result<Option<Snapshot>, String> {
    let (sum, body) = bytes.split_first_chunk().ok_or(DAMAGED)?;
    let (version, packed) = body.split_first_chunk().ok_or(DAMAGED)?;
    if *sum != checksum(body, level) {
        return Err(DAMAGED.to_owned());
    }
    if u32::from_le_bytes(*version) != SIMULATION_VERSION {
        return Ok(None);
    }
    let plain = decompress(packed).ok_or(DAMAGED)?;
    let snapshot: Snapshot = postcard::from_bytes(&plain).map_err(|_| DAMAGED)?;
    snapshot.validate(level)?;
    Ok(Some(snapshot))
}

fn pack_description(description: &Description) -> Vec<u8> {
    let json = serde_json::to_vec(description).expect("plain data serialises");
    [&[DESCRIPTION_FORMAT], &compress(&json)[..]].concat()
}

/// An exact state makes sense only with its own level and rules, so the checksum covers them too.
fn checksum(body: &[u8], level: &Level) -> [u8; 8] {
    let setup = xxh3_64_with_seed(level.text.as_bytes(), xxh3_64(level.rules.text.as_bytes()));
    xxh3_64_with_seed(body, setup).to_le_bytes()
}

impl PartialEq for StoredState {
    fn eq(&self, other: &Self) -> bool {
        **self.0 == **other.0
    }
}

impl fmt::Debug for StoredState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sizes = Layer::ALL.map(|layer| self.bytes(layer).map(<[u8]>::len));
        write!(f, "StoredState({sizes:?} bytes)")
    }
}
