//! Where damage has been done.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::grid::Cell;

/// The health that creeps have lost in each cell.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Heat(pub HashMap<Cell, u64>);
