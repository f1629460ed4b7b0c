//! `longway daily`

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use bevy::tasks::block_on;
use serde::Serialize;

use super::output::Output;
use super::target::{Content, Target};
use crate::daily::{DailyBoard, Day, Par};
use crate::platform::{is_stdout, now};
use crate::session::{Playthrough, Recorder};
use crate::sim::{Replay, play_on};
use crate::source::Diagnostics;
use crate::units::TICKS_PER_SECOND;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Such as 2027-03-14 [default: today, in UTC]
    #[arg(long)]
    date: Option<Day>,
    /// Write the puzzle to this file, as a level
    #[arg(long, short, value_name = "LEVEL")]
    output: Option<PathBuf>,
    /// Write the maze that makes par to this file, as a recorded replay
    #[arg(long, value_name = "REPLAY")]
    save: Option<PathBuf>,
}

#[derive(Serialize)]
struct Summary {
    date: Day,
    walls: usize,
    open: f64,
    par: f64,
}

/// The summary is JSON with or without `--json`.
pub(super) fn run(arguments: &Arguments, output: Output) -> ExitCode {
    let mut paths = [&arguments.output, &arguments.save].into_iter().flatten();
    let output = Output { stdout_is_taken: paths.any(|path| is_stdout(path)), ..output };
    make(arguments, output).unwrap_or_else(|diagnostics| output.failure(&diagnostics))
}

fn make(arguments: &Arguments, output: Output) -> Result<ExitCode, Diagnostics> {
    let level_file =
        arguments.output.as_ref().map(|path| Target::new(path, Content::Puzzle)).transpose()?;
    let replay_file = arguments
        .save
        .as_ref()
        .map(|path| Target::new(path, Content::RecordedReplay))
        .transpose()?;
    let date = arguments.date.unwrap_or_else(|| Day::at(now()));
    let board = DailyBoard::of(date);
    let par: Par = block_on(Par::search(&board));
    let level = Arc::new(board.level(par.route));
    if let Some(target) = level_file {
        target.write(level.text.as_bytes())?;
    }
    if let Some(target) = replay_file {
        let mut recorder = Recorder::new(Playthrough::new(level.clone(), &Replay::default()));
        play_on(&mut recorder, par.replay(&level).orders, Some(TICKS_PER_SECOND.into()));
        target.write(recorder.record(None).to_string().as_bytes())?;
    }
    let summary = Summary { date, walls: board.walls, open: level.open_route, par: par.route };
    Ok(output.result(&summary, || serde_json::to_string(&summary).expect("plain data serialises")))
}
