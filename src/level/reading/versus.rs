//! Validating an arena's `versus` field.

use std::ops::RangeInclusive;

use super::waves::{BOUNTY_FACTORS, HEALTH_FACTORS, MAX_WAIT_SECONDS, WaveReader};
use crate::level::schema::{GroupFile, LevelFile, SendFile, VersusFile};
use crate::level::{
    Attack, FOG, Fog, Group, MAX_ARENA_CELLS, MAX_GOLD, Map, SendRules, Versus, Wave,
};
use crate::source::{Checker, Key, path, quote};
use crate::units::Ticks;

/// One for each key of the send menu.
pub const MAX_SENDS: usize = 18;
/// The time between the creeps of one send, in seconds.
const BETWEEN_CREEPS: f64 = 0.3;
/// Every raider has a tour of its own, which each build has to mend.
const MAX_RAIDERS_IN_STOCK: u32 = 16;

/// A figure of an arena: its name in the file, what it is if it is left out, and its range.
pub struct VersusFigure {
    pub name: &'static str,
    pub default: f64,
    pub range: RangeInclusive<f64>,
}

impl VersusFigure {
    pub const START: Self = Self::new("start", 20.0, 0.0..=MAX_WAIT_SECONDS);
    pub const INCOME: Self = Self::new("income", 24.0, 0.0..=1e6);
    pub const PAYDAY: Self = Self::new("payday", 10.0, 1.0..=MAX_WAIT_SECONDS);
    pub const HEALTH: Self = Self::new("health", 1.0, HEALTH_FACTORS);
    pub const GROWTH: Self = Self::new("growth", 52.0, 0.0..=1000.0);
    pub const BOUNTY: Self = Self::new("bounty", 55.0, 0.0..=100.0);
    pub const DOORS_OPEN: Self = Self::new("doors_open", 30.0, 1.0..=MAX_WAIT_SECONDS);
    pub const HARDEN_AT: Self = Self::new("harden_at", 660.0, 0.0..=MAX_WAIT_SECONDS);

    pub const COUNT: Self = Self::new("count", 1.0, 1.0..=100.0);
    pub const PRICE: Self = Self::new("price", 20.0, 1.0..=MAX_GOLD as f64);
    pub const SEND_INCOME: Self = Self::new("income", 0.0, 0.0..=1e6);
    pub const UNLOCK: Self = Self::new("unlock", 0.0, 0.0..=MAX_WAIT_SECONDS);
    pub const STOCK: Self = Self::new("stock", 5.0, 1.0..=100.0);
    pub const RESTOCK: Self = Self::new("restock", 10.0, 1.0..=MAX_WAIT_SECONDS);
    pub const LASTS: Self = Self::new("lasts", 20.0, 1.0..=MAX_WAIT_SECONDS);
    pub const SLOW: Self = Self::new("slow", 35.0, 0.0..=90.0);

    const fn new(name: &'static str, default: f64, range: RangeInclusive<f64>) -> Self {
        Self { name, default, range }
    }

    /// `within` is the path of the struct that has the figure.
    fn decimal(self, value: Option<f64>, within: &[Key], check: &mut Checker) -> f64 {
        let place: Vec<Key> = [within, path![self.name]].concat();
        value.map_or(self.default, |value| check.decimal(&place, value, self.range))
    }

    fn whole(self, value: Option<f64>, within: &[Key], check: &mut Checker) -> u32 {
        let place: Vec<Key> = [within, path![self.name]].concat();
        let range = *self.range.start() as u32..=*self.range.end() as u32;
        value.map_or(self.default as u32, |value| check.whole(&place, value, range))
    }
}

/// What all of an arena's sends have in common.
struct SendReader<'a, 'b> {
    waves: &'a mut WaveReader<'b>,
    map: &'a Map,
    start: Ticks,
    health: f64,
    /// The share of a send's price that the defender earns for killing all of it.
    bounty: f64,
}

pub(super) fn read(
    level: &LevelFile,
    map: &Map,
    waves: &mut WaveReader,
    check: &mut Checker,
) -> Option<Versus> {
    let file: &VersusFile = level.versus.as_ref()?;
    let others = [
        ("sandbox", level.sandbox),
        ("par", level.par.is_some()),
        ("challenge", level.challenge.is_some()),
    ];
    for (field, _) in others.into_iter().filter(|&(_, is_given)| is_given) {
        check.error(path![field], || format!("a level with `versus` cannot have `{field}`"));
    }
    let cells: usize = map.size().count();
    if cells > MAX_ARENA_CELLS {
        check.error(path!["versus"], || {
            format!("this map has {cells} cells, and an arena has at most {MAX_ARENA_CELLS}")
        });
    }
    let at: &[Key] = path!["versus"];
    let start: Ticks = VersusFigure::START.decimal(file.start, at, check).into();
    let health: f64 = VersusFigure::HEALTH.decimal(file.health, at, check);
    let bounty: f64 = VersusFigure::BOUNTY.decimal(file.bounty, at, check) / 100.0;
    let listed: Vec<SendFile> = level.sends();
    if !(1..=MAX_SENDS).contains(&listed.len()) {
        check.error(path!["versus", "sends"], || {
            format!("an arena has from 1 to {MAX_SENDS} sends, not {}", listed.len())
        });
    }
    let mut reader = SendReader { waves, map, start, health, bounty };
    let mut sends: Vec<SendRules> = Vec::new();
    for (index, send) in listed.iter().enumerate().take(MAX_SENDS) {
        if sends.iter().any(|earlier| earlier.name == send.creep) {
            check.error(path!["versus", "sends", index, "creep"], || {
                format!("{} is listed twice", quote(&send.creep))
            });
        }
        sends.extend(reader.read(send, path!["versus", "sends", index], check));
    }
    Some(Versus {
        start,
        income: VersusFigure::INCOME.whole(file.income, at, check).into(),
        payday: VersusFigure::PAYDAY.decimal(file.payday, at, check).into(),
        growth: VersusFigure::GROWTH.whole(file.growth, at, check).into(),
        doors_open: VersusFigure::DOORS_OPEN.decimal(file.doors_open, at, check).into(),
        harden_at: VersusFigure::HARDEN_AT.decimal(file.harden_at, at, check).into(),
        sends,
    })
}

impl SendReader<'_, '_> {
    fn read(&mut self, send: &SendFile, at: &[Key], check: &mut Checker) -> Option<SendRules> {
        let price: u32 = VersusFigure::PRICE.whole(Some(send.price), at, check);
        let stock: u32 = VersusFigure::STOCK.whole(send.stock, at, check);
        let unlock: Ticks = VersusFigure::UNLOCK.decimal(send.unlock, at, check).into();
        let income: u32 = VersusFigure::SEND_INCOME.whole(send.income, at, check);
        let restock: Ticks = VersusFigure::RESTOCK.decimal(send.restock, at, check).into();

        let is_fog: bool = send.creep == FOG && self.waves.rules.creep_named(FOG).is_none();
        let (misplaced, only_for) = match is_fog {
            true => ([("count", send.count), ("health", send.health)], "creeps have"),
            false => ([("lasts", send.lasts), ("slow", send.slow)], "a fog has"),
        };
        for (field, _) in misplaced.into_iter().filter(|(_, value)| value.is_some()) {
            check.error(&[at, path![field]].concat(), || format!("only {only_for} `{field}`"));
        }
        let attack: Attack = if is_fog {
            let lasts: Ticks = VersusFigure::LASTS.decimal(send.lasts, at, check).into();
            Attack::Fog(Fog { lasts, slow: VersusFigure::SLOW.whole(send.slow, at, check) as u8 })
        } else {
            let group: Group = self.read_group(send, price, stock, at, check)?;
            Attack::Creeps(Wave { groups: vec![group], rest: Ticks(0) })
        };
        Some(SendRules {
            name: send.creep.clone(),
            attack,
            price: price.into(),
            income: income.into(),
            // Until the first wave a sale costs nothing, so no creep may come before it.
            unlock: Ticks(unlock.0.max(self.start.0)),
            stock,
            restock,
        })
    }

    fn read_group(
        &mut self,
        send: &SendFile,
        price: u32,
        stock: u32,
        at: &[Key],
        check: &mut Checker,
    ) -> Option<Group> {
        let count: u32 = VersusFigure::COUNT.whole(send.count, at, check);
        let file = GroupFile {
            creep: send.creep.clone(),
            count: count.into(),
            every: Some(BETWEEN_CREEPS),
            health: send.health,
            ..GroupFile::default()
        };
        let mut group: Group =
            self.waves.read_group(&file, self.health, at, Some(self.map), check)?;
        let rules = self.waves.rules;
        if rules[group.creep].raids.is_some() && count * stock > MAX_RAIDERS_IN_STOCK {
            check.error(at, || {
                format!(
                    "`count` times `stock` is {} raiders, and the limit is {MAX_RAIDERS_IN_STOCK}",
                    count * stock
                )
            });
        }
        // It is rounded down, so that a send never pays the defender more than its share.
        let factor: f64 = self.bounty * f64::from(price) / group.total_bounty(rules).max(1.0);
        group.bounty = (1000.0 * factor.min(*BOUNTY_FACTORS.end())) as u32;
        Some(group)
    }
}
