//! Builds that wait for creeps to pass.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Refusal;
use super::construction::{self, BuildSite};
use super::event::{Event, Events};
use super::history::{self, Author, Change};

/// Past this many, a build on a creep is refused. One drag across the largest map makes no more.
pub(super) const MOST_WAITING: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct WaitingBuild {
    pub site: BuildSite,
    pub author: Author,
}

/// The waiting builds, in the order that they were given.
#[derive(Resource, Clone, Debug, Default, PartialEq, Deref, DerefMut, Serialize, Deserialize)]
pub(super) struct WaitingBuilds(pub Vec<WaitingBuild>);

/// Builds now, or waits if a creep is in the way. Either way, overlapping waiting builds are dropped.
pub(super) fn build_or_wait(
    world: &mut World,
    site: BuildSite,
    author: Author,
) -> Result<(), Refusal> {
    let has_room = world.resource::<WaitingBuilds>().len() < MOST_WAITING;
    let change = match construction::build(world, site) {
        Err(Refusal::Occupied) if has_room => Change::Waiting,
        verdict => verdict?,
    };
    let overlaps =
        |other: &mut WaitingBuild| site.area.cells().any(|cell| other.site.area.contains(cell));
    let replaced = Vec::from_iter(world.resource_mut::<WaitingBuilds>().extract_if(.., overlaps));
    for other in replaced {
        history::forget_waiting(world, other.author);
    }
    if change == Change::Waiting {
        world.resource_mut::<WaitingBuilds>().push(WaitingBuild { site, author });
    }
    history::remember(world, author, change);
    Ok(())
}

/// Carries out the waiting builds whose cells have cleared, and drops those that have become impossible.
pub(super) fn retry(world: &mut World) {
    if world.resource::<WaitingBuilds>().is_empty() {
        return;
    }
    let WaitingBuilds(builds) = std::mem::take(&mut *world.resource_mut::<WaitingBuilds>());
    for build in builds {
        match construction::build(world, build.site) {
            Err(Refusal::Occupied) => world.resource_mut::<WaitingBuilds>().push(build),
            Err(reason) => {
                history::forget_waiting(world, build.author);
                world.resource_mut::<Events>().push(Event::GaveUp { reason });
            }
            Ok(change) => {
                history::forget_waiting(world, build.author);
                history::remember(world, build.author, change);
            }
        }
    }
}
