//! Longway, a mazing tower defence. `docs/architecture.md` is the guided tour.
//!
//! Each module imports only from those listed before it. The `gui` feature adds the ones that need
//! a window.

pub mod grid;

pub mod field;

pub mod planner;

pub mod source;

pub mod tour;

pub mod script;

pub mod level;

pub mod import;

pub mod editor;

pub mod sim;

pub mod session;

pub mod sound;

pub mod platform;

pub mod storage;

#[cfg(feature = "gui")]
pub mod view;

#[cfg(feature = "gui")]
pub mod ui;

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;

#[cfg(all(target_arch = "wasm32", feature = "gui"))]
pub mod web;
