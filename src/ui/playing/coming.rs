//! Previews of the waves to come.

use bevy_egui::egui::{Color32, Margin, Ui};

use crate::level::CreepRules;
use crate::sim::Simulation;
use crate::ui::widgets::layout::{divider, line};
use crate::ui::widgets::{Font, Text, caption, pictures, text, tile};
use crate::view::palette::{CREEP, LINE, QUIET, TEXT, fade};

const CHIP_ICON: f32 = 26.0;
const CHIP_MARGIN: Margin = Margin::symmetric(5, 4);
/// How many waves the list shows after the next wave.
const LATER_WAVES: usize = 4;

/// All the creeps in a wave that have one kind and health.
struct Tally<'a> {
    rules: &'a CreepRules,
    count: u32,
    health: u32,
}

/// The waves that have yet to begin, each with its number.
fn waves_to_come(game: &Simulation) -> impl Iterator<Item = (usize, Vec<Tally<'_>>)> {
    let level = game.level();
    (game.waves().begun()..).map_while(move |index| {
        let mut tallies: Vec<Tally> = Vec::new();
        for group in &level.wave(index)?.groups {
            let rules = &game.rules()[group.creep];
            let mut health = level.health(group, index, game.status().difficulty);
            if let Some(versus) = &level.versus {
                health = versus.hardened(
                    health,
                    game.status().tick + game.waves().countdown(game.status().tick).unwrap_or(0),
                );
            }
            match tallies
                .iter_mut()
                .find(|tally| tally.rules.name == rules.name && tally.health == health)
            {
                Some(tally) => tally.count += group.count,
                None => tallies.push(Tally { rules, count: group.count, health }),
            }
        }
        Some((index + 1, tallies))
    })
}

/// A chip for each wave that fits whole, the next one first and brightest.
pub(super) fn draw_chips(ui: &mut Ui, game: &Simulation) {
    let gap = ui.spacing().item_spacing.x;
    for (number, tallies) in waves_to_come(game) {
        let is_next = number == game.waves().begun() + 1;
        let strength = if is_next { 1.0 } else { 0.65 };
        let label = |tally: &Tally| Text::new(tally.count, Font::NOTE, fade(TEXT, strength));
        let frame = tile()
            .inner_margin(CHIP_MARGIN)
            .stroke((1.0, if is_next { fade(CREEP, 0.55) } else { LINE }));
        let inside: f32 = tallies.iter().map(|tally| CHIP_ICON + label(tally).width(ui)).sum();
        if inside + frame.total_margin().sum().x + gap > ui.available_width() {
            break;
        }
        let chip = frame.show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for tally in &tallies {
                pictures::creep(ui, tally.rules, CHIP_ICON, fade(Color32::WHITE, strength));
                label(tally).show(ui);
            }
        });
        let details = tallies.iter().map(|Tally { rules, count, health }| {
            format!("\n{}, health {health}. {}", rules.counted(*count), rules.description())
        });
        chip.response.on_hover_text(format!("Wave {number}{}", String::from_iter(details)));
    }
}

/// The next wave in full, and a line for each of the few after it.
pub(super) fn draw_list(ui: &mut Ui, game: &Simulation) {
    let mut waves = waves_to_come(game);
    let Some((_, next)) = waves.next() else { return };
    divider(ui);
    caption(ui, "Next wave");
    for Tally { rules, count, health } in next {
        line(ui, 32.0, |ui| {
            pictures::creep(ui, rules, 32.0, Color32::WHITE);
            Text::new(rules.counted(count), Font::FIGURE, TEXT)
                .then(format!(" · {health} hp"), Font::SMALL, QUIET)
                .line(rules.description(), Font::SMALL, QUIET)
                .show(ui);
        });
    }
    for (number, tallies) in waves.take(LATER_WAVES) {
        let creeps = Vec::from_iter(tallies.iter().map(|tally| tally.rules.counted(tally.count)));
        text(ui, format!("Wave {number}: {}", creeps.join(", ")), Font::SMALL, QUIET);
    }
}
