//! `longway sim`

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use super::output::{Output, describe_routes};
use crate::level::{Level, Rules, TICKS_PER_SECOND};
use crate::platform::read_source;
use crate::sim::{Outcome, Replay, Report, play_out};
use crate::source::{Diagnostics, counted};

#[derive(clap::Args)]
pub(super) struct Arguments {
    level: PathBuf,
    /// Give the orders in this replay
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Stop after this many ticks, at 60 to the second
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
}

pub(super) fn run(arguments: &Arguments, output: Output) -> ExitCode {
    match simulate(arguments) {
        Ok(report) => {
            output.result(&report, || describe(&report));
            ExitCode::SUCCESS
        }
        Err(diagnostics) => output.failure(&diagnostics),
    }
}

fn simulate(arguments: &Arguments) -> Result<Report, Diagnostics> {
    let rules = Rules::standard();
    let level = Level::read(&read_source(&arguments.level)?, &rules)?;
    let replay = match &arguments.replay {
        Some(file) => Replay::read(&read_source(file)?, &rules)?,
        None => Replay::default(),
    };
    Ok(play_out(Arc::new(level), rules, replay, arguments.ticks))
}

fn describe(report: &Report) -> String {
    let Report { tick, wave, lives, gold, score, hash, .. } = report;
    let outcome = match report.outcome {
        Outcome::Won => "Won",
        Outcome::Lost => "Lost",
        Outcome::Running => "Still running",
    };
    let seconds = tick / u64::from(TICKS_PER_SECOND);
    let repair = if report.repair.pending { "still being repaired" } else { "at rest" };
    let mut lines = vec![
        format!("{outcome} at tick {tick} ({}:{:02}), in wave {wave}", seconds / 60, seconds % 60),
        format!(
            "lives {lives}, gold {gold}, score {score}, {} on the board",
            counted(report.creeps, "creep")
        ),
        format!("{}; the field is {repair}", describe_routes(&report.routes)),
        format!("hash {hash}"),
    ];
    lines.extend(
        report
            .refused
            .iter()
            .map(|refused| format!("refused at tick {}: {}", refused.tick, refused.reason)),
    );
    lines.join("\n")
}
