//! Healing, dying and splitting.

use bevy::prelude::*;

use super::creep::Creeps;
use super::crowd::{Crowd, Sighting};
use super::event::{Event, Events};
use super::setup::{Dice, Setup};
use super::{Creep, Gait, Position, Standing};
use crate::grid::Fixed;
use crate::level::{TICKS_PER_SECOND, Tile};

/// Once a second, each wounded creep gets the best care on offer from another. Healers do not add up.
pub(super) fn heal(
    mut creeps: Query<(&mut Creep, &Position)>,
    mut events: ResMut<Events>,
    (crowd, standing, setup): (Res<Crowd>, Res<Standing>, Res<Setup>),
) {
    if !standing.tick.is_multiple_of(TICKS_PER_SECOND.into()) {
        return;
    }
    let rules = &setup.rules;
    let ranges = creeps.iter().filter_map(|(creep, _)| rules[creep.kind].heals.as_ref());
    let Some(widest): Option<Fixed> = ranges.map(|healing| healing.range).max() else { return };
    for (mut patient, position) in &mut creeps {
        if patient.health == patient.full_health || patient.health == 0 {
            continue;
        }
        let offer = |seen: &Sighting| {
            let healing = rules[seen.kind].heals.as_ref()?;
            (seen.id != patient.id && seen.position.now.is_within(healing.range, position.now))
                .then_some(healing.share)
        };
        if let Some(share) = crowd.within(widest, position.now).filter_map(offer).max() {
            let gain = (u64::from(patient.full_health) * u64::from(share)).div_ceil(100) as u32;
            patient.health = patient.health.saturating_add(gain).min(patient.full_health);
            events.push(Event::Healed { at: position.now });
        }
    }
}

pub(super) fn remove_dead(
    mut commands: Commands,
    living: Query<(&Creep, &Position, &Gait)>,
    (mut creeps, mut standing, mut dice): (ResMut<Creeps>, ResMut<Standing>, ResMut<Dice>),
    mut events: ResMut<Events>,
    setup: Res<Setup>,
) {
    // In order, because a brood takes ids and rolls dice.
    let mut dead: Vec<(&Creep, &Position, &Gait)> =
        living.iter().filter(|(creep, ..)| creep.health == 0).collect();
    dead.sort_unstable_by_key(|(creep, ..)| creep.id);
    for (creep, position, gait) in dead {
        let rules = &setup.rules[creep.kind];
        standing.gold += rules.bounty;
        standing.score += rules.score;
        standing.kills += 1;
        let fell = !gait.is_airborne() && setup.level.map.tile(position.now.cell()) == Tile::Pit;
        events.push(Event::Died {
            creep: creep.id,
            kind: creep.kind,
            at: position.now,
            bounty: rules.bounty,
            fell,
        });
        creeps.despawn(&mut commands, creep.id);

        let Some(brood) = rules.splits.as_ref().filter(|_| !fell) else { continue };
        let kind = setup.rules.creep_named(&brood.into).expect("the rules were checked");
        // The wave's factor on health carries over, and so does resistance to machines.
        let health = u64::from(setup.rules[kind].health) * u64::from(creep.full_health)
            / u64::from(rules.health);
        for _ in 0..brood.count {
            let mut young = Creep::new(creeps.new_id(), kind, health.max(1) as u32);
            (young.hindered, young.to_go) = (creep.hindered, creep.to_go);
            creeps.spawn(&mut commands, (young, *position, gait.in_another_lane(&mut dice)));
        }
    }
}
