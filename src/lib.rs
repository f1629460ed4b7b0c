//! Longway is a mazing tower defence. Two of its parts are plugins that any Bevy app can use:
//!
//! - [`field`] has a flow field that any number of agents share, and that repairs itself on a budget.
//! - [`planner`] finds the shortest tour through a set of objectives, a little in each frame.
//!
//! `examples/` has a short program for each. Turn off the default features to leave the game's window,
//! renderer and sound out of your build.
//!
//! The other modules are the game itself. They are public only for its tests and tools, and may change
//! at any time. `docs/architecture.md` is their guided tour.

// Each module imports only from those listed before it.

#[warn(missing_docs)]
pub mod grid;

#[warn(missing_docs)]
pub mod field;

#[warn(missing_docs)]
pub mod planner;

#[doc(hidden)]
pub mod units;

#[doc(hidden)]
pub mod source;

#[doc(hidden)]
pub mod tour;

#[doc(hidden)]
pub mod script;

#[doc(hidden)]
pub mod weapons;

#[doc(hidden)]
pub mod level;

#[doc(hidden)]
pub mod import;

#[doc(hidden)]
pub mod editor;

#[doc(hidden)]
pub mod sim;

#[doc(hidden)]
pub mod daily;

#[doc(hidden)]
pub mod session;

#[doc(hidden)]
pub mod balance;

#[doc(hidden)]
pub mod sound;

#[doc(hidden)]
pub mod platform;

#[doc(hidden)]
pub mod room;

#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod server;

#[doc(hidden)]
pub mod storage;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod view;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod ui;

#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod cli;

#[cfg(all(target_arch = "wasm32", feature = "gui"))]
#[doc(hidden)]
pub mod web;
