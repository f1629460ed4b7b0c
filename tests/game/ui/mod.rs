//! The real screens, in an `App` with no window.

mod controls;
mod hints;
mod keyboards;
mod level_making;
mod mixed_use;
mod modes;
mod my_levels;
mod new_mode;
mod presses;
mod prompts;
mod redraw;
mod rooms;
mod screens;
mod sizes;
mod versus;
