//! The level's name, rules, size and hints.

use super::fields::Form;
use crate::editor::{Kind, Object, resize, size_of};
use crate::grid::Size;
use crate::level::schema::LevelFile;
use crate::level::{LAP_FACTORS, MAX_SIDE, MOST_GOLD, MOST_LIVES, Rules, Theme};
use crate::source::capitalised;
use crate::ui::screens::editor::form_state::Card;

pub(super) fn draw(form: &mut Form, level: &mut LevelFile, wanted: &mut (Size, (i32, i32))) {
    let rules = Rules::standard();
    form.row("name", |form| _ = form.text("name", &mut level.name, 1));
    form.row("about", |form| _ = form.text("about", &mut level.about, 2));
    form.optional(
        "gold",
        &mut level.gold,
        (rules.gold.into(), "default"),
        (0.0..=MOST_GOLD.into(), 1.0),
    );
    form.optional(
        "lives",
        &mut level.lives,
        (rules.lives.into(), "default"),
        (1.0..=MOST_LIVES.into(), 1.0),
    );
    form.limit(
        "repair budget",
        &mut level.repair_budget,
        (8.0, "automatic"),
        (1.0..=u32::MAX.into(), 1.0),
    );

    form.row("theme", |form| {
        let names = Theme::ALL.map(|theme| format!("{theme:?}"));
        if let Some(i) = form.choice("theme", &names[level.theme as usize], &names) {
            level.theme = Theme::ALL[i];
        }
    });

    form.heading("Size");
    size(form, level, wanted);

    form.heading("Towers allowed");
    let names = Vec::from_iter(rules.towers.iter().map(|tower| tower.name.clone()));
    towers(form, &mut level.towers, &names);

    form.heading("Mode");
    form.limit("repeat", &mut level.repeat, (2.0, "no"), (LAP_FACTORS, 0.1));
    form.flag("sandbox", &mut level.sandbox);

    form.heading("Hints");
    if level.suggest.is_empty() {
        form.note("The Hint tool pencils in a tower for the player.");
    }
    let removed = form.cards(
        ("hint", |i| Card::Object(Object(Kind::Suggestion, i))),
        &mut level.suggest,
        |_, hint| format!("{} at {}", capitalised(&hint.tower), hint.at),
        |form, _, hint| {
            form.row("tower", |form| form.name("tower", &mut hint.tower, &names));
            form.row("at", |form| form.cell("at", &mut hint.at));
        },
    );
    if let Some(i) = removed {
        Object(Kind::Suggestion, i).remove(level);
    }
}

/// The map is resized only when the button is pressed, since a half-typed size would crop it.
fn size(form: &mut Form, level: &mut LevelFile, (size, anchor): &mut (Size, (i32, i32))) {
    for (name, side, anchor, ends) in [
        ("width", &mut size.width, &mut anchor.0, ["right", "both sides", "left"]),
        ("height", &mut size.height, &mut anchor.1, ["bottom", "both ends", "top"]),
    ] {
        form.row(name, |form| {
            let mut shown = f64::from(*side);
            form.figure(name, &mut shown, (1.0..=MAX_SIDE as f64, 1.0));
            *side = shown as i32;
            if form
                .button(&format!("{name} from"), &format!("change at {}", ends[*anchor as usize]))
            {
                *anchor = (*anchor + 1) % 3;
            }
        });
    }
    if *size != size_of(&level.map) && size.count() > 0 {
        form.row("", |form| {
            if form.switch("resize", &format!("Resize to {} x {}", size.width, size.height), true) {
                resize(level, *size, *anchor);
                form.touch();
            }
        });
    }
}

/// A level that lists no towers allows them all.
fn towers(form: &mut Form, listed: &mut Option<Vec<String>>, all: &[String]) {
    let mut allowed =
        listed.clone().filter(|names| !names.is_empty()).unwrap_or_else(|| all.to_vec());
    let unknown =
        Vec::from_iter(allowed.iter().filter(|name| !all.contains(name)).take(20).cloned());
    form.flow(|form| {
        for name in all.iter().chain(&unknown) {
            let is_on = allowed.contains(name);
            if form.switch(&format!("allow {name}"), name, is_on) {
                allowed.retain(|other| other != name);
                allowed.extend((!is_on).then(|| name.clone()));
                let is_all = allowed.is_empty()
                    || allowed.len() == all.len() && all.iter().all(|name| allowed.contains(name));
                *listed = (!is_all).then(|| allowed.clone());
                form.touch();
            }
        }
    });
}
