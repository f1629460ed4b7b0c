//! Fields for each type that a level holds. None changes a value that the user has not touched.

use std::ops::RangeInclusive;

use bevy_egui::egui::{
    Align, Button, ComboBox, DragValue, Id, Label, Layout, Response, RichText, TextEdit, Ui,
    Widget, vec2,
};

use crate::editor::Tool;
use crate::grid::Cell;
use crate::level::MAX_SIDE;
use crate::source::capitalised;
use crate::ui::screens::editor::form_state::Card;
use crate::ui::widgets::{Font, caption, log};
use crate::ui::wording::shortened;
use crate::view::palette::{QUIET, TEXT};

const LABEL_WIDTH: f32 = 84.0;

/// The state that the fields share, and the changes that they made.
pub(super) struct Log {
    pub open: Option<Card>,
    pub reveals: bool,
    pub tool: Tool,
    /// `Some` if the level has changed. The inner id is the field's, if that field changes bit by bit.
    pub change: Option<Option<Id>>,
}

pub(super) struct Form<'a> {
    pub ui: &'a mut Ui,
    pub log: &'a mut Log,
    /// A prefix for the names of this form's fields, to keep them unique.
    pub scope: &'a str,
}

/// A number's allowed range, and its smallest step.
pub(super) type Scale = (RangeInclusive<f64>, f64);

impl Form<'_> {
    pub const fn touch(&mut self) {
        self.log.change = Some(None);
    }

    pub fn heading(&mut self, text: &str) {
        self.ui.add_space(6.0);
        caption(self.ui, text);
    }

    pub fn note(&mut self, text: &str) {
        self.ui.add(Label::new(RichText::new(text).font(Font::NOTE.id()).color(QUIET)).wrap());
        log::text(self.ui, text);
    }

    /// A line of fields, which wraps.
    pub fn flow(&mut self, fields: impl FnOnce(&mut Form)) {
        let Self { ui, log, scope } = self;
        ui.horizontal_wrapped(|ui| fields(&mut Form { ui, log, scope }));
    }

    pub fn row(&mut self, label: &str, fields: impl FnOnce(&mut Form)) {
        let Self { ui, log, scope } = self;
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(
                vec2(LABEL_WIDTH, 24.0),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.set_min_width(LABEL_WIDTH);
                    ui.label(RichText::new(capitalised(label)).font(Font::NOTE.id()).color(QUIET));
                },
            );
            ui.vertical(|ui| Form { ui, log, scope }.flow(fields));
        });
    }

    pub fn add(&mut self, name: &str, widget: impl Widget) -> Response {
        let response = self.ui.add(widget);
        self.mark(name, &response);
        response
    }

    pub fn button(&mut self, name: &str, label: &str) -> bool {
        self.switch(name, label, false)
    }

    pub fn switch(&mut self, name: &str, label: &str, is_on: bool) -> bool {
        self.add(name, Button::new(shortened(label)).selected(is_on)).clicked()
    }

    pub fn flag(&mut self, name: &str, value: &mut bool) {
        self.row(name, |form| {
            for (label, wanted) in [("No", false), ("Yes", true)] {
                if form.switch(&format!("{name} {label}"), label, *value == wanted) {
                    *value = wanted;
                    form.touch();
                }
            }
        });
    }

    /// A text field. Returns whether `value` changed. With several `rows`, it accepts line breaks.
    pub fn text(&mut self, name: &str, value: &mut String, rows: usize) -> bool {
        let id = self.id(name);
        let edit = if rows > 1 {
            TextEdit::multiline(value).desired_rows(rows)
        } else {
            TextEdit::singleline(value)
        };
        let is_changed =
            self.add(name, edit.id(id).margin(4).desired_width(f32::INFINITY)).changed();
        if is_changed {
            self.log.change = Some(Some(id));
        }
        is_changed
    }

    /// A number field that does not mark the level as changed. Returns whether `value` changed.
    pub fn figure(&mut self, name: &str, value: &mut f64, (range, step): Scale) -> bool {
        let mut shown = *value;
        let field = DragValue::new(&mut shown)
            .range(range)
            .clamp_existing_to_range(false)
            .speed(step / 4.0);
        let field = field
            .custom_formatter(|value, _| value.to_string())
            .max_decimals(if step < 1.0 { 6 } else { 0 });
        let is_changed = self.add(name, field).changed() && shown.to_bits() != value.to_bits();
        if is_changed {
            *value = if step < 1.0 { shown } else { shown.round() };
        }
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

    /// Returns the index of the option that was picked.
    pub fn choice(&mut self, name: &str, shown: &str, options: &[String]) -> Option<usize> {
        let (id, mut picked) = (self.id(name), None);
        let list = ComboBox::from_id_salt(id)
            .selected_text(shortened(shown))
            .width(60.0)
            .height(420.0)
            .truncate();
        let list = list.show_ui(self.ui, |ui| {
            for (i, option) in options.iter().enumerate() {
                let response = ui.selectable_label(option == shown, shortened(option));
                log::button(ui, &format!("pick {option}"), &response);
                if response.clicked() {
                    picked = Some(i);
                }
            }
        });
        self.mark(name, &list.response);
        if picked.is_some() {
            self.touch();
        }
        picked
    }

    /// A drop-down list that picks one of the `known` names.
    pub fn name(&mut self, name: &str, value: &mut String, known: &[String]) {
        if let Some(i) = self.choice(name, value, known) {
            value.clone_from(&known[i]);
        }
    }

    pub fn id(&self, name: &str) -> Id {
        Id::new(("field", self.scope, name))
    }

    fn mark(&mut self, name: &str, response: &Response) {
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        log::button(self.ui, &format!("{}{name}", self.scope), response);
    }
}
