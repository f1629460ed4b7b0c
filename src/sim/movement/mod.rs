//! Moving the creeps that walk or fly.

pub mod chunk;
pub mod crowd;
pub mod restless;
pub mod stepping;
pub mod threads;
