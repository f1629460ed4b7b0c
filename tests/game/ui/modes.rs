//! The screens that a player comes back to: the daily maze, medals, endless levels, and advice after a defeat.

use bevy::input::keyboard::Key;
use bevy::prelude::KeyCode;
use bevy::tasks::block_on;
use longway::daily::{DailyBoard, Day, Par};
use longway::grid::Cell;
use longway::level::Level;
use longway::level::campaign::LEVELS;
use longway::platform::{Reply, now, read_file};
use longway::profile::Progress;
use longway::session::{Journal, Session};
use longway::sim::{Outcome, TimedOrder};
use longway::source::Source;
use longway::storage::Persisted;
use longway::ui::Launch;
use longway::view::ActiveGame;
use tempfile::tempdir;

use crate::support::by_cell::ByCell;
use crate::support::headless::Headless;
use crate::support::sessions::run_to;
use crate::support::*;

#[test]
fn a_daily_maze_is_built_kept_cleared_and_brought_back() {
    let folder = tempdir().unwrap();
    let yesterday = Day::at(now()).and_earlier().nth(1).unwrap();
    let par = block_on(Par::search(&DailyBoard::of(yesterday)));
    let open = || {
        let mut game = Headless::open(folder.path(), Launch::Title);
        game.press(&["play", "days", &yesterday.to_string()]);
        game.until("the puzzle", |game| game.has_button("copy result"));
        game.catch_up();
        game
    };
    let cells = Vec::from_iter(par.walls.iter().map(|at| (at.x as f32 + 0.5, at.y as f32 + 0.5)));
    let mut game = open();
    for &(x, y) in &cells {
        game.click_board(x, y);
    }
    game.key(KeyCode::KeyN, Key::Character("n".into()));
    game.click_board(cells[0].0, cells[0].1);
    assert_eq!((game.towers(), game.has_button("send")), (cells.len() - 1, false));
    game.catch_up();
    drop(game);

    let mut game = open();
    assert!(game.towers() == cells.len() - 1 && game.shows(&format!("Best: {:.1}", par.route)));
    game.press(&["menu", "restart"]);
    assert_eq!(game.towers(), 0);
    game.press(&["best"]);
    assert_eq!(game.towers(), cells.len());
    game.press(&["bring back"]);
    assert_eq!(game.towers(), cells.len() - 1);
    game.press(&["bring back"]);
    assert_eq!(game.towers(), cells.len());
    game.expect_text(&format!("par {:.1}", par.route));
    game.press(&["copy result"]);
    assert!(game.shows(&format!("{yesterday}: {0:.1} against a par of {0:.1}, gold.", par.route)));
    game.press(&["par maze"]);
    assert!(game.shows(&format!("The {} walls in gold", cells.len())));
    game.press(&["close"]);
    game.press(&["days"]);
    assert!(game.shows("Your streak is 0 days"));
}

#[test]
fn a_won_level_gives_its_medal_and_can_be_played_endlessly() {
    let folder = tempdir().unwrap();
    let text = level_text(
        "S.E",
        r#"challenge: NoSelling, lives: 3, waves: [(groups: [(creep: "runner", count: 2)])]"#,
    );
    let mut game = Headless::open(folder.path(), Launch::Title);
    game.drop_file("a.ron", &text);
    game.expect_text("Challenge: win without selling");
    game.press(&["speed 8", "send"]);
    game.expect_text("Challenge met");
    game.catch_up();
    let key = longway::profile::own_level_key(&text);
    game.press(&["levels", "close", "hold out", &format!("endless {key}"), "speed 8", "send"]);
    game.expect_text("You held until wave 2");
    game.expect_text("3 runners in waves 1 and 2");
    game.catch_up();
    game.press(&["levels", "close", "hold out"]);
    assert!(game.shows("best 0"));
}

#[test]
fn taking_over_a_friends_last_second_earns_no_star() {
    let level = Level::read(&Source::new("a", LEVELS[0].text)).unwrap();
    let mut friend = Session::new(level.into(), &solution(LEVELS[0]));
    run_to(&mut friend, u64::MAX);
    let folder = tempdir().unwrap();
    let mut game = Headless::open(folder.path(), Launch::Title);
    game.drop_file("a.replay.ron", &friend.record(None).to_string());
    game.until("the replay", |game| game.has_button("take over"));
    for _ in 0..=friend.checkpoints().len() {
        game.key(KeyCode::ArrowDown, Key::ArrowDown);
        game.catch_up();
    }
    game.key(KeyCode::ArrowLeft, Key::ArrowLeft);
    game.catch_up();
    game.press(&["take over", "speed 8"]);
    game.expect_text("This result is not kept");
    assert!(!game.app.world().resource::<Persisted<Progress>>().is_won("first-steps"));
}

#[test]
fn a_game_that_is_catching_up_is_not_shown_as_a_replay_and_cannot_be_exported_short() {
    let folder = tempdir().unwrap();
    let mut game = Headless::open(folder.path(), Launch::Named("sandbox".to_owned()));
    game.until("the game", |game| game.has_button("send"));
    let mut active = game.app.world_mut().resource_mut::<ActiveGame>();
    let journal = Journal { tick: 1 << 30, ..Journal::default() };
    let resumed = Session::resume(&active.session.record(None), Some(&journal)).unwrap();
    active.replace(resumed);
    game.expect_text("Seeking…");
    assert!(game.has_button("catching up") && !game.shows("A replay"));
    game.press(&["menu"]);
    assert!(game.shows("still catching up") && game.shows("Start again"));
    for name in ["export", "rewind", "watch", "together"] {
        let tick = game.state["status"]["tick"].as_u64();
        game.press(&[name]);
        assert!(game.has_button("resume") && game.shows("still catching up"), "{name}");
        assert!(game.state["status"]["tick"].as_u64() > tick, "it goes on under the menu");
    }
    assert!(!game.shows("The replay is in"));
}

#[test]
fn a_level_that_is_saved_while_its_game_catches_up_gets_the_whole_maze() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.ron");
    let wave = r#"(groups: [(creep: "walker", count: 1)])"#;
    let save = |gold: u32| {
        let text = level_text("S...E .....", &format!("gold: {gold}, waves: [{wave}]"));
        std::fs::write(&path, text).unwrap();
        read_file(&path).unwrap()
    };
    let file = save(100);
    let level = Level::read(&file.text().unwrap()).unwrap();
    let mut game = Headless::open(folder.path(), Launch::Level(level.into(), file));
    game.until("the game", |game| game.has_button("send"));
    let mut active = game.app.world_mut().resource_mut::<ActiveGame>();
    let order = ByCell::Build { tower: "wall".to_owned(), at: Cell::new(2, 0) }.order();
    let orders = vec![TimedOrder { tick: 10_000, player: 0, order }];
    let journal =
        Journal { tick: 10_000, after: active.session.orders().len(), orders, people: None };
    let resumed = Session::resume(&active.session.record(None), Some(&journal)).unwrap();
    active.replace(resumed);
    game.app.world_mut().write_message(Reply::Changed { path: path.clone(), file: Ok(save(200)) });
    game.expect_text("with your maze");
    assert_eq!(game.towers(), 1);

    std::fs::write(&path, "(format: 1,").unwrap();
    game.app.world_mut().write_message(Reply::Changed { file: read_file(&path), path });
    game.expect_text("The file has mistakes");
    game.frame();
    assert!(!game.shows("with your maze"));
}

#[test]
fn a_defeat_points_at_idle_gold_and_gives_each_piece_of_advice_once() {
    let folder = tempdir().unwrap();
    let wave = r#"(groups: [(creep: "walker", count: 1), (creep: "runner", count: 1)])"#;
    for (gold, is_idle) in [(59, false), (60, true)] {
        let rest = format!(r#"gold: {gold}, lives: 2, towers: ["gun"], waves: [{wave}]"#);
        let mut game = Headless::open(folder.path(), Launch::Title);
        game.drop_file("a.ron", &level_text("S.E", &rest));
        game.press(&["speed 8", "send"]);
        game.expect_text("1 walker in wave 1");
        assert_eq!(game.shows(&format!("You had {gold} gold left")), is_idle);
        let advice = game.widgets.texts.iter().filter(|text| text.contains("hurts them most"));
        assert_eq!(advice.count(), 1);
    }
}

#[test]
fn the_second_form_of_a_tower_is_previewed_and_described_as_itself() {
    let folder = tempdir().unwrap();
    let mut game = Headless::open(folder.path(), Launch::Title);
    game.press(&["play", "sandbox", "gun"]);
    game.click_board(12.5, 8.5);
    game.click_board(12.5, 8.5);
    game.press(&["upgrade"]);
    assert!(game.shows("13 → 30"));
    game.point_at("fork");
    game.catch_up();
    assert!(game.shows("13 → 90"));
    game.press(&["fork"]);
    assert!(game.shows("One slow, heavy shot") && !game.shows("Cheap and quick"));
}

#[test]
fn a_puzzle_runs_out_of_walls_and_says_when_its_medals_are_not_kept() {
    let folder = tempdir().unwrap();
    let rest =
        r#"par: 9, gold: 2, towers: ["wall"], waves: [(groups: [(creep: "walker", count: 1)])]"#;
    let mut game = Headless::open(folder.path(), Launch::Title);
    game.drop_file("a.ron", &level_text(&open_map(8, 5), rest));
    game.expect_text("its medals are not kept");
    game.catch_up();
    game.click_board(3.5, 2.5);
    game.click_board(5.5, 0.5);
    assert!(game.towers() == 1 && game.shows("Not done: no walls left."));
}

#[test]
fn the_expert_is_watched_after_a_defeat_and_neither_earns_nor_replaces_anything() {
    let folder = tempdir().unwrap();
    let waves = r#"lives: 3, towers: ["gun"], waves: [(groups: [(creep: "runner", count: 4)])]"#;
    let text = level_text(&open_map(10, 5), waves);
    let mut game = Headless::open(folder.path(), Launch::Title);
    game.drop_file("a.ron", &text);
    game.press(&["speed 8", "send"]);
    game.expect_text("Defeat");
    game.catch_up();
    game.press(&["expert", "close"]);
    game.expect_text("Defeat");
    game.press(&["expert", "watch now"]);
    game.expect_text("The expert's game.");
    game.until("its towers", |game| game.towers() > 0);
    game.press(&["take over"]);
    assert!(game.shows("cannot be taken over"));
    game.press(&["menu"]);
    assert!(game.has_button("restart") && !game.has_button("export") && !game.shows("take over"));
    game.press(&["resume", "faster", "faster", "faster"]);
    let outcome =
        |game: &Headless| game.app.world().resource::<ActiveGame>().game().status().outcome;
    game.until("its win", |game| outcome(game) == Outcome::Won);
    game.press(&["my game"]);
    assert_eq!((outcome(&game), game.towers()), (Outcome::Lost, 0));
    let progress = game.app.world().resource::<Persisted<Progress>>();
    assert!(!progress.is_won(&longway::profile::own_level_key(&text)));
}
