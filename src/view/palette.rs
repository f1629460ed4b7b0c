//! The game's colours, those of a table at night. Each theme's grounds are in
//! `assets/themes.ron`, and `assets/shaders/board.wgsl` has a few colours of its own.

use bevy_egui::egui::Color32;

use crate::level::Destination;

pub const BACKDROP: Color32 = rgb(0x0b1220);
pub const TABLE: Color32 = rgb(0x0e1728);
pub const FLOOR: Color32 = rgb(0x121d31);
pub const PANEL: Color32 = rgb(0x162238);
pub const RAISED: Color32 = rgb(0x22345a);
pub const LINE: Color32 = rgb(0x26385a);
pub const TEXT: Color32 = rgb(0xdfe8f7);
pub const QUIET: Color32 = rgb(0x8799b8);
pub const GOLD: Color32 = rgb(0xffd866);
pub const ROUTE: Color32 = rgb(0x4fd1e0);
pub const AMBER: Color32 = rgb(0xffb347);
pub const CREEP: Color32 = rgb(0xff6b6b);
pub const ALLOWED: Color32 = rgb(0x6ee7a8);
pub const ICE: Color32 = rgb(0x8ceeff);
pub const RAIDER: Color32 = rgb(0xd79bff);
pub const BELT: Color32 = rgb(0xd9b65c);
pub const MUD: Color32 = rgb(0x4d3620);
pub const DOOR: Color32 = rgb(0xe0a060);
/// The colour of each teleporter, in the order that teleporters take turns.
pub const PADS: [Color32; 3] = [rgb(0x5aa9ff), rgb(0xff9f45), rgb(0x7ee06a)];

/// The colour of the routes to a destination, and of its exits.
pub const fn destination_colour(destination: Destination) -> Color32 {
    const COLOURS: [u32; 8] =
        [0x4fd1e0, 0xffd866, 0xff8fd0, 0xdfe8f7, 0x8f9dff, 0xc4f06b, 0xff9f66, 0x5aa9ff];
    rgb(COLOURS[destination.index() % COLOURS.len()])
}

/// From `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// `colour` at an opacity, which is clamped to lie between 0 and 1.
pub fn fade(colour: Color32, opacity: f32) -> Color32 {
    colour.gamma_multiply(opacity.clamp(0.0, 1.0))
}
