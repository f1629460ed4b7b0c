//! What just happened, for the screen to show. Events are not state: nothing in the game reads them.

use bevy::prelude::*;

use super::{CreepId, TowerId};
use crate::grid::{Area, Fixed, Point};
use crate::level::{CreepKind, TowerKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Built { area: Area },
    Upgraded { area: Area },
    Removed { area: Area, refund: u64 },
    WaveBegan { number: usize, bonus: u64 },
    Fired { tower: TowerId, kind: TowerKind, from: Point, towards: Point },
    Landed { kind: TowerKind, at: Point, splash: Fixed },
    Died { creep: CreepId, kind: CreepKind, at: Point, bounty: u64 },
    Escaped { creep: CreepId, at: Point, lives: u32 },
}

/// The events of the latest tick or order.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct Events(Vec<Event>);
