//! The board, and where it lies in the world.

use bevy_ecs::prelude::*;
use bevy_math::{Vec2, Vec3};

use super::destinations::{Destination, Usage};
use super::obstacle::Coverings;
use crate::crowd::{Navigator, anchor_offset, size_for};
use crate::field::{Graph, Ground};
use crate::grid::{Cell, Size};

/// The board that all agents walk on. Insert another to start a new level.
#[derive(Resource, Clone, Debug)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(opaque, Clone, Debug, Resource)
)]
pub struct NavGrid {
    pub(super) plane: Plane,
    pub(super) navigator: Navigator<Destination>,
    pub(super) coverings: Coverings,
    pub(super) usage: Usage,
}

/// Converts between the world and positions on the board, which are in cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    centre: Vec3,
    /// Half the board's size, in cells.
    half: Vec2,
    pub cell_size: f32,
    /// The unit vector along which the rows are counted. The columns are counted along X.
    down: Vec3,
}

impl Plane {
    #[inline]
    pub fn to_board(self, point: Vec3) -> Vec2 {
        self.vector_to_board(point - self.centre) + self.half
    }

    #[inline]
    pub fn vector_to_board(self, vector: Vec3) -> Vec2 {
        Vec2::new(vector.x, vector.dot(self.down)) / self.cell_size
    }

    #[inline]
    pub fn to_world(self, position: Vec2) -> Vec3 {
        self.vector_to_world(position - self.half) + self.centre
    }

    #[inline]
    pub fn vector_to_world(self, vector: Vec2) -> Vec3 {
        (Vec3::X * vector.x + self.down * vector.y) * self.cell_size
    }

    pub fn down(self) -> Vec3 {
        self.down
    }
}

impl NavGrid {
    /// Open floor for a 2D game, on the XY plane and centred on the origin. Row 0 is at the top.
    ///
    /// # Panics
    /// Unless `cell_size` is above 0, and as [`Graph::new`] does.
    #[track_caller]
    pub fn new_2d(size: Size, cell_size: f32) -> Self {
        Self::new(size, cell_size, Vec3::NEG_Y)
    }

    /// Open floor for a 3D game, on the XZ plane and centred on the origin. Row 0 has the least Z. Heights are
    /// ignored, and left as they are.
    ///
    /// # Panics
    /// As [`new_2d`](Self::new_2d) does.
    #[track_caller]
    pub fn new_3d(size: Size, cell_size: f32) -> Self {
        Self::new(size, cell_size, Vec3::Z)
    }

    #[track_caller]
    fn new(size: Size, cell_size: f32, down: Vec3) -> Self {
        assert!(
            cell_size > 0.0 && cell_size.is_finite(),
            "`cell_size` is {cell_size}, and must be above 0"
        );
        let half: Vec2 = Vec2::new(size.width as f32, size.height as f32) / 2.0;
        Self {
            plane: Plane { centre: Vec3::ZERO, half, cell_size, down },
            navigator: Navigator::new(Graph::new(size, 1, |_| Ground::FLOOR)),
            coverings: Coverings::default(),
            usage: Usage::default(),
        }
    }

    /// The same grid, with its middle at this point of the world.
    pub const fn centred_on(mut self, centre: Vec3) -> Self {
        self.plane.centre = centre;
        self
    }

    /// The same grid, with this ground in each cell.
    #[track_caller]
    pub fn with_terrain(mut self, ground: impl Fn(Cell) -> Ground) -> Self {
        let cells = self.board().size().cells();
        self.set_terrain(cells.map(|cell| (cell, ground(cell))));
        self
    }

    /// The same grid, whose fields together examine at most this many cells each time that the plugin runs.
    pub const fn with_budget(mut self, budget: u32) -> Self {
        self.navigator.set_budget(budget);
        self
    }

    /// Changes the ground of some cells. Under an [`Obstacle`](super::Obstacle), it shows once that has gone.
    ///
    /// # Panics
    /// As [`Graph::set_ground`] does.
    #[track_caller]
    pub fn set_terrain(&mut self, changes: impl IntoIterator<Item = (Cell, Ground)>) {
        let uncovered =
            changes.into_iter().filter(|&(cell, ground)| !self.coverings.hide(cell, ground));
        let changes: Vec<(Cell, Ground)> = uncovered.collect();
        self.navigator.edit_cells(&changes);
    }

    /// The board in cells, with the obstacles on it.
    pub fn board(&self) -> &Graph {
        self.navigator.board()
    }

    /// Whether any agent's way is still being worked out.
    pub fn is_repairing(&self) -> bool {
        self.navigator.is_repairing()
    }

    /// The cell that holds a point of the world. It may be off the board.
    pub fn cell_at(&self, point: Vec3) -> Cell {
        Cell::containing(self.plane.to_board(point))
    }

    /// Where the middle of a cell is in the world.
    pub fn middle_of(&self, cell: Cell) -> Vec3 {
        self.plane.to_world(cell.middle())
    }

    /// A shortest path for an agent of this radius, as a point for each cell on the way. See [`Graph::path`].
    pub fn path(&self, from: Vec3, to: Vec3, radius: f32) -> Option<Vec<Vec3>> {
        let size: u8 = self.size_for(radius);
        let path = self
            .navigator
            .board_for(size)
            .path(self.corner_at(from, size), self.corner_at(to, size))?;
        Some(path.cells.into_iter().map(|corner| self.middle_from(corner, size)).collect())
    }

    /// The point nearest to `to` that an agent of this radius can reach, as for a click on a wall. See
    /// [`Graph::nearest_reachable`].
    pub fn nearest_reachable(&self, from: Vec3, to: Vec3, radius: f32) -> Option<Vec3> {
        let size: u8 = self.size_for(radius);
        let (from, to): (Cell, Cell) = (self.corner_at(from, size), self.corner_at(to, size));
        Some(self.middle_from(self.navigator.board_for(size).nearest_reachable(from, to)?, size))
    }

    #[inline]
    pub(super) fn size_for(&self, radius: f32) -> u8 {
        size_for(radius / self.plane.cell_size)
    }

    /// The top left cell of an agent whose middle is at `point`.
    pub(super) fn corner_at(&self, point: Vec3, size: u8) -> Cell {
        Cell::containing(self.plane.to_board(point) - anchor_offset(size))
    }

    pub(super) fn middle_from(&self, corner: Cell, size: u8) -> Vec3 {
        self.plane.to_world(corner.middle() + anchor_offset(size))
    }
}
