//! What a match adds to each board's tick, and what passes between the two.

pub mod arrivals;
pub mod doors;
pub mod exchange;
pub mod fog;
pub mod income;
