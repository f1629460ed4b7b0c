//! Carrying a player's game over to a new version of its level.
//!
//! The orders are given again, each as long after the start of its wave as before, up to the start of the wave
//! that was being played. Then the maze is brought up to date, as far as the gold goes.

use std::collections::VecDeque;
use std::sync::Arc;

use super::handover::{Handover, Leg, PlacedOrder, Plan};
use super::{Session, TimeRequest};
use crate::level::{Level, Rules};
use crate::sim::{Order, People, Replay, Simulation, TimedOrder, Tower, TowerChange, TowerId};

pub struct CarryOver {
    session: Session,
    /// As the old game had them. Giving its orders again brings nobody into the game sooner.
    people: People,
    plan: Plan,
    /// The legs that are left.
    legs: VecDeque<Leg>,
    /// The tick at which the first of `legs` began.
    began: u64,
}

impl Plan {
    fn of(old: &Session) -> Self {
        let waves = old.simulation().waves().begun();
        let handover = old.handover.as_ref().filter(|handover| handover.waves == waves);
        if let Some(handover) = handover.filter(|handover| handover.place.1 == old.orders().len()) {
            return handover.plan.clone();
        }
        let (game, orders) = (old.simulation(), old.orders());
        let (mut legs, mut began, mut given) = (VecDeque::new(), 0, 0);
        let passed = old.passed_checkpoints().iter();
        let mut ends =
            Vec::from_iter(passed.map(|checkpoint| (checkpoint.tick, checkpoint.orders)));
        // The wave that the game was handed over before has no checkpoint until it begins.
        if ends.is_empty() || handover.is_some() {
            ends.push((game.status().tick, orders.len()));
        }
        for (tick, count) in ends {
            let is_repeated =
                |timed: &&TimedOrder| !matches!(timed.order, Order::SendWave | Order::Rebuild);
            let relative = |timed: &TimedOrder| PlacedOrder {
                timed: TimedOrder { tick: timed.tick.saturating_sub(began), ..timed.clone() },
                place: old.place_named_by(&timed.order),
            };
            let was_sent = orders
                .get(count)
                .is_some_and(|next| next.tick == tick && next.order == Order::SendWave);
            legs.push_back(Leg {
                orders: orders
                    .get(given..count)
                    .unwrap_or_default()
                    .iter()
                    .filter(is_repeated)
                    .map(relative)
                    .collect(),
                sent_at: (was_sent
                    || legs.is_empty()
                    || count == orders.len() && tick == game.status().tick)
                    .then_some(tick.saturating_sub(began)),
            });
            began = tick;
            given = count;
        }
        let own = game.towers().filter(|tower| tower.id.0 > game.level().built.len() as u64);
        let maze =
            own.map(|tower| (game.rules()[tower.kind].name.clone(), tower.clone())).collect();
        Self { legs, maze }
    }
}

impl CarryOver {
    pub fn new(old: &Session, level: Arc<Level>) -> Self {
        let plan = Plan::of(old);
        let mut session = Session::new(level, &Replay { seed: old.seed(), ..Replay::default() });
        session.playthrough.people = old.people.clone();
        Self { session, people: old.people.clone(), legs: plan.legs.clone(), plan, began: 0 }
    }

    /// Plays one tick. Returns false once there is nothing left to play.
    pub fn step(&mut self) -> bool {
        let Some(leg) = self.legs.front_mut() else { return false };
        let game = self.session.simulation();
        let (now, waves) = (game.status().tick, game.waves());
        if self.session.is_over() {
            // The new version is lost sooner, so go back to the start of that wave.
            self.legs.clear();
            self.session.rewind(self.session.checkpoints().len() - 1);
            self.session.finish_seeking();
            return false;
        }
        let is_due = waves.is_due(now);
        let is_over = is_due
            || leg
                .sent_at
                .map_or(waves.countdown(now).is_none(), |sent_at| now >= self.began + sent_at);
        let is_last_wave_next = game.level().wave(waves.begun() + 1).is_none();
        while let Some(placed) =
            leg.orders.pop_front_if(|placed| is_over || self.began + placed.timed.tick <= now)
        {
            // What the new version refuses is made up for at the end, if it can be.
            let player = placed.timed.player;
            if let Some(order) = placed.order_in(self.session.simulation()) {
                self.session.playthrough.order(player, order).ok();
            }
        }
        if !is_over {
            self.session.playthrough.tick();
        } else if self.legs.len() == 1 || is_last_wave_next {
            self.legs.clear();
        } else {
            self.legs.pop_front();
            self.began = now;
            if is_due {
                self.session.playthrough.tick();
            } else {
                self.session.order(Order::SendWave).ok();
            }
        }
        self.session.playthrough.take_events();
        !self.legs.is_empty()
    }

    /// The game, which is paused if a wave has begun, and how many of the player's towers it lacks.
    pub fn finish(mut self) -> (Session, usize) {
        while self.step() {}
        let game = self.session.simulation();
        let is_unwanted = |tower: &&Tower| {
            tower.id.0 > game.level().built.len() as u64
                && !self.plan.maze.iter().any(|(name, old)| {
                    old.area.corner == tower.area.corner && *name == game.rules()[tower.kind].name
                })
        };
        for tower in Vec::from_iter(game.towers().filter(is_unwanted).map(|tower| tower.id)) {
            self.session.order(Order::Change { tower, change: TowerChange::Sell }).ok();
        }
        // The shape of the maze matters more than its upgrades, so it has the first call on the gold.
        let mut missing = 0;
        for (name, old) in &self.plan.maze {
            if find(self.session.simulation(), name, old).is_none() {
                let order = Order::Place {
                    tower: name.clone(),
                    at: old.area.corner,
                    facing: Some(old.facing),
                    stroke: None,
                };
                missing += usize::from(self.session.order(order).is_err());
            }
        }
        for (name, old) in &self.plan.maze {
            let game = self.session.simulation();
            let Some(new) = find(game, name, old) else { continue };
            let tower: TowerId = new.id;
            for change in changes_to_match(new, old, game.rules()) {
                self.session.order(Order::Change { tower, change }).ok();
            }
        }
        self.session.playthrough.take_events();
        self.session.playthrough.people = self.people;
        self.session.playthrough.start_playing();
        let is_under_way = self.session.simulation().waves().has_started();
        self.session.request(if is_under_way { TimeRequest::Pause } else { TimeRequest::Resume });
        let (place, waves) = (self.session.place(), self.session.simulation().waves().begun());
        self.session.handover = Some(Handover { place, waves, plan: self.plan });
        (self.session, missing)
    }
}

fn find<'a>(game: &'a Simulation, name: &str, old: &Tower) -> Option<&'a Tower> {
    game.tower_at(old.area.corner)
        .filter(|new| new.area.corner == old.area.corner && game.rules()[new.kind].name == name)
}

fn changes_to_match(new: &Tower, old: &Tower, rules: &Rules) -> Vec<TowerChange> {
    let rank = rules[new.kind].rank(old.level);
    let mut changes = vec![TowerChange::Upgrade; rank.saturating_sub(new.level).into()];
    if rank != old.level
        && rules[new.kind].fork().is_some()
        && let Some(last) = changes.last_mut()
    {
        *last = TowerChange::Fork;
    }
    changes.extend((new.targeting != old.targeting).then_some(TowerChange::Target(old.targeting)));
    changes.extend((new.facing != old.facing).then_some(TowerChange::Turn(old.facing)));
    changes.extend((new.spot != old.spot).then_some(TowerChange::Aim(old.spot)));
    changes
}
