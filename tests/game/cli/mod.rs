//! The commands, and the manual.

mod balance;
mod commands;
mod expert;
mod manual;
#[cfg(target_os = "linux")]
mod outputs;
mod plan;
