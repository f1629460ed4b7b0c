//! A line of text that the player types.

use bevy_egui::egui::{Id, Key, Margin, TextEdit, Ui};

use super::log;
use super::theme::Font;
use crate::platform::{Contents, Gesture};

pub struct Field<'a> {
    /// Unique on its screen or dialog. Tests click the field by this name.
    pub name: &'a str,
    /// Shown while the field is empty.
    pub hint: &'a str,
    pub max_letters: usize,
}

impl Field<'_> {
    pub fn id(&self) -> Id {
        Id::new(("text field", self.name))
    }

    /// The only field of a dialog, which has the keyboard whenever nothing else does.
    pub fn show_focused(&self, ui: &mut Ui, text: &mut String) -> bool {
        let is_entered = self.show(ui, text);
        if ui.is_enabled() && ui.memory(|memory| memory.focused().is_none()) {
            ui.memory_mut(|memory| memory.request_focus(self.id()));
        }
        is_entered
    }

    /// Takes all the width that is left, and returns whether Enter was pressed in the field.
    pub fn show(&self, ui: &mut Ui, text: &mut String) -> bool {
        let has_focus = ui.memory(|memory| memory.has_focus(self.id()));
        let is_entered = has_focus && ui.input(|input| input.key_pressed(Key::Enter));
        let edit = TextEdit::singleline(text)
            .id(self.id())
            .hint_text(self.hint)
            .char_limit(self.max_letters)
            .font(Font::BODY.id())
            .margin(Margin::symmetric(8, 10))
            .desired_width(f32::INFINITY)
            // The field keeps the focus, or the same Enter would press the dialog's main button too.
            .return_key(None);
        let response = ui.add(edit);
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        log::button(ui, self.name, &response);
        let (text, hint) = (text.clone(), self.hint.to_owned());
        let max_letters = Some(self.max_letters);
        log::gesture(
            ui,
            self.name,
            Gesture::Type { text, hint, max_letters, contents: Contents::Line },
        );
        is_entered
    }
}
