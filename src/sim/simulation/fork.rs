//! Copies of a game, to try things on.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex};

use bevy::prelude::*;

use super::Simulation;
use crate::field::FlowFields;
use crate::level::Level;
use crate::sim::movement::threads::Threads;
use crate::sim::snapshot::copy_board;
use crate::sim::state::event::Events;
use crate::sim::state::setup::Setup;
use crate::sim::versus::exchange;
use crate::sim::{GameStatus, Outcome, Position, Tower, Waves};

const UNPOISONED: &str = "nothing panics while it holds the spares";
const HELD: &str = "a fork holds its game until it is dropped";

/// Dropping a fork leaves its `World` for the next, since setting up a world and its systems costs far more than
/// copying a game.
pub struct Fork(Option<Simulation>);

/// What dropped forks have left. A game shares them with all its forks.
#[derive(Clone, Default)]
pub(super) struct Spares(Arc<Mutex<Vec<Simulation>>>);

impl Simulation {
    /// An exact copy, which plays on as this game would. Of a match, it copies only this board.
    pub fn fork(&self) -> Fork {
        let spare: Option<Self> = self.spares.0.lock().expect(UNPOISONED).pop();
        let mut copy: Self = spare.unwrap_or_else(Self::empty);
        copy.spares = self.spares.clone();
        copy.world.insert_resource(self.world.resource::<Setup>().clone());
        copy.world.insert_resource(self.world.resource::<Threads>().clone());
        copy_board(&self.world, &mut copy.world);
        copy.update_queries();
        Fork(Some(copy))
    }

    /// Plays on in `level`, which may differ from the present one only in its par and in the health of its waves.
    pub fn swap_level(&mut self, level: Arc<Level>) {
        self.world.resource_mut::<Setup>().level = level;
    }
}

impl Fork {
    /// Lets a game that is lost go on with all its lives, to see how much more would get through.
    pub fn revive(&mut self) {
        let lives: u32 = self.level().lives;
        let mut status = self.world.resource_mut::<GameStatus>();
        status.outcome = Outcome::Running;
        status.lives = lives;
    }

    /// Has one of [`Level::sends`] come to this board, as if the other side had just bought it.
    pub fn receive(&mut self, send: usize) {
        exchange::receive(&mut self.world, send);
    }

    /// Stops the countdown, so that the next wave comes only if it is sent.
    pub fn hold_next_wave(&mut self) {
        self.world.resource_mut::<Waves>().due = None;
    }
}

impl Deref for Fork {
    type Target = Simulation;

    fn deref(&self) -> &Simulation {
        self.0.as_ref().expect(HELD)
    }
}

impl DerefMut for Fork {
    fn deref_mut(&mut self) -> &mut Simulation {
        self.0.as_mut().expect(HELD)
    }
}

impl Drop for Fork {
    fn drop(&mut self) {
        type InGame = Or<(With<Position>, With<Tower>, With<FlowFields>)>;
        // A world whose tick has panicked is in no state to be used again.
        if std::thread::panicking() {
            return;
        }
        let mut spare: Simulation = self.0.take().expect(HELD);
        let world: &mut World = &mut spare.world;
        for entity in Vec::from_iter(world.query_filtered::<Entity, InGame>().iter(world)) {
            world.despawn(entity);
        }
        world.resource_mut::<Events>().clear();
        world.clear_trackers();
        // A spare that held the list would keep it alive for ever.
        let Spares(spares) = std::mem::take(&mut spare.spares);
        spares.lock().expect(UNPOISONED).push(spare);
    }
}
