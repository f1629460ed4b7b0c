//! `longway sim`

mod in_room;
mod room_options;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use serde::Serialize;

use super::duel::describe_match;
use super::output::{Output, describe_routes, remark};
use super::target::{Content, Target};
use crate::balance::BuiltInPlayers;
use crate::level::Level;
use crate::level::campaign::BuiltInLevel;
use crate::platform::{is_stdout, read_file, read_source};
use crate::session::{Playthrough, Recorder, Session};
use crate::sim::{Outcome, Replay, Report, TimedOrder, play_on};
use crate::source::{Diagnostics, FileKind, UserFile, counted};
use crate::units::TICKS_PER_SECOND;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A level to play from the start, or a recorded replay to carry on from where it was left
    #[arg(required_unless_present = "join")]
    file: Option<PathBuf>,
    /// Give the orders in this replay
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Stop after this many more ticks, at 60 to the second
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Write the game to this file, as a recorded replay
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    room: room_options::RoomOptions,
}

#[derive(Serialize)]
struct Summary {
    #[serde(flatten)]
    report: Report,
    #[serde(flatten)]
    room: Option<in_room::RoomSummary>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

/// A game that is ready to run.
struct Start {
    session: Session,
    /// The level's key, if it is a built-in one.
    key: Option<String>,
    orders: Vec<TimedOrder>,
    warnings: Vec<String>,
}

pub(super) fn run(arguments: &Arguments, output: Output) -> ExitCode {
    let output =
        Output { stdout_is_taken: arguments.save.as_deref().is_some_and(is_stdout), ..output };
    simulate(arguments, output).unwrap_or_else(|diagnostics| output.failure(&diagnostics))
}

fn simulate(arguments: &Arguments, output: Output) -> Result<ExitCode, Diagnostics> {
    let target = arguments
        .save
        .as_ref()
        .map(|path| Target::new(path, Content::RecordedReplay))
        .transpose()?;
    let Some(path) = &arguments.file else { return in_room::join(arguments, target, output) };
    let file = read_file(path)?;
    let Start { session, key, orders, warnings } = match (file.kind(), &arguments.replay) {
        (FileKind::Replay, None) => resume(&file)?,
        (FileKind::Replay, Some(_)) => {
            let message = "this is a replay, which has its own orders; --replay goes with a level";
            return Err(Diagnostics::about_file(&file.name, message));
        }
        (FileKind::Pack, _) => {
            return Err(Diagnostics::about_file(
                &file.name,
                "this is a pack of levels, and `sim` plays one level",
            ));
        }
        (_, replay) => begin(&file, replay.as_deref())?,
    };
    if !output.json {
        for warning in &warnings {
            remark(&format!("warning: {warning}"));
        }
    }
    if arguments.room.is_opening() {
        return Ok(in_room::open(
            Start { session, key, orders, warnings },
            arguments,
            target,
            output,
        ));
    }
    let print = |report: Report| {
        let summary = Summary { report, room: None, warnings };
        output.result(&summary, || describe(&summary.report))
    };
    let mut game: Playthrough = session.playthrough;
    let has_built_in_players: bool = !game.people.built_in.is_empty();
    if target.is_none() && !has_built_in_players {
        return Ok(print(play_on(&mut game.into_simulation(), orders, arguments.ticks)));
    } else if target.is_none() {
        game = game.without_states();
    }
    let mut recorder = Recorder::new(game).with_others(BuiltInPlayers::default());
    let status = print(play_on(&mut recorder, orders, arguments.ticks));
    let Some(target) = target else { return Ok(status) };
    Ok(match target.write(recorder.record(key.as_deref()).to_string().as_bytes()) {
        Ok(()) => status,
        Err(diagnostics) => Output { json: false, ..output }.failure(&diagnostics),
    })
}

fn resume(file: &UserFile) -> Result<Start, Diagnostics> {
    let (replay, damage) = Replay::open_recorded(file)?;
    let mut session = Session::resume(&replay, None).expect("it has a recording");
    session.finish_seeking();
    let damage =
        damage.map(|damage| format!("{}; the rest of the file is used", damage.in_brief()));
    let warnings = damage
        .into_iter()
        .chain(session.playthrough.take_warnings().iter().map(ToString::to_string))
        .collect();
    let key = replay.recording.and_then(|recording| recording.key);
    Ok(Start { session, key, orders: Vec::new(), warnings })
}

fn begin(file: &UserFile, replay: Option<&Path>) -> Result<Start, Diagnostics> {
    let level = Arc::new(Level::read(&file.text()?)?);
    let Replay { seed, orders, recording } = match replay {
        Some(path) => Replay::read(&read_source(path)?, &level.rules)?,
        None => Replay::default(),
    };
    let warnings = recording.map_or(Vec::new(), |recording| recording.differences(&level));
    let entry = BuiltInLevel::of(&level);
    let session = Session::new(level, &Replay { seed, ..Replay::default() });
    Ok(Start { session, key: entry.map(|entry| entry.key().to_owned()), orders, warnings })
}

fn describe(report: &Report) -> String {
    let Report { tick, wave, lives, gold, score, hash, .. } = report;
    let outcome = match report.outcome {
        Outcome::Won => "Won",
        Outcome::Lost => "Lost",
        Outcome::Drawn => "Drawn",
        Outcome::Running => "Still running",
    };
    let seconds = tick / u64::from(TICKS_PER_SECOND);
    let repair = if report.repair.pending { "still being repaired" } else { "at rest" };
    let mut lines = vec![
        format!("{outcome} at tick {tick} ({}:{:02}), in wave {wave}", seconds / 60, seconds % 60),
        format!(
            "lives {lives}, gold {gold}, score {score}, {} and {} on the board",
            counted(report.creeps, "creep"),
            counted(report.towers, "tower")
        ),
        format!("{}; the field is {repair}", describe_routes(&report.routes)),
        format!("hash {hash}"),
    ];
    if let Some(versus) = &report.versus {
        lines = vec![describe_match(versus, report.outcome, ["the first side", "the second side"])];
    }
    lines.extend(
        report
            .refused
            .iter()
            .map(|refused| format!("refused at tick {}: {}", refused.tick, refused.reason)),
    );
    lines.join("\n")
}
