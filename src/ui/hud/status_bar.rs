//! One line on what is going on, or on what to do next.

use bevy_egui::egui::{Align2, Color32, vec2};

use crate::session::Command;
use crate::source::capitalised;
use crate::ui::layout::{cut_left, cut_right};
use crate::ui::paint::Facts;
use crate::ui::sheet::Sheet;
use crate::ui::theme::plain;
use crate::view::palette::{ALLOWED, AMBER, CREEP, QUIET, ROUTE, TEXT};

pub(super) fn draw(sheet: &mut Sheet, facts: &Facts) {
    let layout = sheet.layout;
    sheet.panel(layout.status);
    let mut row = layout.status.shrink2(vec2(layout.pick(12.0, 6.0), 1.0));
    let size = layout.pick(13.0, 11.0);
    let shortest = facts.active.route_preview.routes().shortest();
    let keys = if facts.flow.is_playtest() && !layout.touch {
        "F2: back to the editor · ".to_owned()
    } else if row.width() > 880.0 && !layout.touch {
        format!("{}: pause · Esc: menu · ", facts.key(Command::Pause))
    } else {
        String::new()
    };
    let aside = sheet.text(
        row.right_center(),
        Align2::RIGHT_CENTER,
        format!("{keys}route {shortest:.1}"),
        plain(size - 1.0),
        QUIET,
    );
    cut_right(&mut row, aside.width(), 12.0);

    let (colour, text) = message(facts, layout.touched);
    sheet.ui.painter().circle_filled(cut_left(&mut row, 12.0, 6.0).center(), size * 0.36, colour);
    sheet.fitted(row, Align2::LEFT_CENTER, &text, plain(size), TEXT);
}

fn message(facts: &Facts, touch: bool) -> (Color32, String) {
    let (session, game) = (&facts.active.session, facts.active.game());
    let (colour, text) = if let Some(refusal) = facts.notice.refusal() {
        return (CREEP, format!("{}.", capitalised(&format!("not done: {refusal}"))));
    } else if facts.overlays.heat {
        (AMBER, "The larger and brighter the mark, the more damage creeps have taken there.")
    } else if session.is_watching() && touch {
        (ROUTE, "A replay. Drag along the timeline, or take over and play on.")
    } else if session.is_watching() {
        let [left, right, up, down] = [Command::Left, Command::Right, Command::Up, Command::Down]
            .map(|command| facts.key(command));
        return (
            ROUTE,
            format!(
                "A replay. {left} {right} skip, {up} {down} go by waves, and {} takes over.",
                facts.key(Command::Confirm)
            ),
        );
    } else if session.is_over() {
        (ROUTE, "The game is over. You can rewind it from the result.")
    } else if facts.overlays.aiming {
        (ALLOWED, "Pick the spot to throw at: open ground or a pit, inside the ring.")
    } else if game.waiting_builds().next().is_some() {
        (AMBER, "That build waits until the creeps have passed.")
    } else if session.is_paused() {
        (ROUTE, "Paused. You can still build; word spreads when time runs again.")
    } else if game.field().is_repairing() {
        (AMBER, "Word is spreading: creeps in the amber cells still follow the old route.")
    } else if facts.overlays.cursor.is_some() {
        let then = if facts.hand.tool.is_some() {
            "builds. Hold Shift to draw a line first"
        } else {
            "selects a tower. A digit picks one to build"
        };
        return (ALLOWED, format!("{} {then}.", facts.key(Command::Confirm)));
    } else if facts.hand.tool.is_some() && touch {
        (ALLOWED, "Tap to preview, and tap the preview to build. Drag from it for a line.")
    } else if let Some(site) = facts.overlays.suggestions.first() {
        let name = &game.rules()[site.kind].name;
        let words = match game.rules()[site.kind].flight() {
            Some(_) => {
                format!("Build a {name} on each outline, right across the route: creeps go round.")
            }
            None => format!("Try a {name} where it is pencilled in."),
        };
        return (ALLOWED, words);
    } else if let Some(rules) =
        facts.hand.tool.map(|kind| &game.rules()[kind]).filter(|rules| rules.faces())
    {
        let how = if rules.belt {
            "Click to lay one, or drag the way that they should run"
        } else {
            "Click to build"
        };
        return (ALLOWED, format!("{how}. {} turns it.", facts.key(Command::Turn)));
    } else if facts.hand.tool.is_some() {
        (ALLOWED, "Click to build, or drag for a line. Right-click puts the tower down.")
    } else if game.level().sandbox {
        (ROUTE, "Build what you like, and send a wave when you want one.")
    } else if game.waves().begun() == 0 {
        (ROUTE, "Build your maze, then send the first wave. Until then, selling costs nothing.")
    } else {
        (ROUTE, "The longer their way, the more shots you get.")
    };
    (colour, text.to_owned())
}
