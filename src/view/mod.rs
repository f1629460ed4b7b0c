//! Runs the game that is on screen, and draws it.
//!
//! The board is one quad with a shader of its own. Everything on it is painted afresh each frame
//! onto the [`canvas`], which is one mesh. So there are two draw calls, whatever the size of the
//! game.

mod active_game;
pub mod atlas;
mod board;
mod bosses;
mod camera;
mod canvas;
mod decor_clock;
mod effects;
mod frame;
mod idle;
mod layers;
mod looks;
mod overlays;
pub mod palette;
mod redraw;
mod scenery;

use bevy::prelude::*;

pub use active_game::{ActiveGame, GameChanged, GameEvent, OrderResolved};
pub use board::Uploaded;
pub use bosses::{BossArrived, Bosses};
pub use camera::BoardCamera;
pub use decor_clock::DecorClock;
pub use effects::Effects;
pub use frame::FrameSet;
pub use idle::IdleTowers;
pub use layers::creeps::{MAX_SPREAD, drawn_place};
pub use layers::heat::heat_marks;
pub use layers::players::PlayerLook;
pub use layers::props::props_of;
pub use layers::tours::BOLD_LEGS;
pub use looks::{CreepLook, PAD_PICTURES, Recoil, TURRET_HEIGHT, TowerLook, TowerPictures};
pub use overlays::Overlays;
pub use redraw::{PictureChanged, Redraw};
pub use scenery::Scenery;

use self::layers::{
    beams, creeps, heat, intent, players, props, routes, script, shots, terrain, tours, towers,
};
use crate::grid::{Area, Facing, Point};
use crate::sim::Position;

pub fn plugin(app: &mut App) {
    app.configure_sets(Update, (FrameSet::Advance, FrameSet::Preview, FrameSet::Draw).chain())
        .add_plugins((
            atlas::plugin,
            board::plugin,
            canvas::plugin,
            camera::plugin,
            active_game::plugin,
            redraw::plugin,
        ))
        .init_resource::<Overlays>()
        .init_resource::<DecorClock>()
        .init_resource::<Effects>()
        .init_resource::<Bosses>()
        .init_resource::<IdleTowers>()
        .add_message::<BossArrived>()
        .add_systems(
            Update,
            (bosses::follow, idle::update).before(canvas::begin).in_set(FrameSet::Draw),
        )
        .add_systems(
            Update,
            // Back to front.
            (
                canvas::begin,
                props::draw,
                terrain::draw,
                towers::draw_belts,
                heat::draw,
                routes::draw_gates,
                routes::draw_routes,
                tours::draw,
                script::draw,
                intent::draw_under,
                towers::draw,
                players::draw_builders,
                beams::draw,
                intent::draw_over,
                creeps::draw,
                shots::draw,
                effects::draw,
                canvas::finish,
            )
                .chain()
                .in_set(FrameSet::Draw),
        );
}

/// A point in the view's units: cells, with `y` downwards as on the board.
pub fn spot(point: Point) -> Vec2 {
    Vec2::new(point.x.cells(), point.y.cells())
}

/// The middle of a cell or an area, on the board or off it.
pub fn middle(area: impl Into<Area>) -> Vec2 {
    let Area { corner, side } = area.into();
    Vec2::new(corner.x as f32, corner.y as f32) + side as f32 / 2.0
}

pub fn heading(facing: Facing) -> Vec2 {
    IVec2::from(facing.direction().offset()).as_vec2()
}

/// Where something is between two ticks.
fn interpolate(position: &Position, between: f32) -> Vec2 {
    spot(position.before).lerp(spot(position.now), between)
}

/// Two numbers from 0 up to 1 that look random, and are always the same for one `seed`.
fn scatter(seed: u64) -> Vec2 {
    let bits = xxhash_rust::xxh3::xxh3_64(&seed.to_le_bytes());
    vec2(f32::from(bits as u16), f32::from((bits >> 16) as u16)) / 65_536.0
}

/// Turns `angle` the short way round, by the share `amount` of what is left.
fn turn_towards(angle: f32, direction: Vec2, amount: f32) -> f32 {
    if direction == Vec2::ZERO {
        angle
    } else {
        angle + Vec2::from_angle(angle).angle_to(direction) * amount.min(1.0)
    }
}
