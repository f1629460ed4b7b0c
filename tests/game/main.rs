//! Every integration test, in one binary so that the engine is linked once.

mod board_model;
mod boards;
mod campaign;
mod commands;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod desktop;
mod determinism;
mod diagnostics;
mod economy;
mod editor;
mod faults;
mod field;
mod fuzz;
mod importing;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod keeping;
mod machines;
mod manual;
mod mayhem;
mod modes;
mod oracle;
mod planner;
mod raids;
mod records;
mod rewriting;
mod roster;
mod saves;
mod scripts;
mod sealing;
mod session;
mod sound;
mod support;
mod terrain;
mod tours;
mod weapons;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod workshop;
