//! Carrying out a plan in a real game: each move as soon as there is gold for it, and no creep in its way.

use super::brief::Brief;
use super::plan::Plan;
use crate::balance::moves::Move;
use crate::grid::Cell;
use crate::level::Rules;
use crate::session::Site;
use crate::sim::{Event, Order, Refusal, Simulation, TimedOrder, TowerChange};
use crate::units::TICKS_PER_SECOND;

/// The ticks between two looks at the plan.
const PAUSE: u64 = 10;
/// A move that cannot be made for this long is given up.
const PATIENCE: u64 = 90 * TICKS_PER_SECOND as u64;

#[derive(Clone, Default)]
pub struct Builder {
    /// How many of the plan's moves have been made, or put off.
    pub taken: usize,
    /// The moves that were not possible in their turn, each with the tick at which it is given up.
    put_off: Vec<(Move, u64)>,
    /// Every order that has been carried out.
    pub orders: Vec<TimedOrder>,
}

enum Attempted {
    Done,
    NeedsGold,
    /// A creep is in the way, or would be shut in. This much gold is kept for the move.
    Blocked(u64),
}

impl Builder {
    /// Gives the orders that come before the next tick.
    pub fn act(&mut self, game: &mut Simulation, plan: &Plan, brief: &Brief) {
        let now: u64 = game.status().tick;
        let gates = brief.gates.as_ref().filter(|_| plan.works_gates);
        for change in gates.map_or(Vec::new(), |gates| gates.work(game)) {
            self.attempt(change, game, 0);
        }
        if !now.is_multiple_of(PAUSE) {
            return;
        }
        let mut kept: u64 = gates.map_or(0, |gates| gates.reserve);
        let mut is_short: bool = false;
        for (late, until) in std::mem::take(&mut self.put_off) {
            match self.attempt(late, game, kept) {
                Attempted::Done => continue,
                Attempted::NeedsGold => is_short = true,
                Attempted::Blocked(price) => kept += price,
            }
            self.put_off.extend((now < until).then_some((late, until)));
        }
        while let Some(&next) = plan.moves.get(self.taken).filter(|_| !is_short) {
            match self.attempt(next, game, kept) {
                Attempted::Done => {}
                Attempted::NeedsGold => break,
                Attempted::Blocked(price) => {
                    kept += price;
                    self.put_off.push((next, now + PATIENCE));
                }
            }
            self.taken += 1;
        }
        if is_time_to_send(game, plan, brief) {
            self.give(Order::SendWave, game).ok();
        }
    }

    /// Puts back a wall that a boss has just smashed.
    pub fn notice(&mut self, event: &Event, game: &Simulation, brief: &Brief) {
        if let Event::Removed { area, .. } = *event
            && let Some(wall) = brief.arsenal.wall
        {
            let until: u64 = game.status().tick + PATIENCE;
            self.put_off.push((Move::build(wall, area.corner, game), until));
        }
    }

    /// A move that can never be made counts as done.
    fn attempt(&mut self, wanted: Move, game: &mut Simulation, kept: u64) -> Attempted {
        let price: u64 = price(wanted, game);
        if price > 0 && game.status().gold < kept + price {
            return Attempted::NeedsGold;
        }
        if let Move::Change(cell, _) = wanted
            && self.put_off.iter().any(|(late, _)| late.trades_at() == Some(cell))
        {
            return Attempted::Blocked(price);
        }
        let Some(order) = wanted.order(game) else {
            return if matches!(wanted, Move::Build(_)) {
                Attempted::Blocked(price)
            } else {
                Attempted::Done
            };
        };
        if let Move::Build(site) = wanted {
            let Some(walls) = walls_under(site, game) else { return Attempted::Done };
            if !walls.is_empty() && !can_build_over(&walls, &order, game) {
                return Attempted::Blocked(price);
            }
            for sale in walls {
                self.give(sale, game).expect("a tower can always be sold");
            }
        }
        match self.give(order, game) {
            Err(Refusal::BlocksRoute) if game.creep_count() > 0 => Attempted::Blocked(price),
            _ => Attempted::Done,
        }
    }

    fn give(&mut self, order: Order, game: &mut Simulation) -> Result<(), Refusal> {
        game.order(0, &order)?;
        self.orders.push(TimedOrder { tick: game.status().tick, player: 0, order });
        Ok(())
    }
}

fn price(wanted: Move, game: &Simulation) -> u64 {
    let rules: &Rules = game.rules();
    match wanted {
        Move::Build(site) => rules[site.kind].cost,
        Move::Change(cell, change) if change.is_upgrade() => {
            let next = game.tower_at(cell).and_then(|tower| {
                let mut forms = rules[tower.kind].upgrades_from(tower.level);
                rules[tower.kind].level(forms.nth(usize::from(change == TowerChange::Fork))?)
            });
            next.map_or(0, |level| level.upgrade)
        }
        Move::Change(..) | Move::SendWave | Move::Send(_) => 0,
    }
}

/// The sales that clear a site, unless a weapon stands on it, or just what is to be built.
fn walls_under(site: Site, game: &Simulation) -> Option<Vec<Order>> {
    let mut sales: Vec<Order> = Vec::new();
    for tower in site.area.cells().filter_map(|cell: Cell| game.tower_at(cell)) {
        if game.rules()[tower.kind].is_armed() || tower.kind == site.kind {
            return None;
        }
        let sale = Order::Change { tower: tower.id, change: TowerChange::Sell };
        sales.extend((!sales.contains(&sale)).then_some(sale));
    }
    Some(sales)
}

/// Tries it on a copy, so that no wall is sold for a tower that is then refused.
fn can_build_over(sales: &[Order], build: &Order, game: &Simulation) -> bool {
    let mut copy = game.fork();
    sales.iter().chain([build]).all(|order| copy.order(0, order).is_ok())
}

fn is_time_to_send(game: &Simulation, plan: &Plan, brief: &Brief) -> bool {
    let (waves, next) = (game.waves(), game.waves().begun());
    let is_clear: bool = game.creep_count() == 0 && !game.fields().is_repairing();
    let is_hurried: bool = waves.has_started() && plan.hurried >> (next % 64) & 1 == 1;
    next < brief.goal.end && !waves.is_releasing() && (is_clear || is_hurried)
}
