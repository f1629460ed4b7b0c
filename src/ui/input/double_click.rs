//! The second half of a double click must not land on whatever the first half brought up.

use std::mem::{Discriminant, discriminant};

use bevy::prelude::*;
use bevy_egui::egui::{Event, Key, Pos2};

use crate::ui::flow::{Dialog, Flow, Screen};

/// For how long after the screen changes a repeated press is ignored.
const SECONDS: f32 = 0.4;
/// In points: how far a finger's second tap strays.
const SLOP: f32 = 24.0;

/// What decides where the buttons are: the screen, the dialog, and whether a replay is being watched.
type View = (Screen, Option<Discriminant<Dialog>>, bool);

#[derive(Clone, Copy)]
enum Press {
    At(Pos2),
    Enter,
}

#[derive(Resource, Default)]
pub(in crate::ui) struct DoubleClickGuard {
    view: View,
    last_press: Option<Press>,
    seconds_left: f32,
}

impl DoubleClickGuard {
    pub fn is_active(&self) -> bool {
        self.seconds_left > 0.0
    }

    /// Takes repeated presses out of `events`, and returns whether there were any.
    pub(super) fn filter(
        &mut self,
        events: &mut Vec<Event>,
        flow: &Flow,
        is_watching: bool,
        seconds: f32,
    ) -> bool {
        let view = (flow.screen, flow.dialog.as_ref().map(discriminant), is_watching);
        // A slow frame's presses may have been made at its very start, so its time counts only afterwards.
        let was_active = self.is_active();
        self.seconds_left = if view == self.view { self.seconds_left - seconds } else { SECONDS };
        self.view = view;
        let mut is_guarding = was_active || self.is_active();

        let before = events.len();
        events.retain(|event| {
            let press = match *event {
                Event::PointerButton { pos, pressed: true, .. } => Some(Press::At(pos)),
                Event::Key { key: Key::Enter, pressed: true, .. } => Some(Press::Enter),
                Event::Key { pressed: true, .. } => None,
                _ => return true,
            };
            let is_repeat = match (self.last_press, press) {
                (Some(Press::At(first)), Some(Press::At(second))) => first.distance(second) < SLOP,
                (Some(Press::Enter), Some(Press::Enter)) => true,
                _ => false,
            };
            if is_repeat && is_guarding {
                return false;
            }
            // Any other press shows that the player has seen the new screen.
            is_guarding = false;
            self.seconds_left = 0.0;
            self.last_press = press;
            true
        });
        events.len() < before
    }
}
