//! The game itself: `level + rules + seed + orders -> state`, bit for bit, on any machine.
//!
//! Start at `tick.rs`, which lists all that happens in a tick. To stay deterministic, code here uses
//! only integers, and wherever order matters it goes by [`CreepId`] or [`TowerId`], never by
//! `Entity` or by the order of a query.

// Each module imports only from those listed before it.

mod state;

mod creeps;

mod towers;

mod statistics;

mod raid;

mod movement;

mod physics;

mod combat;

mod orders;

mod horde;

mod versus;

mod ending;

mod snapshot;

mod tick;

mod simulation;

mod save;

mod report;

pub use combat::shot::Shot;
pub use creeps::creep::{Creep, Position};
pub use creeps::locomotion::{Air, Locomotion, Tumble};
pub use creeps::targeting::Targeting;
pub(crate) use movement::chunk::CREEPS_IN_A_CHUNK;
pub use orders::order::{Order, TimedOrder};
pub use orders::undo::Price;
pub use orders::undo_preview::{UndoPreview, Undoable};
pub use raid::{Owner, Proof, Raid, RaidPlan};
pub use report::{MatchReport, Playable, Refused, Report, play_on, play_out};
pub use save::{
    Checkpoint, Layer, Loaded, Opponent, People, Person, PersonId, Recording, Replay,
    SIMULATION_VERSION, StoredState,
};
pub use simulation::{Fork, Simulation};
pub use snapshot::{Capture, Description, Snapshot};
pub use state::contest::{Contest, Sample, Side, Stock};
pub use state::event::Event;
pub use state::ids::{CreepId, TowerId};
pub use state::refusal::Refusal;
pub use state::status::{GameStatus, Outcome};
pub use state::waves::{Bonus, MAX_LIVING_CREEPS, Waves};
pub use statistics::{Leak, PlayerTally, Statistics};
pub use tick::Costs;
pub use towers::change::TowerChange;
pub use towers::tower::{BuildSite, Tower};
