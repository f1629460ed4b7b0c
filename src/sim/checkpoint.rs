//! A moment in a recorded game, with all that it takes to carry on from there.

use std::fmt;
use std::sync::{Arc, LazyLock};

use miniz_oxide::{deflate, inflate};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{Simulation, Snapshot};
use crate::level::{Level, Rules};

/// The layout of a [`Snapshot`]. Any change to that needs a new number, and a migration from the old.
const FORMAT: u8 = 1;
/// Several times what the most creeps on the largest map take.
const MOST_UNPACKED_BYTES: usize = 512 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Checkpoint {
    /// How many waves had begun.
    pub waves: usize,
    pub tick: u64,
    /// How many orders had been given.
    pub orders: usize,
    pub lives: u32,
    pub gold: u64,
    /// See [`Simulation::digest`].
    pub digest: u64,
    /// It may have been left in storage.
    pub state: Option<Packed>,
}

impl Checkpoint {
    pub fn take(game: &Simulation, orders: usize) -> Self {
        let standing = game.standing();
        Self {
            waves: game.waves().begun(),
            tick: standing.tick,
            orders,
            lives: standing.lives,
            gold: standing.gold,
            digest: game.digest(),
            state: Some(Packed::of(game)),
        }
    }
}

type Packing = Box<dyn FnOnce() -> Vec<u8> + Send>;

/// A snapshot as it is stored: its format, a checksum, and then `postcard` through zlib.
/// The packing is left to whoever first asks for the bytes, which need not be the game's thread.
#[derive(Clone)]
pub struct Packed(Arc<LazyLock<Vec<u8>, Packing>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("this state is in format {0}, which is newer than this version of Longway")]
    Newer(u8),
    #[error(
        "this state is damaged, or the level or the rules that it was saved with have been changed"
    )]
    Damaged,
}

impl Packed {
    fn of(game: &Simulation) -> Self {
        let (capture, level, rules) = (game.capture(), game.level().clone(), game.rules().clone());
        Self(Arc::new(LazyLock::new(Box::new(move || {
            let plain = postcard::to_allocvec(&capture.develop()).expect("plain data serialises");
            let body = deflate::compress_to_vec_zlib(&plain, 1);
            [&[FORMAT], &checksum(&body, &level, &rules)[..], &body].concat()
        }))))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn unpack(&self, level: &Level, rules: &Rules) -> Result<Snapshot, Unreadable> {
        let (&[format, ref sum @ ..], body) =
            self.bytes().split_first_chunk::<9>().ok_or(Unreadable::Damaged)?;
        if format > FORMAT {
            return Err(Unreadable::Newer(format));
        }
        let is_sound = format == FORMAT && *sum == checksum(body, level, rules);
        let plain = is_sound
            .then(|| inflate::decompress_to_vec_zlib_with_limit(body, MOST_UNPACKED_BYTES).ok());
        plain
            .flatten()
            .and_then(|plain| postcard::from_bytes(&plain).ok())
            .ok_or(Unreadable::Damaged)
    }
}

/// A snapshot makes sense only with its own level and rules, so they are covered too.
fn checksum(body: &[u8], level: &Level, rules: &Rules) -> [u8; 8] {
    let setup = xxh3_64_with_seed(level.text.as_bytes(), xxh3_64(rules.text.as_bytes()));
    xxh3_64_with_seed(body, setup).to_le_bytes()
}

impl From<Vec<u8>> for Packed {
    fn from(bytes: Vec<u8>) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(|| bytes))))
    }
}

impl PartialEq for Packed {
    fn eq(&self, other: &Self) -> bool {
        self.bytes() == other.bytes()
    }
}

impl fmt::Debug for Packed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Packed({} bytes)", self.bytes().len())
    }
}
