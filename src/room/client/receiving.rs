//! Taking in what the room sends.

use std::time::Duration;

use super::driver::RoomDriver;
use super::feed::Step;
use super::news::News;
use super::{Desync, RoomClient, RoomEvent, Status, news};
use crate::platform::Incoming;
use crate::room::limits::SPEED;
use crate::room::protocol::{Clock, Goodbye, Member, Request, Update, Welcome, clean_name, decode};
use crate::room::transfer;
use crate::session::{Mailbox, Playthrough, Session};
use crate::sim::{PersonId, Refusal, Side};

/// How many first connections may fail before the server counts as unreachable.
const FIRST_ATTEMPTS: u32 = 2;
const GARBLED: &str = "The server sent something that this game cannot read.";

impl RoomClient {
    pub(super) fn receive(&mut self, session: &mut Session, elapsed: Duration) {
        let awaits_game = !self.is_in_step || self.status != Status::Connected;
        for incoming in self.link.receive(&self.hello, awaits_game, elapsed) {
            let result = match incoming {
                Incoming::Binary(bytes) => self.take_message(&bytes, session),
                Incoming::Text(json) => {
                    Err(serde_json::from_str(&json).unwrap_or_else(|_| Goodbye::for_good(GARBLED)))
                }
                Incoming::Closed(cause) => {
                    if self.has_joined() {
                        self.status = Status::Reconnecting;
                    } else if self.link.failures >= FIRST_ATTEMPTS {
                        self.status = Status::Unreachable(match &self.link.http_failure {
                            Some(first) if *first != cause => {
                                format!("over HTTP, {first}; over HTTPS, {cause}")
                            }
                            _ => cause,
                        });
                    }
                    Ok(())
                }
            };
            if let Err(goodbye) = result {
                self.status = Status::Ended(goodbye);
                return self.link.close();
            }
        }
    }

    fn take_message(&mut self, bytes: &[u8], session: &mut Session) -> Result<(), Goodbye> {
        let updates: Vec<Update> = decode(bytes).ok_or_else(|| Goodbye::for_good(GARBLED))?;
        for update in updates {
            match update {
                Update::Welcome(welcome) => self.take_welcome(&welcome, session)?,
                Update::Advance(tick) => self.queue(Step::Advance(tick)),
                Update::Order { player, number, order } => {
                    self.queue(Step::Order { player, number, order })
                }
                Update::Refused { number, reason } => self.queue(Step::Refused { number, reason }),
                Update::Check(hash) => self.queue(Step::Check(hash)),
                Update::Clock(clock) => {
                    let speed =
                        if (1.0..=SPEED).contains(&clock.speed) { clock.speed } else { 1.0 };
                    self.feed.lock().clock = Clock { speed, ..clock };
                    self.signals.expected_clock = None;
                }
                Update::Person { player, id, name } => {
                    self.queue(Step::Person { player, id, name })
                }
                Update::Members { members, access } => {
                    self.access = access;
                    self.take_members(members);
                }
                Update::Pointer { player, pointer } => {
                    self.pointers.insert(player, pointer);
                }
                Update::Ping { player, at } => self.events.push(RoomEvent::Ping { player, at }),
                Update::Match(state) => self.match_state = state,
                Update::LoadRefused(reason) => {
                    self.upload = None;
                    self.events.push(RoomEvent::ShareRefused(reason));
                }
            }
        }
        if self.is_in_step && self.is_driving(session) {
            self.show_seats(&mut session.playthrough);
        }
        Ok(())
    }

    fn queue(&self, step: Step) {
        if self.is_in_step {
            let mut feed = self.feed.lock();
            if matches!(step, Step::Advance(_)) {
                feed.pacing.note_arrival();
            }
            feed.steps.push_back(step);
        }
    }

    /// Someone who has lost their seat still has the number that they played under.
    fn show_seats(&self, game: &mut Playthrough) {
        let played_as = || game.people.number_of(PersonId::of(self.hello.secret));
        let own: Option<u8> = self.seat().or_else(played_as);
        if let Some(player) = own.filter(|_| own != game.people.own) {
            game.view(Side::of(player));
        }
        game.people.own = own;
        if let Some(state) = &self.match_state {
            game.people.built_in.clone_from(&state.built_in);
        }
    }

    fn take_members(&mut self, mut members: Vec<Member>) {
        for member in &mut members {
            member.name = clean_name(&member.name);
        }
        let before = std::mem::replace(&mut self.members, members);
        let mut news: Vec<News> = news::changes(&before, &self.members, self.you);
        // A lobby shows its seats.
        news.retain(|news| *news != News::YouWereSeated || !self.is_in_lobby());
        if self.status == Status::Connected && !news.is_empty() {
            self.events.push(RoomEvent::News(news));
        }
    }

    fn take_welcome(&mut self, welcome: &Welcome, session: &mut Session) -> Result<(), Goodbye> {
        let is_new_connection = self.status != Status::Connected;
        // A room that has forgotten this member, or has been opened again, cannot say what it had answered.
        let is_remembered = self.you == Some(welcome.you) && self.room_id == Some(welcome.room);
        // The room may have run a few ticks of a game since this client shared it.
        let is_just_shared = self.upload.is_some() || !self.has_joined();
        self.status = Status::Connected;
        self.you = Some(welcome.you);
        self.room_id = Some(welcome.room);
        self.hello.game = None;
        self.last_number = self.last_number.max(welcome.answered.min(u64::MAX / 2));
        self.signals.sent_pointer = None;
        if let Some(upload) = self.upload.take().filter(|upload| upload.epoch != welcome.epoch) {
            if is_new_connection {
                self.send(&Request::Load(upload.clone()));
            }
            self.upload = Some(upload);
            return Ok(());
        }

        let mut theirs = transfer::unpack(&welcome.game, Some(session.simulation().level()))
            .map_err(|cause| {
                Goodbye::for_good(format!("The room's game cannot be played: {cause}."))
            })?;
        self.fall_out_of_step();
        self.is_in_step = true;
        self.feed.lock().pacing.restart();
        if let Some(ours) = self.diverged.take() {
            self.events
                .push(RoomEvent::Desync(Box::new(Desync { ours, theirs: theirs.record(None) })));
        }
        let was_driving: bool = self.is_driving(session);
        let is_same_game: bool = was_driving && theirs.follows_from(session);
        let is_new_epoch: bool = self.epoch != Some(welcome.epoch);
        self.epoch = Some(welcome.epoch);
        if was_driving {
            self.settle_orders(welcome, is_remembered, &mut session.mailbox);
        }
        if is_new_epoch || !is_same_game {
            // The game that the pending orders were meant for is gone.
            self.feed.lock().unanswered.clear();
            if was_driving {
                session.mailbox.refuse_all(Refusal::GameChanged);
            }
        }
        if !is_same_game {
            self.show_seats(&mut theirs);
            let mut next = Session::driven_by(theirs, RoomDriver::new(&self.feed));
            next.mailbox.inherit_verdicts(&mut session.mailbox);
            self.events.push(RoomEvent::NewGame(Box::new(next)));
            return Ok(());
        }

        let is_identical = theirs.orders().len() == session.orders().len()
            && theirs.simulation().hash() == session.simulation().hash();
        if !is_identical {
            if is_new_epoch {
                self.events.push(RoomEvent::News(vec![News::GameMovedOn]));
            } else if !is_just_shared {
                self.resyncs += 1;
            }
            session.playthrough.skip_to(theirs);
        }
        for order in &self.feed.lock().unanswered {
            self.link.send(&Request::Order(order.clone()));
        }
        Ok(())
    }

    /// Gives their verdicts to the orders that the room answered while this client was out of step.
    fn settle_orders(&self, welcome: &Welcome, is_remembered: bool, mailbox: &mut Mailbox) {
        let unanswered = &mut self.feed.lock().unanswered;
        while let Some(order) =
            unanswered.pop_front_if(|order| !is_remembered || order.number <= welcome.answered)
        {
            let refusal = welcome.refusals.iter().find(|(number, _)| *number == order.number);
            let result = match refusal {
                _ if !is_remembered => Err(Refusal::Unanswered),
                Some(&(_, reason)) => Err(reason),
                None => Ok(()),
            };
            mailbox.resolve(result, None);
        }
    }
}
