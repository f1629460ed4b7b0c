//! Fields for numbers. One that is given something it cannot take keeps its value, and says why.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use bevy_egui::egui::DragValue;

use super::fields::Form;
use crate::editor::read_number;
use crate::grid::Cell;
use crate::level::MAX_SIDE;
use crate::platform::Contents;
use crate::ui::widgets::scroll_if_swiped;
use crate::view::palette::{QUIET, TEXT};

/// A number's allowed range, and its smallest step. With a step of 1, it is a whole number.
pub(super) type Scale = (RangeInclusive<f64>, f64);

impl Form<'_> {
    /// A number field that does not mark the level as changed. Returns whether `value` changed.
    pub fn figure(&mut self, name: &str, value: &mut f64, (range, step): Scale) -> bool {
        let id = self.id(name).with(format!("{:?}", self.log.open));
        // The level changes with every key, so a refusal goes back to what was there before any was pressed.
        let before: f64 = self.ui.data(|data| data.get_temp(id)).unwrap_or(*value);
        let refusal: RefCell<Option<String>> =
            RefCell::new(self.ui.data(|data| data.get_temp(id)).flatten());
        let parse = |typed: &str| {
            let number = read_number(typed, &range, step >= 1.0);
            let is_begun = !matches!(typed.trim(), "" | "-");
            refusal.replace(number.clone().err().filter(|_| is_begun));
            Some(number.unwrap_or(before))
        };
        let mut shown = *value;
        let field = DragValue::new(&mut shown)
            .range(range.clone())
            .clamp_existing_to_range(false)
            .speed(step / 4.0)
            .custom_formatter(|value, _| value.to_string())
            .custom_parser(parse)
            .max_decimals(if step < 1.0 { 6 } else { 0 });
        let response = self.add(name, field);
        let contents = if *range.start() < 0.0 { Contents::SignedNumber } else { Contents::Number };
        self.offer_keyboard(name, &value.to_string(), contents);
        if scroll_if_swiped(self.ui, &response) {
            shown = *value;
        }
        let is_cancelled = self.is_cancelled(&response);
        if is_cancelled {
            shown = before;
        }
        let is_changed = (response.changed() || is_cancelled) && shown.to_bits() != value.to_bits();
        if is_changed {
            *value = if step < 1.0 { shown } else { shown.round() };
        }
        let is_dismissed = is_cancelled || self.ui.input(|input| input.pointer.any_pressed());
        let refusal = refusal.into_inner().filter(|_| !response.gained_focus() && !is_dismissed);
        if let Some(reason) = &refusal {
            self.ui.end_row();
            self.warning(reason);
            if response.has_focus() {
                self.ui.scroll_to_cursor(None);
            }
            self.ui.end_row();
        }
        let kept = if response.has_focus() { before } else { *value };
        self.ui.data_mut(|data| {
            data.insert_temp(id, refusal);
            data.insert_temp(id, kept);
        });
        is_changed
    }

    pub fn number(&mut self, name: &str, value: &mut f64, scale: Scale) -> bool {
        let is_changed = self.figure(name, value, scale);
        if is_changed {
            self.log.change = Some(Some(self.id(name)));
        }
        is_changed
    }

    /// A row for a number that may be left out, which `absent` describes.
    pub fn optional(
        &mut self,
        name: &str,
        value: &mut Option<f64>,
        (default, absent): (f64, &str),
        scale: Scale,
    ) {
        self.row(name, |form| {
            let mut shown = value.unwrap_or(default);
            form.ui.visuals_mut().override_text_color =
                Some(if value.is_some() { TEXT } else { QUIET });
            if form.number(name, &mut shown, scale) {
                *value = Some(shown);
            }
            if value.is_none() {
                form.note(absent);
            } else if form.button(&format!("reset {name}"), "Reset") {
                *value = None;
                form.touch();
            }
        });
    }

    /// A row for a number with no default. Unset, it shows `absent`; setting it starts at `first`.
    pub fn limit(
        &mut self,
        name: &str,
        value: &mut Option<f64>,
        (first, absent): (f64, &str),
        scale: Scale,
    ) {
        if value.is_some() {
            return self.optional(name, value, (first, absent), scale);
        }
        self.row(name, |form| {
            if form.button(&format!("set {name}"), "Set") {
                *value = Some(first);
                form.touch();
            }
            form.note(absent);
        });
    }

    pub fn cell(&mut self, name: &str, cell: &mut Cell) {
        for (axis, value) in [("x", &mut cell.x), ("y", &mut cell.y)] {
            let mut shown = f64::from(*value);
            self.number(&format!("{name} {axis}"), &mut shown, (0.0..=(MAX_SIDE - 1) as f64, 1.0));
            *value = shown as i32;
        }
    }
}
