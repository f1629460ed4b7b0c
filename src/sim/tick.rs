//! One sixtieth of a second.

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

use super::combat::{death, healing, operating, shot};
use super::creeps::reactions::Reactions;
use super::creeps::regrouping;
use super::horde::{cues, powers, releasing};
use super::movement::threads::Threads;
use super::movement::{crowd, restless};
use super::orders::{consequences, waiting};
use super::raid::{planning, running};
use super::state::event::Events;
use super::state::{costs, waves};
use super::{ending, physics, statistics};
use crate::field::{FlowFieldPlugin, RepairFields};
use crate::planner::{PlanRoutes, RoutePlannerPlugin};

/// Orders apply between two runs of this schedule, which is why they show at once while paused.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tick;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((FlowFieldPlugin::new(Tick), RoutePlannerPlugin::new(Tick)));
    app.init_resource::<Events>().init_resource::<costs::Stopwatch>().init_resource::<Threads>();
    app.init_resource::<crowd::OnRamps>().init_resource::<crowd::Arrivals>();
    app.init_resource::<powers::DuePowers>().init_resource::<Reactions>();
    app.configure_sets(Tick, RepairFields.before(PlanRoutes));
    app.add_systems(Tick, costs::note_repair.after(RepairFields).before(PlanRoutes));
    app.add_systems(
        Tick,
        (
            planning::replan,
            costs::note_planning,
            regrouping::regroup,
            waves::start_due_wave,
            releasing::release_creeps,
            (restless::age_creeps, powers::find_due, consequences::start_watching).chain(),
            (crowd::move_creeps, crowd::let_out).chain(),
            running::move_raiders,
            physics::tumble,
            (powers::leap, powers::smash_and_jam).chain(),
            operating::operate_towers,
            shot::fly,
            consequences::note_effects,
            healing::heal,
            death::remove_dead,
            running::forget_the_gone,
            cues::give_cues,
            waiting::retry,
            (ending::end_tick, statistics::count_weapons.run_if(statistics::is_count_due)).chain(),
        )
            .chain()
            .after(PlanRoutes),
    );
    app.edit_schedule(Tick, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::default());
        // Two systems that could run in either order would let two machines disagree.
        schedule.set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..default()
        });
    });
}
