//! What a board has besides, if it is one side of a match.

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::validation::require;
use crate::level::{SendRules, TRAVEL_TICKS, Versus};
use crate::units::TICKS_PER_SECOND;

/// More than the sends of any match add up to, and far from overflowing.
const MAX_INCOME: u64 = 1 << 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    /// The only board of a game that is no match is this side's.
    #[default]
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// Even numbers play on the first board, and odd ones on the second.
    pub const fn of(player: u8) -> Self {
        Self::BOTH[player as usize % 2]
    }

    pub const fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    pub const fn index(self) -> usize {
        self as usize
    }
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contest {
    pub side: Side,
    pub income: u64,
    /// One for each of the arena's sends.
    pub stocks: Vec<Stock>,
    /// The other side's sends that are on their way here: the tick at which each arrives, and which it is.
    pub incoming: VecDeque<(u64, usize)>,
    /// The tick at which the fog lifts, if there is one on this board.
    pub fog_until: Option<u64>,
    /// If raiders have done something here: the tick from which that is undone.
    pub doors_shut_at: Option<u64>,
    pub has_conceded: bool,
    /// From the start, and then from after every [`Sample::EVERY`] ticks.
    pub samples: Vec<Sample>,
}

/// A side's supply of one kind of send. This is a stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stock {
    /// The tick at which the stock is full, if no more are bought.
    full_at: u64,
    pub bought: u32,
}

/// How a side stood at one moment, for the result's charts. This is a stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sample {
    pub income: u64,
    pub lives: u32,
    /// The gold in the towers that stood, and all that had been spent on sends.
    pub towers: u64,
    pub sends: u64,
}

impl Sample {
    pub const EVERY: u64 = 10 * TICKS_PER_SECOND as u64;
}

impl Contest {
    pub(in crate::sim) fn opening(side: Side, versus: &Versus, lives: u32, towers: u64) -> Self {
        Self {
            side,
            income: versus.income,
            stocks: versus.sends.iter().map(Stock::opening).collect(),
            incoming: VecDeque::new(),
            fog_until: None,
            doors_shut_at: None,
            has_conceded: false,
            samples: vec![Sample { income: versus.income, lives, towers, sends: 0 }],
        }
    }

    /// How many sends the side has bought.
    pub fn sent(&self) -> u32 {
        self.stocks.iter().map(|stock| stock.bought).sum()
    }

    pub fn spent_on_sends(&self, sends: &[SendRules]) -> u64 {
        self.stocks.iter().zip(sends).map(|(stock, send)| stock.spent(send)).sum()
    }

    /// `towers` is the gold in those that stand.
    pub(in crate::sim) fn sample(&self, lives: u32, towers: u64, sends: &[SendRules]) -> Sample {
        Sample { income: self.income, lives, towers, sends: self.spent_on_sends(sends) }
    }

    pub(in crate::sim) fn validate(&self, now: u64, versus: &Versus) -> Result<(), &'static str> {
        let sends: &[SendRules] = &versus.sends;
        require(now <= versus.last_tick(), "the match has gone on for too long")?;
        require(self.income <= MAX_INCOME, "the income is out of range")?;
        let is_possible = |(stock, send): (&Stock, &SendRules)| {
            let empty_since: u64 = now.max(send.unlock.0.into());
            stock.full_at <= empty_since + u64::from(send.stock * send.restock.0)
                && u64::from(stock.bought) <= now / u64::from(send.restock.0) + 1
        };
        let has_its_stocks =
            self.stocks.len() == sends.len() && self.stocks.iter().zip(sends).all(is_possible);
        require(has_its_stocks, "the stocks are not those of the arena's sends")?;
        let is_on_its_way = |&(at, send): &(u64, usize)| {
            (now..=now + TRAVEL_TICKS).contains(&at) && send < sends.len()
        };
        let is_in_order: bool = self.incoming.iter().is_sorted_by_key(|&(at, _)| at);
        require(is_in_order && self.incoming.iter().all(is_on_its_way), "a send is astray")?;
        let last_fog: Option<u64> = versus.fog().map(|fog| now + u64::from(fog.lasts.0));
        require(self.fog_until <= last_fog, "the fog lasts too long")?;
        require(self.samples.len() as u64 == now / Sample::EVERY + 1, "its history has gaps")
    }
}

impl Stock {
    /// There is one at the moment that the send unlocks.
    pub(in crate::sim) fn opening(send: &SendRules) -> Self {
        Self { full_at: u64::from(send.unlock.0 + (send.stock - 1) * send.restock.0), bought: 0 }
    }

    pub fn available(self, send: &SendRules, now: u64) -> u32 {
        let missing: u64 = self.full_at.saturating_sub(now).div_ceil(send.restock.0.into());
        u64::from(send.stock).saturating_sub(missing) as u32
    }

    /// The ticks until there is one more, unless the stock is full.
    pub fn until_next(self, send: &SendRules, now: u64) -> Option<u64> {
        let after_next: u32 = send.stock.checked_sub(self.available(send, now) + 1)?;
        Some(self.full_at - u64::from(after_next * send.restock.0) - now)
    }

    pub fn spent(self, send: &SendRules) -> u64 {
        u64::from(self.bought) * send.price
    }

    pub(in crate::sim) fn take_one(&mut self, send: &SendRules, now: u64) {
        self.full_at = self.full_at.max(now) + u64::from(send.restock.0);
        self.bought += 1;
    }
}
