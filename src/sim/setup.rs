//! What stays fixed through a game, and the game's one source of chance.

use std::sync::Arc;

use bevy::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use crate::level::{Level, Rules};

#[derive(Resource, Clone)]
pub(super) struct Setup {
    pub level: Arc<Level>,
    pub rules: Arc<Rules>,
}

/// Named rather than `SmallRng`, which differs between platforms and between versions of `rand`.
#[derive(Resource, Clone, Debug, PartialEq, Deref, DerefMut, Serialize, Deserialize)]
pub(super) struct Dice(pub Xoshiro256PlusPlus);
