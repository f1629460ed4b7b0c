//! The menu over a game, with a reminder of the controls.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::game_choices::GameChoice;
use crate::session::{Command, Settings};
use crate::storage::{Persisted, SavedGames};
use crate::ui::action::Action;
use crate::ui::game::{HistoryRequest, Origin, STRESS_SCENES, SetAside};
use crate::ui::navigation::{AddDialog, Dialog, Navigate, Screen};
use crate::ui::schedule::{HandleInput, InputSet};
use crate::ui::together::CurrentRoom;
use crate::ui::widgets::layout::{body, line};
use crate::ui::widgets::{Choice, Font, Gui, Metrics, Text, choices, text};
use crate::ui::wording::{key_label, shortened};
use crate::view::ActiveGame;
use crate::view::palette::{AMBER, QUIET, ROUTE, TEXT};

const GESTURES: [(&str, &str); 6] = [
    ("Tap", "preview the tower in hand"),
    ("Tap again", "build it"),
    ("Drag preview", "build a line"),
    ("Tap a tower", "upgrade or sell it"),
    ("Drag", "pan"),
    ("Pinch", "zoom"),
];

const TAKE_OVER: &str = "take over";

const REPLAY_GESTURES: [(&str, &str); 4] = [
    ("Drag the timeline", "seek"),
    ("Tap a tower", "see what it has done"),
    ("Drag", "pan"),
    ("Pinch", "zoom"),
];

/// The height of the list of controls: about that of the buttons beside it.
const CONTROLS_HEIGHT: f32 = 296.0;

#[derive(Resource)]
struct Menu;

impl Dialog for Menu {
    const IS_RETURNED_TO: bool = true;
}

pub fn plugin(app: &mut App) {
    app.add_dialog::<Menu, _>(draw).add_systems(HandleInput, open.in_set(InputSet::Respond));
}

fn open(mut commands: Commands, mut actions: MessageReader<Action>, screen: Res<State<Screen>>) {
    for _ in
        actions.read().filter(|&&action| action == Action::OpenMenu && *screen == Screen::Playing)
    {
        commands.open_dialog(Menu);
    }
}

fn draw(
    mut commands: Commands,
    gui: Res<Gui>,
    active: Res<ActiveGame>,
    origin: Res<Origin>,
    set_aside: Res<SetAside>,
    (saves, settings): (Res<SavedGames>, Res<Persisted<Settings>>),
    room: Option<Res<CurrentRoom>>,
) {
    let (level, is_own) = (active.game().level(), !active.session.is_watching());
    let mut rows = match &room {
        Some(room) => rows_in_room(is_own, room.client.is_host()),
        None => rows(is_own, &origin, &set_aside),
    };
    let is_over = is_own && active.session.is_over();
    if is_over {
        rows[0][0] = ("resume", "See the result", GameChoice::Send(Action::ShowResult));
    }
    // The bar under the board has the stress scenes too, but the keyboard cannot reach that bar.
    if level.sandbox && room.is_none() && !gui.metrics.is_touched {
        rows.push(
            STRESS_SCENES.map(|(creeps, label)| (label, label, GameChoice::Stress(creeps))).into(),
        );
    }
    let (saved, colour) = match saves.failure() {
        Some(_) => (" · it cannot be saved just now", AMBER),
        None if room.is_some() && !is_over && !active.session.is_paused() => {
            (" · the game goes on", AMBER)
        }
        None if is_own && origin.is_saved() => (" · it saves itself", QUIET),
        None => ("", QUIET),
    };
    let title = match (is_over, room.is_some()) {
        (true, _) => "Game over",
        (false, true) => "Menu",
        (false, false) => "Paused",
    };
    gui.dialog("menu", 800.0, |ui| {
        body(ui, |ui| {
            ui.spacing_mut().item_spacing.x = gui.metrics.pick(28.0, 12.0);
            ui.columns(2, |columns| {
                let ui = &mut columns[0];
                ui.spacing_mut().item_spacing.x = gui.metrics.gap();
                Text::new(title, Font::TITLE, TEXT)
                    .line(shortened(&level.name) + saved, Font::BODY, colour)
                    .show(ui);
                ui.add_space(gui.metrics.gap());
                for row in &rows {
                    if let Some(choice) = choices(ui, row, "resume") {
                        commands.trigger(choice);
                    }
                }
                controls(&mut columns[1], &settings, is_own, room.is_some());
            });
        });
    });
}

fn rows(
    is_own: bool,
    origin: &Origin,
    set_aside: &SetAside,
) -> Vec<Vec<Choice<'static, GameChoice>>> {
    let mut first = vec![("resume", "Resume", GameChoice::Resume)];
    let mut replays =
        vec![("export", "Export replay", GameChoice::History(HistoryRequest::Export))];
    if is_own {
        first.push(("rewind", "Rewind", GameChoice::Rewind));
        replays.push(("watch", "Watch replay", GameChoice::History(HistoryRequest::Watch)));
    }
    if set_aside.has_own_game() {
        first.push((
            "back to my game",
            "Back to my game",
            GameChoice::History(HistoryRequest::StopWatching),
        ));
    }
    if matches!(origin, Origin::File(_)) {
        replays.push(("link", "Copy link", GameChoice::Send(Action::CopyLink)));
    }
    let restart = if is_own { "Start again" } else { "Play this level" };
    let edit = if *origin == Origin::Playtest { "Back to the editor" } else { "Edit this level" };
    let mut second = vec![
        ("restart", restart, GameChoice::Restart),
        ("editor", edit, GameChoice::Send(Action::EditLevel)),
    ];
    if is_own {
        second.push(("together", "Play together", GameChoice::PlayTogether));
    }
    vec![
        first,
        second,
        replays,
        vec![
            ("reference", "Reference", GameChoice::Reference),
            ("settings", "Settings", GameChoice::Settings),
        ],
        vec![
            ("levels", "Choose a level", GameChoice::Leave(Screen::Levels)),
            ("title", "Title screen", GameChoice::Leave(Screen::Title)),
        ],
    ]
}

fn rows_in_room(is_own: bool, is_host: bool) -> Vec<Vec<Choice<'static, GameChoice>>> {
    let mut rows = vec![vec![
        ("resume", "Back to the game", GameChoice::Resume),
        ("room", "Room and link", GameChoice::Room),
    ]];
    if is_host && is_own {
        rows.push(vec![
            ("rewind", "Rewind", GameChoice::Rewind),
            ("restart", "Start again", GameChoice::Restart),
            ("levels", "Pick a level", GameChoice::PickLevel),
        ]);
    }
    rows.extend([
        vec![("export", "Export replay", GameChoice::History(HistoryRequest::Export))],
        vec![
            ("reference", "Reference", GameChoice::Reference),
            ("settings", "Settings", GameChoice::Settings),
        ],
        vec![("title", "Leave for the title screen", GameChoice::Leave(Screen::Title))],
    ]);
    rows
}

fn controls(ui: &mut Ui, settings: &Settings, is_own: bool, is_in_room: bool) {
    let metrics = Metrics::of(ui);
    let owned = |&(gesture, meaning): &(&str, &'static str)| (gesture.to_owned(), meaning);
    let mut controls = match (metrics.is_touched, is_own) {
        (true, true) => GESTURES.iter().map(owned).collect(),
        (true, false) => REPLAY_GESTURES.iter().map(owned).collect(),
        (false, _) => keys(settings, is_own),
    };
    controls.retain(|&(_, meaning)| !(is_in_room && meaning == TAKE_OVER));
    if is_in_room && is_own && !metrics.is_touched {
        controls.push((key_label(settings, Command::Ping).to_owned(), "ping a place"));
    }
    let height = CONTROLS_HEIGHT / controls.len() as f32 - metrics.gap();
    for (control, meaning) in controls {
        line(ui, height, |ui| {
            Text::new(control, Font::FIGURE, ROUTE).min_width(metrics.pick(136.0, 120.0)).show(ui);
            text(ui, meaning, Font::BODY, TEXT);
        });
    }
}

fn keys(settings: &Settings, is_own: bool) -> Vec<(String, &'static str)> {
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
        (keys(&[Upgrade, Sell, Target, Turn]), "upgrade, sell, target, turn"),
        ("Ctrl+Z".to_owned(), "undo"),
        (keys(&[SendWave]), "send the next wave"),
        (keys(&[Pause]), "pause, and keep building"),
    ];
    let either = vec![
        (keys(&[Faster, Slower]), "faster, slower"),
        (keys(&[Field, Heat]), "show the field, or damage"),
        (format!("Wheel, {}", keys(&[PanUp, PanLeft, PanDown, PanRight])), "zoom, pan"),
    ];
    [if is_own { playing } else { watching }, either].concat()
}
