//! Telling the player what happens in a match, on either board.

use bevy::prelude::*;

use super::is_on;
use super::wording::side_name;
use crate::level::{Level, SendRules};
use crate::session::Session;
use crate::sim::{Event, Side};
use crate::ui::notice::Notice;
use crate::ui::together::CurrentRoom;
use crate::view::{ActiveGame, FrameSet, GameChanged, GameEvent};

pub(super) fn plugin(app: &mut App) {
    let systems =
        (report_events, report_changes, report_room.run_if(resource_exists::<CurrentRoom>));
    app.add_systems(Update, systems.after(FrameSet::Preview).run_if(is_on));
}

fn report_events(
    mut notice: ResMut<Notice>,
    mut events: MessageReader<GameEvent>,
    active: Res<ActiveGame>,
) {
    let (level, now): (&Level, u64) = (active.game().level(), active.game().status().tick);
    let own: Option<Side> = active.session.own_side();
    for event in events.read() {
        match **event {
            Event::GotThrough { sender, kind, .. } if Some(sender) == own => {
                let name = level.rules.creep(kind).map_or("creep", |creep| &creep.name);
                notice.post(
                    format!("Your {name} got through. The lives that it took are yours."),
                    now,
                );
            }
            Event::Sent { sender, send } if Some(sender.other()) == own => {
                if let Some(warning) =
                    level.sends().get(send).and_then(|send| warning_of(send, level))
                {
                    notice.post(warning.to_owned(), now);
                }
            }
            _ => {}
        }
    }
}

/// A boss has a notice of its own, as it comes.
fn warning_of(send: &SendRules, level: &Level) -> Option<&'static str> {
    match send.creep() {
        None => Some("A fog is coming, and your weapons will work slowly."),
        Some(kind) if level.rules[kind].raids.is_some() => {
            Some("A raider is coming. Stop it before it opens a door.")
        }
        Some(_) => None,
    }
}

/// How the match stood in the frame before.
#[derive(Clone, Copy, Default)]
struct Before {
    tick: u64,
    open_doors: [bool; 2],
}

fn report_changes(
    mut notice: ResMut<Notice>,
    mut changes: MessageReader<GameChanged>,
    mut before: Local<Before>,
    active: Res<ActiveGame>,
) {
    let (game, level) = (active.game(), active.game().level());
    let now = Before {
        tick: game.status().tick,
        open_doors: Side::BOTH.map(|side| game.board_of(side).has_open_door()),
    };
    let before: Before = std::mem::replace(&mut before, now);
    let Some((versus, own)) = level.versus.as_ref().zip(active.session.own_side()) else { return };
    if changes.read().last().is_some() {
        return;
    }
    let has_opened = |side: Side| now.open_doors[side.index()] && !before.open_doors[side.index()];
    if has_opened(own.other()) {
        notice.post(
            "Their door is open. Send now, if that makes their route shorter.".to_owned(),
            now.tick,
        );
    }
    if has_opened(own) {
        notice.post(
            "Your door is open. It shuts a while after the raider has gone.".to_owned(),
            now.tick,
        );
    }
    if (before.tick..now.tick).contains(&u64::from(versus.harden_at.0)) {
        notice.post("Overtime: from now on, all creeps harden fast.".to_owned(), now.tick);
    }
}

/// These count down, so they are said afresh in each frame.
fn report_room(mut notice: ResMut<Notice>, room: Res<CurrentRoom>, active: Res<ActiveGame>) {
    let session: &Session = &active.session;
    let Some(state) = room.client.match_state().filter(|_| !session.is_over()) else { return };
    if let Some((side, seconds)) = state.pause {
        let (name, left) = (side_name(side, session), state.pauses_left[side.index()]);
        notice.flash(format!("{name} paused, with {left} more left. Play goes on in {seconds} s."));
    }
    for side in Side::BOTH {
        if let Some(seconds) = state.stand_in_seconds[side.index()] {
            let name: String = side_name(side, session);
            notice.flash(format!(
                "{name} dropped out. A novice stands in, and concedes in {seconds} s."
            ));
        }
    }
}
