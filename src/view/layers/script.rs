//! What a script puts on the board: pads, doors and objectives.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::grid::Cell;
use crate::script::{Script, Teleporter};
use crate::view::canvas::{Canvas, SHADOW, Stamp};
use crate::view::palette::{ALLOWED, CREEP, DOOR, GOLD, PADS, TEXT, fade};
use crate::view::{ActiveGame, DecorClock, Overlays, PAD_PICTURES, middle};

/// In play, with more pairs of pads than this, a pair is joined by a line only while it is pointed at.
const MAX_JOINED: usize = 6;

pub(in crate::view) fn draw(
    mut canvas: ResMut<Canvas>,
    active: Res<ActiveGame>,
    overlays: Res<Overlays>,
    decor: Res<DecorClock>,
) {
    let Some(script) = &active.game().level().script else { return };
    let (done, clock) = (active.game().raid().done(), decor.seconds());
    let is_pointed_at = |cells: &[Cell]| overlays.pointed.is_some_and(|cell| cells.contains(&cell));
    for teleporter in &script.teleporters {
        if script.teleporters.len() <= MAX_JOINED || !overlays.is_in_play {
            draw_link(&mut canvas, teleporter, 0.06, 0.7, clock);
        }
        draw_pads(&mut canvas, teleporter);
    }
    for teleporter in script.teleporters.iter().filter(|pair| is_pointed_at(&pair.pads)) {
        draw_link(&mut canvas, teleporter, 0.13, 1.0, clock);
        for at in teleporter.pads.map(middle) {
            canvas.glow(at, 2.2, PADS[teleporter.colour as usize]);
            canvas.ring(at, 0.66, 0.1, TEXT);
        }
    }
    for door in &script.doors {
        let is_open = done.covers(&door.needs);
        for at in door.at.iter().map(|&cell| middle(cell)) {
            canvas.stamp(at, Stamp::new(if is_open { "door-open" } else { "door" }, 1.06));
        }
        // Pointing at a door shows what opens it, and the other way round.
        let keys = door.needs.iter().filter(|&&key| !done.contains(key));
        for key in keys.map(|&key| &script.objectives[key]) {
            if is_pointed_at(&door.at) || is_pointed_at(&key.at) {
                for (&from, &to) in key.at.iter().zip(door.at.iter().take(1).cycle()) {
                    canvas.line(middle(from), middle(to), 0.09, DOOR);
                    canvas.ring(middle(to), 0.8, 0.09, DOOR);
                }
            }
        }
    }
    // Unfinished objectives are drawn on top.
    for is_done in [true, false] {
        for index in (0..script.objectives.len()).filter(|&index| done.contains(index) == is_done) {
            draw_objective(&mut canvas, script, index, is_done, clock);
        }
    }
}

/// One that opens a door or holds loot is larger, has a golden plinth, and says which it does.
fn draw_objective(canvas: &mut Canvas, script: &Script, index: usize, is_done: bool, clock: f32) {
    let objective = &script.objectives[index];
    let matters = script.matters(index);
    let picture = Stamp::new(objective.look.name(), if matters { 1.12 } else { 0.9 });
    for at in objective.at.iter().map(|&cell| middle(cell)) {
        if is_done {
            canvas.stamp(at, Stamp { tint: fade(Color32::GRAY, 0.45), size: 0.8, ..picture });
            canvas.stamp(at, Stamp { tint: fade(ALLOWED, 0.8), ..Stamp::new("tick", 0.45) });
            continue;
        }
        let mut top = at - Vec2::Y * 0.1;
        if matters {
            canvas.glow(at, 2.0, fade(GOLD, 0.6));
            canvas.disc(at, 0.56, SHADOW);
            canvas.ring(at, 0.56, 0.08, GOLD);
            top.y -= 0.05 + 0.05 * (clock * 3.0 + at.x).sin();
        }
        canvas.stamp(top, picture);
        if matters {
            let (name, tint) = if objective.loot > 0 { ("heart", CREEP) } else { ("lock", GOLD) };
            canvas.badge(at + vec2(-0.45, 0.4), Stamp { tint, ..Stamp::new(name, 0.36) });
        }
    }
}

/// A line joins the pads, and a mark runs along it in each direction that a creep can jump.
fn draw_link(canvas: &mut Canvas, teleporter: &Teleporter, width: f32, strength: f32, clock: f32) {
    let colour = PADS[teleporter.colour as usize];
    let [a, b] = teleporter.pads.map(middle);
    let ahead = (b - a).normalize();
    canvas.line(a + ahead * 0.45, b - ahead * 0.45, width, fade(colour, strength));
    for (pad, landing) in teleporter.jumps() {
        let (ahead, share) = ((middle(landing) - middle(pad)).normalize(), (clock * 0.6).fract());
        let mark = Stamp {
            angle: ahead.to_angle(),
            tint: fade(colour, 2.5 * (1.0 - share)),
            ..Stamp::new("chevron", 0.3 + 3.0 * width)
        };
        canvas.stamp(middle(pad) + ahead * (0.55 + 0.45 * share), mark);
    }
}

fn draw_pads(canvas: &mut Canvas, teleporter: &Teleporter) {
    let index = teleporter.colour as usize;
    let [a, b] = teleporter.pads.map(middle);
    // A one-way teleporter's landing pad is drawn small, since creeps cannot jump from it.
    for (at, size) in [(a, 1.0), (b, if teleporter.one_way { 0.62 } else { 1.0 })] {
        canvas.stamp(at, Stamp { tint: Color32::from_gray(150), ..Stamp::new("pad", size) });
        canvas.glow(at, 1.1 * size, fade(PADS[index], 0.5));
        canvas.stamp(at, Stamp { tint: PADS[index], ..Stamp::new(PAD_PICTURES[index], size) });
    }
}
