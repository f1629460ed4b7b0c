//! The four seats of a match that has yet to begin, for the room's dialog.

use bevy_egui::egui::Ui;

use crate::room::RoomClient;
use crate::room::protocol::{MatchState, Member};
use crate::sim::{Opponent, Side};
use crate::source::capitalised;
use crate::ui::widgets::layout::{rest, row};
use crate::ui::widgets::{Button, Font, Metrics, Text, caption, tile};
use crate::view::PlayerLook;
use crate::view::palette::{ALLOWED, QUIET, TEXT};

pub(super) fn draw(ui: &mut Ui, client: &mut RoomClient, state: &MatchState) {
    ui.columns(2, |columns| {
        for (ui, side) in columns.iter_mut().zip(Side::BOTH) {
            caption(ui, ["First side", "Second side"][side.index()]);
            for seat in [side as u8, side as u8 + 2] {
                tile().inner_margin(3.0).show(ui, |ui| draw_seat(ui, client, state, seat));
            }
        }
    });
}

fn draw_seat(ui: &mut Ui, client: &mut RoomClient, state: &MatchState, seat: u8) {
    let member: Option<Member> =
        client.members().iter().find(|member| member.seat == Some(seat)).cloned();
    let built_in: Option<Opponent> = state.built_in.get(&seat).copied();
    let is_own: bool = client.seat() == Some(seat);
    row(ui, Metrics::of(ui).button_height(), |ui| {
        if is_own && Button::new("stand up").text(ui, "Watch") {
            client.take_seat(None);
        }
        if member.is_none() && Button::new(format!("sit {seat}")).text(ui, "Sit") {
            client.take_seat(Some(seat));
        }
        let button = Button::new(format!("built-in {seat}"))
            .tip("Seat a built-in player, or a stronger one");
        if member.is_none() && client.is_host() && button.text(ui, "Built-in") {
            let next = Opponent::STRENGTHS.into_iter().find(|&stronger| Some(stronger) > built_in);
            client.seat_built_in(seat, next);
        }
        let look = PlayerLook::of(seat);
        let label = Text::new(format!("{} ", look.glyph), Font::STRONG, look.colour);
        let label: Text = match (member, built_in) {
            (Some(member), _) => {
                let (remark, colour) = match (member.is_connected, state.ready[usize::from(seat)]) {
                    (false, _) => (" away", QUIET),
                    (true, true) => (" ready", ALLOWED),
                    (true, false) => (if is_own { " you" } else { "" }, QUIET),
                };
                label.then(member.label(), Font::STRONG, TEXT).then(remark, Font::SMALL, colour)
            }
            (None, Some(opponent)) => label.then(capitalised(opponent.name()), Font::STRONG, TEXT),
            (None, None) => label.then("Empty", Font::BODY, QUIET),
        };
        rest(ui, |ui| _ = label.show(ui));
    });
}

/// What the player's own button says: it makes them ready, or no longer so.
pub(super) fn ready_label(client: &RoomClient, state: &MatchState, seat: u8) -> &'static str {
    let others =
        client.members().iter().filter(|member| member.seat.is_some_and(|other| other != seat));
    let rival: Side = Side::of(seat).other();
    if state.ready.get(usize::from(seat)) == Some(&true) {
        "Wait, not ready"
    } else if others.count() > 0 {
        "Ready"
    } else if state.built_in.keys().any(|&other| Side::of(other) == rival) {
        "Start"
    } else {
        "Start against the regular"
    }
}
