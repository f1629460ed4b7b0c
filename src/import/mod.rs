//! Levels from other people's maps: pictures of tiles, and Moving AI `.map` files.
//!
//! The result is an unvalidated level. It may still lack a spawn or an exit, which the editor shows.

mod border;
mod cells;
mod cutting;
mod decoding;
mod edges;
mod ground;
mod lattice;
mod line_maze;
pub mod moving_ai;
mod page;
mod palette;
mod picture;
mod regions;
mod rgb;
mod roles;
mod tracing;

pub use palette::{Role, Swatch};
pub use picture::Picture;
pub use rgb::Rgb;
pub use tracing::Tracing;

use crate::source::capitalised;

/// A level's name from its file's: "maps/old_town.png" gives "Old town".
pub fn name_from(file: &str) -> String {
    let stem = std::path::Path::new(file).file_stem().unwrap_or_default();
    capitalised(&stem.to_string_lossy().replace(['_', '-'], " "))
}
