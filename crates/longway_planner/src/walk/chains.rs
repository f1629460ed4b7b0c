//! Splitting objectives into chains, in which each waits for the one before.

use super::distances::Distances;
use super::network::Network;
use crate::set::Set;
use crate::task::WorkMeter;

/// Splits the required objectives into as few chains as can be, since each one more multiplies a table's size.
/// Returns each objective's chain. Those that are longer to walk have lower numbers.
pub(super) async fn split<const W: usize>(
    network: &Network<'_, W>,
    distances: &Distances<W>,
    meter: &WorkMeter,
) -> Vec<usize> {
    let mut follower: Vec<Option<usize>> = vec![None; network.costs.len()];
    for objective in network.required.iter() {
        let mut tried = Set::EMPTY;
        find_leader(objective, network, &mut follower, &mut tried);
        meter.spend((4 + network.before[objective].len()) * (1 + tried.len())).await;
    }
    let followers: Set<W> = follower.iter().flatten().copied().collect();
    let members = |first: usize| std::iter::successors(Some(first), |&member| follower[member]);
    let length = |&first: &usize| -> u64 {
        let gaps = members(first).filter_map(|from| distances.gap(from, follower[from]?));
        gaps.map(|gap| 1 + 4 * u64::from(gap)).sum()
    };
    let mut firsts = Vec::from_iter((network.required - followers).iter());
    firsts.sort_by_cached_key(|first| std::cmp::Reverse(length(first)));
    let mut chain_of = vec![0; network.costs.len()];
    for (chain, first) in firsts.into_iter().enumerate() {
        for member in members(first) {
            chain_of[member] = chain;
        }
    }
    chain_of
}

/// Makes `objective` the follower of an earlier one, moving other followers if need be. This is a step of
/// Kuhn's matching, and by Dilworth's theorem the largest matching leaves the fewest chains.
fn find_leader<const W: usize>(
    objective: usize,
    network: &Network<'_, W>,
    follower: &mut [Option<usize>],
    tried: &mut Set<W>,
) -> bool {
    let earlier = network.before[objective];
    if let Some(free) = earlier.iter().filter(|&leader| follower[leader].is_none()).last() {
        follower[free] = Some(objective);
        return true;
    }
    while let Some(leader) = (earlier - *tried).iter().last() {
        tried.insert(leader);
        if follower[leader].is_some_and(|rival| find_leader(rival, network, follower, tried)) {
            follower[leader] = Some(objective);
            return true;
        }
    }
    false
}
