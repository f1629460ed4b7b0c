//! Depth-first branch and bound on the assignment bound. It proves instances with few prerequisites.

use rustc_hash::FxHashMap;

use super::assignment::{Assignment, Scratch};
use super::instance::{FORBIDDEN, Instance};
use crate::Ending;
use crate::set::Set;
use crate::task::{Findings, WorkMeter};

/// One node of the path being tried.
#[derive(Clone)]
struct Branching<const W: usize> {
    node: usize,
    visited: Set<W>,
    cost: i64,
    assignment: Assignment,
    /// The next nodes still to try, as (a bound on the cost from here, node), the best last.
    choices: Vec<(i64, usize)>,
    /// The least such bound among the choices that have been tried.
    least: i64,
}

impl<const W: usize> Branching<W> {
    fn list_choices(&mut self, instance: &Instance<W>) {
        let value = self.assignment.value() as i64;
        let ready = self
            .assignment
            .unvisited()
            .iter()
            .filter(|&&next| instance.is_ready(next, self.visited));
        self.choices.clear();
        self.choices.extend(
            ready.map(|&next| {
                (value + self.assignment.reduced_cost(instance, self.node, next), next)
            }),
        );
        self.choices.sort_unstable_by(|a, b| b.cmp(a));
        self.least = FORBIDDEN;
    }
}

/// The most that the path takes: at each depth, an assignment and the choices for the nodes that remain.
pub(super) const fn path_bytes(count: usize) -> usize {
    48 * count * count
}

/// `memory` is in bytes, beyond [`path_bytes`].
pub(super) async fn search<const W: usize>(
    instance: &Instance<W>,
    root: &Assignment,
    memory: usize,
    findings: &Findings,
    meter: &WorkMeter,
) -> Ending {
    // For each (visited, last node) met, a bound on the cost of finishing from there. When the table
    // is full the search goes on without adding to it. A table that grows briefly takes three times its room.
    let mut learnt: FxHashMap<(Set<W>, u16), i64> = FxHashMap::default();
    let capacity = memory / (4 * (8 * W + 17));
    let mut scratch = Scratch::default();
    let blank = Branching {
        node: 0,
        visited: Set::EMPTY.with(0),
        cost: 0,
        assignment: Assignment::default(),
        choices: Vec::new(),
        least: FORBIDDEN,
    };
    let mut path = vec![blank; instance.count];
    path[0].assignment = root.clone();
    path[0].list_choices(instance);

    let mut depth = 0;
    loop {
        let best = findings.best_cost() as i64;
        let (above, below) = path.split_at_mut(depth + 1);
        let (frame, child) = (&mut above[depth], &mut below[0]);
        let mut work = 30;
        let (node, visited, rest) = match frame.choices.pop() {
            Some((bound, next)) if frame.cost + bound < best => {
                let arc = instance.cost(frame.node, next);
                child.node = next;
                child.visited = frame.visited.with(next);
                child.cost = frame.cost + arc;
                let known = learnt.get(&(child.visited, next as u16)).map_or(0, |&rest| rest);
                if next == instance.last() || child.cost + known >= best {
                    frame.least = frame.least.min(arc + known);
                    if next == instance.last() {
                        let order: Vec<usize> =
                            path[..=depth + 1].iter().map(|frame| frame.node).collect();
                        findings.offer(instance.tour(&order));
                    }
                    meter.spend(work).await;
                    continue;
                }
                work += child.assignment.fix(
                    &frame.assignment,
                    instance,
                    (frame.node, next),
                    best - child.cost,
                    &mut scratch,
                );
                let rest = child.assignment.value() as i64;
                if child.cost + rest < best {
                    child.list_choices(instance);
                    depth += 1;
                    meter.spend(work + 2 * (instance.count - depth)).await;
                    continue;
                }
                (next, child.visited, rest)
            }
            _ if depth == 0 => return Ending::Proved,
            untried => {
                depth -= 1;
                let least = untried.map_or(frame.least, |(bound, _)| frame.least.min(bound));
                (frame.node, frame.visited, least.max(frame.assignment.value() as i64))
            }
        };
        let parent = &mut path[depth];
        parent.least = parent.least.min(instance.cost(parent.node, node) + rest);
        if learnt.len() < capacity {
            learnt.insert((visited, node as u16), rest);
        } else if let Some(known) = learnt.get_mut(&(visited, node as u16)) {
            *known = rest;
        }
        meter.spend(work + 40).await;
    }
}
