//! Healing, dying and splitting.

use std::ops::ControlFlow;

use bevy::prelude::*;

use super::bodies::{Bodies, square};
use super::creep::CreepRecord;
use super::event::{Event, Events};
use super::glide::Glide;
use super::setup::{Setup, SimRng};
use super::{Bonus, Creep, GameStatus, MOST_LIVING_CREEPS};
use crate::level::Tile;

/// Splitting can take the number of creeps past [`MOST_LIVING_CREEPS`], but never past this.
pub(super) const MOST_CREEPS_WITH_YOUNG: usize = 3 * MOST_LIVING_CREEPS;

/// Once a second, each wounded creep is healed by the strongest other healer in range. Heals do not stack.
/// The wounded take turns, so that the work is spread over the ticks.
pub(super) fn heal(
    mut bodies: Bodies,
    mut events: ResMut<Events>,
    (status, setup): (Res<GameStatus>, Res<Setup>),
) {
    let rules = &setup.rules;
    let kinds = rules.creeps.iter().filter_map(|creep| creep.heals.as_ref());
    let widest = kinds.clone().map(|healing| healing.range).max().unwrap_or_default();
    let utmost = kinds.map(|healing| healing.share).max();
    let mut patients = std::mem::take(bodies.creep_index.patients(status.tick));
    patients.retain(|&entity| {
        let Some(patient) = bodies.find(entity).filter(|found| found.creep.health > 0) else {
            return false;
        };
        if !bodies.creep_index.spatial_grid.has_healers() {
            return true;
        }
        let (at, mut best) = (patient.position.now, None);
        let (first, last) = square(widest, at);
        let view = bodies.viewer();
        bodies.creep_index.spatial_grid.visit_healers(first, last, |other| {
            let healer = view(other);
            let healing = rules[healer.creep.kind].heals.as_ref().filter(|_| other != entity);
            let offer = healing.filter(|healing| healer.position.now.is_within(healing.range, at));
            best = best.max(offer.map(|healing| healing.share));
            if best == utmost { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let Some(share) = best else { return true };
        let patient = bodies.get_mut(entity).0.creep;
        let gain = (u64::from(patient.full_health) * u64::from(share)).div_ceil(100) as u32;
        patient.health = patient.health.saturating_add(gain).min(patient.full_health);
        events.push(Event::Healed { at });
        patient.is_wounded()
    });
    *bodies.creep_index.patients(status.tick) = patients;
}

pub(super) fn remove_dead(
    mut commands: Commands,
    mut bodies: Bodies,
    records: Query<&CreepRecord>,
    (mut status, mut rng): (ResMut<GameStatus>, ResMut<SimRng>),
    mut events: ResMut<Events>,
    setup: Res<Setup>,
) {
    // The dead are sorted, because a creep that splits takes new ids and draws random numbers.
    let mut dead = std::mem::take(&mut bodies.creep_index.dying);
    dead.sort_unstable();
    for (_, entity) in dead {
        let to_go = bodies.get(entity).to_go();
        let (body, creep_index) = bodies.get_mut(entity);
        let (creep, position, locomotion) = (&*body.creep, &*body.position, &*body.locomotion);
        let rules = &setup.rules[creep.kind];
        let record = *records.get(entity).expect("every creep has one");
        let bounty = status.earn_bounty(rules.bounty, record.bounty) + record.bonus.gold;
        status.earn(record.bonus.gold as i64);
        status.score = status.score.saturating_add(rules.score + record.bonus.score);
        status.kills += 1;
        let fell =
            !locomotion.is_airborne() && setup.level.map.tile(position.now.cell()) == Tile::Pit;
        events.push(Event::Died {
            creep: creep.id,
            kind: creep.kind,
            at: position.now,
            bounty,
            fell,
        });
        creep_index.despawn(&mut commands, creep.id);

        let Some(brood) = rules.splits.as_ref().filter(|_| !fell) else { continue };
        let kind = setup.rules.creep_named(&brood.into).expect("the rules were checked");
        // The wave's factor on health carries over, and so does resistance to machines.
        let health = u64::from(setup.rules[kind].health) * u64::from(creep.full_health)
            / u64::from(rules.health);
        let room = MOST_CREEPS_WITH_YOUNG.saturating_sub(creep_index.count());
        for _ in 0..room.min(brood.count as usize) {
            let mut young =
                Creep::new(creep_index.new_id(), kind, health.clamp(1, u32::MAX.into()) as u32);
            young.hindered = creep.hindered;
            young.to_go = to_go;
            let record = CreepRecord { bonus: Bonus::default(), ..record };
            let parts =
                (young, *position, locomotion.in_another_lane(&mut rng), Glide::default(), record);
            creep_index.spawn(&mut commands, parts, &setup.rules);
        }
    }
}
