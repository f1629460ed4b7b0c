//! The command line. `docs/commands.md` describes it for users.

mod check;
mod film;
mod lone_raid;
mod output;
mod plan;
mod play;
mod sim;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use output::Output;

/// A mazing tower defence. With no command, opens the game.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print one JSON object for each file, on one line
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Play a level file
    Play { level: PathBuf },
    /// Validate levels, tours and replays
    Check {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Play a level with no window
    Sim(sim::Arguments),
    /// Find the shortest tour through a set of objectives
    Plan(plan::Arguments),
}

/// The status is 0 on success, 1 for a bad file and 2 for a bad command line.
pub fn run() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let output = Output { json };
    match command {
        None => play::run(None, output),
        Some(Command::Play { level }) => play::run(Some(&level), output),
        Some(Command::Check { files }) => check::run(&files, output),
        Some(Command::Plan(arguments)) => plan::run(&arguments, output),
        Some(Command::Sim(arguments)) => sim::run(&arguments, output),
    }
}
