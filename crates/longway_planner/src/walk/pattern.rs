//! Choosing which objectives a projection keeps.
//!
//! It sketches a tour, beginning with one whole chain. Then it adds, again and again, the objective that
//! is dearest to fit into the sketch for the room that it takes, since its absence weakens the bound most.

use super::distances::{Distances, END};
use super::network::Network;
use crate::set::Set;
use crate::task::WorkMeter;

/// Objectives of which each waits for the one before.
#[derive(Clone, Copy)]
pub(super) struct Chain<const W: usize> {
    pub members: Set<W>,
    pub length: usize,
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

/// Begins with the chain numbered `first`. `fits` judges a projection by its chains. An objective that
/// has had `uses` in other projections counts for less, so that they differ.
pub(super) async fn choose<const W: usize>(
    network: &Network<'_, W>,
    distances: &Distances<W>,
    (chain_of, first): (&[usize], usize),
    uses: &[i64],
    fits: impl Fn(&[Chain<W>]) -> bool,
    meter: &WorkMeter,
) -> Vec<Chain<W>> {
    let mut candidates: Vec<Candidate> = network
        .required
        .iter()
        .map(|objective| Candidate { objective, chain: chain_of[objective], legs: (0, 0) })
        .collect();
    // Each leg, as the distances from its start and the target that it ends at.
    let mut sketch = vec![(distances.cost.row(distances.row_of_starts()), END)];
    let count = chain_of.iter().max().map_or(0, |last| last + 1);
    let mut chains = vec![Chain { members: Set::EMPTY, length: 0, breadth: 0 }; count];
    let mut members = Set::EMPTY;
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
        let before = chains[chain];
        chains[chain] = Chain {
            members: before.members.with(objective),
            length: before.length + 1,
            breadth: before.breadth.max(distances.targets_of(objective).len()),
        };
        if !fits(&chains) {
            chains[chain] = before;
            break;
        }
        members.insert(objective);

        let rest = std::mem::replace(&mut sketch[leg].1, target);
        sketch.insert(leg + 1, (distances.cost.row(distances.row_of_target(target)), rest));
        for Candidate { objective: other, legs: (first, last), .. } in &mut candidates {
            *first += usize::from(*first > leg);
            *last += usize::from(*last >= leg);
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
