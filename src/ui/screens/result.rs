//! Victory or defeat.

use bevy_egui::egui::{Align2, vec2};

use super::dialog;
use crate::level::campaign::Entry;
use crate::sim::Outcome;
use crate::ui::action::Go;
use crate::ui::layout::{FINGER, columns, cut_bottom, cut_top};
use crate::ui::paint::Facts;
use crate::ui::sheet::{Sheet, Style};
use crate::ui::theme::{bold, plain};
use crate::view::palette::{ALLOWED, CREEP, FLOOR, GOLD, LINE, QUIET, ROUTE, TEXT};

pub(super) fn draw(sheet: &mut Sheet, facts: &Facts) {
    let mut card = dialog(sheet, vec2(540.0, 320.0));
    let game = facts.stage.game();
    let (standing, level) = (game.standing(), game.level());
    let won = standing.outcome == Outcome::Won;
    let (headline, colour, remark) = match (won, facts.flow.new_best) {
        (true, true) => {
            ("Victory", ALLOWED, format!("{} holds, with your best score yet.", level.name))
        }
        (true, false) => ("Victory", ALLOWED, format!("{} holds.", level.name)),
        (false, _) => (
            "Defeat",
            CREEP,
            format!(
                "They broke through in wave {} of {}. A longer route gives your towers more shots.",
                game.waves().begun(),
                level.waves.len()
            ),
        ),
    };
    sheet.text(
        cut_top(&mut card, 48.0, 2.0).center(),
        Align2::CENTER_CENTER,
        headline,
        bold(40.0),
        colour,
    );
    sheet.fitted(
        cut_top(&mut card, 40.0, 14.0),
        Align2::CENTER_CENTER,
        &remark,
        plain(14.0),
        QUIET,
    );

    let figures = [
        ("SCORE", standing.score.to_string(), GOLD),
        ("LIVES", format!("{} / {}", standing.lives, level.lives), CREEP),
        ("KILLS", standing.kills.to_string(), TEXT),
        ("ROUTE", format!("{:.1}", facts.stage.forecast.routes().shortest()), ROUTE),
    ];
    for (tile, (label, value, colour)) in
        columns(cut_top(&mut card, 84.0, 0.0), figures.len(), 8.0).zip(figures)
    {
        sheet.frame(tile, 8.0, FLOOR, LINE);
        sheet.text(
            tile.center_top() + vec2(0.0, 16.0),
            Align2::CENTER_TOP,
            label,
            plain(11.0),
            QUIET,
        );
        sheet.fitted(
            tile.shrink(6.0).with_min_y(tile.top() + 32.0),
            Align2::CENTER_CENTER,
            &value,
            bold(22.0),
            colour,
        );
    }

    let mut choices = vec![
        match facts.flow.is_playtest() {
            true => ("editor", "Back to the editor", Go::Editor),
            false => ("levels", "Choose a level", Go::Levels),
        },
        ("restart", if won { "Play again" } else { "Try again" }, Go::Restart),
    ];
    match facts.flow.entry().and_then(Entry::next) {
        Some(next) if won => choices.push(("next", "Next level", Go::Level(next))),
        _ if won => choices.reverse(),
        _ => {}
    }
    let count = choices.len();
    for (i, (rect, (name, label, go))) in
        columns(cut_bottom(&mut card, FINGER, 0.0), count, 8.0).zip(choices).enumerate()
    {
        sheet.text_button(
            name,
            rect,
            label,
            if i + 1 == count { Style::Primary } else { Style::Plain },
            go,
        );
    }
}
