//! Choosing the window system on Linux.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;

/// On a Wayland desktop that also serves X11, starts this program again as an X11 one, and does not return.
///
/// winit gets no dropped files under Wayland, and Bevy leaves the choice of system to the environment.
pub fn prefer_xwayland() {
    let is_set = |name: &str| env::var_os(name).is_some_and(|value| !value.is_empty());
    if is_set("WAYLAND_DISPLAY")
        && is_set("DISPLAY")
        && let Ok(program) = env::current_exe()
    {
        // If this fails, the game goes on under Wayland.
        _ = Command::new(program).args(env::args_os().skip(1)).env_remove("WAYLAND_DISPLAY").exec();
    }
}
