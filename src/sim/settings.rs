//! What can be set for nothing, and what a tower's neighbours give it.

use bevy::prelude::*;

use super::construction::{field, field_mut, set_ground, tower, tower_at, tower_mut};
use super::setup::Setup;
use super::tower::Towers;
use super::{Refusal, Standing, Targeting, Tower, Waves};
use crate::grid::{Area, Cell, Facing, Point};
use crate::level::{Difficulty, Method, Tile};

pub(super) fn difficulty(world: &mut World, difficulty: Difficulty) -> Result<(), Refusal> {
    (world.resource::<Waves>().begun() == 0).then_some(()).ok_or(Refusal::TooLate)?;
    world.resource_mut::<Standing>().difficulty = difficulty;
    Ok(())
}

pub(super) fn repair_budget(world: &mut World, budget: u32) -> Result<(), Refusal> {
    world.resource::<Setup>().level.sandbox.then_some(()).ok_or(Refusal::NotSandbox)?;
    field_mut(world).set_budget(budget);
    Ok(())
}

pub(super) fn target(world: &mut World, at: Cell, choice: Targeting) -> Result<(), Refusal> {
    let entity = tower_at(world, at)?;
    let rules = &world.resource::<Setup>().rules[tower(world, entity).kind];
    rules.weapon.as_ref().ok_or(Refusal::Unarmed)?;
    rules.picks().then_some(()).ok_or(Refusal::NoSetting)?;
    tower_mut(world, entity).targeting = choice;
    Ok(())
}

pub(super) fn turn(world: &mut World, at: Cell, facing: Facing) -> Result<(), Refusal> {
    let entity = tower_at(world, at)?;
    let (Setup { level, rules }, &Tower { kind, area, facing: before, .. }) =
        (world.resource(), tower(world, entity));
    rules[kind].faces().then_some(()).ok_or(Refusal::NoSetting)?;
    if rules[kind].belt && facing != before {
        set_ground(world, area, level.terrain.belt(facing));
    }
    tower_mut(world, entity).facing = facing;
    Ok(())
}

pub(super) fn aim(world: &mut World, at: Cell, spot: Option<Cell>) -> Result<(), Refusal> {
    let entity = tower_at(world, at)?;
    let catapult = tower(world, entity);
    let method = world.resource::<Setup>().rules[catapult.kind].method();
    (method == Some(Method::Throw)).then_some(()).ok_or(Refusal::NoSetting)?;
    spot.is_none_or(|spot| can_aim(world, catapult, spot))
        .then_some(())
        .ok_or(Refusal::OutOfReach)?;
    tower_mut(world, entity).spot = spot;
    Ok(())
}

pub(super) fn can_aim(world: &World, tower: &Tower, spot: Cell) -> bool {
    let Setup { level, rules } = world.resource();
    let reach = tower.figures(rules).map(|figures| figures.throw).unwrap_or_default();
    (field(world).graph().is_open(spot) || level.map.tile(spot) == Tile::Pit)
        && Point::centre(spot).is_within(reach, Point::centre(tower.area))
}

/// Brings up to date all that a change to the tower on `area` bears on.
pub(super) fn refresh(world: &mut World, area: Area) {
    let rules = world.resource::<Setup>().rules.clone();
    let towers_on = |world: &World, area: Area| -> Vec<Entity> {
        area.grown().cells().filter_map(|cell| world.resource::<Towers>().at(cell)).collect()
    };
    for entity in towers_on(world, area) {
        let own = tower(world, entity);
        let offer = |other: Entity| {
            Some(rules[tower(world, other).kind].at_level(tower(world, other).level)?.boost)
        };
        let boost = towers_on(world, own.area)
            .into_iter()
            .filter(|&other| other != entity)
            .filter_map(offer)
            .max();
        // Undoing an upgrade takes its reach back too.
        let reach = own.figures(&rules).map(|figures| figures.throw).unwrap_or_default();
        let spot =
            own.spot.filter(|&spot| Point::centre(spot).is_within(reach, Point::centre(own.area)));
        let mut own = tower_mut(world, entity);
        (own.boost, own.spot) = (boost.unwrap_or(0), spot);
    }
}
