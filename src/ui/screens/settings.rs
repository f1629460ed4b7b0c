//! Volumes, size, motion and keys.

use bevy_egui::egui::{Align2, Rect, vec2};

use super::page;
use crate::session::{COMMANDS, CommandInfo, SCALES};
use crate::ui::action::{Action, Set};
use crate::ui::layout::{FINGER, columns, cut_left, cut_right, cut_top, grid};
use crate::ui::paint::Facts;
use crate::ui::sheet::{Sheet, Style};
use crate::ui::theme::{bold, plain};
use crate::view::palette::{AMBER, QUIET, ROUTE, TEXT};

/// In per cent.
const STEP: u8 = 10;

pub(super) fn draw(sheet: &mut Sheet, facts: &Facts) {
    let (_, mut body) = page(sheet, vec2(900.0, 610.0), "Settings");
    let (settings, width) = (&facts.settings, (body.width() * 0.48).min(330.0));
    let mut left = cut_left(&mut body, width, sheet.layout.pick(28.0, 12.0));
    let height = (left.height() / 6.0 - 4.0).min(FINGER);
    let mut row = || cut_top(&mut left, height, 4.0);
    volume(sheet, row(), ("effects", "Effects"), settings.effects, Set::Effects);
    volume(sheet, row(), ("music", "Music"), settings.music, Set::Music);

    // Buttons, since a slider would move under the pointer as the interface grew.
    let mut size = labelled(sheet, row(), "Size", settings.scale);
    size.min.x += 12.0;
    let steps = [
        ("smaller", "−", settings.scale.saturating_sub(STEP)),
        ("larger", "+", settings.scale + STEP),
    ];
    for (rect, (name, label, scale)) in columns(size, 2, 6.0).zip(steps) {
        sheet.text_button(
            name,
            rect,
            label,
            Style::Plain,
            Set::Scale(scale.clamp(SCALES.0, SCALES.1)),
        );
    }
    sheet.toggle("motion", row(), "Reduced motion", settings.reduced_motion, Set::ToggleMotion);
    sheet.toggle("full screen", row(), "Full screen", settings.full_screen, Set::ToggleFullScreen);
    sheet.toggle("meter", row(), "Performance overlay", facts.meter.is_shown, Set::ToggleMeter);
    keys(sheet, body, facts);
}

/// Returns the room between the label and the figure.
fn labelled(sheet: &mut Sheet, mut row: Rect, label: &str, per_cent: u8) -> Rect {
    sheet.text(
        cut_left(&mut row, 62.0, 0.0).left_center(),
        Align2::LEFT_CENTER,
        label,
        plain(14.0),
        TEXT,
    );
    sheet.text(
        cut_right(&mut row, 52.0, 0.0).right_center(),
        Align2::RIGHT_CENTER,
        format!("{per_cent}%"),
        bold(13.0),
        TEXT,
    );
    row
}

fn volume(
    sheet: &mut Sheet,
    row: Rect,
    (name, label): (&str, &str),
    volume: u8,
    set: fn(u8) -> Set,
) {
    let room = labelled(sheet, row, label, volume);
    let wanted = sheet.slider(name, room, f32::from(volume) / 100.0, f32::from(STEP) / 100.0);
    let wanted =
        wanted.map(|share| (share * 20.0).round() as u8 * 5).filter(|&wanted| wanted != volume);
    sheet.marked.actions.extend(wanted.map(|wanted| Action::Set(set(wanted))));
}

fn keys(sheet: &mut Sheet, mut rect: Rect, facts: &Facts) {
    let (words, colour) = match facts.flow.listening {
        Some(_) => ("Press the new key, or Esc to keep the old one.", AMBER),
        None => ("Keys. Pick one to change it.", QUIET),
    };
    sheet.fitted(cut_top(&mut rect, 20.0, 6.0), Align2::LEFT_CENTER, words, plain(13.0), colour);
    let across = if rect.width() > 440.0 { 2 } else { 1 };
    sheet.rows("keys", rect, ((COMMANDS.len() + 1).div_ceil(across), 34.0), |sheet, row, line| {
        for (i, place) in (row * across..=COMMANDS.len()).zip(grid(line, (across, 1), 5.0)) {
            let Some(&CommandInfo { command, name, meaning, .. }) = COMMANDS.get(i) else {
                sheet.text_button(
                    "reset keys",
                    place,
                    "Reset the keys",
                    Style::Plain,
                    Set::ResetKeys,
                );
                continue;
            };
            let is_listening = facts.flow.listening == Some(command);
            sheet.button(
                &format!("key {name}"),
                place,
                Style::lit_if(is_listening),
                Set::Listen(command),
            );
            let inside = place.shrink2(vec2(10.0, 0.0));
            let key = sheet.text(
                inside.right_center(),
                Align2::RIGHT_CENTER,
                if is_listening { "?" } else { facts.key(command) },
                bold(13.0),
                ROUTE,
            );
            sheet.fitted(
                inside.with_max_x(key.left() - 4.0),
                Align2::LEFT_CENTER,
                meaning,
                plain(13.0),
                TEXT,
            );
        }
    });
}
