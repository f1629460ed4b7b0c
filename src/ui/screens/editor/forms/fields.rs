//! Rows, buttons, and fields for text and choices. None changes a value that the user has not touched.

use std::fmt::Debug;

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{
    Align, Button, Color32, ComboBox, Id, Key, Label, Layout, Response, RichText, TextEdit, Ui,
    Widget, vec2,
};

use crate::editor::Tool;
use crate::platform::{Contents, Gesture};
use crate::source::{Reordering, capitalised};
use crate::ui::action::EditAction;
use crate::ui::screens::editor::form_state::Card;
use crate::ui::widgets::{Font, caption, log};
use crate::ui::wording::shortened;
use crate::view::palette::{AMBER, QUIET};

const LABEL_WIDTH: f32 = 84.0;
const REMOVE_WIDTH: f32 = 72.0;

/// The state that the fields share, and the changes that they made.
pub(super) struct Log {
    pub open: Option<Card>,
    pub reveals: bool,
    /// Whether the open card is new, so that its name is to have the keyboard.
    pub is_naming: bool,
    pub tool: Tool,
    /// `Some` if the level has changed. The inner id is the field's, if that field changes bit by bit.
    pub change: Option<Option<Id>>,
    pub reordering: Option<Reordering>,
    pub action: Option<EditAction>,
}

pub(super) struct Form<'a> {
    pub ui: &'a mut Ui,
    pub log: &'a mut Log,
    /// A prefix for the names of this form's fields, to keep them unique.
    pub scope: &'a str,
}

impl Form<'_> {
    pub const fn touch(&mut self) {
        self.log.change = Some(None);
    }

    /// Marks the level as changed by a list whose items have moved.
    pub fn reorder(&mut self, reordering: Option<Reordering>) {
        self.log.reordering = reordering;
        self.touch();
    }

    /// A form within this one, whose fields have names of their own.
    pub fn part(&mut self, scope: &str, fields: impl FnOnce(&mut Form)) {
        fields(&mut Form { scope, ui: self.ui, log: self.log });
    }

    pub fn heading(&mut self, text: &str) {
        self.ui.add_space(6.0);
        caption(self.ui, text);
    }

    pub fn note(&mut self, text: &str) {
        self.say(text, QUIET);
    }

    pub fn warning(&mut self, text: &str) {
        self.say(text, AMBER);
    }

    fn say(&mut self, text: &str, colour: Color32) {
        self.ui.add(Label::new(RichText::new(text).font(Font::NOTE.id()).color(colour)).wrap());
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

    /// A button that removes something. All such buttons are at the right, and those that add are at the left,
    /// so that adding never leaves one of these under the pointer.
    pub fn remove_button(&mut self, name: &str, label: &str) -> bool {
        let Self { ui, log, scope } = self;
        let size = vec2(ui.available_size_before_wrap().x.max(REMOVE_WIDTH), 24.0);
        let layout = Layout::right_to_left(Align::Center);
        ui.allocate_ui_with_layout(size, layout, |ui| Form { ui, log, scope }.button(name, label))
            .inner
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
        let kept = self.ui.data(|data| data.get_temp(id.with("before")));
        let before: String = kept.filter(|_| !self.log.is_naming).unwrap_or_else(|| value.clone());
        let edit = if rows > 1 {
            TextEdit::multiline(value).desired_rows(rows)
        } else {
            TextEdit::singleline(value)
        };
        let response = self.add(name, edit.id(id).margin(4).desired_width(f32::INFINITY));
        self.offer_keyboard(name, value, if rows > 1 { Contents::Lines } else { Contents::Line });
        let is_cancelled = self.is_cancelled(&response);
        if is_cancelled {
            value.clone_from(&before);
        }
        let kept = if response.has_focus() { before } else { value.clone() };
        self.ui.data_mut(|data| data.insert_temp(id.with("before"), kept));
        let is_changed = response.changed() || is_cancelled;
        if is_changed {
            self.log.change = Some(Some(id));
        }
        is_changed
    }

    /// Whether a field has just been left with Esc, which takes back what was typed in it.
    pub fn is_cancelled(&self, field: &Response) -> bool {
        field.lost_focus() && self.ui.input(|input| input.key_pressed(Key::Escape))
    }

    /// Says why what is typed in a field is refused. The words stay when the field is left, until the next click.
    pub fn complain(&mut self, field: Id, has_focus: bool, reason: Option<String>) {
        let store = field.with("complaint");
        let earlier: Option<String> = self.ui.data(|data| data.get_temp(store)).flatten();
        let is_kept = !has_focus && !self.ui.input(|input| input.pointer.any_pressed());
        let shown = reason.or(earlier.clone().filter(|_| is_kept));
        if let Some(reason) = &shown {
            self.warning(reason);
            if shown != earlier {
                self.ui.scroll_to_cursor(None);
            }
        }
        self.ui.data_mut(|data| data.insert_temp(store, shown));
    }

    /// The row for the name of the open card. `is_free` says whether a typed name may be used, and one that
    /// may is returned.
    pub fn card_name(&mut self, name: &str, is_free: impl Fn(&str) -> bool) -> Option<String> {
        // The typed text is kept apart: half typed, it may be a name that is taken.
        let (field, store) = (self.id("name"), self.id("typed"));
        let has_focus = self.ui.memory(|memory| memory.has_focus(field));
        let kept =
            self.ui.data(|data| data.get_temp(store)).filter(|_| has_focus && !self.log.is_naming);
        let (mut typed, mut is_changed): (String, bool) =
            (kept.unwrap_or_else(|| name.to_owned()), false);
        self.row("name", |form| is_changed = form.text("name", &mut typed, 1));
        if self.log.is_naming {
            let mut state = TextEdit::load_state(self.ui.ctx(), field).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::two(
                CCursor::new(0),
                CCursor::new(typed.chars().count()),
            )));
            state.store(self.ui.ctx(), field);
            self.ui.memory_mut(|memory| memory.request_focus(field));
        }
        let is_usable = typed == name || is_free(&typed);
        let reason = if typed.is_empty() {
            "It needs a name."
        } else {
            "That name is taken, or cannot be used."
        };
        self.complain(field, has_focus, (!is_usable).then(|| reason.to_owned()));
        self.ui.data_mut(|data| data.insert_temp(store, typed.clone()));
        // What was typed on the way to a name that cannot be used is not a name that anyone wanted.
        let old: Option<String> = self.ui.data(|data| data.get_temp(field.with("before")));
        let wanted = if is_usable { Some(typed) } else { old.filter(|old| old != name) };
        wanted.filter(|_| is_changed)
    }

    /// A row with a drop-down list of an enum's variants.
    pub fn variant<T: Copy + Debug>(&mut self, name: &str, value: &mut T, all: &[T]) {
        let options = Vec::from_iter(all.iter().map(|option| format!("{option:?}")));
        self.row(name, |form| {
            *value = form.choice(name, &format!("{value:?}"), &options).map_or(*value, |i| all[i])
        });
    }

    /// The same for a value that may be left out, which `absent` describes.
    pub fn optional_variant<T: Copy + Debug>(
        &mut self,
        name: &str,
        value: &mut Option<T>,
        absent: &str,
        all: &[T],
    ) {
        let values = Vec::from_iter([None].into_iter().chain(all.iter().copied().map(Some)));
        let describe =
            |value: &Option<T>| value.map_or(absent.to_owned(), |value| format!("{value:?}"));
        let options = Vec::from_iter(values.iter().map(describe));
        self.row(name, |form| {
            *value = form.choice(name, &describe(value), &options).map_or(*value, |i| values[i])
        });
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

    /// Lets a touch screen type in the field of this name, which has just been added.
    pub fn offer_keyboard(&self, name: &str, text: &str, contents: Contents) {
        let (text, hint) = (text.to_owned(), capitalised(name));
        let gesture = Gesture::Type { text, hint, max_letters: None, contents };
        log::gesture(self.ui, &format!("{}{name}", self.scope), gesture);
    }

    fn mark(&mut self, name: &str, response: &Response) {
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        log::button(self.ui, &format!("{}{name}", self.scope), response);
    }
}
