//! Every tower and creep, with its figures.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Ui};

use crate::level::{CreepRules, Fork, TowerRules};
use crate::source::capitalised;
use crate::ui::navigation::{AddDialog, Dialog, Navigate};
use crate::ui::tower_figures::{of_level, summary};
use crate::ui::widgets::layout::{body, columns_of, grid, header, rest, row};
use crate::ui::widgets::{Button, Font, Gui, pictures, text, tile};
use crate::units::UNIT_MASS;
use crate::view::ActiveGame;
use crate::view::palette::{CREEP, GOLD, QUIET, TEXT, rgb};
use crate::weapons::Hits;

const PICTURE_SIZE: f32 = 56.0;

/// The page that is open.
#[derive(Resource, Clone, Copy, PartialEq, Eq)]
pub enum Reference {
    Towers,
    Creeps,
}

impl Dialog for Reference {}

struct ReferenceEntry<'a> {
    name: &'a str,
    colour: Color32,
    gold: String,
    about: String,
    figures: String,
}

pub fn plugin(app: &mut App) {
    app.add_dialog::<Reference, _>(draw);
}

fn draw(
    mut commands: Commands,
    gui: Res<Gui>,
    mut shown: ResMut<Reference>,
    active: Res<ActiveGame>,
) {
    let rules = active.game().rules();
    let page = *shown;
    let (name, count) = match page {
        Reference::Towers => ("towers", rules.towers.len()),
        // The bosses come last in the rules. Only the first is listed, as an example of them all.
        Reference::Creeps => ("creeps", rules.creeps.len().min(rules.creeps.len() / 2 + 1)),
    };
    // What the level adds comes first, since that is what the player does not know.
    let mut order = Vec::from_iter(0..count);
    order.sort_by_key(|&index| match page {
        Reference::Towers => rules.towers[index].picture == rules.towers[index].name,
        Reference::Creeps => {
            let creep = &rules.creeps[index];
            creep.picture == creep.name || creep.is_boss()
        }
    });
    gui.dialog(name, 1120.0, |ui| {
        let tabs = |ui: &mut Ui| {
            for (name, tab) in [("towers", Reference::Towers), ("creeps", Reference::Creeps)] {
                if Button::new(name).lit(tab == page).width(110.0).text(ui, &capitalised(name)) {
                    *shown = tab;
                }
            }
        };
        if header(ui, "Reference", tabs) {
            commands.close_dialog();
        }
        // The pages are equally high, so that the tabs stay under the pointer.
        ui.set_min_height(ui.available_height() - gui.metrics.gap());
        body(ui, |ui| {
            grid(ui, count, columns_of(ui, 430.0), &mut |ui, index| match page {
                Reference::Towers => {
                    let tower = &rules.towers[order[index]];
                    draw_entry(ui, tower_entry(tower), &|ui| {
                        pictures::tower(ui, tower, 0, PICTURE_SIZE, Color32::WHITE)
                    });
                }
                Reference::Creeps => {
                    let creep = &rules.creeps[order[index]];
                    draw_entry(ui, creep_entry(creep), &|ui| {
                        pictures::creep(ui, creep, PICTURE_SIZE, Color32::WHITE)
                    });
                }
            });
        });
    });
}

fn tower_entry(rules: &TowerRules) -> ReferenceEntry<'_> {
    let upgrades =
        String::from_iter(rules.levels.iter().skip(1).map(|level| format!(" + {}", level.upgrade)));
    let reach = match rules.hits() {
        Some(Hits::Ground) => "Ground · ",
        Some(Hits::Air) => "Air · ",
        Some(Hits::Both) => "Ground and air · ",
        None => "",
    };
    let fork =
        rules.fork().map_or(String::new(), |Fork { names: (first, second), about, .. }| {
            let figures = of_level(rules, rules.levels.len() as u8);
            format!("\nThe top level is the {first}, or the {second}: {about} {figures}")
        });
    ReferenceEntry {
        name: &rules.name,
        colour: rgb(rules.colour),
        gold: format!("{}{upgrades} gold", rules.cost),
        about: rules.about.clone(),
        figures: format!("{reach}{}{fork}", summary(rules)),
    }
}

fn creep_entry(rules: &CreepRules) -> ReferenceEntry<'_> {
    let armour =
        if rules.armour > 0 { format!(" · Armour {}", rules.armour) } else { String::new() };
    let (speed, mass) = (rules.speed.cells_per_second(), rules.mass as f32 / UNIT_MASS as f32);
    ReferenceEntry {
        name: &rules.name,
        colour: rules.colour.map_or(CREEP, rgb),
        gold: format!("pays {} gold", rules.bounty),
        about: if rules.is_boss() {
            "Any kind can come as a boss: huge, heavy and crowned. Bosses smash walls, leap them, or jam weapons.".to_owned()
        } else {
            rules.description()
        },
        figures: format!(
            "Health {} · Speed {speed:.1} · Mass {mass}{armour} · Costs {} ♥ if it gets out",
            rules.health, rules.lives
        ),
    }
}

fn draw_entry(ui: &mut Ui, entry: ReferenceEntry, picture: &dyn Fn(&mut Ui)) {
    tile().inner_margin(8).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            picture(ui);
            ui.vertical(|ui| {
                ui.set_min_height(72.0);
                ui.spacing_mut().item_spacing.y = 3.0;
                row(ui, 18.0, |ui| {
                    text(ui, entry.gold, Font::FIGURE, GOLD);
                    rest(ui, |ui| {
                        text(ui, capitalised(entry.name), Font::LARGE, entry.colour);
                    });
                });
                text(ui, entry.about, Font::NOTE, TEXT);
                text(ui, entry.figures, Font::SMALL, QUIET);
            });
        });
    });
}
