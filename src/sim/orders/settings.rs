//! Changing what stands: the difficulty, the repair budget, and any tower.

use bevy::prelude::*;

use super::construction::{sell, set_ground, upgrade};
use super::history::Change;
use crate::grid::{Cell, Facing};
use crate::level::{Difficulty, Tile, set_repair_budget};
use crate::sim::state::board::{fields, fields_mut};
use crate::sim::state::setup::Setup;
use crate::sim::towers::tower::{tower, tower_mut};
use crate::sim::{GameStatus, Refusal, Targeting, Tower, TowerChange, Waves};

pub fn difficulty(world: &mut World, difficulty: Difficulty) -> Result<(), Refusal> {
    if world.resource::<Setup>().level.is_arena() {
        return Err(Refusal::NotInMatch);
    } else if world.resource::<Waves>().has_started() {
        return Err(Refusal::TooLate);
    }
    world.resource_mut::<GameStatus>().difficulty = difficulty;
    Ok(())
}

pub fn repair_budget(world: &mut World, budget: u32) -> Result<(), Refusal> {
    if !world.resource::<Setup>().level.sandbox {
        return Err(Refusal::NotSandbox);
    }
    set_repair_budget(&mut fields_mut(world), budget);
    Ok(())
}

/// Returns what undo would take back, or `None` if the tower had that setting already.
pub fn change_tower(
    world: &mut World,
    entity: Entity,
    change: TowerChange,
) -> Result<Option<Change>, Refusal> {
    let before: Tower = tower(world, entity).clone();
    match change {
        TowerChange::Sell => return Ok(Some(sell(world, entity))),
        TowerChange::Upgrade => return upgrade(world, entity, 0).map(Some),
        TowerChange::Fork => return upgrade(world, entity, 1).map(Some),
        TowerChange::Target(choice) => target(world, entity, choice)?,
        TowerChange::Turn(facing) => turn(world, entity, facing)?,
        TowerChange::Aim(spot) => aim(world, entity, spot)?,
    }
    Ok((*tower(world, entity) != before).then_some(Change::Adjusted(before)))
}

pub fn target(world: &mut World, entity: Entity, choice: Targeting) -> Result<(), Refusal> {
    let weapon = tower(world, entity).weapon(&world.resource::<Setup>().rules);
    if !weapon.ok_or(Refusal::Unarmed)?.picks_target() {
        return Err(Refusal::NoSetting);
    }
    tower_mut(world, entity).targeting = choice;
    Ok(())
}

pub fn turn(world: &mut World, entity: Entity, facing: Facing) -> Result<(), Refusal> {
    let Setup { level, rules } = world.resource();
    let &Tower { kind, area, facing: before, .. } = tower(world, entity);
    if !rules[kind].faces() {
        return Err(Refusal::NoSetting);
    }
    if rules[kind].belt && facing != before {
        set_ground(world, area, level.terrain.belt(facing));
    }
    tower_mut(world, entity).facing = facing;
    Ok(())
}

pub fn aim(world: &mut World, entity: Entity, spot: Option<Cell>) -> Result<(), Refusal> {
    let aimed = tower(world, entity);
    if !world.resource::<Setup>().rules[aimed.kind].can_be_aimed() {
        return Err(Refusal::NoSetting);
    }
    if spot.is_some_and(|spot| !can_aim(world, aimed, spot)) {
        return Err(Refusal::OutOfReach);
    }
    tower_mut(world, entity).spot = spot;
    Ok(())
}

pub fn can_aim(world: &World, tower: &Tower, spot: Cell) -> bool {
    let Setup { level, rules } = world.resource();
    (fields(world).board().is_open(spot) || level.map.tile(spot) == Tile::Pit)
        && tower.can_reach(spot, rules)
}
