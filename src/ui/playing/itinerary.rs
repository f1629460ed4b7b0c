//! The featured raider's stops, with the time until it gets to each.

use bevy_egui::egui::{Color32, Ui};

use crate::grid::Cell;
use crate::session::shown_plan;
use crate::sim::{Owner, Proof};
use crate::ui::widgets::layout::{divider, rest, row};
use crate::ui::widgets::{Font, Text, pictures, text};
use crate::ui::wording::minutes_and_seconds;
use crate::view::ActiveGame;
use crate::view::palette::{AMBER, GOLD, QUIET, RAIDER, TEXT};

const LINE_HEIGHT: f32 = 17.0;

/// Returns where the stop is whose line is pointed at.
pub(super) fn draw(ui: &mut Ui, active: &ActiveGame) -> Option<Cell> {
    let game = active.game();
    let ((owner, plan), script) = shown_plan(game).zip(game.level().script.as_ref())?;
    if game.level().is_arena() && matches!(owner, Owner::Party(_)) {
        return None;
    }
    let detour = active.route_preview.detour();
    let (plan, route) = detour.map_or((plan, &plan.route), |detour| (&detour.plan, &detour.route));
    let creep = &game.rules()[plan.kind];
    let under_way = plan.cost() - plan.route.cost();
    let time =
        |cost: u64| minutes_and_seconds(creep.speed.seconds_for(under_way + cost).round() as u64);

    let (status, colour) = match plan.proof() {
        _ if detour.is_some() => ("If you build this, it will go this way.", TEXT),
        Proof::Shortest => {
            ("It has no quicker way, so it keeps to this until the maze changes.", QUIET)
        }
        Proof::Pending => ("It is still looking for a quicker way, so this may change.", AMBER),
        Proof::Abandoned => (
            "It has given up looking for a quicker way, so it keeps to this until the maze changes.",
            QUIET,
        ),
    };
    let title = if matches!(owner, Owner::Party(_)) {
        format!("next {}", creep.name)
    } else {
        creep.name.clone()
    };
    divider(ui);
    Text::new(title.to_uppercase(), Font::CAPTION, RAIDER)
        .line(status, Font::SMALL, colour)
        .show(ui);
    let mut pointed = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        if plan.loot > 0 {
            draw_stop(ui, "", "loot", (&format!("carries loot worth {} ♥", plan.loot), GOLD), "");
        }
        if let Some(objective) = plan.working.map(|index| &script.objectives[index]) {
            draw_stop(ui, "", objective.look.name(), (&objective.name, TEXT), "now");
        }
        for (index, stop) in route.stops().enumerate() {
            let objective = &script.objectives[stop.objective];
            let loot = if objective.loot > 0 {
                format!(", {}\u{a0}♥", objective.loot)
            } else {
                String::new()
            };
            let words = format!("{}{loot}", objective.name);
            let colour = if script.matters(stop.objective) { GOLD } else { TEXT };
            let number = (index + 1).to_string();
            if draw_stop(ui, &number, objective.look.name(), (&words, colour), &time(stop.arrival))
            {
                pointed = Some(game.board().cell(stop.at));
            }
        }
        let leave = plan.energy.map_or("leave".to_owned(), |energy| {
            format!("leave, {} of {energy} jumps", route.jumps())
        });
        if draw_stop(ui, "", "exit", (&leave, TEXT), &time(route.cost())) {
            pointed = Some(game.board().cell(route.end()));
        }
    });
    pointed
}

/// Returns whether the line is pointed at.
fn draw_stop(
    ui: &mut Ui,
    number: &str,
    picture: &str,
    (words, colour): (&str, Color32),
    time: &str,
) -> bool {
    let below = ui.available_rect_before_wrap();
    row(ui, LINE_HEIGHT, |ui| {
        text(ui, time, Font::SMALL, QUIET);
        rest(ui, |ui| {
            Text::new(number, Font::CAPTION, RAIDER).min_width(16.0).show(ui);
            pictures::icon(ui, picture, 16.0, Color32::WHITE);
            text(ui, words, Font::NOTE, colour);
        });
    });
    ui.rect_contains_pointer(below.with_max_y(ui.cursor().top()))
}
