//! How sides and sends are named and pictured.

use bevy_egui::egui::{Color32, Painter, Pos2};

use crate::level::{Attack, Fog, Level, SendRules};
use crate::session::Playthrough;
use crate::sim::Side;
use crate::source::capitalised;
use crate::ui::player_names::names_on;
use crate::ui::widgets::pictures;
use crate::units::TICKS_PER_SECOND;
use crate::view::PlayerLook;

pub(super) const fn colour_of(side: Side) -> Color32 {
    PlayerLook::of(side as u8).colour
}

/// Such as "You and Ada", or "The regular".
pub(super) fn side_name(side: Side, game: &Playthrough) -> String {
    capitalised(&names_on(side, &game.people))
}

/// Such as "4 runners", or "Fog".
pub(super) fn send_name(send: &SendRules, level: &Level) -> String {
    match send.group() {
        Some(group) if group.count > 1 => level.rules[group.creep].counted(group.count),
        _ => capitalised(&send.name),
    }
}

pub(super) fn paint_send(
    painter: &Painter,
    send: &SendRules,
    level: &Level,
    (at, size): (Pos2, f32),
    tint: Color32,
) {
    match send.creep() {
        Some(kind) => pictures::paint_creep(painter, &level.rules[kind], at, size, tint),
        None => pictures::paint(painter, "fog", at, 0.8 * size, tint, 0.0),
    }
}

/// What a send does if it is bought at `tick`.
pub(super) fn about_send(send: &SendRules, level: &Level, tick: u64) -> String {
    if let Attack::Fog(Fog { lasts, slow }) = send.attack {
        let lasts: f32 = lasts.seconds();
        return format!(
            "For {lasts:.0} s their weapons work {slow}% slower, and word of a new route crawls."
        );
    }
    let Some((group, versus)) = send.group().zip(level.versus.as_ref()) else {
        return String::new();
    };
    let (creep, health) = (&level.rules[group.creep], versus.sent_health(group, tick));
    format!("Health {health}, and takes {} ♥. {}", creep.lives, creep.description())
}

/// Rounded up, as a countdown is.
pub(super) const fn seconds(ticks: u64) -> u64 {
    ticks.div_ceil(TICKS_PER_SECOND as u64)
}
