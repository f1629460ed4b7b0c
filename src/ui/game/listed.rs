//! The levels of My levels, as files to play or edit.

use std::path::{Path, PathBuf};

use super::source::LevelSource;
use crate::editor::UNTITLED;
use crate::level::Level;
use crate::platform::{Platform, now};
use crate::profile::{MyLevel, MyLevels};
use crate::source::{Diagnostics, UserFile};

/// A level of My levels as a file. If its file is still there, the game follows that as it does any other.
pub fn listed_file(item: &MyLevel, index: usize) -> Result<UserFile, Diagnostics> {
    let path =
        item.path.as_ref().map(PathBuf::from).filter(|path| !item.is_pack() && path.exists());
    let name = path.as_ref().map_or(UNTITLED.into(), |path| path.to_string_lossy());
    Ok(UserFile { name: name.into_owned(), bytes: item.level_text(index)?.as_bytes().into(), path })
}

/// Reads the item `id` or, of a pack, the level at `index`, and notes that it is being played.
pub fn read_listed(
    levels: &mut MyLevels,
    id: u64,
    index: usize,
) -> Result<(Level, LevelSource), Diagnostics> {
    let removed = || Diagnostics::about_file(MyLevels::KEY, "another window has removed the level");
    let id: u64 = match levels.get(id).and_then(saved_since) {
        Some(saved) => levels.note_use(saved, now()),
        None => id,
    };
    let file: UserFile = listed_file(levels.get(id).ok_or_else(removed)?, index)?;
    let level = Level::read(&file.text()?)?;
    levels.note_start(id, index, now());
    Ok((level, LevelSource::File(file)))
}

/// A level's next version, if another program has saved its file since it was listed.
pub fn saved_since(item: &MyLevel) -> Option<MyLevel> {
    let path = Path::new(item.path.as_ref()?);
    let source = Platform::read(path)?.text().ok().filter(|source| source.text != *item.text)?;
    let level = Level::read(&source).ok().filter(|level| level.name == item.name)?;
    Some(MyLevel::of(&level, Some(path)))
}
