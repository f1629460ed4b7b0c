//! Walking a known order of objectives on a board that has changed.

use super::sweep::Sweep;
use super::{Quest, Route, Script};
use crate::field::{Arrow, Graph, State};

/// More than any route costs, so that with this toll the fewest jumps come first.
const THRIFT: u64 = 1 << 36;

/// The path to one of the states at which the next objective can be done, or to an exit.
struct Leg {
    from: State,
    arrows: Vec<Arrow>,
    to: State,
    /// The cost of the whole walk up to `to`.
    cost: u64,
}

/// A route that does `order`, one objective after another, and then leaves. It is found whenever
/// there is one, and is the shortest unless that one takes too much energy.
pub fn rewalk(graph: &Graph, script: &Script, quest: &Quest, order: &[usize]) -> Option<Route> {
    shortest_or_thriftiest(quest, |toll| cheapest(graph, script, quest, order, toll))
}

/// The route that `walk` finds with no toll on jumps or, if that takes too much energy, with the fewest jumps.
pub(super) fn shortest_or_thriftiest(
    quest: &Quest,
    walk: impl Fn(u64) -> Option<Route>,
) -> Option<Route> {
    let is_affordable = |route: &Route| quest.energy.is_none_or(|energy| route.jumps() <= energy);
    Some(walk(0)?).filter(is_affordable).or_else(|| walk(THRIFT).filter(is_affordable))
}

fn cheapest(
    graph: &Graph,
    script: &Script,
    quest: &Quest,
    order: &[usize],
    toll: u64,
) -> Option<Route> {
    let (mut graph, mut done) = (graph.clone(), quest.done);
    let mut sweep = Sweep::new(&graph);
    sweep.restart(quest.starts.iter().map(|&start| (start, 0)));
    let mut stages = Vec::new();
    for objective in order.iter().map(Some).chain([None]) {
        script.open_doors(done, &mut graph);
        // An objective's best state is known only later, so all are kept. One exit is enough.
        let mut goals: Vec<State> = match objective {
            Some(&objective) => script.objectives[objective]
                .at
                .iter()
                .flat_map(|&cell| graph.states_at(cell))
                .collect(),
            None => graph.exits().to_vec(),
        };
        goals.sort_unstable();
        let wanted = objective.map_or(1, |_| goals.len());
        let mut legs = Vec::new();
        while legs.len() < wanted
            && let Some((to, cost)) = sweep.settle()
        {
            if goals.binary_search(&to).is_ok() {
                let (from, arrows) = sweep.path(to);
                legs.push(Leg { from, arrows, to, cost });
            }
            sweep.expand(to, &graph, toll);
        }
        sweep.restart(legs.iter().map(|leg| (leg.to, leg.cost)));
        stages.push(legs);
        if let Some(&objective) = objective {
            done.insert(objective);
        }
    }

    let mut chosen = vec![stages.last()?.first()?];
    for legs in stages.iter().rev().skip(1) {
        let next = chosen.last()?.from;
        chosen.push(legs.iter().find(|leg| leg.to == next)?);
    }
    let mut route = Route::new(chosen.last()?.from);
    for (i, leg) in chosen.iter().rev().enumerate() {
        route.follow(&leg.arrows, &graph);
        if let Some(&objective) = order.get(i) {
            route.complete(objective, script, quest.speed);
        }
    }
    Some(route)
}
