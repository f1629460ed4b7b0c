//! Words on the board: the verdict on a build, and the numbers that rise from the board.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32};

use crate::sim::Refusal;
use crate::ui::widgets::{Bubble, Font, Gui};
use crate::ui::wording::{reason, stock_name};
use crate::view::palette::{ALLOWED, AMBER, BACKDROP, CREEP, TEXT, fade};
use crate::view::{ActiveGame, BoardCamera, Effects, Overlays, middle};

pub(super) fn draw(
    gui: Res<Gui>,
    camera: Res<BoardCamera>,
    active: Res<ActiveGame>,
    effects: Res<Effects>,
    overlays: Res<Overlays>,
) {
    let board = gui.board(&camera);
    for caption in &effects.captions {
        let rise = if overlays.is_calm { 0.0 } else { 20.0 * caption.progress };
        let at = board.place(caption.at) - egui::vec2(0.0, 14.0 + rise);
        let opacity = 3.0 * (1.0 - caption.progress);
        let (text, colour) = caption.text();
        for (offset, colour) in [(1.0, BACKDROP), (0.0, colour)] {
            let at = at + egui::Vec2::splat(offset);
            board.painter.text(
                at,
                Align2::CENTER_CENTER,
                &text,
                Font::FIGURE.id(),
                fade(colour, opacity),
            );
        }
    }
    if let Some(&(site, _)) = active.route_preview.verdicts().last() {
        let (text, colour) = verdict(&active);
        // Keep the label well clear of the site, since the new route bends right beside the site.
        let half = Vec2::Y * (site.area.side as f32 / 2.0 + 1.4);
        let above = board.place(middle(site.area) - half) - egui::vec2(0.0, 16.0);
        let below = board.place(middle(site.area) + half) + egui::vec2(0.0, 16.0);
        board.say(
            Bubble::label(colour),
            if above.y - 8.0 > board.room().top() { above } else { below },
            &text,
        );
    }
}

fn verdict(active: &ActiveGame) -> (String, Color32) {
    let (route_preview, level) = (&active.route_preview, active.game().level());
    let verdicts = route_preview.verdicts();
    let refusal = verdicts.iter().rev().find_map(|(_, verdict)| verdict.err());
    let Some(preview) = route_preview.preview() else {
        return refusal.map_or(("finding the route…".to_owned(), TEXT), |refusal| {
            (reason(refusal, level), CREEP)
        });
    };
    let (before, after) = route_preview.routes().change_to(preview);
    let mut text = if after > before {
        format!("route {before:.1} → {after:.1}  (+{:.1})", after - before)
    } else if after < before {
        format!("route {before:.1} → {after:.1}  (−{:.1})", before - after)
    } else {
        format!("route stays {before:.1}")
    };
    if let Some(detour) = route_preview.detour() {
        let creep = &active.game().rules()[detour.plan.kind];
        let [before, after] =
            [&detour.plan.route, &detour.route].map(|route| creep.speed.seconds_for(route.cost()));
        let order = if detour.changes_order() { ", in a new order" } else { "" };
        text += &format!(" · {} {:+.1} s{order}", creep.name, after - before);
    }
    if verdicts.len() > 1 && stock_name(level).is_none() {
        let built = verdicts
            .iter()
            .filter(|(_, verdict)| matches!(verdict, Ok(()) | Err(Refusal::Occupied)));
        let gold: u64 = built.map(|(site, _)| active.game().rules()[site.kind].cost).sum();
        text += &format!(" · {gold} gold");
    }
    match refusal {
        None | Some(Refusal::Unbuildable) => (text, ALLOWED),
        Some(Refusal::Occupied) => (text + " · once the creeps pass", AMBER),
        Some(refusal) => (format!("{text} · then {}", reason(refusal, level)), AMBER),
    }
}
