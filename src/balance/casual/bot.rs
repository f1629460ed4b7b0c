//! A built-in player in a seat. It looks at the game and submits orders, as a person does.

use std::collections::VecDeque;
use std::time::Duration;

use super::player::{Player, Style};
use super::plugs::plugs;
use super::shopper::{Decision, Shopper};
use crate::balance::moves::Move;
use crate::session::{Clock, Driver, DriverKind, Mailbox, Playthrough, Session, Site, TimeRequest};
use crate::sim::Simulation;
use crate::units::TICKS_PER_SECOND;

/// With nothing to do, the player lets this many ticks pass before it looks again.
pub(super) const STRIDE: u64 = 45;
/// A player that is saving up looks again after this many ticks, since creeps may have been in its way.
const PATIENCE: u64 = 6 * TICKS_PER_SECOND as u64;
/// With gold to spare, as in a sandbox, a player would go on buying until the map was full.
const MAX_PURCHASES_PER_WAVE: usize = 150;

/// A driver around another, which keeps the time and decides on the orders. A game alone waits while the player acts,
/// and a room's does not.
pub struct Bot {
    inner: Box<dyn Driver>,
    shopper: Shopper,
    /// The moves that are yet to be made, one at a time.
    plan: VecDeque<Move>,
    /// Whether the plan is one purchase, which is given up if a part of it is refused.
    is_buying: bool,
    /// The move that has been submitted, and has no verdict yet.
    awaited: Option<Move>,
    /// The wave that `purchases` counts for.
    wave: usize,
    purchases: usize,
    /// The player shops again once it has this much gold, or at this tick, whichever comes first.
    wanted_gold: u64,
    next_visit: u64,
    /// Until this tick the player only works the gates.
    rests_until: u64,
    /// The tick before which it last did that.
    gates_worked_at: Option<u64>,
    is_idle: bool,
}

impl Bot {
    /// Has `player` take the seat of whoever plays `session`.
    pub fn take_seat(session: &mut Session, player: Player) {
        Self::take_seat_in_style(session, player, Style::of_attempt(0, None));
    }

    /// The player starts by building what the level suggests.
    pub(super) fn take_seat_in_style(session: &mut Session, player: Player, style: Style) {
        let game: &Simulation = session.simulation();
        let suggestions = game.level().suggestions.iter();
        let mut plan: VecDeque<Move> =
            suggestions.map(|&site| Move::Build(Site::suggested(site, game.rules()))).collect();
        if player == Player::Plugger {
            plan.extend(plugs(game));
        }
        let (shopper, wave) = (Shopper::new(game, player, style), game.waves().begun());
        session.wrap_driver(|inner| Self {
            inner,
            shopper,
            plan,
            is_buying: false,
            awaited: None,
            wave,
            purchases: 0,
            wanted_gold: 0,
            next_visit: 0,
            rests_until: 0,
            gates_worked_at: None,
            is_idle: false,
        });
    }

    /// Takes one verdict, makes one move or makes one decision. Returns false if there was nothing to do.
    fn act(&mut self, game: &Simulation, mailbox: &mut Mailbox) -> bool {
        if let Some(awaited) = self.awaited {
            if let Some(verdict) = mailbox.take_verdicts().pop() {
                self.awaited = None;
                if verdict.result.is_err() {
                    self.note_refusal(awaited);
                }
            }
        } else if let Some(next) = self.plan.pop_front() {
            match next.order(game) {
                Some(order) => {
                    mailbox.submit(order);
                    self.awaited = Some(next);
                }
                None => self.note_refusal(next),
            }
        } else {
            return self.decide(game);
        }
        true
    }

    fn note_refusal(&mut self, refused: Move) {
        if let Some(cell) = refused.trades_at().filter(|_| self.is_buying) {
            self.shopper.refused.insert(cell);
            self.plan.clear();
        }
    }

    /// Returns false if the player has nothing to do before the next tick.
    fn decide(&mut self, game: &Simulation) -> bool {
        let (status, waves) = (game.status(), game.waves());
        if self.wave != waves.begun() {
            self.wave = waves.begun();
            self.shopper.refused.clear();
            self.purchases = 0;
            self.next_visit = 0;
        }
        self.is_buying = false;
        if status.tick >= self.rests_until {
            let is_visit_due = status.gold >= self.wanted_gold || status.tick >= self.next_visit;
            if is_visit_due && self.purchases < MAX_PURCHASES_PER_WAVE {
                self.shop(game);
                return true;
            }
            if game.creep_count() == 0 && waves.is_waiting_for_player() && has_wave_to_send(game) {
                self.plan.push_back(Move::SendWave);
                return true;
            }
            self.rests_until = status.tick + STRIDE;
        }
        if let Some(gates) = &self.shopper.gates
            && self.gates_worked_at != Some(status.tick)
        {
            self.gates_worked_at = Some(status.tick);
            self.plan.extend(gates.work(game));
        }
        !self.plan.is_empty()
    }

    fn shop(&mut self, game: &Simulation) {
        match self.shopper.decide(game) {
            Decision::SaveUp(gold) => {
                self.wanted_gold = gold;
                self.next_visit = game.status().tick + PATIENCE;
            }
            Decision::Make(moves) => {
                self.purchases += 1;
                self.plan.extend(moves);
                self.is_buying = true;
            }
        }
    }
}

fn has_wave_to_send(game: &Simulation) -> bool {
    !game.level().is_puzzle() && game.level().wave(game.waves().begun()).is_some()
}

impl Driver for Bot {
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
        self.inner.pass_time(elapsed, game);
    }

    fn give_orders(&mut self, game: &mut Playthrough, mailbox: &mut Mailbox) {
        self.inner.give_orders(game, mailbox);
        self.is_idle = game.is_over() || !self.act(game.simulation(), mailbox);
    }

    fn take_tick(&mut self, game: &mut Playthrough) -> bool {
        (self.is_idle || self.kind() != DriverKind::Local) && self.inner.take_tick(game)
    }
}
