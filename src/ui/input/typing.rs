//! Puts what is typed on a touch screen into the field that has the focus.

use bevy::prelude::*;
use bevy_egui::EguiInput;
use bevy_egui::egui::{Event, Key, Modifiers};

use crate::platform::Reply;

pub(super) fn replace_text(mut replies: MessageReader<Reply>, mut input: Single<&mut EguiInput>) {
    let press = |key: Key, modifiers: Modifiers| {
        [true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        })
    };
    let mut events = Vec::new();
    for reply in replies.read() {
        let Reply::Typed(text) = reply else { continue };
        events.extend(press(Key::A, Modifiers::COMMAND));
        events.extend(press(Key::Backspace, Modifiers::NONE));
        events.push(Event::Paste(text.clone()));
    }
    // An Enter of the same frame came after the typing.
    input.events.splice(..0, events);
}
