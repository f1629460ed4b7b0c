//! Who is in a room, who has a seat, and who is the host.

use std::collections::VecDeque;
use std::time::Duration;

use crate::room::Allowance;
use crate::room::limits::{self, HOST_GRACE, MEMBER_GRACE, MEMBERS, PLAYERS, SEAT_GRACE};
use crate::room::protocol::{Goodbye, Hello, Member, MemberId, Pointer, Update, clean_name};
use crate::session::Access;
use crate::sim::{People, PersonId, Refusal, Side};

/// How many removed guests a room remembers.
const MAX_REMOVED: usize = 256;
const REMOVED: &str = "The host has removed you from the room.";

pub type ConnectionId = u64;

/// Who gets a seat.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Seating {
    /// Whoever comes, under the number that they have in the game.
    #[default]
    Open,
    /// Whoever comes, under one of a match's four numbers, unless they would rather watch.
    Lobby,
    /// Only those who began the match.
    Fixed,
}

pub(super) struct MemberState {
    /// What the others are told.
    pub shown: Member,
    pub connection: Option<ConnectionId>,
    /// When the member's connection was last lost.
    away_since: Duration,
    prefers_watching: bool,
    /// Until the member has been sent the whole game, no other update is of use.
    pub needs_game: bool,
    pub unsent: Vec<Update>,
    pub answered: u64,
    pub refusals: VecDeque<(u64, Refusal)>,
    pub pointer: Option<Pointer>,
    pub has_pointer_moved: bool,
    pub order_rate: Allowance,
    pub order_work: Allowance,
    pub load_rate: Allowance,
    pub signal_rate: Allowance,
}

impl MemberState {
    fn new(id: MemberId, person: PersonId) -> Self {
        Self {
            shown: Member {
                id,
                person,
                name: String::new(),
                seat: None,
                is_host: false,
                is_connected: false,
            },
            connection: None,
            away_since: Duration::ZERO,
            prefers_watching: false,
            needs_game: false,
            unsent: Vec::new(),
            answered: 0,
            refusals: VecDeque::new(),
            pointer: None,
            has_pointer_moved: false,
            order_rate: limits::ORDER_RATE,
            order_work: limits::ORDER_WORK,
            load_rate: limits::LOAD_RATE,
            signal_rate: limits::SIGNAL_RATE,
        }
    }

    pub fn tell(&mut self, update: Update) {
        if self.connection.is_some() && !self.needs_game {
            self.unsent.push(update);
        }
    }

    pub fn is_away_for(&self, time: Duration, now: Duration) -> bool {
        self.connection.is_none() && now >= self.away_since + time
    }
}

#[derive(Default)]
pub(super) struct Members {
    /// In the order of arrival.
    list: Vec<MemberState>,
    last_id: MemberId,
    seating: Seating,
    access: Access,
    goodbyes: Vec<(ConnectionId, Goodbye)>,
    announced: Option<Update>,
}

impl Members {
    /// `access` may come from a stranger.
    pub fn new(mut access: Access) -> Self {
        access.removed.truncate(MAX_REMOVED);
        if let Some(admitted) = &mut access.locked_to {
            admitted.truncate(MEMBERS);
        }
        Self { access, ..Self::default() }
    }

    pub fn lock(&mut self, is_locked: bool) {
        self.access.locked_to =
            is_locked.then(|| self.iter().map(|member| member.shown.person).collect());
    }

    pub fn iter(&self) -> impl Iterator<Item = &MemberState> {
        self.list.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut MemberState> {
        self.list.iter_mut()
    }

    /// Whether there have been members, and every one has left or been forgotten.
    pub const fn have_all_gone(&self) -> bool {
        self.list.is_empty() && self.last_id > 0
    }

    pub fn on(&mut self, connection: ConnectionId) -> Option<&mut MemberState> {
        self.list.iter_mut().find(|member| member.connection == Some(connection))
    }

    pub fn broadcast(&mut self, update: &Update) {
        for member in &mut self.list {
            member.tell(update.clone());
        }
    }

    pub fn admit(&mut self, connection: ConnectionId, hello: &Hello, now: Duration) {
        let person = PersonId::of(hello.secret);
        let known = self.list.iter().position(|member| member.shown.person == person);
        let index = match known.map_or_else(|| self.add(person, now), Ok) {
            Ok(index) => index,
            Err(goodbye) => return self.goodbyes.push((connection, goodbye)),
        };
        let member = &mut self.list[index];
        if let Some(earlier) = member.connection.replace(connection) {
            self.goodbyes
                .push((earlier, Goodbye::for_good("You have joined this room in another window.")));
        }
        member.shown.name = clean_name(&hello.name);
        member.shown.is_connected = true;
        member.needs_game = true;
        member.unsent.clear();
    }

    /// Returns the newcomer's place in the list.
    fn add(&mut self, person: PersonId, now: Duration) -> Result<usize, Goodbye> {
        let Access { locked_to, removed } = &self.access;
        let is_opener = self.last_id == 0;
        if removed.contains(&person) {
            return Err(Goodbye::for_good(REMOVED));
        } else if !is_opener
            && locked_to.as_ref().is_some_and(|admitted| !admitted.contains(&person))
        {
            return Err(Goodbye::for_good("The host has locked this room."));
        }
        if self.list.len() == MEMBERS {
            let is_needed = |member: &MemberState| {
                self.seating == Seating::Fixed && member.shown.seat.is_some()
            };
            let absent = self
                .list
                .iter()
                .position(|member| member.is_away_for(SEAT_GRACE, now) && !is_needed(member));
            let full =
                || Goodbye::for_good(format!("This room is full: it holds {MEMBERS} people."));
            self.list.remove(absent.ok_or_else(full)?);
        }
        self.last_id += 1;
        self.list.push(MemberState::new(self.last_id, person));
        Ok(self.list.len() - 1)
    }

    pub fn disconnect(&mut self, connection: ConnectionId, now: Duration) {
        let Some(member) = self.on(connection) else { return };
        member.connection = None;
        member.shown.is_connected = false;
        member.away_since = now;
        member.needs_game = false;
        member.pointer = None;
        member.has_pointer_moved = true;
    }

    /// Forgets a member, who is free to come back.
    pub fn dismiss(&mut self, id: MemberId, goodbye: Goodbye) {
        for member in self.list.extract_if(.., |member| member.shown.id == id) {
            self.goodbyes.extend(member.connection.map(|connection| (connection, goodbye.clone())));
        }
    }

    /// Forgets a member, and turns them away from now on.
    pub fn remove(&mut self, id: MemberId) {
        let Some(member) = self.list.iter().find(|member| member.shown.id == id) else { return };
        if self.access.removed.len() == MAX_REMOVED {
            self.access.removed.remove(0);
        }
        self.access.removed.push(member.shown.person);
        self.dismiss(id, Goodbye::for_good(REMOVED));
    }

    pub fn take_goodbyes(&mut self) -> Vec<(ConnectionId, Goodbye)> {
        std::mem::take(&mut self.goodbyes)
    }

    /// Forgets those who have been away too long, and passes their seats and the host's role on.
    pub fn review(&mut self, people: &People, now: Duration) {
        self.list.retain(|member| !member.is_away_for(MEMBER_GRACE, now));
        for index in 0..self.list.len() {
            let MemberState { ref shown, prefers_watching, .. } = self.list[index];
            if shown.is_connected && shown.seat.is_none() && !prefers_watching {
                self.list[index].shown.seat = self.seat_for(shown.person, people, now);
            }
        }

        let has_host =
            self.iter().any(|member| member.shown.is_host && !member.is_away_for(HOST_GRACE, now));
        // In a match, nobody who watches may be getting a seat.
        let may_host = |member: &Member| member.seat.is_some() || self.seating != Seating::Open;
        let present =
            self.list.iter().filter(|member| member.shown.is_connected && may_host(&member.shown));
        let heir = present.min_by_key(|member| member.shown.seat.is_none());
        if let Some(heir) = heir.map(|member| member.shown.id).filter(|_| !has_host) {
            for member in &mut self.list {
                member.shown.is_host = member.shown.id == heir;
            }
        }
    }

    fn seat_for(&mut self, person: PersonId, people: &People, now: Duration) -> Option<u8> {
        if self.seating == Seating::Fixed {
            return people.number_of(person);
        }
        let number: u8 = self.number_for(person, people)?;
        if self.iter().filter(|member| member.shown.seat.is_some()).count() < PLAYERS {
            return Some(number);
        }
        let vacated: u8 = self.vacate_a_seat(now)?;
        Some(if self.seating == Seating::Lobby { vacated } else { number })
    }

    pub fn is_seated(&self, id: MemberId) -> bool {
        self.iter().any(|member| member.shown.id == id && member.shown.seat.is_some())
    }

    pub fn seated_on(&self, side: Side) -> impl Iterator<Item = &Member> {
        let all = self.iter().map(|member| &member.shown);
        all.filter(move |member| member.seat.map(Side::of) == Some(side))
    }

    /// Those who have one of a match's numbers keep it.
    pub fn open_lobby(&mut self) {
        self.seating = Seating::Lobby;
        for member in &mut self.list {
            member.shown.seat.take_if(|&mut seat| usize::from(seat) >= PLAYERS);
        }
    }

    /// Nothing happens if another member has that seat.
    pub fn move_to(&mut self, id: MemberId, seat: Option<u8>) {
        let is_free: bool = seat.is_none() || self.iter().all(|member| member.shown.seat != seat);
        if let Some(member) = self.list.iter_mut().find(|member| member.shown.id == id && is_free) {
            member.shown.seat = seat;
            member.prefers_watching = seat.is_none();
        }
    }

    /// Whoever is cut off now does not play in the match.
    pub fn fix_seats(&mut self) {
        self.seating = Seating::Fixed;
        for member in self.list.iter_mut().filter(|member| !member.shown.is_connected) {
            member.shown.seat = None;
        }
    }

    /// The number that a person has in the game, or else one that nobody has had.
    fn number_for(&self, person: PersonId, people: &People) -> Option<u8> {
        let is_unseated =
            |number: &u8| self.iter().all(|member| member.shown.seat != Some(*number));
        people.number_of(person).or_else(|| people.free_numbers().find(is_unseated))
    }

    /// Gives those who are playing their numbers in a new game. Where they can, they keep their old ones.
    pub fn renumber(&mut self, people: &People) {
        self.seating = Seating::Open;
        for member in &mut self.list {
            member.prefers_watching = false;
        }
        let seated = Vec::from_iter(
            (0..self.list.len()).filter(|&index| self.list[index].shown.seat.is_some()),
        );
        for &index in &seated {
            let Member { person, seat, .. } = &mut self.list[index].shown;
            *seat =
                people.number_of(*person).or(seat.filter(|old| !people.players.contains_key(old)));
        }
        for index in seated {
            let Member { person, seat, .. } = self.list[index].shown;
            self.list[index].shown.seat = seat.or_else(|| self.number_for(person, people));
        }
    }

    fn vacate_a_seat(&mut self, now: Duration) -> Option<u8> {
        let mut absent = self.list.iter_mut().filter(|member| member.is_away_for(SEAT_GRACE, now));
        absent.find_map(|member| member.shown.seat.take())
    }

    pub fn roster(&self) -> Update {
        let members = self.iter().map(|member| member.shown.clone()).collect();
        Update::Members { members, access: self.access.clone() }
    }

    pub fn pointers(&self) -> Vec<Update> {
        let pointer = |member: &MemberState| {
            Some(Update::Pointer { player: member.shown.seat?, pointer: member.pointer })
        };
        self.iter().filter_map(pointer).collect()
    }

    /// Tells everyone who is here, if that has changed.
    pub fn announce_changes(&mut self) {
        let is_known = matches!(&self.announced, Some(Update::Members { members, access })
            if *access == self.access && members.iter().eq(self.iter().map(|member| &member.shown)));
        if !is_known {
            let roster = self.roster();
            self.broadcast(&roster);
            self.announced = Some(roster);
        }
    }

    /// Tells everyone of the others' pointers that have moved.
    pub fn announce_pointers(&mut self) {
        for index in 0..self.list.len() {
            let owner = &mut self.list[index];
            let has_moved = std::mem::take(&mut owner.has_pointer_moved);
            let Some(player) = owner.shown.seat.filter(|_| has_moved) else { continue };
            let update = Update::Pointer { player, pointer: owner.pointer };
            for other in self.list.iter_mut().filter(|other| other.shown.seat != Some(player)) {
                other.tell(update.clone());
            }
        }
    }
}
