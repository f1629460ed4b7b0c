//! Opening, joining and leaving a room.

use bevy::prelude::*;
use bevy::window::ExitSystems;

use super::current::{CurrentRoom, Entrance, RoomLost, RoomRequest, loss};
use super::hosting;
use crate::platform::{Platform, Reply};
use crate::profile::{Identity, Settings};
use crate::room::{Invite, RoomClient, ServerAddress};
use crate::session::{Access, Session};
use crate::sim::Order;
use crate::storage::{Persisted, SavedGames, StorageEvent};
use crate::ui::action::Action;
use crate::ui::game::{CurrentMode, NextGame, OwnGame, StartGame};
use crate::ui::navigation::{Screen, Showing};
use crate::ui::notice::Notice;
use crate::ui::schedule::{HandleInput, InputSet};
use crate::view::ActiveGame;

/// A request to enter a room, until storage has been read and any game that the room needs is in play.
#[derive(Resource)]
pub(super) struct Entering(RoomRequest);

/// A room that is being joined from within another, which is left only once this one has answered.
#[derive(Resource)]
pub(super) struct NextRoom(CurrentRoom);

/// Where a room is, and who may enter it if it has to be opened.
struct Destination {
    invite: Invite,
    access: Access,
    /// Whether the server was named with no scheme, and so may speak HTTPS.
    is_bare: bool,
}

pub(super) fn plugin(app: &mut App) {
    // A page ends when it is reloaded too, so it keeps its place.
    let has_quit = on_message::<AppExit>.and_then(|| Platform::CAN_QUIT);
    app.add_systems(HandleInput, (follow_links, cancel).in_set(InputSet::Respond))
        .add_systems(Last, leave.after(ExitSystems).run_if(has_quit));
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
                    commands
                        .queue(|world: &mut World| fail(world, Entrance::Joined, message, None));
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
            RoomRequest::Open | RoomRequest::Reopen if room.is_some() => {}
            RoomRequest::Join(invite)
                if room.as_ref().is_some_and(|room| room.invite.code == invite.code) => {}
            RoomRequest::Leave => commands.run_system_cached(leave),
            request => commands.insert_resource(Entering(request)),
        }
    }
}

pub(super) fn enter_when_ready(
    mut commands: Commands,
    mut storage_events: MessageReader<StorageEvent>,
    mut game: OwnGame,
    entering: Option<Res<Entering>>,
    (saves, identity): (Res<SavedGames>, Res<Persisted<Identity>>),
    (showing, mode): (Showing, Option<Res<CurrentMode>>),
) {
    let failures =
        storage_events.read().filter(|event| matches!(event, StorageEvent::GameOpened(Err(_))));
    let has_failed = failures.count() > 0;
    let Some(Entering(request)) = entering.as_deref() else { return };
    let has_game = showing.screen() == Screen::Playing
        && !showing.is_changing_screen()
        && !saves.is_opening()
        && game.session().is_playing();
    let needs_game = !matches!(request, RoomRequest::Join(_));
    if needs_game && has_failed {
        commands.remove_resource::<Entering>();
    } else if let Some(mode) =
        mode.filter(|_| needs_game && has_game && is_match_under_way(game.session()))
    {
        // A room begins every match anew, so this one stays under Saved games as it is.
        let last_room = game.session().last_room.clone();
        let mut session: Session =
            mode.new_game(game.session().simulation().level().clone(), None, default());
        session.playthrough.last_room = last_room;
        commands.start_game(NextGame::ready(session, mode.source.clone()));
    } else if identity.is_loaded() && saves.is_loaded() && (has_game || !needs_game) {
        let request = request.clone();
        commands.remove_resource::<Entering>();
        commands.queue(|world: &mut World| enter(world, request));
    }
}

fn is_match_under_way(session: &Session) -> bool {
    session.simulation().level().is_arena() && session.has_begun()
}

/// The player's own choice, or else the site's, or else this computer.
fn new_room(world: &mut World) -> Result<Destination, String> {
    let Settings { server, listen, .. } = Settings::clone(world.resource::<Persisted<Settings>>());
    let chosen = Some(server).filter(|server| !server.trim().is_empty());
    let typed = chosen.or(world.resource::<Platform>().site_server());
    let server = match &typed {
        Some(address) => ServerAddress::parse(address).map_err(|cause| cause + ".")?,
        None => hosting::address(world, &listen)?,
    };
    let is_bare = typed.as_deref().is_some_and(ServerAddress::is_bare);
    Ok(Destination { invite: Invite::new(server), access: Access::default(), is_bare })
}

fn last_room(world: &World) -> Result<Destination, String> {
    let room = world.resource::<ActiveGame>().session.last_room.as_ref();
    let room = room.ok_or("This game has not been in a room.")?;
    let invite = Invite { page: None, ..Invite::parse(&room.link)? };
    Ok(Destination { invite, access: room.access.clone(), is_bare: false })
}

fn enter(world: &mut World, request: RoomRequest) {
    let (entrance, destination) = match request {
        RoomRequest::Join(invite) => (
            Entrance::Joined,
            Ok(Destination { invite, access: Access::default(), is_bare: false }),
        ),
        RoomRequest::Reopen => (Entrance::Reopened, last_room(world)),
        RoomRequest::Open | RoomRequest::Leave => (Entrance::Opened, new_room(world)),
    };
    match destination.and_then(|destination| connect(world, destination, entrance)) {
        Ok(room) if is_in_room(world) => {
            world.resource_mut::<Notice>().tell("Joining the other room…");
            world.insert_resource(NextRoom(room));
        }
        Ok(room) => move_into(world, room),
        Err(message) => fail(world, entrance, message, None),
    }
}

fn connect(
    world: &mut World,
    destination: Destination,
    entrance: Entrance,
) -> Result<CurrentRoom, String> {
    let Destination { mut invite, access, is_bare } = destination;
    let page =
        world.resource::<Platform>().page().and_then(|page| ServerAddress::parse(&page).ok());
    if page.as_ref().is_some_and(|page| invite.server.is_forbidden_to(page)) {
        if !is_bare {
            return Err(format!(
                "This page is on HTTPS, so the browser forbids it to reach {}, which is not. Use a server on HTTPS, or open that address itself.",
                invite.server
            ));
        }
        invite = invite.over_https();
    } else if entrance == Entrance::Reopened {
        hosting::resume(world, &invite.server);
    }
    let secret = world.resource_mut::<Persisted<Identity>>().secret_or_new();
    let name = &world.resource::<Persisted<Settings>>().name;
    let mut client = RoomClient::join(&invite, secret, name).with_access(access);
    if is_bare {
        client = client.or_over_https(&invite);
    }
    let has_game = entrance != Entrance::Joined;
    if has_game {
        client
            .share(&mut world.resource_mut::<ActiveGame>().session)
            .map_err(|refusal| refusal.to_string())?;
    }
    let advice = hosting::advice(world, &invite.server);
    if let Some(page) = page {
        invite = invite.on_page(page);
    }
    Ok(CurrentRoom {
        client,
        link: invite.to_string(),
        invite,
        entrance,
        advice,
        has_game,
        is_link_shown: false,
        pings: Vec::new(),
    })
}

fn is_in_room(world: &World) -> bool {
    world.get_resource::<CurrentRoom>().is_some_and(|room| room.client.has_joined())
}

fn move_into(world: &mut World, room: CurrentRoom) {
    world.run_system_cached(leave).expect("the game's resources exist");
    world.insert_resource(room);
}

/// Reports a room that could not be entered.
fn fail(world: &mut World, entrance: Entrance, message: String, invite: Option<Invite>) {
    if let Some(mut room) = world.get_resource_mut::<CurrentRoom>() {
        // The page's address is that of the room that failed.
        room.is_link_shown = false;
    }
    let is_in_another = is_in_room(world);
    world.write_message(RoomLost { entrance, had_joined: false, is_in_another, message, invite });
}

pub(super) fn change_rooms(
    mut commands: Commands,
    mut next: ResMut<NextRoom>,
    mut game: OwnGame,
    time: Res<Time<Real>>,
) {
    next.0.client.exchange(game.session(), time.delta());
    if next.0.client.has_joined() || loss(&next.0).is_some() {
        commands.queue(|world: &mut World| {
            let Some(NextRoom(room)) = world.remove_resource() else { return };
            match loss(&room) {
                Some(lost) => fail(world, lost.entrance, lost.message, lost.invite),
                None => move_into(world, room),
            }
        });
    }
}

pub(super) fn leave(
    mut commands: Commands,
    mut game: OwnGame,
    room: Option<ResMut<CurrentRoom>>,
    platform: Res<Platform>,
) {
    let Some(mut room) = room else { return };
    let is_conceding: bool = room.client.is_contested()
        && room.client.seat().is_some()
        && game.session().is_shared()
        && loss(&room).is_none();
    room.client.hand_over(game.session());
    if is_conceding {
        // It is refused if the match is over.
        game.session().order(Order::Concede).ok();
    }
    room.client.leave();
    commands.remove_resource::<CurrentRoom>();
    // A page that has lost its room needs the link when it is reloaded, as does one that is turned away for its version.
    let is_lost = loss(&room).is_some_and(|lost| lost.invite.is_some() || !lost.had_joined);
    if !is_lost && (room.is_link_shown || room.entrance == Entrance::Joined) {
        platform.forget_link();
    }
}
