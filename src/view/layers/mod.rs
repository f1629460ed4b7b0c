//! What is painted on the board. `view::plugin` lists them from back to front.

pub mod beams;
pub mod creeps;
pub mod heat;
pub mod intent;
pub mod players;
pub mod props;
pub mod routes;
pub mod script;
pub mod shots;
pub mod terrain;
pub mod tours;
pub mod towers;
