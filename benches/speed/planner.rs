//! The planner, against a plain search and published results.
//!
//! The folder holds `tours/` with `optima.tsv`, and `sop/` with `best.tsv`. Words pick the rows whose
//! names contain them. Every tour is walked by the independent checker.

#[path = "../../crates/longway_planner/tests/planner/oracle.rs"]
mod oracle;

use std::path::Path;
use std::time::{Duration, Instant};

use longway::planner::{Plan, Problem, Solver, Status};
use longway::platform::read_source;
use longway::tour::NamedProblem;

use crate::{HEAP, Result, timed};

const TIME_LIMIT: Duration = Duration::from_secs(10);

pub fn run(folder: &Path, words: &[String]) -> Result<()> {
    let rows = |table: &str| -> Result<Vec<Vec<String>>> {
        let text = std::fs::read_to_string(folder.join(table))?;
        let wanted = |line: &&str| {
            words.is_empty() || words.iter().any(|word| format!("{table}/{line}").contains(word))
        };
        Ok(text
            .lines()
            .skip(1)
            .filter(wanted)
            .map(|line| line.split('\t').map(str::to_owned).collect())
            .collect())
    };
    tours(&folder.join("tours"), &rows("tours/optima.tsv")?)?;
    orders(&folder.join("sop"), &rows("sop/best.tsv")?)
}

/// From the parsed problem to the finished tour, with all preparation.
fn solve(problem: &Problem) -> Plan {
    let began = Instant::now();
    let mut solver =
        Solver::new(problem.clone(), Solver::DEFAULT_MEMORY).expect("the reader has checked it");
    while !solver.is_finished() && began.elapsed() < TIME_LIMIT {
        solver.step(500_000);
    }
    solver.plan()
}

fn tours(folder: &Path, rows: &[Vec<String>]) -> Result<()> {
    println!(
        "{:<22}{:>8}{:>12}{:>9}{:>14}{:>12}{:>9}",
        "tour", "optimum", "time", "heap MB", "plain states", "plain time", "ratio"
    );
    for row in rows {
        let named =
            NamedProblem::read_tour(&read_source(&folder.join(&row[0]))?, row[1] == "--all")?;
        let Problem::Tour(problem) = &named.problem else {
            unreachable!("a tour file holds a tour")
        };
        HEAP.reset_peak_usage();
        let (plan, time) = timed(|| solve(&named.problem));
        let heap = HEAP.peak_usage() as f64 / 1e6;
        let ((optimum, states), plain_time) = timed(|| oracle::plain_search(problem));

        let status = if optimum.is_some() { Status::Optimal } else { Status::Infeasible };
        assert_eq!(
            (plan.status(), plan.tour.as_ref().map(|tour| tour.cost), optimum),
            (status, optimum, row[2].parse().ok())
        );
        plan.tour.inspect(|tour| oracle::check(&named.problem, tour));
        let (name, ratio) = (
            format!("{} {}", row[0].trim_end_matches(".tour.ron"), row[1].trim_matches('-')),
            plain_time.div_duration_f64(time),
        );
        println!(
            "{name:<22}{:>8}{time:>12.1?}{heap:>9.1}{states:>14}{plain_time:>12.1?}{ratio:>8.0}x",
            row[2]
        );
    }
    Ok(())
}

fn orders(folder: &Path, rows: &[Vec<String>]) -> Result<()> {
    println!(
        "\n{:<12}{:>8}{:>8}{:>12}{:>8}{:>11}{:>11}",
        "ordering", "cost", "bound", "best known", "gap", "best peer", "proved in"
    );
    let (mut matched, mut proved, mut beaten, mut gaps) = (0, 0, 0, 0.0);
    for row in rows {
        let named = NamedProblem::read_sop(&read_source(&folder.join(format!("{}.sop", row[0])))?)?;
        let began = Instant::now();
        let plan = solve(&named.problem);
        let time = if plan.status() == Status::Optimal {
            format!("{:.2} s", began.elapsed().as_secs_f64())
        } else {
            "-".to_owned()
        };
        let tour = plan.tour.as_ref().ok_or("no tour was found")?;
        oracle::check(&named.problem, tour);

        let (best, least): (u64, u64) = (row[1].parse()?, row[2].parse()?);
        assert!(
            plan.bound <= best && tour.cost >= least,
            "{} contradicts the published figures",
            row[0]
        );
        let peer = [&row[3], &row[5]]
            .into_iter()
            .filter_map(|cost| cost.parse().ok())
            .min()
            .unwrap_or(u64::MAX);
        let gap = 100.0 * (tour.cost as f64 / best as f64 - 1.0);
        matched += usize::from(tour.cost <= best);
        proved += usize::from(plan.status() == Status::Optimal);
        beaten += usize::from(tour.cost > peer);
        gaps += gap;
        println!(
            "{:<12}{:>8}{:>8}{best:>12}{gap:>7.2}%{peer:>11}{time:>11}",
            row[0], tour.cost, plan.bound
        );
    }
    let mean = gaps / rows.len().max(1) as f64;
    println!(
        "of {}: best known on {matched}, proved {proved}, costlier than a peer on {beaten}, mean gap {mean:.2}%",
        rows.len()
    );
    Ok(())
}
