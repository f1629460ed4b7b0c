//! From the window's events to actions.
//!
//! This reads the one ordered stream of events, not each frame's button states, so that a quick
//! press, drag and release means the same at five frames a second as at a hundred.

mod double_click;
mod keys;
mod mouse;
mod touch;

use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::{EguiInput, egui};

pub(super) use double_click::DoubleClickGuard;
use keys::Mode;

use super::action::{Action, Play};
use super::editor::EditorState;
use super::flow::Flow;
use crate::session::Settings;
use crate::storage::Persisted;
use crate::view::{ActiveGame, BoardCamera};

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
    mut egui_input: Single<&mut EguiInput>,
    (mut flow, mut settings): (ResMut<Flow>, ResMut<Persisted<Settings>>),
    (bench, camera, time): (Res<EditorState>, Res<BoardCamera>, Res<Time>),
    (mut guard, active, real_time): (ResMut<DoubleClickGuard>, Res<ActiveGame>, Res<Time<Real>>),
) {
    let is_double_click = guard.filter(
        &mut egui_input.events,
        &flow,
        active.session.is_watching(),
        real_time.delta_secs(),
    );
    let Devices { keyboard, mouse, screen } = &mut *devices;
    let mode = match flow.is_editing() {
        true if bench.is_typing => Mode::Typing,
        true => Mode::Editor,
        false if flow.is_in_play() => Mode::Play,
        false => Mode::Menu,
    };
    let is_covered = is_double_click || mode == Mode::Menu || flow.is_editing() && bench.has_popup;
    let board = if is_covered { Rect::EMPTY } else { camera.viewport };
    let mut plays = Vec::new();
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(key)
                if flow.listening.is_some() && key.state.is_pressed() =>
            {
                if let Some((command, name)) =
                    flow.listening.take_if(|_| !key.repeat).zip(keys::key_name(key))
                {
                    settings.edit().bind(command, &name);
                }
                // Or the key would work the menu as well.
                egui_input
                    .events
                    .retain(|event| !matches!(event, egui::Event::Key { pressed: true, .. }));
            }
            WindowEvent::KeyboardInput(key) => {
                actions.write_batch(keyboard.key(key, mode, camera.viewport, &settings));
                keyboard
                    .shortcut(key)
                    .inspect(|&letter| restore_shortcut(&mut egui_input.events, letter));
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
    actions.write_batch(
        keyboard
            .pan(time.delta_secs())
            .filter(|_| mode != Mode::Typing)
            .map(Play::Pan)
            .map(Action::Play),
    );
}

/// `bevy_egui` looks at Ctrl once a frame, so a shortcut that is over within one would be typed.
fn restore_shortcut(events: &mut Vec<egui::Event>, letter: char) {
    let letter = letter.to_string();
    let is_typed = |event: &egui::Event| matches!(event, egui::Event::Text(text) if text.eq_ignore_ascii_case(&letter));
    let Some(typed) = events.iter().position(is_typed) else { return };
    events.remove(typed);
    for event in events.iter_mut().take(typed + 1) {
        if let egui::Event::Key { key, modifiers, .. } = event
            && key.name().eq_ignore_ascii_case(&letter)
        {
            *modifiers |= egui::Modifiers::COMMAND;
        }
    }
}
