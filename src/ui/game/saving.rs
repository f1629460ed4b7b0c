//! When the game in play is saved.

use bevy::prelude::*;
use bevy::window::ExitSystems;

use super::current::CurrentGame;
use crate::platform::Reply;
use crate::profile::{Identity, Settings};
use crate::room::protocol::clean_name;
use crate::sim::PersonId;
use crate::storage;
use crate::storage::{Persisted, Urgency};
use crate::ui::navigation::{Screen, Showing};
use crate::view::{ActiveGame, FrameSet};

pub fn plugin(app: &mut App) {
    let each_frame = (
        pause_when_hidden.before(FrameSet::Advance),
        (identify_player, autosave).chain().in_set(FrameSet::Preview),
    );
    let on_exit = (save_now.run_if(in_state(Screen::Playing)), storage::finish_writing);
    app.add_systems(Update, each_frame.run_if(in_state(Screen::Playing)))
        .add_systems(Last, on_exit.chain().after(ExitSystems).run_if(on_message::<AppExit>));
}

/// Notes in a game who is playing it. In a room, the server does that.
fn identify_player(
    mut active: ResMut<ActiveGame>,
    mut identity: ResMut<Persisted<Identity>>,
    settings: Res<Persisted<Settings>>,
) {
    let session = &mut active.session;
    let name: String = clean_name(&settings.name);
    let is_known = |player: &u8| {
        let person = session.people.players.get(player);
        person.is_some_and(|person| person.id.is_some() && person.name == name)
    };
    if identity.is_loaded()
        && session.is_playing()
        && !session.is_shared()
        && session.has_begun()
        && let Some(player) = session.player().filter(|player| !is_known(player))
    {
        session.playthrough.people.identify(player, PersonId::of(identity.secret_or_new()), &name);
    }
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

/// Pauses and saves when the game is hidden, since a phone may end a hidden tab at any moment.
fn pause_when_hidden(mut game: CurrentGame, mut replies: MessageReader<Reply>) {
    for _ in replies.read().filter(|reply| matches!(reply, Reply::Hidden)) {
        game.active.session.pause_if_alone();
        game.save(Urgency::Now);
    }
}
