//! Art and sound.

#[cfg(feature = "gui")]
mod art;
mod sound;
