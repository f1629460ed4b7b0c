//! The daily maze.

use bevy::tasks::block_on;
use longway::daily::{DailyBoard, DailyHistory, Day, Maze, Medal, Par};
use longway::field::FlowField;
use longway::grid::Cell;
use longway::sim::Simulation;
use serde_json::json;

use crate::support::command::longway;

const DAY: u64 = 24 * 3600 * 1000;

fn day(text: &str) -> Day {
    text.parse().unwrap()
}

/// People keep and compare their results, so the boards must never change.
#[test]
fn the_boards_are_pinned() {
    let figures = ["2026-12-31", "2027-03-14", "2040-02-29"].map(|date| {
        let board = DailyBoard::of(day(date));
        (board.walls, board.level(1.0).open_route)
    });
    assert_eq!(figures, [(13, 17.4857), (14, 18.0714), (15, 19.8286)]);
}

#[test]
fn par_is_pinned_and_is_what_its_walls_make_on_a_field_that_is_built_afresh() {
    let board = DailyBoard::of(day("2026-12-31"));
    let par = block_on(Par::search(&board));
    let level = board.level(par.route);
    let mut game = Simulation::new(level.clone().into(), 0);
    for timed in par.replay(&level).orders {
        game.order(0, &timed.order).unwrap();
    }
    let fresh = FlowField::new(game.board().clone(), 1);
    let length = fresh.distance(level.lanes[0].start(game.board())).unwrap();
    assert!((f64::from(length) / 70.0 - par.route).abs() < 1e-4);
    assert_eq!(par.route, 45.1429);
}

#[test]
fn the_command_writes_a_level_and_the_replay_that_makes_par() {
    let folder = tempfile::tempdir().unwrap();
    let [level, replay] = ["a.ron", "a.replay.ron"].map(|name| folder.path().join(name));
    let command =
        format!("daily --date 2027-03-14 --output {} --save {}", level.display(), replay.display());
    let summary = &longway(&command, &[]).json()[0];
    let [level, replay] = [level, replay].map(|path| std::fs::read_to_string(path).unwrap());
    let files = [("a.ron", &*level), ("a.replay.ron", &replay), ("mine.ron", r#"(name: "Mine")"#)];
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

#[test]
fn a_medal_outlasts_a_longer_route_that_a_higher_par_gives_less_for() {
    let (date, mut history) = (Day::at(DAY), DailyHistory::default());
    history.note(date, Maze { route: 45.0, medal: Some(Medal::Gold), walls: vec![] }, DAY);
    history.note(date, Maze { route: 46.0, medal: Some(Medal::Silver), walls: vec![] }, DAY);
    let best = history.best(date).unwrap();
    assert_eq!((best.route, best.medal), (46.0, Some(Medal::Gold)));
}

#[test]
fn a_maze_that_was_made_before_par_was_known_gets_its_medal_and_its_place_in_the_streak() {
    for (made_at, streak) in [(DAY, 1), (2 * DAY, 0)] {
        let (date, mut history) = (Day::at(DAY), DailyHistory::default());
        history.note(date, Maze { route: 45.0, medal: None, walls: vec![] }, made_at);
        history.award(date, Medal::Silver);
        assert_eq!(
            (history.best(date).unwrap().medal, history.streak(date)),
            (Some(Medal::Silver), streak)
        );
    }
}
