//! The level's own rules. A figure that is shown dim is not written in the level, and is the standard one.

use serde::Serialize;

use super::fields::Form;
use super::rule_fields::figures;
use super::{creep_rules, tower_rules};
use crate::editor::{rename_creep, rename_tower};
use crate::level::Rules;
use crate::level::own_rules::figures::{BOSS, GENERAL, PHYSICS};
use crate::level::schema::{LevelFile, RulesFile};
use crate::source::{capitalised, on_one_line};
use crate::ui::screens::editor::form_state::Card;

/// `rules` are the level's, with its changes made.
pub(super) fn draw(form: &mut Form, level: &mut LevelFile, rules: &Rules) {
    let (mut tower, mut creep) = (None, None);
    edit_optional(&mut level.rules, |file: &mut RulesFile| {
        form.heading("Towers");
        tower = tower_rules::draw(form, &mut file.towers, rules);
        form.heading("Creeps");
        creep = creep_rules::draw(form, &mut file.creeps, rules);
        form.heading("Other figures");
        section(form, "general", |form| figures(form, GENERAL, file, rules));
        section(form, "physics", |form| {
            edit_optional(&mut file.physics, |physics| {
                figures(form, PHYSICS, physics, &rules.physics)
            })
        });
        section(form, "bosses", |form| {
            form.note("Factors on each kind, which make its boss form. Speed is in per cent.");
            edit_optional(&mut file.boss, |boss| figures(form, BOSS, boss, &rules.boss));
        });
    });
    if let Some((old, new)) = tower {
        rename_tower(level, &old, &new);
    }
    if let Some((old, new)) = creep {
        rename_creep(level, &old, &new);
    }
    // A level that lists its towers would not offer one that has just been added.
    let newest = level
        .rules
        .as_ref()
        .and_then(|file| file.towers.last())
        .filter(|tower| form.log.change.is_some() && rules.tower_named(&tower.name).is_none());
    if let Some((tower, listed)) = newest.zip(level.towers.as_mut()).filter(|_| form.log.is_naming)
    {
        listed.extend(
            (!listed.is_empty() && !listed.contains(&tower.name)).then(|| tower.name.clone()),
        );
    }
}

fn section(form: &mut Form, name: &'static str, body: impl FnOnce(&mut Form)) {
    form.card(Card::Section(name), (name, name), &capitalised(name), body);
}

/// Edits a part of the rules that may be left out. It is written only while something is in it.
fn edit_optional<T: Default + Serialize>(slot: &mut Option<T>, edit: impl FnOnce(&mut T)) {
    let is_empty = |part: &T| on_one_line(part) == on_one_line(&T::default());
    let is_written_empty = slot.as_ref().is_some_and(is_empty);
    edit(slot.get_or_insert_default());
    slot.take_if(|part| !is_written_empty && is_empty(part));
}
