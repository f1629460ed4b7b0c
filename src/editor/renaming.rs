//! Renaming a level's own towers and creeps, with every mention of them.

use crate::level::schema::{LevelFile, WhenFile};

/// `new` must be no other tower's name, or their mentions would merge.
pub fn rename_tower(level: &mut LevelFile, old: &str, new: &str) {
    let entries = level.rules.iter_mut().flat_map(|rules| &mut rules.towers);
    let mentions = (entries.flat_map(|tower| [&mut tower.name].into_iter().chain(&mut tower.like)))
        .chain(level.towers.iter_mut().flatten())
        .chain(level.suggest.iter_mut().map(|suggestion| &mut suggestion.tower))
        .chain(level.built.iter_mut().map(|built| &mut built.tower));
    for mention in mentions.filter(|mention| *mention == old) {
        new.clone_into(mention);
    }
}

/// `new` must be no other creep's name. The boss form is renamed too.
pub fn rename_creep(level: &mut LevelFile, old: &str, new: &str) {
    let rename = |mention: &mut String| {
        if mention == old {
            new.clone_into(mention);
        } else if mention.strip_prefix("boss ") == Some(old) {
            *mention = format!("boss {new}");
        }
    };
    for group in level.groups_mut() {
        rename(&mut group.creep);
    }
    for send in level.versus.iter_mut().flat_map(|versus| versus.sends.iter_mut().flatten()) {
        rename(&mut send.creep);
    }
    for event in level.script.iter_mut().flat_map(|script| &mut script.events) {
        if let WhenFile::Killed(name) | WhenFile::Escaped(name) = &mut event.when {
            rename(name);
        }
    }
    for creep in level.rules.iter_mut().flat_map(|rules| &mut rules.creeps) {
        let young = creep.splits.iter_mut().flatten().flat_map(|brood| &mut brood.into);
        for mention in [&mut creep.name].into_iter().chain(&mut creep.like).chain(young) {
            rename(mention);
        }
    }
}
