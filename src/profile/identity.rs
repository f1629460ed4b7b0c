//! Who the player is.

use serde::{Deserialize, Serialize};

use crate::sim::PersonId;
use crate::source::{Diagnostics, Schema, Source};

/// A random secret, which proves to a server that the player is the person with a certain id. It is in no backup,
/// so two devices are two people even if one was restored from the other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Identity {
    format: u32,
    /// There is none until one is needed, so that a visitor who only looks has nothing stored.
    secret: Option<[u8; 16]>,
}

impl Default for Identity {
    fn default() -> Self {
        Self { format: Self::FORMAT, secret: None }
    }
}

impl Schema for Identity {
    const FORMAT: u32 = 1;

    fn format(&self) -> f64 {
        self.format.into()
    }
}

impl Identity {
    /// The name that the identity is stored under.
    pub const KEY: &str = "identity.ron";

    pub fn new(secret: u128) -> Self {
        Self { secret: Some(secret.to_le_bytes()), ..Self::default() }
    }

    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostics> {
        Source::decode(Self::KEY, bytes)?.parse()
    }

    pub fn secret(&self) -> Option<u128> {
        self.secret.map(u128::from_le_bytes)
    }

    pub fn id(&self) -> Option<PersonId> {
        self.secret().map(PersonId::of)
    }
}
