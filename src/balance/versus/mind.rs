//! Deciding what to do next: to build, to send, or to save up.

use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::outlook::{contest, loads_on, threats_to, versus};
use super::rehearsal::{has_raider_finished, lives_taken};
use super::strikes::{Market, Strike, Tricks};
use super::temperament::{Sending, Temperament};
use crate::balance::casual::player::Style;
use crate::balance::casual::shopper::{Decision, Shopper};
use crate::balance::moves::Move;
use crate::balance::work::Meter;
use crate::grid::Cell;
use crate::level::{Map, Tile, Versus};
use crate::sim::Simulation;
use crate::units::TICKS_PER_SECOND;

const SECOND: u64 = TICKS_PER_SECOND as u64;
/// A player that is saving up looks at the boards again after this many ticks.
const PATIENCE: u64 = 4 * SECOND;
/// The time between two tries at a strike, and for which a place is avoided after an order there was refused.
const BETWEEN_STRIKES: u64 = 20 * SECOND;
const REFUSALS_LAST: u64 = 8 * SECOND;
/// How far a player's share for towers may be from its temperament's, per cent.
const SHARE_VARIATION: u64 = 4;
/// A strike is bought with the gold in hand and that of so many paydays.
const PAYDAYS_FOR_A_STRIKE: RangeInclusive<u64> = 2..=4;
/// The lives that a side begins with are reckoned to be worth this many of its paydays.
const PAYDAYS_FOR_ALL_LIVES: u64 = 30;
/// A strike with no raider that would use up less of a defence than this is not worth a rehearsal.
const LEAST_LOAD: f32 = 0.5;
/// An arena with fewer cells of floor than this is cramped.
const MIN_ROOMY_FLOOR_CELLS: usize = 250;
/// On a cramped arena, a maze of walls has this many cells of floor for each cell of route, to leave room for weapons.
const FLOOR_CELLS_PER_ROUTE_CELL: f64 = 5.0;

pub(super) enum Intent {
    Make(Vec<Move>),
    /// Until there is this much gold, or for this long at most.
    Wait {
        gold: u64,
        ticks: u64,
    },
}

pub(super) struct Mind {
    temperament: Temperament,
    rng: Xoshiro256PlusPlus,
    meter: Meter,
    shopper: Shopper,
    forbidden: Vec<usize>,
    /// The strike that is being saved up for, or that waits for its raider, and the tick at which it is given up.
    strike: Option<(Strike, u64)>,
    next_strike_at: u64,
    refusals_end_at: u64,
}

impl Mind {
    pub fn new(
        own: &Simulation,
        mut temperament: Temperament,
        seed: u64,
        forbidden: Vec<usize>,
    ) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        for share in &mut temperament.tower_share {
            *share = *share + rng.random_range(0..=2 * SHARE_VARIATION) - SHARE_VARIATION;
        }
        let style = Style {
            opening: if own.waves().has_started() { 0 } else { temperament.opening },
            waves_ahead: 1,
            variation: temperament.has_whims.then(|| rng.random()),
            challenge: None,
            fence_work: temperament.fence_work,
            first_turn: rng.random::<u16>().into(),
            longest_walled_routes: longest_walled_routes(&own.level().map),
        };
        Self {
            temperament,
            rng,
            meter: Meter::default(),
            shopper: Shopper::new(own, temperament.builder, style),
            forbidden,
            strike: None,
            next_strike_at: 0,
            refusals_end_at: 0,
        }
    }

    pub fn note_refusal(&mut self, cell: Cell) {
        self.shopper.refused.insert(cell);
    }

    /// Of the `rival`, it looks only at what a person is shown: the board, the lives and the income.
    pub async fn decide(&mut self, own: &Simulation, rival: &Simulation) -> Intent {
        let now: u64 = own.status().tick;
        self.strike.take_if(|&mut (_, ends_at)| now > ends_at);
        if now >= self.refusals_end_at {
            self.shopper.refused.clear();
            self.refusals_end_at = now + REFUSALS_LAST;
        }
        let may_build: bool =
            self.strike.is_none() || self.is_alarmed(own) && self.temperament.alarm > 0;
        if may_build
            && self.wants_towers(own)
            && let Some(intent) = self.build(own, rival).await
        {
            return intent;
        }
        if self.strike.is_none() && now >= self.next_strike_at {
            self.next_strike_at = now + BETWEEN_STRIKES;
            self.strike = self.plan_strike(own, rival).await;
        }
        self.follow_strike(own, rival).unwrap_or_else(|| self.send(own))
    }

    /// Whether it has lately lost a life.
    fn is_alarmed(&self, own: &Simulation) -> bool {
        contest(own).samples.iter().rev().take(2).any(|sample| sample.lives > own.status().lives)
    }

    fn wants_towers(&self, own: &Simulation) -> bool {
        let Temperament { tower_share, alarm, .. } = self.temperament;
        let share: u64 = by_time(tower_share, own) + if self.is_alarmed(own) { alarm } else { 0 };
        let towers: u64 = own.towers().map(|tower| tower.invested).sum();
        let sends: u64 = contest(own).spent_on_sends(own.level().sends());
        let is_opening: bool = !own.waves().has_started();
        let is_sold_out: bool = Market::at(own.status().tick, own, &self.forbidden).total_price()
            < own.status().gold / 2;
        is_opening || is_sold_out || 100 * towers < share * (towers + sends + own.status().gold)
    }

    /// `None` if nothing is worth building.
    async fn build(&mut self, own: &Simulation, rival: &Simulation) -> Option<Intent> {
        let threats = threats_to(own, contest(rival).income, self.temperament.builder);
        match self.shopper.decide_against(own, &threats, contest(own).income, &mut self.meter).await
        {
            Decision::Make(moves) => Some(Intent::Make(moves)),
            Decision::SaveUp(u64::MAX) => None,
            Decision::SaveUp(gold) => Some(Intent::Wait { gold, ticks: 3 * PATIENCE }),
        }
    }

    /// Buys what is in stock now.
    fn send(&mut self, own: &Simulation) -> Intent {
        let (market, gold) =
            (Market::at(own.status().tick, own, &self.forbidden), own.status().gold);
        let sends: Vec<usize> = if matches!(self.temperament.sending, Sending::AtRandom) {
            let is_affordable = |&send: &usize| {
                market.in_stock[send] > 0 && own.level().sends()[send].price <= gold
            };
            let affordable: Vec<usize> = (0..market.in_stock.len()).filter(is_affordable).collect();
            affordable.choose(&mut self.rng).copied().into_iter().collect()
        } else {
            market.for_income(gold).sends
        };
        if sends.is_empty() {
            let wanted: u64 = market.least_price().unwrap_or(u64::MAX).max(gold + 1);
            return Intent::Wait { gold: wanted, ticks: PATIENCE };
        }
        Intent::Make(sends.into_iter().map(Move::Send).collect())
    }

    /// `None` if there is no strike.
    fn follow_strike(&mut self, own: &Simulation, rival: &Simulation) -> Option<Intent> {
        let (strike, _) = self.strike.as_mut()?;
        let market = Market::at(own.status().tick, own, &self.forbidden);
        let is_stocked = |send: usize| {
            strike.all().filter(|&other| other == send).count() <= market.in_stock[send] as usize
        };
        if own.status().gold < strike.price(versus(own)) || !strike.all().all(is_stocked) {
            return Some(Intent::Wait { gold: u64::MAX, ticks: SECOND });
        }
        if let Some(raider) = strike.raider.take() {
            return Some(Intent::Make(vec![Move::Send(raider)]));
        }
        if !has_raider_finished(rival) {
            return Some(Intent::Wait { gold: u64::MAX, ticks: 0 });
        }
        let (strike, _) = self.strike.take()?;
        self.next_strike_at = own.status().tick + BETWEEN_STRIKES / 2;
        Some(Intent::Make(strike.sends.into_iter().map(Move::Send).collect()))
    }

    async fn plan_strike(&mut self, own: &Simulation, rival: &Simulation) -> Option<(Strike, u64)> {
        let versus: &Versus = versus(own);
        let paydays: u64 = self.rng.random_range(PAYDAYS_FOR_A_STRIKE);
        let ready_at: u64 = own.status().tick + paydays * u64::from(versus.payday.0);
        let gold: u64 = own.status().gold + paydays * contest(own).income;
        let market = Market::at(ready_at, own, &self.forbidden);
        let strike: Strike = match self.temperament.sending {
            Sending::AtRandom => return None,
            Sending::ByHabit { strike_chance } => {
                if self.rng.random_range(0..100) >= by_time(strike_chance, own) {
                    return None;
                }
                let (raider, fog) = (self.rng.random_ratio(1, 3), self.rng.random_ratio(1, 3));
                let loads: Vec<f32> = loads_on(rival);
                let plain = || market.for_attack(gold, &loads, Tricks::NONE);
                market.for_attack(gold, &loads, Tricks { raider, fog }).or_else(plain)?
            }
            Sending::ByRehearsal => self.best_strike(own, rival, &market, gold).await?,
        };
        Some((strike, ready_at + 2 * BETWEEN_STRIKES))
    }

    /// The strike that does most better than spending `gold` on income, if any does.
    async fn best_strike(
        &mut self,
        own: &Simulation,
        rival: &Simulation,
        market: &Market<'_>,
        gold: u64,
    ) -> Option<Strike> {
        let (versus, loads): (&Versus, Vec<f32>) = (versus(own), loads_on(rival));
        let ticks_left: u64 = u64::from(versus.harden_at.0).saturating_sub(own.status().tick);
        let paydays_left: u64 = ticks_left / u64::from(versus.payday.0);
        let life_worth: u64 =
            contest(own).income * PAYDAYS_FOR_ALL_LIVES / u64::from(own.level().lives);
        let mut best: (u64, Option<Strike>) =
            (market.for_income(gold).income(versus) * paydays_left, None);
        for (raider, fog) in [(false, false), (false, true), (true, false), (true, true)] {
            let Some(strike) = market.for_attack(gold, &loads, Tricks { raider, fog }) else {
                continue;
            };
            if !raider && strike.load(&loads) < LEAST_LOAD {
                continue;
            }
            let pace: u64 = self.temperament.between_orders;
            let lives: u32 = lives_taken(&strike, rival, pace, &mut self.meter).await;
            let worth: u64 = strike.income(versus) * paydays_left + u64::from(lives) * life_worth;
            if lives > 0 && worth > best.0 {
                best = (worth, Some(strike));
            }
        }
        best.1
    }
}

fn longest_walled_routes(map: &Map) -> f64 {
    let floor: usize = map.size().cells().filter(|&cell| map.tile(cell) == Tile::Floor).count();
    if floor < MIN_ROOMY_FLOOR_CELLS {
        floor as f64 / FLOOR_CELLS_PER_ROUTE_CELL
    } else {
        f64::INFINITY
    }
}

/// A figure that goes from `early` at the start to `late` when creeps harden.
fn by_time([early, late]: [u64; 2], board: &Simulation) -> u64 {
    let length: u64 = u64::from(versus(board).harden_at.0).max(1);
    let passed: u64 = board.status().tick.min(length);
    (early * (length - passed) + late * passed) / length
}
