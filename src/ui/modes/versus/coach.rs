//! A first match teaches one idea: what is spent on sends now is gold later.

use bevy::prelude::*;

use super::sending::Sending;
use crate::level::SendRules;
use crate::profile::Progress;
use crate::sim::{Contest, Simulation};
use crate::storage::Persisted;
use crate::ui::playing::coach_mark::{self, Subject};
use crate::ui::widgets::Gui;
use crate::units::TICKS_PER_SECOND;
use crate::view::{ActiveGame, BoardCamera};

/// The lesson is over after this many sends or, once there has been one, this many ticks after the send unlocked.
const SENDS_TO_LEARN: u32 = 4;
const TIME_TO_LEARN: u64 = 60 * TICKS_PER_SECOND as u64;

pub(super) fn draw(
    (gui, camera): (Res<Gui>, Res<BoardCamera>),
    (active, sending): (Res<ActiveGame>, Res<Sending>),
    progress: Res<Persisted<Progress>>,
) {
    let session = &active.session;
    let is_playing: bool = session.is_playing() && session.player().is_some() && !session.is_over();
    if !is_playing || session.is_viewing_rival() || !progress.matches.is_empty() {
        return;
    }
    let Some((send, words)) = lesson(session.own_board()) else { return };
    let is_hidden: bool = gui.metrics.is_compact && !sending.is_open;
    let button: String = if is_hidden { "send".to_owned() } else { format!("send {}", send.name) };
    coach_mark::draw(&gui, &camera, Subject::Button(&button), &words);
}

/// Points at the send that repays soonest, while one can be bought.
fn lesson(own: &Simulation) -> Option<(&SendRules, String)> {
    let (contest, versus): (&Contest, _) = own.contest().zip(own.level().versus.as_ref())?;
    let offers = versus.sends.iter().zip(&contest.stocks);
    let stocked = offers
        .filter(|(send, stock)| send.income > 0 && stock.available(send, own.status().tick) > 0);
    let (send, _) = stocked.min_by_key(|(send, _)| send.price / send.income)?;
    let words: String = match contest.sent() {
        _ if own.status().gold < send.price => return None,
        0 => format!("Send these: {} gold now, for +{} on every payday", send.price, send.income),
        1..SENDS_TO_LEARN if own.status().tick < u64::from(send.unlock.0) + TIME_TO_LEARN => {
            format!("Your income is up to {}. Sending now is gold later", contest.income)
        }
        _ => return None,
    };
    Some((send, words))
}
