//! A thousand agents chase the mouse round some walls.
//!
//! Run it with `cargo run --example chase`.

use bevy::prelude::*;
use longway_field::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, NavigationPlugin::default()))
        .insert_resource(NavGrid::new_2d(Size::new(80, 45), 16.0))
        .add_systems(Startup, setup)
        .add_systems(Update, follow_mouse)
        .run();
}

fn setup(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn((Goal(0), Sprite::from_color(Color::WHITE, Vec2::splat(16.0))));
    let size = Vec2::new(32.0, 400.0);
    for (x, y) in [(-320.0, 104.0), (-128.0, -104.0), (128.0, 104.0), (320.0, -104.0)] {
        let sprite = Sprite::from_color(Color::srgb(0.4, 0.5, 0.7), size);
        commands.spawn((Obstacle::new(size), sprite, Transform::from_xyz(x, y, 0.0)));
    }
    for i in 0..1000 {
        let sprite = Sprite::from_color(Color::hsl(i as f32 / 20.0, 0.9, 0.6), Vec2::splat(6.0));
        let at =
            Transform::from_xyz(-620.0 + (i % 25 * 10) as f32, (i / 25 * 10) as f32 - 200.0, 0.0);
        commands.spawn((Agent::new(150.0, 5.0), sprite, at));
    }
}

fn follow_mouse(window: Single<&Window>, mut goal: Single<&mut Transform, With<Goal>>) {
    if let Some(pixel) = window.cursor_position() {
        goal.translation = ((pixel - window.size() / 2.0) * Vec2::new(1.0, -1.0)).extend(1.0);
    }
}
