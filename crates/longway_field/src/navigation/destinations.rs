//! Keeping a field for each target and size that agents have, with its goals where their entities are.

use bevy_ecs::prelude::*;
use bevy_transform::helper::TransformHelper;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Agent, Goal, NavGrid, Target};
use crate::crowd::corners_covering;
use crate::field::Graph;
use crate::grid::{Area, Cell};

/// A field is dropped once no agent has followed it for this many runs of the plugin.
const MAX_IDLE_RUNS: u64 = 300;

/// A [`Target`], as far as it decides which field an agent follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Destination {
    Goal(u32),
    Entity(Entity),
    Cell(Cell),
    Nowhere,
}

/// A destination and a size.
pub(super) type FieldKey = (Destination, u8);

/// When each field was last followed, in runs of the plugin.
#[derive(Clone, Debug, Default)]
pub(super) struct Usage {
    now: u64,
    last_used: FxHashMap<FieldKey, u64>,
}

impl NavGrid {
    #[inline]
    pub(super) fn field_key(&self, agent: &Agent) -> FieldKey {
        let destination: Destination = match agent.target {
            Target::Goal(number) => Destination::Goal(number),
            Target::Entity(entity) => Destination::Entity(entity),
            Target::Point(point) => Destination::Cell(self.cell_at(point)),
            Target::Nowhere => Destination::Nowhere,
        };
        (destination, self.size_for(agent.radius))
    }

    /// Each size has goals of its own, since a large agent cannot get into every nook.
    fn goals_of(
        &self,
        (destination, size): FieldKey,
        goals: &Query<(Entity, &Goal)>,
        transforms: &TransformHelper,
    ) -> Vec<Cell> {
        let board: &Graph = &self.navigator.board_for(size);
        let cells_of = |entity: Entity| self.goal_cells(entity, transforms, board, size);
        match destination {
            Destination::Goal(number) => goals
                .iter()
                .filter(|(_, goal)| goal.0 == number)
                .flat_map(|(entity, _)| cells_of(entity))
                .collect(),
            Destination::Entity(entity) => cells_of(entity),
            Destination::Cell(cell) => Vec::from_iter(nearest_coverable(cell, board, size)),
            Destination::Nowhere => Vec::new(),
        }
    }

    /// The cells from which an agent has reached `entity`: its own, or those round it if it is a wall. `board` is
    /// the one for the agent's size.
    pub(super) fn goal_cells(
        &self,
        entity: Entity,
        transforms: &TransformHelper,
        board: &Graph,
        size: u8,
    ) -> Vec<Cell> {
        let Some(wall @ [_, ..]) = self.coverings.wall_of(entity) else {
            let point = transforms
                .compute_global_transform(entity)
                .ok()
                .map(|transform| transform.translation());
            let cell: Option<Cell> =
                point.filter(|point| point.is_finite()).map(|point| self.cell_at(point));
            return Vec::from_iter(cell.and_then(|cell| nearest_coverable(cell, board, size)));
        };
        let mut seen: FxHashSet<Cell> = wall.iter().copied().collect();
        wall.iter()
            .flat_map(|&cell| Area::from(cell).ring())
            .filter(|&cell| seen.insert(cell))
            .collect()
    }
}

/// `goal`, or the nearest cell that an agent of this size can cover, if that one is in a wall, in a nook or off the board.
fn nearest_coverable(goal: Cell, board: &Graph, size: u8) -> Option<Cell> {
    let within = |cell: Cell, first: Cell, last: Cell| {
        Cell::new(cell.x.min(last.x).max(first.x), cell.y.min(last.y).max(first.y))
    };
    let goal: Cell =
        within(goal, Cell::new(0, 0), Cell::new(board.size().width - 1, board.size().height - 1));
    if corners_covering(goal, size).any(|corner| board.is_open(corner)) {
        return Some(goal);
    }
    let reach: i32 = i32::from(size) - 1;
    let corner: Cell = board.nearest_open(goal.offset(-reach / 2, -reach / 2))?;
    Some(within(goal, corner, corner.offset(reach, reach)))
}

pub(super) fn keep_fields(
    mut grid: ResMut<NavGrid>,
    agents: Query<&Agent>,
    goals: Query<(Entity, &Goal)>,
    transforms: TransformHelper,
) {
    let grid: &mut NavGrid = &mut grid;
    grid.usage.now += 1;
    let (mut wanted, mut previous): (Vec<FieldKey>, Option<FieldKey>) = (Vec::new(), None);
    for agent in &agents {
        // Agents that follow each other in a query mostly share a field, and need no look-up.
        let key: FieldKey = grid.field_key(agent);
        if previous != Some(key)
            && grid.usage.last_used.insert(key, grid.usage.now) != Some(grid.usage.now)
        {
            wanted.push(key);
        }
        previous = Some(key);
    }
    for key @ (destination, size) in wanted {
        // The goals are looked for on the board for this size, which the request makes.
        grid.navigator.request(destination, size);
        let cells: Vec<Cell> = grid.goals_of(key, &goals, &transforms);
        grid.navigator.set_goals_for_size(destination, size, cells);
    }
    let Usage { now, last_used } = &mut grid.usage;
    last_used.retain(|_, &mut when| *now - when < MAX_IDLE_RUNS);
    grid.navigator.retain(|destination, size| last_used.contains_key(&(destination, size)));
    grid.navigator.repair();
}
