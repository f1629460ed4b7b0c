//! `longway plan`

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use super::deadline::Deadline;
use super::film;
use super::lone_raid::LoneRaid;
use super::output::Output;
use super::target::{Content, Target};
use crate::planner::{Plan, Solver};
use crate::platform::{is_stdout, is_stream, read_file};
use crate::source::{Diagnostics, FileKind};
use crate::tour::{self, NamedProblem};

/// The work between two checks of the deadline: about a millisecond.
const SLICE: u64 = 500_000;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A scripted level, a .tour.ron file or a TSPLIB .sop file
    file: PathBuf,
    /// Require the optional objectives too
    #[arg(long)]
    all: bool,
    /// Stop with the best tour so far after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,
    /// Stop with the best tour so far when the search needs more memory than this
    #[arg(long, value_name = "MB", default_value_t = (Solver::DEFAULT_MEMORY / 1_000_000) as u32, value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: u32,
    /// Draw the tour and the prerequisites into this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Film a level's tour into this file
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds, 0 or more")
}

pub(super) fn run(arguments: &Arguments, output: Output) -> ExitCode {
    let mut pictures = arguments.svg.iter().chain(&arguments.gif);
    let output = Output { stdout_is_taken: pictures.any(|path| is_stdout(path)), ..output };
    plan(arguments, output).unwrap_or_else(|diagnostics| output.failure(&diagnostics))
}

fn plan(arguments: &Arguments, output: Output) -> Result<ExitCode, Diagnostics> {
    let mut deadline = Deadline::start(arguments.time_limit, output);
    let file = read_file(&arguments.file)?;
    let source = file.text()?;
    let refuse = |message: &str| Diagnostics::about_file(&source.name, message);
    let svg = arguments.svg.as_ref().map(|path| Target::new(path, Content::Svg)).transpose()?;
    let gif = arguments.gif.as_ref().map(|path| Target::new(path, Content::Gif)).transpose()?;
    if arguments.svg == arguments.gif && arguments.svg.as_ref().is_some_and(|path| !is_stream(path))
    {
        return Err(refuse("--svg and --gif need a file each"));
    }
    let (named, raid) = match file.kind() {
        FileKind::Level => {
            let (text, all) = (source.clone(), arguments.all);
            let too_slow =
                "the time ran out while the level was being checked; give a longer --time-limit";
            let mut raid = deadline
                .wait_for(move || LoneRaid::read(&text, all))
                .ok_or_else(|| refuse(too_slow))??;
            while !raid.survey(SLICE) && deadline.goes_on(|| "measuring the board".to_owned()) {}
            (raid.named_problem(), Some(raid))
        }
        _ if arguments.gif.is_some() => {
            return Err(refuse("only a level has a map to film; --svg draws a tour"));
        }
        FileKind::Tour => (NamedProblem::read_tour(&source, arguments.all)?, None),
        FileKind::Sop => (NamedProblem::read_sop(&source)?, None),
        FileKind::Pack
        | FileKind::Replay
        | FileKind::Backup
        | FileKind::Map
        | FileKind::Picture => {
            return Err(refuse(
                "only a scripted level, a .tour.ron file or a .sop file can be planned",
            ));
        }
    };
    let memory = (arguments.memory_limit as usize).saturating_mul(1_000_000);
    let mut plan = Plan::default();
    if raid.as_ref().is_none_or(LoneRaid::is_surveyed) {
        let solver = Solver::new(named.problem.clone(), memory);
        plan = solve(solver.map_err(|error| refuse(&error.to_string()))?, &mut deadline);
    }
    drop(deadline);

    // The tour is printed first, so that it is not lost if a drawing cannot be written.
    let walked = raid.as_ref().and_then(|raid| Some((raid, raid.best_route(&mut plan)?)));
    let printed = if let Some((raid, route)) = &walked {
        let (by_cell, cell_plan) = raid.cell_by_cell(route, &plan);
        output.result(&tour::to_json(&by_cell, &cell_plan), || {
            raid.describe(route, &tour::verdict(&named, &plan))
        })
    } else {
        output.result(&tour::to_json(&named, &plan), || tour::describe(&named, &plan))
    };
    let drawing = svg.map(|target| (target, tour::draw(&named, &plan).into_bytes()));
    let film = gif
        .zip(walked)
        .map(|(target, (raid, route))| (target, film::shoot(&raid.level, &raid.script, &route)));
    for (target, bytes) in drawing.into_iter().chain(film) {
        if let Err(diagnostics) = target.write(&bytes) {
            return Ok(Output { json: false, ..output }.failure(&diagnostics));
        }
    }
    Ok(if plan.tour.is_some() { printed } else { ExitCode::FAILURE })
}

/// Works until the solver is done, or the time is up.
fn solve(mut solver: Solver, deadline: &mut Deadline) -> Plan {
    let progress = |solver: &Solver| {
        let Plan { tour, bound, .. } = solver.plan();
        let best = tour.map_or("no tour yet".to_owned(), |tour| format!("best {}", tour.cost));
        format!("{best}, bound {bound}")
    };
    loop {
        solver.step(SLICE);
        if solver.is_finished() || !deadline.goes_on(|| progress(&solver)) {
            return solver.plan();
        }
    }
}
