//! Trying a strike on a copy of the rival's board.

use super::outlook::contest;
use super::strikes::Strike;
use crate::balance::work::Meter;
use crate::sim::{Event, Fork, Outcome, Simulation};
use crate::units::TICKS_PER_SECOND;

/// A rehearsal is given up after this many ticks.
const MAX_TICKS: u64 = 150 * TICKS_PER_SECOND as u64;
/// Between two looks at whether any of the strike is left.
const BETWEEN_LOOKS: u64 = 30;

/// Whether the sends that wait for a raider should go now.
pub(super) fn has_raider_finished(board: &Simulation) -> bool {
    let is_on_its_way = !contest(board).incoming.is_empty() || board.raid().has_raiders();
    board.has_open_door() || !is_on_its_way
}

/// The lives that `strike` would take if the rival built nothing more, and a send were bought every `pace` ticks.
pub(super) async fn lives_taken(
    strike: &Strike,
    rival: &Simulation,
    pace: u64,
    meter: &mut Meter,
) -> u32 {
    let mut board: Fork = rival.fork();
    let mut sends = strike.sends.iter();
    let (mut is_waiting, mut taken): (bool, u32) = (strike.raider.is_some(), 0);
    if let Some(raider) = strike.raider {
        board.receive(raider);
    }
    for tick in 0..MAX_TICKS {
        is_waiting = is_waiting && !has_raider_finished(&board);
        if !is_waiting
            && tick.is_multiple_of(pace)
            && let Some(&send) = sends.next()
        {
            board.receive(send);
        }
        board.tick();
        for event in board.events() {
            if let Event::GotThrough { lives, .. } = event {
                taken = taken.saturating_add(*lives);
            }
        }
        let is_spent: bool =
            sends.len() == 0 && tick.is_multiple_of(BETWEEN_LOOKS) && !has_any_sent(&board);
        if is_spent || board.status().outcome != Outcome::Running {
            break;
        }
        meter.count_tick(&board, 0);
        meter.count(board.tower_count() as u64 / 8).await;
    }
    taken
}

fn has_any_sent(board: &Simulation) -> bool {
    !contest(board).incoming.is_empty() || board.creeps().any(|(creep, ..)| board.is_sent(creep.id))
}
