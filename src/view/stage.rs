//! The game that is on screen.

use std::sync::atomic::{AtomicU64, Ordering};

use bevy::prelude::*;

use super::Frame;
use crate::script::Route;
use crate::session::{Forecast, Session, Verdict};
use crate::sim::{Event, Simulation};

static GAMES: AtomicU64 = AtomicU64::new(1);

#[derive(Resource)]
pub struct Stage {
    pub session: Session,
    pub forecast: Forecast,
    /// Set while a menu covers the game.
    pub held: bool,
    /// Set when this is the previous board, edited, so that the view stays where it was.
    pub is_revision: bool,
    /// A tour to show on a board that is being edited.
    pub tour: Option<Route>,
    serial: u64,
    leaps: u32,
}

impl Stage {
    pub fn new(session: Session) -> Self {
        let forecast = Forecast::new(session.simulation());
        Self {
            leaps: session.leaps(),
            session,
            forecast,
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
pub struct Happened(pub Event);

/// The verdict on an order that this player submitted.
#[derive(Message, Clone, Deref)]
pub struct OrderResolved(pub Verdict);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Happened>()
        .add_message::<OrderResolved>()
        .add_systems(Update, advance.in_set(Frame::Advance));
}

fn advance(
    mut stage: ResMut<Stage>,
    time: Res<Time<Real>>,
    mut happened: MessageWriter<Happened>,
    mut resolved: MessageWriter<OrderResolved>,
) {
    stage.session.receive_orders(time.delta());
    resolved.write_batch(stage.session.take_verdicts().into_iter().map(OrderResolved));
    if !stage.held {
        stage.session.advance(time.delta());
    }
    if stage.leaps != stage.session.leaps() {
        (stage.leaps, stage.is_revision) = (stage.session.leaps(), true);
        stage.forecast = Forecast::new(stage.game());
        stage.serial = GAMES.fetch_add(1, Ordering::Relaxed);
    }
    happened.write_batch(stage.session.take_events().into_iter().map(Happened));
}
