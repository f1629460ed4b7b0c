//! Hotkeys. Letters go by what is printed on the key; digits go by position, so they need no Shift.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use crate::editor::{Shape, Tool};
use crate::level::GLYPHS;
use crate::ui::action::{Action, Edit, Go, Play};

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

/// What the keys are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Menu,
    Play,
    Editor,
    /// Into one of the editor's fields.
    Typing,
}

#[derive(Default)]
pub(super) struct Keyboard {
    held: ButtonInput<KeyCode>,
}

impl Keyboard {
    pub fn key(&mut self, input: &KeyboardInput, mode: Mode, board: Rect) -> Option<Action> {
        if !input.state.is_pressed() {
            self.held.release(input.key_code);
            return None;
        }
        self.held.press(input.key_code);
        let (letter, command) = (letter(input), self.held.any_pressed(COMMAND_KEYS));
        match (mode, &input.logical_key) {
            (_, Key::F2) => return (!input.repeat).then_some(Go::Flip.into()),
            (Mode::Menu, key) => {
                return (*key == Key::Escape && !input.repeat).then_some(Go::Back.into());
            }
            (Mode::Play, _) if command => {
                return (letter == Some('z')).then_some(Play::Undo.into());
            }
            (Mode::Editor | Mode::Typing, _) if command => {
                return self.editor_command(self.shortcut(input)?, mode);
            }
            (Mode::Typing, _) => return None,
            (Mode::Play | Mode::Editor, _) => {}
        }
        if let Some(edit) = editor_key(input, letter).filter(|_| mode == Mode::Editor) {
            return Some(edit.into());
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

    /// The letter, if this is a press of one with Ctrl.
    pub fn shortcut(&self, input: &KeyboardInput) -> Option<char> {
        // Windows reports AltGr, which types letters, as Ctrl and Alt.
        let is_alt = self.held.any_pressed([KeyCode::AltLeft, KeyCode::AltRight]);
        letter(input)
            .filter(|_| input.state.is_pressed() && self.held.any_pressed(COMMAND_KEYS) && !is_alt)
    }

    fn editor_command(&self, letter: char, mode: Mode) -> Option<Action> {
        Some(match (letter, self.held.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight])) {
            ('s', false) => Edit::Save.into(),
            ('s', true) => Edit::SaveAs.into(),
            ('o', _) => Go::OpenFile.into(),
            // A field has an undo of its own.
            _ if mode == Mode::Typing => return None,
            ('z', false) => Edit::Undo.into(),
            ('z' | 'y', _) => Edit::Redo.into(),
            _ => return None,
        })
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

fn editor_key(input: &KeyboardInput, letter: Option<char>) -> Option<Edit> {
    Some(match (&input.logical_key, letter) {
        (Key::Delete | Key::Backspace, _) => Edit::Remove,
        (_, Some('b')) => Edit::Tool(Tool::Paint(Shape::Brush)),
        (_, Some('l')) => Edit::Tool(Tool::Paint(Shape::Line)),
        (_, Some('r')) => Edit::Tool(Tool::Paint(Shape::Rectangle)),
        (_, Some('f')) => Edit::Tool(Tool::Paint(Shape::Fill)),
        (_, Some('m')) => Edit::Tool(Tool::Move),
        _ => Edit::Terrain(GLYPHS[SLOTS.iter().position(|&code| code == input.key_code)?].0),
    })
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
        (KeyS, 's'),
        (KeyO, 'o'),
        (KeyY, 'y'),
        (KeyB, 'b'),
        (KeyL, 'l'),
        (KeyM, 'm'),
    ];
    let printed =
        text.chars().next().filter(char::is_ascii).map(|letter| letter.to_ascii_lowercase());
    printed.or_else(|| {
        by_place.into_iter().find(|&(code, _)| code == input.key_code).map(|(_, letter)| letter)
    })
}
