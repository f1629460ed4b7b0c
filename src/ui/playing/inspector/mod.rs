//! The tower in hand or the one selected: its figures, and what can be done with it.

mod bars;
mod commands;

use bevy::prelude::MessageWriter;
use bevy_egui::egui::Ui;

use crate::level::TowerKind;
use crate::profile::Settings;
use crate::session::landings;
use crate::sim::{People, Simulation, Tower};
use crate::source::{capitalised, counted};
use crate::ui::action::Action;
use crate::ui::player_names::append_name;
use crate::ui::widgets::layout::{rest, row};
use crate::ui::widgets::{Font, Metrics, Text, note, text};
use crate::view::palette::{AMBER, QUIET, rgb};

pub(super) struct Inspector<'a> {
    pub game: &'a Simulation,
    pub settings: &'a Settings,
    pub is_aiming: bool,
    /// Whether the selected tower has nothing in reach.
    pub is_idle: bool,
    pub is_watching: bool,
    /// `None` if one person has played alone.
    pub people: Option<&'a People>,
}

impl Inspector<'_> {
    pub fn draw_in_hand(&self, ui: &mut Ui, actions: &mut MessageWriter<Action>, kind: TowerKind) {
        let rules = &self.game.rules()[kind];
        text(ui, capitalised(&rules.name), Font::HEADING, rgb(rules.colour));
        if rules.faces() && Metrics::of(ui).fits_fingers() {
            commands::turn(ui, actions, self.settings);
        }
        bars::draw(ui, self.game.rules(), rules, None, None);
        note(ui, &rules.about);
    }

    /// The controls come first, so that they are in view however low the window is.
    pub fn draw_built(&self, ui: &mut Ui, actions: &mut MessageWriter<Action>, tower: &Tower) {
        let rules = &self.game.rules()[tower.kind];
        row(ui, 20.0, |ui| {
            if rules.is_armed() {
                let level =
                    format!("level {} of {}", rules.rank(tower.level) + 1, rules.levels.len());
                note(ui, rules.form_name(tower.level).map_or(level, str::to_owned));
            }
            rest(ui, |ui| {
                text(ui, capitalised(&rules.name), Font::HEADING, rgb(rules.colour));
            });
        });
        let mut next = rules.upgrades_from(tower.level).next();
        if !self.is_watching {
            next = commands::upgrade_and_sell(ui, actions, self.game, tower, self.settings);
            commands::aiming(ui, actions, rules, tower, self.is_aiming, self.settings);
        }
        if let Some(people) = self.people {
            append_name(
                Text::new("Built by ", Font::NOTE, QUIET),
                tower.builder,
                people,
                Font::NOTE,
            )
            .show(ui);
        }
        if self.is_idle {
            let why = if rules.hits().is_some() {
                "no route passes within its reach"
            } else {
                "it touches no weapon"
            };
            text(ui, format!("Idle: {why}."), Font::NOTE, AMBER);
        }
        let short =
            landings(self.game, tower, tower.spot).into_iter().filter(|landing| landing.is_short);
        let heavy =
            Vec::from_iter(short.map(|landing| self.game.rules()[landing.kind].plural.as_str()));
        if !heavy.is_empty() {
            text(
                ui,
                format!("Too heavy to go the whole way: {}.", heavy.join(", ")),
                Font::NOTE,
                AMBER,
            );
        }
        bars::draw(ui, self.game.rules(), rules, Some(tower), next);
        if rules.is_armed() {
            note(ui, format!("{} damage, {}", tower.damage_dealt, counted(tower.kills, "kill")));
        }
        let fork = rules
            .fork()
            .filter(|fork| rules.rank(tower.level) < tower.level && !fork.about.is_empty());
        note(ui, fork.map_or(&rules.about, |fork| &fork.about));
    }
}
