//! One sixtieth of a second.

use std::time::Duration;

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy::ecs::system::{BoxedSystem, RunSystemError};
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
use super::versus::{arrivals, doors, fog, income};
use super::{ending, physics, statistics};
use crate::field::FlowFieldPlugin;
use crate::planner::RoutePlannerPlugin;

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
        app.add_plugins(FlowFieldPlugin::new(PluginSchedule));
        let mut repair = Phase::when(board::is_repairing).then(take_schedule(app));
        app.add_plugins(RoutePlannerPlugin::new(PluginSchedule));
        let mut planning =
            Phase::when(planning::has_work).then(take_schedule(app)).then(planning::replan);
        let mut rest: Vec<Phase> = vec![
            Phase::when(regrouping::is_crowded).then(regrouping::regroup),
            Phase::when(arrivals::is_any_due).then(arrivals::arrive),
            Phase::when(fog::is_lifting).then(fog::lift),
            Phase::when(releasing::is_due)
                .then(waves::start_due_wave)
                .then(releasing::release_creeps),
            Phase::when(restless::is_due).then(restless::age_creeps),
            Phase::when(consequences::is_watching).then(consequences::start_watching),
            Phase::when(crowd::has_creeps).then(crowd::move_creeps),
            Phase::when(crowd::has_arrivals).then(crowd::let_out),
            Phase::when(running::has_raiders).then(running::move_raiders),
            Phase::when(physics::is_any_tumbling).then(physics::tumble),
            Phase::when(powers::may_act)
                .then(powers::find_due)
                .then(powers::leap)
                .then(powers::smash_and_jam),
            Phase::when(fog::lets_weapons_work).then(operating::operate_towers),
            Phase::when(always).then(shot::fly),
            Phase::when(consequences::is_watching).then(consequences::note_effects),
            Phase::when(healing::has_healers).then(healing::heal),
            Phase::when(death::has_dead).then(death::remove_dead),
            Phase::when(cues::is_scripted).then(running::forget_the_gone).then(cues::give_cues),
            Phase::when(waiting::is_any_waiting).then(waiting::retry),
            Phase::when(doors::is_due).then(doors::time_and_shut),
            Phase::when(always).then(ending::end_tick),
            Phase::when(income::is_due).then(income::pay),
            Phase::when(statistics::is_count_due).then(statistics::count_weapons),
        ];
        for phase in [&mut repair, &mut planning].into_iter().chain(&mut rest) {
            for system in &mut phase.systems {
                system.initialize(app.world_mut());
            }
        }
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

/// Systems that run one after another, each with its commands applied before the next.
///
/// In a small game, a `Schedule` and its run conditions would cost more than the systems do.
struct Phase {
    /// If this is false, the systems would change nothing.
    has_work: fn(&World) -> bool,
    systems: Vec<BoxedSystem>,
}

impl Phase {
    fn when(has_work: fn(&World) -> bool) -> Self {
        Self { has_work, systems: Vec::new() }
    }

    fn then<Marker>(mut self, system: impl IntoSystem<(), (), Marker>) -> Self {
        self.systems.push(Box::new(IntoSystem::into_system(system)));
        self
    }

    #[inline]
    fn run(&mut self, world: &mut World) {
        if (self.has_work)(world) {
            for system in &mut self.systems {
                if let Err(RunSystemError::Failed(error)) = system.run((), world) {
                    panic!("{} failed: {error}", system.name());
                }
            }
        }
    }
}

/// The schedule that a plugin adds its systems to.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct PluginSchedule;

/// Takes that schedule out of `app`, as a system that runs it.
fn take_schedule(app: &mut App) -> impl FnMut(&mut World) + use<> {
    let mut schedules = app.world_mut().resource_mut::<Schedules>();
    let mut schedule: Schedule = schedules.remove(PluginSchedule).expect("a plugin has systems");
    schedule.set_executor(SingleThreadedExecutor::new());
    // Two systems that could run in either order would let two machines disagree.
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..default()
    });
    move |world: &mut World| schedule.run(world)
}

const fn always(_: &World) -> bool {
    true
}
