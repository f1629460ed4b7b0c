//! Each frame in a room: exchanging messages, and noticing when the player or the room has moved on.

use bevy::prelude::*;

use super::current::{CurrentRoom, DesyncReport, Entrance, Ping, loss};
use super::entering::leave;
use crate::platform::{Platform, Store, Transaction};
use crate::profile::Settings;
use crate::room::{Desync, News, RoomEvent};
use crate::session::Activity;
use crate::sound::Sound;
use crate::storage::Persisted;
use crate::ui::game::{LevelSource, NextGame, OwnGame, StartGame};
use crate::ui::navigation::{Screen, Showing};
use crate::ui::notice::Notice;
use crate::ui::sounds::PlaySound;

pub(super) fn exchange(
    mut commands: Commands,
    mut room: ResMut<CurrentRoom>,
    mut game: OwnGame,
    mut notice: ResMut<Notice>,
    (settings, store, time): (Res<Persisted<Settings>>, Res<Store>, Res<Time<Real>>),
) {
    // The first exchange connects, and the others should see the player's name from the start.
    if !settings.is_loaded() {
        return;
    }
    room.client.rename(&settings.name);
    let had_joined: bool = room.client.has_joined();
    let is_reopening = room.entrance == Entrance::Reopened && !had_joined;
    room.client.exchange(game.session(), time.delta());
    if !had_joined && room.client.has_joined() && room.client.has_turned_to_https() {
        room.invite = room.invite.clone().over_https();
        room.link = room.invite.to_string();
    }
    if room.client.has_joined() && game.session().is_shared() {
        room.remember_in(&mut game.session().playthrough);
    }
    for event in room.client.take_events() {
        match event {
            RoomEvent::NewGame(session) => {
                let is_same_game = session.shared_id == game.session().shared_id;
                if room.client.match_state().is_some() {
                    // The lobby or the board says what is going on.
                    notice.forget_banner();
                } else if room.has_game {
                    announce_new_game(&mut notice, is_reopening, is_same_game);
                } else if !room.client.is_host() {
                    notice.tell_at_length(welcome(&room, &settings));
                }
                room.has_game = true;
                let source = LevelSource::of_foreign(session.simulation().level());
                commands.start_game(NextGame::ready(*session, source));
            }
            RoomEvent::Desync(desync) => {
                keep(&desync, &store);
                commands.insert_resource(DesyncReport(desync));
                notice.alert("Your game had drifted from the room's, and has been put right. The Room dialog has both for a bug report.".to_owned());
            }
            RoomEvent::Ping { player, at } => {
                room.pings.retain(|ping| ping.player != player);
                room.pings.push(Ping { player, at: at.cells(), seconds_shown: 0.0 });
                commands.write_message(PlaySound(Sound::Message));
            }
            RoomEvent::News(news) => {
                notice.tell(&Vec::from_iter(news.iter().map(sentence)).join(" "))
            }
            RoomEvent::ShareRefused(refusal) => notice.alert(refusal.to_string()),
            RoomEvent::Denied(refusal) => notice.refuse(refusal),
        }
    }
}

fn announce_new_game(notice: &mut Notice, is_reopening: bool, is_same_game: bool) {
    const SET_ASIDE: &str =
        "The room is open already, so you have joined its game. Yours is under Saved games.";
    match (is_reopening, is_same_game) {
        (true, true) => notice.tell("The room is open already, so you have joined it."),
        (true, false) => notice.tell_at_length(SET_ASIDE.to_owned()),
        (false, true) => notice.tell("The host has gone to another moment of the game."),
        (false, false) => notice.tell("The host has started another game."),
    }
}

fn sentence(news: &News) -> String {
    match news {
        News::Left(member) => format!("{} has left.", member.label()),
        News::Joined(member) if member.seat.is_some() => format!("{} has joined.", member.label()),
        News::Joined(member) => format!("{} is watching.", member.label()),
        News::BecameHost(member) => format!("{} is the host now.", member.label()),
        News::YouBecameHost => "You are the host now.".to_owned(),
        News::YouWereSeated => "A place has come free, so you are playing now.".to_owned(),
        News::GameMovedOn => "The game has moved on to a later moment.".to_owned(),
    }
}

fn welcome(room: &CurrentRoom, settings: &Settings) -> String {
    let role = match room.client.seat() {
        Some(_) => "You share gold and lives with the others.",
        None => "Four are playing, so you watch until a place is free.",
    };
    let name = if settings.name.is_empty() { " Press Room to give your name." } else { "" };
    format!("You have joined. {role}{name}")
}

/// The report is a courtesy, so a write that fails is not tried again.
fn keep(desync: &Desync, store: &Store) {
    let files = desync
        .files()
        .map(|(name, text)| (format!("desync/{name}"), Some(text.into_bytes().into())));
    drop(store.write(Transaction { guard: None, changes: files.into() }));
}

/// Leaves a room that has ended. If the player has put another game in play, the host shares it with the
/// room, which is all that a rewind, a restart or a new level is. Anyone else has left.
pub(super) fn check_membership(
    mut commands: Commands,
    mut room: ResMut<CurrentRoom>,
    mut game: OwnGame,
    mut notice: ResMut<Notice>,
    showing: Showing,
    platform: Res<Platform>,
) {
    if showing.is_changing_screen() {
        return;
    }
    if let Some(lost) = loss(&room) {
        if lost.had_joined && lost.invite.is_none() {
            game.session().playthrough.last_room = None;
        }
        commands.write_message(lost);
        return commands.run_system_cached(leave);
    }
    if room.client.has_joined() && !room.is_link_shown {
        room.is_link_shown = true;
        platform.show_link(&room.invite.fragment());
    }
    let session = game.session();
    if !room.has_game || session.is_shared() || session.activity() == Activity::CatchingUp {
        return;
    }
    if showing.screen() != Screen::Playing || !session.is_playing() || !room.client.is_host() {
        notice.tell("You have left the room.");
        commands.run_system_cached(leave);
    } else if let Err(refusal) = room.client.share(session) {
        notice.alert(refusal.to_string());
        room.has_game = false;
        room.client.ask_for_game();
    }
}
