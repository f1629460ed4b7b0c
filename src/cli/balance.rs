//! `longway balance`

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::{slice, thread};

use bevy::tasks::block_on;
use indicatif::{ProgressBar, ProgressFinish};
use serde::Serialize;

use super::output::{Output, bad_command_line, remark};
use super::target::{Content, Target};
use crate::balance::{Expert, Player, Terms, Trial, TrialReport, margin};
use crate::level::campaign::BuiltInLevel;
use crate::level::{Difficulty, Level, Pack, TowerKind};
use crate::platform::{is_stdout, read_file};
use crate::session::{Playthrough, Recorder};
use crate::sim::{Outcome, Replay, play_on};
use crate::source::{Diagnostics, FileKind, printable, quote, unknown};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A level, or a pack of them
    level: PathBuf,
    /// easy, normal or hard
    #[arg(long, default_value = "normal", value_parser = difficulty)]
    difficulty: Difficulty,
    /// Only this player: liner, mazer, plugger, hunter, engineer or expert
    #[arg(long, value_parser = player)]
    player: Option<Entrant>,
    /// The expert's work, in per cent of the default
    #[arg(long, value_name = "N", default_value_t = Expert::DEFAULT_EFFORT, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    effort: u32,
    /// Keep the players to these towers, such as wall,gun. A second form stands for its tower
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    towers: Option<Vec<String>>,
    /// Keep them from these towers and second forms, such as frost,scatter
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    without: Vec<String>,
    /// Also find the largest factor on all health at which each player wins
    #[arg(long)]
    margin: bool,
    /// How many games a casual player may play to get a win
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

#[derive(Clone, Copy)]
enum Entrant {
    Casual(Player),
    Expert,
}

fn player(text: &str) -> Result<Entrant, String> {
    let casual = Player::ALL.map(|player| (player.name(), Entrant::Casual(player)));
    let all = casual.into_iter().chain([(Expert::NAME, Entrant::Expert)]);
    let found = all.clone().find(|(name, _)| name.eq_ignore_ascii_case(text));
    found
        .map(|(_, entrant)| entrant)
        .ok_or_else(|| unknown("player", text, all.map(|(name, _)| name)))
}

/// One player's best game.
struct Played {
    report: TrialReport,
    replay: Replay,
    ticks: u64,
}

fn play(entrant: Entrant, level: &Arc<Level>, terms: Terms, arguments: &Arguments) -> Played {
    match entrant {
        Entrant::Casual(player) => {
            let trial: Trial = Trial::new(level.clone(), player, terms).finish();
            let margin: Option<f64> =
                arguments.margin.then(|| margin(level, player, terms)).flatten();
            let report = TrialReport { margin, ..trial.report().clone() };
            Played { report, replay: trial.replay(), ticks: trial.tick() }
        }
        Entrant::Expert => {
            let mut expert: Expert = block_on(Expert::new(level.clone(), terms));
            let bar = ProgressBar::new(100).with_finish(ProgressFinish::AndClear);
            while expert.progress(arguments.effort) < 1.0 {
                bar.set_position((100.0 * expert.progress(arguments.effort)) as u64);
                block_on(expert.think());
            }
            let ((report, ticks), margin) =
                (block_on(expert.report()), expert.margin().filter(|_| arguments.margin));
            Played { report: TrialReport { margin, ..report }, replay: expert.replay(), ticks }
        }
    }
}

/// The level with only the towers and forms that the arguments leave.
fn limited(level: &Level, arguments: &Arguments) -> Result<Level, String> {
    let rules = &level.rules;
    let second_form = |kind: TowerKind| Some(rules[kind].fork()?.names.1.as_str());
    let names_of =
        |kind: TowerKind| [rules[kind].name.as_str()].into_iter().chain(second_form(kind));
    let has = |names: &[String], name: &str| {
        names.iter().any(|given| given.trim().eq_ignore_ascii_case(name))
    };
    let known: Vec<&str> = rules.tower_kinds().flat_map(names_of).collect();
    let only: &[String] = arguments.towers.as_deref().unwrap_or_default();
    for (option, names) in [("--towers", only), ("--without", &arguments.without[..])] {
        let is_known = |name: &&String| known.iter().any(|known| has(slice::from_ref(name), known));
        if let Some(name) = names.iter().find(|name| !is_known(name)) {
            return Err(format!("{option}: {}", unknown("tower", name, known.iter().copied())));
        }
    }
    let is_allowed = |kind: TowerKind| {
        (only.is_empty() || names_of(kind).any(|name| has(only, name)))
            && !has(&arguments.without, &rules[kind].name)
    };
    Ok(level.with_towers(is_allowed, |kind| {
        second_form(kind).is_none_or(|name| !has(&arguments.without, name))
    }))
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
                let level: Level = pack.level(index)?;
                if level.is_arena() {
                    remark(&format!("{} is an arena, so it is left out.", quote(&level.name)));
                    continue;
                }
                let status: ExitCode = balance(level, arguments, None, output)?;
                if status != ExitCode::SUCCESS {
                    return Ok(status);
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
    if level.is_arena() {
        let advice = "this is an arena, which `longway duel` plays";
        return Err(Diagnostics::about_file(&arguments.level.to_string_lossy(), advice));
    }
    let (level, difficulty) = (Arc::new(level), arguments.difficulty);
    let challenge = level.challenge.filter(|_| arguments.challenge);
    let terms = Terms { difficulty, challenge, tries: arguments.tries };
    let limited: Arc<Level> = match limited(&level, arguments) {
        Ok(limited) => limited.into(),
        Err(message) => return Ok(bad_command_line(&message)),
    };
    let casual = Player::all_for(&limited).into_iter().map(Entrant::Casual);
    let entrants: Vec<Entrant> =
        arguments.player.map_or_else(|| casual.collect(), |only| vec![only]);
    let games: Vec<Played> = thread::scope(|scope| {
        let limited: &Arc<Level> = &limited;
        let start =
            |entrant: Entrant| scope.spawn(move || play(entrant, limited, terms, arguments));
        let threads = Vec::from_iter(entrants.into_iter().map(start));
        threads.into_iter().map(|thread| thread.join().expect("a player does not panic")).collect()
    });
    let best = games.iter().max_by_key(|game| game.report.rank()).expect("every level has players");
    if let Some(target) = target {
        let mut recorder = Recorder::new(Playthrough::new(level.clone(), &Replay::default()));
        play_on(&mut recorder, best.replay.orders.clone(), Some(best.ticks));
        target.write(
            recorder.record(BuiltInLevel::of(&level).map(BuiltInLevel::key)).to_string().as_bytes(),
        )?;
    }
    let players = games.iter().map(|game| &game.report).collect();
    let summary = Summary {
        level: &level.name,
        difficulty: difficulty.name(),
        best: best.report.name,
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
        let cells = String::from_iter(
            summary.players.iter().map(|player| format!(" {:>16}", cell(player))),
        );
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
        (Outcome::Running | Outcome::Drawn, _) => "still going".to_owned(),
    }));
    if summary.players.iter().any(|player| player.margin.is_some()) {
        let margin = |player: &TrialReport| player.margin.map(|margin| format!("{margin:.2}"));
        lines.push(row("", "margin", &|player| margin(player).unwrap_or_default()));
    }
    lines.join("\n") + "\n"
}
