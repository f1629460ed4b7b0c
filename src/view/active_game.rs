//! The game that is on screen.

use std::sync::atomic::{AtomicU64, Ordering};

use bevy::prelude::*;

use super::FrameSet;
use crate::script::Route;
use crate::session::{RoutePreview, Session, Verdict};
use crate::sim::{Event, Simulation};

static GAMES: AtomicU64 = AtomicU64::new(1);

#[derive(Resource)]
pub struct ActiveGame {
    pub session: Session,
    pub route_preview: RoutePreview,
    /// Set while a menu covers the game.
    pub held: bool,
    /// Set when this is the previous board, edited, so that the view stays where it was.
    pub is_revision: bool,
    /// A tour to show on a board that is being edited.
    pub tour: Option<Route>,
    serial: u64,
    generation: u32,
}

impl ActiveGame {
    pub fn new(session: Session) -> Self {
        let route_preview = RoutePreview::new(session.simulation());
        Self {
            generation: session.generation(),
            session,
            route_preview,
            held: false,
            is_revision: false,
            tour: None,
            serial: GAMES.fetch_add(1, Ordering::Relaxed),
        }
    }

    pub const fn game(&self) -> &Simulation {
        self.session.simulation()
    }

    /// Whether this is another game, or another time in it, than when `seen` was last passed in.
    pub const fn is_new(&self, seen: &mut u64) -> bool {
        std::mem::replace(seen, self.serial) != self.serial
    }

    /// How many seconds of the game pass in `real` seconds.
    pub(super) fn scale_time(&self, real: f32) -> f32 {
        if self.held || self.session.is_paused() { 0.0 } else { real * self.session.speed() as f32 }
    }
}

/// An event of the simulation, passed on to the screen.
#[derive(Message, Clone, Copy, Deref)]
pub struct GameEvent(pub Event);

/// The verdict on an order that this player submitted.
#[derive(Message, Clone, Deref)]
pub struct OrderResolved(pub Verdict);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<GameEvent>()
        .add_message::<OrderResolved>()
        .add_systems(Update, advance.in_set(FrameSet::Advance));
}

fn advance(
    mut active: ResMut<ActiveGame>,
    time: Res<Time<Real>>,
    mut events: MessageWriter<GameEvent>,
    mut resolved: MessageWriter<OrderResolved>,
) {
    active.session.receive_orders(time.delta());
    resolved.write_batch(active.session.take_verdicts().into_iter().map(OrderResolved));
    if !active.held {
        active.session.advance(time.delta());
    }
    if active.generation != active.session.generation() {
        (active.generation, active.is_revision) = (active.session.generation(), true);
        active.route_preview = RoutePreview::new(active.game());
        active.serial = GAMES.fetch_add(1, Ordering::Relaxed);
    }
    events.write_batch(active.session.take_events().into_iter().map(GameEvent));
}
