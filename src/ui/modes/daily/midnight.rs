//! Telling the player when a daily maze stops counting for their streak.

use bevy::prelude::*;

use super::mode::Daily;
use crate::daily::{DailyHistory, Day};
use crate::platform::now;
use crate::profile::Progress;
use crate::storage::Persisted;
use crate::ui::notice::Notice;

/// The last so many minutes of a day are counted down.
const WARNING_MINUTES: u64 = 60;

/// What the panel says of the streak beside the maze of `day`, if anything. `now` is in milliseconds since 1970.
pub fn streak_warning(day: Day, history: &DailyHistory, now: u64) -> Option<String> {
    let minutes = Day::minutes_left(now) + 1;
    if history.is_on_time(day) {
        None
    } else if day != Day::at(now) {
        Some("This day is over, so a medal no longer adds to your streak.".to_owned())
    } else {
        (minutes <= WARNING_MINUTES)
            .then(|| format!("The day ends in {minutes} min. Win a medal by then for your streak."))
    }
}

pub(super) fn announce(
    mut notice: ResMut<Notice>,
    mut last_seen: Local<Option<Day>>,
    daily: Res<Daily>,
    progress: Res<Persisted<Progress>>,
) {
    let (day, today) = (daily.day(), Day::at(now()));
    if !daily.is_changed() && *last_seen == Some(day) && today != day {
        let streak = if progress.daily.is_on_time(day) {
            ""
        } else {
            " This one no longer counts for your streak."
        };
        notice.alert(format!("It is midnight UTC, and there is a new maze.{streak}"));
    }
    *last_seen = Some(today);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::daily::{Maze, Medal};

    #[test]
    fn the_last_hour_and_a_day_that_is_over_are_told_until_there_is_a_medal() {
        let (minute, midnight) = (60_000, 20_000 * 24 * 3_600_000);
        let (day, mut history) = (Day::at(midnight - 1), DailyHistory::default());
        assert_eq!(streak_warning(day, &history, midnight - 90 * minute), None);
        assert!(
            streak_warning(day, &history, midnight - 5 * minute + 1)
                .unwrap()
                .contains("ends in 5 min")
        );
        assert!(streak_warning(day, &history, midnight).unwrap().contains("is over"));
        history.note(
            day,
            Maze { route: 30.0, medal: Some(Medal::Bronze), walls: Vec::new() },
            midnight - 1,
        );
        assert_eq!(streak_warning(day, &history, midnight), None);
    }
}
