//! One built-in player's eyes and hands.

use std::collections::VecDeque;

use bevy::platform::cell::SyncCell;
use bevy::tasks::futures::check_ready;
use bevy::tasks::futures_lite::future::Boxed;

use super::mind::{Intent, Mind};
use super::temperament::Temperament;
use crate::balance::moves::Move;
use crate::grid::Cell;
use crate::session::Playthrough;
use crate::sim::{Opponent, Side, Simulation};

pub(super) struct Seat {
    pub opponent: Opponent,
    player: u8,
    temperament: Temperament,
    /// The mind is here, or else away in `thought`.
    mind: Option<Mind>,
    thought: Option<SyncCell<Boxed<(Mind, Intent)>>>,
    moves: VecDeque<Move>,
    /// The tick before which the hand does nothing.
    busy_until: u64,
    /// The player thinks again once it has this much gold, or at this tick, whichever comes first.
    wanted_gold: u64,
    next_look: u64,
}

impl Seat {
    pub fn new(game: &Playthrough, player: u8, opponent: Opponent, forbidden: Vec<usize>) -> Self {
        let board: &Simulation = game.simulation().board_of(Side::of(player));
        let temperament = Temperament::of(opponent);
        let seed: u64 = game.seed().wrapping_mul(256).wrapping_add(player.into());
        Self {
            opponent,
            player,
            temperament,
            mind: Some(Mind::new(board, temperament, seed, forbidden)),
            thought: None,
            moves: VecDeque::new(),
            busy_until: 0,
            wanted_gold: 0,
            next_look: 0,
        }
    }

    /// Gives one order at most, or thinks for one slice.
    pub fn play(&mut self, game: &mut Playthrough) {
        let (side, now): (Side, u64) = (Side::of(self.player), game.simulation().status().tick);
        let own: &Simulation = game.simulation().board_of(side);
        if let Some(thought) = &mut self.thought {
            if let Some((mind, intent)) = check_ready(thought.get()) {
                self.thought = None;
                self.mind = Some(mind);
                self.adopt(intent, now);
            }
        } else if now < self.busy_until {
        } else if let Some(next) = self.moves.pop_front() {
            self.make(next, game);
        } else if (own.status().gold >= self.wanted_gold || now >= self.next_look)
            && let Some(mut mind) = self.mind.take()
        {
            let (own, rival) = (own.fork(), game.simulation().board_of(side.other()).fork());
            self.thought = Some(SyncCell::new(Box::pin(async move {
                let intent: Intent = mind.decide(&own, &rival).await;
                (mind, intent)
            })));
        }
    }

    fn adopt(&mut self, intent: Intent, now: u64) {
        self.busy_until = now + self.temperament.reaction;
        match intent {
            Intent::Make(moves) => {
                self.moves = moves.into();
                self.wanted_gold = 0;
            }
            Intent::Wait { gold, ticks } => {
                self.wanted_gold = gold;
                self.next_look = now + ticks;
            }
        }
    }

    fn make(&mut self, next: Move, game: &mut Playthrough) {
        let own: &Simulation = game.simulation().board_of(Side::of(self.player));
        self.busy_until = own.status().tick + self.temperament.between_orders;
        let is_done = next.order(own).is_some_and(|order| game.order(self.player, order).is_ok());
        let refused: Option<Cell> = next.trades_at().filter(|_| !is_done);
        if let Some((cell, mind)) = refused.zip(self.mind.as_mut()) {
            mind.note_refusal(cell);
            self.moves.clear();
        }
    }
}
