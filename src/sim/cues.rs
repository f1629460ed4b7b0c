//! A script's events.

use std::collections::BTreeSet;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::event::{Event, Events};
use super::setup::Setup;
use super::{GameStatus, Raid, Waves};
use crate::level::When;

/// The indexes in `Level::cues` of the cues that have happened.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Cued(pub BTreeSet<usize>);

pub(super) fn give_cues(
    (mut cued, mut waves, mut status): (ResMut<Cued>, ResMut<Waves>, ResMut<GameStatus>),
    mut events: ResMut<Events>,
    (raid, setup): (Res<Raid>, Res<Setup>),
) {
    for (index, cue) in setup.level.cues.iter().enumerate() {
        let is_due = match cue.when {
            When::Done(objective) => raid.done().contains(objective),
            When::Wave(number) => waves.begun() >= number,
        };
        if is_due && cued.0.insert(index) {
            status.gold += cue.gold;
            if cue.wave.is_some() {
                waves.begin_cued(index, status.tick, &setup.level);
            }
            events.push(Event::Cued { index });
        }
    }
}
