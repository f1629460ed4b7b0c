//! One game, behind an interface that lets others look but change it only by orders and ticks.

use std::sync::Arc;

use bevy::prelude::*;

use super::creep::Creeps;
use super::crowd::Crowd;
use super::event::{Event, Events};
use super::setup::Setup;
use super::tick::{self, Tick};
use super::tower::Towers;
use super::{
    Creep, CreepId, Gait, Order, Outcome, Position, Raid, Refusal, Shot, Snapshot, Standing, Tower,
    Waves, construction, settings, zone,
};
use crate::field::{FlowField, Graph, Ground};
use crate::grid::{Area, Cell, Facing};
use crate::level::{Level, Rules, TowerKind};

/// A game has a Bevy `World` to itself. The screen cannot write to it by accident, two games can run
/// side by side, and one runs the same with or without a window.
pub struct Simulation {
    world: World,
    creeps: QueryState<(&'static Creep, &'static Position, &'static Gait)>,
    shots: QueryState<(&'static Shot, &'static Position)>,
}

impl Simulation {
    pub fn new(level: Arc<Level>, rules: Arc<Rules>, seed: u64) -> Self {
        let opening = Snapshot::opening(&level, &rules, seed);
        Self::resume(level, rules, opening)
    }

    /// Carries on from a snapshot that was taken with this level and these rules.
    pub fn resume(level: Arc<Level>, rules: Arc<Rules>, snapshot: Snapshot) -> Self {
        let mut app = App::empty();
        app.add_plugins(tick::plugin)
            .init_resource::<Events>()
            .insert_resource(Crowd::new(level.map.size()))
            .insert_resource(Setup { level, rules });
        let mut world = std::mem::take(app.world_mut());
        snapshot.restore(&mut world);
        Self { creeps: world.query(), shots: world.query(), world }
    }

    /// Runs one tick, unless the game is over.
    pub fn tick(&mut self) {
        self.world.resource_mut::<Events>().clear();
        if self.standing().outcome == Outcome::Running {
            self.world.run_schedule(Tick);
            // Outside an `App`, nothing else discards the records of removed components.
            self.world.clear_trackers();
            self.creeps.update_archetypes(&self.world);
            self.shots.update_archetypes(&self.world);
        }
    }

    /// Carries out an order now, or says why not.
    pub fn order(&mut self, player: u8, order: &Order) -> Result<(), Refusal> {
        self.world.resource_mut::<Events>().clear();
        order.apply(&mut self.world, player)
    }

    /// What happened in the latest tick or order.
    pub fn events(&self) -> &[Event] {
        self.world.resource::<Events>()
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::take(self, &self.world)
    }

    pub fn hash(&self) -> u64 {
        self.snapshot().hash()
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.world.resource::<Setup>().level
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.world.resource::<Setup>().rules
    }

    pub fn standing(&self) -> &Standing {
        self.world.resource()
    }

    pub fn waves(&self) -> &Waves {
        self.world.resource()
    }

    pub fn raid(&self) -> &Raid {
        self.world.resource()
    }

    pub fn field(&self) -> &FlowField {
        construction::field(&self.world)
    }

    /// In no particular order.
    pub fn creeps(&self) -> impl Iterator<Item = (&Creep, &Position, &Gait)> {
        self.creeps.iter_manual(&self.world)
    }

    pub fn creep_count(&self) -> usize {
        self.world.resource::<Creeps>().count()
    }

    pub fn creep_position(&self, id: CreepId) -> Option<&Position> {
        self.world.get(self.world.resource::<Creeps>().entity(id)?)
    }

    /// In no particular order.
    pub fn shots(&self) -> impl Iterator<Item = (&Shot, &Position)> {
        self.shots.iter_manual(&self.world)
    }

    /// In the order of building.
    pub fn towers(&self) -> impl Iterator<Item = &Tower> {
        self.world
            .resource::<Towers>()
            .entities()
            .map(|entity| construction::tower(&self.world, entity))
    }

    pub fn tower_at(&self, cell: Cell) -> Option<&Tower> {
        self.world.get(self.world.resource::<Towers>().at(cell)?)
    }

    /// What selling `tower` would give now.
    pub fn refund(&self, tower: &Tower) -> u64 {
        construction::refund(&self.world, tower.invested)
    }

    /// The verdict on a build that costs `price`, if the board were `graph`. Previews use it to try
    /// several builds on a copy, by the very rule that orders face. [`Raid::around`] has the last word.
    pub fn check_site(
        &self,
        graph: &Graph,
        area: Area,
        ground: Ground,
        price: u64,
    ) -> Result<(), Refusal> {
        construction::check_site(&self.world, graph, area, ground, price)
    }

    /// Whether a catapult could be told to throw at `spot`.
    pub fn can_aim(&self, tower: &Tower, spot: Cell) -> bool {
        settings::can_aim(&self.world, tower, spot)
    }

    /// The way that a tower would face if it were built on `area`, which must be on the board.
    pub fn default_facing(&self, kind: TowerKind, area: Area) -> Facing {
        zone::default_facing(&self.rules()[kind], area, self.field(), &self.level().map)
    }
}
