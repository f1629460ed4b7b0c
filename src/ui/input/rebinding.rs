//! Giving a command another key.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use super::keys::{SLOTS, key_name};
use crate::profile::{Command, Settings};
use crate::storage::Persisted;
use crate::ui::wording::key_label;

#[derive(Resource, Default)]
pub struct Rebinding {
    /// The command that the next key is to be bound to.
    pub command: Option<Command>,
    /// Why the latest key was not taken, or what else changed when it was.
    pub remark: Option<String>,
}

impl Rebinding {
    pub(super) fn press(&mut self, input: &KeyboardInput, settings: &mut Persisted<Settings>) {
        let Some(command) = self.command.filter(|_| !input.repeat) else { return };
        let refusal = match (&input.logical_key, key_name(input)) {
            (_, Some(name)) => return self.bind(command, &name, settings.edit()),
            (Key::Escape, _) => return *self = default(),
            // The key that they change is still to come.
            (Key::Shift | Key::Control | Key::Alt | Key::AltGraph | Key::Super | Key::Meta, _) => {
                return;
            }
            (Key::F2, _) => "F2 switches to the editor.",
            _ if SLOTS.contains(&input.key_code) => "The keys 1 to 9 pick towers.",
            _ => "That key cannot be used.",
        };
        self.remark = Some(format!("{refusal} Press another, or Esc to keep the old one."));
    }

    fn bind(&mut self, command: Command, key: &str, settings: &mut Settings) {
        let trades_places =
            |other: &Command| *other != command && settings.key(*other).eq_ignore_ascii_case(key);
        let before = settings.command(key).filter(trades_places);
        settings.bind(command, key);
        self.command = None;
        self.remark = before.map(|other| {
            let (taken, meaning) = (key_label(settings, command), other.info().meaning);
            format!("{taken} was for “{meaning}”, which is now on {}.", key_label(settings, other))
        });
    }
}
