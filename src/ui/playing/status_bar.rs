//! A line on what is going on, or on what to do next.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::boss_bars;
use super::hint::HintState;
use crate::profile::{Command, Settings};
use crate::session::{Activity, Site};
use crate::storage::Persisted;
use crate::ui::game::{CurrentMode, LevelSource, SetAside};
use crate::ui::notice::Notice;
use crate::ui::player_input::PlayerInput;
use crate::ui::together::CurrentRoom;
use crate::ui::widgets::layout::{rest, row, scroll_area};
use crate::ui::widgets::{Edge, Font, Gui, pictures, text};
use crate::ui::wording::key_label;
use crate::view::palette::{ALLOWED, AMBER, CREEP, GOLD, QUIET, ROUTE, TEXT};
use crate::view::{ActiveGame, BoardCamera, Bosses, Overlays};

/// A narrower bar has two lines. The bar's height never depends on its text, or the board would jump.
const WIDTH_FOR_ONE_LINE: f32 = 940.0;

pub(super) fn draw(
    mut gui: ResMut<Gui>,
    (active, bosses): (Res<ActiveGame>, Res<Bosses>),
    (mode, set_aside): (Res<CurrentMode>, Res<SetAside>),
    (overlays, hint_state): (Res<Overlays>, Res<HintState>),
    (input, camera): (Res<PlayerInput>, Res<BoardCamera>),
    (notice, room): (Res<Notice>, Option<Res<CurrentRoom>>),
    settings: Res<Persisted<Settings>>,
) {
    let metrics = gui.metrics;
    let is_one_line = gui.room.width() > WIDTH_FOR_ONE_LINE && !metrics.is_compact;
    let before_route = if let Some(goal) = mode.goal() {
        goal
    } else if metrics.is_compact {
        format!("score {}", active.game().status().score)
    } else if mode.source == LevelSource::Editor && room.is_none() {
        "F2: back to the editor".to_owned()
    } else {
        format!("{}: pause · Esc: menu", key_label(&settings, Command::Pause))
    };
    let between = if is_one_line { " · " } else { "\n" };
    let route = format!("route {:.1}", active.route_preview.routes().shortest());
    let aside = if bosses.is_empty() || !is_one_line {
        format!("{before_route}{between}{route}")
    } else {
        route
    };
    let (colour, words) = match notice.refusal_notice() {
        _ if input.is_abandoning(&camera) => {
            (AMBER, "Let go here, and nothing is built.".to_owned())
        }
        Some(refusal_notice) => {
            (if refusal_notice.is_partial { AMBER } else { CREEP }, refusal_notice.words.clone())
        }
        None if set_aside.is_showing_other() => (
            ROUTE,
            "The expert's game. Drag along the timeline, or press My game to go back.".to_owned(),
        ),
        None if room.is_some() && active.session.activity() == Activity::Watching => {
            (ROUTE, "A replay. Drag along the timeline, or press My game to go back.".to_owned())
        }
        None if room.as_ref().is_some_and(|room| !room.client.is_host())
            && active.session.is_over() =>
        {
            (ROUTE, "The game is over. The host picks what to play next.".to_owned())
        }
        None if room.is_some() && active.session.is_over() && active.game().level().is_arena() => {
            (ROUTE, "The match is over. You can start a rematch from the result.".to_owned())
        }
        None if input.is_pinging => (ALLOWED, "Pick the place to show the others.".to_owned()),
        None if active.session.is_playing() && active.session.is_viewing_rival() => {
            (ROUTE, "This is their board. Press the small one to go back to yours.".to_owned())
        }
        None if room.as_ref().is_some_and(|room| {
            room.client.match_state().is_some() && room.client.seat().is_none()
        }) =>
        {
            (ROUTE, "You are watching. Press the small board to look at the other side.".to_owned())
        }
        None if room
            .is_some_and(|room| room.client.has_joined() && room.client.seat().is_none()) =>
        {
            (ROUTE, "You are watching. When a player leaves, you get their place.".to_owned())
        }
        None if let Some(line) = hint_state.line().filter(|_| !overlays.aiming) => {
            (GOLD, line.to_owned())
        }
        None => message(&active, &mode, &overlays, &input, &settings, metrics.is_touched),
    };
    let height = if is_one_line { 19.0 } else { metrics.pick(31.0, 26.0) };
    gui.dock("status", Edge::Bottom, Some(height), |ui| {
        scroll_area().show(ui, |ui| {
            row(ui, height, |ui| {
                text(ui, aside, Font::SMALL, QUIET);
                boss_bars::draw(ui, &bosses, active.game().rules());
                rest(ui, |ui| {
                    pictures::dot(ui, colour);
                    text(ui, words, Font::Plain(metrics.pick(13.0, 11.5)), TEXT);
                });
            });
        });
    });
}

fn message(
    active: &ActiveGame,
    mode: &CurrentMode,
    overlays: &Overlays,
    input: &PlayerInput,
    settings: &Settings,
    touch: bool,
) -> (Color32, String) {
    let (session, game) = (&active.session, active.game());
    let (colour, words) = if overlays.heat {
        (AMBER, "The larger and brighter the mark, the more damage creeps have taken there.")
    } else if session.activity() == Activity::CatchingUp {
        (ROUTE, "Your game is being played up to where you left it.")
    } else if session.activity() == Activity::Watching && touch {
        (ROUTE, "A replay. Drag along the timeline, or take over and play on.")
    } else if session.activity() == Activity::Watching {
        let [left, right, up, down] = [Command::Left, Command::Right, Command::Up, Command::Down]
            .map(|command| key_label(settings, command));
        return (
            ROUTE,
            format!(
                "A replay. {left} {right} skip, {up} {down} go by waves, and {} takes over.",
                key_label(settings, Command::Confirm)
            ),
        );
    } else if session.is_over() {
        (ROUTE, "The game is over. You can rewind it from the result.")
    } else if overlays.aiming {
        (ALLOWED, "Pick the spot to throw at: open ground or a pit, inside the ring.")
    } else if game.waiting_builds().next().is_some() {
        (AMBER, "That build waits until the creeps have passed.")
    } else if mode.is_only_building() && overlays.cursor.is_none() {
        let words = if touch {
            "Tap to preview a wall, and again to build it. Tap a wall to take it back."
        } else {
            "Click to build a wall, or drag for a line. Click a wall to take it back."
        };
        (ALLOWED, words)
    } else if session.clock().is_paused {
        (ROUTE, "Paused. You can still build; word spreads when time runs again.")
    } else if game.fields().is_repairing() {
        (AMBER, "Word is spreading: creeps in the amber cells still follow the old route.")
    } else if overlays.cursor.is_some() {
        let then = if input.tool.is_some() {
            "builds. Hold Shift to draw a line first"
        } else {
            "selects a tower. A digit picks one to build"
        };
        return (ALLOWED, format!("{} {then}.", key_label(settings, Command::Confirm)));
    } else if input.tool.is_some() && touch {
        (ALLOWED, "Tap to preview, and tap the preview to build. Drag from it for a line.")
    } else if let Some(site) =
        overlays.suggestions.iter().find(|site| input.tool.is_none_or(|kind| kind == site.kind))
    {
        let is_mixed = overlays.suggestions.iter().any(|other| other.kind != site.kind);
        let name =
            if is_mixed && input.tool.is_none() { "tower" } else { &game.rules()[site.kind].name };
        let steps = &active.route_preview.routes().steps;
        let is_across = |site: &Site| steps.iter().any(|step| site.area.contains(step.to));
        let verb = if touch { "Tap" } else { "Click" };
        let words = if !game.rules()[site.kind].belt && overlays.suggestions.iter().any(is_across) {
            format!(
                "{verb} an outline to build its {name}. Build right across the route: creeps go round."
            )
        } else {
            format!("{verb} an outline to build its {name}, or build where you like.")
        };
        return (ALLOWED, words);
    } else if let Some(rules) =
        input.tool.map(|kind| &game.rules()[kind]).filter(|rules| rules.faces())
    {
        let how = if rules.belt {
            "Click to lay one, or drag the way that they should run"
        } else {
            "Click to build"
        };
        return (ALLOWED, format!("{how}. {} turns it.", key_label(settings, Command::Turn)));
    } else if input.tool.is_some() {
        (ALLOWED, "Click to build, or drag for a line. Right-click puts the tower down.")
    } else {
        (ROUTE, mode.idle_hint(game))
    };
    (colour, words.to_owned())
}
