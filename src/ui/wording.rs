//! Words and figures that several screens write in the same way.

use super::player_names::names_on;
use crate::level::Level;
use crate::platform::now;
use crate::profile::{Command, Settings};
use crate::sim::{Outcome, Refusal, Side};
use crate::source::{capitalised, counted};
use crate::storage::{Listing, SaveSummary};
use crate::units::TICKS_PER_SECOND;

/// A command's key, as it is shown.
pub fn key_label(settings: &Settings, command: Command) -> &str {
    match settings.key(command) {
        "ArrowUp" => "↑",
        "ArrowDown" => "↓",
        "ArrowLeft" => "←",
        "ArrowRight" => "→",
        key => key,
    }
}

/// A tooltip that ends with a command's key.
pub fn with_key(words: &str, settings: &Settings, command: Command) -> String {
    format!("{words} ({})", key_label(settings, command))
}

/// What is shown in place of "gold", if the level has a [stock](Level::stock).
pub fn stock_name(level: &Level) -> Option<String> {
    Some(format!("{}s", level.rules[level.stock()?].name))
}

pub fn reason(refusal: Refusal, level: &Level) -> String {
    match stock_name(level) {
        Some(stock) if refusal == Refusal::NoGold => format!("no {stock} left"),
        _ => refusal.to_string(),
    }
}

/// Formats a time such as "1:05".
pub fn minutes_and_seconds(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// The game's time at a tick.
pub fn clock(tick: u64) -> String {
    minutes_and_seconds(tick / u64::from(TICKS_PER_SECOND))
}

/// `time` is in milliseconds since 1970.
pub fn ago(time: u64) -> String {
    match now().saturating_sub(time) / 60_000 {
        0 => "just now".to_owned(),
        minutes @ ..60 => counted(minutes, "minute") + " ago",
        minutes @ ..1440 => counted(minutes / 60, "hour") + " ago",
        minutes => counted(minutes / 1440, "day") + " ago",
    }
}

/// How far a game has got.
pub fn progress(outcome: Outcome, wave: u32, lives: u32) -> String {
    match (outcome, wave) {
        (Outcome::Running, 0) => "Before the first wave".to_owned(),
        (Outcome::Running, _) => format!("In wave {wave}"),
        (Outcome::Won, _) => format!("Won with {lives} ♥"),
        (Outcome::Lost, _) => format!("Lost in wave {wave}"),
        (Outcome::Drawn, _) => format!("Drawn in wave {wave}"),
    }
}

pub fn describe_save(save: &SaveSummary) -> String {
    let progress = progress(save.outcome, save.wave, save.lives);
    let played = match save.towers {
        Some(towers) => format!(" · {} at {}", counted(towers, "tower"), clock(save.journal.tick)),
        None => String::new(),
    };
    let Some(people) = save.journal.people.as_ref().filter(|_| save.is_match) else {
        let difficulty: String = capitalised(save.difficulty.name());
        return format!("{progress} · {difficulty} · score {}{played}", save.score);
    };
    let rival: String = names_on(people.own.map_or(Side::First, Side::of).other(), people);
    let state: &str = match save.outcome {
        Outcome::Running => "A match",
        Outcome::Won => "Won",
        Outcome::Lost => "Lost",
        Outcome::Drawn => "Drawn",
    };
    format!("{state} against {} · {} ♥{played}", shortened(&rival), save.lives)
}

/// Such as "9999", "12k" or "3M".
pub fn brief(value: u64) -> String {
    match value {
        ..10_000 => value.to_string(),
        10_000..1_000_000 => format!("{}k", value / 1000),
        _ => format!("{}M", value / 1_000_000),
    }
}

/// The start of a text's first line, for a place that has room for little.
pub fn shortened(text: &str) -> String {
    const MAX_LETTERS: usize = 34;
    let start: String = text.lines().next().unwrap_or("").chars().take(MAX_LETTERS).collect();
    if start.len() < text.len() { start + "…" } else { start }
}

/// What a saved game is called in a list of `games`. Those that would look alike are numbered, the oldest first.
pub fn save_title(game: &Listing, games: &[Listing]) -> String {
    let Ok(summary) = game.summary else { return "A game whose label cannot be read".to_owned() };
    let is_alike = |other: &&Listing| {
        other.summary.is_ok_and(|other| {
            other.name == summary.name && describe_save(other) == describe_save(summary)
        })
    };
    match games.iter().filter(|other| other.id < game.id).filter(is_alike).count() {
        0 => shortened(&summary.name),
        older => format!("{} ({})", shortened(&summary.name), older + 1),
    }
}
