//! Where the parts of the play screen go, in egui's points.

use bevy_egui::egui::{Rect, Vec2, pos2, vec2};

/// The least that a finger can be expected to hit.
pub(super) const FINGER: f32 = 44.0;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub screen: Rect,
    /// A phone's screen: less text, and no margins to spare.
    pub compact: bool,
    /// Whether every control must fit a finger.
    pub touch: bool,
    /// Whether the screen has been touched, so that advice should speak of taps.
    pub touched: bool,
    pub top: Rect,
    pub board: Rect,
    pub status: Rect,
    pub side: Rect,
}

impl Layout {
    /// Logical pixels for each point. The interface grows with a large window and with `scale`, in
    /// per cent, but always has at least the room that it would on a phone.
    pub fn zoom(window: Vec2, scale: u8) -> f32 {
        let grown = (window / vec2(1366.0, 768.0)).min_elem().max(1.0);
        (grown * f32::from(scale) / 100.0).min((window / vec2(640.0, 350.0)).min_elem().max(0.3))
    }

    pub fn new(screen: Rect, touched: bool) -> Self {
        let compact = screen.width() < 930.0 || screen.height() < 520.0;
        let (gap, top, status, side) = match (compact, screen.width() < 1150.0) {
            (true, _) => (4.0, FINGER + 4.0, 22.0, 4.0 * FINGER + 14.0),
            (false, true) => (8.0, 52.0, 32.0, 232.0),
            (false, false) => (12.0, 54.0, 34.0, 268.0),
        };
        let mut rest = screen.shrink(gap);
        let side = cut_right(&mut rest, side, gap);
        let top = cut_top(&mut rest, top, gap);
        let status = cut_bottom(&mut rest, status, gap);
        Self { screen, compact, touch: touched || compact, touched, top, board: rest, status, side }
    }

    /// `roomy` on a desktop, and `tight` on a phone.
    pub const fn pick(&self, roomy: f32, tight: f32) -> f32 {
        if self.compact { tight } else { roomy }
    }
}

/// Takes a strip off `rect`, and a gap after it.
pub(super) fn cut_top(rect: &mut Rect, height: f32, gap: f32) -> Rect {
    let strip = rect.with_max_y(rect.top() + height);
    rect.min.y += height + gap;
    strip
}

pub(super) fn cut_bottom(rect: &mut Rect, height: f32, gap: f32) -> Rect {
    let strip = rect.with_min_y(rect.bottom() - height);
    rect.max.y -= height + gap;
    strip
}

pub(super) fn cut_left(rect: &mut Rect, width: f32, gap: f32) -> Rect {
    let strip = rect.with_max_x(rect.left() + width);
    rect.min.x += width + gap;
    strip
}

pub(super) fn cut_right(rect: &mut Rect, width: f32, gap: f32) -> Rect {
    let strip = rect.with_min_x(rect.right() - width);
    rect.max.x -= width + gap;
    strip
}

/// Divides `rect` into equal columns.
pub(super) fn columns(rect: Rect, count: usize, gap: f32) -> impl Iterator<Item = Rect> {
    let width = (rect.width() + gap) / count as f32 - gap;
    (0..count).map(move |i| {
        Rect::from_min_size(
            pos2(rect.left() + i as f32 * (width + gap), rect.top()),
            vec2(width, rect.height()),
        )
    })
}

/// Divides `rect` into equal cells, in reading order.
pub(super) fn grid(
    mut rect: Rect,
    (across, down): (usize, usize),
    gap: f32,
) -> impl Iterator<Item = Rect> {
    let height = (rect.height() + gap) / down as f32 - gap;
    (0..down).flat_map(move |_| columns(cut_top(&mut rect, height, gap), across, gap))
}
