//! The command line. `docs/commands.md` describes it for users.

mod check;
mod film;
mod import;
mod lone_raid;
mod output;
mod plan;
mod sim;
mod window;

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
    /// Play a level file, and reload it whenever it is saved; or watch a recorded replay
    Play {
        level: PathBuf,
        /// Watch these orders being played on the level
        #[arg(long, value_name = "FILE")]
        replay: Option<PathBuf>,
    },
    /// Open the level editor
    Edit {
        /// A level to change or to create, or a picture or .map to import
        level: Option<PathBuf>,
    },
    /// Validate levels, tours and replays
    Check {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Play a level with no window
    Sim(sim::Arguments),
    /// Find the shortest tour through a set of objectives
    Plan(plan::Arguments),
    /// Make a level from a picture of a tiled map, or from a Moving AI .map
    Import(import::Arguments),
}

/// The status is 0 on success, 1 for a bad file and 2 for a bad command line.
pub fn run() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let output = Output { json };
    match command {
        None => window::open(None, None, false, output),
        Some(Command::Play { level, replay }) => {
            window::open(Some(&level), replay.as_deref(), false, output)
        }
        Some(Command::Edit { level }) => window::open(level.as_deref(), None, true, output),
        Some(Command::Import(arguments)) => import::run(&arguments, output),
        Some(Command::Check { files }) => check::run(&files, output),
        Some(Command::Plan(arguments)) => plan::run(&arguments, output),
        Some(Command::Sim(arguments)) => sim::run(&arguments, output),
    }
}
