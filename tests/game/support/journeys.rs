//! What tests of several screens do in a game with no window.

use std::path::Path;

use longway::platform::Reply;
use longway::profile::{MyLevel, MyLevels};
use longway::room::Invite;
use longway::storage::Persisted;
use longway::ui::Launch;
use tempfile::{TempDir, tempdir};

use crate::support::headless::Headless;
use crate::support::level_text;

pub fn win(game: &mut Headless) {
    game.press(&["send"]);
    game.expect_text("Victory");
    game.catch_up();
}

pub fn level(name: &str) -> String {
    level_text("S.....E ....... .......", r#"waves: [(groups: [(creep: "runner", count: 1)])]"#)
        .replace("Test", name)
}

pub fn items(game: &Headless) -> &[MyLevel] {
    &game.app.world().resource::<Persisted<MyLevels>>().items
}

/// What a browser answers to Download.
pub fn download(game: &mut Headless) {
    game.app.world_mut().write_message(Reply::Offered("a.ron".to_owned()));
    game.catch_up();
}

pub fn home(settings: &str) -> TempDir {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("settings.ron"), format!("(format: 1, {settings})")).unwrap();
    folder
}

pub fn invite(game: &mut Headless) -> Invite {
    game.until("the room", |game| game.state["room"]["connected"] == true);
    Invite::parse(game.state["room"]["invite"].as_str().unwrap()).unwrap()
}

pub fn join(folder: &Path, invite: &Invite) -> Headless {
    let mut game = Headless::open(folder, Launch::Join(invite.clone()));
    game.until("the room's game", |game| {
        game.state["screen"] == "Playing" && game.state["dialog"] == false
    });
    game.catch_up();
    game
}
