//! Playing together.

mod mangled_messages;
mod rules;
#[cfg(unix)]
mod server;
mod sync;
