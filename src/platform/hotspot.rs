//! The widgets that a page must answer by itself.
//!
//! Safari opens a file picker, writes to the clipboard or raises the keyboard only while it is handling a
//! click or a key. The game hears of the click a frame later, so it tells the page beforehand where such
//! widgets are. `web/site/gestures.js` is the other half.

use serde::Serialize;

/// What a page does when a widget is pressed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Gesture {
    PickFile,
    /// Claims the clipboard, for the text that the game is about to copy.
    Copy,
    /// On a touch screen, shows a field of the page's own, which holds `text` at first.
    Type {
        text: String,
        hint: String,
        max_letters: Option<usize>,
        contents: Contents,
    },
}

/// What a field holds, which decides the keyboard that it gets.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Contents {
    Line,
    Lines,
    Number,
    /// A phone's keypad for numbers has no minus.
    SignedNumber,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Hotspot {
    /// The left, top, right and bottom, in logical pixels.
    pub edges: [f32; 4],
    pub has_focus: bool,
    #[serde(flatten)]
    pub gesture: Gesture,
}
