//! The buttons for a tower.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::Ui;

use crate::level::{Fork, TowerRules};
use crate::profile::{Command, Settings};
use crate::sim::{Simulation, Targeting, Tower};
use crate::source::capitalised;
use crate::ui::action::{Action, PlayAction};
use crate::ui::widgets::layout::grid;
use crate::ui::widgets::{Button, Font, Metrics, Style, Text, text};
use crate::ui::wording::with_key;
use crate::view::palette::{QUIET, TEXT};

pub(super) fn turn(ui: &mut Ui, actions: &mut MessageWriter<Action>, settings: &Settings) {
    if Button::new("turn")
        .tip(with_key("Turn it a quarter", settings, Command::Turn))
        .text(ui, "Turn")
    {
        actions.write(PlayAction::Turn.into());
    }
}

/// Returns the level whose figures to preview.
pub(super) fn upgrade_and_sell(
    ui: &mut Ui,
    actions: &mut MessageWriter<Action>,
    game: &Simulation,
    tower: &Tower,
    settings: &Settings,
) -> Option<u8> {
    let rules = &game.rules()[tower.kind];
    if let Some(fork) = rules.fork().filter(|_| rules.upgrades_from(tower.level).len() > 1) {
        return Some(fork_and_sell(ui, actions, game, tower, fork, settings));
    }
    let (label, style) = match rules.upgrade_from(tower.level) {
        Some(price) => (format!("Upgrade {price}"), style_for(price, game)),
        None => ("Top level".to_owned(), Style::Dim),
    };
    let upgrade =
        Button::new("upgrade").style(style).tip(with_key("Upgrade", settings, Command::Upgrade));
    let sell = Button::new("sell").tip(with_key("Sell", settings, Command::Sell));
    ui.columns(1 + usize::from(rules.is_armed()), |columns| {
        if rules.is_armed() && upgrade.text(&mut columns[0], &label) {
            actions.write(PlayAction::Upgrade.into());
        }
        if sell.text(&mut columns[columns.len() - 1], &format!("Sell +{}", game.refund(tower))) {
            actions.write(PlayAction::Sell.into());
        }
    });
    rules.upgrades_from(tower.level).next()
}

fn style_for(price: u64, game: &Simulation) -> Style {
    if game.status().gold >= price { Style::Primary } else { Style::Dim }
}

/// The first form lies where Upgrade was, and Sell stays where it was, so a repeated click does no harm.
/// Returns the second form's level while it is pointed at, and otherwise the first's.
fn fork_and_sell(
    ui: &mut Ui,
    actions: &mut MessageWriter<Action>,
    game: &Simulation,
    tower: &Tower,
    fork: &Fork,
    settings: &Settings,
) -> u8 {
    let rules = &game.rules()[tower.kind];
    let mut form = |ui: &mut Ui,
                    level: u8,
                    (name, command, action): (&str, Command, PlayAction)| {
        let price = rules.level(level).map_or(0, |level| level.upgrade);
        let label = format!("{} {price}", capitalised(rules.form_name(level).unwrap_or_default()));
        let tip = with_key("Upgrade", settings, command);
        if Button::new(name).style(style_for(price, game)).tip(tip).text(ui, &label) {
            actions.write(action.into());
        }
    };
    let mut is_sold = false;
    ui.columns(2, |columns| {
        form(&mut columns[0], tower.level + 1, ("upgrade", Command::Upgrade, PlayAction::Upgrade));
        let sell = Button::new("sell").tip(with_key("Sell", settings, Command::Sell));
        is_sold = sell.text(&mut columns[1], &format!("Sell +{}", game.refund(tower)));
    });
    let is_second = ui.columns(2, |columns| {
        form(&mut columns[0], tower.level + 2, ("fork", Command::Fork, PlayAction::Fork));
        text(&mut columns[1], &fork.about, Font::SMALL, QUIET);
        columns.iter().any(Ui::ui_contains_pointer)
    });
    if is_sold {
        actions.write(PlayAction::Sell.into());
    }
    tower.level + 1 + u8::from(is_second)
}

/// Which way the tower faces, which creep it picks, and where it throws.
pub(super) fn aiming(
    ui: &mut Ui,
    actions: &mut MessageWriter<Action>,
    rules: &TowerRules,
    tower: &Tower,
    is_aiming: bool,
    settings: &Settings,
) {
    if rules.faces() {
        turn(ui, actions, settings);
    }
    let tip = with_key("Which creep it shoots at", settings, Command::Target);
    if rules.picks_target() && Metrics::of(ui).fits_fingers() {
        if Button::new("target").tip(tip).text(ui, &format!("Target: {:?}", tower.targeting)) {
            actions.write(PlayAction::NextTargeting.into());
        }
    } else if rules.picks_target() {
        grid(ui, Targeting::ALL.len(), 3, &mut |ui, index| {
            let choice = Targeting::ALL[index];
            let (name, is_chosen) = (format!("{choice:?}"), tower.targeting == choice);
            let label = Text::new(&name, Font::NOTE, if is_chosen { TEXT } else { QUIET });
            if Button::new(name).lit(is_chosen).height(26.0).tip(&tip).rich_text(ui, label) {
                actions.write(PlayAction::Target(choice).into());
            }
        });
    }
    if rules.can_be_aimed() {
        let label = if tower.spot.is_some() { "Throw back" } else { "Pick a spot" };
        if Button::new("aim")
            .lit(is_aiming)
            .tip(with_key("Where it throws", settings, Command::Turn))
            .text(ui, label)
        {
            actions.write(PlayAction::Turn.into());
        }
    }
}
