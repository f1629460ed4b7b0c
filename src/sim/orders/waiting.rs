//! Builds that wait for creeps to pass.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::history::{Author, Change};
use super::{construction, history};
use crate::sim::state::event::{Event, Events};
use crate::sim::{BuildSite, Refusal};

/// Past this many, a build on a creep is refused. One drag across the largest map makes no more.
pub const MAX_WAITING: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaitingBuild {
    pub site: BuildSite,
    pub author: Author,
}

/// The waiting builds, in the order that they were given.
#[derive(Resource, Clone, Debug, Default, PartialEq, Deref, DerefMut, Serialize, Deserialize)]
pub struct WaitingBuilds(pub Vec<WaitingBuild>);

/// Builds now, or waits if a creep is in the way. Either way, this player's overlapping waiting builds
/// are dropped. A build cannot wait where another player's is waiting.
pub fn build_or_wait(world: &mut World, site: BuildSite, author: Author) -> Result<(), Refusal> {
    let overlaps =
        |other: &WaitingBuild| site.area.cells().any(|cell| other.site.area.contains(cell));
    let is_own = |other: &WaitingBuild| other.author.player == author.player;
    let waiting = world.resource::<WaitingBuilds>();
    let has_room = waiting.len() < MAX_WAITING;
    let is_reserved = waiting.iter().any(|other| overlaps(other) && !is_own(other));
    let change = match construction::build(world, site, author.player) {
        Err(Refusal::Occupied) if is_reserved => return Err(Refusal::Reserved),
        Err(Refusal::Occupied) if has_room => Change::Waiting,
        verdict => verdict?,
    };
    let is_replaced = |other: &mut WaitingBuild| overlaps(other) && is_own(other);
    let replaced =
        Vec::from_iter(world.resource_mut::<WaitingBuilds>().extract_if(.., is_replaced));
    for other in replaced {
        history::end_waiting(world, other.author, None);
    }
    if change == Change::Waiting {
        world.resource_mut::<WaitingBuilds>().push(WaitingBuild { site, author });
    }
    history::remember(world, author, change);
    Ok(())
}

pub fn is_any_waiting(world: &World) -> bool {
    !world.resource::<WaitingBuilds>().is_empty()
}

/// Carries out the waiting builds whose cells have cleared, and drops those that have become impossible.
pub fn retry(world: &mut World) {
    let WaitingBuilds(builds) = std::mem::take(&mut *world.resource_mut::<WaitingBuilds>());
    for build in builds {
        match construction::build(world, build.site, build.author.player) {
            Err(Refusal::Occupied) => world.resource_mut::<WaitingBuilds>().push(build),
            Err(reason) => {
                history::end_waiting(world, build.author, None);
                world
                    .resource_mut::<Events>()
                    .push(Event::GaveUp { player: build.author.player, reason });
            }
            Ok(change) => history::end_waiting(world, build.author, Some(change)),
        }
    }
}
