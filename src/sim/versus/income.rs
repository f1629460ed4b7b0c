//! Paying a side its income, and noting how it stands.

use bevy::prelude::*;

use crate::level::Versus;
use crate::sim::state::event::{Event, Events};
use crate::sim::state::setup::Setup;
use crate::sim::{Contest, GameStatus, Sample, Tower};

pub fn is_due(world: &World) -> bool {
    let Some(versus) = &world.resource::<Setup>().level.versus else { return false };
    let now: u64 = world.resource::<GameStatus>().tick;
    is_payday(versus, now) || now.is_multiple_of(Sample::EVERY)
}

pub fn pay(
    (mut status, mut contest): (ResMut<GameStatus>, ResMut<Contest>),
    mut events: ResMut<Events>,
    towers: Query<&Tower>,
    setup: Res<Setup>,
) {
    let Some(versus) = &setup.level.versus else { return };
    if is_payday(versus, status.tick) {
        status.earn(contest.income as i64);
        events.push(Event::Paid { gold: contest.income });
    }
    if status.tick.is_multiple_of(Sample::EVERY) {
        let invested: u64 = towers.iter().map(|tower| tower.invested).sum();
        let sample: Sample = contest.sample(status.lives, invested, &versus.sends);
        contest.samples.push(sample);
    }
}

fn is_payday(versus: &Versus, now: u64) -> bool {
    now.is_multiple_of(versus.payday.0.into())
}
