//! The other players on the board: their pointers, the towers in their hands, and their pings.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Shape, Stroke, StrokeKind};
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::current::{CurrentRoom, Ping};
use crate::grid::{Area, Cell};
use crate::level::TowerRules;
use crate::room::protocol::{BoardPoint, Pointer};
use crate::ui::navigation::{Screen, Showing};
use crate::ui::player_input::PlayerInput;
use crate::ui::schedule::PaintSet;
use crate::ui::widgets::{BoardPainter, Bubble, Gui, pictures};
use crate::view::palette::{BACKDROP, fade};
use crate::view::{ActiveGame, BoardCamera, Overlays, PlayerLook};

const PING_SECONDS: f32 = 4.0;
/// Pointers arrive ten times a second, and glide to each new place in about this time.
const GLIDE_SECONDS: f32 = 0.07;

pub(super) fn plugin(app: &mut App) {
    let is_shown = in_state(Screen::Playing).and_then(resource_exists::<CurrentRoom>);
    app.add_systems(EguiPrimaryContextPass, draw.in_set(PaintSet::Board).run_if(is_shown));
}

pub(super) fn send(
    mut room: ResMut<CurrentRoom>,
    mut input: ResMut<PlayerInput>,
    (active, camera): (Res<ActiveGame>, Res<BoardCamera>),
    (showing, time): (Showing, Res<Time<Real>>),
) {
    let towers = &active.game().level().towers;
    let holds = towers.iter().position(|&kind| input.tool == Some(kind)).map(|slot| slot as u8);
    let at = input.pointed_at(&camera).filter(|_| {
        showing.is_in_play() && active.session.is_shared() && !active.session.is_viewing_rival()
    });
    room.client.point(at.map(|at| Pointer { at: BoardPoint::new(at), holds }));
    if let Some(at) = input.take_ping() {
        room.client.ping(BoardPoint::new(at));
    }
    room.pings.retain(|ping| ping.seconds_shown < PING_SECONDS);
    for ping in &mut room.pings {
        ping.seconds_shown += time.delta_secs().min(0.25);
    }
}

fn draw(
    gui: Res<Gui>,
    room: Res<CurrentRoom>,
    (active, camera, overlays): (Res<ActiveGame>, Res<BoardCamera>, Res<Overlays>),
    time: Res<Time<Real>>,
    mut shown: Local<BTreeMap<u8, Vec2>>,
) {
    let (board, game) = (gui.board(&camera), active.game());
    let before = std::mem::take(&mut *shown);
    // In a match, a side's plans are its own.
    let is_seen =
        |player: u8| active.session.is_in_view(player) && !active.session.is_viewing_rival();
    for (member, pointer) in room.client.pointers() {
        let Some(player) = member.seat.filter(|&player| is_seen(player)) else { continue };
        let (look, target) = (PlayerLook::of(player), pointer.at.cells());
        let glide = 1.0 - (-time.delta_secs() / GLIDE_SECONDS).exp();
        let at = before.get(&player).map_or(target, |at| at.lerp(target, glide));
        shown.insert(player, at);
        let held = pointer.holds.and_then(|slot| game.level().towers.get(usize::from(slot)));
        if let Some(&kind) = held {
            draw_held_tower(&board, &game.rules()[kind], target, look.colour);
        }
        if board.room().contains(board.place(at)) {
            draw_pointer(&board, board.place(at), look, &member.label());
        }
    }
    for ping in room.pings.iter().filter(|ping| is_seen(ping.player)) {
        draw_ping(&board, ping, overlays.is_calm);
    }
}

fn draw_held_tower(board: &BoardPainter, rules: &TowerRules, at: Vec2, colour: Color32) {
    let corner = Cell::containing(at - (rules.size - 1) as f32 / 2.0);
    let square = board.square(Area::new(corner, rules.size));
    let painter = &board.painter;
    painter.rect(square, 4.0, fade(colour, 0.12), (1.5, fade(colour, 0.8)), StrokeKind::Inside);
    pictures::paint_tower(
        painter,
        rules,
        0,
        square.center(),
        square.width() * 0.9,
        fade(Color32::WHITE, 0.55),
    );
}

fn draw_pointer(board: &BoardPainter, tip: egui::Pos2, look: PlayerLook, name: &str) {
    let arrow = [egui::Vec2::ZERO, egui::vec2(13.0, 11.0), egui::vec2(1.0, 17.0)];
    let corners = arrow.map(|corner| tip + corner).into();
    board.painter.add(Shape::convex_polygon(corners, look.colour, Stroke::new(1.5, BACKDROP)));
    let words = format!("{} {name}", look.glyph);
    board.say(Bubble::label(look.colour), tip + egui::vec2(24.0, 34.0), &words);
}

/// A ping that is out of view shows at the nearest edge.
fn draw_ping(board: &BoardPainter, ping: &Ping, is_calm: bool) {
    let look = PlayerLook::of(ping.player);
    let at = board.room().shrink(14.0).clamp(board.place(ping.at));
    let opacity = (PING_SECONDS - ping.seconds_shown).min(1.0);
    for offset in [0.0, 0.5] {
        let spread =
            if is_calm { 0.5 * offset + 0.2 } else { (ping.seconds_shown * 1.2 + offset).fract() };
        let stroke = (3.0, fade(look.colour, opacity * (1.0 - spread)));
        board.painter.circle_stroke(at, 12.0 + 38.0 * spread, stroke);
    }
    pictures::paint(&board.painter, look.picture, at, 24.0, fade(look.colour, opacity), 0.0);
}
