//! Who is playing, and whose result a game is. Stars, medals and scores go to someone who has played at least
//! its second half.

use crate::session::Playthrough;
use crate::sim::{Order, TimedOrder};

pub(super) fn hints_among(orders: &[TimedOrder]) -> usize {
    orders.iter().filter(|timed| timed.order == Order::Hint).count()
}

impl Playthrough {
    /// The number of whoever is at this screen. Someone who has only watched has none.
    pub const fn player(&self) -> Option<u8> {
        self.people.own
    }

    /// Whoever is at this screen plays from here on, as a newcomer if need be. Returns their number.
    pub fn start_playing(&mut self) -> u8 {
        let player: u8 = self.people.own.unwrap_or_else(|| self.take_side_in_view());
        self.people.own = Some(player);
        self.people.note_playing(player, self.simulation.waves().begun());
        player
    }

    /// Forgets those who came into the part of the game that has just been cut off.
    pub(super) fn forget_later_players(&mut self) {
        let (own, waves) = (self.people.own, self.simulation.waves().begun());
        self.people
            .players
            .retain(|&player, person| Some(player) == own || person.came_at_wave as usize <= waves);
        self.people.include(&self.timeline.orders);
    }

    /// How many hints the players have had.
    pub fn hints(&self) -> usize {
        hints_among(self.orders())
    }

    pub fn is_own_result(&self) -> bool {
        let own = self.people.own.and_then(|player| self.people.players.get(&player));
        own.is_some_and(|own| {
            2 * u64::from(own.came_at_wave) <= self.simulation.waves().begun() as u64
        })
    }
}
