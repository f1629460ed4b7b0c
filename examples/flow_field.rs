//! Agents follow a [`FlowField`] to the blue exit. Drag with the left button to draw walls, and with
//! the right to rub them out. Cells glow amber until repair reaches them.
//!
//! Run it with `cargo run --example flow_field`.

use bevy::prelude::*;
use longway_field::field::{FlowField, FlowFieldPlugin, Graph, Ground, RepairFields, Spread};
use longway_field::grid::{Cell, Size};

const BOARD: Size = Size::new(48, 27);
const ENTRANCE: Cell = Cell::new(0, 13);
const EXIT: Cell = Cell::new(47, 13);
const PIXELS_PER_CELL: f32 = 24.0;
const AGENTS: u16 = 200;
/// The cells that repair examines in each fixed step. It is low, so that you can watch it spread.
const REPAIR_BUDGET: u32 = 30;

#[derive(Component)]
struct Tile(Cell);

#[derive(Component)]
struct Agent {
    /// In cells, and cells a second.
    position: Vec2,
    speed: f32,
}

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, FlowFieldPlugin::new(FixedUpdate)))
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, move_agents.after(RepairFields))
        .add_systems(Update, (draw_walls, colour_tiles))
        .run();
}

fn setup(mut commands: Commands) {
    commands.spawn(Camera2d);
    let graph = Graph::new(BOARD, 1, |_| Ground::FLOOR).with_exits([EXIT]);
    commands.spawn(FlowField::new(graph, REPAIR_BUDGET).with_spread(Spread::Even));
    for cell in BOARD.cells() {
        let sprite = Sprite::sized(Vec2::splat(PIXELS_PER_CELL - 1.0));
        commands.spawn((
            Tile(cell),
            sprite,
            Transform::from_translation(to_world(cell.middle(), 0.0)),
        ));
    }
    for number in 0..AGENTS {
        let share = f32::from(number) / f32::from(AGENTS);
        let position = Vec2::new(0.5, share * BOARD.height as f32);
        let sprite = Sprite::from_color(Color::hsl(360.0 * share, 0.8, 0.7), Vec2::splat(8.0));
        commands.spawn((Agent { position, speed: 3.0 + (share * 37.0).fract() * 5.0 }, sprite));
    }
}

fn move_agents(
    field: Single<&FlowField>,
    time: Res<Time>,
    mut agents: Query<(&mut Agent, &mut Transform)>,
) {
    for (mut agent, mut transform) in &mut agents {
        if let Some(direction) = field.direction_at(agent.position) {
            let stride = agent.speed * time.delta_secs();
            agent.position += direction * stride;
        } else if Cell::containing(agent.position) == EXIT {
            agent.position = ENTRANCE.middle();
        }
        transform.translation = to_world(agent.position, 1.0);
    }
}

fn draw_walls(
    mut field: Single<&mut FlowField>,
    mut last_position: Local<Option<Vec2>>,
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
) {
    let from = last_position.take();
    let ground = match buttons.get_pressed().next() {
        Some(MouseButton::Left) => Ground::SOLID,
        Some(MouseButton::Right) => Ground::FLOOR,
        _ => return,
    };
    let (camera, view) = *camera;
    let Some(pixel) = window.cursor_position() else { return };
    let Ok(point) = camera.viewport_to_world_2d(view, pixel) else { return };
    let to = to_board(point);
    let from = from.unwrap_or(to);
    *last_position = Some(to);
    // The mouse can cross several cells in one frame.
    let steps = (2.0 * from.distance(to)) as u16 + 1;
    for step in 1..=steps {
        let cell = Cell::containing(from.lerp(to, f32::from(step) / f32::from(steps)));
        let is_fixed = cell == EXIT || cell == ENTRANCE;
        if BOARD.contains(cell) && !is_fixed && field.graph().ground(cell) != ground {
            field.edit(cell.into(), ground);
        }
    }
}

fn colour_tiles(field: Single<&FlowField>, mut tiles: Query<(&Tile, &mut Sprite)>) {
    for (&Tile(cell), mut sprite) in &mut tiles {
        sprite.color = if cell == EXIT {
            Color::srgb(0.3, 0.8, 0.9)
        } else if !field.graph().is_open(cell) {
            Color::srgb(0.55, 0.62, 0.8)
        } else if field.awaits_repair(field.graph().state(cell, 0)) {
            Color::srgb(0.5, 0.33, 0.1)
        } else {
            Color::srgb(0.07, 0.1, 0.17)
        };
    }
}

/// The board counts rows downwards from its corner, and Bevy counts upwards from the middle.
fn to_world(position: Vec2, depth: f32) -> Vec3 {
    ((position - board_middle()) * Vec2::new(PIXELS_PER_CELL, -PIXELS_PER_CELL)).extend(depth)
}

fn to_board(point: Vec2) -> Vec2 {
    point / Vec2::new(PIXELS_PER_CELL, -PIXELS_PER_CELL) + board_middle()
}

fn board_middle() -> Vec2 {
    IVec2::new(BOARD.width, BOARD.height).as_vec2() / 2.0
}
