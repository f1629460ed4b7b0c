//! From the window's events to actions.
//!
//! This reads the one ordered stream of events, not each frame's button states, so that a quick
//! press, drag and release means the same at five frames a second as at a hundred.

mod keys;
mod mouse;
mod touch;

use bevy::prelude::*;
use bevy::window::WindowEvent;

pub(super) use keys::HELP;

use super::action::{Action, Play};
use super::flow::Flow;
use crate::view::Lens;

#[derive(Default)]
pub(super) struct Devices {
    keyboard: keys::Keyboard,
    mouse: mouse::Mouse,
    screen: touch::Touchscreen,
}

pub(super) fn read(
    mut events: MessageReader<WindowEvent>,
    mut actions: MessageWriter<Action>,
    mut devices: Local<Devices>,
    (flow, lens, time): (Res<Flow>, Res<Lens>, Res<Time>),
) {
    let Devices { keyboard, mouse, screen } = &mut *devices;
    let board = if flow.is_in_play() { lens.viewport } else { Rect::EMPTY };
    let mut plays = Vec::new();
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(key) => {
                actions.write_batch(keyboard.key(key, flow.is_in_play(), board));
            }
            WindowEvent::KeyboardFocusLost(_) => *keyboard = default(),
            WindowEvent::CursorMoved(moved) => mouse.moved(moved.position, &mut plays),
            WindowEvent::CursorLeft(_) => plays.extend(mouse.left()),
            WindowEvent::MouseButtonInput(button) => plays.extend(mouse.button(button, board)),
            WindowEvent::MouseWheel(wheel) => plays.extend(mouse.wheel(wheel, board)),
            WindowEvent::PinchGesture(pinch) => plays.extend(mouse.zoom(1.0 + pinch.0, board)),
            WindowEvent::TouchInput(touch) => screen.touch(touch, board, &mut plays),
            _ => {}
        }
        actions.write_batch(plays.drain(..).map(Action::Play));
    }
    actions.write_batch(keyboard.pan(time.delta_secs()).map(Play::Pan).map(Action::Play));
}
