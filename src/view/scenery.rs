//! Each theme's grounds, light and props, from `assets/themes.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bevy::math::Rect;
use bevy_egui::egui::Color32;
use serde::Deserialize;

use super::atlas;
use super::palette::rgb;
use crate::level::Theme;
use crate::source::parse_value;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Themes {
    themes: BTreeMap<Theme, Scenery>,
    lamps: BTreeMap<String, u32>,
}

static THEMES: LazyLock<Themes> = LazyLock::new(|| {
    parse_value(include_str!("../../assets/themes.ron")).expect("the tests check assets/themes.ron")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenery {
    /// The ground that can be built on.
    pub floor: Surface,
    /// The ground that can only be walked on.
    pub path: Surface,
    pub rock: Surface,
    /// What lies at the bottom of a pit.
    pub pit: Surface,
    /// The colour of the light in the middle of the board, as `0xRRGGBB`.
    pub light: u32,
    /// The pictures of the props. One that is listed twice is twice as common.
    pub large: Vec<String>,
    pub small: Vec<String>,
}

/// A colour as `0xRRGGBB`, and the pattern that shades it.
#[derive(Deserialize)]
pub struct Surface(u32, String);

impl Surface {
    pub const fn colour(&self) -> Color32 {
        rgb(self.0)
    }

    /// Where the pattern lies in the atlas.
    pub fn pattern(&self) -> Option<Rect> {
        atlas::find(&format!("surface-{}", self.1))
    }
}

impl Scenery {
    pub fn of(theme: Theme) -> &'static Self {
        &THEMES.themes[&theme]
    }
}

/// The colour of the light that a prop gives, if any.
pub(super) fn lamp_of(prop: &str) -> Option<Color32> {
    THEMES.lamps.get(prop).copied().map(rgb)
}
