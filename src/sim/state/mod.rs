//! The state that all else builds on: the clock, the waves' timer, the fields and the events.

pub mod board;
pub mod contest;
pub mod event;
pub mod heat;
pub mod ids;
pub mod refusal;
pub mod setup;
pub mod status;
pub mod validation;
pub mod waves;
