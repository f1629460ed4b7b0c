//! Before a match: taking seats, and beginning once everyone who plays is ready.

use std::time::Duration;

use super::Room;
use super::referee::Referee;
use crate::room::limits::{PLAYERS, SEAT_GRACE};
use crate::room::protocol::{Clock, Member, MemberId, Update};
use crate::session::Playthrough;
use crate::sim::{Opponent, Side};

/// Who is at a match that is about to begin. Any change to it means that nobody is ready.
pub(super) type Lineup = (Vec<(MemberId, u8)>, Vec<(u8, Opponent)>);

impl Room {
    /// Call this when the room has a new game. If that is a match, the built-in players of the one before stay.
    pub(super) fn seat_for_game(&mut self) {
        let earlier: Option<Referee> = self.referee.take();
        if !self.game.simulation().level().is_arena() {
            return self.members.renumber(&self.game.people);
        }
        let mut referee = Referee::default();
        referee.shown.built_in = earlier.map(|earlier| earlier.shown.built_in).unwrap_or_default();
        self.referee = Some(referee);
        self.clock = Clock::default();
        self.members.open_lobby();
    }

    fn lobby(&mut self) -> Option<&mut Referee> {
        self.referee.as_mut().filter(|referee| !referee.shown.has_begun)
    }

    /// A member moves to a seat that no person has or, with `None`, stands up to watch.
    pub(super) fn take_seat(&mut self, id: MemberId, seat: Option<u8>) {
        if self.lobby().is_some() && seat.is_none_or(|seat| usize::from(seat) < PLAYERS) {
            self.members.move_to(id, seat);
        }
    }

    pub(super) fn seat_built_in(&mut self, seat: u8, opponent: Option<Opponent>) {
        let Some(referee) = self.lobby().filter(|_| usize::from(seat) < PLAYERS) else { return };
        match opponent {
            Some(opponent) => referee.shown.built_in.insert(seat, opponent),
            None => referee.shown.built_in.remove(&seat),
        };
    }

    pub(super) fn set_ready(&mut self, seat: u8, is_ready: bool) {
        if let Some(referee) = self.lobby() {
            referee.shown.ready[usize::from(seat)] = is_ready;
        }
    }

    /// The match waits for someone who has just been cut off, as by a reload.
    pub(super) fn review_lobby(&mut self, now: Duration) {
        let (mut seated, mut are_all_here): (Vec<(MemberId, u8)>, bool) = (Vec::new(), true);
        for member in self.members.iter().filter(|member| !member.is_away_for(SEAT_GRACE, now)) {
            if let Some(seat) = member.shown.seat {
                seated.push((member.shown.id, seat));
                are_all_here &= member.shown.is_connected;
            }
        }
        let Some(referee) = self.lobby() else { return };
        // A person who sits down takes the place of a built-in player.
        referee.shown.built_in.retain(|&number, _| seated.iter().all(|&(_, seat)| seat != number));
        let lineup: Lineup = (seated, referee.shown.built_in.clone().into_iter().collect());
        if lineup != referee.lineup {
            referee.lineup = lineup;
            referee.shown.ready = [false; PLAYERS];
        }
        let (seated, _) = &referee.lineup;
        if are_all_here
            && !seated.is_empty()
            && seated.iter().all(|&(_, seat)| referee.shown.ready[usize::from(seat)])
        {
            self.begin_match();
        }
    }

    /// A side that has nobody gets a regular.
    fn begin_match(&mut self) {
        let Some(Referee { shown, .. }) = &mut self.referee else { return };
        self.members.fix_seats();
        let people = &mut self.game.people;
        let playing: Vec<Member> = self.members.iter().map(|member| member.shown.clone()).collect();
        for Member { person: id, name, seat, .. } in playing {
            let Some(player) = seat else { continue };
            people.note_playing(player, 0);
            people.identify(player, id, &name);
            self.members.broadcast(&Update::Person { player, id, name });
        }
        people.built_in.clone_from(&shown.built_in);
        let has_people: [bool; 2] = Side::BOTH.map(|side| people.persons_on(side).next().is_some());
        for side in Side::BOTH {
            if !has_people[side.index()] && people.built_in_on(side).next().is_none() {
                people.built_in.insert(side as u8, Opponent::Regular);
            }
        }
        shown.built_in.clone_from(&people.built_in);
        shown.has_begun = true;
        shown.is_between_people = has_people == [true; 2];
        self.set_clock(Clock { is_paused: false, ..Clock::default() });
    }
}

/// The start of a match on the level of `sent`. The rest of what was sent is not used, since whoever sent it could have
/// made it up.
pub(super) fn fresh_match(sent: &Playthrough, seed: u64) -> Playthrough {
    let mut game = Playthrough::new_match(sent.simulation().level().clone(), seed, None, []);
    game.shared_id = sent.shared_id;
    game
}
