//! What a client and the driver of its game share: the room's ticks and orders going one way, and requests the other.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

use super::pacing::Pacing;
use crate::room::protocol::{Clock, NumberedOrder};
use crate::session::TimeRequest;
use crate::sim::{Order, PersonId, Refusal, Replay};

/// An update that has its place among the ticks.
pub(super) enum Step {
    Advance(u64),
    Order { player: u8, number: Option<u64>, order: Order },
    Refused { number: u64, reason: Refusal },
    Check(u64),
    Person { player: u8, id: PersonId, name: String },
}

/// Why the driver has stopped, and needs the room's game again.
pub(super) enum Trouble {
    /// With the game as it was when it was found to differ.
    Diverged(Box<Replay>),
    FarBehind,
}

#[derive(Default)]
pub(super) struct Feed {
    /// The number of the one driver that follows the room's game. Earlier ones do nothing.
    pub driver: u64,
    /// What has arrived and has not been played yet.
    pub steps: VecDeque<Step>,
    /// The first of the session's pending orders, which have been given numbers.
    pub unanswered: VecDeque<NumberedOrder>,
    pub clock: Clock,
    pub is_connected: bool,
    pub pacing: Pacing,
    /// Whether ticks are played as soon as they arrive, and not at an even pace.
    pub is_hurried: bool,
    pub requests: Vec<TimeRequest>,
    pub trouble: Option<Trouble>,
}

#[derive(Clone, Default)]
pub(super) struct SharedFeed(Arc<Mutex<Feed>>);

impl SharedFeed {
    /// The session's driver locks the feed too, so do not run the session or read its clock while holding this.
    pub fn lock(&self) -> MutexGuard<'_, Feed> {
        self.0.lock().expect("nothing panics while it holds the feed")
    }
}

impl Feed {
    /// What an earlier driver left behind was about another game.
    pub fn hand_to(&mut self, driver: u64) {
        self.driver = driver;
        self.requests.clear();
        self.trouble = None;
    }

    pub fn take_unanswered(&mut self, number: u64) -> Option<NumberedOrder> {
        self.unanswered.pop_front_if(|order| order.number == number)
    }

    pub fn stop(&mut self, trouble: Trouble) {
        self.steps.clear();
        self.trouble = Some(trouble);
    }

    /// How many ticks have arrived beyond `now`.
    pub fn ticks_after(&self, now: u64) -> u64 {
        let latest = self.steps.iter().rev().find_map(|step| match step {
            Step::Advance(tick) => Some(*tick),
            _ => None,
        });
        latest.unwrap_or(0).saturating_sub(now)
    }
}
