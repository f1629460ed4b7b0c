//! Files, storage and sound. This is the only module that asks whether the game runs natively or in a browser.
//!
//! A browser's storage is asynchronous, so the interface is too: ask the [`Platform`] resource, and
//! the answer arrives in a later frame as a [`Reply`] message.

#[cfg(not(target_arch = "wasm32"))]
mod files;
#[cfg(not(target_arch = "wasm32"))]
pub use files::{read_file, read_source, write_file, write_unless_changed};
#[cfg(not(target_arch = "wasm32"))]
mod watch;
#[cfg(not(target_arch = "wasm32"))]
pub use watch::Watch;

#[cfg(feature = "gui")]
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
mod host;
#[cfg(feature = "gui")]
mod service;
#[cfg(all(feature = "gui", not(target_arch = "wasm32")))]
mod speaker;
#[cfg(feature = "gui")]
pub use service::{Platform, Reply, plugin};
