//! `longway balance`

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;

use serde::Serialize;

use super::output::Output;
use super::target::{Content, Target};
use crate::balance::{Player, Terms, Trial, TrialReport};
use crate::level::campaign::BuiltInLevel;
use crate::level::{Difficulty, Level, Pack};
use crate::platform::{is_stdout, read_file};
use crate::session::{Playthrough, Recorder};
use crate::sim::{Outcome, Replay, play_on};
use crate::source::{Diagnostics, FileKind, printable, unknown};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A level, or a pack of them
    level: PathBuf,
    /// easy, normal or hard
    #[arg(long, default_value = "normal", value_parser = difficulty)]
    difficulty: Difficulty,
    /// Only this player: liner, mazer, plugger, hunter or engineer
    #[arg(long, value_parser = player)]
    player: Option<Player>,
    /// How many games a player may play to get a win
    #[arg(long, value_name = "N", default_value_t = Terms::USUAL_TRIES, value_parser = clap::value_parser!(u32).range(1..=1000))]
    tries: u32,
    /// Have the players keep to the level's challenge
    #[arg(long)]
    challenge: bool,
    /// Write the best player's game to this file, as a recorded replay
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

fn difficulty(text: &str) -> Result<Difficulty, String> {
    let found = Difficulty::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(text));
    found.ok_or_else(|| unknown("difficulty", text, Difficulty::ALL.map(Difficulty::name)))
}

fn player(text: &str) -> Result<Player, String> {
    let found = Player::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(text));
    found.ok_or_else(|| unknown("player", text, Player::ALL.map(Player::name)))
}

#[derive(Serialize)]
struct Summary<'a> {
    level: &'a str,
    difficulty: &'static str,
    /// The name of the player that did best.
    best: &'static str,
    players: Vec<&'a TrialReport>,
}

pub(super) fn run(arguments: &Arguments, output: Output) -> ExitCode {
    let output =
        Output { stdout_is_taken: arguments.save.as_deref().is_some_and(is_stdout), ..output };
    balance_file(arguments, output).unwrap_or_else(|diagnostics| output.failure(&diagnostics))
}

fn balance_file(arguments: &Arguments, output: Output) -> Result<ExitCode, Diagnostics> {
    let target = arguments
        .save
        .as_ref()
        .map(|path| Target::new(path, Content::RecordedReplay))
        .transpose()?;
    let file = read_file(&arguments.level)?;
    let refuse = |message: &str| Err(Diagnostics::about_file(&file.name, message));
    match file.kind() {
        FileKind::Level => balance(Level::read(&file.text()?)?, arguments, target, output),
        FileKind::Pack if target.is_some() => {
            refuse("this is a pack of levels, and --save goes with one level")
        }
        FileKind::Pack => {
            let (pack, _warnings) = Pack::read(&file.text()?)?;
            for index in 0..pack.levels.len() {
                if balance(pack.level(index)?, arguments, None, output)? != ExitCode::SUCCESS {
                    return Ok(ExitCode::FAILURE);
                }
            }
            Ok(ExitCode::SUCCESS)
        }
        kind => refuse(&format!("this is {}, not a level", kind.noun())),
    }
}

fn balance(
    level: Level,
    arguments: &Arguments,
    target: Option<Target>,
    output: Output,
) -> Result<ExitCode, Diagnostics> {
    let (level, difficulty) = (Arc::new(level), arguments.difficulty);
    let challenge = level.challenge.filter(|_| arguments.challenge);
    let terms = Terms { difficulty, challenge, tries: arguments.tries };
    let players = arguments.player.map_or_else(|| Player::all_for(&level), |only| vec![only]);
    let trials: Vec<Trial> = thread::scope(|scope| {
        let start = |player: Player| {
            let level = level.clone();
            scope.spawn(move || Trial::new(level, player, terms).finish())
        };
        let threads = Vec::from_iter(players.into_iter().map(start));
        threads.into_iter().map(|thread| thread.join().expect("a player does not panic")).collect()
    });
    let best =
        trials.iter().max_by_key(|trial| trial.report().rank()).expect("every level has players");
    if let Some(target) = target {
        let mut recorder = Recorder::new(Playthrough::new(level.clone(), &Replay::default()));
        play_on(&mut recorder, best.replay().orders, Some(best.tick()));
        target.write(
            recorder.record(BuiltInLevel::of(&level).map(BuiltInLevel::key)).to_string().as_bytes(),
        )?;
    }
    let players = trials.iter().map(Trial::report).collect();
    let summary = Summary {
        level: &level.name,
        difficulty: difficulty.name(),
        best: best.report().name,
        players,
    };
    Ok(output.result(&summary, || table(&summary, &level, difficulty)))
}

fn table(summary: &Summary, level: &Level, difficulty: Difficulty) -> String {
    if level.is_puzzle() {
        return format!(
            "{} is a puzzle, so it has no waves to balance\n",
            printable(summary.level)
        );
    }
    let row = |wave: &str, health: &str, cell: &dyn Fn(&TrialReport) -> String| {
        let cells =
            String::from_iter(summary.players.iter().map(|player| format!("{:>17}", cell(player))));
        format!("{wave:>4} {health:>10}{cells}").trim_end().to_owned()
    };
    let mut lines = vec![
        format!("{}, on {}\n", printable(summary.level), summary.difficulty),
        row("", "total", &|player| player.name.to_owned()),
        row("wave", "health", &|_| "lives    gold".to_owned()),
    ];
    let played = summary.players.iter().map(|player| player.waves.len()).max().unwrap_or(0);
    for (place, index) in
        (level.skipped_waves..level.waves.len().max(level.skipped_waves + played)).enumerate()
    {
        let health = format!("{:.0}", level.total_health(index, difficulty));
        lines.push(row(&(index + 1).to_string(), &health, &|player| {
            player
                .waves
                .get(place)
                .map_or(String::new(), |wave| format!("{} {:>7}", wave.lives, wave.gold))
        }));
    }
    lines.push(row("", "", &|player| match (player.outcome, player.waves.last()) {
        (Outcome::Won, _) if player.challenge == Some(false) => "won, no medal".to_owned(),
        (Outcome::Won, _) => "won".to_owned(),
        (Outcome::Lost, last) => format!("lost in {}", last.map_or(0, |last| last.wave)),
        (Outcome::Running, _) => "still going".to_owned(),
    }));
    lines.join("\n") + "\n"
}
