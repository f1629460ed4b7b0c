//! The reloads and jams that outlast a tower, so that selling and rebuilding it sheds neither.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::grid::{Area, Fixed, Point};
use crate::level::Rules;
use crate::sim::Tower;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WeaponDelays {
    /// The tick at which every weapon that has been sold would have reloaded.
    pub reloaded_at: u64,
    /// The oldest comes first.
    pub jams: Vec<Jam>,
}

/// A circle in which weapons are silent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Jam {
    pub centre: Point,
    pub range: Fixed,
    /// The first tick in which they work again.
    pub until: u64,
}

impl Jam {
    fn covers(&self, area: Area) -> bool {
        area.cells().any(|cell| Point::centre(cell).is_within(self.range, self.centre))
    }
}

impl WeaponDelays {
    pub fn note_removal(&mut self, tower: &Tower, now: u64) {
        if tower.is_reloading() {
            // A tower from an old save may be jammed by a jam that is not listed.
            let resumes_at = self.jammed_until(now).max(now + u64::from(tower.jammed));
            self.reloaded_at = self.reloaded_at.max(resumes_at + u64::from(tower.cooldown));
        }
    }

    /// A jam halts a weapon's reload, and so any jam halts the reloads of those that have been sold.
    pub fn add_jam(&mut self, jam: Jam, now: u64) {
        if self.reloaded_at > now {
            let added = jam.until.saturating_sub(self.jammed_until(now));
            self.reloaded_at = self.reloaded_at.saturating_add(added);
        }
        self.jams.push(jam);
    }

    fn jammed_until(&self, now: u64) -> u64 {
        self.jams.last().map_or(now, |jam| jam.until.max(now))
    }

    pub fn forget_ended_jams(&mut self, now: u64) {
        let ended = self.jams.partition_point(|jam| jam.until <= now);
        self.jams.drain(..ended);
    }

    /// Jams a tower that is put where a jam still holds.
    pub fn apply_jams(&self, tower: &mut Tower, now: u64, rules: &Rules) {
        if rules[tower.kind].hits().is_some()
            && let Some(jam) = self.jams.iter().rfind(|jam| jam.covers(tower.area))
        {
            tower.jammed = tower.jammed.max(jam.until.saturating_sub(now) as u32);
        }
    }

    /// Makes a new weapon wait until the sold ones would have reloaded, but no longer than its kind ever does.
    pub fn apply_reload(&self, tower: &mut Tower, now: u64, rules: &Rules) {
        let reloads = rules[tower.kind].levels.iter().map(|level| level.weapon.reload().0);
        let left = self.reloaded_at.saturating_sub(now + u64::from(tower.jammed));
        let wait = left.min(reloads.max().unwrap_or(0).into());
        tower.cooldown = tower.cooldown.max(wait as u32);
    }
}
