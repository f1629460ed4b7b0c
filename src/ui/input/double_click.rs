//! The second half of a double click must not land on whatever the first half brought up. Nor must a press that was
//! meant for the game land on a dialog that has just come up by itself.

use bevy::prelude::*;
use bevy_egui::EguiInput;
use bevy_egui::egui::{self, Event, Key, Pos2};

use crate::session::Activity;
use crate::ui::navigation::{OpenDialog, Screen, Showing};
use crate::view::ActiveGame;

/// For how long after the screen changes a repeated press is ignored.
const SECONDS: f32 = 0.4;
/// For how long after a dialog comes up by itself every press is ignored.
const SECONDS_TO_NOTICE: f32 = 0.8;
/// How far a second click or tap may be from the first, in points.
const SLOP: f32 = 24.0;

/// What decides where the buttons are: the screen, the dialog, and the game's mode.
type View = (Screen, OpenDialog, Activity);

#[derive(Clone, Copy)]
enum Press {
    At(Pos2),
    Enter,
}

#[derive(Resource, Default)]
pub struct DoubleClickGuard {
    view: View,
    last_press: Option<Press>,
    seconds_left: f32,
    seconds_to_notice: f32,
    has_ignored_a_press: bool,
}

impl DoubleClickGuard {
    pub fn is_active(&self) -> bool {
        self.seconds_left > 0.0 || self.seconds_to_notice > 0.0
    }

    /// Whether a press of this frame was the second of a double click.
    pub const fn has_ignored_a_press(&self) -> bool {
        self.has_ignored_a_press
    }

    /// Whether a press on a widget in this place might be ignored now.
    pub fn would_ignore(&self, place: egui::Rect) -> bool {
        let is_near = match self.last_press {
            Some(Press::At(first)) => place.distance_to_pos(first) < SLOP,
            Some(Press::Enter) => true,
            None => false,
        };
        self.seconds_to_notice > 0.0 || self.seconds_left > 0.0 && is_near
    }

    fn is_repeat(&self, press: Option<Press>) -> bool {
        match (self.last_press, press) {
            (Some(Press::At(first)), Some(Press::At(second))) => first.distance(second) < SLOP,
            (Some(Press::Enter), Some(Press::Enter)) => true,
            _ => false,
        }
    }
}

/// A system to run on opening a dialog that the player has not asked for.
pub fn ignore_stray_presses(mut guard: ResMut<DoubleClickGuard>) {
    guard.seconds_to_notice = SECONDS_TO_NOTICE;
}

/// A system to run when a button is pressed that stays in its place, and that nobody means to press twice at once.
pub fn ignore_second_click(mut guard: ResMut<DoubleClickGuard>) {
    guard.seconds_left = SECONDS;
}

/// Takes repeated presses out of egui's input.
pub(super) fn filter(
    mut guard: ResMut<DoubleClickGuard>,
    mut egui_input: Single<&mut EguiInput>,
    showing: Showing,
    active: Res<ActiveGame>,
    time: Res<Time<Real>>,
) {
    let view = (showing.screen(), showing.dialog(), active.session.activity());
    let is_new_view = view != guard.view || showing.is_about_to_change();
    // A slow frame's presses may date from its start, so subtract the frame's time only after this test.
    let mut is_guarding = guard.is_active() || is_new_view;
    guard.seconds_left = if is_new_view { SECONDS } else { guard.seconds_left - time.delta_secs() };
    let is_unnoticed = guard.seconds_to_notice > 0.0;
    guard.seconds_to_notice -= time.delta_secs();
    guard.view = view;
    guard.has_ignored_a_press = false;

    egui_input.events.retain(|event| {
        let press = match *event {
            Event::PointerButton { pos, pressed: true, .. } => Some(Press::At(pos)),
            Event::Key { key: Key::Enter, pressed: true, .. } => Some(Press::Enter),
            Event::Key { pressed: true, .. } => None,
            _ => return true,
        };
        if is_unnoticed || is_guarding && guard.is_repeat(press) {
            guard.has_ignored_a_press = true;
            return false;
        }
        // Any other press shows that the player has seen the new screen.
        is_guarding = false;
        guard.seconds_left = 0.0;
        guard.last_press = press;
        true
    });
}
