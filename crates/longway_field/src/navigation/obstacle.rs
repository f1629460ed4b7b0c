//! Entities that change the ground under them.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::{Vec2, Vec3};
use bevy_transform::helper::TransformHelper;
use bevy_transform::prelude::{GlobalTransform, Transform};
use rustc_hash::FxHashMap;

use super::NavGrid;
use crate::field::{Graph, Ground};
use crate::grid::Cell;

/// An obstacle takes a cell only if it reaches this far into it, so that one which is lined up with the grid takes
/// none beside it.
const TOLERANCE: f32 = 0.01;

/// A rectangle of wall, or of other ground, that is centred on its entity, and moves, turns and scales with it.
///
/// It takes every cell that it overlaps. Where several overlap, the slowest ground counts.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Component))]
pub struct Obstacle {
    /// In world units: along X and Y in 2D, and along X and Z in 3D.
    pub size: Vec2,
    /// What it makes of the cells under it.
    pub ground: Ground,
}

impl Obstacle {
    /// A wall.
    pub const fn new(size: Vec2) -> Self {
        Self { size, ground: Ground::SOLID }
    }

    /// The same rectangle, made of mud, road or the like.
    pub const fn made_of(self, ground: Ground) -> Self {
        Self { ground, ..self }
    }

    /// The cells of the board that it overlaps, in reading order.
    fn footprint(&self, transform: &GlobalTransform, grid: &NavGrid) -> Vec<Cell> {
        let centre: Vec2 = grid.plane.to_board(transform.translation());
        let half_side = |side: Vec3| {
            grid.plane.vector_to_board(transform.affine().transform_vector3(side / 2.0))
        };
        let (a, b): (Vec2, Vec2) =
            (half_side(Vec3::X * self.size.x), half_side(grid.plane.down() * self.size.y));
        // Two convex shapes overlap unless one of their sides parts them.
        let axes: [Vec2; 4] =
            [Vec2::X, Vec2::Y, a.perp().normalize_or(Vec2::X), b.perp().normalize_or(Vec2::X)];
        let overlaps = |cell: Cell, axis: Vec2| {
            let reach: f32 = a.dot(axis).abs() + b.dot(axis).abs() + axis.abs().element_sum() / 2.0;
            (cell.middle() - centre).dot(axis).abs() < reach - TOLERANCE
        };
        let (size, extent) = (grid.board().size(), a.abs() + b.abs());
        let (first, last): (Cell, Cell) =
            (Cell::containing(centre - extent), Cell::containing(centre + extent));
        let rows = first.y.max(0)..=last.y.min(size.height - 1);
        let cells = rows.flat_map(|y| {
            (first.x.max(0)..=last.x.min(size.width - 1)).map(move |x| Cell::new(x, y))
        });
        cells.filter(|&cell| axes.iter().all(|&axis| overlaps(cell, axis))).collect()
    }
}

/// Which obstacles lie on which cells.
#[derive(Clone, Debug, Default)]
pub(super) struct Coverings {
    footprints: EntityHashMap<Footprint>,
    cells: FxHashMap<Cell, CoveredCell>,
    /// The cells whose obstacles have changed since the board was last edited.
    changed: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
struct Footprint {
    cells: Vec<Cell>,
    ground: Ground,
}

#[derive(Clone, Debug)]
struct CoveredCell {
    terrain: Ground,
    /// The ground of each obstacle here.
    layers: Vec<Ground>,
}

impl Coverings {
    /// Sets the terrain under an obstacle, and returns whether there is one on `cell`.
    pub fn hide(&mut self, cell: Cell, terrain: Ground) -> bool {
        let Some(covered) = self.cells.get_mut(&cell) else { return false };
        covered.terrain = terrain;
        true
    }

    /// The cells of an obstacle that is solid.
    pub fn wall_of(&self, entity: Entity) -> Option<&[Cell]> {
        let Footprint { cells, ground } = self.footprints.get(&entity)?;
        (*ground == Ground::SOLID).then_some(cells)
    }

    fn lay(&mut self, entity: Entity, footprint: Footprint, board: &Graph) {
        if self.footprints.get(&entity) == Some(&footprint) {
            return;
        }
        self.lift(entity);
        for &cell in &footprint.cells {
            let bare = || CoveredCell { terrain: board.ground(cell), layers: Vec::new() };
            self.cells.entry(cell).or_insert_with(bare).layers.push(footprint.ground);
        }
        self.changed.extend(&footprint.cells);
        self.footprints.insert(entity, footprint);
    }

    fn lift(&mut self, entity: Entity) {
        let Some(Footprint { cells, ground }) = self.footprints.remove(&entity) else { return };
        for cell in &cells {
            if let Some(CoveredCell { layers, .. }) = self.cells.get_mut(cell)
                && let Some(layer) = layers.iter().position(|&layer| layer == ground)
            {
                layers.swap_remove(layer);
            }
        }
        self.changed.extend(cells);
    }

    /// What each changed cell is now made of.
    fn take_changes(&mut self) -> Vec<(Cell, Ground)> {
        let mut changes: Vec<(Cell, Ground)> = Vec::new();
        for cell in self.changed.drain(..) {
            let Some(CoveredCell { terrain, layers }) = self.cells.get(&cell) else { continue };
            changes.push((cell, layers.iter().copied().reduce(Ground::slower).unwrap_or(*terrain)));
            if layers.is_empty() {
                self.cells.remove(&cell);
            }
        }
        changes
    }
}

type HasMoved = Or<(Changed<Obstacle>, Changed<Transform>, Changed<GlobalTransform>)>;

pub(super) fn lay_obstacles(
    mut grid: ResMut<NavGrid>,
    all: Query<(Entity, &Obstacle)>,
    moved: Query<(Entity, &Obstacle), HasMoved>,
    transforms: TransformHelper,
) {
    let grid: &mut NavGrid = &mut grid;
    let lay = |grid: &mut NavGrid, entity: Entity, obstacle: &Obstacle| {
        // An entity's own `GlobalTransform` is a frame old, and not yet set if it is new.
        let cells: Vec<Cell> = match transforms.compute_global_transform(entity) {
            Ok(transform) => obstacle.footprint(&transform, grid),
            Err(_) => Vec::new(),
        };
        let footprint = Footprint { cells, ground: obstacle.ground };
        grid.coverings.lay(entity, footprint, grid.navigator.board());
    };
    for (entity, obstacle) in &moved {
        lay(grid, entity, obstacle);
    }
    // Counting finds the obstacles that have gone, and those that were there before the grid, however long the plugin
    // or the grid has been away.
    if grid.coverings.footprints.len() != all.iter().len() {
        let laid = grid.coverings.footprints.keys().copied();
        for entity in Vec::from_iter(laid.filter(|&entity| !all.contains(entity))) {
            grid.coverings.lift(entity);
        }
        for (entity, obstacle) in &all {
            if !grid.coverings.footprints.contains_key(&entity) {
                lay(grid, entity, obstacle);
            }
        }
    }
    let changes: Vec<(Cell, Ground)> = grid.coverings.take_changes();
    grid.navigator.edit_cells(&changes);
}
