//! Creeps using their powers: leaping, smashing walls and jamming towers.

use bevy::prelude::*;

use crate::field::STRAIGHT;
use crate::grid::{Area, Cell, Fixed, Point};
use crate::level::{Difficulty, JAM_SECONDS, Power, PowerKind};
use crate::sim::creeps::creep_index::CreepIndex;
use crate::sim::creeps::record::CreepRecord;
use crate::sim::orders::construction::remove;
use crate::sim::orders::history::{Change, Effect, History};
use crate::sim::physics::Battlefield;
use crate::sim::state::board::fields;
use crate::sim::state::event::{Event, Events};
use crate::sim::state::setup::Setup;
use crate::sim::towers::tower::{Towers, tower, tower_mut};
use crate::sim::towers::weapon_delays::{Jam, WeaponDelays};
use crate::sim::{Creep, CreepId, GameStatus, Locomotion, Position};
use crate::units::TICKS_PER_SECOND;

/// A leap or a smash must save at least this many cells more than it crosses.
const MIN_SAVING: u32 = 3;

pub const JAM_TICKS: u32 = JAM_SECONDS * TICKS_PER_SECOND;

/// The creeps whose power is due in this tick, in the order of their ids.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct DuePowers(Vec<(CreepId, Entity, Power)>);

/// Whether a creep has a power, or a jam has yet to end.
pub fn may_act(world: &World) -> bool {
    !world.resource::<CreepIndex>().with_power.is_empty()
        || !world.resource::<WeaponDelays>().jams.is_empty()
}

pub fn find_due(
    mut due: ResMut<DuePowers>,
    creeps: Query<(&Creep, &CreepRecord)>,
    creep_index: Res<CreepIndex>,
    (status, setup): (Res<GameStatus>, Res<Setup>),
) {
    let second = u64::from(TICKS_PER_SECOND);
    let within_second = status.tick % second;
    // Only Hard has pauses that are not whole seconds.
    if within_second != 0 && status.difficulty != Difficulty::Hard {
        return;
    }
    for (&id, &entity) in &creep_index.with_power {
        let Ok((creep, record)) = creeps.get(entity) else { continue };
        let Some(power) = setup.rules[creep.kind].power else { continue };
        let pause = status.difficulty.pace(power.every * TICKS_PER_SECOND, &setup.rules).max(1);
        let age = u64::from(record.age) * second + within_second;
        if record.age > 0 && age.is_multiple_of(pause.into()) {
            due.push((id, entity, power));
        }
    }
}

pub fn leap(mut battlefield: Battlefield, due: Res<DuePowers>) {
    for &(_, entity, power) in due.iter().filter(|(.., power)| power.does == PowerKind::Leap) {
        let Some(found) = battlefield.bodies.find(entity) else { continue };
        let Locomotion::Walking(walk) = found.locomotion else { continue };
        let (field, at) = (walk.field(&battlefield.fields), found.position.now);
        let distance = |cell: Cell| {
            field
                .graph()
                .is_open(cell)
                .then(|| field.distance(walk.state_at(cell, field.graph())))?
        };
        let landings =
            cells_within(power.range, at).filter_map(|cell| Some((distance(cell)?, cell)));
        let mut landings =
            Vec::from_iter(landings.filter(|&(left, _)| is_short_cut(left, found.to_go(), power)));
        // During a repair, testing a landing takes a search, so the best are tested first.
        landings.sort_by_key(|&(left, _)| left);
        if battlefield.is_movable(&found)
            && let Some(&(_, cell)) =
                landings.iter().find(|&&(_, cell)| battlefield.can_land(entity, cell))
        {
            battlefield.throw(entity, cell, (0, Fixed::ZERO), None);
            battlefield.events.push(Event::PowerUsed { does: power.does, at, range: power.range });
        }
    }
}

pub fn smash_and_jam(world: &mut World) {
    let now = world.resource::<GameStatus>().tick;
    world.resource_mut::<WeaponDelays>().forget_ended_jams(now);
    for (_, entity, power) in std::mem::take(&mut world.resource_mut::<DuePowers>().0) {
        let Some(&Position { now: at, .. }) = world.get(entity) else { continue };
        let is_used = match power.does {
            PowerKind::Smash => smash(world, entity, at, power).is_some(),
            PowerKind::Jam => jam(world, at, power, now),
            PowerKind::Leap => false,
        };
        if is_used {
            let event = Event::PowerUsed { does: power.does, at, range: power.range };
            world.resource_mut::<Events>().push(event);
        }
    }
}

/// Breaks the wall that has the shortest way to go behind it, if that is a short cut.
fn smash(world: &mut World, creep: Entity, at: Point, power: Power) -> Option<()> {
    note_dodged_smash(world, at, power);
    let (rules, walk) = (&world.resource::<Setup>().rules, world.get::<Locomotion>(creep)?.walk()?);
    let field = walk.field(fields(world));
    let behind = |wall: Entity| {
        let open = tower(world, wall).area.ring().filter(|&cell| field.graph().is_open(cell));
        open.filter_map(|cell| field.distance(walk.state_at(cell, field.graph()))).min()
    };
    let walls = towers_within(world, power.range, at).into_iter().filter(|&entity| {
        let kind = &rules[tower(world, entity).kind];
        !kind.is_armed() && !kind.belt
    });
    let (left, wall) =
        walls.filter_map(|wall| Some((behind(wall)?, wall))).min_by_key(|&(left, _)| left)?;
    is_short_cut(left, world.get::<Creep>(creep)?.to_go, power).then(|| remove(world, wall, 0))
}

/// A wall that has just been sold within a smash's reach has been spared by that, so it is not put back for free.
fn note_dodged_smash(world: &mut World, at: Point, power: Power) {
    let (now, rules) =
        (world.resource::<GameStatus>().tick, world.resource::<Setup>().rules.clone());
    let History(entries) = world.resource_mut::<History>().into_inner();
    for entry in entries.iter_mut().filter(|entry| entry.is_fresh(now, &rules)) {
        if let Change::Sold { tower, .. } = &entry.change
            && !rules[tower.kind].is_armed()
            && tower.area.cells().any(|cell| Point::centre(cell).is_within(power.range, at))
        {
            entry.effect = Effect::Felt;
        }
    }
}

/// Returns whether any weapon stands in the jam.
fn jam(world: &mut World, at: Point, power: Power, now: u64) -> bool {
    let jam = Jam { centre: at, range: power.range, until: now + u64::from(JAM_TICKS) };
    world.resource_mut::<WeaponDelays>().add_jam(jam, now);
    let rules = world.resource::<Setup>().rules.clone();
    let mut jammed = towers_within(world, power.range, at);
    jammed.retain(|&entity| rules[tower(world, entity).kind].hits().is_some());
    for &entity in &jammed {
        tower_mut(world, entity).jammed = JAM_TICKS;
    }
    !jammed.is_empty()
}

fn is_short_cut(left: u32, to_go: u32, power: Power) -> bool {
    let crossed = (power.range.0 / Fixed::ONE.0) as u32;
    left + (crossed + MIN_SAVING) * u32::from(STRAIGHT) <= to_go
}

/// The towers that have a cell in a circle, in the order of building.
fn towers_within(world: &World, radius: Fixed, centre: Point) -> Vec<Entity> {
    let towers = world.resource::<Towers>();
    let mut found = Vec::from_iter(cells_within(radius, centre).filter_map(|cell| towers.at(cell)));
    found.sort_unstable_by_key(|&entity| tower(world, entity).id);
    found.dedup();
    found
}

/// In reading order. Some may be off the board.
fn cells_within(radius: Fixed, centre: Point) -> impl Iterator<Item = Cell> {
    let reach = radius.0 / Fixed::ONE.0 + 1;
    let around = Area::new(centre.cell().offset(-reach, -reach), 2 * reach + 1);
    around.cells().filter(move |&cell| Point::centre(cell).is_within(radius, centre))
}
