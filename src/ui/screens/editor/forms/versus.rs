//! What makes a level an arena, and what can be sent in it.

use super::cards::List;
use super::fields::Form;
use super::waves::creep_names;
use crate::level::schema::{LevelFile, SendFile};
use crate::level::{FOG, MAX_SENDS, Rules, VersusFigure};
use crate::ui::screens::editor::form_state::Card;

const SENDS: List = List::of_unique("send", "sends", Card::Send);

pub(super) fn draw(form: &mut Form, level: &mut LevelFile, rules: &Rules) {
    let mut is_arena: bool = level.versus.is_some();
    form.flag("arena", &mut is_arena);
    if is_arena != level.versus.is_some() {
        level.versus = is_arena.then(Default::default);
    }
    let standard: Vec<SendFile> = level.sends();
    let Some(versus) = &mut level.versus else { return };
    form.part("versus: ", |form| {
        figure(form, VersusFigure::START, &mut versus.start, "seconds", 1.0);
        figure(form, VersusFigure::INCOME, &mut versus.income, "gold a payday", 1.0);
        figure(form, VersusFigure::PAYDAY, &mut versus.payday, "seconds", 0.1);
        figure(form, VersusFigure::HEALTH, &mut versus.health, "× for all sends", 0.1);
        figure(form, VersusFigure::GROWTH, &mut versus.growth, "% a minute", 1.0);
        figure(form, VersusFigure::BOUNTY, &mut versus.bounty, "% of the price", 1.0);
        figure(form, VersusFigure::DOORS_OPEN, &mut versus.doors_open, "seconds", 1.0);
        figure(form, VersusFigure::HARDEN_AT, &mut versus.harden_at, "seconds to overtime", 1.0);
    });
    match &mut versus.sends {
        Some(sends) => draw_sends(form, sends, rules),
        None => {
            form.note("It has the standard sends.");
            if form.button("own sends", "Change the sends") {
                versus.sends = Some(standard);
                form.touch();
            }
        }
    }
}

fn draw_sends(form: &mut Form, sends: &mut Vec<SendFile>, rules: &Rules) {
    let mut names: Vec<String> = creep_names(rules);
    names.extend(rules.creep_named(FOG).is_none().then(|| FOG.to_owned()));
    names.retain(|name| sends.iter().all(|send| send.creep != *name));
    let title = |_: usize, send: &SendFile| format!("{}, for {}", send.creep, send.price);
    let removed = form.cards(SENDS, sends, title, |form, _, send| {
        form.row("price", |form| {
            _ = form.number("price", &mut send.price, (VersusFigure::PRICE.range, 1.0))
        });
        figure(form, VersusFigure::SEND_INCOME, &mut send.income, "none", 1.0);
        if send.creep == FOG && rules.creep_named(FOG).is_none() {
            figure(form, VersusFigure::LASTS, &mut send.lasts, "seconds", 1.0);
            figure(form, VersusFigure::SLOW, &mut send.slow, "%", 1.0);
        } else {
            figure(form, VersusFigure::COUNT, &mut send.count, "creep", 1.0);
            figure(form, VersusFigure::HEALTH, &mut send.health, "× the usual", 0.1);
        }
        figure(form, VersusFigure::UNLOCK, &mut send.unlock, "at the start", 1.0);
        figure(form, VersusFigure::STOCK, &mut send.stock, "at most", 1.0);
        figure(form, VersusFigure::RESTOCK, &mut send.restock, "seconds", 1.0);
    });
    if let Some(index) = removed {
        sends.remove(index);
    }
    if sends.len() < MAX_SENDS
        && let Some(index) = form.choice("add send", "Add a send", &names)
    {
        form.log.open = Some(Card::Send(sends.len()));
        let price: f64 = VersusFigure::PRICE.default;
        sends.push(SendFile { creep: names.swap_remove(index), price, ..SendFile::default() });
    }
}

/// `unit` is shown while the figure is left out.
fn figure(form: &mut Form, figure: VersusFigure, value: &mut Option<f64>, unit: &str, step: f64) {
    form.optional(
        &figure.name.replace('_', " "),
        value,
        (figure.default, unit),
        (figure.range, step),
    );
}
