//! The native game as a server for its own local network.

use std::net::{SocketAddr, TcpListener};

use bevy::prelude::*;

use crate::profile::Settings;
use crate::room::ServerAddress;
use crate::server::{Config, Server, find_site};
use crate::storage::Persisted;

/// The usual port, and then any that is free.
const LOCAL_NETWORK: [&str; 2] = ["0.0.0.0:8080", "0.0.0.0:0"];
const MAX_ROOMS: usize = 8;
const MAX_CONNECTIONS: usize = 128;

/// Once started, the server runs until the game quits, so the others can stay when this player leaves.
#[derive(Resource)]
pub struct LocalServer {
    server: Server,
    pub has_site: bool,
}

/// Starts the server if it is not running. `listen` is the player's setting.
pub(super) fn address(world: &mut World, listen: &str) -> Result<ServerAddress, String> {
    if !world.contains_resource::<LocalServer>() {
        let listener = match listen {
            "" => {
                TcpListener::bind(LOCAL_NETWORK[0]).or_else(|_| TcpListener::bind(LOCAL_NETWORK[1]))
            }
            chosen => TcpListener::bind(chosen),
        };
        let config = Config {
            site: find_site(),
            max_rooms: MAX_ROOMS,
            max_connections: MAX_CONNECTIONS,
            ..default()
        };
        let has_site = config.site.is_some();
        let server = listener.and_then(|listener| Server::start(listener, config));
        let server =
            server.map_err(|error| format!("This computer cannot host a room: {error}."))?;
        world.insert_resource(LocalServer { server, has_site });
    }
    Ok(world.resource::<LocalServer>().server.public_address())
}

/// Starts the server again if a room at `server` was on this computer, before the game was last closed.
pub(super) fn resume(world: &mut World, server: &ServerAddress) {
    let text = server.to_string();
    let socket = text.trim_start_matches("http://").trim_end_matches('/');
    let is_own_choice = world.resource::<Persisted<Settings>>().server.trim().is_empty();
    // Binding works only for an address of this computer's that no server has.
    if is_own_choice && socket.parse::<SocketAddr>().is_ok_and(|socket| !socket.ip().is_loopback())
    {
        address(world, socket).ok();
    }
}

/// What the friends of someone who hosts on this computer need to know, if the room at `server` is such a one.
pub(super) fn advice(world: &World, server: &ServerAddress) -> Option<&'static str> {
    let local = world
        .get_resource::<LocalServer>()
        .filter(|local| local.server.public_address() == *server)?;
    Some(if local.has_site {
        "The room is on this computer, for friends on the same network. It ends when you quit."
    } else {
        "The room is on this computer, and ends when you quit. Friends on the same network paste the link into their own Longway, under Play together."
    })
}
