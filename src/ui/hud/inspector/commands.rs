//! The buttons for a tower.

use bevy_egui::egui::{Align2, Rect};

use crate::session::Command;
use crate::sim::{Targeting, Tower};
use crate::ui::action::Play;
use crate::ui::layout::{FINGER, columns, cut_bottom, cut_right};
use crate::ui::paint::Facts;
use crate::ui::sheet::{Sheet, Style};
use crate::ui::theme::{bold, plain};
use crate::view::palette::{QUIET, TEXT};

/// Takes a row off the foot of `rect`, and returns it with the gap to leave between buttons.
fn row_of_buttons(sheet: &Sheet, rect: &mut Rect) -> (Rect, f32) {
    let gap = sheet.layout.pick(6.0, 3.0);
    (cut_bottom(rect, if sheet.layout.touch { FINGER } else { 36.0 }, gap), gap)
}

pub(super) fn turn(sheet: &mut Sheet, rect: &mut Rect, facts: &Facts) {
    let (row, _) = row_of_buttons(sheet, rect);
    sheet
        .text_button("turn", row, "Turn", Style::Plain, Play::Turn)
        .on_hover_text(facts.tip("Turn it a quarter", Command::Turn));
}

pub(super) fn draw(sheet: &mut Sheet, rect: &mut Rect, facts: &Facts, tower: &Tower) {
    let (game, aiming) = (facts.active.game(), facts.overlays.aiming);
    let rules = &game.rules()[tower.kind];
    let (mut row, gap) = row_of_buttons(sheet, rect);
    if rules.faces() {
        turn(sheet, rect, facts);
    }
    let sell = if rules.is_armed() {
        let width = row.width() * 0.41;
        cut_right(&mut row, width, gap)
    } else {
        row
    };
    sheet
        .text_button(
            "sell",
            sell,
            &format!("Sell +{}", game.refund(tower)),
            Style::Plain,
            Play::Sell,
        )
        .on_hover_text(facts.tip("Sell", Command::Sell));
    if !rules.is_armed() {
        return;
    }
    let (label, style) = match rules.upgrade_from(tower.level) {
        Some(price) => (
            format!("Upgrade {price}"),
            if game.status().gold >= price { Style::Primary } else { Style::Dim },
        ),
        None => ("Top level".to_owned(), Style::Dim),
    };
    sheet
        .text_button("upgrade", row, &label, style, Play::Upgrade)
        .on_hover_text(facts.tip("Upgrade", Command::Upgrade));

    if !rules.picks_target() {
        return;
    }
    let throws = rules.can_be_aimed();
    if sheet.layout.touch || rect.height() < 170.0 || throws {
        let (mut row, gap) = row_of_buttons(sheet, rect);
        if throws {
            let width = row.width() * 0.41;
            let label = if tower.spot.is_some() { "Throw back" } else { "Pick a spot" };
            sheet
                .text_button(
                    "aim",
                    cut_right(&mut row, width, gap),
                    label,
                    Style::lit_if(aiming),
                    Play::Turn,
                )
                .on_hover_text(facts.tip("Where it throws", Command::Turn));
        }
        let label = format!("Target: {:?}", tower.targeting);
        sheet.text_button("target", row, &label, Style::Plain, Play::NextTargeting);
        return;
    }
    for choices in Targeting::ALL.chunks(3).rev() {
        for (place, &choice) in
            columns(cut_bottom(rect, 26.0, 4.0), choices.len(), 4.0).zip(choices)
        {
            let name = format!("{choice:?}");
            sheet
                .button(
                    &name,
                    place,
                    Style::lit_if(tower.targeting == choice),
                    Play::Target(choice),
                )
                .on_hover_text(facts.tip("Which creep it shoots at", Command::Target));
            sheet.fitted(
                place,
                Align2::CENTER_CENTER,
                &name,
                plain(12.0),
                if tower.targeting == choice { TEXT } else { QUIET },
            );
        }
    }
    sheet.text(
        cut_bottom(rect, 16.0, 2.0).left_center(),
        Align2::LEFT_CENTER,
        "TARGET",
        bold(10.0),
        QUIET,
    );
}
