//! The part of checking a snapshot that concerns what moves: creeps and shots.

use super::board::BoardSnapshot;
use super::validate::MAX_TICKS;
use crate::field::Graph;
use crate::grid::{Area, Cell, Fixed, Point};
use crate::level::{BOUNTY_FACTORS, Lane, Level, MAX_SIDE, Rules, Tile};
use crate::sim::combat::death::MAX_CREEPS_WITH_YOUNG;
use crate::sim::creeps::creep_index::CreepParts;
use crate::sim::creeps::glide::Glide;
use crate::sim::creeps::walk::{MAX_LANE_OFFSET, Walk};
use crate::sim::physics::TOP_SPEED;
use crate::sim::state::validation::require;
use crate::sim::{Air, Locomotion, Owner, Tumble};
use crate::weapons::MAX_SLOW;

/// Longer than a tick's step for the fastest creep that rules allow, along a belt.
const MAX_STEP: Fixed = Fixed::ratio(10, 1);
/// A shell is aimed ahead of its target, so it may land this far beyond the largest map.
const MAX_SHOT_DISTANCE: Fixed = Fixed::ratio(3 * MAX_SIDE as i32, 1);
/// These bound the longest throw that rules allow, and keep its height from overflowing.
const MAX_FLIGHT: u32 = 2048;
const MAX_RISE_SPEED: Fixed = Fixed::ratio(4, 1);
const MAX_HEIGHT: Fixed = Fixed::ratio(4096, 1);

/// What creeps are checked against.
struct CreepValidator<'a> {
    graph: &'a Graph,
    level: &'a Level,
    /// For each destination and each state, whether the one can be reached from the other.
    reaches_exit: Vec<Vec<bool>>,
}

impl BoardSnapshot {
    pub(super) fn validate_creeps(&self, graphs: &[Graph], level: &Level) -> Result<(), String> {
        let board = CreepValidator {
            graph: &graphs[0],
            level,
            reaches_exit: graphs.iter().map(Graph::flood).collect(),
        };
        let has_route = |lane: &Lane| {
            board.reaches_exit[lane.destination.index()][lane.start(board.graph).index()]
        };
        require(level.lanes.iter().all(has_route), "the towers cut a spawn off from its exit")?;
        require(self.creeps.len() <= MAX_CREEPS_WITH_YOUNG, "there are too many creeps")?;
        let is_in_order = self.creeps.is_sorted_by(|a, b| a.0.id < b.0.id)
            && self.creeps.last().is_none_or(|last| last.0.id.0 <= self.creeps_released);
        require(is_in_order, "a creep's id is not its own")?;
        for parts in &self.creeps {
            self.validate_creep(parts, &board, &level.rules)
                .map_err(|cause| format!("creep {}: {cause}", parts.0.id.0))?;
        }
        let raiders =
            self.creeps.iter().filter(|parts| matches!(parts.2, Locomotion::Raiding { .. }));
        let plans = self.raid.plans().filter(|(owner, _)| matches!(owner, Owner::Raider(_)));
        Ok(require(raiders.count() == plans.count(), "a plan has no raider")?)
    }

    fn validate_creep(
        &self,
        (creep, position, locomotion, glide, record): &CreepParts,
        board: &CreepValidator,
        rules: &Rules,
    ) -> Result<(), &'static str> {
        let kind = rules.creep(creep.kind).ok_or("its kind is unknown")?;
        require((1..=creep.full_health).contains(&creep.health), "its health is out of range")?;
        require(
            f64::from(record.payout.bounty) <= 1000.0 * BOUNTY_FACTORS.end(),
            "its bounty is out of range",
        )?;
        require(creep.slow <= MAX_SLOW && creep.hindered <= MAX_TICKS, "it is held up too much")?;
        require(
            board.contains(position.now) && board.contains(position.before),
            "it is off the map",
        )?;
        require(is_within(position.now - position.before, MAX_STEP), "it is too fast")?;
        require(glide.stays_in_cell(position), "it glides out of its cell")?;
        require(
            !kind.flies || locomotion.is_flying() || kind.raids.is_some(),
            "it does not move as its kind does",
        )?;
        let (graph, here) = (board.graph, position.now.cell());
        match locomotion {
            Locomotion::Walking(walk) => {
                board.validate_walk(walk)?;
                let is_next_step = graph.cell(walk.state) == walk.goal.cell()
                    && Area::from(here).grown().contains(walk.goal.cell());
                require(is_next_step, "it is stepping to a distant cell")?;
                require(graph.is_open(here), "it is in a wall")?;
            }
            Locomotion::Flying { goal } => {
                require(board.contains(*goal), "it is flying off the map")?
            }
            Locomotion::Raiding { to, .. } => {
                let plan = self.raid.plan(Owner::Raider(creep.id));
                let has_plan =
                    plan.is_some_and(|plan| plan.kind == creep.kind && plan.route.start == *to);
                require(has_plan && *glide == Glide::default(), "it has no plan")?;
                let there = graph.cell(*to);
                let swept = [here, there, Cell::new(here.x, there.y), Cell::new(there.x, here.y)];
                let is_clear = Area::from(here).grown().contains(there)
                    && swept.into_iter().all(|cell| graph.is_open(cell));
                require(is_clear, "its step is not clear")?;
            }
            Locomotion::Tumbling(tumble) => {
                require(*glide == Glide::default(), "it glides while off its feet")?;
                board.validate_tumble(tumble, here)?;
            }
        }
        let footing = locomotion.destination().zip(locomotion.footing(graph, position));
        let has_way_out = footing.is_none_or(|(destination, state)| {
            board.reaches_exit[destination.index()][state.index()]
        });
        require(has_way_out, "it has no way out")
    }

    pub(super) fn validate_shots(&self, rules: &Rules) -> Result<(), &'static str> {
        require(self.shots.is_sorted_by(|a, b| a.0.id() < b.0.id()), "its number is not its own")?;
        for (shot, position) in &self.shots {
            require(shot.projectile(rules).is_some(), "no tower fires it")?;
            let points = [shot.aim, position.now, position.before];
            let is_in_range = points.into_iter().all(|point| is_within(point, MAX_SHOT_DISTANCE));
            require(is_in_range && shot.age <= MAX_TICKS, "a figure is out of range")?;
        }
        Ok(())
    }
}

impl CreepValidator<'_> {
    fn contains(&self, point: Point) -> bool {
        self.graph.size().contains(point.cell())
    }

    fn validate_walk(&self, walk: &Walk) -> Result<(), &'static str> {
        let is_on_board = self.graph.is_on_board(walk.state)
            && self.graph.is_on_board(walk.origin)
            && self.contains(walk.goal);
        require(is_on_board, "it is walking off the map")?;
        require(walk.destination.index() < self.reaches_exit.len(), "its destination is unknown")?;
        require(is_within(walk.lane.offset(), MAX_LANE_OFFSET), "its lane is too wide")
    }

    fn validate_tumble(&self, tumble: &Tumble, here: Cell) -> Result<(), &'static str> {
        self.validate_walk(&tumble.walk)?;
        let footing = self.graph.cell(tumble.walk.state);
        let Some(air) = &tumble.air else {
            require(is_within(tumble.velocity, TOP_SPEED), "it slides too fast")?;
            return require(footing == here && self.graph.is_open(here), "it slides in a wall");
        };
        let can_land = self.graph.is_open(footing) || self.level.map.tile(footing) == Tile::Pit;
        require(footing == air.landing.cell() && can_land, "it is bound for a wall")?;
        require(is_within(tumble.velocity, Fixed::ONE) && is_in_range(air), "it is thrown too far")
    }
}

fn is_in_range(air: &Air) -> bool {
    (1..=MAX_FLIGHT).contains(&air.left)
        && (-MAX_RISE_SPEED..=MAX_RISE_SPEED).contains(&air.rise)
        && (-MAX_HEIGHT..=MAX_HEIGHT).contains(&air.height)
        && (Fixed::ZERO..=MAX_SHOT_DISTANCE).contains(&air.splash)
}

/// Checks each axis separately, so that nothing is squared before it is known to be small.
fn is_within(vector: Point, limit: Fixed) -> bool {
    (-limit..=limit).contains(&vector.x) && (-limit..=limit).contains(&vector.y)
}
