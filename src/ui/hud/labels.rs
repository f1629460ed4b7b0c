//! Words on the board: the verdict on a build, and figures that rise from it.

use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, pos2, vec2};

use crate::sim::Refusal;
use crate::ui::paint::Facts;
use crate::ui::sheet::Sheet;
use crate::ui::theme::bold;
use crate::view::palette::{ALLOWED, AMBER, BACKDROP, CREEP, TEXT, fade};
use crate::view::{BoardCamera, middle};

pub(super) fn draw(sheet: &mut Sheet, facts: &Facts, camera: &BoardCamera) {
    for caption in &facts.effects.captions {
        let rise = if facts.overlays.is_calm { 0.0 } else { 20.0 * caption.progress };
        let at = place(sheet, camera, caption.at) - vec2(0.0, 14.0 + rise);
        let opacity = 3.0 * (1.0 - caption.progress);
        let (text, colour) = caption.text();
        for (offset, colour) in [(1.0, BACKDROP), (0.0, colour)] {
            sheet.ui.painter().text(
                at + vec2(offset, offset),
                Align2::CENTER_CENTER,
                &text,
                bold(12.0),
                fade(colour, opacity),
            );
        }
    }
    if let Some(&(site, _)) = facts.active.route_preview.verdicts().last() {
        let (text, colour) = verdict(facts);
        // Well clear of the site, since the new route bends right beside it.
        let half = Vec2::Y * (site.area.side as f32 / 2.0 + 1.4);
        let above = place(sheet, camera, middle(site.area) - half) - vec2(0.0, 16.0);
        let fits = above.y - 14.0 > sheet.layout.board.top();
        let below = place(sheet, camera, middle(site.area) + half) + vec2(0.0, 16.0);
        pill(sheet, if fits { above } else { below }, &text, colour);
    }
    if facts.active.session.is_seeking() {
        pill(sheet, sheet.layout.board.left_top(), "Finding the place…", TEXT);
    } else if facts.active.session.is_paused() {
        pill(sheet, sheet.layout.board.left_top(), "Paused", TEXT);
    }
}

/// Where a spot on the board is on the sheet.
pub(in crate::ui) fn place(sheet: &Sheet, camera: &BoardCamera, spot: Vec2) -> Pos2 {
    let point = camera.to_window(spot) / sheet.ui.ctx().zoom_factor();
    pos2(point.x, point.y)
}

fn verdict(facts: &Facts) -> (String, Color32) {
    let route_preview = &facts.active.route_preview;
    let verdicts = route_preview.verdicts();
    let refusal = verdicts.iter().rev().find_map(|(_, verdict)| verdict.err());
    let Some(preview) = route_preview.preview() else {
        return refusal.map_or(("finding the route…".to_owned(), TEXT), |refusal| {
            (refusal.to_string(), CREEP)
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
        let creep = &facts.active.game().rules()[detour.plan.kind];
        let [before, after] =
            [&detour.plan.route, &detour.route].map(|route| creep.speed.seconds_for(route.cost()));
        let order = if detour.changes_order() { ", in a new order" } else { "" };
        text += &format!(" · {} {:+.1} s{order}", creep.name, after - before);
    }
    if verdicts.len() > 1 {
        let built = verdicts
            .iter()
            .filter(|(_, verdict)| matches!(verdict, Ok(()) | Err(Refusal::Occupied)));
        let gold: u64 = built.map(|(site, _)| facts.active.game().rules()[site.kind].cost).sum();
        text += &format!(" · {gold} gold");
    }
    match refusal {
        None | Some(Refusal::Unbuildable) => (text, ALLOWED),
        Some(Refusal::Occupied) => (text + " · once the creeps pass", AMBER),
        Some(refusal) => (format!("{text} · then {refusal}"), AMBER),
    }
}

pub(super) fn pill(sheet: &mut Sheet, near: Pos2, text: &str, colour: Color32) {
    let size = vec2(sheet.width_of(text, bold(12.0)) + 22.0, 24.0);
    let room = sheet.layout.board.shrink2(size / 2.0 + vec2(6.0, 6.0));
    let centre = near.min(room.max).max(room.min);
    sheet.frame(Rect::from_center_size(centre, size), 12.0, fade(BACKDROP, 0.96), colour);
    sheet.text(centre, Align2::CENTER_CENTER, text, bold(12.0), colour);
}
