//! When the game in play is saved.

use bevy::prelude::*;
use bevy::window::ExitSystems;

use super::current::CurrentGame;
use crate::platform::Reply;
use crate::session::TimeRequest;
use crate::storage::{self, Urgency};
use crate::ui::navigation::{Screen, Showing};
use crate::view::FrameSet;

pub fn plugin(app: &mut App) {
    let each_frame =
        (pause_when_hidden.before(FrameSet::Advance), autosave.in_set(FrameSet::Preview));
    let on_exit = (save_now.run_if(in_state(Screen::Playing)), storage::finish_writing);
    app.add_systems(Update, each_frame.run_if(in_state(Screen::Playing)))
        .add_systems(Last, on_exit.chain().after(ExitSystems).run_if(on_message::<AppExit>));
}

fn autosave(mut game: CurrentGame, showing: Showing) {
    // In a dialog, the player may be about to leave. A room's game goes on under it, and saves as usual.
    game.save(if showing.has_dialog() && !game.active.session.is_shared() {
        Urgency::Now
    } else {
        Urgency::Usual
    });
}

fn save_now(mut game: CurrentGame) {
    game.save(Urgency::Now);
}

/// Pauses and saves when the game is hidden, since a hidden tab may never get another frame.
fn pause_when_hidden(mut game: CurrentGame, mut replies: MessageReader<Reply>) {
    for _ in replies.read().filter(|reply| matches!(reply, Reply::Hidden)) {
        if !game.active.session.is_shared() {
            game.active.session.request(TimeRequest::Pause);
        }
        game.save(Urgency::Now);
    }
}
