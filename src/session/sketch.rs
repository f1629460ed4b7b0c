//! Towers that a hint has pencilled in.

use super::{Session, Site};
use crate::grid::Cell;
use crate::level::Rules;
use crate::sim::{Refusal, Simulation, Tower, TowerChange};

/// A tower as it is meant to be. It may stand already, at a lower level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sketch {
    pub site: Site,
    pub level: u8,
    /// Where a catapult is to throw.
    pub spot: Option<Cell>,
}

impl Sketch {
    /// The sketched tower, if it has been built.
    pub fn tower(self, game: &Simulation) -> Option<&Tower> {
        let Site { kind, area, .. } = self.site;
        game.tower_at(area.corner).filter(|tower| (tower.kind, tower.area) == (kind, area))
    }

    /// What is left to do to the tower, after building it if need be.
    pub fn changes(self, game: &Simulation) -> Vec<TowerChange> {
        let (rules, tower) = (&game.rules()[self.site.kind], self.tower(game));
        let (reached, rank): (u8, u8) =
            (tower.map_or(0, |tower| tower.level), rules.rank(self.level));
        let upgrade = |to: u8| {
            if to == rank && self.level != rank { TowerChange::Fork } else { TowerChange::Upgrade }
        };
        let mut changes: Vec<TowerChange> = (rules.rank(reached) + 1..=rank).map(upgrade).collect();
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
    pub fn open_sketches(&self) -> impl Iterator<Item = Sketch> {
        self.sketches.iter().copied().filter(|sketch| sketch.is_open(self.simulation()))
    }

    pub fn rub_out(&mut self) {
        self.sketches.clear();
        self.sketched_route.clear();
    }

    /// Submits the orders for the open sketches, in their order and as far as the gold goes.
    pub fn build_sketches(&mut self) -> Result<(), Refusal> {
        // Orders that are still pending may be these very ones.
        if self.mailbox.submitted().next().is_some() {
            return Ok(());
        }
        let game: &Simulation = self.simulation();
        let mut gold: u64 = game.status().gold;
        let mut sites: Vec<Site> = Vec::new();
        let mut changes: Vec<(Cell, TowerChange)> = Vec::new();
        for whole in self.open_sketches() {
            let Some(sketch) = whole.within(gold, game) else { break };
            gold -= sketch.price(game);
            if sketch.tower(game).is_none() {
                sites.push(sketch.site);
            }
            let at: Cell = sketch.site.area.corner;
            changes.extend(sketch.changes(game).into_iter().map(|change| (at, change)));
            if sketch != whole {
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
