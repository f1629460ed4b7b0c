//! Whose result a game is. Stars, medals and scores go to someone who has played at least its second half.

use super::game::Session;

impl Session {
    /// Marks the game as someone else's, up to wherever the player takes it over.
    pub const fn mark_as_foreign(&mut self) {
        self.taken_over_at = usize::MAX;
    }

    /// How many waves had begun when the player came into the game.
    pub fn came_at_wave(&self) -> usize {
        let begun = self.simulation.waves().begun();
        if self.player() == 0 {
            return self.taken_over_at.min(begun);
        }
        // A guest in a room comes in with their first order.
        let Some(first) = self.orders().iter().position(|timed| timed.player == self.player())
        else {
            return begun;
        };
        let earlier = self.checkpoints().iter().rfind(|checkpoint| {
            checkpoint.orders < first || checkpoint.tick < self.orders()[first].tick
        });
        earlier.map_or(0, |checkpoint| checkpoint.waves + 1).min(begun)
    }

    pub fn is_own_result(&self) -> bool {
        2 * self.came_at_wave() <= self.simulation.waves().begun()
    }
}
