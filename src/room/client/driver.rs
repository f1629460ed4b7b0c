//! The driver for a room's game. It plays the room's ticks and orders, and checks that they come out the same.

use std::sync::MutexGuard;
use std::time::Duration;

use super::feed::{Feed, SharedFeed, Step, Trouble};
use super::rivalry::rival;
use crate::platform::secret;
use crate::session::{Clock, Driver, DriverKind, Mailbox, Playthrough, TimeRequest};
use crate::units::TICKS_PER_SECOND;

/// A client that is further behind than this asks for the game as it is now.
const MAX_SECONDS_BEHIND: f64 = 5.0;

pub(super) struct RoomDriver {
    feed: SharedFeed,
    number: u64,
    /// The ticks that are left for this frame.
    due: u64,
}

impl RoomDriver {
    /// Takes `feed` over from any earlier driver.
    pub fn new(feed: &SharedFeed) -> Self {
        let number = secret() as u64;
        feed.lock().hand_to(number);
        Self { feed: feed.clone(), number, due: 0 }
    }

    fn feed(&self) -> Option<MutexGuard<'_, Feed>> {
        Some(self.feed.lock()).filter(|feed| feed.driver == self.number)
    }
}

impl Driver for RoomDriver {
    fn kind(&self) -> DriverKind {
        DriverKind::Room(self.number)
    }

    fn clock(&self) -> Clock {
        let feed = self.feed.lock();
        let owed: f64 = feed.pacing.between_ticks();
        Clock { speed: feed.clock.speed, is_paused: feed.clock.is_paused, owed }
    }

    fn request(&mut self, request: TimeRequest) {
        if let Some(mut feed) = self.feed() {
            feed.requests.push(request);
        }
    }

    /// The pace is even, and a little behind the room's, so that a late message causes no stutter.
    fn pass_time(&mut self, elapsed: Duration, game: &Playthrough) {
        let Some(mut feed) = self.feed() else { return };
        let rate: f64 = feed.clock.speed * f64::from(TICKS_PER_SECOND);
        let is_flowing: bool = !feed.clock.is_paused && feed.is_connected;
        let behind: u64 = feed.ticks_after(game.simulation().status().tick);
        let due: u64 = feed.pacing.ticks_due(elapsed, behind, rate, is_flowing);
        // Ticks are left over only if the last frame had no time to play them.
        if self.due > 0 && behind as f64 > MAX_SECONDS_BEHIND * rate {
            feed.stop(Trouble::FarBehind);
        }
        drop(feed);
        self.due = due;
    }

    fn give_orders(&mut self, game: &mut Playthrough, mailbox: &mut Mailbox) {
        let Some(mut feed) = self.feed() else { return };
        let now: u64 = game.simulation().status().tick;
        while let Some(step) =
            feed.steps.pop_front_if(|step| !matches!(*step, Step::Advance(tick) if tick > now))
        {
            let is_same: bool = match step {
                Step::Advance(_) => true,
                Step::Person { player, id, name } => {
                    game.people.players.entry(player).or_default();
                    game.people.identify(player, id, &name);
                    true
                }
                Step::Check(hash) => hash == game.simulation().hash(),
                Step::Order { player, number, order } => {
                    let result = mailbox.carry_out(game, player, order);
                    if number.and_then(|number| feed.take_unanswered(number)).is_some() {
                        mailbox.resolve(Ok(()), None);
                    }
                    result.is_ok()
                }
                Step::Refused { number, reason } => {
                    if let Some(order) = feed.take_unanswered(number) {
                        mailbox.resolve(Err(reason), rival(game, &order, reason));
                    }
                    true
                }
            };
            if !is_same {
                feed.stop(Trouble::Diverged(Box::new(game.record(None))));
            }
        }
    }

    fn take_tick(&mut self, game: &mut Playthrough) -> bool {
        let Some(mut feed) = self.feed() else { return false };
        let now: u64 = game.simulation().status().tick;
        let has_arrived = matches!(feed.steps.front(), Some(&Step::Advance(tick)) if tick > now);
        if !has_arrived || self.due == 0 && !feed.is_hurried {
            return false;
        }
        if game.is_over() {
            feed.stop(Trouble::Diverged(Box::new(game.record(None))));
            return false;
        }
        drop(feed);
        self.due = self.due.saturating_sub(1);
        true
    }
}
