//! The daily maze.

use longway::daily::{DailyHistory, Day, Maze, Medal, Search};
use longway::field::FlowField;
use longway::grid::Cell;
use longway::sim::Simulation;
use serde_json::json;

use crate::support::command::longway;

const DAY: u64 = 24 * 3600 * 1000;

fn day(text: &str) -> Day {
    text.parse().unwrap()
}

/// People keep and compare their results, so these figures must never change.
#[test]
fn the_puzzles_are_pinned() {
    let figures = ["2026-12-31", "2027-03-14", "2040-02-29"].map(|date| {
        let search = Search::new(day(date)).finish();
        (search.puzzle().walls, search.open(), search.par())
    });
    assert_eq!(figures, [(13, 17.4857, 44.8), (14, 18.0714, 50.1429), (15, 19.8286, 48.1429)]);
}

#[test]
fn par_is_what_its_walls_make_on_a_field_that_is_built_afresh() {
    for date in day("2027-01-12").and_earlier().take(12) {
        let search = Search::new(date).finish();
        let level = search.puzzle().level(search.par());
        let mut game = Simulation::new(level.clone().into(), 0);
        for timed in search.replay().orders {
            game.order(0, &timed.order).unwrap();
        }
        let fresh = FlowField::new(game.board().clone(), 1);
        let length = fresh.distance(level.lanes[0].start(game.board())).unwrap();
        assert!((f64::from(length) / 70.0 - search.par()).abs() < 1e-4, "{date}");
        assert!(search.par() > 1.6 * search.open(), "{date} is dull");
    }
}

#[test]
fn the_command_writes_a_level_and_the_replay_that_makes_par() {
    let [level, replay] = ["--output", "--save"]
        .map(|option| longway(&format!("daily --date 2027-03-14 {option} /dev/stdout"), &[]).out);
    let files = [("a.ron", &*level), ("a.replay.ron", &replay), ("mine.ron", r#"(name: "Mine")"#)];
    let summary = &longway("daily --date 2027-03-14", &[]).json()[0];
    let checked = &longway("check a.ron --json", &files).json()[0];
    assert_eq!((&checked["routes"][0], &checked["warnings"]), (&summary["open"], &json!([])));
    let played = &longway("sim a.ron --replay a.replay.ron --json", &files).json()[0];
    assert_eq!((&played["routes"][0], &played["towers"]), (&summary["par"], &summary["walls"]));

    assert_eq!(longway("daily --output mine.ron", &files).status, 1);
    for date in ["2027-02-30", "14/03/2027", "14-03-27", "2027-3"] {
        let ran = longway(&format!("daily --date {date}"), &[]);
        assert!(ran.status == 2 && ran.err.contains(date), "{}", ran.err);
    }
}

#[test]
fn days_change_at_midnight_and_medals_go_by_the_route_as_it_is_shown() {
    assert_eq!([Day::at(DAY - 1), Day::at(20_818 * DAY)], [day("1970-01-01"), day("2026-12-31")]);
    let medals =
        [20.0, 31.94, 31.96, 41.0, 48.5, 60.0].map(|route| Medal::earned(route, 20.0, 50.0));
    let [bronze, silver, gold] = Medal::ALL.map(Some);
    assert_eq!(medals, [None, None, bronze, silver, gold, gold]);
}

#[test]
fn a_streak_counts_medals_won_on_their_day_and_two_windows_merge() {
    let maze = |route: f64| Maze {
        route,
        medal: Medal::earned(route, 20.0, 50.0),
        walls: vec![Cell::new(route as i32, 0)],
    };
    let date = |number: u64| Day::at(number * DAY);
    let (mut history, mut other) = (DailyHistory::default(), DailyHistory::default());
    for number in [1, 2, 3, 6] {
        history.note(date(number), maze(40.0), number * DAY);
    }
    history.note(date(4), maze(21.0), 4 * DAY);
    history.note(date(5), maze(50.0), 6 * DAY);
    assert_eq!([3, 4, 5, 6, 7, 8].map(|today| history.streak(date(today))), [3, 3, 0, 1, 1, 0]);
    assert_eq!(history.longest_streak(), 3);

    other.note(date(6), maze(22.0), 6 * DAY + 1);
    other.note(date(7), maze(45.0), 7 * DAY);
    history.merge(&other);
    other.merge(&history);
    assert_eq!(
        (history.best(date(6)), history.latest(date(6)), history.streak(date(7))),
        (Some(&maze(40.0)), &maze(22.0).walls[..], 2)
    );
    assert_eq!(history, other);
}
