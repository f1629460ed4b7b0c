//! Play together: opening a room, or joining one by its link.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::fields;
use super::pick_level::PickLevel;
use crate::platform::Platform;
use crate::profile::Settings;
use crate::room::Invite;
use crate::session::Session;
use crate::source::capitalised;
use crate::storage::{GameId, Persisted, SavedGames};
use crate::ui::navigation::{AddDialog, Dialog, Navigate, Screen};
use crate::ui::together::RoomRequest;
use crate::ui::widgets::layout::{body, header, rest, row};
use crate::ui::widgets::{Button, Field, Font, Gui, Metrics, caption, choices, note, text};
use crate::ui::wording::shortened;
use crate::view::ActiveGame;
use crate::view::palette::AMBER;

const HOW_TO_GET_A_SERVER: &str = "Anyone can be a server: run “longway serve --listen 0.0.0.0:8080” on a machine that you can all reach, and type its address here.";

#[derive(Resource, Default)]
pub struct PlayTogether {
    /// A friend's link, as it is typed.
    pub link: String,
    /// Why the latest attempt came to nothing.
    pub failure: Option<String>,
}

impl Dialog for PlayTogether {}

#[derive(Clone, Copy)]
enum Game {
    InPlay,
    /// The game in play, in the room that it was last in.
    InItsRoom,
    Saved(GameId),
    ToBePicked,
}

pub fn plugin(app: &mut App) {
    app.add_dialog::<PlayTogether, _>(draw);
}

fn draw(
    mut commands: Commands,
    mut dialog: ResMut<PlayTogether>,
    mut settings: ResMut<Persisted<Settings>>,
    mut saves: ResMut<SavedGames>,
    (gui, screen, platform): (Res<Gui>, Res<State<Screen>>, Res<Platform>),
    active: Res<ActiveGame>,
) {
    let in_play = (*screen == Screen::Playing).then_some(&active.session);
    gui.dialog("play together", 640.0, |ui| {
        if header(ui, "Play together", |_| {}) {
            commands.close_dialog();
        }
        if let Some(failure) = &dialog.failure {
            text(ui, failure, Font::BODY, AMBER);
        }
        body(ui, |ui| {
            note(ui, "Up to four build one maze, with the same gold and lives. Open a room, and send its link.");
            fields::name(ui, &mut settings);
            ui.add_space(gui.metrics.gap());
            caption(ui, "Open a room");
            server(ui, &mut settings, &platform);
            match open_buttons(ui, in_play, &saves) {
                Some(Game::ToBePicked) => commands.open_dialog(PickLevel),
                Some(Game::Saved(id)) => {
                    saves.open(id);
                    commands.write_message(RoomRequest::Open);
                }
                Some(Game::InItsRoom) => _ = commands.write_message(RoomRequest::Reopen),
                Some(Game::InPlay) => _ = commands.write_message(RoomRequest::Open),
                None => {}
            }
            ui.add_space(gui.metrics.gap());
            caption(ui, "Or join one");
            if link(ui, &mut dialog.link) {
                match Invite::parse(&dialog.link) {
                    Ok(invite) => _ = commands.write_message(RoomRequest::Join(invite)),
                    Err(_) if dialog.link.trim().is_empty() => dialog.failure = Some("Paste your friend's link first.".to_owned()),
                    Err(cause) => dialog.failure = Some(capitalised(&cause) + "."),
                }
            }
        });
    });
}

fn server(ui: &mut Ui, settings: &mut Persisted<Settings>, platform: &Platform) {
    let (hint, usual) = match platform.site_server() {
        Some(server) => (server, "Left empty, it is this site's server, if it has one."),
        None => (
            "This computer".to_owned(),
            "Left empty, this computer hosts for friends on the same network.",
        ),
    };
    let field = Field { name: "server", hint: &hint, max_letters: 200 };
    fields::setting(ui, "Server", &field, settings, |settings| &mut settings.server);
    note(ui, format!("{usual} {HOW_TO_GET_A_SERVER}"));
}

fn open_buttons(ui: &mut Ui, in_play: Option<&Session>, saves: &SavedGames) -> Option<Game> {
    if in_play.is_some_and(|session| session.last_room.as_ref().is_some()) {
        note(ui, "This game has been in a room. Open that again, and its link works as before.");
        let buttons = [
            ("reopen", "Open it again", Game::InItsRoom),
            ("open room", "Open a new room", Game::InPlay),
        ];
        return choices(ui, &buttons, "reopen");
    } else if in_play.is_some() {
        return choices(
            ui,
            &[("open room", "Open a room on this game", Game::InPlay)],
            "open room",
        );
    }
    let latest = saves
        .unfinished()
        .next()
        .map(|(id, game)| (id, format!("Continue: {}", shortened(&game.name))));
    let mut buttons = vec![("pick level", "Pick a level", Game::ToBePicked)];
    buttons.extend(
        latest.as_ref().map(|(id, label)| ("continue together", label.as_str(), Game::Saved(*id))),
    );
    choices(ui, &buttons, "pick level")
}

/// Returns whether the player has asked to join.
fn link(ui: &mut Ui, link: &mut String) -> bool {
    let mut is_asked = false;
    row(ui, Metrics::of(ui).button_height(), |ui| {
        is_asked = Button::new("join").width(96.0).text(ui, "Join");
        rest(ui, |ui| {
            is_asked |= Field { name: "link", hint: "Paste a friend's link", max_letters: 600 }
                .show(ui, link);
        });
    });
    is_asked
}
