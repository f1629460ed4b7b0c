//! Moving some of the crowd by one tick, on any thread.

use std::ops::Range;

use bevy::prelude::*;
use prefetch_index::prefetch_index;

use super::stepping::{Decision, Stepper, StraightMove};
use crate::grid::{Cell, Fixed};
use crate::level::Tile;
use crate::sim::creeps::glide::Glide;
use crate::sim::creeps::least_to_go::LeastToGo;
use crate::sim::creeps::reactions::Reactions;
use crate::sim::creeps::spatial_grid::Crossing;
use crate::sim::state::event::Events;
use crate::sim::{Creep, Locomotion, Position};

/// A crowd of up to this many creeps is moved on the game's own thread. A larger one is shared out in chunks of
/// this size, which are worth waking a thread for.
pub const CREEPS_IN_A_CHUNK: usize = 40 * BATCH;
/// Creeps are moved this many at a time, so that each stage finds them still in the cache.
const BATCH: usize = 512;
/// While one creep decides, the one that is due this many turns later is fetched into the cache.
const PREFETCH_DISTANCE: usize = 16;
const POSITIONS_IN_A_CACHE_LINE: usize = 64 / size_of::<Position>();

/// Some rows of a table of creeps.
pub struct CreepChunk<'a> {
    pub entities: &'a [Entity],
    pub creeps: &'a mut [Creep],
    pub positions: &'a mut [Position],
    pub locomotions: &'a mut [Locomotion],
    pub glides: &'a mut [Glide],
}

/// What the moves of a [`CreepChunk`] have led to.
#[derive(Default)]
pub struct Moves {
    pub crossings: Vec<Crossing>,
    pub on_ramps: Vec<Entity>,
    pub arrivals: Vec<Entity>,
    pub events: Events,
    pub reactions: Reactions,
    /// The rows of the creeps whose glide is over.
    due: Vec<usize>,
    batch: Batch,
}

/// What the stages of a batch hand on, by row.
#[derive(Default)]
struct Batch {
    /// Each with the gap that it leaves to its goal.
    straight_moves: Vec<(usize, StraightMove, Fixed)>,
    /// The creeps that have stepped and are still on the board, each with the cell that it set out from.
    stepped: Vec<(usize, Cell)>,
}

impl CreepChunk<'_> {
    pub fn split(self) -> impl ExactSizeIterator<Item = Self> {
        let size = CREEPS_IN_A_CHUNK;
        let bodies = self.creeps.chunks_mut(size).zip(self.positions.chunks_mut(size));
        let motions = self.locomotions.chunks_mut(size).zip(self.glides.chunks_mut(size));
        let columns = self.entities.chunks(size).zip(bodies.zip(motions));
        columns.map(|(entities, ((creeps, positions), (locomotions, glides)))| Self {
            entities,
            creeps,
            positions,
            locomotions,
            glides,
        })
    }

    pub fn advance(mut self, mut stepper: Stepper, least_to_go: &LeastToGo, moves: &mut Moves) {
        moves.due.clear();
        Glide::count_down(self.glides, |row| moves.due.push(row));
        let mut due_range = 0..0;
        for first in (0..self.entities.len()).step_by(BATCH) {
            let end = self.entities.len().min(first + BATCH);
            due_range = due_range.end..moves.due.partition_point(|&row| row < end);
            self.glide(first..end);
            self.decide(due_range.clone(), &mut stepper, moves);
            self.move_straight(&mut moves.batch, &stepper);
            self.report(&stepper, least_to_go, moves);
        }
        moves.events = stepper.events;
        moves.reactions = stepper.reactions;
    }

    /// Which glides end in a tick is unpredictable, so every creep repeats its step, with no branch.
    #[inline(never)]
    fn glide(&mut self, rows: Range<usize>) {
        for Position { now, before } in &mut self.positions[rows] {
            let step = *now - *before;
            *before = *now;
            *now = *now + step;
        }
    }

    /// A large crowd does not fit in the cache, so the time that decisions take is used to fetch what comes next.
    #[inline(always)]
    fn prefetch(&self, row: usize, later_row: usize) {
        prefetch_index(&*self.creeps, later_row);
        prefetch_index(&*self.locomotions, later_row);
        prefetch_index(self.entities, later_row);
        // The creeps that are due lie a few rows apart, so together they fetch most of the next batch.
        for line in 0..3 {
            prefetch_index(&*self.positions, row + BATCH + line * POSITIONS_IN_A_CACHE_LINE);
        }
    }

    /// Decides for the rows in `moves.due[due_range]`.
    #[inline(never)]
    fn decide(&mut self, due_range: Range<usize>, stepper: &mut Stepper, moves: &mut Moves) {
        let Moves { due, batch, arrivals, .. } = moves;
        for index in due_range {
            let row = due[index];
            self.prefetch(row, *due.get(index + PREFETCH_DISTANCE).unwrap_or(&row));
            let position = &mut self.positions[row];
            position.now = position.before;
            let from = position.now.cell();
            match stepper.decide(&mut self.creeps[row], position, &mut self.locomotions[row]) {
                Decision::Straight(straight) => {
                    batch.straight_moves.push((row, straight, Fixed::ZERO));
                }
                Decision::Done => self.glides[row] = Glide::default(),
                Decision::Out => {
                    arrivals.push(self.entities[row]);
                    continue;
                }
            }
            batch.stepped.push((row, from));
        }
    }

    /// Each loop is short, so that the processor can look several creeps ahead.
    #[inline(never)]
    fn move_straight(&mut self, batch: &mut Batch, stepper: &Stepper) {
        for (row, straight, _) in &batch.straight_moves {
            self.positions[*row].now.advance(straight.goal, straight.stride);
        }
        for (row, straight, gap) in &mut batch.straight_moves {
            *gap = self.positions[*row].now.distance(straight.goal);
        }
        let board = stepper.fields.board();
        for (row, straight, gap) in batch.straight_moves.drain(..) {
            let mover = (&mut self.creeps[row], &self.positions[row]);
            self.glides[row] = straight.glide_on(mover, gap, board, stepper.tick);
        }
    }

    #[inline(never)]
    fn report(&self, stepper: &Stepper, least_to_go: &LeastToGo, moves: &mut Moves) {
        for (row, from) in moves.batch.stepped.drain(..) {
            let (entity, to) = (self.entities[row], self.positions[row].now.cell());
            let (to_go, has_crossed) = (self.creeps[row].to_go, to != from);
            least_to_go.lower(to, to_go);
            // About half the steps cross, so a branch here would be mispredicted.
            let count = moves.crossings.len() + usize::from(has_crossed);
            moves.crossings.push(Crossing { entity, to, to_go });
            moves.crossings.truncate(count);
            if stepper.setup.level.map.tile(to) == Tile::Ramp && has_crossed {
                moves.on_ramps.push(entity);
            }
        }
    }
}
