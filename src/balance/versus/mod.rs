//! The built-in players of matches. `docs/versus.md` says how each plays.
//!
//! One thinks about copies of the two boards, for a fixed amount of work in each tick, and then gives its orders one at
//! a time. So it makes no long frame, and the same seed gives the same match on any machine.

mod counters;
mod mind;
mod outlook;
mod rehearsal;
mod seat;
mod strikes;
mod temperament;

use std::collections::BTreeMap;

pub use self::counters::counter_to;
use self::seat::Seat;
use crate::session::{OtherPlayers, Playthrough};
use crate::sim::{Opponent, Outcome};

/// Plays for each of a match's [built-in players](crate::sim::People::built_in).
#[derive(Default)]
pub struct BuiltInPlayers {
    seats: BTreeMap<u8, Seat>,
    /// The generation of the game that the seats were taken in.
    generation: u32,
    /// Players' numbers, each with a send that it does not buy.
    forbidden: Vec<(u8, usize)>,
}

impl BuiltInPlayers {
    pub fn forbid(&mut self, player: u8, send: usize) {
        self.forbidden.push((player, send));
    }

    /// As [`play`](OtherPlayers::play), and a novice also gives orders in the name of each of `absent`.
    pub fn play_standing_in(&mut self, game: &mut Playthrough, absent: &[u8]) {
        let status = game.simulation().status();
        if !game.simulation().level().is_arena() || status.outcome != Outcome::Running {
            return;
        }
        let built_in = game.people.built_in.iter().map(|(&player, &opponent)| (player, opponent));
        let stand_ins = absent.iter().map(|&player| (player, Opponent::Novice));
        let wanted: Vec<(u8, Opponent)> = built_in.chain(stand_ins).collect();
        let is_same_game: bool = self.generation == game.generation();
        self.generation = game.generation();
        self.seats
            .retain(|&player, seat| is_same_game && wanted.contains(&(player, seat.opponent)));
        for (player, opponent) in wanted {
            let forbidden = self.forbidden.iter().filter(|&&(other, _)| other == player);
            let take_seat =
                || Seat::new(game, player, opponent, forbidden.map(|&(_, send)| send).collect());
            self.seats.entry(player).or_insert_with(take_seat).play(game);
        }
    }
}

impl OtherPlayers for BuiltInPlayers {
    fn play(&mut self, game: &mut Playthrough) {
        self.play_standing_in(game, &[]);
    }
}
