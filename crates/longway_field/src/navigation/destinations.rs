//! Keeping a field for each target and size that agents have, with its goals where their entities are.

use bevy_ecs::prelude::*;
use bevy_transform::helper::TransformHelper;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Agent, Goal, NavGrid, Target};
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

/// When each field was last followed, in runs of the plugin.
#[derive(Clone, Debug, Default)]
pub(super) struct Usage {
    now: u64,
    last_used: FxHashMap<(Destination, u8), u64>,
}

impl NavGrid {
    /// The destination and the size of the field that `agent` follows.
    #[inline]
    pub(super) fn field_key(&self, agent: &Agent) -> (Destination, u8) {
        let destination: Destination = match agent.target {
            Target::Goal(number) => Destination::Goal(number),
            Target::Entity(entity) => Destination::Entity(entity),
            Target::Point(point) => Destination::Cell(self.cell_at(point)),
            Target::Nowhere => Destination::Nowhere,
        };
        (destination, self.size_for(agent.radius))
    }

    /// The cells from which an agent has reached `entity`: its own, or those round it if it is a wall.
    pub(super) fn goal_cells(&self, entity: Entity, transforms: &TransformHelper) -> Vec<Cell> {
        let Some(wall) = self.coverings.wall_of(entity) else {
            let transform = transforms.compute_global_transform(entity).ok();
            return Vec::from_iter(
                transform.map(|transform| self.cell_at(transform.translation())),
            );
        };
        let mut seen: FxHashSet<Cell> = wall.iter().copied().collect();
        wall.iter()
            .flat_map(|&cell| Area::from(cell).ring())
            .filter(|&cell| seen.insert(cell))
            .collect()
    }
}

pub(super) fn keep_fields(
    mut grid: ResMut<NavGrid>,
    agents: Query<&Agent>,
    goals: Query<(Entity, &Goal)>,
    transforms: TransformHelper,
) {
    let grid: &mut NavGrid = &mut grid;
    grid.usage.now += 1;
    let (mut wanted, mut previous): (Vec<(Destination, u8)>, Option<(Destination, u8)>) =
        (Vec::new(), None);
    for agent in &agents {
        // Agents that follow each other in a query mostly share a field, and need no look-up.
        let key: (Destination, u8) = grid.field_key(agent);
        if previous != Some(key)
            && grid.usage.last_used.insert(key, grid.usage.now) != Some(grid.usage.now)
        {
            wanted.push(key);
        }
        previous = Some(key);
    }
    for (destination, size) in wanted {
        let cells: Vec<Cell> = match destination {
            Destination::Goal(number) => {
                let entities = goals.iter().filter(|(_, goal)| goal.0 == number);
                entities.flat_map(|(entity, _)| grid.goal_cells(entity, &transforms)).collect()
            }
            Destination::Entity(entity) => grid.goal_cells(entity, &transforms),
            Destination::Cell(cell) => vec![cell],
            Destination::Nowhere => Vec::new(),
        };
        grid.navigator.set_goals(destination, cells);
        grid.navigator.request(destination, size);
    }
    let Usage { now, last_used } = &mut grid.usage;
    last_used.retain(|_, &mut when| *now - when < MAX_IDLE_RUNS);
    grid.navigator.retain(|destination, size| last_used.contains_key(&(destination, size)));
    grid.navigator.repair();
}
