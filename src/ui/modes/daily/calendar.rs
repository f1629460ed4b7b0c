//! Past days, with their medals, and the streak.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Layout, Ui};

use super::making::MakeDaily;
use crate::daily::{DailyHistory, Day};
use crate::platform::now;
use crate::profile::Progress;
use crate::source::counted;
use crate::storage::Persisted;
use crate::ui::navigation::{AddDialog, Dialog, Navigate};
use crate::ui::widgets::layout::{body, footer, grid, header};
use crate::ui::widgets::{Button, Font, Gui, Metrics, choices, note, pictures, text};
use crate::view::palette::{QUIET, TEXT};

const ACROSS: usize = 7;
const DAYS_ON_A_PAGE: usize = 3 * ACROSS;

#[derive(Resource, Default)]
pub struct Calendar {
    /// How many pages back from today.
    page: usize,
}

impl Dialog for Calendar {}

pub fn plugin(app: &mut App) {
    app.add_dialog::<Calendar, _>(draw);
}

fn draw(
    mut commands: Commands,
    gui: Res<Gui>,
    mut calendar: ResMut<Calendar>,
    progress: Res<Persisted<Progress>>,
) {
    let (history, today, minutes) = (&progress.daily, Day::at(now()), Day::minutes_left(now()));
    let days = Vec::from_iter(
        today.and_earlier().skip(calendar.page * DAYS_ON_A_PAGE).take(DAYS_ON_A_PAGE),
    );
    gui.dialog("calendar", 860.0, |ui| {
        if header(ui, "Daily mazes", |_| {}) {
            commands.close_dialog();
        }
        body(ui, |ui| {
            let streak = format!(
                "Your streak is {}, and your longest {}.",
                counted(history.streak(today), "day"),
                history.longest_streak()
            );
            text(ui, streak, Font::BODY, TEXT);
            note(
                ui,
                format!(
                    "A medal on the day itself keeps it going. The next maze comes in {} h {} min.",
                    minutes / 60,
                    minutes % 60
                ),
            );
            grid(ui, days.len(), ACROSS, &mut |ui, index| {
                if day_button(ui, days[index], days[index] == today, history) {
                    commands.open_dialog(MakeDaily::new(days[index]));
                }
            });
        });
        footer(ui, |ui| {
            let turns = [("later", "Later", -1), ("earlier", "Earlier", 1)];
            if let Some(pages) = choices(ui, &turns[usize::from(calendar.page == 0)..], "") {
                calendar.page = calendar.page.saturating_add_signed(pages);
            }
        });
    });
}

fn day_button(ui: &mut Ui, day: Day, is_today: bool, history: &DailyHistory) -> bool {
    let (best, metrics) = (history.best(day), Metrics::of(ui));
    let button = Button::new(day.to_string()).lit(is_today).padding(metrics.pick(6.0, 2.0));
    let response = button.show(ui, Layout::top_down(Align::Center), |ui| {
        text(ui, if is_today { "Today".to_owned() } else { day.in_words() }, Font::SMALL, TEXT);
        pictures::medal(ui, metrics.pick(32.0, 20.0), best.and_then(|best| best.medal));
        text(
            ui,
            best.map_or("–".to_owned(), |best| format!("{:.1}", best.route)),
            Font::SMALL,
            QUIET,
        );
    });
    response.clicked()
}
