//! Dynamic programming over (visited, last node), keeping only the most promising states of each
//! layer. The width grows until nothing is cut, which is a proof. It suits many prerequisites.

use rustc_hash::FxHashMap;

use super::assignment::Assignment;
use super::instance::Instance;
use crate::Ending;
use crate::set::Set;
use crate::task::{Findings, WorkMeter};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Prefix {
    /// The assignment bound plus the reduced costs so far. For a whole tour, that is its cost.
    bound: i64,
    origin: Parent,
    /// The parent's group.
    group: u32,
    /// The next state in its own group.
    sibling: u32,
}

#[derive(Clone, Copy)]
struct Parent {
    node: u32,
    /// In the layer before.
    parent: u32,
}

/// The states of a layer that have visited the same nodes. A state of the next layer can come from
/// only one group, so going by groups makes each just once.
struct Group<const W: usize> {
    visited: Set<W>,
    ready: Set<W>,
    first: u32,
}

pub(super) async fn widen<const W: usize>(
    instance: &Instance<W>,
    root: &Assignment,
    memory: usize,
    findings: &Findings,
    meter: &WorkMeter,
) -> Ending {
    let mut width = 16;
    loop {
        let Some(least_cut) = sweep(instance, root, (width, memory), findings, meter).await else {
            return Ending::OutOfMemory;
        };
        findings.raise_bound(least_cut as u64);
        if findings.gap_is_closed() {
            return Ending::Proved;
        }
        width = width.saturating_mul(5);
    }
}

/// Returns the least bound of any state that was cut for want of width, or `None` if memory ran out.
async fn sweep<const W: usize>(
    instance: &Instance<W>,
    root: &Assignment,
    (width, memory): (usize, usize),
    findings: &Findings,
    meter: &WorkMeter,
) -> Option<i64> {
    let mut layer = vec![Prefix {
        bound: root.value() as i64,
        origin: Parent { node: 0, parent: 0 },
        group: 0,
        sibling: NONE,
    }];
    let mut groups = vec![Group { visited: Set::EMPTY, ready: Set::EMPTY, first: NONE }];
    let (mut origins, mut stored) = (Vec::<Vec<Parent>>::new(), 0);
    let (mut next, mut members) = (Vec::new(), Vec::new());
    let mut least_cut = i64::MAX;
    for _ in 1..instance.count {
        // Buffers may be half empty. A group also has a table entry, and lives through two layers.
        let room = memory.checked_sub(8 * stored + 56 * (layer.len() + next.capacity() / 2))?;
        groups = gather(instance, &mut layer, &groups, room / (72 * W + 60), meter).await?;
        let max_states = (room - groups.len() * (32 * W + 16)) / 56;
        let mut ceiling = findings.best_cost() as i64;
        for (group, Group { ready, first, .. }) in (0..).zip(&groups) {
            members.clear();
            let state = |index: u32| layer.get(index as usize).map(|state| (index, *state));
            members
                .extend(std::iter::successors(state(*first), |(_, member)| state(member.sibling)));
            let mut work = 10 + 6 * members.len() + ready.len() * (2 + members.len());
            for node in ready.iter() {
                let through = |&(index, member): &(u32, Prefix)| {
                    (
                        member.bound
                            + root.reduced_cost(instance, member.origin.node as usize, node),
                        index,
                    )
                };
                if let Some((bound, parent)) =
                    members.iter().map(through).min().filter(|&(bound, _)| bound < ceiling)
                {
                    next.push(Prefix {
                        bound,
                        origin: Parent { node: node as u32, parent },
                        group,
                        sibling: NONE,
                    });
                }
            }
            if next.len() > width && (next.len() / 2 >= width || group as usize + 1 == groups.len())
            {
                work += 4 * next.len();
                ceiling = ceiling.min(trim(&mut next, width));
                least_cut = least_cut.min(ceiling);
            }
            if next.len() > max_states {
                return None;
            }
            meter.spend(work).await;
        }
        stored += layer.len();
        origins.push(layer.drain(..).map(|state| state.origin).collect());
        std::mem::swap(&mut layer, &mut next);
    }
    if let Some(end) = layer.first() {
        let mut order = vec![instance.last()];
        origins.iter().rev().fold(end.origin.parent, |parent, layer| {
            order.push(layer[parent as usize].node as usize);
            layer[parent as usize].parent
        });
        order.reverse();
        findings.offer(instance.tour(&order));
    }
    Some(least_cut)
}

/// Sorts a layer into groups, given those of the layer before. `None` if there are more than `most`.
async fn gather<const W: usize>(
    instance: &Instance<W>,
    layer: &mut [Prefix],
    parents: &[Group<W>],
    most: usize,
    meter: &WorkMeter,
) -> Option<Vec<Group<W>>> {
    let mut groups: Vec<Group<W>> = Vec::new();
    let mut known = FxHashMap::default();
    for (index, state) in (0..).zip(layer) {
        let (parent, node) = (&parents[state.group as usize], state.origin.node as usize);
        let visited = parent.visited.with(node);
        let group = *known.entry(visited).or_insert_with(|| {
            let freed: Set<W> = instance.just_after[node]
                .iter()
                .copied()
                .filter(|&later| instance.is_ready(later, visited))
                .collect();
            groups.push(Group { visited, ready: (parent.ready - visited) | freed, first: NONE });
            groups.len() as u32 - 1
        });
        state.sibling = std::mem::replace(&mut groups[group as usize].first, index);
        if groups.len() > most {
            return None;
        }
        meter.spend(12 + 2 * W).await;
    }
    Some(groups)
}

/// Keeps the best `width`, in their order so that ties fall alike everywhere. Returns the best bound cut.
fn trim(states: &mut Vec<Prefix>, width: usize) -> i64 {
    let mut bounds: Vec<i64> = states.iter().map(|state| state.bound).collect();
    let (kept, &mut cut, _) = bounds.select_nth_unstable(width);
    let mut ties = kept.iter().filter(|&&bound| bound == cut).count();
    states.retain(|state| {
        let is_spared = state.bound == cut && ties > 0;
        ties -= usize::from(is_spared);
        state.bound < cut || is_spared
    });
    cut
}
