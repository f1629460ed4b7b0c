//! What a build would do, worked out on a copy of the board.

pub mod landings;
pub mod routes;
pub mod tours;
pub mod traffic;
