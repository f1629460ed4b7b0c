//! Crowds in a Bevy app: a [`NavGrid`], and [`Obstacle`]s, [`Goal`]s and [`Agent`]s that follow their entities.

mod agent;
mod destinations;
#[cfg(feature = "tours")]
mod errands;
#[cfg(feature = "gizmos")]
mod gizmos;
mod nav_grid;
mod obstacle;
mod target;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};

pub use agent::{Agent, Arrived, Motion};
#[cfg(feature = "tours")]
pub use errands::Errands;
#[cfg(feature = "gizmos")]
pub use gizmos::{NavigationGizmos, NavigationGizmosPlugin};
pub use nav_grid::NavGrid;
pub use obstacle::Obstacle;
pub use target::{Goal, Target};

/// Keeps the [`NavGrid`] resource in step with the obstacles and the goals, and moves the agents. Agents stand while
/// there is no grid. It runs in `Update` by default, and needs Bevy's `Time`.
pub struct NavigationPlugin {
    schedule: InternedScheduleLabel,
}

impl NavigationPlugin {
    /// Runs in `schedule`, such as `FixedUpdate`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for NavigationPlugin {
    fn default() -> Self {
        Self::new(Update)
    }
}

/// The set in which the plugin runs. Order your own systems against it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Navigate;

impl Plugin for NavigationPlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            obstacle::lay_obstacles,
            #[cfg(feature = "tours")]
            errands::run_errands,
            destinations::keep_fields,
            // This needs the board for each agent's size, which `keep_fields` makes.
            #[cfg(feature = "tours")]
            errands::plan_errands,
            agent::move_agents,
        );
        app.add_message::<Arrived>().add_systems(
            self.schedule,
            (
                systems.chain().run_if(resource_exists::<NavGrid>),
                agent::stop_agents.run_if(resource_removed::<NavGrid>),
            )
                .chain()
                .in_set(Navigate),
        );
        #[cfg(feature = "reflect")]
        app.register_type::<Agent>()
            .register_type::<Goal>()
            .register_type::<Motion>()
            .register_type::<NavGrid>()
            .register_type::<Obstacle>();
        #[cfg(all(feature = "reflect", feature = "tours"))]
        app.register_type::<Errands>();
    }
}
