//! Choosing which objectives a projection keeps.
//!
//! It sketches a tour, beginning with one whole chain. Then it adds, again and again, the objective that
//! is dearest to fit into the sketch for the room that it takes, since its absence weakens the bound most.

use super::distances::{Distances, END};
use super::network::Network;
use crate::planner::set::Set;
use crate::planner::task::WorkMeter;

/// Objectives of which each waits for the one before.
#[derive(Clone, Copy)]
pub(super) struct Chain<const W: usize> {
    pub members: Set<W>,
    length: usize,
    /// The most targets that any of them has.
    pub breadth: usize,
}

/// An objective that is not in the sketch.
struct Candidate {
    objective: usize,
    chain: usize,
    /// The first and last legs of the sketch that it could go into.
    legs: (usize, usize),
}

/// Takes out the chain that is longest to walk, again and again. Returns each objective's chain.
pub(super) async fn split<const W: usize>(
    network: &Network<'_, W>,
    distances: &Distances<W>,
    meter: &WorkMeter,
) -> Vec<usize> {
    let (mut left, mut chain_of) = (network.required, vec![0; network.costs.len()]);
    let mut longest: Vec<(u64, Option<usize>)> = vec![(0, None); network.costs.len()];
    for chain in 0.. {
        for objective in left.iter() {
            let earlier = (network.before[objective] & left).iter();
            let through = |earlier: usize| {
                (
                    longest[earlier].0
                        + 1
                        + 4 * u64::from(distances.gap(earlier, objective).unwrap_or(0)),
                    Some(earlier),
                )
            };
            longest[objective] = earlier.map(through).max().unwrap_or((0, None));
            meter.spend(4 + 4 * (network.before[objective] & left).len()).await;
        }
        let Some(last) = left.iter().max_by_key(|&objective| longest[objective].0) else { break };
        for objective in std::iter::successors(Some(last), |&objective| longest[objective].1) {
            chain_of[objective] = chain;
            left = left - Set::EMPTY.with(objective);
        }
    }
    chain_of
}

/// Begins with the chain numbered `first`. `fits` judges a projection by its (states, choices in a
/// state). An objective that has had `uses` in other projections counts for less, so that they differ.
pub(super) async fn choose<const W: usize>(
    network: &Network<'_, W>,
    distances: &Distances<W>,
    (chain_of, first): (&[usize], usize),
    uses: &[i64],
    fits: impl Fn(usize, usize) -> bool,
    meter: &WorkMeter,
) -> Vec<Chain<W>> {
    let mut candidates: Vec<Candidate> = network
        .required
        .iter()
        .map(|objective| Candidate { objective, chain: chain_of[objective], legs: (0, 0) })
        .collect();
    // Each leg, as the distances from its start and the target that it ends at.
    let mut sketch = vec![(distances.cost.row(distances.row_of_starts()), END)];
    let mut chains = vec![Chain { members: Set::EMPTY, length: 0, breadth: 0 }; chain_of.len()];
    let (mut members, mut states, mut breadth) = (Set::EMPTY, 1, 0);
    loop {
        let (mut best, mut work): (Option<(i64, usize, usize, u32)>, usize) = (None, 10);
        let opening = candidates.iter().position(|candidate| candidate.chain == first);
        for index in opening.map_or(0..candidates.len(), |index| index..index + 1) {
            let Candidate { objective, chain, legs } = candidates[index];
            let (mut extra, mut leg, mut target) = (i64::MAX, 0, END);
            for &stop in distances.targets_of(objective) {
                let onward = distances.cost.row(distances.row_of_target(stop));
                for (within, &(from, to)) in (legs.0..).zip(&sketch[legs.0..=legs.1]) {
                    let added = i64::from(from[stop as usize]) + i64::from(onward[to as usize])
                        - i64::from(from[to as usize]);
                    if added < extra {
                        extra = added;
                        leg = within;
                        target = stop;
                    }
                }
                work += 6 + legs.1 - legs.0;
            }
            // A site's detour is added to the bound anyway, as long as the projection has nothing there.
            let detour = distances.detours
                [network.site_at[network.places_of(objective)[0]] as usize]
                .as_ref();
            let known = detour.filter(|detour| {
                detour.only_here.contains(objective) && !detour.objectives.meets(members)
            });
            let gain = extra - known.map_or(0, |detour| i64::from(detour.cost));
            // The longer its chain already is, the less it enlarges the table.
            let worth = (64 * gain + 1) * (2 * chains[chain].length as i64 + 3) * 12
                / (3 + uses[objective]);
            if best.is_none_or(|(most, ..)| worth >= most) {
                best = Some((worth, index, leg, target));
            }
        }
        meter.spend(work).await;
        let Some((_, index, leg, target)) = best else { break };
        let Candidate { objective, chain, .. } = candidates.remove(index);
        let chain = &mut chains[chain];
        let wide = distances.targets_of(objective).len().max(chain.breadth);
        (states, breadth) =
            (states / (chain.length + 1) * (chain.length + 2), breadth + wide - chain.breadth);
        if !fits(states, breadth) {
            break;
        }
        *chain = Chain {
            members: chain.members.with(objective),
            length: chain.length + 1,
            breadth: wide,
        };
        members.insert(objective);

        let rest = std::mem::replace(&mut sketch[leg].1, target);
        sketch.insert(leg + 1, (distances.cost.row(distances.row_of_target(target)), rest));
        for Candidate { objective: other, legs: (first, last), .. } in &mut candidates {
            (*first, *last) =
                (*first + usize::from(*first > leg), *last + usize::from(*last >= leg));
            if network.before[*other].contains(objective) {
                *first = (*first).max(leg + 1);
            } else if network.before[objective].contains(*other) {
                *last = (*last).min(leg);
            }
        }
    }
    chains.retain(|chain| chain.length > 0);
    chains
}
