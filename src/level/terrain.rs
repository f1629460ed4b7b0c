//! The field's costs for mud and conveyors. A cost is a time, so it also sets how fast creeps walk.

use crate::field::{DIAGONAL, Graph, Ground, STRAIGHT};
use crate::grid::{Direction, Facing};

#[derive(Clone, Copy, Debug)]
pub struct Terrain {
    pub mud: Ground,
    belts: [Ground; 4],
}

impl Terrain {
    pub(super) fn register(graph: &mut Graph) -> Self {
        let plain =
            |direction: Direction| if direction <= Direction::North { STRAIGHT } else { DIAGONAL };
        let belt = |facing: Facing| {
            Direction::ALL.map(|direction| {
                let ((dx, dy), (x, y)) = (direction.offset(), facing.direction().offset());
                match dx * x + dy * y {
                    1 => plain(direction) * 3 / 5,
                    0 => plain(direction),
                    _ => plain(direction) * 3,
                }
            })
        };
        Self {
            mud: graph.add_ground(Direction::ALL.map(|direction| 2 * plain(direction))),
            belts: Facing::ALL.map(|facing| graph.add_ground(belt(facing))),
        }
    }

    pub const fn belt(&self, facing: Facing) -> Ground {
        self.belts[facing as usize]
    }

    pub fn is_belt(&self, ground: Ground) -> bool {
        ground != Ground::FLOOR && ground != self.mud && ground != Ground::SOLID
    }

    /// The direction that `ground` runs in, if it is a conveyor.
    pub fn flow(&self, ground: Ground) -> Option<Facing> {
        Facing::ALL.into_iter().find(|&facing| self.belt(facing) == ground)
    }
}
