//! A driver that takes 200 ms over every order, as a server would.

use std::collections::VecDeque;
use std::time::Duration;

use longway::session::{Clock, Driver, DriverKind, Mailbox, Playthrough, TimeRequest};

const DELAY: Duration = Duration::from_millis(200);

pub struct Delayed {
    inner: Box<dyn Driver>,
    now: Duration,
    /// When the mailbox was last looked at. Whatever is new in it was submitted then.
    looked_at: Duration,
    /// When each of the pending orders comes back.
    due: VecDeque<Duration>,
}

impl Delayed {
    pub fn around(inner: Box<dyn Driver>) -> Self {
        Self { inner, now: Duration::ZERO, looked_at: Duration::ZERO, due: VecDeque::new() }
    }
}

impl Driver for Delayed {
    fn kind(&self) -> DriverKind {
        self.inner.kind()
    }

    fn clock(&self) -> Clock {
        self.inner.clock()
    }

    fn request(&mut self, request: TimeRequest) {
        self.inner.request(request);
    }

    fn pass_time(&mut self, elapsed: Duration, game: &Playthrough) {
        self.now += elapsed;
        self.inner.pass_time(elapsed, game);
    }

    fn give_orders(&mut self, game: &mut Playthrough, mailbox: &mut Mailbox) {
        self.due.resize(mailbox.pending().len(), self.looked_at + DELAY);
        self.looked_at = self.now;
        while self.due.pop_front_if(|due| *due <= self.now).is_some() {
            mailbox.carry_out_oldest(game);
        }
    }

    fn take_tick(&mut self, game: &mut Playthrough) -> bool {
        self.inner.take_tick(game)
    }
}
