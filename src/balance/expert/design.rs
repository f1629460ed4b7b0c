//! Designing a whole maze with its weapons, by simulated annealing.

use rand::RngExt;

use super::arsenal::Piece;
use super::brief::Brief;
use super::forecast::Forecast;
use super::layout::{Change, Layout};
use super::model::Model;
use super::proposals::Proposer;
use super::style::{Rng, Style};
use crate::balance::work::Meter;
use crate::grid::Area;
use crate::level::Tile;

/// About how many per cent stronger a layout gets for each per cent more gold.
const RETURN_ON_GOLD: f32 = 1.3;
/// At first, a change may lose about what this much gold would buy, and a change of weapons this share of the budget too.
const HEAT: f32 = 1.2;
const WEAPONS_HEAT: f32 = 0.015;
/// Of the changes that are tried.
const SHARE_OF_WEAPONS: f64 = 0.4;
/// A new design has this many beginnings, of which the better half go on each time.
const BEGINNINGS: usize = 4;
const FUNNELS_TRIED: usize = 24;
/// How much a longer route counts in a beginning for the weapons that could be built along it.
const PROMISE: f32 = 0.7;

/// What one job of the expert works with.
pub struct Studio<'a> {
    pub brief: &'a Brief,
    pub style: &'a Style,
    pub rng: &'a mut Rng,
    pub meter: &'a mut Meter,
}

#[derive(Clone)]
pub struct Judged {
    pub layout: Layout,
    pub load: f32,
}

impl Judged {
    /// The load, with a penalty for going over the budget.
    fn score(&self, gold: f32) -> f32 {
        let excess: f32 = (self.layout.cost as f32 / gold).max(1.0);
        self.load * excess * excess * excess
    }
}

impl<'a> Studio<'a> {
    fn forecast(&self) -> &'a Forecast {
        self.brief.forecast_for(self.style)
    }

    /// The board as it stands.
    pub fn board(&self) -> Layout {
        Layout::new(self.brief, self.forecast())
    }

    pub fn proposer<'b>(&'b mut self, layout: &'b Layout) -> Proposer<'b> {
        Proposer { layout, brief: self.brief, rng: self.rng }
    }

    pub fn judge(&mut self, layout: Layout, model: &Model) -> Judged {
        let treads: usize = layout.routes.ways.iter().map(Vec::len).sum();
        self.meter.spent += 1 + treads as u64 / 128;
        Judged { load: model.load(&layout), layout }
    }

    pub fn change(&mut self, layout: &Layout, change: &Change) -> Option<Layout> {
        // While the gates are worked, the ways are taken as they are, so nothing may stand on them.
        if self.style.works_gates
            && change.added.iter().any(|piece| self.brief.hinders_gates(piece.area))
        {
            return None;
        }
        layout.with(change, self.brief, &self.forecast().ways, self.meter)
    }

    pub fn try_change(
        &mut self,
        layout: &Layout,
        change: &Change,
        model: &Model,
    ) -> Option<Judged> {
        let after: Layout = self.change(layout, change)?;
        Some(self.judge(after, model))
    }

    /// Adds as many of `pieces` as fit.
    pub async fn furnish(&mut self, mut layout: Layout, pieces: &[Piece]) -> Layout {
        let is_new =
            |piece: &&Piece| layout.at(piece.area.corner).is_none_or(|old| old.piece != **piece);
        let all = Change { cleared: None, added: pieces.iter().filter(is_new).copied().collect() };
        if let Some(whole) = self.change(&layout, &all) {
            return whole;
        }
        for piece in all.added {
            self.meter.breathe().await;
            layout = self.change(&layout, &piece.into()).unwrap_or(layout);
        }
        layout
    }

    /// The best layout found for about `gold`, with this much work.
    pub async fn design(&mut self, start: &Layout, gold: f32, work: u64) -> Layout {
        let model = Model::new(self.brief, self.style, gold, start.standing_cost as f32);
        let mut designs: Vec<Judged> = Vec::new();
        for _ in 0..BEGINNINGS {
            let funnel = if start.pieces.is_empty() { self.funnel(start).await } else { None };
            designs.push(self.judge(funnel.unwrap_or_else(|| start.clone()), &model));
        }
        let rounds: u32 = BEGINNINGS.ilog2() + 1;
        for round in 0..rounds {
            let work: u64 = work / u64::from(rounds) / designs.len() as u64;
            let promise: f32 = if round == 0 { PROMISE } else { 0.0 };
            for design in &mut designs {
                *design = self.anneal(design.clone(), &model, gold, promise, work).await;
            }
            designs.sort_by(|a, b| a.score(gold).total_cmp(&b.score(gold)));
            designs.truncate(designs.len().div_ceil(2));
        }
        designs.swap_remove(0).layout
    }

    /// Likewise, for a layout that is a design already.
    pub async fn improve(&mut self, start: Layout, gold: f32, work: u64) -> Layout {
        let model = Model::new(self.brief, self.style, gold, start.standing_cost as f32);
        let start: Judged = self.judge(start, &model);
        self.anneal(start, &model, gold, 0.0, work).await.layout
    }

    /// A weapon, and a short fence that leads the walkers past it. One wall at a time, such a fence gains nothing
    /// until it is whole.
    async fn funnel(&mut self, start: &Layout) -> Option<Layout> {
        let mut best: Option<(usize, Layout)> = None;
        for _ in 0..FUNNELS_TRIED {
            self.meter.breathe().await;
            let Some(change) = self.proposer(start).funnel() else { continue };
            let Some(after) = self.change(start, &change) else { continue };
            let around = Area::new(change.added[0].area.corner.offset(-3, -3), 8);
            let ways = after.routes.ways.iter();
            let passing: usize =
                ways.filter(|way| way.iter().any(|tread| around.contains(tread.cell))).count();
            let room: usize = around
                .cells()
                .filter(|&cell| self.brief.level.map.tile(cell) == Tile::Floor)
                .count();
            let worth: usize = 100 * passing * passing * room / (change.added.len() + 20);
            best = best.filter(|best| best.0 >= worth).or(Some((worth, after)));
        }
        best.map(|(_, layout)| layout)
    }

    async fn anneal(
        &mut self,
        mut current: Judged,
        model: &Model<'_>,
        gold: f32,
        promise: f32,
        work: u64,
    ) -> Judged {
        let mut best: Judged = current.clone();
        let usual_worth: f32 = RETURN_ON_GOLD / gold;
        let (mut worth, end): (f32, u64) = (usual_worth, self.meter.spent + work);
        while self.meter.spent < end {
            self.meter.breathe().await;
            self.meter.spent += 1;
            let is_of_weapons: bool = self.rng.random_bool(SHARE_OF_WEAPONS);
            let mut proposer: Proposer = self.proposer(&current.layout);
            let change = if is_of_weapons {
                proposer.change_of_weapons()
            } else {
                proposer.change_of_maze()
            };
            let Some(next) =
                change.and_then(|change| self.try_change(&current.layout, &change, model))
            else {
                continue;
            };

            // The worth of a gold piece follows what it takes to keep to the budget.
            let [excess, next_excess] =
                [&current, &next].map(|judged| judged.layout.cost as f32 / gold - 1.0);
            worth *= 1.0 + 0.02 * excess.clamp(-0.2, 0.2);
            worth = worth.clamp(0.05 * usual_worth, 4.0 * usual_worth);
            let overspent = |excess: f32| excess.max(0.0) * excess / 2.0;

            let left: f32 = end.saturating_sub(self.meter.spent) as f32 / work as f32;
            let heat: f32 = left * (HEAT + if is_of_weapons { WEAPONS_HEAT * gold } else { 0.0 });
            let chance: f32 = self.rng.random();
            let expense: f32 = (next_excess - excess) * gold - 3.0 * chance * chance * heat;
            let [length, next_length] =
                [&current, &next].map(|judged| judged.layout.routes.mean_length);
            let lengthening: f32 = 2.0 * (next_length - length) / (next_length + length);
            let price: f32 = worth * expense + overspent(next_excess)
                - overspent(excess)
                - promise * (1.5 * left).min(1.0) * lengthening;
            if next.load * (1.0 + price.max(0.0)) < current.load * (1.0 - price.min(0.0)) {
                current = next;
                if current.score(gold) < best.score(gold) {
                    best = current.clone();
                }
            }
        }
        best
    }
}
