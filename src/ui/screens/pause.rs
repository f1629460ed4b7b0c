//! The menu over a game, with a reminder of the controls.

use bevy_egui::egui::{Align2, vec2};

use super::dialog;
use crate::ui::action::Go;
use crate::ui::input::HELP;
use crate::ui::layout::{FINGER, cut_left, cut_top};
use crate::ui::paint::Facts;
use crate::ui::sheet::{Sheet, Style};
use crate::ui::theme::{bold, plain};
use crate::view::palette::{QUIET, ROUTE, TEXT};

const GESTURES: [(&str, &str); 6] = [
    ("Tap", "preview the tower in hand"),
    ("Tap again", "build it"),
    ("Drag preview", "build a line"),
    ("Tap a tower", "upgrade or sell it"),
    ("Drag", "pan"),
    ("Pinch", "zoom"),
];

pub(super) fn draw(sheet: &mut Sheet, facts: &Facts) {
    let mut help = dialog(sheet, vec2(620.0, 368.0));
    let mut menu = cut_left(&mut help, 210.0, 32.0);
    sheet.text(
        cut_top(&mut menu, 32.0, 2.0).left_top(),
        Align2::LEFT_TOP,
        "Paused",
        bold(26.0),
        TEXT,
    );
    sheet.fitted(
        cut_top(&mut menu, 20.0, 12.0),
        Align2::LEFT_TOP,
        &facts.stage.game().level().name,
        plain(14.0),
        QUIET,
    );
    for (name, label, style, go) in [
        ("resume", "Resume", Style::Primary, Go::Back),
        ("restart", "Start again", Style::Plain, Go::Restart),
        (
            "editor",
            if facts.flow.is_playtest() { "Back to the editor" } else { "Edit this level" },
            Style::Plain,
            Go::Editor,
        ),
        ("levels", "Choose a level", Style::Plain, Go::Levels),
        ("title", "Title screen", Style::Plain, Go::Title),
    ] {
        sheet.text_button(name, cut_top(&mut menu, FINGER, 7.0), label, style, go);
    }

    let rows: &[(&str, &str)] = if sheet.layout.touch { &GESTURES } else { &HELP };
    let height = help.height() / rows.len() as f32;
    for (keys, meaning) in rows {
        let mut row = cut_top(&mut help, height, 0.0);
        sheet.text(
            cut_left(&mut row, 116.0, 14.0).right_center(),
            Align2::RIGHT_CENTER,
            keys,
            bold(13.0),
            ROUTE,
        );
        sheet.fitted(row, Align2::LEFT_CENTER, meaning, plain(13.0), TEXT);
    }
}
