//! The orders that cost nothing: the difficulty, the repair budget, and a tower's targeting, facing and aim.

use bevy::prelude::*;

use super::construction::{fields, fields_mut, set_ground, tower, tower_at, tower_mut};
use super::setup::Setup;
use super::{GameStatus, Refusal, Targeting, Tower, Waves};
use crate::grid::{Cell, Facing};
use crate::level::{Difficulty, Tile};

pub(super) fn difficulty(world: &mut World, difficulty: Difficulty) -> Result<(), Refusal> {
    if world.resource::<Waves>().has_started() {
        return Err(Refusal::TooLate);
    }
    world.resource_mut::<GameStatus>().difficulty = difficulty;
    Ok(())
}

pub(super) fn repair_budget(world: &mut World, budget: u32) -> Result<(), Refusal> {
    if !world.resource::<Setup>().level.sandbox {
        return Err(Refusal::NotSandbox);
    }
    fields_mut(world).set_budget(budget);
    Ok(())
}

pub(super) fn target(world: &mut World, at: Cell, choice: Targeting) -> Result<(), Refusal> {
    let entity = tower_at(world, at)?;
    let weapon = tower(world, entity).weapon(&world.resource::<Setup>().rules);
    if !weapon.ok_or(Refusal::Unarmed)?.picks_target() {
        return Err(Refusal::NoSetting);
    }
    tower_mut(world, entity).targeting = choice;
    Ok(())
}

pub(super) fn turn(world: &mut World, at: Cell, facing: Facing) -> Result<(), Refusal> {
    let entity = tower_at(world, at)?;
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

pub(super) fn aim(world: &mut World, at: Cell, spot: Option<Cell>) -> Result<(), Refusal> {
    let entity = tower_at(world, at)?;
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

pub(super) fn can_aim(world: &World, tower: &Tower, spot: Cell) -> bool {
    let Setup { level, rules } = world.resource();
    (fields(world).board().is_open(spot) || level.map.tile(spot) == Tile::Pit)
        && tower.can_reach(spot, rules)
}
