//! A plan in words, and as JSON.

use serde::Serialize;

use super::NamedProblem;
use crate::planner::{Ending, Obstacle, Plan, Problem, Status, Step, Tour};
use crate::source::{printable, quote};

/// A numbered list with running costs, then the total and whether it is proved shortest.
pub fn describe(named: &NamedProblem, plan: &Plan) -> String {
    let mut lines = Vec::from_iter((!named.name.is_empty()).then(|| printable(&named.name) + "\n"));
    if let Some(tour) = &plan.tour {
        let words: Vec<String> =
            tour.steps.iter().map(|&step| step_in_words(named, step)).collect();
        let width = words.iter().map(|words| words.chars().count()).max().unwrap_or(0).min(60);
        let (numbers, costs) = (words.len().to_string().len(), tour.cost.to_string().len());
        let row = |(i, (words, cost)): (usize, (&String, u64))| {
            format!("{:>numbers$}. {words:<width$}  {cost:>costs$}", i + 1)
        };
        lines.extend(words.iter().zip(running_costs(&named.problem, tour)).enumerate().map(row));
        lines.push(String::new());
    }
    lines.push(verdict(named, plan));
    lines.join("\n")
}

/// One sentence on the plan's status.
pub fn verdict(named: &NamedProblem, plan: &Plan) -> String {
    let limit = if plan.ending == Some(Ending::OutOfMemory) {
        " The search stopped at its memory limit."
    } else {
        ""
    };
    match (&plan.tour, plan.ending) {
        (Some(tour), Some(Ending::Proved)) => format!("Total {}, proved shortest.", tour.cost),
        (Some(tour), _) => {
            let gap = 100.0 * (tour.cost - plan.bound) as f64 / tour.cost.max(1) as f64;
            format!(
                "Total {}. No tour is cheaper than {}, so the gap is at most {gap:.1}%.{limit}",
                tour.cost, plan.bound
            )
        }
        (None, Some(Ending::Impossible(obstacle))) => {
            format!("There is no tour: {}.", reason(named, obstacle))
        }
        (None, _) => format!(
            "No tour was found in time, though there may be one. It would cost at least {}.{limit}",
            plan.bound
        ),
    }
}

fn reason(named: &NamedProblem, obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::OutOfReach(objective) => {
            format!("the objective {} is out of reach", quote(&named.objectives[objective]))
        }
        Obstacle::NoWayToEnd => "no end can be reached".to_owned(),
        Obstacle::Energy => "energy runs out before the tour can be finished".to_owned(),
        Obstacle::NoOrder => {
            "each objective can be reached, but no one walk takes in them all and ends well"
                .to_owned()
        }
    }
}

fn step_in_words(named: &NamedProblem, step: Step) -> String {
    match step {
        Step::Start(place) => format!("Start at {}", printable(&named.places[place])),
        Step::Go { to, .. } => format!("Go to {}", printable(&named.places[to])),
        Step::Do(objective) => printable(&named.objectives[objective]),
    }
}

fn running_costs(problem: &Problem, tour: &Tour) -> impl Iterator<Item = u64> {
    tour.steps.iter().scan((0, None), move |(total, previous), &step| {
        *total += u64::from(match (problem, step) {
            (Problem::Tour(problem), Step::Go { link, .. }) => problem.links[link].cost,
            (Problem::Tour(problem), Step::Do(objective)) => problem.objectives[objective].cost,
            (Problem::Order(problem), Step::Do(node)) => {
                previous.replace(node).map_or(0, |from: usize| problem.costs[from][node])
            }
            _ => 0,
        });
        Some(*total)
    })
}

#[derive(Serialize)]
struct Report<'a> {
    status: &'static str,
    cost: Option<u64>,
    bound: Option<u64>,
    #[serde(flatten)]
    path: Path<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Path<'a> {
    Steps(Vec<NamedStep<'a>>),
    Order(Vec<usize>),
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum NamedStep<'a> {
    Start(&'a str),
    Go(&'a str),
    Do(&'a str),
}

/// What `longway plan --json` prints.
pub fn to_json(named: &NamedProblem, plan: &Plan) -> impl Serialize {
    let name = |step: &Step| match *step {
        Step::Start(place) => NamedStep::Start(&named.places[place]),
        Step::Go { to, .. } => NamedStep::Go(&named.places[to]),
        Step::Do(objective) => NamedStep::Do(&named.objectives[objective]),
    };
    Report {
        status: match plan.status() {
            Status::Optimal => "optimal",
            Status::Feasible => "feasible",
            Status::Infeasible => "infeasible",
            Status::Unknown => "unknown",
        },
        cost: plan.tour.as_ref().map(|tour| tour.cost),
        bound: (plan.status() != Status::Infeasible).then_some(plan.bound),
        path: match named.problem {
            Problem::Tour(_) => {
                Path::Steps(plan.tour.iter().flat_map(|tour| &tour.steps).map(name).collect())
            }
            Problem::Order(_) => {
                Path::Order(plan.tour.iter().flat_map(Tour::order).map(|node| node + 1).collect())
            }
        },
        reason: match plan.ending {
            Some(Ending::Impossible(obstacle)) => Some(reason(named, obstacle)),
            Some(Ending::OutOfMemory) => Some("the search stopped at its memory limit".to_owned()),
            _ => None,
        },
    }
}
