//! In most ticks a creep just repeats its last step, which is called a glide. Knowing how long a glide
//! lasts lets a hundred thousand creeps move for little more than an addition each.

use std::hint::select_unpredictable;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::field::STRAIGHT;
use crate::grid::Fixed;
use crate::sim::{Creep, Position};

/// The longest glide, in ticks, so that a slow creep's `to_go` keeps up with repair.
const MAX_TICKS: i32 = 30;
/// One of the ticks left in a [`Glide`].
const TICK: u32 = 1 << 16;
/// The pace is counted in this many parts of one of the field's units.
const FINE: u32 = 256;

/// A glide never leaves its cell, so it meets no wall and needs no update to the spatial grid.
///
/// The high half is the ticks left. The low half is the *pace*: how much nearer to an exit each tick brings the
/// creep. As one number, many glides can be counted down in one instruction.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Glide(u32);

impl Glide {
    /// Starts a glide of up to `room` for a creep that has just moved `stride` in a straight line.
    /// `is_measured` says whether the creep's distance to an exit is known, so that `to_go` counts down.
    #[inline]
    pub fn begin(
        creep: &mut Creep,
        position: &Position,
        (stride, room): (Fixed, Fixed),
        (tick, is_measured): (u64, bool),
    ) -> Self {
        let step = position.now - position.before;
        let most = creep.same_speed_for(tick).min(MAX_TICKS as u32);
        // Each limit is a length and the length that a tick uses of it. Only the nearest needs a division.
        let to_the_edge = |Fixed(at): Fixed, Fixed(step): Fixed| {
            let within = at & (Fixed::ONE.0 - 1);
            let gap = if step > 0 { Fixed::ONE.0 - 1 - within } else { within };
            (gap as u32, step.unsigned_abs())
        };
        let limits = [
            (room.0.max(0) as u32, stride.0 as u32),
            to_the_edge(position.now.x, step.x),
            to_the_edge(position.now.y, step.y),
        ];
        let mut nearest = (if stride == Fixed::ZERO { 0 } else { most }, 1);
        for (length, used) in limits {
            let is_nearer =
                u64::from(length) * u64::from(nearest.1) < u64::from(nearest.0) * u64::from(used);
            nearest = select_unpredictable(is_nearer, (length, used), nearest);
        }
        let left = nearest.0 / nearest.1;
        let pace = stride.scaled((u32::from(STRAIGHT) * FINE) as i32, Fixed::ONE.0).0 as u16;
        let glide = Self(left * TICK + if is_measured { pace.into() } else { 0 });
        creep.to_go = creep.to_go.saturating_sub(glide.length());
        glide
    }

    /// Uses up one tick of each glide, and passes on the index of each that was already over.
    #[inline]
    pub fn count_down(glides: &mut [Self], mut is_over: impl FnMut(usize)) {
        for (first, glides) in (0..).step_by(64).zip(glides.chunks_mut(64)) {
            // This loop has no branch, so it becomes vector instructions.
            let mut flags = [0; 64];
            for (flag, glide) in flags.iter_mut().zip(glides) {
                *flag = u8::from(glide.0 < TICK);
                glide.0 -= TICK * u32::from(glide.0 >= TICK);
            }
            let mut over = 0_u64;
            for (shift, &eight) in (0..).step_by(8).zip(flags.as_chunks().0) {
                // The product gathers the lowest bit of each byte into its highest byte.
                over |=
                    (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) << shift;
            }
            while over != 0 {
                is_over(first + over.trailing_zeros() as usize);
                over &= over - 1;
            }
        }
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
        let left = (self.0 / TICK) as i32;
        let end = || position.now + (position.now - position.before) * left;
        left <= MAX_TICKS && end().cell() == position.now.cell()
    }

    fn length(self) -> u32 {
        self.0 / TICK * (self.0 % TICK) / FINE
    }
}
