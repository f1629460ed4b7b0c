//! The ids that settle every question of order.

use serde::{Deserialize, Serialize};

/// A creep's id. Ids count up in the order of release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CreepId(pub u64);

/// A tower's id. Ids count up in the order of building.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TowerId(pub u64);
