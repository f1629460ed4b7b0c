//! The ways that a creep can be moving.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::walk::{LaneOffset, Walk};
use crate::field::{Graph, State};
use crate::grid::{Area, Cell, Fixed, Point};
use crate::level::{Destination, Lane};
use crate::sim::state::setup::SimRng;
use crate::sim::{Position, TowerId};

/// Like [`Creep`](crate::sim::Creep), it is aligned so that it never lies across two cache lines.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[repr(align(32))]
pub enum Locomotion {
    Walking(Walk),
    Flying {
        goal: Point,
    },
    /// A raider, which follows its plan in the [`Raid`](crate::sim::Raid), and is in or stepping to `to`.
    Raiding {
        to: State,
        is_out: bool,
    },
    /// A walker that is sliding or thrown. The data is boxed, so that other creeps stay small.
    Tumbling(Box<Tumble>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tumble {
    /// The walk to resume afterwards. Its state is where the creep is or, in the air, where it will land.
    pub(in crate::sim) walk: Walk,
    pub velocity: Point,
    pub air: Option<Air>,
    /// The tower that set the creep moving.
    pub credit: Option<TowerId>,
}

/// A throw in progress. Its landing is fixed at the start, and nothing can be built there meanwhile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Air {
    pub landing: Point,
    pub height: Fixed,
    /// The height gained in a tick.
    pub rise: Fixed,
    /// Ticks until the creep lands.
    pub left: u32,
    pub(in crate::sim) damage: u32,
    pub splash: Fixed,
}

impl Locomotion {
    pub(in crate::sim) fn walking(lane: Lane, graph: &Graph, rng: &mut SimRng) -> (Point, Self) {
        let walk = Walk::new(lane, graph, rng);
        (walk.goal, Self::Walking(walk))
    }

    pub(in crate::sim) fn flying(spawn: Cell, exit: Cell, rng: &mut SimRng) -> (Point, Self) {
        let lane = LaneOffset::roll(rng).offset();
        (Point::centre(spawn) + lane, Self::Flying { goal: Point::centre(exit) + lane })
    }

    pub(in crate::sim) fn in_another_lane(&self, rng: &mut SimRng) -> Self {
        let mut locomotion = self.clone();
        match &mut locomotion {
            Self::Walking(walk) => walk.lane = LaneOffset::roll(rng),
            Self::Tumbling(tumble) => tumble.walk.lane = LaneOffset::roll(rng),
            Self::Flying { .. } | Self::Raiding { .. } => {}
        }
        locomotion
    }

    pub const fn is_flying(&self) -> bool {
        matches!(self, Self::Flying { .. })
    }

    /// Whether the creep flies or has been thrown.
    pub fn is_airborne(&self) -> bool {
        self.is_flying() || self.air().is_some()
    }

    pub fn air(&self) -> Option<&Air> {
        if let Self::Tumbling(tumble) = self { tumble.air.as_ref() } else { None }
    }

    /// Whether the creep is standing still until the field's repair gives it a new route.
    pub const fn is_waiting(&self) -> bool {
        matches!(self, Self::Walking(Walk { waiting: true, .. }))
    }

    /// For a creep that follows the field, the state that it stands on or will land on.
    pub fn footing(&self, graph: &Graph, position: &Position) -> Option<State> {
        match self {
            Self::Walking(walk) => Some(walk.state_at(position.now.cell(), graph)),
            // A creep that will land in a pit needs no route.
            Self::Tumbling(tumble) => {
                Some(tumble.walk.state).filter(|&state| graph.is_open(graph.cell(state)))
            }
            Self::Flying { .. } | Self::Raiding { .. } => None,
        }
    }

    /// The teleporter colour that is active for the creep, or `None` for a flyer.
    pub fn colour(&self, graph: &Graph) -> Option<u8> {
        match self {
            Self::Raiding { to, .. } => Some(graph.colour(*to)),
            _ => self.walk().map(|walk| graph.colour(walk.state)),
        }
    }

    /// Whether the creep is in the way of a build. A raider does not turn back, so its whole step counts.
    pub fn occupies(&self, area: Area, graph: &Graph, position: &Position) -> bool {
        match self {
            Self::Walking(_) => area.contains(position.now.cell()),
            Self::Flying { .. } => false,
            Self::Raiding { to, .. } => area.meets(position.now.cell(), graph.cell(*to)),
            Self::Tumbling(tumble) => area.contains(graph.cell(tumble.walk.state)),
        }
    }

    /// For a creep that follows a field, which one.
    pub fn destination(&self) -> Option<Destination> {
        self.walk().map(|walk| walk.destination)
    }

    pub(in crate::sim) fn walk(&self) -> Option<&Walk> {
        match self {
            Self::Walking(walk) => Some(walk),
            Self::Tumbling(tumble) => Some(&tumble.walk),
            Self::Flying { .. } | Self::Raiding { .. } => None,
        }
    }
}
