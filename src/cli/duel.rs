//! `longway duel`

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressFinish};

use super::output::{Output, bad_command_line};
use super::target::{Content, Target};
use crate::balance::BuiltInPlayers;
use crate::level::Level;
use crate::level::campaign::BuiltInLevel;
use crate::platform::{is_stdout, read_file};
use crate::session::{Playthrough, Recorder};
use crate::sim::{MatchReport, Opponent, Outcome, Playable};
use crate::source::{Diagnostics, FileKind, unknown};
use crate::units::TICKS_PER_SECOND;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// An arena: a level with a `versus` field
    level: PathBuf,
    /// Two of novice, regular, expert, rusher, banker and turtle
    #[arg(long, required = true, value_name = "A,B", value_delimiter = ',', value_parser = opponent)]
    players: Vec<Opponent>,
    /// Varies the players' choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Keep the first player from these sends, such as raider,fog
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    without: Vec<String>,
    /// Write the match to this file, as a recorded replay
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

fn opponent(text: &str) -> Result<Opponent, String> {
    let is_meant = |known: &Opponent| known.name().eq_ignore_ascii_case(text.trim());
    let found = Opponent::ALL.into_iter().find(is_meant);
    found.ok_or_else(|| unknown("player", text, Opponent::ALL.map(Opponent::name)))
}

pub(super) fn run(arguments: &Arguments, output: Output) -> ExitCode {
    let output =
        Output { stdout_is_taken: arguments.save.as_deref().is_some_and(is_stdout), ..output };
    duel(arguments, output).unwrap_or_else(|diagnostics| output.failure(&diagnostics))
}

fn duel(arguments: &Arguments, output: Output) -> Result<ExitCode, Diagnostics> {
    let [first, second] = arguments.players[..] else {
        return Ok(bad_command_line("--players takes two names, such as regular,expert"));
    };
    let target = arguments.save.as_ref().map(|path| Target::new(path, Content::RecordedReplay));
    let target: Option<Target> = target.transpose()?;
    let file = read_file(&arguments.level)?;
    if file.kind() != FileKind::Level {
        let message: String = format!("this is {}, not a level", file.kind().noun());
        return Err(Diagnostics::about_file(&file.name, message));
    }
    let level: Arc<Level> = Level::read(&file.text()?)?.into();
    let Some(versus) = &level.versus else {
        let message = "this level is not an arena; to make it one, give it `versus: ()`";
        return Err(Diagnostics::about_file(&file.name, message));
    };
    let mut players = BuiltInPlayers::default();
    for name in arguments.without.iter().map(|name| name.trim()) {
        let Some(send) = versus.send_named(name) else {
            let known = versus.sends.iter().map(|send| send.name.as_str());
            return Ok(bad_command_line(&format!("--without: {}", unknown("send", name, known))));
        };
        players.forbid(0, send);
    }

    let game =
        Playthrough::new_match(level.clone(), arguments.seed, None, [(0, first), (1, second)]);
    let game: Playthrough = if target.is_some() { game } else { game.without_states() };
    let mut recorder = Recorder::new(game).with_others(players);
    let bar = ProgressBar::new(versus.last_tick()).with_finish(ProgressFinish::AndClear);
    while recorder.simulation().status().outcome == Outcome::Running {
        recorder.tick();
        bar.inc(1);
    }
    drop(bar);
    if let Some(target) = target {
        let key: Option<&str> = BuiltInLevel::of(&level).map(BuiltInLevel::key);
        target.write(recorder.record(key).to_string().as_bytes())?;
    }
    let report: MatchReport = MatchReport::of(recorder.simulation()).expect("it is a match");
    let names: [String; 2] = match first == second {
        true => ["first", "second"].map(|which| format!("the {which} {}", first.name())),
        false => [first, second].map(|player| format!("the {}", player.name())),
    };
    let outcome: Outcome = recorder.simulation().status().outcome;
    Ok(output.result(&report, || describe_match(&report, outcome, [&names[0], &names[1]])))
}

/// `outcome` is that of either board.
pub(super) fn describe_match(report: &MatchReport, outcome: Outcome, names: [&str; 2]) -> String {
    let MatchReport { tick, lives, sent, income, hash, .. } = report;
    let result: String = match report.winner {
        Some(side) => format!("Won by {}", names[side]),
        None if outcome == Outcome::Running => "Still running".to_owned(),
        None => "Drawn".to_owned(),
    };
    let seconds: u64 = tick / u64::from(TICKS_PER_SECOND);
    let side = |side: usize| {
        format!(
            "{}: lives {}, income {}, sent {}",
            names[side], lives[side], income[side], sent[side]
        )
    };
    format!(
        "{result} at tick {tick} ({}:{:02})\n{}\n{}\nhash {hash}",
        seconds / 60,
        seconds % 60,
        side(0),
        side(1)
    )
}
