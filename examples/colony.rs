//! A small colony. Workers and carts harvest trees in the shortest order, return to the store, and set out again.
//! Workers fit through the narrow door, but carts must use the wide gate. Both avoid the mud and prefer the road.
//! A tree shrinks when it is harvested and the store swells at each delivery.
//!
//! Click to build a wall block, or click on a block to remove it.
//!
//! Run it with `cargo run --example colony`.

use bevy::prelude::*;
use longway_field::prelude::*;

/// The side of a grid cell, and of a wall block, in pixels.
const CELL: f32 = 32.0;
const TREES_PER_TRIP: usize = 3;

#[derive(Component)]
struct Store;

#[derive(Component)]
struct Tree;

type IsPlace = Or<(With<Tree>, With<Store>)>;

#[derive(Component)]
struct Wall;

#[derive(Component, Default)]
struct Colonist {
    has_wood: bool,
}

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, NavigationPlugin::default()))
        .insert_resource(ClearColor(Color::srgb(0.16, 0.24, 0.16)))
        .insert_resource(NavGrid::new_2d(Size::new(40, 22), CELL))
        .add_systems(Startup, (spawn_map, spawn_colonists))
        .add_systems(Update, (give_errands, show_arrivals, restore_sizes, toggle_wall))
        .run();
}

fn spawn_map(mut commands: Commands, grid: Res<NavGrid>) {
    commands.spawn(Camera2d);
    let store = Sprite::from_color(Color::srgb(0.8, 0.3, 0.25), Vec2::splat(2.0 * CELL));
    commands.spawn((Store, store, Transform::from_xyz(-496.0, 16.0, 1.0)));

    for (x, y) in
        [(25, 2), (30, 4), (36, 2), (37, 8), (33, 11), (24, 12), (37, 15), (28, 19), (35, 20)]
    {
        let sprite = Sprite::from_color(Color::srgb(0.25, 0.75, 0.3), Vec2::splat(CELL));
        commands.spawn((
            Tree,
            sprite,
            Transform::from_translation(grid.middle_of(Cell::new(x, y)).with_z(1.0)),
        ));
    }

    // The wall has a door of one cell and a gate of three.
    for row in 0..22 {
        let is_door = row == 6;
        let is_gate = (15..18).contains(&row);
        if !is_door && !is_gate {
            commands.spawn(wall_block(grid.middle_of(Cell::new(19, row))));
        }
    }

    // Mud takes four times as long to cross as grass, and the road half as long.
    let mud_size = Vec2::new(5.0, 6.0) * CELL;
    commands.spawn((
        Obstacle::new(mud_size).made_of(Ground::costing(4.0)),
        Sprite::from_color(Color::srgb(0.3, 0.2, 0.12), mud_size),
        Transform::from_xyz(-240.0, 96.0, 0.0),
    ));
    let road_size = Vec2::new(28.0, 3.0) * CELL;
    commands.spawn((
        Obstacle::new(road_size).made_of(Ground::costing(0.5)),
        Sprite::from_color(Color::srgb(0.45, 0.42, 0.34), road_size),
        Transform::from_xyz(-64.0, -176.0, 0.0),
    ));
}

fn wall_block(position: Vec3) -> impl Bundle {
    let size = Vec2::splat(CELL);
    let sprite = Sprite::from_color(Color::srgb(0.6, 0.63, 0.7), size);
    (Wall, Obstacle::new(size), sprite, Transform::from_translation(position.with_z(2.0)))
}

fn spawn_colonists(mut commands: Commands) {
    // A worker is less than one cell wide.
    for i in 0..12 {
        let sprite = Sprite::from_color(Color::srgb(1.0, 0.9, 0.4), Vec2::splat(14.0));
        let start = Transform::from_xyz(-580.0, i as f32 * 24.0 - 120.0, 4.0);
        commands.spawn((Colonist::default(), Agent::new(130.0, 8.0), sprite, start));
    }
    // A cart is more than one cell wide, so the door is too narrow for it.
    for i in 0..3 {
        let sprite = Sprite::from_color(Color::srgb(0.35, 0.65, 1.0), Vec2::splat(40.0));
        let start = Transform::from_xyz(-420.0, i as f32 * 70.0 - 100.0, 3.0);
        commands.spawn((Colonist::default(), Agent::new(90.0, 24.0), sprite, start));
    }
}

/// Sends each idle colonist to the next few trees in turn, and then to the store.
fn give_errands(
    mut commands: Commands,
    colonists: Query<(Entity, Option<&Errands>), With<Colonist>>,
    trees: Query<Entity, With<Tree>>,
    store: Single<Entity, With<Store>>,
    mut next_tree: Local<usize>,
) {
    for (colonist, errands) in &colonists {
        if errands.is_none_or(Errands::is_done) {
            let trip: Vec<Entity> =
                trees.iter().cycle().skip(*next_tree).take(TREES_PER_TRIP).collect();
            *next_tree = (*next_tree + 1) % trees.count();
            commands.entity(colonist).insert(Errands::new(trip).ending_at(*store));
        }
    }
}

/// Shrinks a tree when a colonist reaches it, and swells the store when one brings wood.
fn show_arrivals(
    mut arrivals: MessageReader<Arrived>,
    mut colonists: Query<&mut Colonist>,
    mut places: Query<(&mut Transform, Has<Tree>)>,
) {
    for arrived in arrivals.read() {
        if let Target::Entity(place) = arrived.target
            && let Ok((mut transform, is_tree)) = places.get_mut(place)
            && let Ok(mut colonist) = colonists.get_mut(arrived.agent)
        {
            if is_tree {
                transform.scale = Vec3::splat(0.2);
            } else if colonist.has_wood {
                transform.scale = Vec3::splat(1.4);
            }
            colonist.has_wood = is_tree;
        }
    }
}

/// Eases the trees and the store back to their usual size.
fn restore_sizes(time: Res<Time>, mut places: Query<&mut Transform, IsPlace>) {
    for mut transform in &mut places {
        transform.scale.smooth_nudge(&Vec3::ONE, 1.0, time.delta_secs());
    }
}

/// Builds a wall block in the clicked cell, or removes the block that is there.
fn toggle_wall(
    mut commands: Commands,
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    grid: Res<NavGrid>,
    walls: Query<(Entity, &Transform), With<Wall>>,
) {
    let (camera, camera_transform) = *camera;
    if buttons.just_pressed(MouseButton::Left)
        && let Some(pixel) = window.cursor_position()
        && let Ok(point) = camera.viewport_to_world_2d(camera_transform, pixel)
    {
        let cell: Cell = grid.cell_at(point.extend(0.0));
        if let Some((wall, _)) =
            walls.iter().find(|(_, block)| grid.cell_at(block.translation) == cell)
        {
            commands.entity(wall).despawn();
        } else {
            commands.spawn(wall_block(grid.middle_of(cell)));
        }
    }
}
