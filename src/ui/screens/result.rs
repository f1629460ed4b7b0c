//! Victory or defeat, and what each tower did.

use std::cmp::Reverse;

use bevy_egui::egui::{Align2, Color32, FontId, Mesh, Rect, vec2};

use super::thumbnail::Thumbnail;
use super::{choices, dialog};
use crate::level::campaign::Entry;
use crate::session::stars_for;
use crate::sim::{Outcome, Simulation, Tower};
use crate::source::capitalised;
use crate::ui::action::Go;
use crate::ui::hud::clock;
use crate::ui::layout::{FINGER, columns, cut_bottom, cut_left, cut_right, cut_top};
use crate::ui::paint::Facts;
use crate::ui::sheet::Sheet;
use crate::ui::theme::{bold, plain};
use crate::view::palette::{
    ALLOWED, BACKDROP, CREEP, FLOOR, GOLD, LINE, QUIET, ROUTE, TEXT, fade, rgb,
};
use crate::view::{heat_marks, middle};

pub(super) fn draw(sheet: &mut Sheet, facts: &Facts) {
    let mut card = dialog(sheet, vec2(920.0, 620.0));
    let (game, gap) = (facts.active.game(), sheet.layout.pick(14.0, 6.0));
    let won = game.status().outcome == Outcome::Won;
    headline(sheet, cut_top(&mut card, sheet.layout.pick(66.0, 48.0), gap), facts);

    let leave = if facts.flow.is_playtest() {
        ("editor", "Back to the editor", Go::Editor)
    } else {
        ("levels", "Choose a level", Go::Levels)
    };
    let mut buttons = vec![
        leave,
        ("watch", "Watch replay", Go::Watch),
        ("export", "Export replay", Go::Export),
        ("restart", if won { "Play again" } else { "Try again" }, Go::Restart),
        ("rewind", "Rewind", Go::History),
    ];
    let next = facts.flow.entry().and_then(Entry::next).filter(|_| won);
    buttons.extend(next.map(|next| ("next", "Next level", Go::Level(next))));
    let primary = if next.is_some() {
        "next"
    } else if won {
        leave.0
    } else {
        "rewind"
    };
    choices(sheet, cut_bottom(&mut card, FINGER, gap), &buttons, primary);

    if card.height() > 250.0 {
        figures(sheet, cut_top(&mut card, 58.0, gap), facts);
    }
    let mut towers =
        Vec::from_iter(game.towers().filter(|tower| game.rules()[tower.kind].is_armed()));
    towers.sort_by_key(|tower| Reverse(tower.damage_dealt));
    let width = card.width() * 0.47;
    heat_map(sheet, cut_right(&mut card, width, gap), game, &towers);
    table(sheet, card, game, &towers);
}

fn headline(sheet: &mut Sheet, mut rect: Rect, facts: &Facts) {
    let game = facts.active.game();
    let (status, level, wave) = (game.status(), game.level(), game.waves().begun());
    let best = if facts.flow.new_best { " That is your best score yet." } else { "" };
    let (word, colour, remark) = if status.outcome == Outcome::Won {
        let stars = stars_for(status.lives, level);
        let size = rect.height() * 0.75;
        sheet.stars(cut_right(&mut rect, 3.0 * size, 10.0).left_center(), size, stars);
        let more = match stars {
            1 => " Keep half your lives for a second star.",
            2 => " Keep every life for the third star.",
            _ => "",
        };
        let is_last = facts.flow.entry().is_some_and(|entry| entry.next().is_none());
        (
            "Victory",
            ALLOWED,
            format!(
                "{} holds{}.{best}{more}",
                level.name,
                if is_last { ", and that is the end of the campaign" } else { "" }
            ),
        )
    } else if level.repeat.is_some() {
        ("Overrun", GOLD, format!("You held until wave {wave}.{best}"))
    } else {
        (
            "Defeat",
            CREEP,
            format!(
                "They broke through in wave {wave} of {}. Rewind a wave or two, and make their way longer.",
                level.waves.len()
            ),
        )
    };
    let size = rect.height() * 0.52;
    sheet.text(
        cut_top(&mut rect, size * 1.25, 0.0).left_center(),
        Align2::LEFT_CENTER,
        word,
        bold(size.floor()),
        colour,
    );
    sheet.fitted(rect, Align2::LEFT_CENTER, &remark, plain(sheet.layout.pick(14.0, 12.0)), QUIET);
}

fn figures(sheet: &mut Sheet, row: Rect, facts: &Facts) {
    let (status, level) = (facts.active.game().status(), facts.active.game().level());
    let figures = [
        ("SCORE", status.score.to_string(), GOLD),
        ("LIVES", format!("{} / {}", status.lives, level.lives), CREEP),
        ("KILLS", status.kills.to_string(), TEXT),
        ("ROUTE", format!("{:.1}", facts.active.route_preview.routes().shortest()), ROUTE),
        ("TIME", clock(status.tick), TEXT),
        ("DIFFICULTY", capitalised(status.difficulty.name()), TEXT),
    ];
    for (tile, (label, value, colour)) in columns(row, figures.len(), 7.0).zip(figures) {
        sheet.frame(tile, 8.0, FLOOR, LINE);
        sheet.text(
            tile.center_top() + vec2(0.0, 9.0),
            Align2::CENTER_TOP,
            label,
            plain(10.0),
            QUIET,
        );
        sheet.fitted(
            tile.shrink(5.0).with_min_y(tile.top() + 22.0),
            Align2::CENTER_CENTER,
            &value,
            bold(19.0),
            colour,
        );
    }
}

/// Each tower bears its number in the table.
fn heat_map(sheet: &mut Sheet, mut rect: Rect, game: &Simulation, ranked: &[&Tower]) {
    sheet.text(
        cut_top(&mut rect, 16.0, 4.0).center(),
        Align2::CENTER_CENTER,
        "WHERE THE DAMAGE WAS DONE",
        bold(10.0),
        QUIET,
    );
    let (thumbnail, mut overlays) = (Thumbnail::draw(sheet, rect, game.level()), Mesh::default());
    heat_marks(game).for_each(|(at, side, colour)| {
        overlays.add_colored_rect(thumbnail.square(at, side), colour)
    });
    let place = |tower: &Tower| thumbnail.square(middle(tower.area), tower.area.side as f32 - 0.14);
    game.towers().for_each(|tower| {
        overlays.add_colored_rect(place(tower), fade(rgb(game.rules()[tower.kind].colour), 0.6))
    });
    sheet.ui.painter().add(overlays);
    for (i, square) in ranked
        .iter()
        .map(|tower| place(tower))
        .enumerate()
        .filter(|(_, square)| square.width() > 11.0)
    {
        sheet.ui.painter().text(
            square.center(),
            Align2::CENTER_CENTER,
            i + 1,
            bold((square.width() * 0.55).min(13.0).floor()),
            BACKDROP,
        );
    }
}

fn table(sheet: &mut Sheet, mut rect: Rect, game: &Simulation, ranked: &[&Tower]) {
    let numbers = |sheet: &mut Sheet,
                   row: &mut Rect,
                   texts: [String; 3],
                   (font, colour): (FontId, Color32)| {
        for text in texts.iter().rev() {
            sheet.text(
                cut_right(row, 58.0, 0.0).right_center(),
                Align2::RIGHT_CENTER,
                text,
                font.clone(),
                colour,
            );
        }
    };
    let mut heading = cut_top(&mut rect, 16.0, 4.0);
    let right = heading.right() - 16.0;
    heading.max.x = right - 6.0;
    numbers(
        sheet,
        &mut heading,
        ["DAMAGE", "KILLS", "SHOTS"].map(str::to_owned),
        (bold(10.0), QUIET),
    );
    sheet.text(heading.left_center(), Align2::LEFT_CENTER, "TOWER", bold(10.0), QUIET);

    let others = game
        .heat()
        .map(|(_, lost)| lost)
        .sum::<u64>()
        .saturating_sub(ranked.iter().map(|tower| tower.damage_dealt).sum());
    let most = ranked.first().map_or(1, |tower| tower.damage_dealt.max(1));
    sheet.rows("towers", rect, (ranked.len() + usize::from(others > 0), 28.0), |sheet, i, row| {
        let (full, mut row) = (right - row.left(), row.with_max_x(right - 6.0));
        let Some(tower) = ranked.get(i) else {
            numbers(
                sheet,
                &mut row,
                [others.to_string(), String::new(), String::new()],
                (plain(12.0), QUIET),
            );
            sheet.fitted(row, Align2::LEFT_CENTER, "Sold towers and terrain", plain(12.0), QUIET);
            return;
        };
        let rules = &game.rules()[tower.kind];
        let bar = row.with_max_x(row.left() + full * tower.damage_dealt as f32 / most as f32);
        sheet.ui.painter().rect_filled(bar, 5.0, fade(rgb(rules.colour), 0.25));
        numbers(
            sheet,
            &mut row,
            [tower.damage_dealt, tower.kills, tower.shots].map(|count| count.to_string()),
            (plain(12.0), TEXT),
        );
        sheet.text(
            cut_left(&mut row, 24.0, 4.0).right_center(),
            Align2::RIGHT_CENTER,
            i + 1,
            bold(11.0),
            QUIET,
        );
        sheet.tower(rules, cut_left(&mut row, 24.0, 6.0).center(), 24.0, Color32::WHITE);
        sheet.fitted(
            row,
            Align2::LEFT_CENTER,
            &format!("{}, level {}", capitalised(&rules.name), tower.level + 1),
            plain(12.0),
            TEXT,
        );
    });
}
