//! The list of saved games, and the questions about one of them.

use bevy_egui::egui::{Align2, Color32, Rect, vec2};

use super::{choices, dialog, page};
use crate::platform::now;
use crate::sim::Outcome;
use crate::source::{capitalised, counted};
use crate::storage::{GameId, Listing, SaveSummary};
use crate::ui::action::Go;
use crate::ui::layout::{FINGER, cut_bottom, cut_right, cut_top};
use crate::ui::paint::Facts;
use crate::ui::sheet::{Sheet, Style};
use crate::ui::theme::{bold, plain};
use crate::view::palette::{AMBER, QUIET, TEXT};

pub(super) fn draw(sheet: &mut Sheet, facts: &Facts) {
    let games = facts.saves.list();
    let height = 150.0 + FINGER + games.len().min(7) as f32 * 56.0;
    let (_, mut body) = page(sheet, vec2(720.0, height), "Saved games");
    let words = match games[..] {
        [] => "Every game that you play saves itself, and will be listed here.",
        _ => "Open one to play on, or to rewind it, watch it or export its replay.",
    };
    sheet.fitted(cut_top(&mut body, 22.0, 10.0), Align2::LEFT_CENTER, words, plain(13.0), QUIET);
    let footer = cut_bottom(&mut body, FINGER, 10.0);
    sheet.rows("saves", body, (games.len(), 56.0), |sheet, i, mut row| {
        let game = games[i];
        let delete = cut_right(&mut row, 84.0, 6.0);
        sheet.button(&format!("game {i}"), row, Style::Plain, Go::Resume(game.id));
        sheet.suggest(&format!("game {i}"));
        sheet.text_button(
            &format!("delete {i}"),
            delete,
            "Delete",
            Style::Plain,
            Go::AskToDelete(game.id),
        );
        let mut inside = row.shrink2(vec2(14.0, 7.0));
        let mut first = cut_top(&mut inside, 20.0, 0.0);
        let (status, colour) = status(&game);
        let corner = cut_right(&mut first, 110.0, 0.0).right_center();
        sheet.text(corner, Align2::RIGHT_CENTER, status, plain(12.0), colour);
        sheet.fitted(first, Align2::LEFT_CENTER, name(&game), bold(15.0), TEXT);
        let (details, colour) = match (game.summary, game.failure) {
            (Err(cause), _) => (cause.to_owned(), AMBER),
            (Ok(summary), Some(reason)) => (format!("{} · {reason}", describe(summary)), AMBER),
            (Ok(summary), None) => (describe(summary), QUIET),
        };
        sheet.fitted(inside, Align2::LEFT_CENTER, &details, plain(12.0), colour);
    });
    backup_buttons(sheet, footer, facts);
}

fn backup_buttons(sheet: &mut Sheet, mut row: Rect, facts: &Facts) {
    let buttons = [("back up", "Back up", Go::BackUp), ("restore", "Restore", Go::OpenFile)];
    choices(sheet, cut_right(&mut row, 220.0, 14.0), &buttons, "");
    let (words, colour) = if facts.store.may_be_evicted() {
        (
            "This browser may clear what it stores. A backup keeps your games, stars, settings and drafts.",
            AMBER,
        )
    } else {
        (
            "A backup is one file with your games, stars, settings and drafts. Restoring one only adds.",
            QUIET,
        )
    };
    sheet.fitted(row, Align2::LEFT_CENTER, words, plain(12.0), colour);
}

pub(super) fn confirm(sheet: &mut Sheet, facts: &Facts, id: GameId) {
    let game = facts.saves.list().into_iter().find(|game| game.id == id);
    let words = match &game {
        Some(game) => format!("{}, with its rewinds. Your stars and best scores stay.", name(game)),
        None => "It has been changed in another window since you asked.".to_owned(),
    };
    let mut buttons = vec![("keep", "Keep it", Go::Back)];
    buttons.extend(game.map(|_| ("delete", "Delete it", Go::Delete(id))));
    question(sheet, "Delete this game and its replay?", &words, &buttons);
}

pub(super) fn offer(sheet: &mut Sheet, facts: &Facts, id: GameId) {
    let game = facts.saves.list().into_iter().find(|game| game.id == id);
    let status = game.and_then(|game| Some((describe(game.summary.ok()?), status(&game).0)));
    let status = status.map_or(String::new(), |(how, when)| format!("{how} · {when}\n"));
    let words = format!("{status}If you start a new game, this one stays under Saved games.");
    let buttons = [("continue", "Continue", Go::Resume(id)), ("new game", "New game", Go::Back)];
    question(sheet, "You have a game on this level", &words, &buttons);
}

/// The first button is the safe one.
fn question(sheet: &mut Sheet, title: &str, words: &str, buttons: &[(&str, &str, Go)]) {
    let mut card = dialog(sheet, vec2(520.0, 192.0));
    choices(sheet, cut_bottom(&mut card, FINGER, 10.0), buttons, buttons[0].0);
    sheet.fitted(cut_top(&mut card, 28.0, 6.0), Align2::LEFT_CENTER, title, bold(20.0), TEXT);
    sheet.fitted(card, Align2::LEFT_TOP, words, plain(14.0), QUIET);
}

fn name<'a>(game: &Listing<'a>) -> &'a str {
    game.summary.map_or("A game whose label cannot be read", |summary| &summary.name)
}

/// When it was saved, or that it has not been.
fn status(game: &Listing) -> (String, Color32) {
    match (game.is_saved, game.failure) {
        (true, _) => (ago(game.saved_at()), QUIET),
        (false, None) => ("saving".to_owned(), QUIET),
        (false, Some(_)) => ("not saved".to_owned(), AMBER),
    }
}

fn describe(&SaveSummary { wave, lives, score, difficulty, outcome, .. }: &SaveSummary) -> String {
    format!(
        "{} · {} · score {score}",
        progress(outcome, wave, lives),
        capitalised(difficulty.name())
    )
}

pub(super) fn progress(outcome: Outcome, wave: u32, lives: u32) -> String {
    match (outcome, wave) {
        (Outcome::Running, 0) => "Before the first wave".to_owned(),
        (Outcome::Running, _) => format!("In wave {wave}"),
        (Outcome::Won, _) => format!("Won with {lives} ♥"),
        (Outcome::Lost, _) => format!("Lost in wave {wave}"),
    }
}

pub(in crate::ui) fn ago(time: u64) -> String {
    match now().saturating_sub(time) / 60_000 {
        0 => "just now".to_owned(),
        minutes @ ..60 => counted(minutes, "minute") + " ago",
        minutes @ ..1440 => counted(minutes / 60, "hour") + " ago",
        minutes => counted(minutes / 1440, "day") + " ago",
    }
}
