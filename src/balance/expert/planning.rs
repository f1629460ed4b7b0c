//! Making a plan for the whole game, as a series of designs that each build on the one before.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::design::Studio;
use super::layout::Layout;
use super::plan::{Plan, Progress};
use super::rehearsal::Rehearsal;
use crate::balance::moves::Move;
use crate::sim::TowerChange;

const MAX_DESIGNS: usize = 6;
/// Each design costs about this many times the one before.
const GROWTH: f32 = 2.0;
/// The most that one design adds, in the dearest weapon at its top level. It keeps an endless game's mazes in reach.
const MAX_GROWTH: f32 = 20.0;
/// The last design is for a little more than the gold before the last wave, which pays too.
const LAST_MARGIN: f32 = 1.08;

/// The part of a plan that is to be made again, in gold spent.
pub struct Revision {
    pub from: f32,
    pub to: f32,
    /// Whether the old plan's towers are to be forgotten.
    pub is_afresh: bool,
}

impl Studio<'_> {
    /// Keeps `old` up to the revision, designs that part with most of the work, and mends what comes after.
    pub async fn revise(&mut self, old: &Plan, revision: Revision, work: u64) -> Plan {
        let Progress { moves: kept, pieces } = old.progress(revision.from, self.brief);
        let mut moves: Vec<Move> = old.moves[..kept].to_vec();
        let mut layout: Layout = self.furnish(self.board(), &pieces).await;
        layout.commit();
        let budgets: Vec<f32> = self.budgets(revision.to);
        for (number, &gold) in budgets.iter().enumerate() {
            let count = budgets.len() as u64;
            let work: u64 = match number {
                _ if revision.is_afresh => work / count,
                0 => work / 2,
                _ => work / 3 / (count - 1),
            };
            let design: Layout = if revision.is_afresh {
                self.design(&layout, gold, work).await
            } else {
                let start: Layout =
                    self.furnish(layout.clone(), &old.progress(gold, self.brief).pieces).await;
                self.improve(start, gold, work).await
            };
            layout = self.order(layout, &design, &mut moves).await;
        }
        keep_targeting(old, &mut moves, kept);
        Plan { moves, works_gates: self.style.works_gates, hurried: old.hurried }
    }

    /// It leads up to a wave in which creeps got out.
    pub fn revision_after(&mut self, failure: &Rehearsal) -> Revision {
        let forecast = &self.brief.forecast;
        let leak = failure.leaks.choose_weighted(self.rng, |leak| leak.lives).ok();
        let threat = forecast
            .threats
            .iter()
            .find(|threat| leak.is_some_and(|leak| leak.wave == threat.wave));
        let to: f32 = threat.map_or(forecast.final_gold(), |threat| threat.gold)
            * self.rng.random_range(1.0..1.2);
        let from: f32 = to * self.rng.random_range(0.1..0.7);
        let from: f32 = if from < forecast.opening_gold { 0.0 } else { from };
        Revision { from, to, is_afresh: self.rng.random_ratio(1, 7) }
    }

    /// The gold for each design.
    fn budgets(&self, first: f32) -> Vec<f32> {
        let weapons = self.brief.arsenal.weapons.iter().map(|&kind| &self.brief.level.rules[kind]);
        let prices = weapons.map(|tower| tower.price_at(tower.levels.len() as u8 - 1));
        let max_growth: f32 = MAX_GROWTH * prices.max().unwrap_or(0).max(1) as f32;
        let last: f32 = (LAST_MARGIN * self.brief.forecast.final_gold()).max(1.0);
        let mut gold: f32 = first.max(last / 100.0).max(1.0);
        let mut budgets: Vec<f32> = Vec::new();
        while budgets.len() < MAX_DESIGNS && budgets.last() != Some(&last) {
            budgets.push(if gold * 1.25 > last { last } else { gold });
            gold = (gold * GROWTH).min(gold + max_growth);
        }
        budgets
    }
}

/// Gives each tower that is built after the first `kept` moves the targeting that it had in `old`.
fn keep_targeting(old: &Plan, moves: &mut Vec<Move>, kept: usize) {
    for &step in &old.moves {
        let is_its_build = |build: &Move| {
            matches!(build, Move::Build(_))
                && build.cell() == step.cell()
                && old.moves.contains(build)
        };
        if matches!(step, Move::Change(_, TowerChange::Target(_)))
            && let Some(place) = moves[kept..].iter().rposition(is_its_build)
        {
            moves.insert(kept + place + 1, step);
        }
    }
}
