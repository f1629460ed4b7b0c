//! The commands, and the manual.

mod balance;
mod commands;
mod manual;
#[cfg(target_os = "linux")]
mod outputs;
mod plan;
