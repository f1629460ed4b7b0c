//! The game itself: `level + rules + seed + orders -> state`, bit for bit, on any machine.
//!
//! Start at `tick.rs`, which lists all that happens in a tick. To stay deterministic, code here uses
//! only integers, and wherever order matters it goes by [`CreepId`] or [`TowerId`], never by
//! `Entity` or by the order of a query.

mod construction;
mod creep;
mod crowd;
mod cues;
mod event;
mod gait;
mod life;
mod machines;
mod movement;
mod order;
mod physics;
mod raid;
mod replay;
mod report;
mod resistance;
mod settings;
mod setup;
mod shot;
mod simulation;
mod snapshot;
mod standing;
mod targeting;
mod tick;
mod tower;
mod undo;
mod walk;
mod waves;
mod zone;

pub use creep::{Creep, CreepId, Position};
pub use event::Event;
pub use gait::{Air, Gait, Tumble};
pub use movement::flight_goal;
pub use order::{Order, Refusal, TimedOrder};
pub use raid::{Owner, Plan, Proof, Raid};
pub use replay::{Playback, Replay};
pub use report::{Report, play_out};
pub use shot::Shot;
pub use simulation::Simulation;
pub use snapshot::Snapshot;
pub use standing::{Outcome, Standing};
pub use targeting::Targeting;
pub use tower::{Tower, TowerId};
pub use waves::Waves;
pub use zone::Zone;
