//! Lets a finger scroll a list from anywhere, even from a widget that can be dragged.

use bevy_egui::egui::style::ScrollAnimation;
use bevy_egui::egui::{Response, Ui, UiKind, Vec2};

use super::metrics::Metrics;

/// Scrolls the list that `ui` is in, if a drag on its widget set out up or down. Returns whether the widget
/// must ignore the touch: it is such a swipe, or it may yet become one.
pub fn scroll_if_swiped(ui: &Ui, response: &Response) -> bool {
    if !Metrics::of(ui).is_touched || !ui.stack().contained_in(UiKind::ScrollArea) {
        return false;
    }
    if !response.dragged() && !response.drag_stopped() {
        return response.is_pointer_button_down_on();
    }
    let id = response.id.with("swipe");
    if let Some(way) = response.total_drag_delta().filter(|_| response.drag_started()) {
        ui.data_mut(|data| data.insert_temp(id, way.y.abs() > way.x.abs()));
    }
    let is_swipe: bool = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    if is_swipe {
        ui.scroll_with_delta_animation(Vec2::Y * response.drag_delta().y, ScrollAnimation::none());
    }
    is_swipe
}
