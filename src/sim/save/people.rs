//! Who has played a game. An order carries a player's number, and within one game a number is one person's for good.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::sim::{Order, Side, TimedOrder};

/// Anyone may know a person's id. Only its owner knows the secret that it is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PersonId(u64);

impl PersonId {
    pub fn of(secret: u128) -> Self {
        let hash = blake3::derive_key("Longway person id 1", &secret.to_le_bytes());
        Self(u64::from_le_bytes(*hash.first_chunk().expect("a hash has 32 bytes")))
    }
}

/// This is a stored format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Person {
    /// A script has none, and neither has whoever played before there were ids.
    pub id: Option<PersonId>,
    pub name: String,
    /// How many waves had begun when the person came into the game.
    pub came_at_wave: u32,
}

/// This is a stored format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct People {
    /// The number of whoever has this copy of the game. Someone who has only watched has none.
    pub own: Option<u8>,
    /// Everyone who has started the game, taken it over or given an order in it, by number.
    pub players: BTreeMap<u8, Person>,
    /// The numbers under which built-in players take part in a match.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub built_in: BTreeMap<u8, Opponent>,
}

/// A built-in player of matches. This is a stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Opponent {
    Novice,
    Regular,
    Expert,
    /// Attacks from the start, and neglects its income and its maze.
    Rusher,
    /// Buys income for as long as it dares.
    Banker,
    /// Puts nearly everything into its maze.
    Turtle,
}

impl Opponent {
    /// Those that people play against, from the weakest.
    pub const STRENGTHS: [Self; 3] = [Self::Novice, Self::Regular, Self::Expert];
    pub const ALL: [Self; 6] =
        [Self::Novice, Self::Regular, Self::Expert, Self::Rusher, Self::Banker, Self::Turtle];

    pub const fn name(self) -> &'static str {
        ["novice", "regular", "expert", "rusher", "banker", "turtle"][self as usize]
    }
}

impl People {
    /// One player, who owns this copy.
    pub fn alone(came_at_wave: u32) -> Self {
        let person = Person { came_at_wave, ..Person::default() };
        Self { own: Some(0), players: [(0, person)].into(), ..Self::default() }
    }

    pub fn number_of(&self, id: PersonId) -> Option<u8> {
        self.players.iter().find(|(_, person)| person.id == Some(id)).map(|(&number, _)| number)
    }

    /// The numbers that a newcomer can have, the lowest first.
    pub fn free_numbers(&self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(|number| {
            !self.players.contains_key(number) && !self.built_in.contains_key(number)
        })
    }

    /// The lowest of those that play on `side` of a match.
    pub fn free_number_on(&self, side: Side) -> u8 {
        self.free_numbers().find(|&number| Side::of(number) == side).unwrap_or(side as u8)
    }

    pub fn built_in_on(&self, side: Side) -> impl Iterator<Item = Opponent> {
        let seated = self.built_in.iter().filter(move |&(&number, _)| Side::of(number) == side);
        seated.map(|(_, &opponent)| opponent)
    }

    /// The numbers of those on `side` who are not built-in players.
    pub fn persons_on(&self, side: Side) -> impl Iterator<Item = u8> {
        let numbers = self.players.keys().copied();
        numbers
            .filter(move |&number| Side::of(number) == side && !self.built_in.contains_key(&number))
    }

    /// Notes that a player is playing after `waves` waves have begun.
    pub fn note_playing(&mut self, player: u8, waves: usize) {
        let newcomer = || Person { came_at_wave: u32::MAX, ..Person::default() };
        let person = self.players.entry(player).or_insert_with(newcomer);
        person.came_at_wave = person.came_at_wave.min(waves as u32);
    }

    /// Adds whoever gave one of `orders` and is not known, so that no newcomer gets their number.
    pub fn include(&mut self, orders: &[TimedOrder]) {
        for timed in orders.iter().filter(|timed| timed.order != Order::Rebuild) {
            self.players.entry(timed.player).or_default();
        }
    }

    /// Says who a player is. Returns whether that is news, which it is not for someone who has yet to play.
    pub fn identify(&mut self, player: u8, id: PersonId, name: &str) -> bool {
        let is_known = |person: &Person| person.id == Some(id) && person.name == name;
        if self.players.get(&player).is_none_or(is_known) {
            return false;
        }
        for (&number, person) in &mut self.players {
            if number == player {
                person.id = Some(id);
                name.clone_into(&mut person.name);
            } else if person.id == Some(id) {
                person.id = None;
            }
        }
        true
    }
}
