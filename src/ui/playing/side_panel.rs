//! The panel beside the board. Its tools stay at the bottom, and everything else scrolls.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::hint::{self, HintState};
use super::{build_menu, coming, inspector, itinerary, room_strip, undo_buttons};
use crate::grid::Cell;
use crate::level::Difficulty;
use crate::profile::{Command, Settings};
use crate::session::Session;
use crate::sim::Simulation;
use crate::source::capitalised;
use crate::storage::Persisted;
use crate::ui::action::{Action, PlayAction, ViewAction};
use crate::ui::player_input::PlayerInput;
use crate::ui::together::CurrentRoom;
use crate::ui::widgets::layout::{divider, grid, scroll_area};
use crate::ui::widgets::{Button, Edge, Font, Gui, Metrics, note, text};
use crate::ui::wording::with_key;
use crate::view::palette::{GOLD, QUIET, TEXT};
use crate::view::{ActiveGame, IdleTowers, Overlays};

/// Below this window height, a selected tower's controls go above the build menu, to stay in view.
const HEIGHT_FOR_BOTH: f32 = 520.0;

pub fn draw(
    mut commands: Commands,
    mut gui: ResMut<Gui>,
    (mut actions, mut indicated): (MessageWriter<Action>, Local<Option<Cell>>),
    (active, idle, hint_state): (Res<ActiveGame>, Res<IdleTowers>, Res<HintState>),
    (input, overlays): (Res<PlayerInput>, Res<Overlays>),
    settings: Res<Persisted<Settings>>,
    room: Option<Res<CurrentRoom>>,
) {
    let (game, metrics) = (active.game(), gui.metrics);
    let room = room.filter(|room| room.client.has_joined());
    let is_watching = !active.session.is_playing()
        || active.session.is_viewing_rival()
        || room.as_ref().is_some_and(|room| room.client.seat().is_none());
    let selected = overlays.selected.and_then(|cell| game.tower_at(cell));
    let is_inspector_first = selected.is_some() && gui.screen.height() < HEIGHT_FOR_BOTH;
    let inspector = inspector::Inspector {
        game,
        settings: &settings,
        is_aiming: overlays.aiming,
        is_idle: selected.is_some_and(|tower| idle.contains(tower.id)),
        is_watching,
        people: Some(&active.session.people).filter(|people| {
            room.is_some()
                || people
                    .players
                    .keys()
                    .filter(|&&player| active.session.is_in_view(player))
                    .count()
                    > 1
        }),
    };

    let mut stop = None;
    let mut sections = |ui: &mut Ui, actions: &mut MessageWriter<Action>| {
        if let Some(tower) = selected.filter(|_| is_inspector_first) {
            inspector.draw_built(ui, actions, tower);
            divider(ui);
        }
        if !is_watching {
            build_menu::draw(ui, actions, game, input.tool);
            if selected.is_none() && (input.tool.is_none() || !overlays.hinted_towers.is_empty()) {
                hint::draw(ui, actions, &hint_state, &active.session, &settings);
            }
            ui.add_space(metrics.gap());
        }
        let is_idle = selected.is_none() && input.tool.is_none();
        match (selected, input.tool) {
            (Some(tower), _) if !is_inspector_first => inspector.draw_built(ui, actions, tower),
            (None, Some(kind)) => inspector.draw_in_hand(ui, actions, kind),
            _ if is_idle && !metrics.is_compact => about_level(ui, game, is_watching),
            _ => {}
        }
        if is_idle && metrics.is_compact {
            // The top bar may have no room for the next wave, so the wave comes first here.
            coming::draw_list(ui, game);
            stop = itinerary::draw(ui, &active);
            divider(ui);
            about_level(ui, game, is_watching);
        } else {
            stop = itinerary::draw(ui, &active);
            coming::draw_list(ui, game);
        }
    };
    gui.dock("side", Edge::Right, Some(metrics.pick(248.0, 233.0)), |ui| {
        if let Some(room) = &room {
            room_strip::draw(ui, &mut commands, room, input.is_pinging, &settings);
        }
        let height: f32 = height_above_tools(ui);
        let scroll =
            scroll_area().id_salt(is_inspector_first).auto_shrink(false).max_height(height);
        scroll.show(ui, |ui| sections(ui, &mut actions));
        tools(ui, &mut actions, &active.session, &overlays, &settings);
    });
    if stop != *indicated {
        *indicated = stop;
        actions.write(PlayAction::Indicate(stop).into());
    }
}

fn about_level(ui: &mut Ui, game: &Simulation, is_watching: bool) {
    let (level, difficulty) = (game.level(), game.status().difficulty);
    text(ui, &level.name, Font::HEADING, TEXT);
    if difficulty != Difficulty::Normal {
        note(
            ui,
            format!(
                "On {}: creeps have {}% health.",
                capitalised(difficulty.name()),
                difficulty.health(game.rules())
            ),
        );
    }
    if !level.about.is_empty() {
        note(ui, &level.about);
    }
    if let Some(challenge) = level.challenge {
        let (state, colour) = if game.statistics().keep_to(challenge) {
            ("Challenge", GOLD)
        } else {
            ("Challenge missed", QUIET)
        };
        text(ui, format!("{state}: {challenge}."), Font::NOTE, colour);
    }
    note(
        ui,
        match is_watching {
            true => "Select a tower to see what it has done.",
            false => {
                "Pick a tower above to build it. Select one on the board to upgrade or sell it."
            }
        },
    );
}

pub fn height_above_tools(ui: &Ui) -> f32 {
    let metrics = Metrics::of(ui);
    ui.available_height() - metrics.button_height() - metrics.gap()
}

pub fn tools(
    ui: &mut Ui,
    actions: &mut MessageWriter<Action>,
    session: &Session,
    overlays: &Overlays,
    settings: &Settings,
) {
    let tip = |words: &str, command: Command| with_key(words, settings, command);
    let mut tools: Vec<(&str, bool, Action, String)> = vec![
        (
            "field",
            overlays.field,
            PlayAction::ToggleField.into(),
            tip("Show the flow field", Command::Field),
        ),
        (
            "heat",
            overlays.heat,
            PlayAction::ToggleHeat.into(),
            tip("Show where damage has been done", Command::Heat),
        ),
        ("fit", false, ViewAction::Fit.into(), tip("Fit the board to the window", Command::Fit)),
        ("menu", false, Action::OpenMenu, "Menu: rewind, settings and keys (Esc)".to_owned()),
    ];
    // Buttons for fingers need more room, and a pinch fits the board anyway.
    tools.retain(|&(icon, ..)| icon != "fit" || !Metrics::of(ui).fits_fingers());
    grid(ui, tools.len() + 2, tools.len() + 2, &mut |ui, index| match index {
        0 => undo_buttons::undo(ui, actions, session),
        1 => undo_buttons::redo(ui, actions, session),
        _ => {
            let (icon, is_lit, action, tip) = &tools[index - 2];
            if Button::new(*icon).lit(*is_lit).tip(tip).icon(ui) {
                actions.write(*action);
            }
        }
    });
}
