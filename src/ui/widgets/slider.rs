//! A slider, as wide as the room that is left.

use bevy_egui::egui::{EventFilter, Key, Rect, Sense, StrokeKind, Ui, pos2, vec2};

use super::button::interact;
use super::metrics::Metrics;
use super::swipe::scroll_if_swiped;
use super::theme::WIDGET_RADIUS;
use crate::view::palette::{BACKDROP, LINE, ROUTE, TEXT};

const KNOB_RADIUS: f32 = 8.0;

pub struct SliderResponse {
    /// The value that the slider has been moved to, from 0 to 1.
    pub moved_to: Option<f32>,
    /// The groove that the knob runs in.
    pub track: Rect,
}

/// Shows `share`, from 0 to 1. An arrow key moves the slider by `step`.
pub fn slider(ui: &mut Ui, name: &str, share: f32, step: f32) -> SliderResponse {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), Metrics::of(ui).button_height()));
    let response = interact(ui, name, rect, Sense::CLICK | Sense::DRAG);
    let track = Rect::from_center_size(rect.center(), vec2(rect.width() - 3.0 * KNOB_RADIUS, 6.0));
    let knob = pos2(track.left() + track.width() * share.clamp(0.0, 1.0), track.center().y);
    let painter = ui.painter();
    painter.rect(track, 3.0, BACKDROP, (1.0, LINE), StrokeKind::Inside);
    painter.rect_filled(track.with_max_x(knob.x), 3.0, ROUTE);
    painter.circle(knob, KNOB_RADIUS + f32::from(response.hovered()), TEXT, (2.0, BACKDROP));

    let is_swiped = scroll_if_swiped(ui, &response);
    let pointer = response.interact_pointer_pos().filter(|_| !is_swiped);
    let mut moved_to = pointer.map(|at| (at.x - track.left()) / track.width());
    if response.has_focus() {
        painter.rect_stroke(rect, WIDGET_RADIUS, (2.0, TEXT), StrokeKind::Inside);
        let filter = EventFilter { horizontal_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        let presses = |key: Key| ui.input(|input| input.num_presses(key)) as f32;
        let steps = presses(Key::ArrowRight) - presses(Key::ArrowLeft);
        if steps != 0.0 {
            moved_to = Some(share + steps * step);
        }
    }
    SliderResponse { moved_to: moved_to.map(|share| share.clamp(0.0, 1.0)), track }
}
