//! Reading rules, and refusing the figures that would stall the simulation, divide by zero or overflow.
//!
//! Rules arrive inside other people's saves, so these limits hold for those too. They are far beyond
//! anything playable, and saves depend on their never getting stricter.

use crate::grid::Fixed;
use crate::level::limits::{MAX_KINDS, MAX_POINTS, MAX_RAIDER_SPEED, MAX_TOWER_LEVELS, can_land};
use crate::level::towers::UnknownFigures;
use crate::level::{CreepRules, MAX_GOLD, MAX_LIVES, Power, Rules, TowerRules};
use crate::source::{Checker, Diagnostics, Key, Source, path};
use crate::units::{Speed, TICKS_PER_SECOND, Ticks, UNIT_MASS};

const AN_HOUR: u32 = 3600 * TICKS_PER_SECOND;

/// A field's name, whether its value is valid, and what the value must be.
type Limit = (&'static str, bool, &'static str);

impl Rules {
    pub fn read(source: &Source) -> Result<Self, Diagnostics> {
        source.parse::<Self>()?.complete(source, UnknownFigures::Refuse)
    }

    /// Reads the rules of a save, which an earlier version accepted. A field that is no longer known is
    /// ignored, and only figures that the simulation cannot run on are refused.
    pub fn read_saved(source: &Source) -> Result<Self, Diagnostics> {
        let (rules, _overlooked) = source.parse_for_checking::<Self>()?;
        rules.complete(source, UnknownFigures::Overlook)
    }

    fn complete(mut self, source: &Source, unknown: UnknownFigures) -> Result<Self, Diagnostics> {
        self.text = source.text.as_str().into();
        let mut check = Checker::new(source);
        for (index, tower) in self.towers.iter_mut().enumerate() {
            tower.picture.clone_from(&tower.name);
            tower.read_weapon(path!["towers", index], unknown, &mut check);
        }
        for creep in &mut self.creeps {
            creep.picture.clone_from(&creep.name);
        }
        let bosses = Vec::from_iter(self.creeps.iter().map(|creep| self.boss.of(creep)));
        check_limits(&self, &bosses, &mut check);
        self.creeps.extend(bosses);
        check.finish(self)
    }
}

/// `bosses` are the boss forms of `rules.creeps`.
fn check_limits(rules: &Rules, bosses: &[CreepRules], check: &mut Checker) {
    let mut report = |place: &[Key], limits: &[Limit]| {
        for &(field, _, need) in limits.iter().filter(|(_, is_sound, _)| !is_sound) {
            check.error(&[place, path![field]].concat(), || format!("{field} must be {need}"));
        }
    };
    report(&[], &general(rules));
    report(path!["physics"], &physics(rules));
    if rules.creeps.len() > MAX_KINDS {
        return;
    }
    for (i, (kind, boss)) in rules.creeps.iter().zip(bosses).enumerate() {
        let limits = creep(kind);
        report(path!["creeps", i], &limits);
        report(path!["creeps", i], &[brood(kind, rules)]);
        if limits.iter().all(|&(_, is_sound, _)| is_sound) {
            report(path!["boss"], &creep(boss));
        }
    }
    for (i, kind) in rules.towers.iter().enumerate() {
        report(path!["towers", i], &tower(kind));
    }
}

fn general(rules: &Rules) -> [Limit; 17] {
    [
        ("gold", rules.gold <= MAX_GOLD, "at most a billion"),
        ("lives", (1..=MAX_LIVES).contains(&rules.lives), "from 1 to a million"),
        ("every", (0.0..=3600.0).contains(&rules.every), "at most an hour"),
        ("rest", rules.rest.0 <= AN_HOUR, "at most an hour"),
        ("repair_time", rules.repair_time.0 > 0, "at least a tick"),
        ("refund", rules.refund <= 100, "at most 100"),
        ("foresight", rules.foresight <= 100, "at most 100"),
        ("restless", (1..=AN_HOUR).contains(&rules.restless.0), "from a tick to an hour"),
        ("easy", rules.easy <= 10_000, "at most 10,000"),
        ("hard", rules.hard <= 10_000, "at most 10,000"),
        ("hard_refund", rules.hard_refund <= 100, "at most 100"),
        ("hard_pace", (1..=100).contains(&rules.hard_pace), "from 1 to 100"),
        ("early_gold", rules.early_gold <= 1000 * MAX_POINTS, "at most ten million"),
        ("early_score", rules.early_score <= MAX_POINTS, "at most ten million"),
        ("life_score", rules.life_score <= MAX_POINTS, "at most ten million"),
        ("towers", (1..=MAX_KINDS).contains(&rules.towers.len()), "from 1 to 127 kinds"),
        ("creeps", rules.creeps.len() <= MAX_KINDS, "at most 127 kinds"),
    ]
}

fn physics(Rules { physics, .. }: &Rules) -> [Limit; 7] {
    [
        ("friction", is_speed(physics.friction, 300), "from 0 to 300"),
        ("least_knock", is_speed(physics.least_knock, 300), "from 0 to 300"),
        ("impact", physics.impact <= 10_000, "at most 10,000"),
        ("belt", is_speed(physics.belt, 20), "from 0 to 20"),
        ("ramp", is_length(physics.ramp), "from 0 to 200"),
        ("daze", is_time(physics.daze), "at most an hour"),
        ("patience", (1..=AN_HOUR).contains(&physics.patience.0), "from a tick to an hour"),
    ]
}

fn creep(kind: &CreepRules) -> [Limit; 9] {
    let is_sound = |power: &Power| {
        (1..=3600).contains(&power.every)
            && (Fixed::ZERO..=Fixed::ratio(20, 1)).contains(&power.range)
    };
    let can_raid = kind.raids.is_none() || kind.speed.0 <= Speed::from(MAX_RAIDER_SPEED).0;
    [
        ("health", (1..=MAX_POINTS).contains(&u64::from(kind.health)), "from 1 to ten million"),
        ("speed", kind.speed.moves() && is_speed(kind.speed, 300), "from 0.06 to 300"),
        ("speed", can_raid, "at most 30 for a raider"),
        ("mass", (1..=10_000 * UNIT_MASS).contains(&kind.mass), "from 0.001 to 10,000"),
        ("size", (0.0..=100.0).contains(&kind.size), "from 0 to 100"),
        ("heals", kind.heals.iter().all(|healing| is_length(healing.range)), "within 200 cells"),
        ("power", kind.power.iter().all(is_sound), "every 1 to 3600 seconds, within 20 cells"),
        ("bounty", kind.bounty <= MAX_POINTS, "at most ten million"),
        ("score", kind.score <= MAX_POINTS, "at most ten million"),
    ]
}

fn brood(kind: &CreepRules, rules: &Rules) -> Limit {
    let walks = |creep: &CreepRules| !creep.flies && creep.raids.is_none();
    let is_sound = kind.splits.iter().all(|brood| {
        let young = rules.creep_named(&brood.into).map(|kind| &rules[kind]);
        walks(kind)
            && brood.count <= 100
            && young.is_some_and(|young| walks(young) && young.splits.is_none())
    });
    (
        "splits",
        is_sound,
        "from a walking kind, into at most 100 of a walking kind that does not split",
    )
}

fn tower(kind: &TowerRules) -> [Limit; 4] {
    let lands = kind.flight().is_none_or(can_land);
    let has_levels = !kind.is_armed() || (1..=MAX_TOWER_LEVELS).contains(&kind.levels.len());
    [
        ("size", (1..=16).contains(&kind.size), "from 1 to 16"),
        ("cost", kind.cost <= u64::from(MAX_GOLD), "at most a billion"),
        ("weapon", lands, "one whose shots fly at 0.06 to 3000, or land within 5 seconds"),
        ("weapon", has_levels, "one of 1 to 100 levels"),
    ]
}

/// `most` is in cells a second.
fn is_speed(speed: Speed, most: u16) -> bool {
    (Fixed::ZERO..=Speed::from(f64::from(most)).0).contains(&speed.0)
}

fn is_length(length: Fixed) -> bool {
    (Fixed::ZERO..=Fixed::ratio(200, 1)).contains(&length)
}

const fn is_time(time: Ticks) -> bool {
    time.0 <= AN_HOUR
}
