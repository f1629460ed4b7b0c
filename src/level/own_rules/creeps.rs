//! The `creeps` of a level's rules.

use super::figures::{BROOD, CREEP, HEALING, POWER, adjust};
use super::kinds::{self, Change, KindEntry};
use crate::grid::Fixed;
use crate::level::creeps::{BOSS, Brood, Healing};
use crate::level::limits::MAX_RAIDER_SPEED;
use crate::level::schema::{BroodFile, CreepFile, PowerFile};
use crate::level::{CreepKind, CreepRules, Power, PowerKind, Rules};
use crate::source::{Checker, Key, path, quote};
use crate::units::Speed;

/// The most creeps that can come of one, through all its generations.
const MAX_DESCENDANTS: u64 = 100_000;

pub(super) fn apply(files: &mut [CreepFile], rules: &mut Rules, check: &mut Checker) {
    // The boss forms are made afresh from the changed kinds, and only then changed themselves.
    rules.creeps.truncate(rules.creeps.len() / 2);
    apply_entries(files, false, rules, check);
    let bosses =
        Vec::from_iter(rules.creeps.iter().map(|creep| rules.boss.of(creep).within_limits()));
    rules.creeps.extend(bosses);
    limit_boss_broods(rules);
    apply_entries(files, true, rules, check);

    for kind in rules.creep_kinds() {
        if let Err(fault) = check_brood(kind, rules) {
            let is_its_entry = |file: &CreepFile| file.name == rules[kind].name;
            match files.iter().position(is_its_entry) {
                Some(index) => check.error(path!["rules", "creeps", index, "splits"], || fault),
                None => check.error(path!["rules", "creeps"], || fault),
            }
            rules.creeps[kind.index()].splits = None;
        }
    }
}

/// A boss splits into as many of its ordinary kind as stay within the limit, like any of its figures.
fn limit_boss_broods(rules: &mut Rules) {
    let ordinary = rules.creeps.len() / 2;
    for kind in rules.creep_kinds().take(ordinary) {
        let room = MAX_DESCENDANTS / descendants(kind, rules).saturating_add(1);
        if let Some(brood) = &mut rules.creeps[ordinary + kind.index()].splits {
            brood.count = brood.count.min(room as u32);
        }
        rules.creeps[ordinary + kind.index()].splits.take_if(|brood| brood.count == 0);
    }
}

/// How many creeps come of one, through all its generations.
fn descendants(kind: CreepKind, rules: &Rules) -> u64 {
    let (mut generation, mut all) = (1_u64, 0_u64);
    for (brood, _) in rules.descent(kind) {
        generation = generation.saturating_mul(brood.count.into());
        all = all.saturating_add(generation);
    }
    all
}

fn apply_entries(
    files: &mut [CreepFile],
    for_bosses: bool,
    rules: &mut Rules,
    check: &mut Checker,
) {
    let mut entries = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let like = file.like.as_deref();
        if file.name.starts_with(BOSS) != for_bosses {
            continue;
        } else if for_bosses && rules.creep_named(&file.name).is_none() {
            let message =
                || "only the boss form of a kind can have a name that starts with \"boss \"";
            check.error(path!["rules", "creeps", index, "name"], message);
        } else if like.is_some_and(|like| like.starts_with(BOSS)) {
            let message = || "a creep cannot be like a boss; make it like the ordinary kind, and give its figures";
            check.error(path!["rules", "creeps", index, "like"], message);
        } else {
            entries.push((index, KindEntry { name: &file.name, like }));
        }
    }
    let names = rules.creeps.iter().map(|creep| creep.name.clone()).collect();
    for Change { entry, kind, like } in kinds::resolve(("creep", "creeps"), &entries, names, check)
    {
        let mut creep = rules.creeps[like.unwrap_or(kind)].clone();
        let usual_plural = rules.creeps.get(kind).map(|old| old.plural.clone());
        creep.plural = usual_plural.unwrap_or_else(|| format!("{}s", files[entry].name));
        change(&mut creep, &mut files[entry], path!["rules", "creeps", entry], check);
        match rules.creeps.get_mut(kind) {
            Some(old) => *old = creep,
            None => rules.creeps.push(creep),
        }
    }
}

fn change(creep: &mut CreepRules, file: &mut CreepFile, place: &[Key], check: &mut Checker) {
    let at = |field: &'static str| [place, path![field]].concat();
    creep.name.clone_from(&file.name);
    adjust(CREEP, file, creep, place, check);
    for (written, text) in [(&file.plural, &mut creep.plural), (&file.about, &mut creep.about)] {
        if let Some(written) = written {
            text.clone_from(written);
        }
    }
    if let Some(written) = file.colour {
        creep.colour = Some(kinds::colour(written, place, check));
    }
    creep.flies = file.flies.unwrap_or(creep.flies);
    creep.steady = file.steady.unwrap_or(creep.steady);
    creep.raids = file.raids.unwrap_or(creep.raids);
    if let Some(splits) = &mut file.splits {
        creep.splits =
            splits.as_mut().and_then(|file| brood(creep.splits.take(), file, &at("splits"), check));
    }
    match &mut file.heals {
        None => {}
        Some(None) => creep.heals = None,
        Some(Some(heals))
            if creep.heals.is_none() && (heals.share.is_none() || heals.range.is_none()) =>
        {
            check.error(
                &at("heals"),
                || "this creep does not heal yet, so give both `share` and `range`",
            );
        }
        Some(Some(heals)) => {
            adjust(
                HEALING,
                heals,
                creep.heals.get_or_insert_with(Healing::default),
                &at("heals"),
                check,
            );
        }
    }
    change_power(&mut creep.power, &mut file.power, &at("power"), check);
    change_power(&mut creep.boss_power, &mut file.boss_power, &at("boss_power"), check);
    if creep.raids.is_some() && creep.flies {
        check.error(&at("flies"), || "a raider walks its tour, so it cannot fly");
        creep.flies = false;
    }
    if creep.raids.is_some() && creep.speed.0 > Speed::from(MAX_RAIDER_SPEED).0 {
        check
            .error(&at("speed"), || format!("a raider's speed must be at most {MAX_RAIDER_SPEED}"));
        creep.speed = MAX_RAIDER_SPEED.into();
    }
}

fn change_power(
    power: &mut Option<Power>,
    file: &mut Option<Option<PowerFile>>,
    place: &[Key],
    check: &mut Checker,
) {
    let Some(file) = file else { return };
    let Some(file) = file else { return *power = None };
    if power.is_none() && (file.does.is_none() || file.every.is_none() || file.range.is_none()) {
        return check.error(
            place,
            || "this creep has no such power yet, so give `does`, `every` and `range`",
        );
    }
    let power = power.get_or_insert(Power { does: PowerKind::Jam, every: 1, range: Fixed::ZERO });
    power.does = file.does.unwrap_or(power.does);
    adjust(POWER, file, power, place, check);
}

fn brood(
    old: Option<Brood>,
    file: &mut BroodFile,
    place: &[Key],
    check: &mut Checker,
) -> Option<Brood> {
    if old.is_none() && (file.into.is_none() || file.count.is_none()) {
        check.error(place, || "this creep does not split yet, so give both `into` and `count`");
        return None;
    }
    let mut brood = old.unwrap_or_default();
    if let Some(into) = &file.into {
        brood.into.clone_from(into);
    }
    adjust(BROOD, file, &mut brood, place, check);
    Some(brood)
}

/// Young take over their parent's course, so they must move as it does. And the splitting must end.
fn check_brood(kind: CreepKind, rules: &Rules) -> Result<(), String> {
    let parent = &rules[kind];
    let Some(brood) = &parent.splits else { return Ok(()) };
    let young =
        &rules[rules.creep_named(&brood.into).ok_or_else(|| rules.unknown_creep(&brood.into))?];
    let name = quote(&parent.name);
    if parent.raids.is_some() || young.raids.is_some() {
        return Err(format!(
            "{name} splits into {}, but a raider cannot split or hatch",
            quote(&young.name)
        ));
    } else if parent.flies != young.flies {
        return Err(format!(
            "{name} splits into {}, so both must fly or both walk",
            quote(&young.name)
        ));
    }
    if rules.descent(kind).any(|(_, young)| young == kind) {
        return Err(format!("{name} splits into itself, so it would never die out"));
    }
    // A loop further down is reported for the kinds that are in it.
    let ends = rules.descent(kind).count() < rules.creeps.len();
    if ends && descendants(kind, rules) > MAX_DESCENDANTS {
        return Err(format!(
            "one {name} would become more than the limit of {MAX_DESCENDANTS} creeps"
        ));
    }
    Ok(())
}
