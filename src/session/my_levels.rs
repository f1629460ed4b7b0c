//! The levels and packs that the player has opened or made.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::level::Pack;
use crate::source::{Diagnostics, Schema, Source, code_hash};

/// The key of a level outside the campaign in [`Progress`](super::Progress). Comments and layout do not
/// count, so a level has the same stars as a file, in a pack and from a link.
pub fn own_level_key(text: &str) -> String {
    key_of_hash(code_hash(text))
}

pub fn key_of_hash(hash: u64) -> String {
    format!("own-{hash:016x}")
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MyLevels {
    format: u32,
    /// The one that was used last comes first.
    pub items: Vec<MyLevel>,
}

/// One level, or one pack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MyLevel {
    /// The [`own_level_key`] of `text`.
    pub key: String,
    pub name: String,
    pub author: String,
    /// The file that it was opened from or saved to. A later version of that file replaces this item.
    pub path: Option<String>,
    /// Set for a level from the editor. A later version with the same number replaces this item.
    pub made: Option<u64>,
    /// In milliseconds since 1970.
    pub used_at: u64,
    /// Empty, unless the item is a pack.
    pub levels: Vec<PackEntry>,
    pub text: Arc<str>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PackEntry {
    pub key: String,
    pub name: String,
}

/// A level, which is an item or is in one.
#[derive(Clone, Copy)]
pub struct Listed<'a> {
    pub item: &'a MyLevel,
    /// The level's index, if the item is a pack.
    pub index: usize,
    pub key: &'a str,
    pub name: &'a str,
}

impl MyLevel {
    pub fn level(text: &str, name: &str, author: &str) -> Self {
        let (name, author) = (name.to_owned(), author.to_owned());
        Self {
            key: own_level_key(text),
            name,
            author,
            path: None,
            made: None,
            used_at: 0,
            levels: Vec::new(),
            text: text.into(),
        }
    }

    /// `text` is the pack's.
    pub fn pack(text: &str, pack: &Pack) -> Self {
        let levels = pack.levels.iter().map(|level| PackEntry {
            key: own_level_key(&level.source.text),
            name: level.file.name.clone(),
        });
        Self { levels: levels.collect(), ..Self::level(text, &pack.name, &pack.author) }
    }

    pub const fn is_pack(&self) -> bool {
        !self.levels.is_empty()
    }

    /// The text of the pack's level at `index` or, for a level, its own.
    pub fn level_text(&self, index: usize) -> Result<String, Diagnostics> {
        if !self.is_pack() {
            return Ok(self.text.to_string());
        }
        let mut pack = Pack::parse(&Source::new(&self.name, &*self.text))?;
        if index >= pack.levels.len() {
            return Err(Diagnostics::about_file(&self.name, "the pack has no such level"));
        }
        Ok(pack.levels.swap_remove(index).source.text)
    }

    pub fn is_same(&self, other: &Self) -> bool {
        (&self.key, &self.path) == (&other.key, &other.path)
    }
}

impl Default for MyLevels {
    fn default() -> Self {
        Self { format: Self::FORMAT, items: Vec::new() }
    }
}

impl Schema for MyLevels {
    const FORMAT: u32 = 1;

    fn format(&self) -> f64 {
        self.format.into()
    }
}

impl MyLevels {
    /// The name that the list is stored under.
    pub const KEY: &str = "my-levels.ron";

    /// The file holds many levels, so the size limit on one file does not apply.
    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostics> {
        let text = str::from_utf8(bytes)
            .map_err(|error| Diagnostics::about_file(Self::KEY, error.to_string()))?;
        Source::new(Self::KEY, text).parse()
    }

    /// Puts `item` first, in place of its earlier versions. If it is only a copy of what is listed, by itself
    /// or in a pack, that is put first instead.
    pub fn note(&mut self, mut item: MyLevel, now: u64) {
        let has_it = |other: &MyLevel| {
            other.key == item.key || other.levels.iter().any(|level| level.key == item.key)
        };
        if item.path.is_none()
            && item.made.is_none()
            && let Some(index) = self.items.iter().position(has_it)
        {
            item = self.items.remove(index);
        }
        self.items.retain(|other| {
            let is_earlier_version = item.path.is_some() && other.path == item.path
                || item.made.is_some() && other.made == item.made && other.path.is_none();
            let is_copy = other.key == item.key && other.path.is_none();
            !is_earlier_version && !is_copy
        });
        self.items.insert(0, MyLevel { used_at: now, ..item });
    }

    pub fn remove(&mut self, item: &MyLevel) {
        self.items.retain(|other| !other.is_same(item));
    }

    /// Every level once, whether it is listed by itself or in a pack.
    pub fn all_levels(&self) -> Vec<Listed<'_>> {
        let (mut all, mut seen) = (Vec::new(), HashSet::new());
        for item in &self.items {
            let packed = item.levels.iter().map(|level| (&level.key, &level.name));
            for (index, (key, name)) in
                packed.chain((!item.is_pack()).then_some((&item.key, &item.name))).enumerate()
            {
                all.extend(seen.insert(key).then_some(Listed { item, index, key, name }));
            }
        }
        all
    }

    /// The latest used pack that has the level with this key, and the level's index in it.
    pub fn pack_of(&self, key: &str) -> Option<(&MyLevel, usize)> {
        self.items
            .iter()
            .find_map(|item| Some((item, item.levels.iter().position(|level| level.key == key)?)))
    }

    /// Merges in the changes from `base` to `theirs`. An item that one side removed and the other used stays.
    pub fn take_changes(&mut self, base: &Self, theirs: &Self) {
        let survives = |item: &&MyLevel, other_side: &Self| {
            !base.items.contains(item) || other_side.items.iter().any(|other| other.is_same(item))
        };
        let ours = self.items.iter().filter(|item| survives(item, theirs));
        let mut all = Vec::from_iter(
            ours.chain(theirs.items.iter().filter(|item| survives(item, self))).cloned(),
        );
        all.sort_by_key(|item| std::cmp::Reverse(item.used_at));
        self.items.clear();
        for item in all {
            if !self.items.iter().any(|newer| newer.is_same(&item)) {
                self.items.push(item);
            }
        }
    }
}
