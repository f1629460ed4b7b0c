//! Turns the player's actions on the board into orders, and shows what the next one would do.

mod cursor;
mod orders;
mod pointer;
mod spectating;
mod state;

use std::time::Duration;

use bevy::prelude::*;

use super::action::{Action, PlayAction, ViewAction};
use super::game::SetAside;
use super::navigation::{Screen, Showing};
use super::notice::Notice;
use super::pointer::BoardAction;
use super::schedule::{HandleInput, InputSet};
use crate::profile::Settings;
use crate::session::{Activity, Session};
use crate::storage::Persisted;
use crate::ui::game::CurrentMode;
use crate::view::{ActiveGame, BoardCamera, FrameSet, GameChanged, Overlays};
use state::Target;

pub use state::PlayerInput;

const UNDO_WARNING_LASTS: Duration = Duration::from_secs(6);

pub fn plugin(app: &mut App) {
    app.init_resource::<PlayerInput>()
        .add_systems(HandleInput, perform.in_set(InputSet::Board))
        .add_systems(Update, (forget_old_game, show_intent).chain().in_set(FrameSet::Preview));
}

fn perform(
    mut actions: MessageMutator<Action>,
    mut input: ResMut<PlayerInput>,
    mut active: ResMut<ActiveGame>,
    mut camera: ResMut<BoardCamera>,
    (mut overlays, mut notice): (ResMut<Overlays>, ResMut<Notice>),
    (showing, set_aside, time): (Showing, Res<SetAside>, Res<Time<Real>>),
    (mode, mut warned_of_undo_at): (Option<Res<CurrentMode>>, Local<Option<Duration>>),
) {
    input.is_only_building = mode.is_some_and(|mode| mode.is_only_building());
    for action in actions.read() {
        let play: PlayAction = match *action {
            Action::Play(play) if showing.is_in_play() => play,
            Action::View(view) if showing.is_in_play() => {
                point(view, &mut input, &mut active.session, &mut camera, &mut notice);
                continue;
            }
            Action::View(view) => {
                input.pointer.follow(view);
                input.end_drag();
                continue;
            }
            _ => continue,
        };
        let is_idle = input.is_empty() || input.is_only_building && !input.is_dragging();
        if play == PlayAction::Escape && is_idle {
            *action = Action::OpenMenu;
            continue;
        }
        let activity = active.session.activity();
        let allowed = match activity {
            Activity::Playing => Some(play),
            Activity::CatchingUp | Activity::Watching => {
                spectating::as_spectator(play, &active.session)
            }
        };
        let Some(play) = allowed else {
            notice.tell(match activity {
                Activity::CatchingUp => "Wait until your game has caught up.",
                _ if set_aside.is_showing_other() => {
                    "This is the expert's game. Press My game to go back."
                }
                _ => "This is a replay. Take over to play on from here.",
            });
            continue;
        };
        if active.session.is_viewing_rival()
            && (spectating::is_for_own_board(play) || play == PlayAction::Ping)
        {
            notice.refuse("this is the other side's board");
            continue;
        }
        if play == PlayAction::TakeOver && set_aside.forbids_take_over() {
            notice.tell(if set_aside.is_showing_other() {
                "This is the expert's game, so it cannot be taken over."
            } else if active.game().level().is_arena() {
                "A match in a room cannot be rewound."
            } else {
                "The others are in this game too, so only the host can rewind it, from the result."
            });
            continue;
        }
        let is_warned =
            warned_of_undo_at.is_some_and(|then| time.elapsed() - then < UNDO_WARNING_LASTS);
        if play == PlayAction::Undo && !is_warned && active.session.would_undo_miss_challenge() {
            *warned_of_undo_at = Some(time.elapsed());
            notice.refuse(
                "that undo is a sale, and misses the challenge. Undo again to do it anyway",
            );
            continue;
        }
        input.suggestions = active.session.suggestions();
        match input.perform(play, &mut active, &mut camera, &mut overlays) {
            Err(refusal) => notice.refuse(refusal),
            Ok(())
                if matches!(
                    play,
                    PlayAction::Pick(_)
                        | PlayAction::TowerKey(_)
                        | PlayAction::ShiftedDigit(_)
                        | PlayAction::Browse(_)
                ) =>
            {
                notice.forget_refusal()
            }
            Ok(()) => {}
        }
        // In a slow frame, the next action should see what this one did, if that is known already.
        active.session.give_orders();
    }
    input.selected.take_if(|cell| active.game().tower_at(*cell).is_none());
    input.suggestions = active.session.suggestions();
    input.aiming &= input.selected.is_some();
    if input.is_only_building && input.tool.is_none() && active.session.is_playing() {
        input.tool = active.game().level().towers.first().copied();
    }
}

fn point(
    view: ViewAction,
    input: &mut PlayerInput,
    session: &mut Session,
    camera: &mut BoardCamera,
    notice: &mut Notice,
) {
    let Some(action) = input.pointer.apply(view, camera) else { return };
    input.suggestions = session.suggestions();
    match input.point(action, camera, session) {
        Err(refusal) => notice.refuse(refusal),
        Ok(()) if action == BoardAction::Release => notice.forget_refusal(),
        Ok(()) => {}
    }
    session.give_orders();
}

/// Seeking in a replay, or catching up with a room, keeps the selection and the tower in hand.
fn forget_old_game(
    mut changes: MessageReader<GameChanged>,
    mut input: ResMut<PlayerInput>,
    active: Res<ActiveGame>,
) {
    for &change in changes.read() {
        if change != GameChanged::Jumped
            || active.session.is_playing() && !active.session.is_shared()
        {
            *input = PlayerInput::default();
        }
    }
}

fn show_intent(
    input: Res<PlayerInput>,
    showing: Showing,
    camera: Res<BoardCamera>,
    settings: Res<Persisted<Settings>>,
    mut active: ResMut<ActiveGame>,
    mut overlays: ResMut<Overlays>,
) {
    let ActiveGame { session, route_preview, .. } = &mut *active;
    let game = session.simulation();
    let can_build = showing.is_in_play() && !session.is_over();
    route_preview.update(game, &if can_build { input.sites(&camera, game) } else { Vec::new() });

    let is_playing = showing.screen() == Screen::Playing;
    let hovered = input.hovered(&camera).filter(|_| can_build).map(Target::cell);
    *overlays = Overlays {
        selected: input.selected,
        aiming: input.aiming,
        hovered,
        pointed: input.indicated.or(hovered.filter(|_| input.tool.is_none())),
        ghosts: session.unbuilt_sites().collect(),
        changing: session.changing_towers().map(|tower| tower.area).collect(),
        suggestions: session.suggestions(),
        hinted_towers: session.rest_of_hint().collect(),
        hinted_route: session.hinted_route.clone(),
        heat: overlays.heat && is_playing,
        destination: if is_playing { overlays.destination } else { 0 },
        field: overlays.field && is_playing,
        is_in_play: is_playing,
        cursor: input.cursor,
        is_calm: settings.reduced_motion,
    };
}
