//! The reminder of the controls, in the game's menu.

use bevy_egui::egui::Ui;

use crate::profile::{Command, Settings};
use crate::ui::game::Controls;
use crate::ui::widgets::layout::line;
use crate::ui::widgets::{Font, Metrics, Text, text};
use crate::ui::wording::key_label;
use crate::view::palette::{ROUTE, TEXT};

const GESTURES: [(&str, &str); 6] = [
    ("Tap", "preview the tower in hand"),
    ("Tap again", "build it"),
    ("Drag preview", "build a line"),
    ("Tap a tower", "upgrade or sell it"),
    ("Drag", "pan"),
    ("Pinch", "zoom"),
];

pub const TAKE_OVER: &str = "take over";
pub const WAVE_AND_HINT: &str = "send the next wave, hint";

const REPLAY_GESTURES: [(&str, &str); 4] = [
    ("Drag the timeline", "seek"),
    ("Tap a tower", "see what it has done"),
    ("Drag", "pan"),
    ("Pinch", "zoom"),
];

/// The height of the list of controls: about that of the buttons beside it.
const CONTROLS_HEIGHT: f32 = 296.0;
const MAX_LINE_HEIGHT: f32 = 50.0;

pub fn game_controls(
    settings: &Settings,
    is_touched: bool,
    is_own: bool,
    is_in_room: bool,
) -> Controls {
    let owned = |&(gesture, meaning): &(&str, &'static str)| (gesture.to_owned(), meaning);
    let mut controls = match (is_touched, is_own) {
        (true, true) => GESTURES.iter().map(owned).collect(),
        (true, false) => REPLAY_GESTURES.iter().map(owned).collect(),
        (false, _) => keys(settings, is_own),
    };
    if is_in_room && is_own && !is_touched {
        controls.push((key_label(settings, Command::Ping).to_owned(), "ping a place"));
    }
    controls
}

pub fn draw_controls(ui: &mut Ui, controls: Controls) {
    let metrics = Metrics::of(ui);
    let height = (CONTROLS_HEIGHT / controls.len() as f32).min(MAX_LINE_HEIGHT) - metrics.gap();
    for (control, meaning) in controls {
        line(ui, height, |ui| {
            Text::new(control, Font::FIGURE, ROUTE).min_width(metrics.pick(136.0, 120.0)).show(ui);
            text(ui, meaning, Font::BODY, TEXT);
        });
    }
}

fn keys(settings: &Settings, is_own: bool) -> Controls {
    use Command::*;
    let keys = |commands: &[Command]| {
        Vec::from_iter(commands.iter().map(|&command| key_label(settings, command))).join("  ")
    };
    let watching = vec![
        (keys(&[Left, Right]), "skip back, skip on"),
        (keys(&[Up, Down]), "previous wave, next wave"),
        (keys(&[Confirm]), TAKE_OVER),
        ("Click".to_owned(), "select a tower"),
        (keys(&[Pause]), "pause"),
    ];
    let playing = vec![
        (format!("1 – 9  {}", keys(&[PreviousTower, NextTower])), "pick a tower"),
        ("Shift+1 – 9".to_owned(), "pick one past the ninth"),
        (keys(&[Left, Up, Down, Right]), "move the cursor"),
        (format!("Click, {}", keys(&[Confirm])), "build or select"),
        ("Drag, Shift".to_owned(), "build a line"),
        ("Right-click, Esc".to_owned(), "put the tower down"),
        (keys(&[Upgrade, Fork]), "upgrade, second form"),
        (keys(&[Sell, Target, Turn]), "sell, target, turn"),
        ("Ctrl+Z, Ctrl+Y".to_owned(), "undo, redo"),
        (keys(&[SendWave, Hint]), WAVE_AND_HINT),
        (keys(&[Pause]), "pause, and keep building"),
    ];
    let either = vec![
        (keys(&[Faster, Slower]), "faster, slower"),
        (keys(&[Field, Heat]), "show the field, or damage"),
        (format!("Wheel, {}", keys(&[PanUp, PanLeft, PanDown, PanRight])), "zoom, pan"),
    ];
    [if is_own { playing } else { watching }, either].concat()
}
