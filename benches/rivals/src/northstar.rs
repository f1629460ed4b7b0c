//! `bevy_northstar`, called directly, which spares it the cost of an app.

use bevy::math::UVec3;
use bevy_northstar::prelude::{GridSettingsBuilder, Nav, OrdinalGrid, Path, PathfindArgs, filter};
use longway_field::prelude::{Cell, Graph};

use crate::Pathfinder;

#[derive(Clone, Copy, PartialEq)]
pub enum Plan {
    /// Every agent plans again after a wall, with the default refined HPA*.
    All,
    /// Only those whose path the wall touches do.
    OnlyHit,
    /// The same, with plain A*.
    PlainOnlyHit,
}

pub struct Northstar {
    grid: OrdinalGrid,
    plan: Plan,
    goal: UVec3,
    agents: Vec<(UVec3, Option<Path>)>,
}

fn point(cell: Cell) -> UVec3 {
    UVec3::new(cell.x as u32, cell.y as u32, 0)
}

impl Northstar {
    pub fn new(board: &Graph, plan: Plan) -> Self {
        let settings =
            GridSettingsBuilder::new_2d(board.size().width as u32, board.size().height as u32)
                .chunk_size(16)
                .add_neighbor_filter(filter::NoCornerCutting)
                .build();
        let mut grid = OrdinalGrid::new(&settings);
        for cell in board.size().cells().filter(|&cell| !board.is_open(cell)) {
            grid.set_nav(point(cell), Nav::Impassable);
        }
        grid.build();
        Self { grid, plan, goal: UVec3::ZERO, agents: Vec::new() }
    }

    fn replan(&mut self, is_due: impl Fn(&Path) -> bool) -> usize {
        for (start, path) in
            self.agents.iter_mut().filter(|(_, path)| path.as_ref().is_none_or(&is_due))
        {
            let request = PathfindArgs::new(*start, self.goal);
            *path = self.grid.pathfind(&mut if self.plan == Plan::PlainOnlyHit {
                request.astar()
            } else {
                request
            });
        }
        self.agents.iter().filter(|(_, path)| path.is_some()).count()
    }
}

impl Pathfinder for Northstar {
    fn send(&mut self, agents: &[Cell], goal: Cell) -> usize {
        self.goal = point(goal);
        self.agents = agents.iter().map(|&agent| (point(agent), None)).collect();
        self.replan(|_| true)
    }

    fn wall(&mut self, cell: Cell) -> usize {
        self.grid.set_nav(point(cell), Nav::Impassable);
        self.grid.build();
        // A wall beside a path can cut one of its diagonals.
        let is_touched = |step: &UVec3| step.manhattan_distance(point(cell)) <= 1;
        let replans_all: bool = self.plan == Plan::All;
        self.replan(|path| replans_all || path.path().iter().any(is_touched))
    }

    fn length(&self) -> Option<f32> {
        let mut length: f32 = 0.0;
        for (start, path) in &self.agents {
            let (mut path, mut at): (Path, UVec3) = (path.clone()?, *start);
            while let Some(next) = path.pop() {
                length += next.as_vec3().distance(at.as_vec3());
                at = next;
            }
        }
        Some(length)
    }
}
