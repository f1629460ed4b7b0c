//! Hotkeys. Letters go by what is printed on the key; digits go by position, so they need no Shift.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use crate::ui::action::{Action, Go, Play};

/// For the pause screen.
pub(in crate::ui) const HELP: [(&str, &str); 11] = [
    ("1 – 9, Q  E", "pick a tower"),
    ("Drag", "build a line"),
    ("Right-click", "put the tower down"),
    ("U  X  T", "upgrade, sell, targeting"),
    ("R", "turn or aim a machine"),
    ("Ctrl+Z", "undo"),
    ("N", "send the next wave"),
    ("Space", "pause, and keep building"),
    ("+  −", "faster, slower"),
    ("F", "show the field"),
    ("Wheel, arrows", "zoom, pan"),
];

const SLOTS: [KeyCode; 9] = {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};
const COMMAND_KEYS: [KeyCode; 4] =
    [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];
/// Logical pixels a second.
const PAN_SPEED: f32 = 800.0;

#[derive(Default)]
pub(super) struct Keyboard {
    held: ButtonInput<KeyCode>,
}

impl Keyboard {
    pub fn key(&mut self, input: &KeyboardInput, in_play: bool, board: Rect) -> Option<Action> {
        if !input.state.is_pressed() {
            self.held.release(input.key_code);
            return None;
        }
        self.held.press(input.key_code);
        if !in_play {
            return (input.logical_key == Key::Escape && !input.repeat).then_some(Go::Back.into());
        }
        let letter = letter(input);
        if self.held.any_pressed(COMMAND_KEYS) {
            return (letter == Some('z')).then_some(Play::Undo.into());
        }
        let play = match (&input.logical_key, letter) {
            (Key::PageUp, _) => Play::Zoom { factor: 1.25, around: board.center() },
            (Key::PageDown, _) => Play::Zoom { factor: 0.8, around: board.center() },
            _ if input.repeat || self.held.pressed(KeyCode::AltLeft) => return None,
            _ if SLOTS.contains(&input.key_code) => {
                Play::Pick(SLOTS.iter().position(|&code| code == input.key_code)?)
            }
            (Key::Escape, _) => Play::Escape,
            (Key::Space, _) | (_, Some('p' | ' ')) => Play::TogglePause,
            (Key::Enter, _) | (_, Some('n')) => Play::SendWave,
            (Key::Delete | Key::Backspace, _) | (_, Some('x')) => Play::Sell,
            (Key::Home, _) | (_, Some('0')) => Play::Fit,
            (_, Some('u')) => Play::Upgrade,
            (_, Some('t')) => Play::NextTargeting,
            (_, Some('r')) => Play::Turn,
            (_, Some('q')) => Play::Browse(-1),
            (_, Some('e')) => Play::Browse(1),
            (_, Some('f')) => Play::ToggleField,
            (_, Some('+' | '=')) => Play::Faster,
            (_, Some('-')) => Play::Slower,
            _ => return None,
        };
        Some(play.into())
    }

    /// How far the held keys drag the board in `seconds`.
    pub fn pan(&self, seconds: f32) -> Option<Vec2> {
        use KeyCode::*;
        let held = |keys: [KeyCode; 2]| f32::from(self.held.any_pressed(keys));
        let direction = Vec2::new(
            held([ArrowLeft, KeyA]) - held([ArrowRight, KeyD]),
            held([ArrowUp, KeyW]) - held([ArrowDown, KeyS]),
        );
        (direction != Vec2::ZERO && !self.held.any_pressed(COMMAND_KEYS))
            .then(|| direction * PAN_SPEED * seconds)
    }
}

/// On a keyboard without Latin letters, a key stands for the one in its place on a US keyboard.
fn letter(input: &KeyboardInput) -> Option<char> {
    use KeyCode::*;
    let Key::Character(text) = &input.logical_key else { return None };
    let by_place = [
        (KeyZ, 'z'),
        (KeyP, 'p'),
        (KeyN, 'n'),
        (KeyX, 'x'),
        (KeyU, 'u'),
        (KeyT, 't'),
        (KeyF, 'f'),
        (KeyR, 'r'),
        (KeyQ, 'q'),
        (KeyE, 'e'),
    ];
    let printed =
        text.chars().next().filter(char::is_ascii).map(|letter| letter.to_ascii_lowercase());
    printed.or_else(|| {
        by_place.into_iter().find(|&(code, _)| code == input.key_code).map(|(_, letter)| letter)
    })
}
