//! What a creep is, and the indexes that find one.

pub mod bodies;
pub mod creep;
pub mod creep_index;
pub mod glide;
mod id_map;
pub mod least_to_go;
pub mod locomotion;
mod occupancy;
pub mod reactions;
pub mod record;
pub mod regrouping;
pub mod resistance;
pub mod search;
pub mod spatial_grid;
pub mod targeting;
pub mod walk;
pub mod wounded;
