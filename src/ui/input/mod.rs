//! Turns the window's events into actions.
//!
//! This module reads the ordered stream of events, not each frame's button states, so that a quick
//! press, drag and release means the same at five frames a second as at a hundred.

mod double_click;
mod keys;
mod mouse;
mod rebinding;
mod touch;
mod typing;

use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::{EguiClipboard, EguiInput, egui};

use super::action::{Action, ViewAction};
use super::navigation::Showing;
use super::schedule::{HandleInput, InputSet};
use super::widgets::Painted;
use crate::profile::Settings;
use crate::storage::Persisted;
use crate::view::BoardCamera;
use keys::Focus;

pub use double_click::{DoubleClickGuard, ignore_second_click, ignore_stray_presses};
pub use keys::SLOTS;
pub use rebinding::Rebinding;

#[derive(Default)]
struct Devices {
    keyboard: keys::Keyboard,
    mouse: mouse::Mouse,
    screen: touch::Touchscreen,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<DoubleClickGuard>().init_resource::<Rebinding>().add_systems(
        HandleInput,
        (double_click::filter, read, typing::replace_text).chain().in_set(InputSet::Read),
    );
}

fn read(
    mut events: MessageReader<WindowEvent>,
    mut actions: MessageWriter<Action>,
    mut devices: Local<Devices>,
    (mut egui_input, mut clipboard): (Single<&mut EguiInput>, ResMut<EguiClipboard>),
    (mut rebinding, mut settings): (ResMut<Rebinding>, ResMut<Persisted<Settings>>),
    (showing, painted, guard): (Showing, Res<Painted>, Res<DoubleClickGuard>),
    (camera, window, time): (Res<BoardCamera>, Single<&Window>, Res<Time>),
) {
    let Devices { keyboard, mouse, screen } = &mut *devices;
    let focus = match showing.is_editing() {
        true if painted.is_typing => Focus::Typing,
        true => Focus::Editor,
        false if showing.is_in_play() => Focus::Play,
        false => Focus::Menu,
    };
    let is_covered = guard.has_ignored_a_press() || focus == Focus::Menu || painted.has_popup;
    let board = if is_covered { Rect::EMPTY } else { camera.viewport };
    // The time since the last frame belongs to the keys that were already down.
    if let Some(pixels) = keyboard.pan(time.delta_secs()).filter(|_| focus != Focus::Typing) {
        actions.write(ViewAction::Pan(pixels).into());
    }
    let mut views = Vec::new();
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(key)
                if rebinding.command.is_some() && key.state.is_pressed() =>
            {
                rebinding.press(key, &mut settings);
                // Hide the key from egui, or it would operate the menu as well.
                egui_input
                    .events
                    .retain(|event| !matches!(event, egui::Event::Key { pressed: true, .. }));
            }
            WindowEvent::KeyboardInput(key) => {
                if let Some(layout) = keys::layout_of(key)
                    && matches!(focus, Focus::Play | Focus::Editor)
                    && layout != settings.layout
                {
                    settings.edit().layout = layout;
                }
                actions.write_batch(keyboard.key(key, focus, camera.viewport, &settings));
                if let Some(letter) = keyboard.shortcut(key) {
                    restore_shortcut(&mut egui_input.events, letter, &mut clipboard);
                }
            }
            WindowEvent::KeyboardFocusLost(_) => *keyboard = default(),
            WindowEvent::CursorMoved(moved) => mouse.moved(moved.position, &mut views),
            WindowEvent::CursorLeft(_) => views.extend(mouse.left()),
            WindowEvent::MouseButtonInput(button) => {
                actions.write_batch(mouse.button(button, board));
            }
            WindowEvent::MouseWheel(wheel) => {
                views.extend(mouse.wheel(wheel, window.scale_factor(), board))
            }
            WindowEvent::PinchGesture(pinch) => views.extend(mouse.zoom(1.0 + pinch.0, board)),
            WindowEvent::TouchInput(touch) => screen.touch(touch, board, &mut views),
            _ => {}
        }
        actions.write_batch(views.drain(..).map(Action::View));
    }
}

/// `bevy_egui` reads Ctrl once a frame, so a shortcut that ends within one frame would be typed as text.
fn restore_shortcut(events: &mut Vec<egui::Event>, letter: char, clipboard: &mut EguiClipboard) {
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
    let transfer = match letter.as_str() {
        // A browser sends events of its own for the clipboard.
        _ if cfg!(target_arch = "wasm32") => None,
        "c" => Some(egui::Event::Copy),
        "x" => Some(egui::Event::Cut),
        "v" => clipboard.get_text().map(egui::Event::Text),
        _ => None,
    };
    events.splice(typed..typed, transfer);
}
