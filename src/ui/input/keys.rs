//! Hotkeys. Letters go by what is printed on the key; digits go by position, so they need no Shift.
//! A bound sign in the row of digits, such as the `-` of a French keyboard, does what it is bound to.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use crate::editor::{Shape, Tool, Transform};
use crate::level::GLYPHS;
use crate::profile::{Command, Layout, Settings};
use crate::session::TimeRequest;
use crate::ui::action::{Action, EditAction, HintAction, PlayAction, ViewAction};

pub const SLOTS: [KeyCode; 9] = {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};
const SHIFT_KEYS: [KeyCode; 2] = [KeyCode::ShiftLeft, KeyCode::ShiftRight];
const COMMAND_KEYS: [KeyCode; 4] =
    [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];
/// In logical pixels a second.
const PAN_SPEED: f32 = 800.0;

/// What the keys are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Focus {
    Menu,
    Play,
    Editor,
    /// Typing into one of the editor's fields.
    Typing,
}

#[derive(Default)]
pub(super) struct Keyboard {
    held: ButtonInput<KeyCode>,
    /// The keys that are down and drag the board, each with its direction.
    panning: Vec<(KeyCode, Vec2)>,
}

impl Keyboard {
    pub fn key(
        &mut self,
        input: &KeyboardInput,
        focus: Focus,
        board: Rect,
        settings: &Settings,
    ) -> Option<Action> {
        self.panning.retain(|&(code, _)| code != input.key_code);
        if !input.state.is_pressed() {
            self.held.release(input.key_code);
            return None;
        }
        self.held.press(input.key_code);
        let (letter, command) = (letter(input), self.held.any_pressed(COMMAND_KEYS));
        match (focus, &input.logical_key) {
            (_, Key::F2) => return (!input.repeat).then_some(Action::SwitchEditor),
            (Focus::Menu, key) => {
                return (*key == Key::Escape && !input.repeat).then_some(Action::Back);
            }
            (Focus::Play, _) if command => {
                return match (letter?, self.held.any_pressed(SHIFT_KEYS)) {
                    ('z', false) => Some(PlayAction::Undo.into()),
                    ('z' | 'y', _) => Some(PlayAction::Redo.into()),
                    _ => None,
                };
            }
            (Focus::Editor | Focus::Typing, _) if command => {
                return self.editor_command(self.shortcut(input)?, focus);
            }
            (Focus::Typing, _) => return None,
            (Focus::Play | Focus::Editor, _) => {}
        }
        if let Some(edit) = editor_key(input, letter).filter(|_| focus == Focus::Editor) {
            return Some(edit.into());
        }
        let is_fresh = !input.repeat && !self.held.pressed(KeyCode::AltLeft);
        let command = key_name(input).and_then(|name| settings.command(&name));
        let is_shifted = self.held.any_pressed(SHIFT_KEYS);
        if let Some(slot) = slot_of(input).filter(|_| command.is_none() || is_shifted) {
            let play = match (is_shifted, is_digit(input)) {
                (false, _) => PlayAction::TowerKey(slot),
                (true, false) => PlayAction::TowerKey(slot + SLOTS.len()),
                (true, true) => PlayAction::ShiftedDigit(slot),
            };
            return is_fresh.then_some(play.into());
        } else if input.logical_key == Key::Escape {
            return is_fresh.then_some(PlayAction::Escape.into());
        }
        let step = |by: IVec2| PlayAction::Step { by, drags: is_shifted };
        let mut pan = |towards: Vec2| -> Option<PlayAction> {
            self.panning.push((input.key_code, -towards));
            None
        };
        let zoom = |factor: f32| Some(ViewAction::Zoom { factor, around: board.center() }.into());
        let play = match (command?, focus == Focus::Editor) {
            (Command::PanUp, _) | (Command::Up, true) => pan(Vec2::NEG_Y)?,
            (Command::PanDown, _) | (Command::Down, true) => pan(Vec2::Y)?,
            (Command::PanLeft, _) | (Command::Left, true) => pan(Vec2::NEG_X)?,
            (Command::PanRight, _) | (Command::Right, true) => pan(Vec2::X)?,
            (Command::Up, _) => step(IVec2::NEG_Y),
            (Command::Down, _) => step(IVec2::Y),
            (Command::Left, _) => step(IVec2::NEG_X),
            (Command::Right, _) => step(IVec2::X),
            (Command::ZoomIn, _) => return zoom(1.25),
            (Command::ZoomOut, _) => return zoom(0.8),
            _ if !is_fresh => return None,
            (Command::Performance, _) => return Some(Action::TogglePerformance),
            (Command::Confirm, _) => PlayAction::Confirm,
            (Command::PreviousTower, _) => PlayAction::Browse(-1),
            (Command::NextTower, _) => PlayAction::Browse(1),
            (Command::Upgrade, _) => PlayAction::Upgrade,
            (Command::Fork, _) => PlayAction::Fork,
            (Command::Sell, _) => PlayAction::Sell,
            (Command::Target, _) => PlayAction::NextTargeting,
            (Command::Turn, _) => PlayAction::Turn,
            (Command::SendWave, _) => PlayAction::SendWave,
            (Command::Pause, _) => PlayAction::Time(TimeRequest::TogglePause),
            (Command::Faster, _) => PlayAction::Time(TimeRequest::Faster),
            (Command::Slower, _) => PlayAction::Time(TimeRequest::Slower),
            (Command::Field, _) => PlayAction::ToggleField,
            (Command::Heat, _) => PlayAction::ToggleHeat,
            (Command::SwapBoards, _) => PlayAction::SwapBoards,
            (Command::Ping, _) => PlayAction::Ping,
            (Command::Hint, _) => return Some(Action::Hint(HintAction::Next)),
            (Command::Fit, _) => return Some(ViewAction::Fit.into()),
            (Command::LessRepair, _) => PlayAction::ScaleRepair { up: false },
            (Command::MoreRepair, _) => PlayAction::ScaleRepair { up: true },
        };
        Some(play.into())
    }

    /// The letter, if `input` is a press of a letter with Ctrl.
    pub fn shortcut(&self, input: &KeyboardInput) -> Option<char> {
        // Windows reports AltGr, which types letters, as Ctrl and Alt.
        let is_alt = self.held.any_pressed([KeyCode::AltLeft, KeyCode::AltRight]);
        letter(input)
            .filter(|_| input.state.is_pressed() && self.held.any_pressed(COMMAND_KEYS) && !is_alt)
    }

    fn editor_command(&self, letter: char, focus: Focus) -> Option<Action> {
        Some(match (letter, self.held.any_pressed(SHIFT_KEYS)) {
            ('s', false) => EditAction::Save.into(),
            ('s', true) => EditAction::SaveAs.into(),
            ('o', _) => Action::OpenFile,
            // A text field has its own undo.
            _ if focus == Focus::Typing => return None,
            ('a', _) => EditAction::SelectAll.into(),
            ('c', _) => EditAction::Copy.into(),
            ('x', _) => EditAction::Cut.into(),
            ('v', _) => EditAction::Tool(Tool::Paste).into(),
            ('z', false) => EditAction::Undo.into(),
            ('z' | 'y', _) => EditAction::Redo.into(),
            _ => return None,
        })
    }

    /// How far the held keys drag the board in `seconds`.
    pub fn pan(&self, seconds: f32) -> Option<Vec2> {
        let direction: Vec2 = self.panning.iter().map(|(_, direction)| direction).sum();
        (direction != Vec2::ZERO && !self.held.any_pressed(COMMAND_KEYS))
            .then(|| direction * PAN_SPEED * seconds)
    }
}

fn editor_key(input: &KeyboardInput, letter: Option<char>) -> Option<EditAction> {
    Some(match (&input.logical_key, letter) {
        (Key::Delete | Key::Backspace, _) => EditAction::Remove,
        (_, Some('b')) => EditAction::Tool(Tool::Paint(Shape::Brush)),
        (_, Some('l')) => EditAction::Tool(Tool::Paint(Shape::Line)),
        (_, Some('r')) => EditAction::Tool(Tool::Paint(Shape::Rectangle)),
        (_, Some('f')) => EditAction::Tool(Tool::Paint(Shape::Fill)),
        (_, Some('e')) => EditAction::Tool(Tool::Select),
        (_, Some('x')) => EditAction::Transform(Transform::Mirror),
        (_, Some('y')) => EditAction::Transform(Transform::Flip),
        (_, Some('o')) => EditAction::Transform(Transform::Rotate),
        (_, Some('t')) => EditAction::ToggleText,
        (_, Some('m')) => EditAction::Tool(Tool::Move),
        _ => EditAction::Terrain(GLYPHS[slot_of(input)?].0),
    })
}

/// The key's place in the row of digits.
fn slot_of(input: &KeyboardInput) -> Option<usize> {
    SLOTS.iter().position(|&code| code == input.key_code)
}

fn is_digit(input: &KeyboardInput) -> bool {
    letter(input).is_some_and(|letter| letter.is_ascii_digit())
}

/// The keyboard's layout, if this key tells it. winit has no way to ask.
pub(super) fn layout_of(input: &KeyboardInput) -> Option<Layout> {
    match (input.key_code, letter(input)?) {
        (KeyCode::KeyW, 'z')
        | (KeyCode::KeyA, 'q')
        | (KeyCode::KeyQ, 'a')
        | (KeyCode::KeyZ, 'w') => Some(Layout::Azerty),
        (KeyCode::KeyW | KeyCode::KeyA | KeyCode::KeyQ, _) => Some(Layout::Qwerty),
        _ => None,
    }
}

/// A key's name in the settings, if the key can be bound.
pub(super) fn key_name(input: &KeyboardInput) -> Option<String> {
    match &input.logical_key {
        // Only the signs that are bound from the start are taken from the row of digits.
        Key::Character(text) if slot_of(input).is_some() && text != "-" && text != "+" => None,
        Key::Escape
        | Key::F2
        | Key::Shift
        | Key::Control
        | Key::Alt
        | Key::AltGraph
        | Key::Super
        | Key::Meta
        | Key::Dead(_)
        | Key::Unidentified(_) => None,
        Key::Character(text) if text == " " => Some("Space".to_owned()),
        Key::Character(text) => Some(
            letter(input)
                .map_or_else(|| text.to_uppercase(), |letter| letter.to_uppercase().collect()),
        ),
        named => Some(format!("{named:?}")),
    }
}

/// The key's letter. On a keyboard without Latin letters, the letter in that place on a US keyboard.
fn letter(input: &KeyboardInput) -> Option<char> {
    let Key::Character(text) = &input.logical_key else { return None };
    let by_place = || format!("{:?}", input.key_code).strip_prefix("Key")?.chars().next();
    text.chars()
        .next()
        .filter(char::is_ascii)
        .or_else(by_place)
        .map(|letter| letter.to_ascii_lowercase())
}
