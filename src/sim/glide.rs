//! In most ticks a creep just repeats its last step, which is called a glide. Knowing how long a glide
//! lasts lets a hundred thousand creeps move for little more than an addition each.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Creep, Position};
use crate::field::STRAIGHT;
use crate::grid::Fixed;

/// The longest glide, in ticks, so that a slow creep's `to_go` keeps up with repair.
const LONGEST: i32 = 30;
/// `pace` is counted in this many parts of one of the field's units.
const FINE: u32 = 256;

/// A glide never leaves its cell, so it meets no wall and needs no update to the spatial grid.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Glide {
    /// The ticks left in the glide.
    left: u8,
    /// How much nearer to an exit each tick brings the creep.
    pace: u16,
}

impl Glide {
    /// Starts a glide of up to `room` for a creep that has just moved `stride` in a straight line.
    /// `is_measured` says whether the creep's distance to an exit is known, so that `to_go` counts down.
    pub fn begin(
        creep: &mut Creep,
        position: &Position,
        (stride, room): (Fixed, Fixed),
        (tick, is_measured): (u64, bool),
    ) -> Self {
        let step = position.now - position.before;
        let in_cell = |at: Fixed, step: Fixed| {
            let within = at.0 & (Fixed::ONE.0 - 1);
            let gap = if step.0 > 0 { Fixed::ONE.0 - 1 - within } else { within };
            gap.checked_div(step.0.abs()).unwrap_or(LONGEST)
        };
        let left = (room.0.checked_div(stride.0).unwrap_or(0))
            .min(in_cell(position.now.x, step.x))
            .min(in_cell(position.now.y, step.y))
            .min(creep.same_speed_for(tick).min(LONGEST as u32) as i32);
        let pace = stride.scaled((u32::from(STRAIGHT) * FINE) as i32, Fixed::ONE.0).0 as u16;
        let glide = Self { left: left.max(0) as u8, pace: if is_measured { pace } else { 0 } };
        creep.to_go = creep.to_go.saturating_sub(glide.length());
        glide
    }

    /// Uses up one tick of the glide, or returns false if the glide is over.
    #[inline]
    pub fn goes_on(&mut self) -> bool {
        let goes_on = self.left > 0;
        self.left -= u8::from(goes_on);
        goes_on
    }

    /// Ends the glide early, because the creep or the ground has changed.
    pub fn halt(&mut self, creep: &mut Creep) {
        creep.to_go = self.to_go(creep);
        *self = Self::default();
    }

    /// Roughly how far the creep has to go, in the field's units.
    pub fn to_go(self, creep: &Creep) -> u32 {
        creep.to_go.saturating_add(self.length())
    }

    /// Whether repeating the last step until the glide ends keeps the creep in its cell.
    pub fn stays_in_cell(self, position: &Position) -> bool {
        let end = position.now + (position.now - position.before) * self.left.into();
        end.cell() == position.now.cell()
    }

    fn length(self) -> u32 {
        u32::from(self.left) * u32::from(self.pace) / FINE
    }
}
