//! Widgets that are more than a button, and the keyboard's focus among them all.

use bevy_egui::egui::{
    Align2, Color32, EventFilter, Id, Key, Pos2, Rect, Response, ScrollArea, Sense, StrokeKind,
    UiBuilder, Vec2, pos2, vec2,
};

use super::action::Action;
use super::layout::cut_right;
use super::sheet::{Sheet, Style};
use super::theme::{bold, plain};
use crate::session::MOST_STARS;
use crate::view::palette::{ALLOWED, BACKDROP, GOLD, LINE, QUIET, ROUTE, TEXT};

impl Sheet<'_> {
    /// Gives a widget the focus, if nothing has it.
    pub fn suggest(&self, name: &str) {
        if self.focusable && self.ui.memory(|memory| memory.focused().is_none()) {
            self.ui.memory_mut(|memory| memory.request_focus(Id::new(name)));
        }
    }

    /// Notes a widget for tests to find, and rings it if it has the focus.
    pub fn mark(&mut self, name: &str, response: &Response) {
        self.marked.buttons.push((name.to_owned(), response.rect));
        if response.has_focus() {
            self.ui.painter().rect_stroke(
                response.rect.expand(1.0),
                9.0,
                (2.0, TEXT),
                StrokeKind::Outside,
            );
            self.marked.focus = Some(name.to_owned());
        }
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
    }

    /// Shows a share from 0 to 1, and returns another if it is moved. An arrow key moves it by `step`.
    pub fn slider(&mut self, name: &str, rect: Rect, share: f32, step: f32) -> Option<f32> {
        let sense =
            if self.focusable { Sense::click_and_drag() } else { Sense::CLICK | Sense::DRAG };
        let response = self.ui.interact(rect, Id::new(name), sense);
        let track = Self::track(rect);
        let knob = pos2(track.left() + track.width() * share.clamp(0.0, 1.0), track.center().y);
        let painter = self.ui.painter();
        painter.rect(track, 3.0, BACKDROP, (1.0, LINE), StrokeKind::Inside);
        painter.rect_filled(track.with_max_x(knob.x), 3.0, ROUTE);
        painter.circle(knob, if response.hovered() { 9.0 } else { 8.0 }, TEXT, (2.0, BACKDROP));
        self.mark(name, &response);

        let mut wanted =
            response.interact_pointer_pos().map(|at| (at.x - track.left()) / track.width());
        if response.has_focus() {
            let filter = EventFilter { horizontal_arrows: true, ..EventFilter::default() };
            self.ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
            let presses = |key: Key| self.ui.input(|input| input.num_presses(key)) as f32;
            let steps = presses(Key::ArrowRight) - presses(Key::ArrowLeft);
            wanted = wanted.or((steps != 0.0).then_some(share + steps * step));
        }
        wanted.map(|wanted| wanted.clamp(0.0, 1.0))
    }

    /// The groove of a slider that is given `rect`.
    pub fn track(rect: Rect) -> Rect {
        Rect::from_center_size(rect.center(), vec2(rect.width() - 24.0, 6.0))
    }

    pub fn toggle(
        &mut self,
        name: &str,
        rect: Rect,
        label: &str,
        is_on: bool,
        action: impl Into<Action>,
    ) {
        self.button(name, rect, Style::Plain, action);
        let mut inside = rect.shrink2(vec2(12.0, 0.0));
        let (word, colour) = if is_on { ("On", ALLOWED) } else { ("Off", QUIET) };
        self.text(
            cut_right(&mut inside, 26.0, 4.0).right_center(),
            Align2::RIGHT_CENTER,
            word,
            bold(13.0),
            colour,
        );
        self.fitted(inside, Align2::LEFT_CENTER, label, plain(14.0), TEXT);
    }

    /// A row of stars that begins at `left`. Those not won are hollow.
    pub fn stars(&self, left: Pos2, size: f32, won: u8) {
        for i in 0..MOST_STARS {
            let (picture, colour): (&str, Color32) =
                if i < won { ("star", GOLD) } else { ("star-empty", QUIET) };
            self.picture(picture, left + Vec2::X * size * (f32::from(i) + 0.5), size, colour);
        }
    }

    /// Rows of one height in a scroll area, which Page Up and Page Down work too. Only those in or next
    /// to the view are drawn.
    pub fn rows(
        &mut self,
        name: &str,
        rect: Rect,
        (count, height): (usize, f32),
        mut row: impl FnMut(&mut Sheet, usize, Rect),
    ) {
        let (layout, atlas, marked) = (self.layout, self.atlas, &mut *self.marked);
        let mut inner = self.ui.new_child(UiBuilder::new().max_rect(rect.expand(3.0)));
        ScrollArea::vertical()
            .id_salt(name)
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show_viewport(&mut inner, |ui, view| {
                let pages = ui.input(|input| {
                    input.num_presses(Key::PageUp) as f32 - input.num_presses(Key::PageDown) as f32
                });
                if pages != 0.0 {
                    ui.scroll_with_delta(Vec2::Y * pages * 0.8 * rect.height());
                }
                let all = ui
                    .allocate_space(vec2(ui.available_width(), count as f32 * height + 2.0))
                    .1
                    .shrink(3.0);
                let mut sheet = Sheet { ui, layout, atlas, focusable: true, marked };
                for i in (view.top() / height - 1.0) as usize
                    ..count.min((view.bottom() / height) as usize + 2)
                {
                    let top = all.left_top() + Vec2::Y * i as f32 * height;
                    row(&mut sheet, i, Rect::from_min_size(top, vec2(all.width(), height - 4.0)));
                }
            });
    }
}
