//! Towers, and finding them by id or by cell.

use std::collections::BTreeMap;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::grid::{Area, Cell, Facing, Point};
use crate::level::{Built, Level, Rules, TowerKind, TowerRules};
use crate::sim::state::setup::Setup;
use crate::sim::{Creep, CreepId, Refusal, Targeting, TowerChange, TowerId};
use crate::weapons::{AIMING_TICKS, Behaviour};

/// A tower to be built, and where.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BuildSite {
    pub kind: TowerKind,
    pub area: Area,
    pub facing: Facing,
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tower {
    pub id: TowerId,
    pub kind: TowerKind,
    pub area: Area,
    /// The player who built the tower.
    pub builder: u8,
    /// The upgrade level, counted from 0.
    pub level: u8,
    /// All the gold spent on the tower.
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
    /// Ticks until the tower can fire.
    pub(in crate::sim) cooldown: u32,
    /// Ticks for which a creep's power keeps the tower silent.
    pub jammed: u32,
}

impl Tower {
    pub(in crate::sim) fn new(id: TowerId, site: BuildSite, builder: u8, invested: u64) -> Self {
        let BuildSite { kind, area, facing } = site;
        let targeting = Targeting::default();
        Self {
            id,
            kind,
            area,
            builder,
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
            jammed: 0,
        }
    }

    /// The level's `built` towers. They count as the first player's, and as paid for.
    pub(in crate::sim) fn standing_at_start(level: &Level) -> Vec<Self> {
        let (rules, mut boosts) = (&level.rules, HashMap::<Cell, u8>::new());
        for built in &level.built {
            let boost = rules[built.kind].weapon(built.level).map_or(0, |weapon| weapon.boost().0);
            boosts.extend(built.area.cells().map(|cell| (cell, boost)));
        }
        let tower = |(id, &Built { kind, area, level, facing }): (u64, &Built)| {
            let neighbours = area.ring().filter_map(|cell| boosts.get(&cell));
            let boost = neighbours.copied().max().unwrap_or(0);
            let site = BuildSite { kind, area, facing };
            Self { level, boost, ..Self::new(TowerId(id), site, 0, rules[kind].price_at(level)) }
        };
        (1..).zip(&level.built).map(tower).collect()
    }

    /// The tower's weapon at its present level, if it has one.
    pub fn weapon<'a>(&self, rules: &'a Rules) -> Option<&'a dyn Behaviour> {
        rules[self.kind].weapon(self.level)
    }

    /// Whether the tower is acting on creeps between two shots, as a tractor does with its beam on.
    pub fn is_holding(&self, rules: &Rules) -> bool {
        self.jammed == 0
            && self.weapon(rules).is_some_and(|weapon| weapon.is_holding(self.cooldown))
    }

    /// Whether the tower has longer to wait than a new one would.
    pub(in crate::sim) const fn is_reloading(&self) -> bool {
        self.cooldown > AIMING_TICKS + 1
    }

    pub(in crate::sim) const fn is_in_action(&self) -> bool {
        self.target.is_some() || self.is_reloading()
    }

    pub(in crate::sim) const fn has_struck(&self) -> bool {
        self.shots > 0 || self.damage_dealt > 0
    }

    /// Whether `spot` is near enough for the player to aim the tower at.
    pub(in crate::sim) fn can_reach(&self, spot: Cell, rules: &Rules) -> bool {
        let range = self.weapon(rules).and_then(Behaviour::aiming_range);
        range.is_some_and(|range| Point::centre(spot).is_within(range, Point::centre(self.area)))
    }

    /// The change that made one of the tower's settings differ from `before`.
    pub(in crate::sim) fn adjustment_from(&self, before: &Self) -> TowerChange {
        if self.facing != before.facing {
            TowerChange::Turn(self.facing)
        } else if self.spot != before.spot {
            TowerChange::Aim(self.spot)
        } else {
            TowerChange::Target(self.targeting)
        }
    }

    /// Records that the tower took `lost` health off `victim`.
    pub(in crate::sim) fn credit(&mut self, lost: u32, victim: &Creep) {
        self.damage_dealt += u64::from(lost);
        self.kills += u64::from(lost > 0 && victim.health == 0);
    }
}

/// Finds towers by id and by cell.
#[derive(Resource)]
pub struct Towers {
    pub built: u64,
    by_id: BTreeMap<TowerId, Entity>,
    by_cell: HashMap<Cell, Entity>,
    /// In the order in which they act.
    weapons: Vec<(Turn, Entity)>,
}

/// Machines act first, so that guns see where the creeps have been moved to. Within each group, towers act in the order
/// of building, since two may act on the same creep.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Machine(TowerId),
    Gun(TowerId),
}

impl Towers {
    /// An empty index, in a game in which `built` ids have been given out.
    pub fn new(built: u64) -> Self {
        Self { built, by_id: BTreeMap::new(), by_cell: HashMap::new(), weapons: Vec::new() }
    }

    pub const fn new_id(&mut self) -> TowerId {
        self.built += 1;
        TowerId(self.built)
    }

    pub fn count(&self) -> usize {
        self.by_id.len()
    }

    pub fn entity(&self, id: TowerId) -> Option<Entity> {
        self.by_id.get(&id).copied()
    }

    pub fn at(&self, cell: Cell) -> Option<Entity> {
        self.by_cell.get(&cell).copied()
    }

    /// The towers' entities, in the order of their ids.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.by_id.values().copied()
    }

    /// The entities of those that have a weapon, in the order in which they act.
    pub fn weapons(&self) -> impl Iterator<Item = Entity> {
        self.weapons.iter().map(|&(_, entity)| entity)
    }

    pub fn spawn(world: &mut World, tower: Tower) {
        let (id, area) = (tower.id, tower.area);
        let rules: &TowerRules = &world.resource::<Setup>().rules[tower.kind];
        let turn: Turn = if rules.flight().is_some() { Turn::Gun(id) } else { Turn::Machine(id) };
        let is_armed: bool = rules.is_armed();
        let entity = world.spawn(tower).id();
        let mut towers = world.resource_mut::<Self>();
        towers.by_id.insert(id, entity);
        towers.by_cell.extend(area.cells().map(|cell| (cell, entity)));
        if is_armed {
            let place: usize = towers.weapons.partition_point(|&(other, _)| other < turn);
            towers.weapons.insert(place, (turn, entity));
        }
    }

    pub fn despawn(world: &mut World, entity: Entity) {
        let Some(&Tower { id, area, .. }) = world.get(entity) else { return };
        world.despawn(entity);
        let mut towers = world.resource_mut::<Self>();
        towers.by_id.remove(&id);
        towers.weapons.retain(|&(_, other)| other != entity);
        for cell in area.cells() {
            towers.by_cell.remove(&cell);
        }
    }
}

pub fn tower(world: &World, entity: Entity) -> &Tower {
    world.get(entity).expect("the index lists only towers")
}

pub fn tower_mut(world: &mut World, entity: Entity) -> Mut<'_, Tower> {
    world.get_mut(entity).expect("the index lists only towers")
}

pub fn tower_at(world: &World, cell: Cell) -> Result<Entity, Refusal> {
    world.resource::<Towers>().at(cell).ok_or(Refusal::NoTower)
}
