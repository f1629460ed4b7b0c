//! The game that is on screen, and the system that runs its ticks.

use std::time::Duration;

use bevy::prelude::*;

use super::frame::FrameSet;
use crate::script::Route;
use crate::session::{RoutePreview, Session, Verdict};
use crate::sim::{Event, Side, Simulation};
use crate::units::TICKS_PER_SECOND;

#[derive(Resource)]
pub struct ActiveGame {
    pub session: Session,
    pub route_preview: RoutePreview,
    /// Whether the game's clock is stopped by the interface, as under a dialog or in the editor. A seek goes on.
    pub is_held: bool,
    /// A tour to show on a board that is being edited.
    pub tour: Option<Route>,
    /// The session's generation when it was last looked at.
    generation: u32,
    /// Whose board was in view then.
    side: Side,
    /// The change that has yet to be sent as a message.
    change: Option<GameChanged>,
}

/// The game on screen has changed since the last frame, so anything cached about it is out of date.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameChanged {
    /// Another game is on screen.
    Replaced,
    /// The same board is on screen, edited.
    Edited,
    /// Another moment of the same game is on screen.
    Jumped,
    /// The other board of the same match is on screen.
    Swapped,
}

/// An event of the simulation, passed on to the screen.
#[derive(Message, Clone, Copy, Deref)]
pub struct GameEvent(pub Event);

/// The verdict on an order that this player submitted.
#[derive(Message, Clone, Deref)]
pub struct OrderResolved(pub Verdict);

impl ActiveGame {
    pub fn new(session: Session) -> Self {
        Self {
            route_preview: RoutePreview::new(session.simulation()),
            generation: session.generation(),
            side: session.simulation().side(),
            session,
            is_held: false,
            tour: None,
            change: Some(GameChanged::Replaced),
        }
    }

    /// Puts another game on screen, and returns the one that was there.
    pub fn replace(&mut self, session: Session) -> Session {
        let is_held = self.is_held;
        std::mem::replace(self, Self { is_held, ..Self::new(session) }).session
    }

    /// As [`replace`](Self::replace), for a new version of the same board.
    pub fn revise(&mut self, session: Session) {
        let change = self.change.or(Some(GameChanged::Edited));
        self.replace(session);
        self.change = change;
    }

    pub fn game(&self) -> &Simulation {
        self.session.simulation()
    }

    /// The game's time in seconds. It starts again each hour, to keep its precision.
    pub(super) fn clock(&self) -> f32 {
        let ticks = self.game().status().tick % u64::from(3600 * TICKS_PER_SECOND);
        (ticks as f32 + self.session.between_ticks()) / TICKS_PER_SECOND as f32
    }

    /// How many seconds of the game pass in `real` seconds.
    pub(super) fn scale_time(&self, real: f32) -> f32 {
        if self.is_held || self.session.clock().is_paused {
            0.0
        } else {
            real * self.session.clock().speed as f32
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<GameChanged>()
        .add_message::<GameEvent>()
        .add_message::<OrderResolved>()
        .add_systems(Update, advance.in_set(FrameSet::Advance));
}

fn advance(
    mut active: ResMut<ActiveGame>,
    time: Res<Time<Real>>,
    mut changes: MessageWriter<GameChanged>,
    mut events: MessageWriter<GameEvent>,
    mut verdicts: MessageWriter<OrderResolved>,
) {
    let elapsed: Duration = if active.is_held { Duration::ZERO } else { time.delta() };
    active.session.advance(elapsed);
    verdicts.write_batch(active.session.mailbox.take_verdicts().into_iter().map(OrderResolved));
    let has_jumped: bool = active.generation != active.session.generation();
    if has_jumped || active.side != active.game().side() {
        active.generation = active.session.generation();
        active.side = active.game().side();
        active.route_preview = RoutePreview::new(active.game());
        active.change.get_or_insert(if has_jumped {
            GameChanged::Jumped
        } else {
            GameChanged::Swapped
        });
    }
    changes.write_batch(active.change.take());
    events.write_batch(active.session.playthrough.take_events().into_iter().map(GameEvent));
}
