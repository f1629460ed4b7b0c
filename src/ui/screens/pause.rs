//! The menu over a game, with a reminder of the controls.

use bevy_egui::egui::{Align2, vec2};

use super::{choices, dialog};
use crate::session::Command;
use crate::ui::action::{Go, Page};
use crate::ui::hud::STRESS_SCENES;
use crate::ui::layout::{FINGER, cut_left, cut_top, grid};
use crate::ui::paint::Facts;
use crate::ui::sheet::Sheet;
use crate::ui::theme::{bold, plain};
use crate::view::palette::{AMBER, QUIET, ROUTE, TEXT};

const GESTURES: [(&str, &str); 6] = [
    ("Tap", "preview the tower in hand"),
    ("Tap again", "build it"),
    ("Drag preview", "build a line"),
    ("Tap a tower", "upgrade or sell it"),
    ("Drag", "pan"),
    ("Pinch", "zoom"),
];

pub(super) fn draw(sheet: &mut Sheet, facts: &Facts) {
    let (session, level) = (&facts.active.session, facts.active.game().level());
    let is_own = !session.is_watching();
    let editor = if facts.flow.is_playtest() { "Back to the editor" } else { "Edit this level" };
    let mut rows = vec![
        vec![("resume", "Resume", Go::Back)],
        vec![("restart", if is_own { "Start again" } else { "Play this level" }, Go::Restart)],
        vec![("export", "Export replay", Go::Export)],
        vec![
            ("reference", "Reference", Go::Reference(Page::Towers)),
            ("settings", "Settings", Go::Settings),
        ],
        vec![("levels", "Choose a level", Go::Levels), ("title", "Title screen", Go::Title)],
    ];
    rows[0].extend(is_own.then_some(("rewind", "Rewind", Go::History)));
    let has_own_game = facts.set_aside.own_game.is_some();
    rows[0].extend(has_own_game.then_some(("back to my game", "Back to my game", Go::OwnGame)));
    rows[1].push(("editor", editor, Go::Editor));
    rows[2].extend(is_own.then_some(("watch", "Watch replay", Go::Watch)));
    // These are under the board too, but out of the keyboard's reach.
    if level.sandbox && !sheet.layout.touch {
        rows.push(STRESS_SCENES.map(|(creeps, label)| (label, label, Go::Stress(creeps))).into());
    }

    let mut help = dialog(sheet, vec2(800.0, 108.0 + rows.len() as f32 * (FINGER + 7.0)));
    let width = (help.width() * 0.48).min(340.0);
    let mut menu = cut_left(&mut help, width, 20.0);
    sheet.text(
        cut_top(&mut menu, 32.0, 2.0).left_top(),
        Align2::LEFT_TOP,
        "Paused",
        bold(26.0),
        TEXT,
    );
    let (saved, colour) = match facts.saves.failure() {
        Some(_) => (" · it cannot be saved just now", AMBER),
        None if is_own && facts.flow.is_worth_saving() => (" · it saves itself", QUIET),
        None => ("", QUIET),
    };
    sheet.fitted(
        cut_top(&mut menu, 20.0, 12.0),
        Align2::LEFT_TOP,
        &format!("{}{saved}", level.name),
        plain(14.0),
        colour,
    );
    for row in &rows {
        choices(sheet, cut_top(&mut menu, FINGER, 7.0), row, "resume");
    }

    let lines = if sheet.layout.touched {
        GESTURES.map(|(gesture, meaning)| (gesture.to_owned(), meaning)).into()
    } else {
        keys(facts)
    };
    for (mut row, (keys, meaning)) in grid(help, (1, lines.len()), 0.0).zip(lines) {
        sheet.fitted(
            cut_left(&mut row, 140.0, 14.0),
            Align2::RIGHT_CENTER,
            &keys,
            bold(13.0),
            ROUTE,
        );
        sheet.fitted(row, Align2::LEFT_CENTER, meaning, plain(13.0), TEXT);
    }
}

fn keys(facts: &Facts) -> Vec<(String, &'static str)> {
    use Command::*;
    let keys = |commands: &[Command]| {
        Vec::from_iter(commands.iter().map(|&command| facts.key(command))).join("  ")
    };
    vec![
        (format!("1 – 9  {}", keys(&[PreviousTower, NextTower])), "pick a tower"),
        (keys(&[Left, Up, Down, Right]), "move the cursor"),
        (format!("Click, {}", keys(&[Confirm])), "build or select"),
        ("Drag, Shift".to_owned(), "build a line"),
        ("Right-click, Esc".to_owned(), "put the tower down"),
        (keys(&[Upgrade, Sell, Target, Turn]), "upgrade, sell, target, turn"),
        ("Ctrl+Z".to_owned(), "undo"),
        (keys(&[SendWave]), "send the next wave"),
        (keys(&[Pause]), "pause, and keep building"),
        (keys(&[Faster, Slower]), "faster, slower"),
        (keys(&[Field, Heat]), "show the field, or damage"),
        (format!("Wheel, {}", keys(&[PanUp, PanLeft, PanDown, PanRight])), "zoom, pan"),
    ]
}
