//! The frozen reader of format 1, which stored the simulation's own structs of that time.
//!
//! It knows nothing of today's simulation: it yields a [`Description`], which is checked like any other.
//! Change it only to fill in a field that the description has gained.

mod layout;
mod names;

use std::collections::BTreeMap;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::zlib::decompress;
use crate::grid::{Direction, Facing};
use crate::level::Difficulty;
use crate::sim::snapshot::description::{self as saved, Description, Motion, WaveSource};
use crate::sim::{Bonus, Outcome, Targeting, TimedOrder};
use layout::{Act, Gait, Origin, Owner, Plan, Variant};
use names::Names;

/// The first byte. A checksum of eight follows, and then a snapshot in `postcard` through zlib.
pub const FORMAT: u8 = 1;

/// `None` if the state is damaged, or was not saved with these texts of the level and the rules.
pub fn read(bytes: &[u8], level: &str, rules: &str) -> Option<Description> {
    let ([_format, sum @ ..], body) = bytes.split_first_chunk::<9>()?;
    let setup = xxh3_64_with_seed(level.as_bytes(), xxh3_64(rules.as_bytes()));
    if *sum != xxh3_64_with_seed(body, setup).to_le_bytes() {
        return None;
    }
    describe(postcard::from_bytes(&decompress(body)?).ok()?, &Names::read(level, rules)?)
}

/// The number in the file name of the state that `orders` led to at `tick`.
pub fn state_id(orders: &[TimedOrder], tick: u64) -> u64 {
    // Orders keep their names for ever, so JSON leads from today's to those of format 1.
    let convert = |timed: &TimedOrder| {
        let order = serde_json::from_slice(&serde_json::to_vec(&timed.order).ok()?).ok()?;
        Some((timed.tick, order))
    };
    let orders: Vec<(u64, layout::Order)> = orders.iter().filter_map(convert).collect();
    xxh3_64(&postcard::to_allocvec(&(orders, tick)).expect("plain data serialises"))
}

fn describe(game: layout::Snapshot, names: &Names) -> Option<Description> {
    let plans = BTreeMap::from_iter(game.plans);
    let parties = plans.iter().filter(|(owner, _)| matches!(owner, Owner::Party(_)));
    let done = (0..256).filter(|index| game.done[index / 64] >> (index % 64) & 1 == 1);
    Some(Description {
        tick: game.tick,
        gold: game.gold,
        gold_fraction: 0,
        lives: game.lives,
        score: game.score,
        kills: game.kills,
        outcome: pick(game.outcome, &[Outcome::Running, Outcome::Won, Outcome::Lost])?,
        difficulty: pick(
            game.difficulty,
            &[Difficulty::Easy, Difficulty::Normal, Difficulty::Hard],
        )?,
        dice: game.dice,
        repair_budget: game.repair_budget,
        waves_begun: game.waves_begun,
        next_wave_at: game.next_wave_at,
        groups_under_way: game.releases.into_iter().map(group).collect(),
        objectives_done: names.objectives(done)?,
        events_done: game.cued,
        raiders_to_come: each(parties, |(_, plan)| party(plan, names))?,
        towers_built: game.towers_built,
        creeps_released: game.creeps_released,
        towers: each(game.towers, |old| tower(old, names))?,
        creeps: each(game.creeps, |old| creep(old, &plans, names))?,
        shots: each(game.shots, |old| shot(old, names))?,
        waiting_builds: Vec::new(),
        undo: each(game.history, |old| undo_step(old, names))?,
        damage_map: game.heat.into_iter().map(|(cell, lost)| (cell.into(), lost)).collect(),
        sales: 0,
        most_weapons: 0,
        leaks: Vec::new(),
        players: Default::default(),
        reloaded_at: 0,
        jams: Vec::new(),
        contest: None,
        second_board: None,
    })
}

fn each<T, U>(
    items: impl IntoIterator<Item = T>,
    convert: impl Fn(T) -> Option<U>,
) -> Option<Vec<U>> {
    items.into_iter().map(convert).collect()
}

fn pick<T: Copy>(variant: Variant, choices: &[T]) -> Option<T> {
    choices.get(variant as usize).copied()
}

const fn group(release: layout::Release) -> saved::GroupUnderWay {
    let wave = match release.wave {
        Origin::Listed(index) => WaveSource::Wave(index),
        Origin::Cue(index) => WaveSource::Event(index),
    };
    saved::GroupUnderWay {
        wave,
        group: release.group,
        began: release.began,
        sent: release.sent,
        bonus: Bonus { gold: 0, score: 0 },
    }
}

fn stops(plan: &Plan, names: &Names) -> Option<Vec<String>> {
    names.objectives(plan.moves.iter().filter_map(|(act, ..)| match act {
        Act::Do(objective) => Some(*objective),
        Act::Step | Act::Jump => None,
    }))
}

fn party(plan: &Plan, names: &Names) -> Option<saved::RaidersToCome> {
    Some(saved::RaidersToCome {
        kind: names.creep(plan.kind)?,
        from: names.spot(plan.start)?.0,
        exit: None,
        count: plan.to_come,
        stops: Some(stops(plan, names)?),
    })
}

fn tower(old: layout::Tower, names: &Names) -> Option<saved::Tower> {
    use Targeting::{Closest, First, Last, Strongest, Weakest};
    Some(saved::Tower {
        id: old.id,
        kind: names.tower(old.kind)?,
        at: old.corner.into(),
        builder: 0,
        upgrades: old.level,
        invested: old.invested,
        targeting: pick(old.targeting, &[First, Last, Strongest, Weakest, Closest])?,
        target: old.target,
        facing: pick(old.facing, &[Facing::East, Facing::South, Facing::West, Facing::North])?,
        throws_at: old.spot.map(Into::into),
        boost: old.boost,
        shots: old.shots,
        damage_dealt: old.damage_dealt,
        kills: old.kills,
        cooldown: old.cooldown,
        jammed: 0,
    })
}

fn creep(old: layout::Creep, plans: &BTreeMap<Owner, Plan>, names: &Names) -> Option<saved::Creep> {
    let motion = match old.gait {
        Gait::Walking(old) => Motion::Walking(walk(old, names)?),
        Gait::Flying { goal } => Motion::Flying { goal },
        Gait::Raiding { to, is_out } => {
            let plan = plans.get(&Owner::Raider(old.id))?;
            Motion::Raiding(saved::Raiding {
                to: names.spot(to)?,
                is_out,
                exit: None,
                loot: 0,
                jumps_left: plan.energy,
                working_at: names.objectives(plan.working)?.pop(),
                work_left: plan.work_left,
                stops: Some(stops(plan, names)?),
            })
        }
        Gait::Tumbling { walk: old, velocity, air, credit } => {
            Motion::Tumbling(Box::new(saved::Tumble {
                walk: walk(old, names)?,
                velocity,
                moved_by: credit,
                throw: air.map(throw),
            }))
        }
    };
    let glide = u32::from(old.glide_ticks) * u32::from(old.glide_pace) / 256;
    Some(saved::Creep {
        id: old.id,
        kind: names.creep(old.kind)?,
        health: old.health,
        full_health: old.full_health,
        at: old.at,
        before: old.before,
        to_go: old.to_go_after_glide.saturating_add(glide),
        slow: old.slow,
        slowed_until: old.slowed_until,
        stun: old.stun,
        hindered: old.hindered,
        bounty: None,
        wave: 0,
        bonus: Bonus::default(),
        sent: false,
        age: 0,
        walked: 0,
        farthest: 0,
        motion,
    })
}

fn walk(old: layout::Walk, names: &Names) -> Option<saved::Walk> {
    use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
    let headings = [East, South, West, North, SouthEast, SouthWest, NorthWest, NorthEast];
    Some(saved::Walk {
        to: names.spot(old.state)?,
        goal: old.goal,
        heading: pick(old.heading, &headings)?,
        lane: old.lane,
        spawn: names.spot(old.origin)?.0,
        exit: None,
    })
}

const fn throw(air: layout::Air) -> saved::Throw {
    let layout::Air { landing, height, rise, left, damage, splash } = air;
    saved::Throw { landing, height, rise, ticks_left: left, damage, splash }
}

fn shot(old: layout::Shot, names: &Names) -> Option<saved::Shot> {
    Some(saved::Shot {
        tower: old.tower,
        number: old.number,
        kind: names.tower(old.kind)?,
        upgrades: old.level,
        boost: old.boost,
        target: old.target,
        at: old.at,
        aim: old.aim,
        age: old.age,
    })
}

fn undo_step(entry: layout::UndoEntry, names: &Names) -> Option<saved::UndoStep> {
    let change = match entry.change {
        layout::Change::Built(old) => saved::Change::Built(tower(old, names)?),
        layout::Change::Upgraded(old) => saved::Change::Upgraded(tower(old, names)?),
        layout::Change::Sold(old, refund) => {
            saved::Change::Sold { tower: tower(old, names)?, refund }
        }
    };
    Some(saved::UndoStep {
        tick: entry.tick,
        player: entry.player,
        stroke: None,
        change,
        effect: saved::Effect::None,
    })
}
