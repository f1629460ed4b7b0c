//! What makes a level an arena: income, what can be sent, and how a match is brought to an end.

use super::model::MAX_HEALTH;
use super::{CreepKind, Group, Wave};
use crate::units::{TICKS_PER_SECOND, Ticks};

/// The name of the send that is a fog, unless the level has a creep of that name.
pub const FOG: &str = "fog";
/// From a send to its first creep, or its fog.
pub const TRAVEL_TICKS: u64 = 3 * SECOND;

const SECOND: u64 = TICKS_PER_SECOND as u64;
/// Once creeps harden, each step of this length adds so many per cent to the health of new ones.
const HARDENING_STEP: u64 = 10 * SECOND;
const HARDENING_PER_CENT: u64 = 20;
/// No match goes on for longer than this after creeps begin to harden.
const OVERTIME: u64 = 480 * SECOND;

#[derive(Clone, Debug)]
pub struct Versus {
    /// When the first wave comes.
    pub start: Ticks,
    /// What each side is paid on every payday before it has sent anything.
    pub income: u64,
    /// The time between two payments. It is never 0.
    pub payday: Ticks,
    /// The per cent of their first health that sent creeps gain with each minute of the match.
    pub growth: u64,
    /// How long what a raider has done stays done.
    pub doors_open: Ticks,
    pub harden_at: Ticks,
    pub sends: Vec<SendRules>,
}

#[derive(Clone, Debug)]
pub struct SendRules {
    /// What an order calls it.
    pub name: String,
    pub attack: Attack,
    pub price: u64,
    /// What it adds to every later payday.
    pub income: u64,
    /// When the first is in stock.
    pub unlock: Ticks,
    /// The most that can be in stock, and the time in which one is added. Neither is 0.
    pub stock: u32,
    pub restock: Ticks,
}

#[derive(Clone, Debug)]
pub enum Attack {
    /// A wave of one group.
    Creeps(Wave),
    Fog(Fog),
}

#[derive(Clone, Copy, Debug)]
pub struct Fog {
    pub lasts: Ticks,
    /// The share of their time that weapons lose, per cent.
    pub slow: u8,
}

impl Versus {
    pub fn send_named(&self, name: &str) -> Option<usize> {
        self.sends.iter().position(|send| send.name == name)
    }

    /// An arena has one fog at most.
    pub fn fog(&self) -> Option<Fog> {
        self.sends.iter().find_map(|send| match send.attack {
            Attack::Fog(fog) => Some(fog),
            Attack::Creeps(_) => None,
        })
    }

    /// The tick at which the side with more lives wins, if neither has lost by then.
    pub const fn last_tick(&self) -> u64 {
        self.harden_at.0 as u64 + OVERTIME
    }

    /// The ticks until the next payment, from 1 to `payday`.
    pub const fn until_payday(&self, now: u64) -> u64 {
        self.payday.0 as u64 - now % self.payday.0 as u64
    }

    /// The health of a creep of `group` that is sent at `tick`.
    pub fn sent_health(&self, group: &Group, tick: u64) -> u32 {
        let health = u64::from(group.health);
        let gained: u64 = health * self.growth * (tick.min(self.last_tick()) / SECOND) / 6000;
        self.hardened((health + gained).min(MAX_HEALTH) as u32, tick)
    }

    /// What becomes of the `health` of any creep that comes at `tick`.
    pub fn hardened(&self, health: u32, tick: u64) -> u32 {
        let overtime: u64 = tick.min(self.last_tick()).saturating_sub(self.harden_at.0.into());
        let mut hundredths: u64 = 100 * u64::from(health);
        for _ in 0..overtime.div_ceil(HARDENING_STEP) {
            hundredths = (hundredths * (100 + HARDENING_PER_CENT) / 100).min(100 * MAX_HEALTH);
        }
        (hundredths / 100) as u32
    }
}

impl SendRules {
    pub const fn wave(&self) -> Option<&Wave> {
        match &self.attack {
            Attack::Creeps(wave) => Some(wave),
            Attack::Fog(_) => None,
        }
    }

    pub fn group(&self) -> Option<&Group> {
        self.wave()?.groups.first()
    }

    pub fn creep(&self) -> Option<CreepKind> {
        Some(self.group()?.creep)
    }
}
