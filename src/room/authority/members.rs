//! Who is in a room, who has a seat, and who is the host.

use std::collections::VecDeque;
use std::time::Duration;

use crate::room::Allowance;
use crate::room::limits::{self, HOST_GRACE, MEMBER_GRACE, MEMBERS, PLAYERS, SEAT_GRACE};
use crate::room::protocol::{Goodbye, Hello, Member, MemberId, Pointer, Update, clean_name};
use crate::sim::Refusal;

/// How many removed guests a room remembers.
const MOST_REMOVED: usize = 256;
const REMOVED: &str = "The host has removed you from the room.";

pub type ConnectionId = u64;

pub(super) struct MemberState {
    /// What the others are told.
    pub shown: Member,
    identity: u128,
    pub connection: Option<ConnectionId>,
    /// When the member's connection was last lost.
    away_since: Duration,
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
    fn new(id: MemberId, identity: u128) -> Self {
        Self {
            shown: Member {
                id,
                name: String::new(),
                seat: None,
                is_host: false,
                is_connected: false,
            },
            identity,
            connection: None,
            away_since: Duration::ZERO,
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

    fn is_away_for(&self, time: Duration, now: Duration) -> bool {
        self.connection.is_none() && now >= self.away_since + time
    }
}

#[derive(Default)]
pub(super) struct Members {
    /// In the order of arrival.
    list: Vec<MemberState>,
    last_id: MemberId,
    /// The latest member to have had each seat. A seat's towers stay when its player goes, so a
    /// newcomer gets the one that has been out of use longest.
    last_seated: [MemberId; PLAYERS],
    removed: VecDeque<u128>,
    pub is_locked: bool,
    goodbyes: Vec<(ConnectionId, Goodbye)>,
    announced: Option<Update>,
}

impl Members {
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
        let known = self.list.iter().position(|member| member.identity == hello.identity);
        let index = match known.map_or_else(|| self.add(hello, now), Ok) {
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
        self.review(now);
    }

    /// Returns the newcomer's place in the list.
    fn add(&mut self, hello: &Hello, now: Duration) -> Result<usize, Goodbye> {
        if self.removed.contains(&hello.identity) {
            return Err(Goodbye::for_good(REMOVED));
        } else if self.is_locked {
            return Err(Goodbye::for_good("The host has locked this room."));
        }
        if self.list.len() == MEMBERS {
            let absent = self.list.iter().position(|member| member.is_away_for(SEAT_GRACE, now));
            let full =
                || Goodbye::for_good(format!("This room is full: it holds {MEMBERS} people."));
            self.list.remove(absent.ok_or_else(full)?);
        }
        self.last_id += 1;
        let mut member = MemberState::new(self.last_id, hello.identity);
        member.shown.seat = hello.seat.filter(|&seat| self.free_seats().any(|free| free == seat));
        self.list.push(member);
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

    /// Forgets a member, who is free to come back as someone new.
    pub fn dismiss(&mut self, id: MemberId, goodbye: Goodbye, now: Duration) {
        for member in self.list.extract_if(.., |member| member.shown.id == id) {
            self.goodbyes.extend(member.connection.map(|connection| (connection, goodbye.clone())));
        }
        self.review(now);
    }

    /// Forgets a member, and turns them away from now on.
    pub fn remove(&mut self, id: MemberId, now: Duration) {
        let Some(member) = self.list.iter().find(|member| member.shown.id == id) else { return };
        if self.removed.len() == MOST_REMOVED {
            self.removed.pop_front();
        }
        self.removed.push_back(member.identity);
        self.dismiss(id, Goodbye::for_good(REMOVED), now);
    }

    pub fn take_goodbyes(&mut self) -> Vec<(ConnectionId, Goodbye)> {
        std::mem::take(&mut self.goodbyes)
    }

    /// Forgets those who have been away too long, and passes their seats and the host's role on.
    pub fn review(&mut self, now: Duration) {
        self.list.retain(|member| !member.is_away_for(MEMBER_GRACE, now));
        let is_waiting =
            |member: &MemberState| member.shown.is_connected && member.shown.seat.is_none();
        while let Some(index) = self.list.iter().position(is_waiting) {
            let free = self.free_seats().min_by_key(|&seat| self.last_seated[usize::from(seat)]);
            let Some(seat) = free.or_else(|| self.vacate_a_seat(now)) else { break };
            self.list[index].shown.seat = Some(seat);
        }
        for Member { id, seat, .. } in self.list.iter().map(|member| &member.shown) {
            if let Some(seat) = seat {
                self.last_seated[usize::from(*seat)] = *id;
            }
        }

        let has_host =
            self.iter().any(|member| member.shown.is_host && !member.is_away_for(HOST_GRACE, now));
        let heir =
            self.iter().find(|member| member.shown.is_connected && member.shown.seat.is_some());
        if let Some(heir) = heir.map(|member| member.shown.id).filter(|_| !has_host) {
            for member in &mut self.list {
                member.shown.is_host = member.shown.id == heir;
            }
        }
    }

    fn free_seats(&self) -> impl Iterator<Item = u8> {
        (0..PLAYERS as u8).filter(|&seat| self.iter().all(|member| member.shown.seat != Some(seat)))
    }

    fn vacate_a_seat(&mut self, now: Duration) -> Option<u8> {
        let mut absent = self.list.iter_mut().filter(|member| member.is_away_for(SEAT_GRACE, now));
        absent.find_map(|member| member.shown.seat.take())
    }

    pub fn roster(&self) -> Update {
        let members = self.iter().map(|member| member.shown.clone()).collect();
        Update::Members { members, is_locked: self.is_locked }
    }

    pub fn pointers(&self) -> Vec<Update> {
        let pointer = |member: &MemberState| {
            Some(Update::Pointer { player: member.shown.seat?, pointer: member.pointer })
        };
        self.iter().filter_map(pointer).collect()
    }

    /// Tells everyone who is here, if that has changed.
    pub fn announce_changes(&mut self) {
        let is_known = matches!(&self.announced, Some(Update::Members { members, is_locked })
            if *is_locked == self.is_locked && members.iter().eq(self.iter().map(|member| &member.shown)));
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
