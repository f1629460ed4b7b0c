//! The towers that a level changes or adds.

use super::cards::List;
use super::fields::Form;
use super::placed_towers::tower_names;
use super::rule_fields::{Renaming, figures, is_free_name, new_entry, own_colour, own_text};
use crate::level::own_rules::figures::TOWER;
use crate::level::schema::{TowerFile, WeaponFile};
use crate::level::{Fork, MAX_TOWER_LEVELS, Rules, Weapon};
use crate::ui::screens::editor::form_state::Card;
use crate::weapons::{FigureTable, Flight, Hits, Method};

const TOWERS: List = List::of_unique("tower", "towers", Card::Tower);

pub(super) fn draw(form: &mut Form, files: &mut Vec<TowerFile>, rules: &Rules) -> Renaming {
    let (known, standard, mut renaming) = (tower_names(rules), Rules::standard(), None);
    let title = |_: usize, file: &TowerFile| match &file.like {
        Some(like) => format!("{}, like {like}", file.name),
        None => format!("{}, changed", file.name),
    };
    let removed = form.cards(TOWERS, files, title, |form, _, file| {
        if standard.tower_named(&file.name).is_none() {
            let typed = form.card_name(&file.name, |typed| is_free_name(typed.trim(), &known));
            renaming = typed.map(|name| (file.name.clone(), name.trim().to_owned()));
            let others = Vec::from_iter(known.iter().filter(|name| **name != file.name).cloned());
            form.row("like", |form| {
                let picked =
                    form.choice("like", file.like.as_deref().unwrap_or("pick one"), &others);
                file.like = picked.map(|index| others[index].clone()).or(file.like.take());
            });
        }
        let Some(tower) = rules.tower_named(&file.name).map(|kind| &rules[kind]) else { return };
        own_colour(form, &mut file.colour, tower.colour);
        own_text(form, "about", &mut file.about, &tower.about, 2);
        figures(form, TOWER, file, tower);
        draw_weapon(form, file, tower.weapon.as_ref());
    });
    if let Some(index) = removed {
        files.remove(index);
    }
    if let Some((name, like)) = new_entry(
        form,
        "tower",
        &known,
        &Vec::from_iter(files.iter().map(|file| file.name.as_str())),
    ) {
        form.log.open = Some(Card::Tower(files.len()));
        files.push(TowerFile { name, like, ..TowerFile::default() });
    }
    renaming
}

/// Only the parts of `current` that the maker changes here are written.
fn draw_weapon(form: &mut Form, file: &mut TowerFile, current: Option<&Weapon>) {
    let names =
        Vec::from_iter(["none"].into_iter().chain(Method::ALL.map(method_name)).map(str::to_owned));
    let mut picked = None;
    form.row("weapon", |form| {
        picked = form.choice(
            "weapon",
            current.map_or("none", |weapon| method_name(weapon.method)),
            &names,
        )
    });
    match picked.map(|index| index.checked_sub(1).map(|index| Method::ALL[index])) {
        Some(None) => file.weapon = Some(None),
        Some(Some(method)) => file.weapon = Some(Some(usual_weapon(method))),
        None => {}
    }
    let Some(weapon) = current.filter(|_| picked.is_none()) else { return };

    let mut changed = weapon.clone();
    if let Method::Shoot(flight) = &mut changed.method {
        form.variant("hits", &mut changed.hits, &[Hits::Ground, Hits::Air, Hits::Both]);
        draw_flight(form, flight);
    }
    draw_levels(form, &mut changed.levels, weapon.method);
    draw_fork(form, &mut changed);
    if changed != *weapon {
        let written = file.weapon.get_or_insert(None).get_or_insert_default();
        written.hits = (changed.hits != weapon.hits).then_some(changed.hits).or(written.hits);
        written.method =
            (changed.method != weapon.method).then_some(changed.method).or(written.method);
        // Writing the levels or the method would drop a fork that is not written too.
        if weapon.fork.is_some() || changed.fork.is_some() {
            written.fork = Some(changed.fork);
        }
        if changed.levels != weapon.levels {
            for table in &mut changed.levels {
                table.keep_those_of(weapon.method);
            }
            written.levels = Some(changed.levels);
        }
    }
}

const fn method_name(method: Method) -> &'static str {
    match method {
        Method::Shoot(Flight::Homing { .. }) => "homing shot",
        Method::Shoot(Flight::Lobbed { .. }) => "lobbed shot",
        Method::Throw => "throw",
        Method::Pull => "pull",
        Method::Push => "push",
        Method::Beam => "beam",
        Method::Bash => "bash",
        Method::Boost => "boost",
    }
}

/// The weapon of the first standard tower that works in this way, as figures to start from.
fn usual_weapon(method: Method) -> WeaponFile {
    let standard = Rules::standard();
    let usual = standard
        .towers
        .iter()
        .flat_map(|tower| &tower.weapon)
        .find(|weapon| method_name(weapon.method) == method_name(method));
    WeaponFile {
        hits: usual.map(|weapon| weapon.hits),
        method: Some(usual.map_or(method, |weapon| weapon.method)),
        levels: Some(usual.map_or(vec![FigureTable::default()], |weapon| weapon.levels.clone())),
        fork: None,
    }
}

fn draw_flight(form: &mut Form, flight: &mut Flight) {
    let (name, mut shown, range) = match *flight {
        Flight::Homing { speed } => ("shot speed", f64::from(speed), 0.06..=3000.0),
        Flight::Lobbed { time } => ("flight time", f64::from(time), 0.02..=5.0),
    };
    form.row(name, |form| {
        if form.number(name, &mut shown, (range, 0.1)) {
            match flight {
                Flight::Homing { speed } => *speed = shown.into(),
                Flight::Lobbed { time } => *time = shown.into(),
            }
        }
    });
}

fn draw_levels(form: &mut Form, levels: &mut Vec<FigureTable>, method: Method) {
    for (index, table) in levels.iter_mut().enumerate() {
        form.heading(&format!("Level {}", index + 1));
        // The first level's price is the tower's cost.
        form.part(&format!("level {}: ", index + 1), |form| {
            draw_figures(form, table, method, index > 0)
        });
    }
    form.flow(|form| {
        if levels.len() < MAX_TOWER_LEVELS && form.button("add level", "Add a level") {
            levels.push(levels.last().cloned().unwrap_or_default());
            form.touch();
        }
        if levels.len() > 1 && form.remove_button("remove level", "Drop the last") {
            levels.pop();
            form.touch();
        }
    });
}

fn draw_fork(form: &mut Form, weapon: &mut Weapon) {
    let [_, .., top] = &weapon.levels[..] else { return weapon.fork = None };
    let mut forks = weapon.fork.is_some();
    form.flag("forks", &mut forks);
    if forks != weapon.fork.is_some() {
        let names = ("first".to_owned(), "second".to_owned());
        weapon.fork =
            forks.then(|| Fork { names, about: String::new(), hits: None, figures: top.clone() });
    }
    let Some(fork) = &mut weapon.fork else { return };
    form.heading("The top level's second form");
    form.part("fork: ", |form| {
        for (name, text) in [
            ("first's name", &mut fork.names.0),
            ("name", &mut fork.names.1),
            ("about", &mut fork.about),
        ] {
            form.row(name, |form| _ = form.text(name, text, 1));
        }
        if let Method::Shoot(_) = weapon.method {
            form.optional_variant(
                "hits",
                &mut fork.hits,
                "the same",
                &[Hits::Ground, Hits::Air, Hits::Both],
            );
        }
        draw_figures(form, &mut fork.figures, weapon.method, true);
    });
}

fn draw_figures(form: &mut Form, table: &mut FigureTable, method: Method, has_price: bool) {
    for figure in method.figures().into_iter().skip(usize::from(!has_price)) {
        let (name, mut value) =
            (figure.name.replace('_', " "), table.get(figure.name).unwrap_or(0.0));
        let scale = (0.0..=figure.most, if figure.is_whole { 1.0 } else { 0.1 });
        form.row(&name, |form| {
            if form.number(&name, &mut value, scale) {
                table.set(figure.name, Some(value));
            }
        });
    }
}
