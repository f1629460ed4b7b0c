//! How large things are on this screen.

use bevy_egui::egui::{Context, Id, Vec2, vec2};

/// The smallest target that a finger can be expected to hit.
pub const FINGER: f32 = 44.0;
/// The interface grows with a window that is larger than this.
const USUAL_WINDOW: Vec2 = vec2(1366.0, 768.0);
/// At any interface size, the screen is at least this many points.
const MIN_SCREEN: Vec2 = vec2(640.0, 350.0);
/// A screen that is narrower or lower than this is compact.
const ROOMY_SCREEN: Vec2 = vec2(930.0, 520.0);

#[derive(Clone, Copy, Default)]
pub struct Metrics {
    /// Whether this is a phone's screen, or a window at a large interface size.
    pub is_compact: bool,
    /// Whether the screen has been touched, so that hints should mention taps.
    pub is_touched: bool,
}

impl Metrics {
    /// Logical pixels for each point, at an interface size of `scale` per cent.
    pub(super) fn zoom(window: Vec2, scale: u8) -> f32 {
        (Self::usual_zoom(window) * f32::from(scale) / 100.0).min(Self::largest_zoom(window))
    }

    /// The interface size, in per cent, past which a window of this size in logical pixels shows no difference.
    pub(super) fn largest_scale(window: Vec2) -> u8 {
        (100.0 * Self::largest_zoom(window) / Self::usual_zoom(window)).round() as u8
    }

    fn usual_zoom(window: Vec2) -> f32 {
        (window / USUAL_WINDOW).min_elem().max(1.0)
    }

    fn largest_zoom(window: Vec2) -> f32 {
        (window / MIN_SCREEN).min_elem().max(0.3)
    }

    pub(super) fn new(screen: Vec2, is_touched: bool) -> Self {
        Self { is_compact: screen.x < ROOMY_SCREEN.x || screen.y < ROOMY_SCREEN.y, is_touched }
    }

    /// The metrics of the pass that is being drawn.
    pub fn of(context: &Context) -> Self {
        context.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    /// `roomy` on a desktop, and `tight` on a compact screen.
    pub const fn pick(self, roomy: f32, tight: f32) -> f32 {
        if self.is_compact { tight } else { roomy }
    }

    /// Whether every control must be large enough for a finger.
    pub const fn fits_fingers(self) -> bool {
        self.is_touched || self.is_compact
    }

    pub const fn button_height(self) -> f32 {
        if self.fits_fingers() { FINGER } else { 36.0 }
    }

    /// The space between two widgets.
    pub const fn gap(self) -> f32 {
        self.pick(6.0, 3.0)
    }
}
