//! The two boards of a match. A game that is no match has one, which stands for either side's.

use super::Simulation;
use crate::sim::creeps::creep_index::CreepIndex;
use crate::sim::creeps::record::CreepRecord;
use crate::sim::state::event::Events;
use crate::sim::{Contest, CreepId, Outcome, Sample, Side};

impl Simulation {
    /// How this board's side stands in its match.
    pub fn contest(&self) -> Option<&Contest> {
        self.world.get_resource()
    }

    /// Whose board this is.
    pub fn side(&self) -> Side {
        self.contest().map_or(Side::First, |contest| contest.side)
    }

    /// Makes this the board of `side`. That changes nothing in the match.
    pub fn face(&mut self, side: Side) {
        if self.side() != side
            && let Some(mut other) = self.opposite.take()
        {
            std::mem::swap(self, &mut other);
            self.opposite = Some(other);
        }
    }

    /// To look at. Only the board that a match faces knows of the other.
    pub fn board_of(&self, side: Side) -> &Self {
        match &self.opposite {
            Some(opposite) if self.side() != side => opposite,
            _ => self,
        }
    }

    pub(super) fn board_mut(&mut self, side: Side) -> &mut Self {
        if self.opposite.is_none() || self.side() == side {
            return self;
        }
        self.opposite.as_mut().expect("it was just seen")
    }

    /// The first side's comes first.
    pub fn boards(&self) -> impl Iterator<Item = &Self> {
        let count: usize = 1 + usize::from(self.opposite.is_some());
        Side::BOTH.into_iter().take(count).map(|side| self.board_of(side))
    }

    pub fn has_open_door(&self) -> bool {
        self.level().script.as_ref().is_some_and(|script| script.has_open_door(self.raid().done()))
    }

    /// How this board's side has stood after every [`Sample::EVERY`] ticks, and how it stands now.
    pub fn samples(&self) -> Vec<Sample> {
        let Some(contest) = self.contest() else { return Vec::new() };
        let now: Sample = contest.sample(
            self.status().lives,
            self.towers().map(|tower| tower.invested).sum(),
            self.level().sends(),
        );
        contest.samples.iter().copied().chain([now]).collect()
    }

    pub fn winner(&self) -> Option<Side> {
        self.boards().find(|board| board.status().outcome == Outcome::Won).map(Self::side)
    }

    /// Whether a creep on this board was sent by the other side.
    pub fn is_sent(&self, id: CreepId) -> bool {
        let index: &CreepIndex = self.world.resource();
        let record = index.entity(id).and_then(|entity| self.world.get::<CreepRecord>(entity));
        record.is_some_and(|record| index.payouts.get(record.payout).is_sent)
    }

    pub(super) fn clear_events(&mut self) {
        self.world.resource_mut::<Events>().clear();
        if let Some(opposite) = &mut self.opposite {
            opposite.clear_events();
        }
    }
}
