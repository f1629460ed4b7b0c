//! The levels and packs that the player has opened or made.
//!
//! An item keeps its id through all of its versions. Only a save gives it a new version, and it keeps the old one.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::editor::unused;
use crate::level::schema::LevelFile;
use crate::level::{Level, Pack};
use crate::source::{Diagnostics, Schema, Source, code_hash, rewrite};

/// Past this many, an item's oldest version is dropped.
const MAX_EARLIER_VERSIONS: usize = 20;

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
    /// It is 0 until the item is listed.
    #[serde(default)]
    pub id: u64,
    /// The [`own_level_key`] of `text`.
    pub key: String,
    pub name: String,
    pub author: String,
    /// The file that it was opened from or saved to, until that holds another level.
    pub path: Option<String>,
    /// Lists that are older than ids have this. It is not used.
    #[serde(default, skip_serializing)]
    made: Option<u64>,
    /// In milliseconds since 1970.
    pub used_at: u64,
    /// Empty, unless the item is a pack.
    pub levels: Vec<PackEntry>,
    /// In a pack, the index of the level that was started last.
    #[serde(default)]
    pub playing: usize,
    pub text: Arc<str>,
    /// The versions that this one has replaced, the latest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<Version>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Version {
    pub key: String,
    pub name: String,
    pub author: String,
    /// When it was last used, in milliseconds since 1970.
    pub used_at: u64,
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
    /// A level that has been read, from the file at `path` if it has one.
    pub fn of(level: &Level, path: Option<&Path>) -> Self {
        Self::level(&level.text, &level.name, &level.author).at_path(path)
    }

    pub fn level(text: &str, name: &str, author: &str) -> Self {
        let (name, author) = (name.to_owned(), author.to_owned());
        Self {
            id: 0,
            key: own_level_key(text),
            name,
            author,
            path: None,
            made: None,
            used_at: 0,
            levels: Vec::new(),
            playing: 0,
            text: text.into(),
            earlier: Vec::new(),
        }
    }

    pub fn at_path(self, path: Option<&Path>) -> Self {
        Self { path: path.and_then(Path::to_str).map(str::to_owned), ..self }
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

    /// A copy of a level, under a name that is not among `taken`. A pack, or a text that does not parse, has none.
    pub fn duplicate<'a>(&self, taken: impl Iterator<Item = &'a String>) -> Option<Self> {
        let file: LevelFile = Source::new(&self.name, &*self.text).parse().ok()?;
        let copy = LevelFile { name: unused(&file.name, taken), ..file.clone() };
        Some(Self::level(&rewrite(&self.text, &file, &copy, None), &copy.name, &copy.author))
    }

    /// The item's present version, and then its earlier ones.
    pub fn versions(&self) -> impl Iterator<Item = Version> {
        let Self { key, name, author, used_at, levels, text, .. } = self;
        let present = Version {
            key: key.clone(),
            name: name.clone(),
            author: author.clone(),
            used_at: *used_at,
            levels: levels.clone(),
            text: text.clone(),
        };
        [present].into_iter().chain(self.earlier.iter().cloned())
    }

    fn has_version(&self, key: &str) -> bool {
        self.key == key || self.earlier.iter().any(|version| version.key == key)
    }

    /// Keeps those of `versions` that the item does not have among its earlier ones.
    fn keep_earlier(&mut self, versions: impl IntoIterator<Item = Version>) {
        for version in versions {
            if version.text != self.text
                && self.earlier.iter().all(|kept| kept.text != version.text)
            {
                self.earlier.push(version);
            }
        }
        self.earlier.sort_by_key(|version| Reverse(version.used_at));
        self.earlier.truncate(MAX_EARLIER_VERSIONS);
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
        let mut list: Self = Source::new(Self::KEY, text).parse()?;
        for item in list.items.iter_mut().filter(|item| item.id == 0) {
            item.id = xxh3_64(format!("{} {:?}", item.key, item.path).as_bytes());
            item.made = None;
        }
        Ok(list)
    }

    pub fn get(&self, id: u64) -> Option<&MyLevel> {
        self.items.iter().find(|item| item.id == id)
    }

    /// The item that `other` is a copy of: it says the same, and is not another file.
    pub fn find(&self, other: &MyLevel) -> Option<&MyLevel> {
        let mut alike = self.items.iter().filter(|item| item.key == other.key);
        let is_pathless = |item: &&MyLevel| item.path.is_none() || other.path.is_none();
        alike.clone().find(|item| item.path == other.path).or_else(|| alike.find(is_pathless))
    }

    /// Lists a level or a pack that has been opened or played, and returns the id of the item that has it.
    /// If its file has been saved by another program since it was listed, it is that item's next version.
    pub fn note_use(&mut self, used: MyLevel, now: u64) -> u64 {
        if used.path.is_some() {
            return self.save(used, None, now);
        }
        let is_in_pack = |item: &&MyLevel| item.levels.iter().any(|level| level.key == used.key);
        let mut items = self.items.iter();
        let current = items.clone().find(|item| item.key == used.key || is_in_pack(item));
        match current.or_else(|| items.find(|item| item.has_version(&used.key))).cloned() {
            Some(listed) => self.put_first(listed, now),
            None => self.put_first(used, now),
        }
    }

    /// Lists what has been saved, and returns its id. It is the next version of the item with the same file, or else
    /// of the item `edited`, if that has no other file. But under another name it is another level.
    pub fn save(&mut self, saved: MyLevel, edited: Option<u64>, now: u64) -> u64 {
        let is_namesake =
            |item: &&MyLevel| item.name == saved.name && item.is_pack() == saved.is_pack();
        let has_file = |item: &&MyLevel| item.path.is_some() && item.path == saved.path;
        let of_file = self.items.iter().find(has_file).filter(is_namesake);
        let edited = edited.and_then(|id| self.get(id)).filter(|item| item.path.is_none());
        let replaced = of_file.or(edited.filter(is_namesake)).map(|item| item.id);
        self.replace(replaced, saved, now)
    }

    /// Lists `saved` as the next version of the item `id`, or with none as a new item. Returns its id.
    pub fn replace(&mut self, id: Option<u64>, mut saved: MyLevel, now: u64) -> u64 {
        let copy = self.find(&saved).cloned();
        let replaced = id.and_then(|id| self.get(id)).cloned();
        for item in &mut self.items {
            item.path.take_if(|path| saved.path.as_ref() == Some(path));
        }
        // A copy that was listed by itself becomes one item with the one that is replaced.
        for old in [copy, replaced].into_iter().flatten() {
            self.remove(old.id);
            saved.id = old.id;
            saved.path = saved.path.or(old.path.clone());
            saved.playing = old.playing;
            saved.keep_earlier(old.versions());
        }
        self.put_first(saved, now)
    }

    /// Makes an earlier version the present one, which it keeps in turn. The item's file has the later one, and is
    /// left alone.
    pub fn bring_back(&mut self, id: u64, version: &Version, now: u64) {
        let Some(old) = self.get(id).cloned() else { return };
        let level = MyLevel::level(&version.text, &version.name, &version.author);
        let mut item = MyLevel { id, levels: version.levels.clone(), ..level };
        item.keep_earlier(old.versions());
        self.put_first(item, now);
    }

    /// Notes that a pack's level is being started, so that the pack leads on from there.
    pub fn note_start(&mut self, id: u64, index: usize, now: u64) {
        if let Some(item) = self.get(id).cloned() {
            self.put_first(MyLevel { playing: index, ..item }, now);
        }
    }

    fn put_first(&mut self, mut item: MyLevel, now: u64) -> u64 {
        if item.id == 0 {
            item.id = self.unused_id(&item.key, now);
        }
        // Merging goes by this time, so it must rise even if the system clock has been put back.
        item.used_at =
            self.items.iter().map(|other| other.used_at.saturating_add(1)).fold(now, u64::max);
        let id = item.id;
        self.remove(id);
        self.items.insert(0, item);
        id
    }

    fn unused_id(&self, key: &str, now: u64) -> u64 {
        let ids = (now..).map(|time| xxh3_64(format!("{key} {time}").as_bytes()));
        ids.into_iter().find(|&id| self.get(id).is_none()).expect("numbers do not run out")
    }

    pub fn remove(&mut self, id: u64) {
        self.items.retain(|item| item.id != id);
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

    /// The pack that the level with this key was last started from, and the level's index in it.
    pub fn pack_of(&self, key: &str) -> Option<(&MyLevel, usize)> {
        let has_it =
            |item: &&MyLevel| item.key == key || item.levels.iter().any(|level| level.key == key);
        let pack = self.items.iter().find(has_it)?;
        let is_it = |&index: &usize| pack.levels.get(index).is_some_and(|level| level.key == key);
        Some((pack, [pack.playing].into_iter().chain(0..pack.levels.len()).find(is_it)?))
    }

    /// Merges in the changes from `base` to `theirs`. An item that one side removed and the other used stays. Of one
    /// that both have saved, the later save is the present version.
    pub fn take_changes(&mut self, base: &Self, theirs: &Self) {
        let survives = |item: &&MyLevel, other_side: &Self| {
            !base.items.contains(item) || other_side.get(item.id).is_some()
        };
        let ours = self.items.iter().filter(|item| survives(item, theirs));
        let mut all = Vec::from_iter(
            ours.chain(theirs.items.iter().filter(|item| survives(item, self))).cloned(),
        );
        // Only using an item does not undo the other side's save.
        let is_saved = |item: &MyLevel| base.get(item.id).is_none_or(|old| old.text != item.text);
        all.sort_by_key(|item| Reverse((is_saved(item), item.used_at)));
        self.items.clear();
        for item in all {
            let is_same = |kept: &&mut MyLevel| {
                kept.id == item.id || (&kept.text, &kept.path) == (&item.text, &item.path)
            };
            match self.items.iter_mut().find(is_same) {
                Some(kept) => kept.keep_earlier(item.versions()),
                None => self.items.push(item),
            }
        }
        self.items.sort_by_key(|item| Reverse(item.used_at));
    }

    /// Adds what a backup has, and changes no item's present version. Returns how many items are new.
    pub fn restore(&mut self, backup: Self) -> usize {
        let before = self.items.len();
        for mut item in backup.items {
            match self.items.iter_mut().find(|own| own.has_version(&item.key)) {
                Some(own) => own.keep_earlier(item.versions()),
                None => {
                    // A path means nothing on another machine.
                    item.path = None;
                    if self.get(item.id).is_some() {
                        item.id = self.unused_id(&item.key, item.used_at);
                    }
                    self.items.push(item);
                }
            }
        }
        self.items.sort_by_key(|item| Reverse(item.used_at));
        self.items.len() - before
    }
}
