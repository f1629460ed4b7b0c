//! A courier uses [`RoutePlannerPlugin`] to collect each parcel (small) before delivering it to the door
//! of the same colour (large), by the shortest tour. When it is back at the depot, it gets new parcels.
//!
//! Run it with `cargo run --example courier`.

use std::collections::VecDeque;

use bevy::prelude::*;
use longway_planner::{
    Link, Objective, PlanRoutes, RoutePlan, RoutePlannerPlugin, RouteRequest, Step, TourProblem,
};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IteratorRandom;

/// The town is a grid of crossings, which are numbered in reading order.
const COLUMNS: usize = 11;
const ROWS: usize = 6;
const DEPOT: usize = 0;
const PARCELS: usize = 6;
/// In pixels, and pixels a second.
const BLOCK: f32 = 100.0;
const SPEED: f32 = 350.0;

#[derive(Component)]
struct Courier;

/// What is left of the courier's tour.
#[derive(Component)]
struct Driving(VecDeque<Step>);

/// The marker of the objective with this number.
#[derive(Component)]
struct Stop(usize);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, RoutePlannerPlugin::new(Update)))
        .add_systems(Startup, setup)
        .add_systems(
            Update,
            (ask_for_a_tour.before(PlanRoutes), (set_out, drive).after(PlanRoutes)),
        )
        .run();
}

fn setup(mut commands: Commands) {
    commands.spawn(Camera2d);
    for Link { from, to, .. } in streets() {
        let size = (crossing(to) - crossing(from)).abs() + 10.0;
        let middle = crossing(from).midpoint(crossing(to));
        commands.spawn((Sprite::from_color(Color::srgb(0.3, 0.33, 0.4), size), at(middle, 0.0)));
    }
    commands.spawn((
        Courier,
        Sprite::from_color(Color::WHITE, Vec2::splat(20.0)),
        at(crossing(DEPOT), 2.0),
    ));
}

fn ask_for_a_tour(
    mut commands: Commands,
    courier: Single<Entity, (With<Courier>, Without<RouteRequest>)>,
    mut round: Local<u64>,
) -> Result {
    *round += 1;
    let places = (1..COLUMNS * ROWS).sample(&mut SmallRng::seed_from_u64(*round), 2 * PARCELS);
    let mut objectives = Vec::new();
    for (number, place) in places.into_iter().enumerate() {
        // Objective 0 collects a parcel and 1 delivers it, 2 collects the next, and so on.
        let is_delivery = number % 2 == 1;
        let after = if is_delivery { vec![number - 1] } else { Vec::new() };
        objectives.push(Objective { after, ..Objective::new(vec![place], 0) });

        let colour = Color::hsl(360.0 * (number / 2) as f32 / PARCELS as f32, 0.8, 0.6);
        let size = Vec2::splat(if is_delivery { 44.0 } else { 24.0 });
        commands.spawn((Stop(number), Sprite::from_color(colour, size), at(crossing(place), 1.0)));
    }
    let problem = TourProblem {
        places: COLUMNS * ROWS,
        starts: vec![DEPOT],
        ends: vec![DEPOT],
        links: streets(),
        objectives,
        energy: None,
    };
    commands.entity(*courier).insert(RouteRequest::new(problem)?);
    Ok(())
}

/// The plan improves a little in each frame. This courier waits until it is proved shortest.
fn set_out(mut commands: Commands, courier: Single<(Entity, &RoutePlan), Without<Driving>>) {
    let (entity, plan) = *courier;
    if let (Some(_), Some(tour)) = (plan.ending, &plan.tour) {
        commands.entity(entity).insert(Driving(tour.steps.iter().copied().collect()));
    }
}

fn drive(
    mut commands: Commands,
    courier: Single<(Entity, &mut Driving, &mut Transform)>,
    stops: Query<(Entity, &Stop)>,
    time: Res<Time>,
) {
    let (entity, mut driving, mut transform) = courier.into_inner();
    match driving.0.front().copied() {
        Some(Step::Start(place) | Step::Go { to: place, .. }) => {
            let goal = crossing(place).extend(transform.translation.z);
            transform.translation =
                transform.translation.move_towards(goal, SPEED * time.delta_secs());
            if transform.translation == goal {
                driving.0.pop_front();
            }
        }
        Some(Step::Do(number)) => {
            for (marker, _) in stops.iter().filter(|(_, stop)| stop.0 == number) {
                commands.entity(marker).despawn();
            }
            driving.0.pop_front();
        }
        None => {
            commands.entity(entity).remove::<(Driving, RouteRequest, RoutePlan)>();
        }
    }
}

fn streets() -> Vec<Link> {
    let across = (0..COLUMNS * ROWS)
        .filter(|place| (place + 1) % COLUMNS > 0)
        .map(|place| Link::new(place, place + 1, 1));
    let down = (0..COLUMNS * (ROWS - 1)).map(|place| Link::new(place, place + COLUMNS, 1));
    across.chain(down).collect()
}

fn crossing(place: usize) -> Vec2 {
    let from_corner = Vec2::new((place % COLUMNS) as f32, (place / COLUMNS) as f32);
    (from_corner - Vec2::new(COLUMNS as f32 - 1.0, ROWS as f32 - 1.0) / 2.0) * BLOCK
}

fn at(position: Vec2, depth: f32) -> Transform {
    Transform::from_translation(position.extend(depth))
}
