//! Towers that a hint has pencilled in.

use super::{Session, Site};
use crate::grid::Cell;
use crate::level::Rules;
use crate::sim::{Refusal, Simulation, Tower, TowerChange};

/// A tower as it is meant to be. It may stand already, at a lower level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HintedTower {
    pub site: Site,
    pub level: u8,
    /// Where a catapult is to throw.
    pub spot: Option<Cell>,
}

impl HintedTower {
    /// The real tower, if it has been built.
    pub fn tower(self, game: &Simulation) -> Option<&Tower> {
        let Site { kind, area, .. } = self.site;
        game.tower_at(area.corner).filter(|tower| (tower.kind, tower.area) == (kind, area))
    }

    /// What is left to do to the tower, after building it if need be.
    pub fn changes(self, game: &Simulation) -> Vec<TowerChange> {
        let (rules, tower) = (&game.rules()[self.site.kind], self.tower(game));
        let reached: u8 = tower.map_or(0, |tower| rules.rank(tower.level));
        let to_come = rules.levels_up_to(self.level).skip(usize::from(reached) + 1);
        let mut changes: Vec<TowerChange> =
            to_come.map(|level| TowerChange::upgrade_to(level, rules)).collect();
        if self.spot.is_some() && self.spot != tower.and_then(|tower| tower.spot) {
            changes.push(TowerChange::Aim(self.spot));
        }
        changes
    }

    /// The gold that it takes to finish.
    pub fn price(self, game: &Simulation) -> u64 {
        let rules: &Rules = game.rules();
        let paid: u64 = self.tower(game).map_or(0, |tower| rules[tower.kind].price_at(tower.level));
        rules[self.site.kind].price_at(self.level).saturating_sub(paid)
    }

    /// The tower at the highest level on its way that `gold` pays for, if that is any further than it has got.
    pub fn within(self, gold: u64, game: &Simulation) -> Option<Self> {
        let lower = (0..game.rules()[self.site.kind].rank(self.level)).rev();
        let mut stages = [self].into_iter().chain(lower.map(|level| Self { level, ..self }));
        stages.find(|stage| stage.price(game) <= gold).filter(|stage| stage.is_open(game))
    }

    /// Whether something is left to do, and no other tower has taken its place.
    fn is_open(self, game: &Simulation) -> bool {
        if self.tower(game).is_some() {
            !self.changes(game).is_empty()
        } else {
            self.site.is_vacant(game)
        }
    }
}

impl Session {
    pub fn rest_of_hint(&self) -> impl Iterator<Item = HintedTower> {
        self.hinted_towers.iter().copied().filter(|hinted| hinted.is_open(self.simulation()))
    }

    pub fn clear_hint(&mut self) {
        self.hinted_towers.clear();
        self.hinted_route.clear();
    }

    /// Submits the orders for the rest of the hint, in its order and as far as the gold goes.
    pub fn build_hint(&mut self) -> Result<(), Refusal> {
        // Orders that are still pending may be these very ones.
        if self.mailbox.submitted().next().is_some() {
            return Ok(());
        }
        let game: &Simulation = self.simulation();
        let mut gold: u64 = game.status().gold;
        let mut sites: Vec<Site> = Vec::new();
        let mut changes: Vec<(Cell, TowerChange)> = Vec::new();
        for whole in self.rest_of_hint() {
            let Some(hinted) = whole.within(gold, game) else { break };
            gold -= hinted.price(game);
            if hinted.tower(game).is_none() {
                sites.push(hinted.site);
            }
            let at: Cell = hinted.site.area.corner;
            changes.extend(hinted.changes(game).into_iter().map(|change| (at, change)));
            if hinted != whole {
                break;
            }
        }
        if sites.is_empty() && changes.is_empty() {
            return Err(Refusal::NoGold);
        }
        for run in sites.chunk_by(|a, b| a.kind == b.kind) {
            self.build(run);
        }
        for (at, change) in changes {
            self.mailbox.submit_change_at(at, change, self.playthrough.simulation());
        }
        Ok(())
    }
}
