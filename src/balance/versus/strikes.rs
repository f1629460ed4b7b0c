//! Choosing what to send with a sum of gold.

use super::outlook::{contest, versus};
use crate::level::{SendRules, Versus};
use crate::sim::Simulation;

/// Sends that are bought together, as positions in the arena's list.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Strike {
    /// This goes first, and the rest wait until it has opened a door or has gone.
    pub raider: Option<usize>,
    /// In the order in which they are bought.
    pub sends: Vec<usize>,
}

impl Strike {
    pub fn all(&self) -> impl Iterator<Item = usize> {
        self.raider.into_iter().chain(self.sends.iter().copied())
    }

    pub fn price(&self, versus: &Versus) -> u64 {
        self.all().map(|send| versus.sends[send].price).sum()
    }

    /// The share of a defence with these [`loads`](super::outlook::loads_on) that it would use up.
    pub fn load(&self, loads: &[f32]) -> f32 {
        self.all().map(|send| loads[send]).sum()
    }

    pub fn income(&self, versus: &Versus) -> u64 {
        self.all().map(|send| versus.sends[send].income).sum()
    }
}

/// Which attacks go with the creeps of a strike.
#[derive(Clone, Copy)]
pub(super) struct Tricks {
    pub raider: bool,
    pub fog: bool,
}

impl Tricks {
    pub const NONE: Self = Self { raider: false, fog: false };
}

/// What a side can buy.
pub(super) struct Market<'a> {
    own: &'a Simulation,
    sends: &'a [SendRules],
    /// Of each send.
    pub in_stock: Vec<u32>,
}

impl<'a> Market<'a> {
    /// As it will be at `tick`, if nothing is bought before.
    pub fn at(tick: u64, own: &'a Simulation, forbidden: &[usize]) -> Self {
        let sends: &[SendRules] = &versus(own).sends;
        let stocks = contest(own).stocks.iter().zip(sends);
        let mut in_stock: Vec<u32> =
            stocks.map(|(stock, send)| stock.available(send, tick)).collect();
        for &send in forbidden {
            in_stock[send] = 0;
        }
        Self { own, sends, in_stock }
    }

    /// The sends that bring most income for `gold`.
    pub fn for_income(&self, gold: u64) -> Strike {
        let worth = |send: usize| self.sends[send].income as f32 / self.sends[send].price as f32;
        Strike { raider: None, sends: self.fill(gold, worth) }
    }

    /// The sends that weigh most on a defence with these [`loads`](super::outlook::loads_on). `None` if `gold` does
    /// not run to the tricks.
    pub fn for_attack(&self, gold: u64, loads: &[f32], tricks: Tricks) -> Option<Strike> {
        let find = |is_wanted: bool, is_it: &dyn Fn(usize) -> bool| match is_wanted {
            true => {
                (0..self.sends.len()).find(|&send| self.in_stock[send] > 0 && is_it(send)).map(Some)
            }
            false => Some(None),
        };
        let raider: Option<usize> = find(tricks.raider, &|send| self.is_raider(send))?;
        let fog: Option<usize> = find(tricks.fog, &|send| self.sends[send].group().is_none())?;
        let price: u64 = raider.into_iter().chain(fog).map(|send| self.sends[send].price).sum();
        let worth = |send: usize| match self.is_raider(send) {
            true => 0.0,
            false => loads[send] / self.sends[send].price as f32,
        };
        let mut sends: Vec<usize> = self.fill(gold.checked_sub(price)?, worth);
        // The slowest set out first, so that the rest catch up with them under the towers.
        sends.sort_by_key(|&send| {
            self.sends[send].creep().map(|kind| self.own.rules()[kind].speed.0)
        });
        sends.extend(fog);
        Some(Strike { raider, sends })
    }

    /// The price of the cheapest send in stock.
    pub fn least_price(&self) -> Option<u64> {
        let stocked = self.sends.iter().zip(&self.in_stock).filter(|&(_, &count)| count > 0);
        stocked.map(|(send, _)| send.price).min()
    }

    /// The price of all that is in stock.
    pub fn total_price(&self) -> u64 {
        self.sends
            .iter()
            .zip(&self.in_stock)
            .map(|(send, &count)| send.price * u64::from(count))
            .sum()
    }

    fn is_raider(&self, send: usize) -> bool {
        let raids =
            self.sends[send].creep().is_some_and(|kind| self.own.rules()[kind].raids.is_some());
        raids && !self.own.level().objectives().is_empty()
    }

    /// As many as possible of the send with the greatest `worth`, and then of the next.
    fn fill(&self, mut gold: u64, worth: impl Fn(usize) -> f32) -> Vec<usize> {
        let mut ranked: Vec<usize> =
            (0..self.sends.len()).filter(|&send| worth(send) > 0.0).collect();
        ranked.sort_by(|&a, &b| worth(b).total_cmp(&worth(a)));
        let mut chosen: Vec<usize> = Vec::new();
        for send in ranked {
            let count: u64 = (gold / self.sends[send].price).min(self.in_stock[send].into());
            gold -= count * self.sends[send].price;
            chosen.extend(std::iter::repeat_n(send, count as usize));
        }
        chosen
    }
}
