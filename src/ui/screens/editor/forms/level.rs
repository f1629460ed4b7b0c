//! The level's name, gold, size and towers.

use super::fields::Form;
use super::placed_towers::{self, tower_names};
use super::versus;
use crate::editor::{resize, size_of};
use crate::grid::Size;
use crate::level::schema::{ChallengeFile, LevelFile};
use crate::level::{
    LAP_FACTORS, MAX_CHALLENGE_WEAPONS, MAX_GOLD, MAX_LIVES, MAX_SIDE, PARS, Rules, Theme,
};

pub(super) fn draw(
    form: &mut Form,
    level: &mut LevelFile,
    rules: &Rules,
    wanted: &mut (Size, (i32, i32)),
) {
    form.row("name", |form| _ = form.text("name", &mut level.name, 1));
    form.row("author", |form| _ = form.text("author", &mut level.author, 1));
    form.row("about", |form| _ = form.text("about", &mut level.about, 2));
    form.optional(
        "gold",
        &mut level.gold,
        (rules.gold.into(), "default"),
        (0.0..=MAX_GOLD.into(), 1.0),
    );
    form.optional(
        "lives",
        &mut level.lives,
        (rules.lives.into(), "default"),
        (1.0..=MAX_LIVES.into(), 1.0),
    );
    form.limit(
        "repair budget",
        &mut level.repair_budget,
        (8.0, "automatic"),
        (1.0..=u32::MAX.into(), 1.0),
    );

    form.variant("theme", &mut level.theme, &Theme::ALL);

    form.heading("Size");
    size(form, level, wanted);

    form.heading("Towers allowed");
    towers(form, &mut level.towers, &tower_names(rules));

    form.heading("Mode");
    let unset: &str =
        if level.sandbox || level.versus.is_some() { "1, in this mode" } else { "no" };
    form.limit("repeat", &mut level.repeat, (2.0, unset), (LAP_FACTORS, 0.1));
    form.flag("sandbox", &mut level.sandbox);
    challenge(form, &mut level.challenge);
    form.limit("par", &mut level.par, (50.0, "not a puzzle"), (PARS, 0.1));

    if level.first_wave.is_some() {
        form.optional(
            "first wave",
            &mut level.first_wave,
            (1.0, ""),
            (1.0..=level.waves.len().max(1) as f64, 1.0),
        );
    }

    form.heading("Versus");
    versus::draw(form, level, rules);

    placed_towers::draw(form, level, rules);
}

fn challenge(form: &mut Form, challenge: &mut Option<ChallengeFile>) {
    let all = [
        None,
        Some(ChallengeFile::NoSelling),
        Some(ChallengeFile::Weapons(10.0)),
        Some(ChallengeFile::NoTheft),
    ];
    let name = |challenge: Option<ChallengeFile>| match challenge {
        None => "none",
        Some(ChallengeFile::NoSelling) => "no selling",
        Some(ChallengeFile::Weapons(_)) => "few weapons",
        Some(ChallengeFile::NoTheft) => "no theft",
    };
    form.row("challenge", |form| {
        if let Some(index) =
            form.choice("challenge", name(*challenge), &all.map(name).map(str::to_owned))
        {
            *challenge = all[index];
        }
        if let Some(ChallengeFile::Weapons(most)) = challenge {
            form.number("most weapons", most, (1.0..=MAX_CHALLENGE_WEAPONS.into(), 1.0));
        }
    });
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
                form.reorder(Some(resize(level, *size, *anchor)));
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
            let is_the_last = is_on && allowed.len() == 1;
            if form.switch(&format!("allow {name}"), name, is_on) && !is_the_last {
                allowed.retain(|other| other != name);
                allowed.extend((!is_on).then(|| name.clone()));
                let is_all =
                    allowed.len() == all.len() && all.iter().all(|name| allowed.contains(name));
                *listed = (!is_all).then(|| allowed.clone());
                form.touch();
            }
        }
    });
    if allowed.len() == 1 {
        form.note("A level needs one tower, so the last stays on.");
    }
}
