//! The creeps that a level changes or adds.

use super::cards::List;
use super::fields::Form;
use super::rule_fields::{
    Renaming, figures, is_free_name, new_entry, own_colour, own_flag, own_text,
};
use super::waves::creep_names;
use crate::level::own_rules::figures::{BROOD, CREEP, HEALING, POWER};
use crate::level::schema::{BroodFile, CreepFile, HealingFile, PowerFile};
use crate::level::{CreepRules, Power, PowerKind, RaidGoal, Rules};
use crate::ui::screens::editor::form_state::Card;

const CREEPS: List = List::of_unique("creep", "creeps", Card::Creep);
/// The colour of the standard creeps' pictures.
const USUAL_COLOUR: u32 = 0xff6b6b;

pub(super) fn draw(form: &mut Form, files: &mut Vec<CreepFile>, rules: &Rules) -> Renaming {
    let (known, standard, mut renaming) = (creep_names(rules), Rules::standard(), None);
    let title = |_: usize, file: &CreepFile| match &file.like {
        Some(like) => format!("{}, like {like}", file.name),
        None => format!("{}, changed", file.name),
    };
    let removed = form.cards(CREEPS, files, title, |form, _, file| {
        let creep = rules.creep_named(&file.name).map(|kind| &rules[kind]);
        if standard.creep_named(&file.name).is_none() && !creep.is_some_and(CreepRules::is_boss) {
            let typed = form.card_name(&file.name, |typed| is_free_name(typed.trim(), &known));
            renaming = typed.map(|name| (file.name.clone(), name.trim().to_owned()));
            let others = Vec::from_iter(
                known[..known.len() / 2].iter().filter(|name| **name != file.name).cloned(),
            );
            form.row("like", |form| {
                let picked =
                    form.choice("like", file.like.as_deref().unwrap_or("pick one"), &others);
                file.like = picked.map(|index| others[index].clone()).or(file.like.take());
            });
        }
        if let Some(creep) = creep {
            draw_creep(form, file, creep, &known);
        }
    });
    if let Some(index) = removed {
        files.remove(index);
    }
    if let Some((name, like)) = new_entry(
        form,
        "creep",
        &known,
        &Vec::from_iter(files.iter().map(|file| file.name.as_str())),
    ) {
        form.log.open = Some(Card::Creep(files.len()));
        files.push(CreepFile { name, like, ..CreepFile::default() });
    }
    renaming
}

fn draw_creep(form: &mut Form, file: &mut CreepFile, creep: &CreepRules, known: &[String]) {
    own_text(form, "plural", &mut file.plural, &creep.plural, 1);
    own_colour(form, &mut file.colour, creep.colour.unwrap_or(USUAL_COLOUR));
    own_text(form, "about", &mut file.about, &creep.about, 2);
    figures(form, CREEP, file, creep);
    own_flag(form, "flies", &mut file.flies, creep.flies);
    own_flag(form, "steady", &mut file.steady, creep.steady);

    let mut raids = creep.raids;
    form.optional_variant("raids", &mut raids, "no", &[RaidGoal::Required, RaidGoal::All]);
    if raids != creep.raids {
        file.raids = Some(raids);
    }
    draw_brood(form, file, creep, known);
    draw_healing(form, file, creep);
    draw_power(form, "power", &mut file.power, creep.power);
    if !creep.is_boss() {
        draw_power(form, "boss power", &mut file.boss_power, creep.boss_power);
    }
}

fn draw_brood(form: &mut Form, file: &mut CreepFile, creep: &CreepRules, known: &[String]) {
    // A brood that is a mistake is not in `creep`, but must still be shown.
    let mut written = file.splits.clone().flatten().unwrap_or_default();
    let into = written.into.clone().or(creep.splits.as_ref().map(|brood| brood.into.clone()));
    let options = [&["nothing".to_owned()], known].concat();
    form.row("splits into", |form| {
        match form.choice("splits into", into.as_ref().unwrap_or(&options[0]), &options) {
            Some(0) => file.splits = Some(None),
            Some(index) => {
                let count = written.count.or(creep.splits.is_none().then_some(2.0));
                file.splits = Some(Some(BroodFile { into: Some(options[index].clone()), count }));
            }
            None => {}
        }
    });
    if let Some(brood) = &creep.splits {
        let before = written.count;
        figures(form, BROOD, &mut written, brood);
        if written.count != before {
            file.splits = Some(Some(written));
        }
    }
}

fn draw_healing(form: &mut Form, file: &mut CreepFile, creep: &CreepRules) {
    let mut heals = creep.heals.is_some();
    form.flag("heals", &mut heals);
    if heals != creep.heals.is_some() {
        file.heals = Some(heals.then_some(HealingFile { share: Some(5.0), range: Some(2.5) }));
    } else if let Some(healing) = &creep.heals {
        let mut written = file.heals.clone().flatten().unwrap_or_default();
        let before = (written.share, written.range);
        figures(form, HEALING, &mut written, healing);
        if (written.share, written.range) != before {
            file.heals = Some(Some(written));
        }
    }
}

fn draw_power(
    form: &mut Form,
    name: &str,
    file: &mut Option<Option<PowerFile>>,
    current: Option<Power>,
) {
    let mut does = current.map(|power| power.does);
    form.optional_variant(name, &mut does, "none", &PowerKind::ALL);
    if does != current.map(|power| power.does) {
        *file =
            Some(does.is_some().then_some(PowerFile { does, every: Some(6.0), range: Some(3.0) }));
    } else if let Some(power) = &current {
        let mut written = file.clone().flatten().unwrap_or_default();
        let before = written.clone();
        form.part(&format!("{name}: "), |form| figures(form, POWER, &mut written, power));
        if written != before {
            *file = Some(Some(written));
        }
    }
}
