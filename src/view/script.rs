//! What a script puts on the board: pads, doors and objectives.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::canvas::{Canvas, Stamp};
use super::palette::{ALLOWED, DOOR, FLOOR, GOLD, PADS, fade};
use super::{ActiveGame, Overlays, middle};
use crate::script::{Look, Teleporter};

/// The picture for each teleporter colour, in the order that teleporters take turns.
pub const PAD_PICTURES: [&str; 3] = ["pad-ring", "pad-diamond", "pad-triangle"];

pub const fn picture_of(look: Look) -> &'static str {
    match look {
        Look::Errand => "errand",
        Look::Key => "key",
        Look::Switch => "switch",
        Look::Vault => "vault",
        Look::Treasure => "treasure",
    }
}

pub(super) fn draw(
    mut canvas: ResMut<Canvas>,
    active: Res<ActiveGame>,
    overlays: Res<Overlays>,
    time: Res<Time>,
) {
    let Some(script) = &active.game().level().script else { return };
    let done = active.game().raid().done();
    let is_hovered = |cells: &[_]| overlays.hovered.is_some_and(|cell| cells.contains(&cell));
    for teleporter in &script.teleporters {
        draw_teleporter(
            &mut canvas,
            teleporter,
            is_hovered(&teleporter.pads),
            overlays.clock(&time),
        );
    }
    for door in &script.doors {
        for at in door.at.iter().map(|&cell| middle(cell)) {
            if done.covers(&door.needs) {
                canvas.tile(at, 0.86, 0.05, fade(DOOR, 0.6));
            } else {
                canvas.stamp(at, Stamp::new("door", 1.06));
            }
        }
        // Pointing at a door shows what opens it, and the other way round.
        for key in door
            .needs
            .iter()
            .filter(|&&key| !done.contains(key))
            .map(|&key| &script.objectives[key])
        {
            if is_hovered(&door.at) || is_hovered(&key.at) {
                for (&from, &to) in key.at.iter().zip(door.at.iter().take(1).cycle()) {
                    canvas.line(middle(from), middle(to), 0.06, DOOR);
                }
            }
        }
    }
    // Unfinished objectives are drawn on top.
    for is_done in [true, false] {
        for (_, objective) in
            script.objectives.iter().enumerate().filter(|&(i, _)| done.contains(i) == is_done)
        {
            for at in objective.at.iter().map(|&cell| middle(cell)) {
                let picture = Stamp::new(picture_of(objective.look), 1.0);
                if is_done {
                    canvas.stamp(at, Stamp { tint: fade(Color32::WHITE, 0.25), ..picture });
                    canvas.stamp(at, Stamp { tint: fade(ALLOWED, 0.7), ..Stamp::new("tick", 0.5) });
                } else {
                    canvas.glow(at, 1.2, fade(GOLD, if objective.optional { 0.08 } else { 0.22 }));
                    canvas.stamp(at, picture);
                }
            }
        }
    }
}

/// A faint line joins the pads, and a mark runs along it in each direction that a creep can jump.
fn draw_teleporter(canvas: &mut Canvas, teleporter: &Teleporter, is_hovered: bool, time: f32) {
    let (colour, picture) =
        (PADS[teleporter.colour as usize], PAD_PICTURES[teleporter.colour as usize]);
    let [a, b] = teleporter.pads.map(middle);
    let ahead = (b - a).normalize();
    let (width, strength) = if is_hovered { (0.1, 1.0) } else { (0.05, 0.4) };
    canvas.line(a + ahead * 0.45, b - ahead * 0.45, width, fade(colour, strength));
    for (pad, landing) in teleporter.jumps() {
        let (ahead, share) = ((middle(landing) - middle(pad)).normalize(), (time * 0.6).fract());
        let mark = Stamp {
            angle: ahead.to_angle(),
            tint: fade(colour, 2.5 * (1.0 - share)),
            ..Stamp::new("chevron", 0.4)
        };
        canvas.stamp(middle(pad) + ahead * (0.55 + 0.45 * share), mark);
    }
    // A one-way teleporter's landing pad is drawn small, since creeps cannot jump from it.
    for (at, size) in [(a, 1.0), (b, if teleporter.one_way { 0.55 } else { 1.0 })] {
        canvas.disc(at, 0.4 * size, FLOOR);
        canvas.glow(at, size, fade(colour, 0.6 * strength));
        canvas.stamp(at, Stamp { tint: colour, ..Stamp::new(picture, size) });
    }
}
