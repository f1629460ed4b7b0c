//! A route that always goes to the nearest thing to do. It needs no survey, so on a large board it is by far the
//! quickest way to some tour.

use super::rewalk::shortest_or_thriftiest;
use super::sweep::Sweep;
use super::{CompletedObjectives, Quest, Route, Script};
use crate::field::{Graph, State};

/// `None` does not mean that there is no tour: the nearest objective may lead into a trap, or waste energy.
pub fn go_greedily(graph: &Graph, script: &Script, quest: &Quest) -> Option<Route> {
    shortest_or_thriftiest(quest, |toll| walk(graph, script, quest, toll))
}

fn walk(graph: &Graph, script: &Script, quest: &Quest, toll: u64) -> Option<Route> {
    let (mut graph, mut done) = (graph.clone(), quest.done);
    let (mut sweep, goals) = (Sweep::new(&graph), Goals::new(&graph, script));
    let required = required(script, quest);
    let mut route: Option<Route> = None;
    loop {
        script.open_doors(done, &mut graph);
        let is_homeward =
            (0..script.objectives.len()).all(|i| done.contains(i) || !required.contains(i));
        let is_ready = |i: usize| !done.contains(i) && done.covers(&script.objectives[i].after);
        match &route {
            Some(route) => sweep.restart([(route.end(), 0)]),
            None => sweep.restart(quest.starts.iter().map(|&start| (start, 0))),
        }
        // An optional objective is done only if nothing else is in reach, since it may open a door.
        let (mut found, mut spare) = (None, None);
        while found.is_none()
            && let Some((state, _)) = sweep.settle()
        {
            for goal in goals.at(state) {
                match goal {
                    Goal::Exit if is_homeward => found = Some((state, goal)),
                    Goal::Objective(i) if is_ready(i) && required.contains(i) => {
                        found = Some((state, goal))
                    }
                    Goal::Objective(i) if is_ready(i) => spare = spare.or(Some((state, goal))),
                    Goal::Exit | Goal::Objective(_) => {}
                }
            }
            sweep.expand(state, &graph, toll);
        }
        let (state, goal) = found.or(spare)?;
        let (from, arrows) = sweep.path(state);
        let so_far = route.get_or_insert_with(|| Route::new(from));
        so_far.follow(&arrows, &graph);
        let Goal::Objective(objective) = goal else { return route };
        so_far.complete(objective, script, quest.speed);
        done.insert(objective);
    }
}

/// The objectives that the quest wants, and all that those wait for.
fn required(script: &Script, quest: &Quest) -> CompletedObjectives {
    let mut required = CompletedObjectives::default();
    let mut open = Vec::from_iter(
        (0..script.objectives.len()).filter(|&i| quest.all || !script.objectives[i].optional),
    );
    while let Some(objective) = open.pop() {
        if !required.contains(objective) {
            required.insert(objective);
            open.extend(&script.objectives[objective].after);
        }
    }
    required
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Goal {
    Exit,
    Objective(usize),
}

struct Goals {
    has_any: Vec<bool>,
    sorted: Vec<(State, Goal)>,
}

impl Goals {
    fn new(graph: &Graph, script: &Script) -> Self {
        let mut sorted = Vec::from_iter(graph.exits().iter().map(|&exit| (exit, Goal::Exit)));
        for (i, objective) in script.objectives.iter().enumerate() {
            let states = objective.at.iter().flat_map(|&cell| graph.states_at(cell));
            sorted.extend(states.map(|state| (state, Goal::Objective(i))));
        }
        sorted.sort_unstable();
        let mut has_any = vec![false; graph.state_count()];
        for (state, _) in &sorted {
            has_any[state.index()] = true;
        }
        Self { has_any, sorted }
    }

    fn at(&self, state: State) -> impl Iterator<Item = Goal> {
        let first = match self.has_any[state.index()] {
            true => self.sorted.partition_point(|&(other, _)| other < state),
            false => self.sorted.len(),
        };
        self.sorted[first..]
            .iter()
            .take_while(move |&&(other, _)| other == state)
            .map(|&(_, goal)| goal)
    }
}
