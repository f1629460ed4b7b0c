//! What stays fixed through a game, and the game's one random number generator.

use std::sync::Arc;

use bevy::prelude::*;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use crate::level::{Level, Rules};

#[derive(Resource, Clone)]
pub struct Setup {
    pub level: Arc<Level>,
    /// A shortcut to `level.rules`.
    pub rules: Arc<Rules>,
}

/// The algorithm is named, because `SmallRng` differs between platforms and between versions of `rand`.
#[derive(Resource, Clone, Debug, PartialEq, Deref, DerefMut, Serialize, Deserialize)]
pub struct SimRng(pub Xoshiro256PlusPlus);

impl SimRng {
    /// The generator's state, which `rand` gives out only by serialising it.
    pub fn words(&self) -> [u64; 4] {
        let bytes = postcard::to_allocvec(&self.0).expect("plain data serialises");
        postcard::from_bytes(&bytes).expect("the state is four words")
    }

    pub fn from_words(words: [u64; 4]) -> Self {
        let seed = words.map(u64::to_le_bytes).as_flattened().try_into();
        Self(Xoshiro256PlusPlus::from_seed(seed.expect("four words are 32 bytes")))
    }
}
