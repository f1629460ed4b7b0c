//! Finding a first route through a new script, or the reason that there is none.

use super::{Quest, Route, Survey, solver};
use crate::planner::{Ending, Obstacle, Plan, TourProblem};

/// The work that the solver does between two checks for a tour.
const SLICE: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// `objective` could not be reached even with every door open.
    WalledOff { objective: usize },
    /// The way to `objective` is through `door`, which waits for `key`, which is never done.
    Locked { objective: usize, door: usize, key: usize },
    /// In the script's order, `objective` is the first that no tour can do along with those before it.
    TooMuch { objective: usize, for_energy: bool },
    /// Not even a raider with nothing to do could get out.
    NoWayOut,
    /// The search ran out of work or memory.
    Undecided,
}

impl Survey {
    /// Needs a finished survey with no objective done yet. The work comes out of `budget`.
    pub fn first_route(&self, quest: &Quest, budget: &mut u64) -> Result<Route, Fault> {
        let plan = seek_any_tour(self.problem(quest), budget);
        match (plan.tour, plan.ending) {
            (Some(tour), _) => Ok(self.route(quest, &tour)),
            (None, Some(Ending::Impossible(obstacle))) => {
                let problem = self.problem(quest);
                Err(self
                    .out_of_reach(&problem)
                    .unwrap_or_else(|| last_straw(problem, obstacle, *budget)))
            }
            (None, _) => Err(Fault::Undecided),
        }
    }

    /// Finds a required objective that is out of reach even if a raider could be everywhere at once.
    fn out_of_reach(&self, problem: &TourProblem) -> Option<Fault> {
        let TourProblem { links, objectives, .. } = problem;
        let (mut done, mut reached) = (vec![false; objectives.len()], vec![false; problem.places]);
        for &start in problem.starts.iter() {
            reached[start] = true;
        }
        let undone = |done: &[bool], wanted: &[usize]| wanted.iter().copied().find(|&i| !done[i]);
        let mut grew = true;
        while std::mem::take(&mut grew) {
            for link in links {
                if reached[link.from] && undone(&done, &link.needs).is_none() {
                    grew |= !std::mem::replace(&mut reached[link.to], true);
                }
            }
            for (i, objective) in objectives.iter().enumerate() {
                if objective.at.iter().any(|&place| reached[place])
                    && undone(&done, &objective.after).is_none()
                {
                    grew |= !std::mem::replace(&mut done[i], true);
                }
            }
        }
        let missed = (0..done.len()).find(|&i| !done[i] && !objectives[i].optional)?;
        let objective =
            std::iter::successors(Some(missed), |&i| undone(&done, &objectives[i].after)).last()?;

        // Search back from the objective to the edge of what was reached, where a locked door must be.
        let mut trail = objectives[objective].at.clone();
        let mut seen = vec![false; problem.places];
        while let Some(place) = trail.pop() {
            for link in links.iter().filter(|link| link.to == place) {
                if reached[link.from] {
                    return Some(Fault::Locked {
                        objective,
                        door: self.door_at(place)?,
                        key: undone(&done, &link.needs)?,
                    });
                }
                if !std::mem::replace(&mut seen[link.from], true) {
                    trail.push(link.from);
                }
            }
        }
        Some(Fault::WalledOff { objective })
    }
}

/// Runs the solver until it finds a tour, proves that there is none, or has spent `budget`.
fn seek_any_tour(problem: TourProblem, budget: &mut u64) -> Plan {
    let mut solver = solver(problem);
    while solver.plan().tour.is_none() && !solver.is_finished() && *budget > 0 {
        solver.step(SLICE);
        *budget = budget.saturating_sub(SLICE);
    }
    solver.plan()
}

/// Bisects for the shortest list of required objectives that is proved impossible.
fn last_straw(problem: TourProblem, obstacle: Obstacle, budget: u64) -> Fault {
    let required: Vec<usize> =
        (0..problem.objectives.len()).filter(|&i| !problem.objectives[i].optional).collect();
    let may_be_possible = |&count: &usize| {
        let mut eased = problem.clone();
        for &i in required[count..].iter() {
            eased.objectives[i].optional = true;
        }
        !matches!(seek_any_tour(eased, &mut (budget / 10)).ending, Some(Ending::Impossible(_)))
    };
    match Vec::from_iter(0..required.len()).partition_point(may_be_possible) {
        0 => Fault::NoWayOut,
        count => Fault::TooMuch {
            objective: required[count - 1],
            for_energy: obstacle == Obstacle::Energy,
        },
    }
}
