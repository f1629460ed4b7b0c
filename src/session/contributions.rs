//! What each player has done in a game.

use std::collections::BTreeMap;

use super::game::Session;
use crate::sim::{Order, TowerChange};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Contribution {
    /// The player's towers that are still standing. `damage` and `kills` are theirs.
    pub towers: usize,
    pub damage: u64,
    pub kills: u64,
    /// The orders that the player gave, on anyone's towers.
    pub upgrades: usize,
    pub sales: usize,
    pub waves_sent: usize,
}

impl Session {
    /// Each player who has given an order, by number.
    pub fn contributions(&self) -> BTreeMap<u8, Contribution> {
        let mut players: BTreeMap<u8, Contribution> = BTreeMap::new();
        for timed in self.orders() {
            let player = players.entry(timed.player).or_default();
            match timed.order {
                Order::Upgrade { .. }
                | Order::Fork { .. }
                | Order::Change { change: TowerChange::Upgrade | TowerChange::Fork, .. } => {
                    player.upgrades += 1
                }
                Order::Sell { .. } | Order::Change { change: TowerChange::Sell, .. } => {
                    player.sales += 1
                }
                Order::SendWave => player.waves_sent += 1,
                _ => {}
            }
        }
        for tower in self.simulation().towers() {
            let player = players.entry(tower.builder).or_default();
            player.towers += 1;
            player.damage += tower.damage_dealt;
            player.kills += tower.kills;
        }
        players
    }
}
