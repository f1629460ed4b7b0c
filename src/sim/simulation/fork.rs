//! Copies of a game, to try things on.

use std::ops::{Deref, DerefMut};

use bevy::prelude::*;

use super::{Simulation, empty_world};
use crate::field::FlowFields;
use crate::sim::movement::threads::Threads;
use crate::sim::snapshot::copy_game;
use crate::sim::state::event::Events;
use crate::sim::state::setup::Setup;
use crate::sim::{Position, Tower};

const UNPOISONED: &str = "nothing panics while it holds the spare worlds";
const HELD: &str = "a fork holds its game until it is dropped";

/// Dropping a fork leaves its `World` for the next, since setting up a world and its schedule costs far more than
/// copying a game.
pub struct Fork(Option<Simulation>);

impl Simulation {
    /// An exact copy, which plays on as this game would.
    pub fn fork(&self) -> Fork {
        let spare: Option<World> = self.spare_worlds.lock().expect(UNPOISONED).pop();
        let mut world: World = spare.unwrap_or_else(empty_world);
        world.insert_resource(self.world.resource::<Setup>().clone());
        world.insert_resource(self.world.resource::<Threads>().clone());
        copy_game(&self.world, &mut world);
        Fork(Some(Self::in_world(world, self.spare_worlds.clone())))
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
        let Simulation { mut world, spare_worlds, .. } = self.0.take().expect(HELD);
        for entity in Vec::from_iter(world.query_filtered::<Entity, InGame>().iter(&world)) {
            world.despawn(entity);
        }
        world.resource_mut::<Events>().clear();
        world.clear_trackers();
        spare_worlds.lock().expect(UNPOISONED).push(world);
    }
}
