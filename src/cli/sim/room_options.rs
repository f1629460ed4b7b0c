//! The options of `longway sim` that put it in a room.

use crate::room::limits::{PLAYERS, SPEED};

#[derive(clap::Args)]
#[group(skip)]
#[command(group(clap::ArgGroup::new("room").args(["server", "join"])))]
pub(super) struct RoomOptions {
    /// Open a room on this server, and print its invite
    #[arg(long, value_name = "URL")]
    pub server: Option<String>,
    /// Start the room's clock once this many players are in, this one included
    #[arg(long, value_name = "N", requires = "server", value_parser = clap::value_parser!(u8).range(1..=PLAYERS as i64))]
    pub players: Option<u8>,
    /// Run the room this many times faster than real time, from 1 to 64
    #[arg(long, value_name = "X", requires = "server", value_parser = read_speed)]
    pub speed: Option<f64>,
    /// Join a room by its invite
    #[arg(long, value_name = "INVITE", conflicts_with = "file")]
    pub join: Option<String>,
    /// The name that the others in the room see
    #[arg(long, requires = "room")]
    pub name: Option<String>,
}

impl RoomOptions {
    pub const fn is_opening(&self) -> bool {
        self.server.is_some()
    }
}

fn read_speed(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|speed| (1.0..=SPEED).contains(speed))
        .ok_or(format!("it must be from 1 to {SPEED}"))
}
