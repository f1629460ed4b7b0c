//! The towers that the level suggests, and those that stand at its start. The tools place them.

use super::cards::List;
use super::fields::Form;
use crate::editor::{Kind, Object};
use crate::grid::{Cell, Facing};
use crate::level::schema::LevelFile;
use crate::level::{Rules, TowerRules};
use crate::source::capitalised;
use crate::ui::screens::editor::form_state::Card;

const SUGGESTIONS: List =
    List::of_unique("suggestion", "suggest", |i| Card::Object(Object(Kind::Suggestion, i)));
const BUILT: List = List::of_unique("built", "built", |i| Card::Object(Object(Kind::Built, i)));

pub(super) fn draw(form: &mut Form, level: &mut LevelFile, rules: &Rules) {
    let title = |tower: &str, at: Cell| format!("{} at {at}", capitalised(tower));
    form.heading("Suggestions");
    if level.suggest.is_empty() {
        form.note("The Suggest tool pencils in a tower for the player.");
    }
    let removed = form.cards(
        SUGGESTIONS,
        &mut level.suggest,
        |_, suggestion| title(&suggestion.tower, suggestion.at),
        |form, _, suggestion| {
            placement(
                form,
                &mut suggestion.tower,
                &mut suggestion.at,
                &mut suggestion.facing,
                rules,
            );
        },
    );
    if let Some(i) = removed {
        level.suggest.remove(i);
    }

    form.heading("Built towers");
    if level.built.is_empty() {
        form.note("The Built tool puts up a tower that stands at the start.");
    }
    let removed = form.cards(
        BUILT,
        &mut level.built,
        |_, built| title(&built.tower, built.at),
        |form, _, built| {
            let before = built.tower.clone();
            let top_level =
                placement(form, &mut built.tower, &mut built.at, &mut built.facing, rules)
                    .map_or(1, |tower| tower.levels.len().max(1));
            built.level.take_if(|level| built.tower != before && *level > top_level as f64);
            if top_level > 1 || built.level.is_some() {
                form.optional("level", &mut built.level, (1.0, ""), (1.0..=top_level as f64, 1.0));
            }
        },
    );
    if let Some(i) = removed {
        level.built.remove(i);
    }
}

/// Returns the tower's rules, if there is such a tower.
fn placement<'a>(
    form: &mut Form,
    name: &mut String,
    at: &mut Cell,
    facing: &mut Option<Facing>,
    rules: &'a Rules,
) -> Option<&'a TowerRules> {
    let before = name.clone();
    form.row("tower", |form| form.name("tower", name, &tower_names(rules)));
    form.row("at", |form| form.cell("at", at));
    let tower = rules.tower_named(name).map(|kind| &rules[kind]);
    let faces = tower.is_some_and(TowerRules::faces);
    facing.take_if(|_| *name != before && !faces);
    if faces || facing.is_some() {
        form.optional_variant("facing", facing, "towards the route", &Facing::ALL);
    }
    tower
}

pub(super) fn tower_names(rules: &Rules) -> Vec<String> {
    rules.towers.iter().map(|tower| tower.name.clone()).collect()
}
