//! The two sides of a match: which is the player's, which is in view, and who is on each.

use std::sync::Arc;

use super::Playthrough;
use crate::level::Level;
use crate::sim::{Opponent, People, Replay, Side, Simulation};

impl Playthrough {
    /// A match at its start. `own` is the number of whoever is at this screen, if they play.
    pub fn new_match(
        level: Arc<Level>,
        seed: u64,
        own: Option<u8>,
        built_in: impl IntoIterator<Item = (u8, Opponent)>,
    ) -> Self {
        let mut game = Self::new(level, &Replay { seed, ..Replay::default() });
        game.people = People { own, built_in: built_in.into_iter().collect(), ..People::default() };
        if let Some(own) = own {
            game.people.note_playing(own, 0);
            game.view(Side::of(own));
        }
        game
    }

    /// Makes that side's board the one that [`simulation`](Self::simulation) shows.
    pub fn view(&mut self, side: Side) {
        self.simulation.face(side);
    }

    /// Someone who has only watched has none.
    pub fn own_side(&self) -> Option<Side> {
        self.player().map(Side::of)
    }

    /// The board that this player's orders go to, or the first if they only watch.
    pub fn own_board(&self) -> &Simulation {
        self.simulation.board_of(self.own_side().unwrap_or_default())
    }

    /// Whether the board in view is one that this player cannot build on, though they have one.
    pub fn is_viewing_rival(&self) -> bool {
        self.player().is_some_and(|player| !self.is_in_view(player))
    }

    /// Whether two players build on the same board.
    pub fn are_partners(&self, one: u8, other: u8) -> bool {
        !self.simulation.level().is_arena() || Side::of(one) == Side::of(other)
    }

    /// Whether a player's board is the one in view.
    pub fn is_in_view(&self, player: u8) -> bool {
        self.are_partners(player, self.simulation.side() as u8)
    }

    /// Gives the other side to `opponent`, unless a built-in player has it. So a match that people have left can go on.
    pub fn seat_rival(&mut self, opponent: Opponent) {
        let Some(side) = self.own_side().map(Side::other) else { return };
        if self.people.built_in_on(side).next().is_none() {
            self.people.built_in.insert(self.people.free_number_on(side), opponent);
        }
    }

    /// A number for a newcomer at this screen. In a match, they take that of a built-in player on the board in view.
    pub(super) fn take_side_in_view(&mut self) -> u8 {
        if !self.simulation.level().is_arena() {
            return self.people.free_numbers().next().unwrap_or(u8::MAX);
        }
        let side: Side = self.simulation.side();
        let replaced =
            self.people.built_in.keys().copied().find(|&number| Side::of(number) == side);
        let Some(player) = replaced else { return self.people.free_number_on(side) };
        self.people.built_in.remove(&player);
        self.people.players.remove(&player);
        player
    }
}
