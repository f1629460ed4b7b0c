//! The command line. `docs/commands.md` describes it for users.

mod balance;
mod check;
mod daily;
mod deadline;
mod duel;
mod film;
mod import;
mod lone_raid;
mod output;
mod pack;
mod plan;
mod serve;
mod sim;
mod target;
mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use output::{Output, print, remark};
use window::Opening;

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
    /// Play a level, and reload it whenever it is saved; play a pack; watch a recorded replay; or open a link
    Play {
        /// A level, a pack, a recorded replay, or a link to a level or a room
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
    /// Open the game, and add what a backup holds to what is stored
    Restore {
        /// A file that Back up has written
        backup: PathBuf,
    },
    /// Validate levels, packs, tours, .sop files, replays and backups
    Check {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Play a level, or carry a saved game on, with no window; alone or in a room
    Sim(sim::Arguments),
    /// Play a level with each built-in player, and show their lives and gold by wave
    Balance(balance::Arguments),
    /// Play a match between two built-in players
    Duel(duel::Arguments),
    /// Put levels into one file, to be played in order
    Pack(pack::Arguments),
    /// Make a day's maze puzzle, and find its par
    Daily(daily::Arguments),
    /// Serve rooms for playing together, and the game for browsers
    Serve(serve::Arguments),
    /// Find the shortest tour through a set of objectives
    Plan(plan::Arguments),
    /// Make a level from a picture of a tiled map or a maze, or from a Moving AI .map
    Import(import::Arguments),
}

/// The status is 0 on success, 1 for a bad file or output that cannot be written, and 2 for a bad command line.
pub fn run() -> ExitCode {
    let Arguments { command, json } = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) if error.use_stderr() => {
            remark(error.to_string().trim_end());
            return ExitCode::from(2);
        }
        Err(help) => return print(help.to_string().trim_end()),
    };
    let output = Output { json, stdout_is_taken: false };
    match command {
        None => window::open(Opening::Title, output),
        Some(Command::Play { level, replay }) => {
            window::open(Opening::Play { level, replay }, output)
        }
        Some(Command::Edit { level }) => window::open(Opening::Edit(level), output),
        Some(Command::Restore { backup }) => window::open(Opening::Restore(backup), output),
        Some(Command::Import(arguments)) => import::run(&arguments, output),
        Some(Command::Check { files }) => check::run(&files, output),
        Some(Command::Balance(arguments)) => balance::run(&arguments, output),
        Some(Command::Duel(arguments)) => duel::run(&arguments, output),
        Some(Command::Pack(arguments)) => pack::run(&arguments, output),
        Some(Command::Daily(arguments)) => daily::run(&arguments, output),
        Some(Command::Plan(arguments)) => plan::run(&arguments, output),
        Some(Command::Serve(arguments)) => serve::run(&arguments, output),
        Some(Command::Sim(arguments)) => sim::run(&arguments, output),
    }
}
