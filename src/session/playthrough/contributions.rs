//! What each player has done in a game.

use std::collections::BTreeMap;

use super::Playthrough;
use crate::sim::{Order, TowerChange};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Contribution {
    /// The player's towers that are still standing.
    pub towers: usize,
    /// The damage and kills of every tower that the player has built.
    pub damage: u64,
    pub kills: u64,
    /// What the player has done to anyone's towers, and has not undone.
    pub upgrades: usize,
    pub sales: usize,
    pub waves_sent: usize,
}

impl Playthrough {
    /// Each player who has given an order, by number.
    pub fn contributions(&self) -> BTreeMap<u8, Contribution> {
        let mut players: BTreeMap<u8, Contribution> = BTreeMap::new();
        for timed in self.orders().iter().filter(|timed| timed.order != Order::Rebuild) {
            let player = players.entry(timed.player).or_default();
            let change: Option<TowerChange> = timed.order.change();
            player.upgrades += usize::from(change.is_some_and(TowerChange::is_upgrade));
            player.sales += usize::from(change == Some(TowerChange::Sell));
            player.waves_sent += usize::from(timed.order == Order::SendWave);
        }
        for tower in self.simulation().towers() {
            let player = players.entry(tower.builder).or_default();
            player.towers += 1;
            player.damage += tower.damage_dealt;
            player.kills += tower.kills;
        }
        for (&number, tally) in &self.simulation().statistics().players {
            let player = players.entry(number).or_default();
            player.upgrades = player.upgrades.saturating_sub(tally.undone_upgrades as usize);
            player.sales = player.sales.saturating_sub(tally.undone_sales as usize);
            player.damage += tally.damage;
            player.kills += tally.kills;
        }
        players
    }
}
