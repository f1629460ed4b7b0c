//! Building, upgrading and selling towers.

use bevy::prelude::*;

use super::history::Change;
use crate::field::{Graph, Ground};
use crate::grid::{Area, Cell, Facing};
use crate::level::{Destination, Tile, default_facing};
use crate::sim::creeps::bodies;
use crate::sim::creeps::creep_index::CreepIndex;
use crate::sim::raid::planning;
use crate::sim::state::board::{fields, fields_mut};
use crate::sim::state::event::{Event, Events};
use crate::sim::state::setup::Setup;
use crate::sim::towers::tower::{BuildSite, Towers, tower, tower_mut};
use crate::sim::towers::weapon_delays::WeaponDelays;
use crate::sim::{
    GameStatus, Locomotion, Position, Raid, Refusal, Statistics, Tower, Waves, statistics,
};
use crate::weapons::Behaviour;

/// Whether `area` could be made `ground` for `price`, if the destinations' boards were `graphs`.
/// Ignores raiders' tours.
pub fn check_site(
    world: &World,
    graphs: &[&Graph],
    area: Area,
    ground: Ground,
    price: u64,
) -> Result<(), Refusal> {
    let (map, graph) = (&world.resource::<Setup>().level.map, graphs[0]);
    if !area
        .cells()
        .all(|cell| map.tile(cell) == Tile::Floor && graph.ground(cell) == Ground::FLOOR)
    {
        return Err(Refusal::Unbuildable);
    }
    world.resource::<GameStatus>().afford(price)?;
    if ground != Ground::SOLID {
        return Ok(());
    }

    if is_occupied(world, area) {
        return Err(Refusal::Occupied);
    }
    if (0..graphs.len())
        .any(|index| strands_any(world, graphs[index], Destination::new(index), area))
    {
        return Err(Refusal::BlocksRoute);
    }
    Ok(())
}

/// Whether a creep on the ground is in the way of a wall on `area`, or is about to land there.
pub fn is_occupied(world: &World, area: Area) -> bool {
    let (creep_index, board) = (world.resource::<CreepIndex>(), fields(world).board());
    let around = creep_index
        .spatial_grid
        .among(area.corner.offset(-1, -1), area.corner.offset(area.side, area.side));
    let occupies = |entity: Entity| {
        let parts = world.get::<Locomotion>(entity).zip(world.get::<Position>(entity));
        parts.is_some_and(|(locomotion, position)| locomotion.occupies(area, board, position))
    };
    around.chain(creep_index.tumbling.values().copied()).any(occupies)
}

/// Whether making `area` solid would cut off a spawn or a creep that is bound for `destination`.
fn strands_any(world: &World, graph: &Graph, destination: Destination, area: Area) -> bool {
    let Some(cut) = graph.cut(area) else { return false };
    let mut creeps =
        world.try_query::<(&Position, &Locomotion)>().expect("the components are registered");
    let walkers = creeps
        .iter(world)
        .filter(|(_, locomotion)| locomotion.destination() == Some(destination))
        .filter_map(|(position, locomotion)| locomotion.footing(graph, position));
    world
        .resource::<Setup>()
        .level
        .starts(destination)
        .chain(walkers)
        .any(|state| cut.strands(state))
}

/// The last check that can refuse a build. On success, raiders have been routed round the site.
pub fn clear_site(
    world: &mut World,
    area: Area,
    ground: Ground,
    price: u64,
) -> Result<(), Refusal> {
    let (graphs, level) = (fields(world).graphs(), &world.resource::<Setup>().level);
    check_site(world, &graphs, area, ground, price)?;
    if ground == Ground::SOLID {
        let raid = world.resource::<Raid>().around(area, &graphs, level)?;
        *world.resource_mut::<Raid>() = raid;
    }
    Ok(())
}

/// Resolves a build order's tower, and its facing if the order gives none.
pub fn choose_site(
    world: &World,
    name: &str,
    at: Cell,
    facing: Option<Facing>,
) -> Result<BuildSite, Refusal> {
    let Setup { level, rules } = world.resource();
    let kind = rules
        .tower_named(name)
        .filter(|kind| level.towers.contains(kind))
        .ok_or(Refusal::NotAllowed)?;
    let area = Area::new(at, rules[kind].size);
    if !area.cells().all(|cell| level.map.size().contains(cell)) {
        return Err(Refusal::Unbuildable);
    }
    let facing = facing.filter(|_| rules[kind].faces()).unwrap_or_else(|| {
        default_facing(&rules[kind], area, fields(world), &level.lanes, &level.map)
    });
    Ok(BuildSite { kind, area, facing })
}

pub fn build(world: &mut World, site: BuildSite, player: u8) -> Result<Change, Refusal> {
    let BuildSite { kind, area, facing } = site;
    let Setup { level, rules } = world.resource::<Setup>().clone();
    let price = rules[kind].cost;
    clear_site(world, area, level.ground_under(&rules[kind], facing), price)?;
    let id = world.resource_mut::<Towers>().new_id();
    let mut tower = Tower::new(id, site, player, price);
    let (delays, now) = (world.resource::<WeaponDelays>(), world.resource::<GameStatus>().tick);
    delays.apply_jams(&mut tower, now, &rules);
    delays.apply_reload(&mut tower, now, &rules);
    place(world, tower.clone(), price);
    Ok(Change::Built(tower))
}

pub fn sell(world: &mut World, entity: Entity) -> Change {
    let tower = tower(world, entity).clone();
    let refund = refund(world, tower.invested);
    note_sale(world, &tower);
    remove(world, entity, refund);
    Change::Sold { tower, refund }
}

/// Call this before the tower is changed, so that a weapon counts as used however soon it is sold.
pub fn note_sale(world: &mut World, tower: &Tower) {
    if world.resource::<Waves>().has_started() {
        if world.resource::<Setup>().rules[tower.kind].is_armed() {
            statistics::count_weapons(world);
        }
        let sales = &mut world.resource_mut::<Statistics>().into_inner().sales;
        *sales = sales.saturating_add(1);
    }
}

/// `form` is 0, or 1 for the second form of a top level that forks.
pub fn upgrade(world: &mut World, entity: Entity, form: usize) -> Result<Change, Refusal> {
    let before = tower(world, entity).clone();
    let rules = &world.resource::<Setup>().rules[before.kind];
    if !rules.is_armed() {
        return Err(Refusal::Unarmed);
    }
    let mut choices = rules.upgrades_from(before.level);
    let refusal = if choices.is_empty() { Refusal::TopLevel } else { Refusal::NoFork };
    let level = choices.nth(form).ok_or(refusal)?;
    let price = rules.level(level).ok_or(refusal)?.upgrade;
    world.resource::<GameStatus>().afford(price)?;

    world.resource_mut::<GameStatus>().gold -= price;
    let mut upgraded = tower_mut(world, entity);
    upgraded.level = level;
    upgraded.invested += price;
    refresh_neighbours(world, before.area);
    world.resource_mut::<Events>().push(Event::Upgraded { area: before.area });
    Ok(Change::Upgraded(before))
}

/// What selling something that cost `spent` gives back now.
pub fn refund(world: &World, spent: u64) -> u64 {
    if !world.resource::<Waves>().has_started() {
        spent
    } else {
        let difficulty = world.resource::<GameStatus>().difficulty;
        spent * difficulty.refund(&world.resource::<Setup>().rules) / 100
    }
}

/// Puts a tower on a site that has passed [`clear_site`].
pub fn place(world: &mut World, tower: Tower, price: u64) {
    let (area, ground) = (tower.area, ground_under(world, &tower));
    world.resource_mut::<GameStatus>().gold -= price;
    world.resource_mut::<Statistics>().note_placement(&tower);
    Towers::spawn(world, tower);
    set_ground(world, area, ground);
    refresh_neighbours(world, area);
    world.resource_mut::<Events>().push(Event::Built { area });
}

pub fn remove(world: &mut World, entity: Entity, refund: u64) {
    let removed = tower(world, entity).clone();
    let (area, now) = (removed.area, world.resource::<GameStatus>().tick);
    world.resource_mut::<WeaponDelays>().note_removal(&removed, now);
    world.resource_mut::<Statistics>().note_removal(&removed);
    world.resource_mut::<GameStatus>().gold += refund;
    Towers::despawn(world, entity);
    set_ground(world, area, Ground::FLOOR);
    refresh_neighbours(world, area);
    world.resource_mut::<Events>().push(Event::Removed { area, refund });
}

pub fn ground_under(world: &World, tower: &Tower) -> Ground {
    let Setup { level, rules } = world.resource();
    level.ground_under(&rules[tower.kind], tower.facing)
}

pub fn set_ground(world: &mut World, area: Area, ground: Ground) {
    fields_mut(world).edit(area, ground);
    bodies::notice_new_ground(world, area);
    planning::notice_new_ground(world, area, ground);
}

/// Brings up to date the towers on and around `area`: their boosts, and aims that an undone upgrade
/// has put out of reach.
pub fn refresh_neighbours(world: &mut World, area: Area) {
    let rules = world.resource::<Setup>().rules.clone();
    let towers_around = |world: &World, area: Area| -> Vec<Entity> {
        area.grown().cells().filter_map(|cell| world.resource::<Towers>().at(cell)).collect()
    };
    for entity in towers_around(world, area) {
        let own = tower(world, entity);
        let neighbours =
            towers_around(world, own.area).into_iter().filter(|&other| other != entity);
        let boost = neighbours
            .filter_map(|other| tower(world, other).weapon(&rules))
            .map(Behaviour::boost)
            .max();
        let spot = own.spot.filter(|&spot| own.can_reach(spot, &rules));
        let mut own = tower_mut(world, entity);
        own.boost = boost.unwrap_or_default().0;
        own.spot = spot;
    }
}
