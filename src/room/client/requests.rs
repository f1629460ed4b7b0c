//! What a client sends: orders, requests for the clock, and signals to the other players.

use std::time::Duration;

use super::signals::ExpectedClock;
use super::{RoomClient, RoomEvent, Status};
use crate::room::limits::UNANSWERED_ORDERS;
use crate::room::protocol::{BoardPoint, MemberId, NumberedOrder, Pointer, Request};
use crate::session::{SPEEDS, Session, TimeRequest};
use crate::sim::{Opponent, Refusal, Side};

/// A pointer, or a name that is being typed, is sent at most this often.
const BETWEEN_POINTERS: Duration = Duration::from_millis(100);
const BETWEEN_NAMES: Duration = Duration::from_millis(500);
/// How long a request for the clock is taken to be on its way.
const CLOCK_ROUND_TRIP: Duration = Duration::from_secs(1);

impl RoomClient {
    /// Shows the others where this player points.
    pub const fn point(&mut self, pointer: Option<Pointer>) {
        self.signals.pointer = pointer;
    }

    pub fn ping(&mut self, at: BoardPoint) {
        self.send(&Request::Ping(at));
    }

    pub fn rename(&mut self, name: &str) {
        if self.hello.name != name {
            name.clone_into(&mut self.hello.name);
            self.signals.is_renamed = true;
        }
    }

    /// Gives up this member's place. A client that is only dropped, as it is when a page is reloaded,
    /// counts as cut off, and can come back.
    pub fn leave(&mut self) {
        self.send(&Request::Leave);
    }

    pub fn remove(&mut self, guest: MemberId) {
        self.send(&Request::Remove(guest));
    }

    pub fn lock(&mut self, is_locked: bool) {
        self.send(&Request::Lock(is_locked));
    }

    /// Before a match. With `None`, this member watches.
    pub fn take_seat(&mut self, seat: Option<u8>) {
        self.send(&Request::TakeSeat(seat));
    }

    pub fn seat_built_in(&mut self, seat: u8, opponent: Option<Opponent>) {
        self.send(&Request::SeatBuiltIn { seat, opponent });
    }

    pub fn set_ready(&mut self, is_ready: bool) {
        self.send(&Request::Ready(is_ready));
    }

    /// Unlike a [`TimeRequest`], this allows any speed that a room does.
    pub fn set_speed(&mut self, speed: f64) {
        self.send(&Request::Speed(speed));
    }

    pub(super) fn send_requests(&mut self, session: &Session, elapsed: Duration) {
        self.signals.now += elapsed;
        self.send_signals();
        let orders_seen = (!self.is_scripted).then_some(session.orders().len() as u32);
        let Some(epoch) = self.epoch.filter(|_| self.is_driving(session)) else { return };
        let requests: Vec<TimeRequest> = std::mem::take(&mut self.feed.lock().requests);
        for request in requests {
            self.request_clock(request);
        }
        // Numbers go on from those that the room has answered, so the first must wait for its welcome.
        if !self.has_joined() {
            return;
        }
        let unanswered = &mut self.feed.lock().unanswered;
        for order in session.mailbox.pending().take(UNANSWERED_ORDERS).skip(unanswered.len()) {
            self.last_number += 1;
            let order = NumberedOrder {
                number: self.last_number,
                epoch,
                orders_seen,
                order: order.clone(),
            };
            // Otherwise it goes with the rest, after the next welcome.
            if self.is_in_step && self.status == Status::Connected {
                self.link.send(&Request::Order(order.clone()));
            }
            unanswered.push_back(order);
        }
    }

    fn send_signals(&mut self) {
        let signals = &mut self.signals;
        if self.status != Status::Connected {
            return;
        }
        if signals.pointer != signals.sent_pointer && signals.now >= signals.pointer_due {
            signals.sent_pointer = signals.pointer;
            signals.pointer_due = signals.now + BETWEEN_POINTERS;
            self.link.send(&Request::Point(signals.pointer));
        }
        if signals.is_renamed && signals.now >= signals.name_due {
            signals.is_renamed = false;
            signals.name_due = signals.now + BETWEEN_NAMES;
            self.link.send(&Request::Rename(self.hello.name.clone()));
        }
    }

    fn request_clock(&mut self, request: TimeRequest) {
        let now = self.signals.now;
        let expected = self.signals.expected_clock.filter(|expected| now < expected.until);
        let mut speed = expected.map_or(self.clock().speed, |expected| expected.speed);
        let mut is_paused = expected.map_or(self.clock().is_paused, |expected| expected.is_paused);
        if request.sets_speed() && self.is_contested() {
            return self.events.push(RoomEvent::Denied(Refusal::NotInMatch));
        } else if request.sets_speed() && !self.is_host() {
            return self.events.push(RoomEvent::Denied(Refusal::HostOnly));
        } else if self.has_joined() && self.seat().is_none() {
            return self.events.push(RoomEvent::Denied(Refusal::Watching));
        }
        request.apply(&mut speed, &mut is_paused);
        if let Some((state, seat)) = self.match_state().zip(self.seat())
            && let Err(refusal) = state.may_pause(Side::of(seat), is_paused)
        {
            return self.events.push(RoomEvent::Denied(refusal));
        }
        if request.sets_speed() {
            speed = speed.clamp(SPEEDS[0], SPEEDS[SPEEDS.len() - 1]);
            self.set_speed(speed);
        }
        self.send(&Request::Pause(is_paused));
        self.signals.expected_clock =
            Some(ExpectedClock { speed, is_paused, until: now + CLOCK_ROUND_TRIP });
    }
}
