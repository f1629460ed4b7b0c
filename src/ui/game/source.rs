//! Where the text of the level in play is, for editing it and for following changes to it.

use crate::level::Level;
use crate::level::campaign::BuiltInLevel;
use crate::source::UserFile;

#[derive(Clone, Debug, PartialEq)]
pub enum LevelSource {
    BuiltIn(BuiltInLevel),
    File(UserFile),
    /// The level that is open in the editor, so that the game is a playtest.
    Editor,
    /// The game has made the level. A copy for the editor gets this name.
    Generated(&'static str),
}

impl LevelSource {
    /// For a level that has come with a game. It is built in if `key` names one, and otherwise has no file here.
    pub fn of(level: &Level, key: Option<&str>) -> Self {
        match key.and_then(BuiltInLevel::named) {
            Some(entry) => Self::BuiltIn(entry),
            None => Self::File(UserFile {
                name: "level.ron".to_owned(),
                path: None,
                bytes: level.text.as_bytes().into(),
            }),
        }
    }

    /// For a level from someone else. It is built in only if its text and rules are a built-in level's own.
    pub fn of_foreign(level: &Level) -> Self {
        Self::of(level, BuiltInLevel::of(level).map(BuiltInLevel::key))
    }

    pub const fn entry(&self) -> Option<BuiltInLevel> {
        if let Self::BuiltIn(entry) = self { Some(*entry) } else { None }
    }

    /// The level's key, if it is a built-in one.
    pub fn key(&self) -> Option<&'static str> {
        self.entry().map(BuiltInLevel::key)
    }
}
