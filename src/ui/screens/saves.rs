//! The list of saved games.

use bevy_egui::egui::{Align2, vec2};

use super::{choices, dialog, page};
use crate::platform::Platform;
use crate::session::Label;
use crate::sim::Outcome;
use crate::source::{capitalised, counted};
use crate::ui::action::Go;
use crate::ui::layout::{FINGER, cut_bottom, cut_right, cut_top};
use crate::ui::paint::Facts;
use crate::ui::sheet::{Sheet, Style};
use crate::ui::theme::{bold, plain};
use crate::view::palette::{AMBER, QUIET, TEXT};

pub(super) fn draw(sheet: &mut Sheet, facts: &Facts) {
    let games = facts.archive.games();
    let (_, mut body) =
        page(sheet, vec2(720.0, 140.0 + games.len().min(8) as f32 * 56.0), "Saved games");
    let words = match games[..] {
        [] => "Every game that you play saves itself, and will be listed here.",
        _ => "Open one to play on, or to rewind it, watch it or export its replay.",
    };
    sheet.fitted(cut_top(&mut body, 22.0, 10.0), Align2::LEFT_CENTER, words, plain(13.0), QUIET);
    sheet.rows("saves", body, (games.len(), 56.0), |sheet, i, mut row| {
        let (id, label) = games[i];
        let delete = cut_right(&mut row, 84.0, 6.0);
        sheet.button(&format!("game {i}"), row, Style::Plain, Go::Resume(id));
        sheet.suggest(&format!("game {i}"));
        sheet.text_button(
            &format!("delete {i}"),
            delete,
            "Delete",
            Style::Plain,
            Go::AskToDelete(id),
        );
        let mut inside = row.shrink2(vec2(14.0, 7.0));
        let mut first = cut_top(&mut inside, 20.0, 0.0);
        let saved_at = label.as_ref().map_or(id, |label| label.saved_at);
        sheet.text(
            cut_right(&mut first, 110.0, 0.0).right_center(),
            Align2::RIGHT_CENTER,
            ago(saved_at),
            plain(12.0),
            QUIET,
        );
        sheet.fitted(first, Align2::LEFT_CENTER, name(label), bold(15.0), TEXT);
        let (details, colour) = label
            .as_ref()
            .map_or_else(|cause| (cause.clone(), AMBER), |label| (describe(label), QUIET));
        sheet.fitted(inside, Align2::LEFT_CENTER, &details, plain(12.0), colour);
    });
}

pub(super) fn confirm(sheet: &mut Sheet, facts: &Facts, id: u64) {
    let mut card = dialog(sheet, vec2(480.0, 184.0));
    let buttons = [("keep", "Keep it", Go::Back), ("delete", "Delete it", Go::Delete(id))];
    choices(sheet, cut_bottom(&mut card, FINGER, 10.0), &buttons, "keep");
    sheet.fitted(
        cut_top(&mut card, 28.0, 4.0),
        Align2::LEFT_CENTER,
        "Delete this game and its replay?",
        bold(20.0),
        TEXT,
    );
    let words = format!(
        "{}. Your stars and best scores stay.",
        facts.archive.shelf.get(&id).map_or("", name)
    );
    sheet.fitted(card, Align2::LEFT_TOP, &words, plain(14.0), QUIET);
}

fn name(label: &Result<Label, String>) -> &str {
    label.as_ref().map_or("A game whose label cannot be read", |label| &label.name)
}

fn describe(&Label { wave, lives, score, difficulty, outcome, .. }: &Label) -> String {
    let state = match (outcome, wave) {
        (Outcome::Running, 0) => "Before the first wave".to_owned(),
        (Outcome::Running, _) => format!("In wave {wave}"),
        (Outcome::Won, _) => format!("Won with {lives} ♥"),
        (Outcome::Lost, _) => format!("Lost in wave {wave}"),
    };
    format!("{state} · {} · score {score}", capitalised(difficulty.name()))
}

fn ago(time: u64) -> String {
    match Platform::now().saturating_sub(time) / 60_000 {
        0 => "just now".to_owned(),
        minutes @ ..60 => counted(minutes, "minute") + " ago",
        minutes @ ..1440 => counted(minutes / 60, "hour") + " ago",
        minutes => counted(minutes / 1440, "day") + " ago",
    }
}
