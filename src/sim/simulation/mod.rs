//! One game, behind an interface that lets others look but change it only by orders and ticks.

mod boards;
mod fork;

use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::TaskPool;

pub use fork::Fork;
use fork::Spares;

use super::creeps::creep_index::CreepIndex;
use super::creeps::glide::Glide;
use super::movement::threads::Threads;
use super::orders::undo_preview::UndoPreview;
use super::orders::waiting::WaitingBuilds;
use super::orders::{construction, history, settings, undo_preview};
use super::snapshot::BoardSnapshot;
use super::state::board;
use super::state::event::{Event, Events};
use super::state::heat::Heat;
use super::state::setup::Setup;
use super::tick::{Costs, Tick};
use super::towers::tower::{Towers, tower};
use super::versus::exchange::exchange;
use super::{
    BuildSite, Capture, Creep, CreepId, GameStatus, Locomotion, Order, Outcome, Position, Raid,
    Refusal, Shot, Side, Snapshot, Statistics, Tower, TowerChange, TowerId, Waves,
};
use crate::field::{FlowFields, Graph, Ground};
use crate::grid::{Area, Cell, Facing};
use crate::level::{Level, Rules, TowerKind, default_facing};
use crate::units::TICKS_PER_SECOND;

/// A game has a Bevy `World` to itself. The screen cannot write to it by accident, two games can run
/// side by side, and a game runs the same with or without a window.
///
/// A match is two of these, one of which holds the other. Orders, ticks, the snapshot and the hash are then those of
/// the whole match, and all else is about the board that it [faces](Self::face).
pub struct Simulation {
    world: World,
    tick: Tick,
    creeps: QueryState<(&'static Creep, &'static Position, &'static Locomotion)>,
    shots: QueryState<(&'static Shot, &'static Position)>,
    spares: Spares,
    /// The other side's board. It has none of its own.
    opposite: Option<Box<Self>>,
}

impl Simulation {
    pub fn new(level: Arc<Level>, seed: u64) -> Self {
        let opening = Snapshot::opening(&level, seed);
        Self::resume(level, opening)
    }

    /// Carries on from a snapshot that was taken with this level.
    pub fn resume(level: Arc<Level>, snapshot: Snapshot) -> Self {
        let opposite = snapshot.second.map(|board| Self::one_board(level.clone(), *board).into());
        Self { opposite, ..Self::one_board(level, snapshot.first) }
    }

    fn one_board(level: Arc<Level>, snapshot: BoardSnapshot) -> Self {
        let mut game = Self::empty();
        game.world.insert_resource(Setup { rules: level.rules.clone(), level });
        snapshot.restore(&mut game.world);
        game.update_queries();
        game
    }

    /// It has the phases of a tick, and no game.
    fn empty() -> Self {
        let mut app = App::empty();
        let tick = Tick::new(&mut app);
        let mut world: World = std::mem::take(app.world_mut());
        Self {
            creeps: world.query(),
            shots: world.query(),
            world,
            tick,
            spares: Spares::default(),
            opposite: None,
        }
    }

    fn update_queries(&mut self) {
        self.creeps.update_archetypes(&self.world);
        self.shots.update_archetypes(&self.world);
    }

    /// Shares a large crowd's work with `pool`, and not with Bevy's `ComputeTaskPool`. The game is the same either way.
    pub fn use_task_pool(&mut self, pool: Arc<TaskPool>) {
        self.world.insert_resource(Threads(Some(pool)));
    }

    /// Runs one tick, unless the game is over.
    pub fn tick(&mut self) {
        self.tick_by(Tick::run);
    }

    /// Likewise, and says how long its parts took.
    pub fn timed_tick(&mut self) -> Costs {
        self.tick_by(Tick::run_timed)
    }

    fn tick_by<T: Default>(&mut self, run: impl FnOnce(&mut Tick, &mut World) -> T) -> T {
        self.clear_events();
        if self.status().outcome != Outcome::Running {
            return T::default();
        }
        let lives: [u32; 2] = Side::BOTH.map(|side| self.board_of(side).status().lives);
        let result: T = self.tick_board(run);
        if let Some(opposite) = &mut self.opposite {
            opposite.tick_board(Tick::run);
            exchange([&mut self.world, &mut opposite.world], lives);
        }
        result
    }

    fn tick_board<T>(&mut self, run: impl FnOnce(&mut Tick, &mut World) -> T) -> T {
        let tick: u64 = self.status().tick;
        let result: T = run(&mut self.tick, &mut self.world);
        // Outside an `App`, nothing else discards the records of removed components.
        if tick.is_multiple_of(TICKS_PER_SECOND.into()) {
            self.world.clear_trackers();
        }
        self.update_queries();
        result
    }

    /// Carries out an order now, or says why not. In a match, the player's number says on which board.
    pub fn order(&mut self, player: u8, order: &Order) -> Result<(), Refusal> {
        if *order == Order::Rebuild {
            return self.rebuild();
        }
        self.clear_events();
        let level: Arc<Level> = self.level().clone();
        let board: &mut Self = self.board_mut(Side::of(player));
        let result = order.apply(&mut board.world, player);
        board.world.resource_mut::<GameStatus>().refill(&level);
        if let Some(opposite) = self.opposite.as_mut().filter(|_| result.is_ok()) {
            exchange([&mut self.world, &mut opposite.world], [0; 2]);
        }
        result
    }

    fn rebuild(&mut self) -> Result<(), Refusal> {
        let level = self.level().clone();
        let description = self.snapshot().describe(&level);
        // For a valid game, only the search for a raider's tour can fail.
        let snapshot =
            Snapshot::rebuild(&description, &level).map_err(|_| Refusal::BlocksRaider)?;
        let (threads, side) = (self.world.resource::<Threads>().clone(), self.side());
        *self = Self::resume(level, snapshot);
        self.face(side);
        self.world.insert_resource(threads);
        Ok(())
    }

    /// What happened in the latest tick or order.
    pub fn events(&self) -> &[Event] {
        self.world.resource::<Events>()
    }

    pub fn snapshot(&self) -> Snapshot {
        self.capture().into_snapshot()
    }

    /// The quick half of a snapshot. The rest can be left to another thread.
    pub fn capture(&self) -> Capture {
        let second = self.opposite.is_some().then(|| &self.board_of(Side::Second).world);
        Capture::take(&self.board_of(Side::First).world, second)
    }

    /// The health that creeps have lost in each cell, in no particular order.
    pub fn heat(&self) -> impl Iterator<Item = (Cell, u64)> {
        self.world.resource::<Heat>().iter().map(|(&cell, &lost)| (cell, lost))
    }

    /// A summary of the game that, unlike the hash, does not depend on how its state is laid out.
    /// So another version can tell whether it has played a replay in the same way.
    pub fn digest(&self) -> u64 {
        let digests = self.boards().map(Self::board_digest);
        digests.reduce(|first, second| mix(&[first, second])).unwrap_or_default()
    }

    fn board_digest(&self) -> u64 {
        let mut sum: u64 = 0;
        let creeps = self.creeps.query_manual(&self.world);
        for (creeps, positions, _) in creeps.contiguous_iter().expect("creeps are kept in tables") {
            for (creep, Position { now, .. }) in creeps.iter().zip(positions) {
                let values = [creep.id.0, creep.health.into(), now.x.0 as u64, now.y.0 as u64];
                sum = sum.wrapping_add(mix(&values));
            }
        }
        for tower in self.towers() {
            sum = sum.wrapping_add(mix(&[tower.id.0, tower.invested, tower.damage_dealt]));
        }
        let &GameStatus { tick, gold, lives, score, .. } = self.status();
        mix(&[tick, gold, lives.into(), score, sum])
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

    pub fn status(&self) -> &GameStatus {
        self.world.resource()
    }

    pub fn waves(&self) -> &Waves {
        self.world.resource()
    }

    pub fn statistics(&self) -> &Statistics {
        self.world.resource()
    }

    pub fn raid(&self) -> &Raid {
        self.world.resource()
    }

    /// A field for each of the level's destinations.
    pub fn fields(&self) -> &FlowFields {
        board::fields(&self.world)
    }

    /// The ground, the pads and the states' numbers, which are the same for every destination.
    pub fn board(&self) -> &Graph {
        self.fields().board()
    }

    /// Every creep, in no particular order.
    pub fn creeps(&self) -> impl Iterator<Item = (&Creep, &Position, &Locomotion)> {
        self.creeps.iter_manual(&self.world)
    }

    pub fn creep_count(&self) -> usize {
        self.world.resource::<CreepIndex>().count()
    }

    pub fn creep_position(&self, id: CreepId) -> Option<&Position> {
        self.world.get(self.world.resource::<CreepIndex>().entity(id)?)
    }

    /// Roughly how far a creep has to go, in the field's units.
    pub fn to_go(&self, id: CreepId) -> Option<u32> {
        let entity = self.world.resource::<CreepIndex>().entity(id)?;
        Some(self.world.get::<Glide>(entity)?.to_go(self.world.get(entity)?))
    }

    /// Every shot in flight, in no particular order.
    pub fn shots(&self) -> impl Iterator<Item = (&Shot, &Position)> {
        self.shots.iter_manual(&self.world)
    }

    /// Every tower, in the order of building.
    pub fn towers(&self) -> impl Iterator<Item = &Tower> {
        self.world.resource::<Towers>().entities().map(|entity| tower(&self.world, entity))
    }

    pub fn tower_count(&self) -> usize {
        self.world.resource::<Towers>().count()
    }

    /// The builds that wait for creeps to pass, in the order that they were given.
    pub fn waiting_builds(&self) -> impl Iterator<Item = BuildSite> {
        self.world.resource::<WaitingBuilds>().iter().map(|build| build.site)
    }

    pub fn undo_preview(&self, player: u8) -> UndoPreview {
        undo_preview::preview(&self.board_of(Side::of(player)).world, player)
    }

    /// A `stroke` for the next click or drag.
    pub fn unused_stroke(&self) -> u32 {
        history::unused_stroke(&self.world)
    }

    pub fn tower_at(&self, cell: Cell) -> Option<&Tower> {
        self.world.get(self.world.resource::<Towers>().at(cell)?)
    }

    pub fn tower(&self, id: TowerId) -> Option<&Tower> {
        self.world.get(self.world.resource::<Towers>().entity(id)?)
    }

    /// The order that makes `change` to whichever tower stands at `cell`, if one does.
    pub fn change_at(&self, cell: Cell, change: TowerChange) -> Option<Order> {
        Some(Order::Change { tower: self.tower_at(cell)?.id, change })
    }

    /// Whether a wall on `area` would have to wait for a creep to pass.
    pub fn is_occupied(&self, area: Area) -> bool {
        construction::is_occupied(&self.world, area)
    }

    /// What selling `tower` would give now.
    pub fn refund(&self, tower: &Tower) -> u64 {
        construction::refund(&self.world, tower.invested)
    }

    /// The verdict on a build that costs `price`, if the destinations' boards were `graphs`. Previews use it to try
    /// several builds on a copy, by the same rule as orders. [`Raid::around`] may still refuse the build.
    pub fn check_site(
        &self,
        graphs: &[&Graph],
        area: Area,
        ground: Ground,
        price: u64,
    ) -> Result<(), Refusal> {
        construction::check_site(&self.world, graphs, area, ground, price)
    }

    /// Whether a catapult could be told to throw at `spot`.
    pub fn can_aim(&self, tower: &Tower, spot: Cell) -> bool {
        settings::can_aim(&self.world, tower, spot)
    }

    /// The way that a tower would face if it were built on `area`, which must be on the board.
    pub fn default_facing(&self, kind: TowerKind, area: Area) -> Facing {
        let level = self.level();
        default_facing(&level.rules[kind], area, self.fields(), &level.lanes, &level.map)
    }
}

#[inline(always)]
fn mix(values: &[u64]) -> u64 {
    let mut sum: u64 = 0;
    for value in values {
        sum = (sum ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }
    sum
}

#[cfg(test)]
impl Simulation {
    pub(super) const fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// A sandbox in which `count` tough creeps of each of four kinds set out over two seconds, in eight streams.
    pub(crate) fn with_streams(count: u32) -> Self {
        let row = |y: usize| match y % 6 {
            3 => format!("S{}E", ".".repeat(38)),
            _ => ".".repeat(40),
        };
        let (map, every) = (Vec::from_iter((0..48).map(row)), 2.0 / f64::from(count));
        let group = |kind: &str| format!("(creep: {kind:?}, count: {count}, every: {every:.8}),");
        let groups = String::from_iter(["walker", "runner", "flyer", "healer"].map(group));
        let text = format!(
            "(format: 1, name: \"Streams\", sandbox: true, map: {map:?}, waves: [(health: 5, groups: [{groups}])])"
        );
        let level = Level::read(&crate::source::Source::new("streams", text)).unwrap();
        let mut game = Self::new(level.into(), 0);
        game.order(0, &Order::SendWave).unwrap();
        game
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::campaign::BuiltInLevel;
    use crate::sim::Order;

    #[derive(Component)]
    struct Poisoned;

    /// It moves them to another table.
    #[test]
    fn a_new_component_on_some_creeps_changes_nothing() {
        let level = Arc::new(BuiltInLevel::named("sandbox").unwrap().load());
        let [mut plain, mut poisoned] = [(); 2].map(|()| Simulation::new(level.clone(), 0));
        let route = Vec::from_iter(level.lanes[0].route(&level.fields));
        for game in [&mut plain, &mut poisoned] {
            for (kind, state) in level.towers.iter().zip(route.iter().step_by(2).skip(1)) {
                let (tower, at) = (
                    level.rules[*kind].name.clone(),
                    level.fields.board().cell(*state).offset(0, 1),
                );
                game.order(0, &Order::place(&tower, at)).ok();
            }
            for _ in 0..8 {
                game.order(0, &Order::SendWave).unwrap();
            }
        }
        for tick in 0..1200 {
            let mut creeps = poisoned.world.query::<(Entity, &Creep)>();
            for (entity, id) in Vec::from_iter(
                creeps.iter(&poisoned.world).map(|(entity, creep)| (entity, creep.id.0)),
            ) {
                match (id + tick / 50) % 3 {
                    0 => poisoned.world.entity_mut(entity).insert(Poisoned),
                    _ => poisoned.world.entity_mut(entity).remove::<Poisoned>(),
                };
            }
            plain.tick();
            poisoned.tick();
        }
        assert!(plain.towers().count() >= 8 && plain.status().kills > 10);
        assert_eq!(poisoned.snapshot(), plain.snapshot());
    }
}
