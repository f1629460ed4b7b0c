//! What is stored.

mod autosave;
mod backups;
mod branches;
#[cfg(target_os = "linux")]
mod crashes;
mod records;
mod released;
