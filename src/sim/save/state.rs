//! A checkpoint's state as it is stored: the exact layer and the description, each as bytes.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};

use bevy::tasks::futures::check_ready;
use bevy::tasks::futures_lite::future::{Boxed, yield_now};

use super::packing::{DAMAGED, DESCRIPTION_FORMAT, EXACT_FORMAT, unpack_exact};
use super::zlib::decompress;
use super::{format1, packing};
use crate::level::Level;
use crate::sim::{Description, Simulation, Snapshot};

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

/// The state is packed when its bytes are first asked for, which need not be on the game's thread, or bit
/// by bit by [`pack`](Self::pack).
#[derive(Clone)]
pub struct StoredState(Arc<Packing>);

#[derive(Default)]
struct Packing {
    /// This is dropped once it has made the layers, which frees its copy of the game.
    work: Mutex<Option<Boxed<Layers>>>,
    layers: OnceLock<Layers>,
}

impl StoredState {
    pub fn of(game: &Simulation) -> Self {
        let (capture, level) = (game.capture(), game.level().clone());
        let work = async move { packing::pack(capture, &level).await.map(Some) };
        Self(Arc::new(Packing { work: Mutex::new(Some(Box::pin(work))), ..Packing::default() }))
    }

    /// Builds a state from each layer's bytes, or returns `None` if neither layer has any.
    pub fn from_layers(bytes: impl FnMut(Layer) -> Option<Vec<u8>>) -> Option<Self> {
        let layers = Layer::ALL.map(bytes);
        let has_any = layers.iter().any(Option::is_some);
        has_any.then(|| Self(Arc::new(Packing { layers: layers.into(), ..Packing::default() })))
    }

    /// Packs the state, and yields after each slice of the work.
    pub async fn pack(&self) {
        while self.pack_a_slice().is_none() {
            yield_now().await;
        }
    }

    pub fn bytes(&self, layer: Layer) -> Option<&[u8]> {
        loop {
            if let Some(layers) = self.pack_a_slice() {
                return layers[layer as usize].as_deref();
            }
        }
    }

    fn pack_a_slice(&self) -> Option<&Layers> {
        let mut work = self.0.work.lock().expect("packing does not panic");
        if let Some(layers) = work.as_mut().and_then(check_ready) {
            *work = None;
            self.0.layers.get_or_init(|| layers);
        }
        self.0.layers.get()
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

impl PartialEq for StoredState {
    fn eq(&self, other: &Self) -> bool {
        Layer::ALL.into_iter().all(|layer| self.bytes(layer) == other.bytes(layer))
    }
}

impl fmt::Debug for StoredState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sizes = Layer::ALL.map(|layer| self.bytes(layer).map(<[u8]>::len));
        write!(f, "StoredState({sizes:?} bytes)")
    }
}
