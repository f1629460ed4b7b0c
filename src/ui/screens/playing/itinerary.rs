//! The featured raider's stops, with the time until it gets to each.

use bevy_egui::egui::{Color32, Ui};

use crate::session::shown_plan;
use crate::sim::{Owner, Proof};
use crate::ui::widgets::layout::{divider, rest, row};
use crate::ui::widgets::{Font, Text, pictures, text};
use crate::ui::wording::minutes_and_seconds;
use crate::view::palette::{ALLOWED, AMBER, QUIET, RAIDER, TEXT};
use crate::view::{ActiveGame, picture_of};

const LINE_HEIGHT: f32 = 17.0;

pub(super) fn draw(ui: &mut Ui, active: &ActiveGame) {
    let game = active.game();
    let Some(((owner, plan), script)) = shown_plan(game).zip(game.level().script.as_ref()) else {
        return;
    };
    let detour = active.route_preview.detour();
    let (plan, route) = detour.map_or((plan, &plan.route), |detour| (&detour.plan, &detour.route));
    let creep = &game.rules()[plan.kind];
    let under_way = plan.cost() - plan.route.cost();
    let time =
        |cost: u64| minutes_and_seconds(creep.speed.seconds_for(under_way + cost).round() as u64);

    let (status, colour) = match plan.proof() {
        _ if detour.is_some() => ("if you build this", TEXT),
        Proof::Shortest => ("proved shortest", ALLOWED),
        Proof::Pending => ("still planning", AMBER),
        Proof::Abandoned => ("best found", QUIET),
    };
    let title = if matches!(owner, Owner::Party(_)) {
        format!("next {}", creep.name)
    } else {
        creep.name.clone()
    };
    divider(ui);
    row(ui, LINE_HEIGHT, |ui| {
        text(ui, status, Font::SMALL, colour);
        rest(ui, |ui| {
            text(ui, title.to_uppercase(), Font::CAPTION, RAIDER);
        });
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        if plan.loot > 0 {
            draw_stop(ui, "", "treasure", &format!("carries loot worth {} ♥", plan.loot), "");
        }
        if let Some(objective) = plan.working.map(|index| &script.objectives[index]) {
            draw_stop(ui, "", picture_of(objective.look), &objective.name, "now");
        }
        for (index, stop) in route.stops().enumerate() {
            let objective = &script.objectives[stop.objective];
            let loot = if objective.loot > 0 {
                format!(", {}\u{a0}♥", objective.loot)
            } else {
                String::new()
            };
            draw_stop(
                ui,
                &(index + 1).to_string(),
                picture_of(objective.look),
                &format!("{}{loot}", objective.name),
                &time(stop.arrival),
            );
        }
        let leave = plan.energy.map_or("leave".to_owned(), |energy| {
            format!("leave, {} of {energy} jumps", route.jumps())
        });
        draw_stop(ui, "", "target", &leave, &time(route.cost()));
    });
}

fn draw_stop(ui: &mut Ui, number: &str, picture: &str, words: &str, time: &str) {
    row(ui, LINE_HEIGHT, |ui| {
        text(ui, time, Font::SMALL, QUIET);
        rest(ui, |ui| {
            Text::new(number, Font::CAPTION, RAIDER).min_width(16.0).show(ui);
            pictures::icon(ui, picture, 16.0, Color32::WHITE);
            text(ui, words, Font::NOTE, TEXT);
        });
    });
}
