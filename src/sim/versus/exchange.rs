//! What passes between the boards of a match after an order or a tick: sends, lives and the result.

use std::cmp::Ordering;

use bevy::prelude::*;

use crate::level::TRAVEL_TICKS;
use crate::sim::state::event::{Event, Events};
use crate::sim::state::setup::Setup;
use crate::sim::{Contest, GameStatus, Outcome};

/// The boards may come in either order. `lives` are the most that each side, from the first, can have lost.
pub fn exchange([one, other]: [&mut World; 2], lives: [u32; 2]) {
    let news: [Vec<Event>; 2] = [news_of(one), news_of(other)];
    take_news(other, &news[0], lives);
    take_news(one, &news[1], lives);
    if let Some([first, second]) = outcomes(one, other) {
        one.resource_mut::<GameStatus>().outcome = first;
        other.resource_mut::<GameStatus>().outcome = second;
    }
}

/// Puts one of the arena's sends on its way to a board.
pub fn receive(world: &mut World, send: usize) {
    let arrives_at: u64 = world.resource::<GameStatus>().tick + TRAVEL_TICKS;
    world.resource_mut::<Contest>().incoming.push_back((arrives_at, send));
}

fn news_of(world: &World) -> Vec<Event> {
    let events = world.resource::<Events>().iter().copied();
    events.filter(|event| matches!(event, Event::Sent { .. } | Event::GotThrough { .. })).collect()
}

fn take_news(world: &mut World, news: &[Event], lives: [u32; 2]) {
    let mut won: u32 = 0;
    for &event in news {
        match event {
            Event::Sent { send, .. } => receive(world, send),
            Event::GotThrough { sender, lives: taken, .. } => {
                won = won.saturating_add(taken).min(lives[sender.other().index()]);
            }
            _ => {}
        }
        world.resource_mut::<Events>().push(event);
    }
    // Lives that are won bring nobody back from defeat.
    if won > 0 && world.resource::<GameStatus>().lives > 0 {
        let most: u32 = world.resource::<Setup>().level.max_lives();
        let mut status = world.resource_mut::<GameStatus>();
        status.lives = (status.lives + won).min(most);
    }
}

/// `None` while the match goes on.
fn outcomes(one: &World, other: &World) -> Option<[Outcome; 2]> {
    let statuses: [&GameStatus; 2] = [one.resource(), other.resource()];
    let is_time_up: bool =
        statuses[0].tick >= one.resource::<Setup>().level.versus.as_ref()?.last_tick();
    if !is_time_up && statuses.iter().all(|status| status.outcome == Outcome::Running) {
        return None;
    }
    let [ours, theirs] = statuses.map(|status| (status.outcome != Outcome::Lost, status.lives));
    Some(match ours.cmp(&theirs) {
        Ordering::Greater => [Outcome::Won, Outcome::Lost],
        Ordering::Less => [Outcome::Lost, Outcome::Won],
        Ordering::Equal => [Outcome::Drawn; 2],
    })
}
