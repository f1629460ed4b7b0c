//! Objectives, doors and teleporters. The tools place them, and these cards edit their other properties.

use super::cards::List;
use super::fields::Form;
use crate::editor::{Kind, Object, Tool, rename_objective};
use crate::grid::Cell;
use crate::level::schema::{LevelFile, ScriptFile};
use crate::level::{MAX_ENERGY, MAX_LIVES, MAX_WORK_SECONDS, RaidGoal};
use crate::script::{Colour, Look, MAX_CELLS};
use crate::ui::screens::editor::form_state::Card;

pub(super) fn draw(form: &mut Form, level: &mut LevelFile, raid_goal: &mut RaidGoal) {
    let mut removed = None;
    with_script(&mut level.script, |script| {
        let names = objective_names(script);
        let lists = [
            objectives(form, script, &names),
            doors(form, script, &names),
            teleporters(form, script),
        ];
        removed = lists.into_iter().flatten().next();
        form.heading("Raiders");
        form.limit(
            "energy",
            &mut script.energy,
            (4.0, "no limit on jumps"),
            (0.0..=MAX_ENERGY.into(), 1.0),
        );
    });
    if let Some(object) = removed {
        object.remove(level);
    }
    form.row("tour shown", |form| {
        for (label, choice) in [("Raider", RaidGoal::Required), ("Hoarder", RaidGoal::All)] {
            if form.switch(label, label, *raid_goal == choice) {
                *raid_goal = choice;
            }
        }
    });
    if level.script.as_ref().is_some_and(ScriptFile::is_empty)
        && form.button("remove script", "Remove the empty script")
    {
        level.script = None;
        form.touch();
    }
}

/// Edits the level's script. A level with no script gains one only if `edit` puts something in it.
pub(super) fn with_script(slot: &mut Option<ScriptFile>, edit: impl FnOnce(&mut ScriptFile)) {
    let was_absent = slot.is_none();
    edit(slot.get_or_insert_default());
    slot.take_if(|script| was_absent && script.is_empty());
}

pub(super) fn objective_names(script: &ScriptFile) -> Vec<String> {
    script.objectives.iter().take(MAX_CELLS).map(|objective| objective.name.clone()).collect()
}

fn objectives(form: &mut Form, script: &mut ScriptFile, names: &[String]) -> Option<Object> {
    heading(form, "Objectives", script.objectives.is_empty(), "Objective");
    let mut renamed = None;
    let removed = form.cards(
        List::of_unique("objective", "objectives", |i| Card::Object(Object(Kind::Objective, i))),
        &mut script.objectives,
        |_, objective| objective.name.clone(),
        |form, i, objective| {
            renamed = form
                .card_name(&objective.name, |typed| names.iter().all(|name| name != typed))
                .map(|name| (i, name));
            form.variant("look", &mut objective.look, &Look::ALL);
            cells(form, Object(Kind::Objective, i), &mut objective.at);
            let others =
                Vec::from_iter(names.iter().filter(|name| **name != objective.name).cloned());
            form.names("after", &mut objective.after, &others);
            form.optional(
                "time",
                &mut objective.time,
                (1.0, "second"),
                (0.0..=MAX_WORK_SECONDS, 0.1),
            );
            form.row("loot", |form| {
                form.number("loot", &mut objective.loot, (0.0..=MAX_LIVES.into(), 1.0));
                form.note("lives, if it gets out");
            });
            form.flag("optional", &mut objective.optional);
        },
    );
    if let Some((i, name)) = renamed {
        rename_objective(script, i, &name);
    }
    removed.map(|i| Object(Kind::Objective, i))
}

fn doors(form: &mut Form, script: &mut ScriptFile, names: &[String]) -> Option<Object> {
    heading(form, "Doors", script.doors.is_empty(), "Door");
    let removed = form.cards(
        List::of_unique("door", "doors", |i| Card::Object(Object(Kind::Door, i))),
        &mut script.doors,
        |_, door| door.name.clone(),
        |form, i, door| {
            if let Some(name) = form.card_name(&door.name, |_| true) {
                door.name = name;
            }
            cells(form, Object(Kind::Door, i), &mut door.at);
            form.names("needs", &mut door.needs, names);
        },
    );
    removed.map(|i| Object(Kind::Door, i))
}

fn teleporters(form: &mut Form, script: &mut ScriptFile) -> Option<Object> {
    heading(form, "Teleporters", script.teleporters.is_empty(), "Pads");
    let removed = form.cards(
        List::of_unique("teleporter", "teleporters", |i| Card::Object(Object(Kind::Teleporter, i))),
        &mut script.teleporters,
        |_, pair| {
            let pads = Vec::from_iter(pair.pads.iter().take(3).map(Cell::to_string));
            format!("{:?} {}", pair.colour, pads.join(if pair.one_way { " → " } else { " ↔ " }))
        },
        |form, i, pair| {
            form.variant("colour", &mut pair.colour, &Colour::ALL);
            cells(form, Object(Kind::Teleporter, i), &mut pair.pads);
            form.flag("one way", &mut pair.one_way);
            if pair.one_way && form.button("reverse", "Reverse it") {
                pair.pads.reverse();
                form.touch();
            }
        },
    );
    removed.map(|i| Object(Kind::Teleporter, i))
}

fn heading(form: &mut Form, title: &str, is_empty: bool, tool: &str) {
    form.heading(title);
    if is_empty {
        form.note(&format!("Place one with the {tool} tool."));
    }
}

fn cells(form: &mut Form, object: Object, cells: &mut Vec<Cell>) {
    form.row("at", |form| {
        form.chips("at", cells, false);
        let is_on = form.log.tool == Tool::Cells(object);
        if form.switch("add cells", "Add", is_on) {
            form.log.tool = if is_on { Tool::Move } else { Tool::Cells(object) };
        }
    });
}
