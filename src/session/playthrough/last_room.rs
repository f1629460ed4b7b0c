//! What a game remembers of its room.

use serde::{Deserialize, Serialize};

use crate::sim::PersonId;

/// Who may enter a room. This is a stored format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Access {
    /// If the room is locked: those who were in it then.
    pub locked_to: Option<Vec<PersonId>>,
    /// The guests whom the host has removed, the latest last.
    pub removed: Vec<PersonId>,
}

/// What it takes to open a game's room again, as it was. This is a stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LastRoom {
    pub link: String,
    pub access: Access,
}
