//! Drawing the grid, the arrows and the agents, for debugging.

use bevy_app::prelude::*;
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::Gizmos;
use bevy_math::{Isometry3d, Quat, Vec2, Vec3};

use super::{Agent, Motion, NavGrid};
use crate::field::{FlowField, Ground, Next, Status};
use crate::grid::Cell;

const WALL: Color = Color::srgb(0.95, 0.3, 0.3);
const SLOW: Color = Color::srgb(0.7, 0.55, 0.3);
const QUICK: Color = Color::srgb(0.4, 0.8, 0.8);
const ARROW: Color = Color::srgba(0.6, 0.75, 1.0, 0.5);
const GOOD: Color = Color::srgb(0.3, 0.9, 0.5);
const WAITING: Color = Color::srgb(1.0, 0.75, 0.2);

/// Draws what [`NavigationGizmos`] asks for. It needs Bevy's gizmos, which `DefaultPlugins` has.
#[derive(Default)]
pub struct NavigationGizmosPlugin;

impl Plugin for NavigationGizmosPlugin {
    fn build(&self, app: &mut App) {
        let systems = (draw_board, draw_arrows, draw_agents).run_if(resource_exists::<NavGrid>);
        app.init_resource::<NavigationGizmos>().add_systems(PostUpdate, systems);
    }
}

/// What to draw. Everything is on at first.
#[derive(Resource, Clone, Copy, Debug)]
pub struct NavigationGizmos {
    /// The board's edge, and a square on each cell that is not floor: red for a wall, brown if it is slower, and
    /// teal if it is quicker.
    pub board: bool,
    /// The arrows and the goals of one field. They are amber where repair has yet to come.
    pub arrows: bool,
    /// The agent whose field that is. With none, it is the first agent's.
    pub arrows_of: Option<Entity>,
    /// Each agent's circle, and a line to where it is heading. It is red if it has no way to go.
    pub agents: bool,
}

impl Default for NavigationGizmos {
    fn default() -> Self {
        Self { board: true, arrows: true, arrows_of: None, agents: true }
    }
}

fn draw_rectangle(gizmos: &mut Gizmos, grid: &NavGrid, [min, max]: [Vec2; 2], color: Color) {
    let corners: [Vec2; 4] = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
    gizmos.lineloop(corners.map(|corner| grid.plane.to_world(corner)), color);
}

fn draw_circle(gizmos: &mut Gizmos, grid: &NavGrid, middle: Vec3, radius: f32, color: Color) {
    let flat = Quat::from_rotation_arc(Vec3::Y, grid.plane.down().abs());
    gizmos.circle(Isometry3d::new(middle, flat), radius, color).resolution(16);
}

fn draw_board(mut gizmos: Gizmos, grid: Res<NavGrid>, wanted: Res<NavigationGizmos>) {
    if !wanted.board {
        return;
    }
    let size = grid.board().size();
    draw_rectangle(
        &mut gizmos,
        &grid,
        [Vec2::ZERO, Vec2::new(size.width as f32, size.height as f32)],
        WALL,
    );
    for cell in size.cells() {
        let color: Color = match grid.board().ground(cell) {
            Ground::FLOOR => continue,
            Ground::SOLID => WALL,
            ground if ground.slower(Ground::FLOOR) == ground => SLOW,
            _ => QUICK,
        };
        draw_rectangle(&mut gizmos, &grid, [cell.middle() - 0.45, cell.middle() + 0.45], color);
    }
}

fn draw_arrows(
    mut gizmos: Gizmos,
    grid: Res<NavGrid>,
    wanted: Res<NavigationGizmos>,
    agents: Query<&Agent>,
) {
    let agent: Option<&Agent> = match wanted.arrows_of {
        Some(entity) => agents.get(entity).ok(),
        None => agents.iter().next(),
    };
    let Some((destination, size)) =
        agent.filter(|_| wanted.arrows).map(|agent| grid.field_key(agent))
    else {
        return;
    };
    let Some(field): Option<&FlowField> = grid.navigator.get(destination, size) else {
        return;
    };
    let middle = |corner: Cell| grid.middle_from(corner, size);
    for cell in field.graph().size().cells() {
        let state = field.graph().state(cell, 0);
        match field.next(state) {
            Next::Leave => {
                draw_circle(&mut gizmos, &grid, middle(cell), 0.3 * grid.plane.cell_size, GOOD)
            }
            Next::Step(next) => {
                let half: Vec3 = (middle(field.graph().cell(next)) - middle(cell)) / 4.0;
                let color: Color = if field.awaits_repair(state) { WAITING } else { ARROW };
                gizmos
                    .arrow(middle(cell) - half, middle(cell) + half, color)
                    .with_tip_length(half.length() * 0.7);
            }
            Next::Jump(_) | Next::Wait => {}
        }
    }
}

fn draw_agents(
    mut gizmos: Gizmos,
    grid: Res<NavGrid>,
    wanted: Res<NavigationGizmos>,
    agents: Query<(&Agent, &Motion)>,
) {
    for (agent, motion) in agents.iter().filter(|_| wanted.agents) {
        let color: Color = match motion.status {
            Status::Walking | Status::Arrived | Status::OnPad => GOOD,
            Status::Waiting | Status::Buried => WAITING,
            Status::NoRoute | Status::NoGoal | Status::OffBoard => WALL,
        };
        let middle: Vec3 = grid.plane.to_world(motion.walker.position);
        draw_circle(&mut gizmos, &grid, middle, agent.radius, color);
        if let Some(waypoint) = motion.walker.waypoint() {
            gizmos.line(middle, grid.plane.to_world(waypoint), ARROW);
        }
    }
}
