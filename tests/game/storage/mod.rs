//! What is stored.

mod autosave;
mod backups;
mod branches;
#[cfg(target_os = "linux")]
mod crashes;
mod mangled_saves;
mod records;
mod released;
