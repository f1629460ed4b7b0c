//! Cells, directions and fixed-point numbers: the units that all else is measured in.

mod cell;
mod direction;
mod fixed;

pub use cell::{Area, Cell, Size};
pub use direction::{Direction, Facing};
pub use fixed::{Fixed, Point};
