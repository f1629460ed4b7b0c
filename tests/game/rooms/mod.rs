//! Playing together.

mod built_in_players;
mod mangled_messages;
mod matches;
mod rules;
#[cfg(unix)]
mod server;
mod sync;
