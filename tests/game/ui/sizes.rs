//! No screen loses anything at any size: each word and button is whole, or can be scrolled to.

use longway::daily::Day;
use longway::platform::now;
use longway::ui::Launch;

use crate::support::headless::Headless;
use crate::support::journeys::{home, invite, join};

/// In points, for rounding.
const SLACK: f32 = 1.5;

#[track_caller]
fn check(game: &Headless, what: &str) {
    let (buttons, labels) = (&game.widgets.buttons, &game.widgets.labels);
    assert!(!buttons.is_empty() && !labels.is_empty(), "{what} is empty");
    for widget in buttons.iter().chain(labels) {
        let (rect, clip) = (widget.rect, widget.clip.expand(SLACK));
        let fits_across = clip.left() <= rect.left() && rect.right() <= clip.right();
        let is_whole = if widget.can_scroll { fits_across } else { clip.contains_rect(rect) };
        assert!(is_whole, "{what}: {:?} at {rect} is cut off by {clip}", widget.name);
    }
    for widgets in [buttons, labels] {
        for (index, a) in widgets.iter().enumerate() {
            for b in &widgets[..index] {
                let shared = a.rect.intersect(a.clip).intersect(b.rect.intersect(b.clip));
                let overlaps = shared.width() > SLACK && shared.height() > SLACK;
                assert!(!overlaps, "{what}: {:?} lies over {:?}", a.name, b.name);
            }
        }
    }
}

/// How far down each button is. A scroll bar that slides in moves them a little sideways.
fn heights(game: &Headless) -> Vec<f32> {
    game.widgets.buttons.iter().map(|button| button.rect.top().round()).collect()
}

fn visit(game: &mut Headless, buttons: &[&str]) {
    for button in buttons {
        game.point_at(button);
        game.click();
        let had_dialog = game.state["dialog"] == true;
        game.frame();
        let first = (!had_dialog && game.state["dialog"] == true).then(|| heights(game));
        game.catch_up();
        assert!(first.is_none_or(|first| first == heights(game)), "{button}'s dialog jumps");
        check(game, &format!("after {button}"));
    }
}

fn tour(window: (f32, f32), scale: u8) {
    let folder =
        home(&format!(r#"scale: {scale}, name: "Wilhelmina Mmmmm", listen: "127.0.0.1:0""#));
    let game = &mut Headless::sized(folder.path(), Launch::Title, window);
    check(game, "the title");
    visit(game, &["settings", "key Pause", "close", "reference", "creeps", "close"]);
    visit(game, &["play", "sandbox", "catapult"]);
    for words in ["Conveyor", "Catapult", "9", "NEXT WAVE"] {
        assert!(game.widgets.texts.iter().any(|text| text == words), "{words} is missing");
    }
    game.click_board(10.0, 4.0);
    game.click_board(10.0, 4.0);
    visit(
        game,
        &["upgrade", "send", "menu", "rewind", "wave 1", "menu", "rewind", "close", "watch"],
    );
    visit(game, &["my game", "gun"]);
    game.click_board(12.5, 8.5);
    game.click_board(12.5, 8.5);
    visit(game, &["upgrade", "fork", "menu", "title", "saves", "delete 0", "keep", "close"]);
    visit(game, &["play", "market-day"]);
    assert!(game.shows("leave") && !game.shows(" more"), "the raider's list is cut short");
    visit(
        game,
        &["menu", "editor", "Waves", "wave 1", "Script", "objective 1", "Events", "suggest"],
    );
    visit(game, &["Rules", "general", "select", "text", "text", "balance", "close"]);
    visit(
        game,
        &[
            "back",
            "my levels",
            "examples",
            "make pack",
            "cancel",
            "open link",
            "cancel",
            "close",
            "editor",
        ],
    );
    visit(game, &["save as", "cancel", "back", "play", "crossroads", "gun"]);
    game.click_board(20.0, 9.0);
    visit(game, &["send", "send", "send", "send"]);
    game.expect_text("Defeat");
    game.catch_up();
    check(game, "the result");
    game.drop_file("a.ron", "(format: 1, name: \"Broken\", map: [\"S.x.E\"], waves: [])");
    check(game, "a problem");

    game.press(&["close", "levels"]);
    visit(game, &["hold out", "close", "days", "earlier", "later"]);
    game.press(&[&Day::at(now()).to_string()]);
    game.until("the puzzle", |game| game.has_button("copy result"));
    game.catch_up();
    check(game, "the daily maze");
    visit(game, &["menu", "title"]);
    visit(
        game,
        &["versus", "arena 4", "regular", "gun", "send", "send fog", "swap", "swap", "menu"],
    );
    visit(game, &["concede", "give up"]);
    game.expect_text("conceded");
    game.catch_up();
    check(game, "the result of a match");
    visit(game, &["watch", "my game", "result", "versus"]);
    game.press(&["friends"]);
    game.expect_text("Start against the regular");
    game.catch_up();
    visit(game, &["built-in 2", "leave"]);
    visit(game, &["together", "pick level"]);
    game.press(&["crossroads"]);
    let (link, other_home) = (invite(game), home(""));
    let mut guest = join(other_home.path(), &link);
    guest.press(&["send"]);
    game.expect_text("Player 2");
    game.catch_up();
    check(game, "the room");
    visit(game, &["close", "menu", "resume", "room", "lock", "close"]);
}

#[test]
fn on_a_desktop() {
    tour((1280.0, 720.0), 100);
}

#[test]
fn in_the_smallest_window() {
    tour((960.0, 540.0), 100);
}

#[test]
fn at_120_per_cent() {
    tour((1280.0, 720.0), 120);
}

#[test]
fn at_200_per_cent() {
    tour((1280.0, 700.0), 200);
}

#[test]
fn on_a_phone() {
    tour((844.0, 390.0), 100);
}
