//! Every integration test, in one binary so that the engine is linked once.

mod boards;
mod campaign;
mod commands;
mod determinism;
mod diagnostics;
mod economy;
mod faults;
mod field;
mod machines;
mod mayhem;
mod oracle;
mod planner;
mod raids;
mod roster;
mod scripts;
mod session;
mod support;
mod terrain;
mod tours;
mod weapons;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
