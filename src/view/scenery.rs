//! Each theme's colours and patterns for the floor and the rock. `board.wgsl` draws the patterns.

use bevy_egui::egui::Color32;

use super::palette::rgb;
use crate::level::Theme;

#[derive(Clone, Copy)]
pub(super) enum Motif {
    Plain,
    Tufts,
    Mist,
    Flags,
    Stars,
}

#[derive(Clone, Copy)]
pub(super) enum Grain {
    Hatch,
    Leaves,
    Bricks,
    Waves,
}

pub struct Scenery {
    pub floor: Color32,
    pub rock: Color32,
    pub(super) motif: Motif,
    pub(super) grain: Grain,
}

impl Scenery {
    /// Every floor is dark, so that towers and creeps are equally easy to see in each theme.
    pub const fn of(theme: Theme) -> Self {
        let (floor, rock, motif, grain) = match theme {
            Theme::Night => (0x121d31, 0x252e41, Motif::Plain, Grain::Hatch),
            Theme::Moss => (0x12231f, 0x24402f, Motif::Tufts, Grain::Leaves),
            Theme::Cloud => (0x1a2f4a, 0x3f5878, Motif::Mist, Grain::Waves),
            Theme::Stone => (0x211f21, 0x463f38, Motif::Plain, Grain::Bricks),
            Theme::Clover => (0x1b2714, 0x36481f, Motif::Flags, Grain::Leaves),
            Theme::Fog => (0x1e2429, 0x39424a, Motif::Mist, Grain::Hatch),
            Theme::Ember => (0x24161a, 0x4a2723, Motif::Stars, Grain::Bricks),
            Theme::Copper => (0x0f2429, 0x4d3622, Motif::Plain, Grain::Hatch),
            Theme::Lantern => (0x211a28, 0x4d3340, Motif::Flags, Grain::Bricks),
            Theme::Salt => (0x1c2a31, 0x1b4455, Motif::Tufts, Grain::Waves),
            Theme::Stars => (0x12122e, 0x2d2a58, Motif::Stars, Grain::Hatch),
            Theme::Storm => (0x0b1a22, 0x1d3550, Motif::Mist, Grain::Waves),
        };
        Self { floor: rgb(floor), rock: rgb(rock), motif, grain }
    }
}
