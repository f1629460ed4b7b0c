//! Signs on the board: the numbers of a tour's stops, and what is pointed at.

use bevy::prelude::*;
use bevy_egui::egui;

use crate::grid::Cell;
use crate::script::{CompletedObjectives, Script};
use crate::session::shown_plan;
use crate::source::capitalised;
use crate::ui::widgets::{Bubble, Gui};
use crate::view::palette::TEXT;
use crate::view::{ActiveGame, BOLD_LEGS, BoardCamera, Overlays, middle};

pub(super) fn draw(
    gui: Res<Gui>,
    camera: Res<BoardCamera>,
    active: Res<ActiveGame>,
    overlays: Res<Overlays>,
) {
    let (game, board) = (active.game(), gui.board(&camera));
    let Some(script) = &game.level().script else { return };
    let detour = active.route_preview.detour().map(|detour| &detour.route);
    if let Some(route) = detour.or(shown_plan(game).map(|(_, plan)| &plan.route)) {
        board.number_stops(route, game, BOLD_LEGS);
    }
    if let Some(cell) = overlays.pointed
        && let Some(words) = explain(cell, script, game.raid().done())
    {
        let above = board.place(middle(cell) - Vec2::Y * 0.7) - egui::vec2(0.0, 14.0);
        board.say(Bubble::label(TEXT), above, &capitalised(&words));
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
        let mut words = format!("{}{optional}{}", objective.name, state.unwrap_or_default());
        if let Some(door) = script.doors.iter().find(|door| door.needs.contains(&i)) {
            words += &format!(" · for the {}", door.name);
        }
        if objective.loot > 0 {
            words += &format!(" · loot worth {} ♥", objective.loot);
        }
        return Some(words);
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
        true => format!("{colour} pad: creeps with the {colour} badge jump to its twin"),
        false => format!("where a one-way {colour} pad lands"),
    })
}
