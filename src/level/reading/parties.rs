//! Counting a level's raiders, and making sure that each has a tour.

use std::collections::BTreeMap;

use crate::level::{CreepKind, Destination, Lane, Level, Party, RaidGoal, Rules};
use crate::script::{CompletedObjectives, Fault, LARGE_BOARD, Quest, Script, Survey, go_greedily};
use crate::source::{Checker, path, quote};

pub const MAX_RAIDERS: u64 = 256;
/// The planner's work budget for all the first tours together: a few seconds.
const PATIENCE: u64 = 1_500_000_000;
/// With more parties than this, one survey is quicker than going greedily for each.
const MAX_GREEDY: usize = 8;

/// Groups the raiders into parties, and finds each a tour. `level` must be valid in every other way.
pub(in crate::level) fn muster(level: &Level, check: &mut Checker) -> Vec<Party> {
    let rules = &level.rules;
    let Some(script) = &level.script else { return Vec::new() };
    let Some(roll) = roll_call(level, rules, check) else { return Vec::new() };
    let survey_for = |destination: Destination| {
        let (graph, starts) =
            (level.fields[destination.index()].graph(), Vec::from_iter(level.starts(destination)));
        let mut survey = Survey::new(graph, script, CompletedObjectives::default(), &starts);
        survey.step(u64::MAX);
        survey
    };
    let is_greedy = level.fields.board().state_count() > LARGE_BOARD && roll.len() <= MAX_GREEDY;
    let (mut surveys, mut budget) = (BTreeMap::new(), PATIENCE);
    let mut first_route = |destination: Destination, quest: &Quest| {
        let graph = level.fields[destination.index()].graph();
        if is_greedy && let Some(route) = go_greedily(graph, script, quest) {
            return Ok(route);
        }
        let survey = surveys.entry(destination).or_insert_with(|| survey_for(destination));
        survey.first_route(quest, &mut budget)
    };
    let first = Destination::default();
    // A script that cannot be completed is a mistake even while no wave has a raider.
    if roll.is_empty()
        && let Some(raider) = rules.raider(RaidGoal::Required)
        && let Err(fault) = first_route(first, &raider.quest(script, level.starts(first).collect()))
    {
        report(fault, "a raider", script, check);
    }
    let mut parties = Vec::new();
    for (kind, lane, count) in roll {
        let quest = rules[kind].quest(script, vec![lane.start(level.fields.board())]);
        match first_route(lane.destination, &quest) {
            Ok(route) => {
                let count = level.repeat.map_or(count, |_| u32::MAX);
                parties.push(Party { kind, lane, count, route });
            }
            Err(fault) => {
                report(
                    fault,
                    &format!("a {} from {}", rules[kind].name, lane.spawn),
                    script,
                    check,
                );
                break;
            }
        }
    }
    parties
}

/// How many raiders of each kind take each lane.
fn roll_call(
    level: &Level,
    rules: &Rules,
    check: &mut Checker,
) -> Option<Vec<(CreepKind, Lane, u32)>> {
    let waves =
        level.all_waves().skip(if level.repeat.is_some() { 0 } else { level.skipped_waves });
    let groups =
        waves.flat_map(|wave| &wave.groups).filter(|group| rules[group.creep].raids.is_some());
    let total: u64 = groups.clone().map(|group| u64::from(group.count)).sum();
    if total > MAX_RAIDERS {
        check.error(path!["waves"], || {
            format!("this level has {total} raiders, and with a script the limit is {MAX_RAIDERS}")
        });
        return None;
    }
    let mut roll: Vec<(CreepKind, Lane, u32)> = Vec::new();
    for group in groups {
        // Any spawn may be the next to take a send.
        let spawns: u32 = if level.is_arena() { level.map.spawns().len() as u32 } else { 0 };
        for lane in (0..group.count.max(spawns)).map(|index| group.lane(index, &level.map)) {
            match roll.iter_mut().find(|entry| (entry.0, entry.1) == (group.creep, lane)) {
                Some((.., count)) => *count += 1,
                None => roll.push((group.creep, lane, 1)),
            }
        }
    }
    Some(roll)
}

fn report(fault: Fault, who: &str, script: &Script, check: &mut Checker) {
    let name = |objective: usize| quote(&script.objectives[objective].name);
    let energy = script.energy.unwrap_or(0);
    match fault {
        Fault::WalledOff { objective } => check.error(path!["script", "objectives", objective, "at"], || {
            format!("{who} cannot reach the objective {}, even with every door open", name(objective))
        }),
        Fault::Locked { objective, door, key } => check.error(path!["script", "doors", door, "needs"], || {
            format!(
                "the door {} never opens, because {who} cannot do {} first; it shuts off the objective {}",
                quote(&script.doors[door].name), name(key), name(objective)
            )
        }),
        Fault::TooMuch { objective, for_energy } => check.error(path!["script", "objectives", objective, "at"], || {
            let cause = if for_energy { format!("an energy of {energy} is too little") } else { "some teleporter leaves no way back".to_owned() };
            format!("{who} cannot do the objective {} and those listed before it, and then leave: {cause}", name(objective))
        }),
        Fault::NoWayOut => check.error(path!["script", "energy"], || format!("{who} cannot reach an exit with an energy of {energy}")),
        Fault::Undecided => check.error(path!["script"], || {
            format!("the search for a tour for {who} gave up; use fewer objectives or one-way teleporters, or more energy")
        }),
    }
}
