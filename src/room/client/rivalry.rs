//! Who got there first, when an order is refused because of another player's.

use crate::grid::Area;
use crate::room::protocol::NumberedOrder;
use crate::session::Playthrough;
use crate::sim::{Order, Refusal, TimedOrder, TowerChange};

/// The other player whose order, which the sender had not seen, is why `refused` could not be done.
pub(super) fn rival(
    playthrough: &Playthrough,
    refused: &NumberedOrder,
    reason: Refusal,
) -> Option<u8> {
    let rules = playthrough.simulation().rules();
    let site = |order: &Order| {
        let (tower, at) = order.build()?;
        Some(Area::new(at, rules[rules.tower_named(tower)?].size))
    };
    let is_cause = |other: &Order| match (reason, &refused.order) {
        (Refusal::Unbuildable | Refusal::Reserved, own) => site(own)
            .zip(site(other))
            .is_some_and(|(own, other)| own.cells().any(|cell| other.contains(cell))),
        (Refusal::NoGold, _) => {
            other.build().is_some()
                || other.change().is_some_and(TowerChange::is_upgrade)
                || matches!(other, Order::Send { .. })
        }
        (Refusal::NoTower, &Order::Change { tower, .. }) => {
            *other == Order::Change { tower, change: TowerChange::Sell }
        }
        (Refusal::AlreadyDone, own) => other == own,
        _ => false,
    };
    let unseen = playthrough.orders().get(refused.orders_seen? as usize..)?;
    let own: u8 = playthrough.player()?;
    let is_rival = |timed: &&TimedOrder| {
        timed.player != own && playthrough.are_partners(own, timed.player) && is_cause(&timed.order)
    };
    Some(unseen.iter().rfind(is_rival)?.player)
}
