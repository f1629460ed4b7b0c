//! The towers by the damage that they did, beside a map of where it was done.

use std::cmp::Reverse;

use bevy_egui::egui::{Align2, Color32, Mesh, Rect, Ui, vec2};

use crate::sim::{Simulation, Tower};
use crate::source::capitalised;
use crate::ui::widgets::layout::{rest, row, scroll_area, turn_pages};
use crate::ui::widgets::{Font, Metrics, Text, Thumbnail, caption, note, pictures, text};
use crate::view::palette::{BACKDROP, QUIET, TEXT, fade, rgb};
use crate::view::{PlayerLook, heat_marks, middle};

const ROW_HEIGHT: f32 = 24.0;
const HEADING_HEIGHT: f32 = 16.0;

pub fn draw(ui: &mut Ui, game: &Simulation) {
    let mut ranked =
        Vec::from_iter(game.towers().filter(|tower| game.rules()[tower.kind].is_armed()));
    ranked.sort_by_key(|tower| Reverse(tower.damage_dealt));
    let gap = Metrics::of(ui).gap();
    let height =
        (ui.available_height() - HEADING_HEIGHT - 2.0 * gap).clamp(3.0 * ROW_HEIGHT, 320.0);
    ui.columns(2, |columns| {
        table(&mut columns[0], height, game, &ranked);
        heat_map(&mut columns[1], height, game, &ranked);
    });
}

fn numbers(ui: &mut Ui, texts: [String; 3], font: Font, colour: Color32) {
    ui.add_space(Metrics::of(ui).gap());
    for words in texts.into_iter().rev() {
        Text::new(words, font, colour).min_width(Metrics::of(ui).pick(54.0, 42.0)).show(ui);
    }
}

fn table(ui: &mut Ui, height: f32, game: &Simulation, ranked: &[&Tower]) {
    let scroll_bar = ui.spacing().scroll.allocated_width();
    let width = ui.available_width() - scroll_bar;
    row(ui, HEADING_HEIGHT, |ui| {
        ui.add_space(scroll_bar);
        numbers(ui, ["DAMAGE", "KILLS", "SHOTS"].map(str::to_owned), Font::CAPTION, QUIET);
        rest(ui, |ui| {
            caption(ui, "Tower");
        });
    });
    let all_damage: u64 = game.heat().map(|(_, lost)| lost).sum();
    let others = all_damage.saturating_sub(ranked.iter().map(|tower| tower.damage_dealt).sum());
    let most = ranked.first().map_or(1, |tower| tower.damage_dealt.max(1));
    let has_several_builders = game.towers().any(|tower| tower.builder != 0);
    let count = ranked.len() + usize::from(others > 0);
    scroll_area().max_height(height).show_rows(ui, ROW_HEIGHT, count, |ui, shown| {
        turn_pages(ui, height);
        ui.set_max_width(width);
        for index in shown {
            row(ui, ROW_HEIGHT, |ui| match ranked.get(index) {
                Some(tower) => tower_row(ui, game, tower, index + 1, most, has_several_builders),
                None => {
                    numbers(
                        ui,
                        [others.to_string(), String::new(), String::new()],
                        Font::NOTE,
                        QUIET,
                    );
                    rest(ui, |ui| {
                        note(ui, "Sold towers and terrain");
                    });
                }
            });
        }
    });
}

fn tower_row(
    ui: &mut Ui,
    game: &Simulation,
    tower: &Tower,
    rank: usize,
    most_damage: u64,
    has_several_builders: bool,
) {
    let rules = &game.rules()[tower.kind];
    let mut bar = ui.max_rect();
    bar.set_width(bar.width() * tower.damage_dealt as f32 / most_damage as f32);
    ui.painter().rect_filled(bar, 5.0, fade(rgb(rules.colour), 0.25));
    numbers(
        ui,
        [tower.damage_dealt, tower.kills, tower.shots].map(|count| count.to_string()),
        Font::NOTE,
        TEXT,
    );
    rest(ui, |ui| {
        Text::new(format!(" {rank}"), Font::CAPTION, QUIET).min_width(20.0).show(ui);
        if has_several_builders {
            let look = PlayerLook::of(tower.builder);
            pictures::icon(ui, look.picture, 14.0, look.colour);
        }
        pictures::tower(ui, rules, tower.level, ROW_HEIGHT, Color32::WHITE);
        text(
            ui,
            match rules.form_name(tower.level) {
                Some(form) => format!("{}, {form}", capitalised(&rules.name)),
                None => format!("{}, level {}", capitalised(&rules.name), tower.level + 1),
            },
            Font::NOTE,
            TEXT,
        );
    });
}

/// Draws the damage map. Each tower that is large enough shows its rank in the table.
fn heat_map(ui: &mut Ui, height: f32, game: &Simulation, ranked: &[&Tower]) {
    ui.vertical_centered(|ui| caption(ui, "Where the damage was done"));
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
    let painter = ui.painter();
    let thumbnail = Thumbnail::draw(painter, rect, game.level());
    let place = |tower: &Tower| -> Rect {
        thumbnail.square(middle(tower.area), tower.area.side as f32 - 0.14)
    };
    let mut marks = Mesh::default();
    // The board is dimmed, so that the marks stand out.
    marks.add_colored_rect(thumbnail.board, fade(BACKDROP, 0.6));
    for (at, side, colour) in heat_marks(game) {
        marks.add_colored_rect(thumbnail.square(at, side), colour);
    }
    for tower in game.towers() {
        marks.add_colored_rect(place(tower), fade(rgb(game.rules()[tower.kind].colour), 0.6));
    }
    painter.add(marks);
    for (index, tower) in ranked.iter().enumerate() {
        let square = place(tower);
        if square.width() > 11.0 {
            let font = Font::Bold((square.width() * 0.55).min(13.0).floor());
            painter.text(square.center(), Align2::CENTER_CENTER, index + 1, font.id(), BACKDROP);
        }
    }
}
