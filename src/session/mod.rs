//! A game as a person plays it.
//!
//! A [`Session`] has three parts. The [`Playthrough`] is the game and its history. The [`Mailbox`] holds the orders
//! that this player has submitted. The [`Driver`] says when orders and ticks are due.
//!
//! Nothing here is part of the game's state, and nothing here needs a window.

mod building;
mod carry_over;
mod danger;
mod defeat;
mod driver;
mod game;
mod handover;
mod hinted_tower;
mod mailbox;
mod playthrough;
mod previews;
mod redo;
mod site;
mod stress;

pub use carry_over::CarryOver;
pub use danger::danger;
pub use defeat::{Breach, breaches, idle_gold};
pub use driver::{
    Clock, Driver, DriverKind, LocalPlayer, OtherPlayers, SPEEDS, TimeRequest, Unpaced,
};
pub use game::{Activity, Session};
pub use hinted_tower::HintedTower;
pub use mailbox::{Mailbox, Verdict};
pub use playthrough::{Access, Contribution, Journal, LastRoom, Playthrough, Recorder, Warning};
pub use previews::landings::{Landing, landings};
pub use previews::routes::{RoutePreview, RouteStep, Routes};
pub use previews::tours::{Detour, shown_plan};
pub use previews::traffic::{Traffic, flight_paths};
pub use site::{Site, line};
pub use stress::{Packing, Stress};
