//! Every integration test of the game, in one binary so that the engine is linked once.

mod cli;
mod editor;
mod level;
mod media;
mod rooms;
mod session;
mod sim;
mod storage;
mod support;
#[cfg(feature = "gui")]
mod ui;
mod versus;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
