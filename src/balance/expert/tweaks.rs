//! Small changes to a plan, of the kinds that only a real game can judge.

use std::ops::Range;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::arsenal::Piece;
use super::brief::Brief;
use super::design::{Judged, Studio};
use super::layout::Layout;
use super::model::Model;
use super::plan::Plan;
use super::proposals::Proposer;
use super::style::Rng;
use crate::balance::moves::Move;
use crate::grid::{Cell, Facing};
use crate::level::{Rules, TowerKind};
use crate::session::Site;
use crate::sim::{Targeting, TowerChange};

/// A tweak may not apply to a plan, and then another is tried.
const MAX_TRIES: usize = 16;
/// How many places are tried for a tower that is added.
const SITES_TRIED: usize = 150;

impl Studio<'_> {
    pub async fn tweak(&mut self, old: &Plan) -> Plan {
        let mut plan: Plan = old.clone();
        for _ in 0..MAX_TRIES {
            let choice: u32 = self.rng.random_range(0..100);
            let mut tweak = Tweak { plan: &mut plan, brief: self.brief, rng: self.rng };
            match choice {
                0..18 => tweak.bring_forward(),
                18..34 => tweak.put_back(),
                34..48 => tweak.retarget(),
                48..56 => tweak.other_form(),
                56..68 => tweak.other_kind(),
                68..74 => tweak.turn_or_aim(),
                74..78 => tweak.sell(),
                78..82 => tweak.hurry(),
                _ => self.add_tower(&mut plan).await,
            };
            if plan != *old {
                break;
            }
        }
        plan
    }

    /// Of any kind, wherever the model likes it best, and even if it does not think it worth its price.
    async fn add_tower(&mut self, plan: &mut Plan) -> Option<()> {
        let (brief, arsenal) = (self.brief, &self.brief.arsenal);
        let kind: TowerKind = *arsenal.weapons.iter().chain(&arsenal.belt).choose(self.rng)?;
        let mut layout: Layout =
            self.furnish(self.board(), &plan.progress(f32::MAX, brief).pieces).await;
        layout.commit();
        let model = Model::new(brief, self.style, layout.cost as f32, 0.0);
        let mut best: Option<(f32, Piece)> = None;
        for _ in 0..SITES_TRIED {
            self.meter.breathe().await;
            let mut proposer: Proposer = self.proposer(&layout);
            let piece =
                if Some(kind) == arsenal.belt { proposer.belt() } else { proposer.sited(kind, 0) };
            if let Some(piece) = piece
                && let Some(Judged { load, .. }) = self.try_change(&layout, &piece.into(), &model)
            {
                best = best.filter(|best| best.0 <= load).or(Some((load, piece)));
            }
        }
        let level = self.rng.random_range(0..arsenal.forms(kind).len().max(1)) as u8;
        let mut place: usize = 0;
        for step in (Piece { level, ..best?.1 }).moves(None, &brief.level.rules) {
            if step.trades_at().is_some() {
                place = self.rng.random_range(place..=plan.moves.len());
            }
            plan.moves.insert(place, step);
            place += 1;
        }
        Some(())
    }
}

struct Tweak<'a> {
    plan: &'a mut Plan,
    brief: &'a Brief,
    rng: &'a mut Rng,
}

impl Tweak<'_> {
    /// The place in the plan of the build of some weapon, and its site.
    fn weapon(&mut self) -> Option<(usize, Site)> {
        let rules: &Rules = &self.brief.level.rules;
        let builds = self.plan.moves.iter().enumerate().filter_map(|(place, step)| match *step {
            Move::Build(site) if rules[site.kind].is_armed() => Some((place, site)),
            _ => None,
        });
        builds.choose(self.rng)
    }

    /// One purchase: a weapon, an upgrade, or a run of walls and conveyors.
    fn purchase(&mut self) -> Option<Range<usize>> {
        let rules: &Rules = &self.brief.level.rules;
        let is_unarmed =
            |step: &Move| matches!(step, Move::Build(site) if !rules[site.kind].is_armed());
        let runs = self
            .plan
            .moves
            .chunk_by(|a, b| is_unarmed(a) && is_unarmed(b) || b.trades_at().is_none());
        let mut start: usize = 0;
        let places = runs.map(|run| {
            start += run.len();
            start - run.len()..start
        });
        places.choose(self.rng)
    }

    fn bring_forward(&mut self) -> Option<()> {
        let purchase = self.purchase()?;
        let (moves, at): (&mut [Move], _) = (&mut self.plan.moves[..purchase.end], purchase.start);
        let earliest: usize = moves[..at]
            .iter()
            .rposition(|step| step.cell() == moves[at].cell())
            .map_or(0, |place| place + 1);
        let distance: usize =
            self.rng.random_range(1..=at.max(1)).min(self.rng.random_range(1..60));
        moves[at.saturating_sub(distance).max(earliest)..].rotate_right(purchase.len());
        Some(())
    }

    /// What is later done to the same tower goes with it.
    fn put_back(&mut self) -> Option<()> {
        let purchase = self.purchase()?;
        let moves: &mut Vec<Move> = &mut self.plan.moves;
        let (cell, end) =
            (moves[purchase.start].cell(), purchase.end + self.rng.random_range(1..80));
        let mut moved: Vec<Move> = moves.drain(purchase.clone()).collect();
        let passed = purchase.start..(end - purchase.len()).min(moves.len());
        let later: Vec<Move> =
            moves.extract_if(passed.clone(), |step| step.cell() == cell).collect();
        let place: usize = passed.end - later.len();
        moved.extend(later);
        moves.splice(place..place, moved);
        Some(())
    }

    /// One tower, or all of its kind.
    fn retarget(&mut self) -> Option<()> {
        let (_, picked) =
            self.weapon().filter(|(_, site)| self.brief.level.rules[site.kind].picks_target())?;
        let (choice, is_for_all): (Targeting, bool) =
            (*Targeting::ALL.choose(self.rng)?, self.rng.random());
        let (mut moves, mut retargeted): (Vec<Move>, Vec<Cell>) = (Vec::new(), Vec::new());
        for &step in &self.plan.moves {
            if !matches!(step, Move::Change(cell, TowerChange::Target(_)) if retargeted.contains(&cell))
            {
                moves.push(step);
            }
            if let Move::Build(site) = step
                && (site == picked || is_for_all && site.kind == picked.kind)
            {
                retargeted.push(site.area.corner);
                let change = Move::Change(site.area.corner, TowerChange::Target(choice));
                moves.extend((choice != Targeting::default()).then_some(change));
            }
        }
        self.plan.moves = moves;
        Some(())
    }

    fn upgrades(&mut self, site: Site) -> impl Iterator<Item = &mut TowerChange> {
        self.plan.moves.iter_mut().filter_map(move |step| match step {
            Move::Change(cell, change) if *cell == site.area.corner && change.is_upgrade() => {
                Some(change)
            }
            _ => None,
        })
    }

    /// Swaps the form of a tower's top level or, if it does not get that far, adds an upgrade.
    fn other_form(&mut self) -> Option<()> {
        let (_, site) = self.weapon()?;
        let tower = &self.brief.level.rules[site.kind];
        if self.upgrades(site).count() + 1 < tower.levels.len() {
            let moves: &mut Vec<Move> = &mut self.plan.moves;
            let last: usize =
                moves.iter().rposition(|step| step.cell() == Some(site.area.corner))?;
            let upgrade = Move::Change(site.area.corner, TowerChange::Upgrade);
            moves.insert(self.rng.random_range(last + 1..=moves.len()), upgrade);
        } else if tower.fork().is_some() {
            let top: &mut TowerChange = self.upgrades(site).last()?;
            *top = if *top == TowerChange::Fork { TowerChange::Upgrade } else { TowerChange::Fork };
        }
        Some(())
    }

    fn other_kind(&mut self) -> Option<()> {
        let ((place, old), rules) = (self.weapon()?, &self.brief.level.rules);
        let is_other =
            |kind: &&TowerKind| **kind != old.kind && rules[**kind].size == old.area.side;
        let kind: TowerKind =
            *self.brief.arsenal.weapons.iter().filter(is_other).choose(self.rng)?;
        let facing: Option<Facing> =
            Facing::ALL.choose(self.rng).copied().filter(|_| rules[kind].faces());
        self.plan.moves[place] = Move::Build(Site { kind, area: old.area, facing });
        for change in self.upgrades(old).filter(|_| rules[kind].fork().is_none()) {
            *change = TowerChange::Upgrade;
        }
        Some(())
    }

    fn turn_or_aim(&mut self) -> Option<()> {
        let ((place, site), level) = (self.weapon()?, &self.brief.level);
        let (corner, tower) = (site.area.corner, &level.rules[site.kind]);
        if tower.faces() {
            let facing: Option<Facing> = Facing::ALL.choose(self.rng).copied();
            self.plan.moves[place] = Move::Build(Site { facing, ..site });
        } else if tower.can_be_aimed() {
            let pit =
                self.brief.arsenal.forms(site.kind)[0].pit_for(site.area, Facing::East, level);
            let nearby: Cell =
                corner.offset(self.rng.random_range(-4..6), self.rng.random_range(-4..6));
            let spot: Option<Cell> =
                *[None, pit.map(|(pit, _)| pit), Some(nearby)].choose(self.rng)?;
            self.plan.moves.retain(
                |step| !matches!(step, Move::Change(cell, TowerChange::Aim(_)) if *cell == corner),
            );
            self.plan.moves.insert(place + 1, Move::Change(corner, TowerChange::Aim(spot)));
        }
        Some(())
    }

    /// Late in the game, a weapon may have done all that it can. Walls keep its place in the maze.
    fn sell(&mut self) -> Option<()> {
        let (_, site) = self.weapon().filter(|_| self.brief.may_sell())?;
        let moves: &mut Vec<Move> = &mut self.plan.moves;
        let last: usize = moves.iter().rposition(|step| step.cell() == Some(site.area.corner))?;
        let place: usize = self.rng.random_range((last + 1).max(moves.len() * 3 / 4)..=moves.len());
        let rules: &Rules = &self.brief.level.rules;
        let wall = |cell: Cell| Some(Move::Build(Site::new(self.brief.arsenal.wall?, cell, rules)));
        let sale = Move::Change(site.area.corner, TowerChange::Sell);
        moves.splice(place..place, [sale].into_iter().chain(site.area.cells().filter_map(wall)));
        Some(())
    }

    fn hurry(&mut self) -> Option<()> {
        self.plan.hurried ^= 1 << ((self.brief.forecast.threats.choose(self.rng)?.wave - 1) % 64);
        Some(())
    }
}
