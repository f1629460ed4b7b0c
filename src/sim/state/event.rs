//! What just happened, for the screen to show and a script's cues to answer. Events are not state: they
//! last for one tick, and their order must not matter to the game.

use bevy::prelude::*;

use crate::field::{Graph, State};
use crate::grid::{Area, Cell, Fixed, Point};
use crate::level::{CreepKind, PowerKind, TowerKind};
use crate::sim::{CreepId, Refusal, Side, TowerId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Built {
        area: Area,
    },
    Upgraded {
        area: Area,
    },
    Removed {
        area: Area,
        refund: u64,
    },
    /// A build that was waiting for creeps to pass has become impossible, or a step of undo has.
    GaveUp {
        player: u8,
        reason: Refusal,
    },
    WaveBegan {
        number: usize,
    },
    Fired {
        tower: TowerId,
        kind: TowerKind,
        from: Point,
        towards: Point,
    },
    Landed {
        kind: TowerKind,
        at: Point,
        splash: Fixed,
    },
    Died {
        creep: CreepId,
        kind: CreepKind,
        at: Point,
        bounty: u64,
        /// Whether the creep fell into a pit.
        fell: bool,
    },
    Escaped {
        creep: CreepId,
        kind: CreepKind,
        at: Point,
        /// The creep's own, and those of its loot.
        lives: u32,
        /// What was left of its health, per cent.
        health: u8,
    },
    /// A raider has died with loot that was worth this many lives.
    Recovered {
        at: Point,
        loot: u32,
    },
    Healed {
        at: Point,
    },
    /// A creep that has been held up for long is about to lose patience.
    Restless {
        at: Point,
    },
    LostPatience {
        at: Point,
    },
    PowerUsed {
        does: PowerKind,
        at: Point,
        range: Fixed,
    },
    /// A creep has left the ground.
    Thrown {
        from: Point,
    },
    /// A thrown creep has come down.
    Crashed {
        at: Point,
        splash: Fixed,
    },
    /// A sliding creep has hit a wall or another creep.
    Knocked {
        at: Point,
    },
    /// A creep has too much health left to be put in a pit.
    HeldOn {
        at: Point,
    },
    /// A raider has completed one of the script's objectives.
    Did {
        objective: usize,
        at: Point,
    },
    /// A creep has taken a pad of this colour.
    Jumped {
        from: Cell,
        to: Cell,
        colour: u8,
    },
    /// A cell of a door has opened.
    Opened {
        cell: Cell,
    },
    /// One of `Level::cues` has happened.
    Cued {
        index: usize,
        /// How often it happened in this tick.
        times: u32,
    },
    /// A side has bought one of `Level::sends`. Both boards have this event, and the next.
    Sent {
        sender: Side,
        send: usize,
    },
    /// A creep that a side sent has got out, and wins it this many lives, if the other side had them.
    GotThrough {
        sender: Side,
        kind: CreepKind,
        lives: u32,
    },
    /// This board's side has been paid its income.
    Paid {
        gold: u64,
    },
    FogCame,
    /// What raiders had done is undone, and the doors are shut again.
    DoorsShut,
}

/// The events of the latest tick or order.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Events(Vec<Event>);

impl Events {
    pub fn jump(&mut self, pad: State, landing: State, graph: &Graph) {
        self.push(Event::Jumped {
            from: graph.cell(pad),
            to: graph.cell(landing),
            colour: graph.colour(pad),
        });
    }
}
