//! The menu over a game.

use bevy::prelude::*;

use super::controls::{TAKE_OVER, draw_controls, game_controls};
use crate::platform::Gesture;
use crate::profile::Settings;
use crate::session::Activity;
use crate::storage::{Persisted, SavedGames};
use crate::ui::action::Action;
use crate::ui::game::{CurrentMode, GameChoice, GameMenu, HistoryRequest, LevelSource, SetAside};
use crate::ui::navigation::{AddDialog, Dialog, Navigate, Screen};
use crate::ui::schedule::{HandleInput, InputSet};
use crate::ui::together::CurrentRoom;
use crate::ui::widgets::layout::body;
use crate::ui::widgets::{Choice, Font, Gui, Text, choices_where, log};
use crate::ui::wording::shortened;
use crate::view::ActiveGame;
use crate::view::palette::{AMBER, QUIET, TEXT};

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
    mode: Res<CurrentMode>,
    set_aside: Res<SetAside>,
    (saves, settings): (Res<SavedGames>, Res<Persisted<Settings>>),
    room: Option<Res<CurrentRoom>>,
) {
    let (level, activity) = (active.game().level(), active.session.activity());
    let (is_own, is_in_room) = (activity != Activity::Watching, room.is_some());
    let is_touched: bool = gui.metrics.is_touched;
    let mut menu = GameMenu {
        title: if is_in_room { "Menu" } else { "Paused" },
        remark: match mode.source {
            LevelSource::Editor => "a playtest is not saved",
            _ if is_own && mode.is_saved() => "it saves itself",
            _ => "",
        },
        rows: match &room {
            Some(room) => rows_in_room(is_own, room.client.is_host()),
            None => rows(is_own, &mode.source, &set_aside),
        },
        controls: game_controls(&settings, is_touched, is_own, is_in_room),
        is_own,
        is_in_room,
        is_contested: room.as_ref().is_some_and(|room| room.client.is_contested()),
        is_touched,
        session: &active.session,
        settings: &settings,
    };
    if is_in_room || set_aside.forbids_take_over() {
        menu.controls.retain(|&(_, meaning)| meaning != TAKE_OVER);
    }
    mode.edit_menu(&mut menu);
    let GameMenu { mut title, remark, mut rows, controls, .. } = menu;
    let is_over = is_own && active.session.is_over();
    if is_over {
        title = "Game over";
        rows[0][0] = ("resume", "See the result", GameChoice::Send(Action::ShowResult));
    }
    let (remark, colour) = match saves.failure() {
        Some(_) => ("it cannot be saved just now", AMBER),
        None if activity == Activity::CatchingUp => ("it is still catching up", AMBER),
        None if is_in_room && !is_over && !active.session.clock().is_paused => {
            ("the game goes on", AMBER)
        }
        None => (remark, QUIET),
    };
    let between: &str = if remark.is_empty() { "" } else { " · " };
    let is_usable =
        |choice: GameChoice| activity != Activity::CatchingUp || !choice.needs_whole_history();
    gui.dialog("menu", 860.0, |ui| {
        body(ui, |ui| {
            ui.spacing_mut().item_spacing.x = gui.metrics.pick(28.0, 12.0);
            ui.columns(2, |columns| {
                let ui = &mut columns[0];
                ui.spacing_mut().item_spacing.x = gui.metrics.gap();
                Text::new(title, Font::TITLE, TEXT)
                    .line(shortened(&level.name) + between + remark, Font::BODY, colour)
                    .show(ui);
                ui.add_space(gui.metrics.gap());
                for row in &rows {
                    if let Some(choice) = choices_where(ui, row, "resume", is_usable) {
                        commands.trigger(choice);
                    }
                }
                log::gesture(ui, "link", Gesture::Copy);
                draw_controls(&mut columns[1], controls.clone());
            });
        });
    });
}

fn rows(
    is_own: bool,
    source: &LevelSource,
    set_aside: &SetAside,
) -> Vec<Vec<Choice<'static, GameChoice>>> {
    let mut first = vec![("resume", "Resume", GameChoice::Resume)];
    let mut replays = Vec::new();
    // Whoever opens an exported game can take it over.
    if !set_aside.is_showing_other() {
        replays.push(("export", "Export replay", GameChoice::History(HistoryRequest::Export)));
    }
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
    if matches!(source, LevelSource::File(_)) {
        replays.push(("link", "Copy link", GameChoice::Send(Action::CopyLink)));
    }
    let restart = if is_own { "Start again" } else { "Play this level" };
    let edit =
        if *source == LevelSource::Editor { "Back to the editor" } else { "Edit this level" };
    let mut second = vec![
        ("restart", restart, GameChoice::Restart),
        ("editor", edit, GameChoice::Send(Action::EditLevel)),
    ];
    if is_own {
        second.push(("together", "Play together", GameChoice::PlayTogether));
    }
    let mut rows = vec![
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
    ];
    rows.retain(|row| !row.is_empty());
    rows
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
