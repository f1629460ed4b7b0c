//! Runs repair as part of a Bevy schedule.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};

use super::{FlowField, FlowFields};

/// Gives each [`FlowField`] and each [`FlowFields`] one tick of repair whenever the chosen schedule runs.
pub struct FlowFieldPlugin {
    schedule: InternedScheduleLabel,
}

impl FlowFieldPlugin {
    /// Repairs fields in `schedule`, usually `FixedUpdate`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

/// The set in which fields are repaired. Order whatever reads them against it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct RepairFields;

impl Plugin for FlowFieldPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(self.schedule, repair_fields.in_set(RepairFields));
    }
}

fn repair_fields(mut fields: Query<&mut FlowField>, mut sets: Query<&mut FlowFields>) {
    for mut set in &mut sets {
        if set.is_repairing() {
            set.repair();
        }
    }
    for mut field in &mut fields {
        if field.is_repairing() {
            field.repair();
        }
    }
}
