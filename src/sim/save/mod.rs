//! Saves that outlive the code that wrote them. `docs/saves.md` has the formats.
//!
//! A recorded [`Replay`] holds each of its checkpoints in three layers, and loading takes the first that
//! it can use:
//!
//! 1. The exact state, which only the same [`SIMULATION_VERSION`] reads.
//! 2. A [`Description`] of the game in the player's terms, which every later version reads.
//! 3. The orders, played from an earlier checkpoint or from the start.

mod checkpoint;
mod format1;
mod packing;
mod people;
mod recording;
mod recording_text;
mod replay;
mod replay_file;
mod salvage;
mod state;
mod zlib;

pub use checkpoint::Checkpoint;
pub use packing::SIMULATION_VERSION;
pub use people::{Opponent, People, Person, PersonId};
pub use recording::Recording;
pub use replay::Replay;
pub use state::{Layer, Loaded, StoredState};
