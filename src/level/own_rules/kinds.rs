//! What towers and creeps have in common: an entry changes the kind of its name, or adds one `like` another.

use std::collections::HashMap;

use crate::level::limits::MAX_KINDS;
use crate::source::{Checker, Key, is_unprintable, path, quote, unknown};

/// In letters. A name has to fit in the build menu.
pub const MAX_KIND_NAME: usize = 24;

/// An entry of `towers` or `creeps` in a level's rules.
pub(super) struct KindEntry<'a> {
    pub name: &'a str,
    pub like: Option<&'a str>,
}

/// What to do for one entry.
pub(super) struct Change {
    pub entry: usize,
    /// The kind to change. If this is the number of kinds so far, it is a new one.
    pub kind: usize,
    /// The kind to start from a copy of.
    pub like: Option<usize>,
}

/// The changes that the sound entries make to the kinds called `names`. Entries with no `like` come first,
/// so that a kind is like another as the level has changed it, wherever that is written.
pub(super) fn resolve(
    (noun, list): (&'static str, &'static str),
    entries: &[(usize, KindEntry)],
    mut names: Vec<String>,
    check: &mut Checker,
) -> Vec<Change> {
    let place = |index: usize, field: &'static str| *path!["rules", list, index, field];
    let (mut first_with_name, mut sound) = (HashMap::new(), Vec::new());
    for (index, entry) in entries {
        let first = *first_with_name.entry(entry.name).or_insert(*index);
        if first == *index {
            sound.push((*index, entry));
        } else {
            check.error(&place(*index, "name"), || {
                format!(
                    "duplicate {noun} {}: number {} in the list has that name too",
                    quote(entry.name),
                    first + 1
                )
            });
        }
    }
    sound.sort_by_key(|(_, entry)| entry.like.is_some());

    let mut changes = Vec::new();
    for (index, &KindEntry { name, like }) in sound {
        let find = |wanted: &str| names.iter().position(|name| name == wanted);
        let complain = |found: &str| unknown(noun, found, names.iter().map(String::as_str));
        let change = match (find(name), like.map(|like| (like, find(like)))) {
            (Some(kind), None) => Change { entry: index, kind, like: None },
            (None, None) => {
                let message = || {
                    format!(
                        "a new {noun} must say which it is `like`, and this is an {}",
                        complain(name)
                    )
                };
                check.error(&place(index, "name"), message);
                continue;
            }
            (_, Some((like, None))) => {
                check.error(&place(index, "like"), || match first_with_name.get(like) {
                    Some(&later) if later > index => {
                        format!("list {} before the {noun} that is like it", quote(like))
                    }
                    _ => complain(like),
                });
                continue;
            }
            (Some(kind), Some((_, like))) => Change { entry: index, kind, like },
            (None, Some((_, like))) => {
                if !is_sound_name(name, names.len(), &place(index, "name"), check) {
                    continue;
                }
                names.push(name.to_owned());
                Change { entry: index, kind: names.len() - 1, like }
            }
        };
        changes.push(change);
    }
    changes
}

fn is_sound_name(name: &str, kinds: usize, place: &[Key], check: &mut Checker) -> bool {
    let fault = if kinds >= MAX_KINDS {
        format!("there can be {MAX_KINDS} kinds at most, counting the standard ones")
    } else if !(1..=MAX_KIND_NAME).contains(&name.chars().count()) {
        format!("a name must have from 1 to {MAX_KIND_NAME} letters")
    } else if name.trim() != name || name.contains(is_unprintable) {
        format!(
            "the name {} has a space at one end, or a character that cannot be shown",
            quote(name)
        )
    } else {
        return true;
    };
    check.error(place, || fault);
    false
}

/// Checks a colour that is written as `0xRRGGBB`. `place` is the path to its kind.
pub(super) fn colour(written: f64, place: &[Key], check: &mut Checker) -> u32 {
    let colour = written as u32 & 0xff_ffff;
    if f64::from(colour) != written {
        check.error(
            &[place, path!["colour"]].concat(),
            || "a colour must be six hex digits, such as 0xff8800",
        );
    }
    colour
}
