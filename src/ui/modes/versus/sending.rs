//! Buying sends by key or by button, and again for as long as either is held.

use std::time::Duration;

use bevy::prelude::*;

use super::is_on;
use crate::level::SendRules;
use crate::session::Session;
use crate::sim::Order;
use crate::ui::action::{Action, PlayAction};
use crate::ui::input::SLOTS;
use crate::ui::navigation::Showing;
use crate::ui::schedule::{HandleInput, InputSet};
use crate::view::{ActiveGame, FrameSet, Overlays};

/// How long a key or a button is held before it repeats, and the time between repeats.
const FIRST_REPEAT: Duration = Duration::from_millis(350);
const BETWEEN_REPEATS: Duration = Duration::from_millis(160);

#[derive(Resource, Default)]
pub(super) struct Sending {
    /// Whether the digits buy sends, and do not pick towers. A compact screen then shows the sends.
    pub is_open: bool,
    /// The send whose button was down in the latest pass.
    pub pressed: Option<usize>,
    held: Option<Held>,
}

struct Held {
    send: usize,
    /// With none, it is the send's button that is held.
    key: Option<KeyCode>,
    repeats_at: Duration,
    has_repeated: bool,
}

impl Sending {
    /// The release of a button that has been repeating buys nothing more.
    pub fn has_repeated(&self) -> bool {
        self.held.as_ref().is_some_and(|held| held.has_repeated && held.key.is_none())
    }
}

pub(super) fn plugin(app: &mut App) {
    let input = (take_keys, repeat).chain().after(InputSet::Read).before(InputSet::Board);
    app.init_resource::<Sending>()
        .add_systems(HandleInput, input.run_if(is_on))
        .add_systems(Update, follow_view.after(FrameSet::Preview).run_if(is_on));
}

fn take_keys(
    mut actions: MessageMutator<Action>,
    mut sending: ResMut<Sending>,
    (active, showing, time): (Res<ActiveGame>, Showing, Res<Time<Real>>),
) {
    let session: &Session = &active.session;
    let plays: bool = session.is_playing() && session.player().is_some();
    for action in actions.read().filter(|_| plays && showing.is_in_play()) {
        let Action::Play(play) = *action else { continue };
        match play {
            PlayAction::SendWave if session.is_viewing_rival() => {
                sending.is_open = false;
                *action = PlayAction::SwapBoards.into();
            }
            PlayAction::SendWave => {
                sending.is_open = !sending.is_open;
                *action = PlayAction::Cancel.into();
            }
            PlayAction::SwapBoards => sending.is_open = false,
            PlayAction::TowerKey(send) | PlayAction::ShiftedDigit(send) if sending.is_open => {
                let key: Option<KeyCode> = Some(SLOTS[send % SLOTS.len()]);
                let repeats_at: Duration = time.elapsed() + FIRST_REPEAT;
                sending.held = Some(Held { send, key, repeats_at, has_repeated: false });
                *action = PlayAction::Send(send).into();
            }
            PlayAction::Pick(_) | PlayAction::Browse(_) if !session.is_viewing_rival() => {
                sending.is_open = false;
            }
            _ => {}
        }
    }
    sending.is_open &= plays;
}

fn repeat(
    mut actions: MessageWriter<Action>,
    mut sending: ResMut<Sending>,
    (active, keys, time): (Res<ActiveGame>, Res<ButtonInput<KeyCode>>, Res<Time<Real>>),
) {
    let (now, pressed): (Duration, Option<usize>) = (time.elapsed(), sending.pressed.take());
    sending
        .held
        .take_if(|held| held.key.map_or(pressed != Some(held.send), |key| !keys.pressed(key)));
    if let Some(send) = pressed.filter(|_| sending.held.is_none()) {
        sending.held =
            Some(Held { send, key: None, repeats_at: now + FIRST_REPEAT, has_repeated: false });
    }
    if let Some(held) = sending.held.as_mut().filter(|held| now >= held.repeats_at)
        && can_buy(held.send, &active.session)
    {
        held.repeats_at = now + BETWEEN_REPEATS;
        held.has_repeated = true;
        actions.write(PlayAction::Send(held.send).into());
    }
}

/// Whether the gold and the stock allow one more, beyond the orders that are on their way to a room.
fn can_buy(index: usize, session: &Session) -> bool {
    let board = session.own_board();
    let Some((send, contest)) = board.level().sends().get(index).zip(board.contest()) else {
        return false;
    };
    let SendRules { name, price, .. } = send;
    let order: Order = Order::send(name);
    let wanted = 1 + session.mailbox.pending().filter(|&pending| *pending == order).count() as u32;
    !session.is_over()
        && contest.stocks[index].available(send, board.status().tick) >= wanted
        && board.status().gold >= price * u64::from(wanted)
}

/// Nothing can be built on the other side's board. On the player's own, a tower that is selected needs the side panel.
fn follow_view(mut sending: ResMut<Sending>, overlays: Res<Overlays>, active: Res<ActiveGame>) {
    if active.session.is_viewing_rival() {
        sending.is_open = active.session.is_playing();
    } else if overlays.selected.is_some() {
        sending.is_open = false;
    }
}
