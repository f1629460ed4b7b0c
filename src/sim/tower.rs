//! Towers, and firing their weapons.

use std::collections::BTreeMap;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::bodies::{Bodies, Sighting};
use super::event::{Event, Events};
use super::setup::Setup;
use super::{Creep, CreepId, Position, Shot, Targeting};
use crate::grid::{Area, Cell, Facing, Point};
use crate::level::{Method, Rules, TowerKind, Weapon, WeaponLevel};

/// A tower finds its target this many ticks before it fires, so that the turret has time to turn.
const AIMING_TICKS: u32 = 6;

/// Counts up in the order of building.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TowerId(pub u64);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tower {
    pub id: TowerId,
    pub kind: TowerKind,
    pub area: Area,
    /// Counted from 0.
    pub level: u8,
    /// All the gold spent on it.
    pub invested: u64,
    pub targeting: Targeting,
    pub target: Option<CreepId>,
    pub facing: Facing,
    /// Where a catapult throws, if not back along the route.
    pub spot: Option<Cell>,
    /// Per cent, from the strongest neighbour that boosts.
    pub boost: u8,
    pub shots: u64,
    pub damage_dealt: u64,
    pub kills: u64,
    /// Ticks until it can fire.
    pub(super) cooldown: u32,
}

impl Tower {
    pub(super) fn new(
        id: TowerId,
        kind: TowerKind,
        area: Area,
        facing: Facing,
        invested: u64,
    ) -> Self {
        let targeting = Targeting::default();
        Self {
            id,
            kind,
            area,
            level: 0,
            invested,
            targeting,
            target: None,
            facing,
            spot: None,
            boost: 0,
            shots: 0,
            damage_dealt: 0,
            kills: 0,
            cooldown: AIMING_TICKS + 1,
        }
    }

    /// Its weapon's figures, boost included.
    pub fn figures(&self, rules: &Rules) -> Option<WeaponLevel> {
        Some(rules[self.kind].at_level(self.level)?.boosted(self.boost))
    }

    /// Whether it is a tractor with its beam on.
    pub fn is_pulling(&self, rules: &Rules) -> bool {
        let is_holding = |level: &WeaponLevel| self.cooldown + level.hold.0 > level.reload.0;
        rules[self.kind].method() == Some(Method::Pull)
            && rules[self.kind].at_level(self.level).is_some_and(is_holding)
    }

    /// Records that it took `lost` off `victim`.
    pub(super) fn credit(&mut self, lost: u32, victim: &Creep) {
        self.damage_dealt += u64::from(lost);
        self.kills += u64::from(lost > 0 && victim.health == 0);
    }
}

/// Finds towers by id and by cell.
#[derive(Resource, Default)]
pub(super) struct Towers {
    pub built: u64,
    by_id: BTreeMap<TowerId, Entity>,
    by_cell: HashMap<Cell, Entity>,
}

impl Towers {
    pub const fn new_id(&mut self) -> TowerId {
        self.built += 1;
        TowerId(self.built)
    }

    pub fn entity(&self, id: TowerId) -> Option<Entity> {
        self.by_id.get(&id).copied()
    }

    pub fn at(&self, cell: Cell) -> Option<Entity> {
        self.by_cell.get(&cell).copied()
    }

    /// In the order of their ids.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.by_id.values().copied()
    }

    pub fn spawn(world: &mut World, tower: Tower) {
        let (id, area) = (tower.id, tower.area);
        let entity = world.spawn(tower).id();
        let mut towers = world.resource_mut::<Self>();
        towers.by_id.insert(id, entity);
        towers.by_cell.extend(area.cells().map(|cell| (cell, entity)));
    }

    pub fn despawn(world: &mut World, entity: Entity) {
        let Some(&Tower { id, area, .. }) = world.get(entity) else { return };
        world.despawn(entity);
        let mut towers = world.resource_mut::<Self>();
        towers.by_id.remove(&id);
        for cell in area.cells() {
            towers.by_cell.remove(&cell);
        }
    }
}

/// Each tower reads only the creeps and changes only itself, so their order does not matter.
pub(super) fn fire(
    mut commands: Commands,
    mut towers: Query<&mut Tower>,
    mut events: ResMut<Events>,
    bodies: Bodies,
    setup: Res<Setup>,
) {
    for mut tower in &mut towers {
        let Some(weapon @ &Weapon { method: Method::Shoot(flight), .. }) =
            setup.rules[tower.kind].weapon.as_ref()
        else {
            continue;
        };
        tower.cooldown = tower.cooldown.saturating_sub(1);
        if tower.cooldown != AIMING_TICKS && tower.cooldown != 0 {
            continue;
        }
        let level = &weapon.levels[usize::from(tower.level)];
        let from = Point::centre(tower.area);
        let can_hit = |seen: &Sighting| weapon.hits.reaches(seen.gait.is_airborne());
        let target = tower.targeting.pick(&bodies, (level.range, from), can_hit);
        tower.target = target.map(|seen| seen.creep.id);
        match target {
            None => tower.cooldown = AIMING_TICKS + 1,
            Some(target) if tower.cooldown == 0 => {
                tower.cooldown = level.reload.0;
                tower.shots += 1;
                let shot = Shot::new(&tower, flight, &target);
                events.push(Event::Fired {
                    tower: tower.id,
                    kind: tower.kind,
                    from,
                    towards: shot.aim,
                });
                commands.spawn((shot, Position::new(from)));
            }
            Some(_) => {}
        }
    }
}
