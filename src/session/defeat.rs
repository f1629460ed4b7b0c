//! What got through, and what would have hurt it.

use std::cmp::Reverse;

use crate::level::{CreepKind, CreepRules, Level, TowerKind, TowerRules};
use crate::sim::Simulation;
use crate::weapons::Boost;

/// Gold that would buy this many of the cheapest weapon is worth a remark.
const IDLE_WEAPONS: u64 = 6;

/// The creeps of one kind that got out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    pub kind: CreepKind,
    pub count: u32,
    /// The numbers of their waves, in order.
    pub waves: Vec<u32>,
    /// What they cost, with their loot.
    pub lives: u64,
    pub loot: u64,
}

/// The costliest comes first.
pub fn breaches(game: &Simulation) -> Vec<Breach> {
    let mut breaches: Vec<Breach> = Vec::new();
    for (&(wave, kind), leak) in &game.statistics().leaks {
        let index = breaches.iter().position(|breach| breach.kind == kind).unwrap_or_else(|| {
            breaches.push(Breach { kind, count: 0, waves: Vec::new(), lives: 0, loot: 0 });
            breaches.len() - 1
        });
        let breach = &mut breaches[index];
        breach.count = breach.count.saturating_add(leak.count);
        // A creep from an older save has no wave.
        breach.waves.extend((wave > 0).then_some(wave));
        let lives_each = u64::from(game.rules()[kind].lives);
        breach.loot += u64::from(leak.loot);
        breach.lives += u64::from(leak.count) * lives_each + u64::from(leak.loot);
    }
    breaches.sort_by_key(|breach| Reverse(breach.lives));
    breaches
}

/// The gold in hand, if it is enough to have made a difference.
pub fn idle_gold(game: &Simulation) -> Option<u64> {
    let weapons = game.level().towers.iter().map(|&kind| &game.rules()[kind]);
    let cheapest = weapons.filter(|tower| tower.is_armed()).map(|tower| tower.cost).min()?;
    Some(game.status().gold).filter(|&gold| gold >= IDLE_WEAPONS * cheapest.max(1))
}

impl Breach {
    /// Such as "12 flyers in waves 5 and 9".
    pub fn summary(&self, level: &Level) -> String {
        let waves = match &self.waves[..] {
            [] => String::new(),
            [only] => format!(" in wave {only}"),
            [first, last] => format!(" in waves {first} and {last}"),
            [first, .., last] => format!(" in waves {first} to {last}"),
        };
        let loot = if self.loot > 0 { ", with loot" } else { "" };
        format!("{}{waves}{loot}", level.rules[self.kind].counted(self.count))
    }

    pub fn advice(&self, level: &Level) -> String {
        let creep = &level.rules[self.kind];
        let Some(best) = self.best_answer(level).map(|kind| &level.rules[kind].name) else {
            return "No weapon of this level can hurt them.".to_owned();
        };
        if creep.raids.is_some() && level.script.is_some() {
            format!("Raiders stand still at their stops, so upgrade a {best} or two there.")
        } else if creep.flies {
            format!("Flyers ignore the maze. The {best} hurts them most, under their line.")
        } else if creep.armour > 0 {
            format!("Armour takes {} off every hit. The {best} hits hard enough.", creep.armour)
        } else if creep.heals.is_some() {
            format!("Healers mend each other, so kill them in one place, with the {best}.")
        } else {
            format!("The {best} hurts them most for its price, where the route passes it twice.")
        }
    }

    /// The tower that does most to these creeps for its price, as they come in their latest wave.
    pub fn best_answer(&self, level: &Level) -> Option<TowerKind> {
        let wave = self.waves.last().and_then(|&number| level.wave(number as usize - 1));
        let group = wave.and_then(|wave| wave.groups.iter().find(|group| group.creep == self.kind));
        let creep = &level.rules[self.kind];
        let gap = match group {
            Some(group) if group.count > 1 => {
                creep.speed.cells_per_second() * group.every_micros as f32 / 1e6
            }
            Some(_) => f32::MAX,
            // These are the young of a splitter, or a wave that an event sent.
            None => 1.0,
        };
        let health = group.map_or(creep.health, |group| group.health);
        let worths =
            level.towers.iter().map(|&kind| (kind, worth(&level.rules[kind], creep, health, gap)));
        worths
            .filter(|&(_, worth)| worth > 0.0)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(kind, _)| kind)
    }
}

/// The damage that a tower's shots do for each gold piece, to creeps that pass it `gap` cells apart.
fn worth(tower: &TowerRules, creep: &CreepRules, health: u32, gap: f32) -> f32 {
    let Some(weapon) = tower.weapon(0) else { return 0.0 };
    let Some(shot) = weapon.projectile(Boost(0)).filter(|shot| shot.hits.reaches(creep.flies))
    else {
        return 0.0;
    };
    let blow = shot.damage.saturating_sub(creep.armour).clamp(1, health) as f32;
    let caught = 1.0 + (2.0 * shot.splash.cells() / gap.max(0.2)).floor();
    blow * caught * weapon.reach().length().cells()
        / weapon.reload().seconds().max(0.02)
        / tower.cost.max(1) as f32
}
