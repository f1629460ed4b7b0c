//! A script's words on the board: the numbers of the stops, what is pointed at, and messages.

use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Rect, vec2};

use super::labels::{pill, place};
use crate::grid::Cell;
use crate::script::{CompletedObjectives, Route, Script};
use crate::session::featured;
use crate::sim::Simulation;
use crate::source::capitalised;
use crate::ui::layout::cut_top;
use crate::ui::paint::Facts;
use crate::ui::sheet::Sheet;
use crate::ui::theme::{bold, plain};
use crate::view::palette::{BACKDROP, RAIDER, TEXT, fade};
use crate::view::{BoardCamera, middle};

pub(super) fn draw(sheet: &mut Sheet, facts: &Facts, camera: &BoardCamera) {
    let game = facts.active.game();
    let Some(script) = &game.level().script else { return };
    let detour = facts.active.route_preview.detour().map(|detour| &detour.route);
    if let Some(route) = detour.or(featured(game).map(|(_, plan)| &plan.route)) {
        number_stops(sheet, route, game, camera);
    }
    if let Some(cell) = facts.overlays.hovered.filter(|_| facts.hand.tool.is_none())
        && let Some(words) = explain(cell, script, game.raid().done())
    {
        let at = place(sheet, camera, middle(cell) - Vec2::Y * 0.7) - vec2(0.0, 14.0);
        pill(sheet, at, &capitalised(&words), TEXT);
    }

    let mut room = sheet.layout.board.shrink(6.0);
    for message in facts.notice.messages() {
        let wanted = sheet.width_of(message, plain(13.0)) + 26.0;
        let height = if wanted > room.width() { 42.0 } else { 26.0 };
        let rect = Rect::from_center_size(
            cut_top(&mut room, height, 4.0).center(),
            vec2(wanted.min(room.width()), height),
        );
        sheet.frame(rect, 10.0, fade(BACKDROP, 0.92), RAIDER);
        sheet.fitted(
            rect.shrink2(vec2(10.0, 2.0)),
            Align2::CENTER_CENTER,
            message,
            plain(13.0),
            TEXT,
        );
    }
}

pub(in crate::ui) fn number_stops(
    sheet: &Sheet,
    route: &Route,
    game: &Simulation,
    camera: &BoardCamera,
) {
    let radius = (camera.scale() / sheet.ui.ctx().zoom_factor() * 0.3).clamp(5.5, 10.0);
    // Where two stops share a cell, the earlier lies on top.
    for (i, stop) in Vec::from_iter(route.stops()).into_iter().enumerate().rev() {
        let at = place(
            sheet,
            camera,
            middle(game.field().graph().cell(stop.at)) + Vec2::new(0.42, -0.42),
        );
        let painter = sheet.ui.painter();
        painter.circle(at, radius, RAIDER, (1.0, BACKDROP));
        painter.text(at, Align2::CENTER_CENTER, i + 1, bold((radius * 1.2).round()), BACKDROP);
    }
}

fn explain(cell: Cell, script: &Script, done: CompletedObjectives) -> Option<String> {
    let waiting = |needs: &[usize]| {
        let mut left = needs.iter().filter(|&&need| !done.contains(need));
        let first = &script.objectives[*left.next()?].name;
        Some(match left.count() {
            0 => format!("“{first}”"),
            more => format!("“{first}” and {more} more"),
        })
    };
    let here =
        script.objectives.iter().enumerate().filter(|(_, objective)| objective.at.contains(&cell));
    if let Some((i, objective)) = here.min_by_key(|&(i, _)| done.contains(i)) {
        let optional = if objective.optional { " (optional)" } else { "" };
        let state = if done.contains(i) {
            Some(": done".to_owned())
        } else {
            waiting(&objective.after).map(|names| format!(", after {names}"))
        };
        return Some(format!("{}{optional}{}", objective.name, state.unwrap_or_default()));
    }
    if let Some(door) = script.doors.iter().find(|door| door.at.contains(&cell)) {
        return Some(format!(
            "{}: {}",
            door.name,
            waiting(&door.needs).map_or("open".to_owned(), |names| format!("opens after {names}"))
        ));
    }
    let teleporter =
        script.teleporters.iter().find(|teleporter| teleporter.pads.contains(&cell))?;
    let colour = teleporter.colour.name();
    Some(match teleporter.jumps().any(|(pad, _)| pad == cell) {
        true => format!("{colour} pad: moves creeps whose colour is {colour}"),
        false => format!("where a one-way {colour} pad lands"),
    })
}
