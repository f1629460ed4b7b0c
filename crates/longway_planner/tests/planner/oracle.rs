//! The planner's yardsticks, which share no code with it: a plain search, and a checker that walks a tour.
//! The tests and the benchmark both use them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use longway_planner::{OrderProblem, Problem, Step, Tour, TourProblem};

fn mask(objectives: &[usize]) -> u128 {
    objectives.iter().fold(0, |mask, objective| mask | 1 << objective)
}

/// A* over (place, done, energy), for up to 128 objectives. It completes available required objectives
/// at once, and its heuristic is the summed cost of those left. Returns the optimum and the states stored.
pub fn plain_search(problem: &TourProblem) -> (Option<u64>, usize) {
    let mut moves = vec![Vec::new(); problem.places];
    for link in &problem.links {
        let drain = if problem.energy.is_some() { link.energy } else { 0 };
        moves[link.from].push((link.to, u64::from(link.cost), drain, mask(&link.needs)));
        if !link.one_way {
            moves[link.to].push((link.from, u64::from(link.cost), drain, mask(&link.needs)));
        }
    }
    let (mut here, mut required, mut required_cost) = (vec![Vec::new(); problem.places], 0, 0);
    for (index, objective) in problem.objectives.iter().enumerate() {
        let (bit, cost) = (1_u128 << index, u64::from(objective.cost));
        objective
            .at
            .iter()
            .for_each(|&place| here[place].push((bit, mask(&objective.after), cost)));
        if !objective.optional {
            (required, required_cost) = (required | bit, required_cost + cost);
        }
    }
    let available =
        |done: u128, &(bit, after, _): &(u128, u128, u64)| done & bit == 0 && after & !done == 0;

    // With this heuristic, doing a required objective leaves the estimate as it was, so only that is stored.
    let (mut best, mut open) = (HashMap::new(), BinaryHeap::new());
    let reach = |best: &mut HashMap<_, u64>,
                 open: &mut BinaryHeap<_>,
                 place: usize,
                 mut done: u128,
                 energy: u32,
                 estimate: u64| {
        while let Some((bit, ..)) =
            here[place].iter().find(|task| task.0 & required != 0 && available(done, task))
        {
            done |= bit;
        }
        let state = (place as u32, done, energy);
        let known = best.entry(state).or_insert(u64::MAX);
        if estimate < *known {
            *known = estimate;
            open.push(Reverse((estimate, state)));
        }
    };
    for &start in &problem.starts {
        reach(&mut best, &mut open, start, 0, problem.energy.unwrap_or(0), required_cost);
    }
    while let Some(Reverse((estimate, state))) = open.pop() {
        let (place, done, energy) = (state.0 as usize, state.1, state.2);
        if estimate > best[&state] {
            continue;
        }
        if required & !done == 0 && (problem.ends.is_empty() || problem.ends.contains(&place)) {
            return (Some(estimate), best.len());
        }
        for &(bit, _, cost) in here[place].iter().filter(|task| available(done, task)) {
            reach(&mut best, &mut open, place, done | bit, energy, estimate + cost);
        }
        for &(to, cost, drain, _) in moves[place]
            .iter()
            .filter(|&&(_, _, drain, needs)| drain <= energy && needs & !done == 0)
        {
            reach(&mut best, &mut open, to, done, energy - drain, estimate + cost);
        }
    }
    (None, best.len())
}

/// Walks a tour step by step.
///
/// # Panics
/// If it breaks a rule, or does not cost what it says.
pub fn check(problem: &Problem, tour: &Tour) {
    let cost = match problem {
        Problem::Tour(problem) => walk(problem, &tour.steps),
        Problem::Order(problem) => follow(problem, &tour.order().collect::<Vec<_>>()),
    };
    assert_eq!(cost, tour.cost);
}

fn walk(problem: &TourProblem, steps: &[Step]) -> u64 {
    let Step::Start(mut place) = steps[0] else { panic!("it does not begin with a start") };
    assert!(problem.starts.contains(&place));
    let (mut done, mut relied_on, mut cost, mut drained) =
        (HashSet::new(), HashSet::<usize>::new(), 0, 0);
    for &step in &steps[1..] {
        let (needs, price) = match step {
            Step::Start(_) => panic!("it starts twice"),
            Step::Go { link, to } => {
                let link = &problem.links[link];
                assert!(
                    (link.from, link.to) == (place, to)
                        || !link.one_way && (link.to, link.from) == (place, to)
                );
                (place, drained) = (to, drained + u64::from(link.energy));
                (&link.needs, link.cost)
            }
            Step::Do(index) => {
                let objective = &problem.objectives[index];
                assert!(objective.at.contains(&place) && done.insert(index));
                (&objective.after, objective.cost)
            }
        };
        assert!(needs.iter().all(|need| done.contains(need)), "{step:?} comes too early");
        relied_on.extend(needs);
        cost += u64::from(price);
    }
    assert!(problem.ends.is_empty() || problem.ends.contains(&place));
    assert!(problem.energy.is_none_or(|cap| drained <= u64::from(cap)));
    for (index, objective) in problem.objectives.iter().enumerate() {
        assert_eq!(
            done.contains(&index),
            !objective.optional || relied_on.contains(&index),
            "objective {index}"
        );
    }
    cost
}

fn follow(problem: &OrderProblem, order: &[usize]) -> u64 {
    let count = problem.costs.len();
    assert_eq!((order.len(), order[0], order[count - 1]), (count, 0, count - 1));
    for (position, node) in order.iter().enumerate() {
        assert!(
            !order[..position].contains(node)
                && problem.after[*node].iter().all(|earlier| order[..position].contains(earlier))
        );
    }
    order.windows(2).map(|arc| u64::from(problem.costs[arc[0]][arc[1]])).sum()
}
