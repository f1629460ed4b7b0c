//! Lets the machine rest. While nothing moves, the game updates a few times a second, which is enough for
//! rooms, storage and music. Any input wakes it at once.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::egui::{Event, Modifiers};
use bevy_egui::{EguiInput, EguiPreUpdateSet};

use super::navigation::Screen;
use crate::platform::{Platform, Reply};
use crate::profile::Settings;
use crate::storage::Persisted;
use crate::view::{ActiveGame, DecorClock, FrameSet, PictureChanged, Redraw};

/// For this long after input or motion, the game keeps its full pace, since more is likely to follow.
const ALERT_SECONDS: f32 = 1.0;
const ALERT_WAIT: Duration = Duration::from_millis(16);
const RESTING_WAIT: Duration = Duration::from_millis(200);
/// After this long with no input, the player is taken to have walked away.
const AWAY_SECONDS: f32 = 30.0;

#[derive(Resource, Default)]
pub struct Attention {
    seconds_since_input: f32,
}

impl Attention {
    pub fn is_away(&self) -> bool {
        self.seconds_since_input > AWAY_SECONDS
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Attention>()
        .add_systems(
            PreUpdate,
            drop_repeated_modifiers
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(Update, (watch_window, move_decor).chain().in_set(FrameSet::Preview))
        .add_systems(Last, set_pace.run_if(resource_exists::<WinitSettings>));
}

/// `bevy_egui` reports the modifier keys in every frame, and egui answers any event by asking for another frame.
fn drop_repeated_modifiers(mut input: Single<&mut EguiInput>, mut known: Local<Modifiers>) {
    if let Some(&Event::ModifiersChanged(modifiers)) = input.events.last() {
        if input.events.len() == 1 && modifiers == *known {
            input.events.clear();
        }
        *known = modifiers;
    }
}

fn watch_window(
    (mut events, mut replies): (MessageReader<WindowEvent>, MessageReader<Reply>),
    mut changes: MessageWriter<PictureChanged>,
    mut attention: ResMut<Attention>,
    mut redraw: ResMut<Redraw>,
    time: Res<Time>,
) {
    attention.seconds_since_input += time.delta_secs();
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(_)
            | WindowEvent::KeyboardInput(_)
            | WindowEvent::MouseButtonInput(_)
            | WindowEvent::MouseWheel(_)
            | WindowEvent::TouchInput(_) => attention.seconds_since_input = 0.0,
            WindowEvent::WindowFocused(_)
            | WindowEvent::WindowMoved(_)
            | WindowEvent::WindowOccluded(_)
            | WindowEvent::WindowResized(_)
            | WindowEvent::WindowScaleFactorChanged(_) => _ = changes.write_default(),
            _ => {}
        }
    }
    for reply in replies.read() {
        match reply {
            Reply::Hidden => redraw.is_hidden = true,
            Reply::Shown => {
                redraw.is_hidden = false;
                attention.seconds_since_input = 0.0;
                changes.write_default();
            }
            _ => {}
        }
    }
}

/// Decoration moves while the game does. It would otherwise keep a still screen drawing, which in a browser also takes
/// the time that a search needs.
fn move_decor(
    mut clock: ResMut<DecorClock>,
    (active, screen): (Res<ActiveGame>, Res<State<Screen>>),
    (attention, settings): (Res<Attention>, Res<Persisted<Settings>>),
    time: Res<Time>,
) {
    let session = &active.session;
    let is_stopped =
        active.is_held || session.clock().is_paused || session.is_over() || session.has_ended();
    let is_deserted = attention.is_away() && active.game().creep_count() == 0;
    let is_being_edited =
        *screen == Screen::Editor && attention.seconds_since_input < ALERT_SECONDS;
    let can_move: bool = !settings.reduced_motion && !Platform::is_short_of_time();
    if can_move && (is_being_edited || !is_stopped && !is_deserted) {
        clock.advance(time.delta_secs());
    }
}

fn set_pace(
    mut winit: ResMut<WinitSettings>,
    mut seconds_still: Local<f32>,
    (redraw, attention, active): (Res<Redraw>, Res<Attention>, Res<ActiveGame>),
    time: Res<Time>,
) {
    let is_busy = redraw.is_moving() || active.session.seeking_to().is_some();
    *seconds_still = if is_busy { 0.0 } else { *seconds_still + time.delta_secs() };
    // Only presenting waits for the screen, so a frame that is not drawn must wait by the clock.
    let mode = if redraw.is_moving() || Platform::is_in_background() {
        UpdateMode::Continuous
    } else if seconds_still.min(attention.seconds_since_input) < ALERT_SECONDS {
        UpdateMode::reactive_low_power(ALERT_WAIT)
    } else {
        UpdateMode::reactive_low_power(RESTING_WAIT)
    };
    *winit = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
