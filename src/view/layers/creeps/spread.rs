//! Where a creep is drawn. Creeps all take the shortest way, so a crowd would be a thin rope in a wide corridor.
//! Each is drawn a little aside, over open ground only. The game itself knows nothing of that.

use bevy::prelude::*;

use crate::field::Graph;
use crate::grid::Cell;
use crate::sim::CreepId;
use crate::view::scatter;

/// The furthest that a creep is drawn from where it is, in cells along each axis.
pub const MAX_SPREAD: f32 = 1.1;
/// A creep is moved aside in this many steps, each shorter than a wall is thick.
const STEPS: u8 = 4;

/// How far a crowd of `count` spreads. A few creeps are drawn just where they are.
pub(super) fn spread_for(count: usize) -> f32 {
    MAX_SPREAD * ((count as f32 - 40.0) / 360.0).clamp(0.0, 1.0)
}

/// Where to draw a creep that stands at `at`. The result changes smoothly as the creep walks.
pub fn drawn_place(id: CreepId, at: Vec2, spread: f32, board: &Graph) -> Vec2 {
    if spread < 0.01 {
        return at;
    }
    let step = (2.0 * scatter(id.0) - 1.0) * spread / f32::from(STEPS);
    let mut place = at;
    for _ in 0..STEPS {
        place += step * openness(place + step, board);
    }
    place
}

/// 1 at half a cell or more from anything solid, falling to 0 a little before it.
fn openness(at: Vec2, board: &Graph) -> f32 {
    let corner = Cell::containing(at - 0.5);
    let weight = (at - 0.5).fract_gl();
    let open = |dx: i32, dy: i32| f32::from(board.is_open(corner.offset(dx, dy)));
    let blend =
        open(0, 0).lerp(open(1, 0), weight.x).lerp(open(0, 1).lerp(open(1, 1), weight.x), weight.y);
    (4.0 * blend - 3.0).max(0.0)
}
