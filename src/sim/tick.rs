//! One sixtieth of a second.

use std::time::Duration;

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy::ecs::system::ScheduleSystem;
use bevy::platform::time::Instant;
use bevy::prelude::*;

use super::combat::{death, healing, operating, shot};
use super::creeps::regrouping;
use super::horde::{cues, powers, releasing};
use super::movement::threads::Threads;
use super::movement::{crowd, restless};
use super::orders::{consequences, waiting};
use super::raid::{planning, running};
use super::state::event::Events;
use super::state::{board, waves};
use super::{Shot, ending, physics, statistics};
use crate::field::FlowFieldPlugin;
use crate::planner::{PlanRoutes, RoutePlannerPlugin};

/// The phases of a tick, in order. Orders apply between two ticks, which is why they show at once while paused.
pub(super) struct Tick {
    repair: Phase,
    planning: Phase,
    rest: Vec<Phase>,
}

/// How long the parts of a tick took. This is for display: nothing in the game reads it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Costs {
    /// The whole tick, including `repair` and `planner`.
    pub tick: Duration,
    pub repair: Duration,
    pub planner: Duration,
}

impl Tick {
    /// Also gives `app` the resources that are no part of a game's state.
    pub fn new(app: &mut App) -> Self {
        app.init_resource::<Events>().init_resource::<Threads>();
        app.init_resource::<powers::DuePowers>();
        app.add_plugins(FlowFieldPlugin::new(Unfinished));
        let repair = Phase::take(app, board::is_repairing);
        app.add_plugins(RoutePlannerPlugin::new(Unfinished));
        let planning = Phase::new(app, planning::has_work, planning::replan.after(PlanRoutes));
        let rest: Vec<Phase> = vec![
            Phase::new(app, regrouping::is_crowded, regrouping::regroup),
            Phase::new(app, releasing::is_due, (waves::start_due_wave, releasing::release_creeps)),
            Phase::new(app, restless::is_due, restless::age_creeps),
            Phase::new(app, consequences::is_watching, consequences::start_watching),
            Phase::new(app, crowd::has_creeps, crowd::move_creeps),
            Phase::new(app, crowd::has_arrivals, crowd::let_out),
            Phase::new(app, running::has_raiders, running::move_raiders),
            Phase::new(app, physics::is_any_tumbling, physics::tumble),
            Phase::new(
                app,
                powers::may_act,
                (powers::find_due, powers::leap, powers::smash_and_jam),
            ),
            Phase::new(
                app,
                always,
                (operating::operate_towers, shot::fly.run_if(any_with_component::<Shot>)),
            ),
            Phase::new(app, consequences::is_watching, consequences::note_effects),
            Phase::new(app, healing::has_healers, healing::heal),
            Phase::new(app, death::has_dead, death::remove_dead),
            Phase::new(app, cues::is_scripted, (running::forget_the_gone, cues::give_cues)),
            Phase::new(app, waiting::is_any_waiting, waiting::retry),
            Phase::new(app, always, ending::end_tick),
            Phase::new(app, statistics::is_count_due, statistics::count_weapons),
        ];
        Self { repair, planning, rest }
    }

    pub fn run(&mut self, world: &mut World) {
        self.repair.run(world);
        self.planning.run(world);
        self.run_rest(world);
    }

    pub fn run_timed(&mut self, world: &mut World) -> Costs {
        let began = Instant::now();
        self.repair.run(world);
        let repair: Duration = began.elapsed();
        self.planning.run(world);
        let planner: Duration = began.elapsed() - repair;
        self.run_rest(world);
        Costs { tick: began.elapsed(), repair, planner }
    }

    fn run_rest(&mut self, world: &mut World) {
        for phase in &mut self.rest {
            phase.run(world);
        }
    }
}

/// Most phases have nothing to do in most ticks, and in a small game the cost of finding that out is most of the tick.
/// So each has a plain function for it, which costs a fraction of what a run condition does.
struct Phase {
    /// If this is false, the schedule would change nothing.
    has_work: fn(&World) -> bool,
    schedule: Schedule,
}

/// The schedule of the phase that is being put together.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Unfinished;

impl Phase {
    fn new<Marker>(
        app: &mut App,
        has_work: fn(&World) -> bool,
        systems: impl IntoScheduleConfigs<ScheduleSystem, Marker>,
    ) -> Self {
        Self::take(app.add_systems(Unfinished, systems.chain()), has_work)
    }

    fn take(app: &mut App, has_work: fn(&World) -> bool) -> Self {
        let mut schedules = app.world_mut().resource_mut::<Schedules>();
        let mut schedule: Schedule = schedules.remove(Unfinished).expect("a phase has systems");
        schedule.set_executor(SingleThreadedExecutor::new());
        // Two systems that could run in either order would let two machines disagree.
        schedule.set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..default()
        });
        Self { has_work, schedule }
    }

    fn run(&mut self, world: &mut World) {
        if (self.has_work)(world) {
            self.schedule.run(world);
        }
    }
}

const fn always(_: &World) -> bool {
    true
}
