//! Deciding on a player's order, once.

use std::time::Duration;

use super::{ConnectionId, Room};
use crate::room::limits::{ORDERS, UNANSWERED_ORDERS};
use crate::room::protocol::{NumberedOrder, Update};
use crate::sim::{Order, Refusal, TimedOrder, TowerChange};

impl Room {
    pub(super) fn answer_order(
        &mut self,
        connection: ConnectionId,
        request: NumberedOrder,
        now: Duration,
    ) {
        let number = request.number;
        // After a cut, a client sends again whatever it has no verdict on.
        if self.members.on(connection).is_none_or(|member| number <= member.answered) {
            return;
        }
        let began = (self.work_done)();
        let verdict = self.carry_out(connection, &request, now);
        let work = (self.work_done)().saturating_sub(began);

        let Some(sender) = self.members.on(connection) else { return };
        sender.answered = number;
        sender.order_work.charge(work.as_secs_f64());
        match verdict {
            Ok(player) => {
                for member in self.members.iter_mut() {
                    let number = (member.connection == Some(connection)).then_some(number);
                    member.tell(Update::Order { player, number, order: request.order.clone() });
                }
                self.identify(connection);
            }
            Err(reason) => {
                if sender.refusals.len() == UNANSWERED_ORDERS {
                    sender.refusals.pop_front();
                }
                sender.refusals.push_back((number, reason));
                sender.tell(Update::Refused { number, reason });
            }
        }
    }

    /// Returns the player whose order it was.
    fn carry_out(
        &mut self,
        connection: ConnectionId,
        request: &NumberedOrder,
        now: Duration,
    ) -> Result<u8, Refusal> {
        let member = self.members.on(connection).ok_or(Refusal::Watching)?;
        let player = member.shown.seat.ok_or(Refusal::Watching)?;
        let orders = self.game.orders();
        if !member.order_rate.take(1.0, now) || member.order_work.left(now) <= 0.0 {
            return Err(Refusal::TooFast);
        } else if request.epoch != self.epoch {
            return Err(Refusal::GameChanged);
        } else if orders.len() >= ORDERS {
            return Err(Refusal::TooManyOrders);
        } else if matches!(request.order, Order::Difficulty(_) | Order::Rebuild)
            && !member.shown.is_host
        {
            return Err(Refusal::HostOnly);
        }
        if let Some(referee) = &mut self.referee {
            referee.admit(player, &request.order)?;
        }
        let unseen =
            request.orders_seen.and_then(|seen| orders.get(seen as usize..)).unwrap_or_default();
        let is_same = |other: &TimedOrder| {
            other.player != player
                && self.game.are_partners(player, other.player)
                && other.order == request.order
        };
        if is_costly_twice(&request.order) && unseen.iter().any(is_same) {
            return Err(Refusal::AlreadyDone);
        }
        let result = self.game.order(player, request.order.clone());
        self.game.take_events();
        result.map(|()| player)
    }
}

/// Whether two players who give this order at the same moment would get more than either meant.
const fn is_costly_twice(order: &Order) -> bool {
    matches!(
        order,
        Order::SendWave | Order::Change { change: TowerChange::Upgrade | TowerChange::Fork, .. }
    )
}
