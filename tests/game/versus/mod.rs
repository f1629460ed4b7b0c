//! Matches: their rules, their arenas and their built-in players. Those in rooms are in `rooms`.

mod arenas;
mod exploits;
mod players;
mod rules;
