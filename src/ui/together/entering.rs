//! Opening, joining and leaving a room.

use bevy::prelude::*;
use bevy::window::ExitSystems;

use super::current::{CurrentRoom, Entrance, RoomLost, RoomRequest};
use super::hosting;
use crate::platform::{Platform, Reply};
use crate::room::{Invite, RoomClient, ServerAddress, Status};
use crate::session::Settings;
use crate::storage::{Persisted, StorageEvent};
use crate::ui::action::Action;
use crate::ui::game::OwnGame;
use crate::ui::navigation::{Screen, Showing};
use crate::ui::player_names::PlayerNames;
use crate::ui::schedule::{HandleInput, InputSet};
use crate::view::ActiveGame;

/// A room is to be opened as soon as there is a game to play in it.
#[derive(Resource)]
pub(super) struct Opening;

pub(super) fn plugin(app: &mut App) {
    let forget_names = |mut names: ResMut<PlayerNames>| names.0.clear();
    // A page ends when it is reloaded too, so it keeps its place.
    let has_quit = on_message::<AppExit>.and_then(|| Platform::CAN_QUIT);
    app.add_systems(HandleInput, (follow_links, cancel).in_set(InputSet::Respond))
        .add_systems(Last, leave.after(ExitSystems).run_if(has_quit))
        .add_systems(OnEnter(Screen::Playing), forget_names);
}

fn follow_links(
    mut commands: Commands,
    mut replies: MessageReader<Reply>,
    platform: Res<Platform>,
) {
    for reply in replies.read() {
        let (Reply::Link(fragment), Some(page)) = (reply, platform.page()) else { continue };
        if Invite::is_meant(fragment) {
            match Invite::parse(&(page + fragment)) {
                Ok(invite) => _ = commands.write_message(RoomRequest::Join(invite)),
                Err(cause) => {
                    let message = format!("That room cannot be joined: {cause}.");
                    commands.write_message(RoomLost {
                        entrance: Entrance::Joined,
                        had_joined: false,
                        message,
                        invite: None,
                    });
                }
            }
        }
    }
}

/// Backing out of the wait for a room gives it up.
fn cancel(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    room: Option<Res<CurrentRoom>>,
) {
    let is_waiting = room.is_some_and(|room| !room.client.has_joined());
    for _ in actions.read().filter(|&&action| action == Action::Back && is_waiting) {
        commands.write_message(RoomRequest::Leave);
    }
}

pub(super) fn respond(
    mut commands: Commands,
    mut requests: MessageReader<RoomRequest>,
    room: Option<Res<CurrentRoom>>,
) {
    for request in requests.read().cloned() {
        match request {
            RoomRequest::Open if room.is_none() => commands.insert_resource(Opening),
            RoomRequest::Open => {}
            RoomRequest::Join(invite)
                if room.as_ref().is_some_and(|room| room.invite.code == invite.code) => {}
            RoomRequest::Join(invite) => {
                commands.queue(|world: &mut World| enter(world, Ok(invite), Entrance::Joined))
            }
            RoomRequest::Reopen(invite) => {
                commands.queue(|world: &mut World| enter(world, Ok(invite), Entrance::Reopened))
            }
            RoomRequest::Leave => commands.run_system_cached(leave),
        }
    }
}

pub(super) fn open_when_ready(
    mut commands: Commands,
    mut storage_events: MessageReader<StorageEvent>,
    mut game: OwnGame,
    opening: Option<Res<Opening>>,
    showing: Showing,
) {
    let has_failed = storage_events
        .read()
        .filter(|event| matches!(event, StorageEvent::GameOpened(Err(_))))
        .count()
        > 0;
    let is_ready = showing.screen() == Screen::Playing
        && !showing.is_changing_screen()
        && game.session().is_playing();
    if opening.is_some() && (has_failed || is_ready) {
        commands.remove_resource::<Opening>();
        if !has_failed {
            commands.queue(|world: &mut World| {
                let invite = choose_server(world).map(Invite::new);
                enter(world, invite, Entrance::Opened);
            });
        }
    }
}

/// The player's own choice, or else the site's, or else this computer.
fn choose_server(world: &mut World) -> Result<ServerAddress, String> {
    let Settings { server, listen, .. } = Settings::clone(world.resource::<Persisted<Settings>>());
    let chosen = Some(server).filter(|server| !server.trim().is_empty());
    match chosen.or(world.resource::<Platform>().site_server()) {
        Some(address) => ServerAddress::parse(&address).map_err(|cause| cause + "."),
        None => hosting::address(world, &listen),
    }
}

fn enter(world: &mut World, invite: Result<Invite, String>, entrance: Entrance) {
    world.run_system_cached(leave).expect("the game's resources exist");
    let page =
        world.resource::<Platform>().page().and_then(|page| ServerAddress::parse(&page).ok());
    let entered = invite.and_then(|invite| {
        let identity = world.resource_mut::<Platform>().identity(invite.code.as_str());
        let mut client =
            RoomClient::join(&invite, identity, &world.resource::<Persisted<Settings>>().name);
        let has_game = entrance != Entrance::Joined;
        if has_game {
            client.share(&mut world.resource_mut::<ActiveGame>().session)?;
        }
        let advice = hosting::advice(world, &invite.server);
        let invite = match page {
            Some(page) => invite.on_page(page),
            None => invite,
        };
        Ok(CurrentRoom {
            client,
            invite,
            entrance,
            advice,
            has_game,
            is_link_shown: false,
            pings: Vec::new(),
        })
    });
    match entered {
        Ok(room) => world.insert_resource(room),
        Err(message) => {
            _ = world.write_message(RoomLost { entrance, had_joined: false, message, invite: None })
        }
    }
}

pub(super) fn leave(
    mut commands: Commands,
    mut game: OwnGame,
    room: Option<ResMut<CurrentRoom>>,
    platform: Res<Platform>,
) {
    let Some(mut room) = room else { return };
    room.client.hand_over(game.session());
    room.client.leave();
    commands.remove_resource::<CurrentRoom>();
    // A page that is turned away for its version needs the link when it is reloaded.
    let is_turned_away =
        matches!(room.client.status(), Status::Ended(goodbye) if !goodbye.can_reopen);
    if room.is_link_shown || room.entrance == Entrance::Joined && !is_turned_away {
        platform.forget_link();
    }
}
