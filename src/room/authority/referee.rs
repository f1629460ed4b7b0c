//! During a match: pauses, the built-in players, and the sides whose people have dropped or left.

use std::time::Duration;

use super::Room;
use super::lobby::Lineup;
use crate::balance::BuiltInPlayers;
use crate::room::limits::{ORDERS_OF_A_SIDE, PAUSE, STAND_IN_TICKS};
use crate::room::protocol::{Clock, MatchState, MemberId, Update};
use crate::session::Playthrough;
use crate::sim::{Order, Refusal, Side, TimedOrder};
use crate::units::TICKS_PER_SECOND;

#[derive(Default)]
pub(super) struct Referee {
    /// What everyone is told.
    pub shown: MatchState,
    pub lineup: Lineup,
    built_in: BuiltInPlayers,
    pause_ends_at: Duration,
    /// For each side: the ticks for which a novice has stood in, and the orders that its people have given.
    stood_in: [u64; 2],
    orders: [usize; 2],
}

impl Referee {
    /// Counts the order if the match's own rules allow it.
    pub fn admit(&mut self, player: u8, order: &Order) -> Result<(), Refusal> {
        let given: &mut usize = &mut self.orders[Side::of(player).index()];
        if !self.shown.has_begun {
            return Err(Refusal::NotBegun);
        } else if *order == Order::Rebuild {
            return Err(Refusal::NotInMatch);
        } else if *given >= ORDERS_OF_A_SIDE && *order != Order::Concede {
            return Err(Refusal::TooManyOrders);
        }
        *given += 1;
        Ok(())
    }
}

impl Room {
    /// Whether people are playing against each other. The host then has no say in the game, or in who plays it.
    pub(super) fn is_contested(&self) -> bool {
        self.referee.as_ref().is_some_and(|referee| referee.shown.is_between_people)
            && !self.game.is_over()
    }

    pub(super) fn pause(&mut self, is_paused: bool, id: MemberId, seat: u8, now: Duration) {
        if let Some(Referee { shown, pause_ends_at, .. }) = &mut self.referee {
            let side: Side = Side::of(seat);
            if is_paused == self.clock.is_paused || shown.may_pause(side, is_paused).is_err() {
                return;
            }
            if shown.is_between_people {
                shown.pauses_left[side.index()] -= u8::from(is_paused);
                shown.pause = is_paused.then_some((side, PAUSE.as_secs()));
                *pause_ends_at = now + PAUSE;
            }
        }
        self.set_clock(Clock { is_paused, set_by: Some(id), ..self.clock });
    }

    /// Ends a pause whose time is up, and the match of a side whose people have all left.
    pub(super) fn review_match(&mut self, now: Duration) {
        let Some(referee) = self.referee.as_mut().filter(|referee| referee.shown.has_begun) else {
            return;
        };
        if let Some((_, seconds)) = &mut referee.shown.pause {
            *seconds = referee.pause_ends_at.saturating_sub(now).as_secs_f64().ceil() as u64;
            if *seconds == 0 {
                referee.shown.pause = None;
                self.set_clock(Clock { is_paused: false, ..Clock::default() });
            }
        }
        for side in Side::BOTH {
            if self.members.seated_on(side).next().is_none() {
                self.concede_for(side);
            }
        }
    }

    /// Has the built-in players give their orders for the next tick. A novice plays for a side whose people are all cut off.
    pub(super) fn play_built_in(&mut self) {
        let Some(referee) = &mut self.referee else { return };
        let (mut absent, mut out_of_time): (Vec<u8>, Option<Side>) = (Vec::new(), None);
        for side in Side::BOTH {
            let is_cut_off: bool = self.members.seated_on(side).all(|member| !member.is_connected);
            let stand_in: Option<u8> =
                self.game.people.persons_on(side).next().filter(|_| is_cut_off);
            let used: &mut u64 = &mut referee.stood_in[side.index()];
            *used += u64::from(stand_in.is_some());
            let seconds: u64 =
                STAND_IN_TICKS.saturating_sub(*used).div_ceil(TICKS_PER_SECOND.into());
            referee.shown.stand_in_seconds[side.index()] = stand_in.map(|_| seconds);
            absent.extend(stand_in);
            if *used > STAND_IN_TICKS {
                out_of_time = Some(side);
            }
        }
        let known: usize = self.game.orders().len();
        referee.built_in.play_standing_in(&mut self.game, &absent);
        self.announce_orders_after(known);
        if let Some(side) = out_of_time {
            self.concede_for(side);
        }
    }

    /// A side of built-in players alone never concedes.
    fn concede_for(&mut self, side: Side) {
        let Some(player) = self.game.people.persons_on(side).next() else { return };
        let known: usize = self.game.orders().len();
        if self.game.order(player, Order::Concede).is_ok() {
            self.announce_orders_after(known);
        }
    }

    fn announce_orders_after(&mut self, known: usize) {
        let game: &Playthrough = &self.game;
        for TimedOrder { tick, player, order } in game.orders()[known..].iter().cloned() {
            self.members.broadcast(&Update::Advance(tick));
            self.members.broadcast(&Update::Order { player, number: None, order });
        }
    }

    /// Tells everyone how the match stands, if that has changed.
    pub(super) fn announce_match(&mut self) {
        let state: Option<&MatchState> = self.referee.as_ref().map(|referee| &referee.shown);
        if state != self.announced_match.as_ref() {
            self.announced_match = state.cloned();
            self.members.broadcast(&Update::Match(state.cloned()));
        }
    }
}
