//! `bevy_flowfield_tiles_plugin`, in an app that runs its frames with no pause between them.

use bevy::prelude::*;
use bevy::tasks::block_on;
use bevy_flowfield_tiles_plugin::prelude::{
    FlowFieldTiles, FlowFieldTilesPlugin, Portals, RouteStep,
};
use longway_field::prelude::{Cell, Graph};

use crate::{BOARD, Pathfinder};

const WALL: u8 = 255;

pub struct Tiles {
    app: App,
    entity: Entity,
    goal: Cell,
    agents: Vec<Cell>,
}

fn point(cell: Cell) -> Vec2 {
    (cell.middle() - Vec2::new(BOARD.width as f32, BOARD.height as f32) / 2.0)
        * Vec2::new(1.0, -1.0)
}

impl Tiles {
    /// The walls are written straight into the costs, which is far quicker than its queue of updates.
    pub fn new(board: &Graph) -> Self {
        let tiles =
            FlowFieldTiles::new((0.0, 0.0), (BOARD.width as f32, BOARD.height as f32), 1.0, 0.4);
        {
            let mut costs = tiles.sector_cost_fields.write().expect("nothing else holds the lock");
            for cell in BOARD.cells().filter(|&cell| !board.is_open(cell)) {
                if let Some((sector, place)) =
                    tiles.dimensions.get_sector_and_field_cell_from_xy(point(cell))
                {
                    costs.set_field_cost(&sector, &place, WALL, &tiles.dimensions);
                }
            }
            *tiles.portals.write().expect("nothing else holds the lock") = Portals::new(&costs);
        }
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), FlowFieldTilesPlugin));
        let entity: Entity = app.world_mut().spawn(tiles).id();
        Self { app, entity, goal: Cell::new(0, 0), agents: Vec::new() }
    }

    fn tiles(&mut self) -> Mut<'_, FlowFieldTiles> {
        self.app.world_mut().get_mut(self.entity).expect("the tiles stay")
    }

    /// Asks for each agent's route, and waits for the field of its first sector.
    fn route(&mut self) -> usize {
        let (agents, goal): (Vec<Cell>, Vec2) = (self.agents.clone(), point(self.goal));
        let tiles = self.tiles();
        let tasks = Vec::from_iter(
            agents.iter().filter_map(|&agent| tiles.get_route_2d(point(agent), goal)),
        );
        let routes: Vec<Vec<RouteStep>> = tasks.into_iter().filter_map(block_on).collect();
        let is_ready = |tiles: &FlowFieldTiles| {
            routes.iter().all(|route| tiles.read_flowfield(&route[0]).is_some())
        };
        while !is_ready(&self.tiles()) {
            self.app.update();
        }
        routes.len()
    }
}

impl Pathfinder for Tiles {
    fn send(&mut self, agents: &[Cell], goal: Cell) -> usize {
        self.agents = agents.to_vec();
        self.goal = goal;
        self.route()
    }

    fn wall(&mut self, cell: Cell) -> usize {
        self.tiles().add_costfield_update_2d(point(cell), WALL);
        let is_busy = |tiles: &FlowFieldTiles| {
            !tiles.costfield_update_queue.is_empty()
                || tiles.costfield_update_task.is_some()
                || tiles.portal_update_task.is_some()
        };
        while is_busy(&self.tiles()) {
            self.app.update();
        }
        self.route()
    }

    /// Its routes are lists of sectors, so they have no length until they are walked.
    fn length(&self) -> Option<f32> {
        None
    }
}
