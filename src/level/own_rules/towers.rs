//! The `towers` of a level's rules.

use super::figures::{TOWER, adjust};
use super::kinds::{self, Change, KindEntry};
use crate::level::limits::{MAX_TOWER_LEVELS, can_land};
use crate::level::schema::{TowerFile, WeaponFile};
use crate::level::towers::{UnknownFigures, Weapon};
use crate::level::{Rules, TowerRules};
use crate::source::{Checker, Key, path};
use crate::weapons::{Hits, Method};

pub(super) fn apply(files: &mut [TowerFile], rules: &mut Rules, check: &mut Checker) {
    let entries =
        files.iter().map(|file| KindEntry { name: &file.name, like: file.like.as_deref() });
    let names = rules.towers.iter().map(|tower| tower.name.clone()).collect();
    let entries = Vec::from_iter(entries.enumerate());
    for Change { entry, kind, like } in kinds::resolve(("tower", "towers"), &entries, names, check)
    {
        let mut tower = rules.towers[like.unwrap_or(kind)].clone();
        change(&mut tower, &mut files[entry], path!["rules", "towers", entry], check);
        match rules.towers.get_mut(kind) {
            Some(old) => *old = tower,
            None => rules.towers.push(tower),
        }
    }
}

fn change(tower: &mut TowerRules, file: &mut TowerFile, place: &[Key], check: &mut Checker) {
    tower.name.clone_from(&file.name);
    adjust(TOWER, file, tower, place, check);
    if let Some(about) = &file.about {
        tower.about.clone_from(about);
    }
    if let Some(written) = file.colour {
        let colour = kinds::colour(written, place, check);
        tower.is_recoloured |= colour != tower.colour;
        tower.colour = colour;
    }
    tower.belt = file.belt.unwrap_or(tower.belt);
    match &file.weapon {
        None => {}
        Some(None) => tower.disarm(),
        Some(Some(weapon)) => change_weapon(tower, weapon, place, check),
    }
    if tower.belt && (tower.size != 1 || tower.is_armed()) {
        check.error(place, || "a belt must have a size of 1, and no weapon");
        tower.belt = false;
    }
}

fn change_weapon(tower: &mut TowerRules, file: &WeaponFile, place: &[Key], check: &mut Checker) {
    let at = |field: &'static str| [place, path!["weapon", field]].concat();
    let old = tower.weapon.as_ref();
    let method = file.method.or(old.map(|old| old.method));
    let levels = file.levels.as_ref().or(old.map(|old| &old.levels));
    let Some((method, levels)) = method.zip(levels) else {
        return check.error(
            &at("method"),
            || "this tower has no weapon to change, so give its `method` and `levels`",
        );
    };
    if !(1..=MAX_TOWER_LEVELS).contains(&levels.len()) {
        return check.error(&at("levels"), || {
            format!("a weapon must have from 1 to {MAX_TOWER_LEVELS} levels")
        });
    }
    if matches!(method, Method::Shoot(flight) if !can_land(flight)) {
        return check.error(
            &at("method"),
            || "a shot's speed must be from 0.06 to 3000, or its time from 0.02 to 5",
        );
    }
    if let Some((given, fixed)) =
        file.hits.zip(method.fixed_hits()).filter(|(given, fixed)| given != fixed)
    {
        check.error(&at("hits"), || {
            format!("a {method:?} weapon always hits {fixed:?}, so it cannot hit {given:?}")
        });
    }
    let hits = method.fixed_hits().or(file.hits).or(old.map(|old| old.hits)).unwrap_or(Hits::Both);
    // Levels that are carried over from another method may have figures that this one does not take.
    let unknown = if file.levels.is_some() || file.fork.is_some() {
        UnknownFigures::Refuse
    } else {
        UnknownFigures::Overlook
    };
    // A fork belongs with its levels, so it is dropped when they, or the way that they work, are replaced.
    let is_rewritten = file.levels.is_some() || file.method.is_some();
    let fork = match &file.fork {
        Some(fork) => fork.clone(),
        None => old.and_then(|old| old.fork.clone()).filter(|_| !is_rewritten),
    };
    if fork.is_some() && levels.len() < 2 {
        check.error(&at("fork"), || "a weapon needs at least two levels to fork");
    }
    tower.weapon = Some(Weapon { hits, method, levels: levels.clone(), fork });
    tower.read_weapon(place, unknown, check);
}
