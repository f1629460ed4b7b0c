//! The order in which to build a design: always what does most for its price, against the waves that are then to come.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::arsenal::Piece;
use super::design::{Judged, Studio};
use super::layout::{Change, Layout, Placed};
use super::model::Model;
use crate::balance::moves::Move;
use crate::balance::profile::Profile;
use crate::grid::Cell;
use crate::level::Rules;
use crate::sim::{Targeting, TowerChange};

/// For each purchase, this many fences are tried, and this many conveyors.
const FENCES_TRIED: usize = 3;
const BELTS_TRIED: usize = 4;
const MAX_FENCE: usize = 32;
const MAX_PURCHASES: usize = 400;
/// Fences are looked for again after this many purchases of anything else.
const PURCHASES_PER_SEARCH: u32 = 4;

impl Studio<'_> {
    /// Builds up `layout` to all of `design` that matters, and returns it. The moves are added to `plan`.
    pub async fn order(
        &mut self,
        mut layout: Layout,
        design: &Layout,
        plan: &mut Vec<Move>,
    ) -> Layout {
        let (mut fences, mut age): (Vec<Vec<Piece>>, u32) = (Vec::new(), PURCHASES_PER_SEARCH);
        for _ in 0..MAX_PURCHASES {
            let gold: f32 = (layout.cost as f32).max(self.brief.forecast.opening_gold).max(1.0);
            let model = Model::new(self.brief, self.style, gold, layout.cost as f32);
            let now: Judged = self.judge(layout, &model);
            let mut offers: Vec<Vec<Piece>> = self.towers_to_build(&now.layout, design);
            if age >= PURCHASES_PER_SEARCH || offers.is_empty() {
                fences.clear();
                age = 0;
                for _ in 0..FENCES_TRIED {
                    fences.extend(self.fence(&now, design, &model).await);
                }
            }
            offers.extend(fences.iter().cloned());

            let mut best: Option<(f32, Change, Layout)> = None;
            for added in offers {
                self.meter.breathe().await;
                let change = Change { cleared: None, added };
                let Some(after) = self.try_change(&now.layout, &change, &model) else { continue };
                let worth: f32 = worth(&now, &after);
                if after.layout.cost != now.layout.cost || worth > 0.0 {
                    best =
                        best.filter(|best| best.0 >= worth).or(Some((worth, change, after.layout)));
                }
            }
            let Some((_, change, after)) = best else { return now.layout };
            for piece in &change.added {
                let standing =
                    now.layout.at(piece.area.corner).filter(|old| old.piece.is_same_tower(piece));
                plan.extend(
                    piece.moves(standing.map(|old| old.piece.level), &self.brief.level.rules),
                );
                // On whichever creep is first, it would never hold up the one that matters.
                if self.brief.arsenal.profile(piece).is_some_and(Profile::slows_one) {
                    let change = TowerChange::Target(Targeting::Strongest);
                    plan.push(Move::Change(piece.area.corner, change));
                }
            }
            age += if fences.contains(&change.added) { PURCHASES_PER_SEARCH } else { 1 };
            layout = after;
            layout.commit();
        }
        layout
    }

    /// Each level that a weapon of the design has yet to reach, and a few of its conveyors.
    fn towers_to_build(&mut self, layout: &Layout, design: &Layout) -> Vec<Vec<Piece>> {
        let rules: &Rules = &self.brief.level.rules;
        let (mut weapons, mut belts): (Vec<Piece>, Vec<Piece>) = (Vec::new(), Vec::new());
        for Placed { piece, slot, .. } in &design.pieces {
            let standing =
                layout.at(piece.area.corner).filter(|old| old.piece.is_same_tower(piece));
            let reached: Option<u8> = standing.map(|old| old.piece.level);
            if slot.is_some() {
                let levels = piece.levels(rules).filter(|&level| Some(level) > reached);
                weapons.extend(levels.map(|level| Piece { level, ..*piece }));
            } else if rules[piece.kind].belt && reached.is_none() {
                belts.push(*piece);
            }
        }
        weapons.extend_from_slice(belts.partial_shuffle(self.rng, BELTS_TRIED).0);
        weapons.into_iter().map(|piece| vec![piece]).collect()
    }

    /// Chases the route: closes a cell of it that is solid in the design, then the nearest such cell of the new
    /// route, and so on. It keeps as much of that as does most for its price.
    async fn fence(
        &mut self,
        now: &Judged,
        design: &Layout,
        model: &Model<'_>,
    ) -> Option<Vec<Piece>> {
        let (mut walls, mut latest): (Vec<Piece>, Layout) = (Vec::new(), now.layout.clone());
        let (mut best_worth, mut best_length): (f32, usize) = (f32::MIN, 0);
        while walls.len() < MAX_FENCE {
            self.meter.breathe().await;
            let open = latest.routes.needed.iter().filter_map(|&cell| self.closing(cell, design));
            let open: Vec<Piece> = open.collect();
            let next: Option<&Piece> = match walls.last() {
                Some(last) if self.rng.random_ratio(15, 16) => {
                    open.iter().min_by_key(|wall| distance(wall.area.corner, last.area.corner))
                }
                _ => open.choose(self.rng),
            };
            let Some(&wall) = next else { break };
            let Some(after) = self.try_change(&latest, &wall.into(), model) else { break };
            walls.push(wall);
            if worth(now, &after) > best_worth {
                best_worth = worth(now, &after);
                best_length = walls.len();
            }
            latest = after.layout;
        }
        // A fence that gains nothing yet is still a part of the design.
        walls.truncate(if best_worth > 0.0 { best_length } else { walls.len() });
        (!walls.is_empty()).then_some(walls)
    }

    /// What to close a cell with, if the design has it closed. A wall can stand in for a weapon, and be sold later.
    fn closing(&self, cell: Cell, design: &Layout) -> Option<Piece> {
        let rules: &Rules = &self.brief.level.rules;
        let planned: Piece = design.at(cell).filter(|placed| !rules[placed.piece.kind].belt)?.piece;
        let stand_in = self.brief.arsenal.wall.filter(|_| self.brief.may_sell());
        Some(stand_in.map_or(Piece { level: 0, ..planned }, |wall| Piece::new(wall, cell, rules)))
    }
}

fn worth(before: &Judged, after: &Judged) -> f32 {
    let price: f32 = after.layout.cost.saturating_sub(before.layout.cost) as f32;
    (before.load - after.load) / (before.load + after.load).max(f32::MIN_POSITIVE) / price.max(0.5)
}

const fn distance(a: Cell, b: Cell) -> i32 {
    (a.x - b.x).pow(2) + (a.y - b.y).pow(2)
}
