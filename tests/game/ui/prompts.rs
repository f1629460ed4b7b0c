//! What the screen tells a player is true, and following it works.

use bevy::input::keyboard::{Key, KeyCode};
use bevy::math::Vec2;
use longway::daily::{Day, puzzle_text};
use longway::editor::link;
use longway::level::Level;
use longway::platform::{Reply, now};
use longway::profile::Progress;
use longway::source::Source;
use longway::storage::Persisted;
use longway::ui::Launch;
use longway::view::ActiveGame;
use rand::RngExt;
use tempfile::tempdir;

use crate::support::headless::Headless;
use crate::support::journeys::{home, win};
use crate::support::{level_text, one_wave, seeded};

#[test]
fn the_first_level_is_won_by_its_prompts_alone_with_careless_walls() {
    for seed in 0..4 {
        let (rng, folder) = (&mut seeded(seed), tempdir().unwrap());
        let mut game = Headless::open(folder.path(), Launch::Named("first-steps".to_owned()));
        game.press(&["speed 4"]);
        while game.state["status"]["outcome"] == "running" {
            let (ring, wants_walls) = (game.widgets.ring, game.shows("Drag walls"));
            let Some(ring) = ring else {
                game.frame();
                continue;
            };
            game.move_to(
                Vec2::new(ring.center().x, ring.center().y)
                    * game.state["zoom"].as_f64().unwrap() as f32,
            );
            game.click();
            game.frame();
            if wants_walls {
                let (x, y) =
                    (rng.random_range(2..18) as f32 + 0.5, rng.random_range(0..6) as f32 + 0.5);
                game.drag_board((x, y), (x, y + rng.random_range(3..10) as f32));
            }
        }
        assert_eq!(game.state["status"]["outcome"], "won", "seed {seed}: {}", game.state["status"]);
    }
}

#[test]
fn a_double_click_sends_one_wave_and_next_level_keeps_the_difficulty() {
    let folder = home("difficulty: Easy");
    let mut game = Headless::open(folder.path(), Launch::Named("first-steps".to_owned()));
    game.point_at("send");
    game.click();
    game.frame();
    game.click();
    game.catch_up();
    assert_eq!(game.state["wave"], 1);

    // This game is on Normal, whatever the settings say.
    let entry = longway::level::campaign::LEVELS[0];
    let mut session =
        longway::session::Session::new(entry.load().into(), &crate::support::solution(entry));
    crate::support::sessions::run_to(&mut session, u64::MAX);
    let end = session.simulation().status().tick;
    session.seek(end - 10);
    session.take_over();
    session.finish_seeking();
    game.drop_file("a.replay.ron", &session.record(Some(entry.key())).to_string());
    game.app.world_mut().resource_mut::<ActiveGame>().session.seek(u64::MAX);
    game.press(&["take over"]);
    game.until("the take-over", |game| game.state["watching"] == false);
    game.press(&["pause"]);
    game.expect_text("Victory");
    game.catch_up();
    assert!(game.shows("This result is not kept"));
    game.press(&["next"]);
    assert_eq!(
        (&game.state["level"], &game.state["status"]["difficulty"]),
        (&"Crossroads".into(), &"Normal".into())
    );
}

#[test]
fn an_undo_that_would_miss_the_challenge_is_asked_for_twice() {
    let folder = tempdir().unwrap();
    let mut game = Headless::open(folder.path(), Launch::Named("first-steps".to_owned()));
    game.click_board(9.0, 6.0);
    game.press(&["send"]);
    game.until("the undo to cost", |game| game.state["status"]["tick"].as_u64() > Some(400));
    game.press(&["undo"]);
    assert!(game.towers() == 1 && game.shows("misses the challenge"));
    game.press(&["undo"]);
    assert!(game.towers() == 0 && game.shows("The challenge is missed"));
}

#[test]
fn size_stops_where_the_window_does() {
    let folder = tempdir().unwrap();
    let mut game = Headless::sized(folder.path(), Launch::Title, (960.0, 540.0));
    game.press(&["settings"]);
    game.press(&["larger"; 8]);
    assert!(game.shows("150%") && game.state["zoom"] == 1.5);
    game.press(&["smaller"]);
    assert!(game.shows("140%") && game.state["zoom"].as_f64() < Some(1.5));
}

fn open_daily(folder: &std::path::Path) -> Headless {
    let mut game = Headless::open(folder, Launch::Title);
    game.press(&["daily"]);
    game.until("the maze", |game| game.has_button("copy result") && game.state["dialog"] == false);
    game.catch_up();
    game
}

/// Clicks cells until there are this many walls. Which cells take one depends on the day.
fn build_up_to(game: &mut Headless, count: usize) {
    for (x, y) in (0..10).flat_map(|y| (2..14).step_by(2).map(move |x| (x, y))) {
        let is_taken = game.state["towers"]
            .as_array()
            .unwrap()
            .iter()
            .any(|tower| tower["at"] == serde_json::json!([x, y]));
        if game.towers() < count && !is_taken {
            game.click_board(x as f32 + 0.5, y as f32 + 0.5);
        }
    }
    assert_eq!(game.towers(), count);
}

#[test]
fn a_daily_maze_is_undone_a_wall_at_a_time_and_a_cleared_one_outlasts_a_restart() {
    let folder = tempdir().unwrap();
    build_up_to(&mut open_daily(folder.path()), 5);
    let mut game = open_daily(folder.path());
    build_up_to(&mut game, 6);
    game.press(&["undo", "undo"]);
    assert_eq!(game.towers(), 4);
    for reply in [Reply::Hidden, Reply::Shown] {
        game.app.world_mut().write_message(reply);
        game.catch_up();
    }
    assert_eq!(game.state["paused"], false);
    game.press(&["menu", "restart"]);
    drop(game);

    let mut game = open_daily(folder.path());
    assert_eq!(game.towers(), 0);
    game.press(&["bring back"]);
    assert_eq!(game.towers(), 4);
    assert!(
        game.app.world().resource::<Persisted<Progress>>().daily.best(Day::at(now())).is_some()
    );

    let yesterday = Day::at(now()).and_earlier().nth(1).unwrap().to_string();
    game.press(&["days", &yesterday]);
    game.expect_text("no longer adds to your streak");
    assert!(game.has_button("today"));
}

#[test]
fn a_daily_maze_that_another_window_builds_over_can_be_brought_back() {
    let folder = tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| open_daily(folder.path()));
    build_up_to(&mut first, 5);
    drop(first);
    second.until("the other maze", |game| {
        game.app.world().resource::<Persisted<Progress>>().daily.latest(Day::at(now())).len() == 5
    });
    build_up_to(&mut second, 2);
    second.press(&["bring back"]);
    assert_eq!(second.towers(), 5);
}

#[test]
fn equalling_par_is_not_beating_it_and_a_friends_link_has_their_own_walls() {
    let walls = r#"towers: ["wall"], gold: 4, built: [(tower: "wall", at: (1, 0))]"#;
    let puzzle = |par: f64| {
        level_text(
            "S.....E ....... .......",
            &format!("par: {par}, {walls}, waves: [(groups: [(creep: \"walker\", count: 1)])]"),
        )
    };
    let level = Level::read(&Source::new("a", puzzle(9.0))).unwrap();
    let route = level.route_lengths(&level.fields)[0].unwrap();
    let folder = tempdir().unwrap();
    let mut game = Headless::open(folder.path(), Launch::Title);
    for (par, is_beaten) in [(route - 0.2, true), (route + 0.0001, false), (route - 0.0001, false)]
    {
        game.app.world_mut().write_message(Reply::Link(link::pack(&puzzle(par)).unwrap()));
        game.catch_up();
        assert_eq!(game.shows("you have beaten it"), is_beaten, "{par}");
    }
    game.click_board(1.5, 0.5);
    game.click_board(4.5, 0.5);
    let text = puzzle_text(game.app.world().resource::<ActiveGame>().game()).unwrap();
    let passed_on = Level::read(&Source::new("a", text)).unwrap();
    assert_eq!(
        (Vec::from_iter(passed_on.built.iter().map(|wall| wall.area.corner.x)), passed_on.gold),
        (vec![4], 4)
    );
    assert!(game.has_button("link"));
}

#[test]
fn ones_own_exported_replay_is_ones_own_and_a_restored_game_is_too() {
    let homes = [tempdir().unwrap(), tempdir().unwrap()];
    let mut game = Headless::open(homes[0].path(), Launch::Title);
    game.drop_file(
        "a.ron",
        &level_text("S.....E ....... .......", &one_wave(r#"(creep: "runner", count: 1)"#)),
    );
    game.press(&["wall"]);
    game.click_board(3.5, 2.5);
    let replay = game.app.world().resource::<ActiveGame>().session.record(None).to_string();
    let backup =
        String::from_utf8(crate::support::instance::Instance::open(homes[0].path()).back_up())
            .unwrap();
    assert!(!backup.contains("identity") && homes[0].path().join("identity.ron").exists());

    let mut other = Headless::open(homes[1].path(), Launch::Title);
    for (window, player) in [(&mut game, Some(0)), (&mut other, None)] {
        window.drop_file("a.replay.ron", &replay);
        assert_eq!(window.app.world().resource::<ActiveGame>().session.player(), player);
    }
    other.drop_file("a.backup.ron", &backup);
    other.expect_text("Restored 1 saved game");
    other.press(&["menu", "title", "continue", "undo"]);
    assert_eq!(other.towers(), 0);
    other.key(KeyCode::Space, Key::Space);
    win(&mut other);
    assert!(other.shows("best score yet"));
}
