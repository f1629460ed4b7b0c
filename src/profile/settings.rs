//! The player's settings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::commands::{AZERTY_KEYS, COMMANDS, Command, CommandInfo, Layout, SPARE_KEYS};
use crate::level::Difficulty;
use crate::source::{Diagnostics, Schema, Source, path};

/// The smallest and largest size of the interface, per cent.
pub const SCALES: (u8, u8) = (70, 200);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: u32,
    /// `effects`, `music` and `scale` are in per cent.
    pub effects: u8,
    pub music: u8,
    pub scale: u8,
    pub reduced_motion: bool,
    pub full_screen: bool,
    pub difficulty: Difficulty,
    /// The name that others see in a room.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Where rooms are opened, as it was typed. If it is empty, a page uses its own server, and the
    /// native game hosts by itself.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub server: String,
    /// The address and port that the native game hosts on. If it is empty, that is the local network.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub listen: String,
    /// The keys that have been changed, by the name of their command.
    keys: BTreeMap<String, String>,
    /// The layout of the keyboard that is in use, which is not stored.
    #[serde(skip)]
    pub layout: Layout,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Self::FORMAT,
            effects: 70,
            music: 50,
            scale: 100,
            reduced_motion: false,
            full_screen: false,
            difficulty: Difficulty::Normal,
            name: String::new(),
            server: String::new(),
            listen: String::new(),
            keys: BTreeMap::new(),
            layout: Layout::default(),
        }
    }
}

impl Schema for Settings {
    const FORMAT: u32 = 1;

    fn format(&self) -> f64 {
        self.format.into()
    }
}

impl Settings {
    /// The name that the settings are stored under.
    pub const KEY: &str = "settings.ron";

    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostics> {
        let source = Source::decode(Self::KEY, bytes)?;
        let (mut settings, mut check) = source.parse_for_checking::<Self>()?;
        check.whole(path!["effects"], settings.effects.into(), 0..=100);
        check.whole(path!["music"], settings.music.into(), 0..=100);
        check.whole(path!["scale"], settings.scale.into(), SCALES.0.into()..=SCALES.1.into());
        settings.find_keys_for_new_commands();
        check.finish(settings)
    }

    /// A command that is newer than the stored settings may find its default key taken. It gets a free letter.
    fn find_keys_for_new_commands(&mut self) {
        for CommandInfo { command, name, default_key, .. } in COMMANDS {
            if !self.keys.contains_key(name) && self.command(default_key) != Some(command) {
                let free =
                    ('A'..='Z').map(String::from).find(|letter| self.command(letter).is_none());
                self.keys.extend(free.map(|letter| (name.to_owned(), letter)));
            }
        }
    }

    pub fn key(&self, command: Command) -> &str {
        let info = command.info();
        let moved = self.moved_keys().iter().find(|&&(moved, _)| moved == command);
        let default_key = moved.map_or(info.default_key, |&(_, key)| key);
        self.keys.get(info.name).map_or(default_key, String::as_str)
    }

    /// The defaults that the keyboard's layout changes. It changes none if the player has given any of those
    /// commands or keys a use of their own.
    fn moved_keys(&self) -> &'static [(Command, &'static str)] {
        let is_untouched = |&(command, key): &(Command, &str)| {
            self.keys.iter().all(|(name, bound)| name != command.info().name && bound != key)
        };
        if self.layout == Layout::Azerty && AZERTY_KEYS.iter().all(is_untouched) {
            &AZERTY_KEYS
        } else {
            &[]
        }
    }

    pub fn command(&self, key: &str) -> Option<Command> {
        let mut keys = COMMANDS
            .into_iter()
            .map(|CommandInfo { command, .. }| (command, self.key(command)))
            .chain(SPARE_KEYS);
        keys.find(|(_, bound)| bound.eq_ignore_ascii_case(key)).map(|(command, _)| command)
    }

    /// A command that already had `key` gets `command`'s old key, so every command keeps a key.
    pub fn bind(&mut self, command: Command, key: &str) {
        // The keys that the player sees now must not change as a side effect.
        for (moved, key) in self.moved_keys() {
            self.keys.insert(moved.info().name.to_owned(), (*key).to_owned());
        }
        let freed = self.key(command).to_owned();
        if let Some(other) =
            self.command(key).filter(|&other| self.key(other).eq_ignore_ascii_case(key))
        {
            self.keys.insert(other.info().name.to_owned(), freed);
        }
        self.keys.insert(command.info().name.to_owned(), key.to_owned());
    }

    pub fn reset_keys(&mut self) {
        self.keys.clear();
    }

    /// Takes each setting from `theirs`, unless it has been changed here since `base`.
    pub fn take_changes(&mut self, base: &Self, theirs: &Self) {
        fn take<T: Clone + PartialEq>(ours: &mut T, base: &T, theirs: &T) {
            if ours == base {
                ours.clone_from(theirs);
            }
        }
        let Self {
            format: _,
            effects,
            music,
            scale,
            reduced_motion,
            full_screen,
            difficulty,
            name,
            server,
            listen,
            keys: _,
            layout: _,
        } = self;
        take(effects, &base.effects, &theirs.effects);
        take(music, &base.music, &theirs.music);
        take(scale, &base.scale, &theirs.scale);
        take(reduced_motion, &base.reduced_motion, &theirs.reduced_motion);
        take(full_screen, &base.full_screen, &theirs.full_screen);
        take(difficulty, &base.difficulty, &theirs.difficulty);
        take(name, &base.name, &theirs.name);
        take(server, &base.server, &theirs.server);
        take(listen, &base.listen, &theirs.listen);

        // Our changed keys are bound again on top of theirs, so that no two commands share a key.
        let layout = std::mem::take(&mut self.layout);
        let (ours, base) = (self.clone(), Self { layout: self.layout, ..base.clone() });
        self.keys.clone_from(&theirs.keys);
        for CommandInfo { command, .. } in COMMANDS {
            let key = ours.key(command);
            if key != base.key(command) && key != self.key(command) {
                self.bind(command, key);
            }
        }
        self.layout = layout;
    }
}
