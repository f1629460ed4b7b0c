//! What a daily maze adds to a puzzle's panel: sharing the result, earlier mazes, and the streak.

use bevy::prelude::*;

use super::keeping::DailyAction;
use super::midnight::streak_warning;
use super::mode::Daily;
use crate::daily::{Day, Medal};
use crate::platform::{Gesture, now};
use crate::profile::Progress;
use crate::storage::Persisted;
use crate::ui::modes::puzzle::PuzzlePanel;
use crate::ui::widgets::{Button, Font, choices, log, text};
use crate::view::palette::AMBER;

pub(super) fn draw(
    mut commands: Commands,
    mut panel: PuzzlePanel,
    (daily, progress): (Res<Daily>, Res<Persisted<Progress>>),
) {
    let (day, history) = (daily.day(), &progress.daily);
    let kept: Option<Medal> = history.best(day).and_then(|best| best.medal);
    panel.show(daily.par().map(|par| par.route), kept, |ui, score| {
        let best: f64 = history.best(day).map_or(0.0, |best| best.route).max(score.route);
        let back = format!("Best: {best:.1}");
        let rows = [
            [
                ("copy result", "Copy result", DailyAction::CopyResult),
                ("link", "Copy link", DailyAction::CopyLink),
            ],
            [
                ("best", back.as_str(), DailyAction::RestoreBest),
                ("days", "Past days", DailyAction::ShowDays),
            ],
        ];
        for row in rows {
            if let Some(action) = choices(ui, &row, "") {
                commands.trigger(action);
            }
        }
        log::gesture(ui, "copy result", Gesture::Copy);
        log::gesture(ui, "link", Gesture::Copy);
        let replaced = history.replaced(day);
        if !replaced.is_empty()
            && replaced != history.latest(day)
            && Button::new("bring back").text(ui, "Bring back my last maze")
        {
            commands.trigger(DailyAction::BringBack);
        }
        if let Some(warning) = streak_warning(day, history, now()) {
            text(ui, warning, Font::NOTE, AMBER);
        }
        let later = [
            ("par maze", "Par's maze", DailyAction::ShowPar),
            ("today", "Today's maze", DailyAction::StartToday),
        ];
        if day != Day::at(now())
            && let Some(action) = choices(ui, &later, "")
        {
            commands.trigger(action);
        }
    });
}
