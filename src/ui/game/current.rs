//! The game in play and its saved game, which must change together.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::CurrentMode;
use crate::session::Session;
use crate::sim::Replay;
use crate::storage::{SavedGames, Urgency};
use crate::view::ActiveGame;

/// Other versions of the game in play, which the player can go back to.
#[derive(Resource, Default)]
pub struct SetAside {
    /// The player's own game, while a replay is being watched.
    own_game: Option<Session>,
    /// Whether that replay is someone else's game on the same level.
    is_others: bool,
    /// How a game that is not saved stood before its latest rewind. A saved game has its branches.
    before_rewind: Option<Replay>,
}

impl SetAside {
    pub const fn has_own_game(&self) -> bool {
        self.own_game.is_some()
    }

    pub const fn is_showing_other(&self) -> bool {
        self.own_game.is_some() && self.is_others
    }

    /// Taking over is a rewind of the player's own game. So a room's game cannot be taken over, nor someone else's.
    pub fn forbids_take_over(&self) -> bool {
        self.is_showing_other() || self.own_game.as_ref().is_some_and(Session::is_shared)
    }

    pub const fn before_rewind(&self) -> Option<&Replay> {
        self.before_rewind.as_ref()
    }
}

/// The player's own game, whether it is on screen or set aside while its replay is watched.
#[derive(SystemParam)]
pub struct OwnGame<'w> {
    active: ResMut<'w, ActiveGame>,
    set_aside: ResMut<'w, SetAside>,
}

impl OwnGame<'_> {
    pub fn session(&mut self) -> &mut Session {
        self.set_aside.own_game.as_mut().unwrap_or(&mut self.active.session)
    }
}

#[derive(SystemParam)]
pub(super) struct CurrentGame<'w> {
    pub active: ResMut<'w, ActiveGame>,
    pub saves: ResMut<'w, SavedGames>,
    mode: Res<'w, CurrentMode>,
    set_aside: ResMut<'w, SetAside>,
}

impl CurrentGame<'_> {
    pub fn save(&mut self, urgency: Urgency) {
        self.follow_take_over();
        if self.mode.is_saved() {
            self.saves.save(&mut self.active.session, self.mode.source.key(), urgency);
        }
    }

    pub fn close(&mut self) {
        self.save(Urgency::Now);
        self.saves.close();
        *self.set_aside = default();
    }

    pub fn record(&self) -> Replay {
        self.active.session.record(self.mode.source.key())
    }

    pub fn rewind(&mut self, checkpoint: usize) {
        // Saving drops the states that are in storage from memory, so keep this checkpoint's state.
        let Some(wanted) = self.active.session.checkpoints().get(checkpoint) else { return };
        let state = wanted.state.clone();
        self.save(Urgency::Now);
        self.active.session.playthrough.set_state(checkpoint, state);
        self.saves.branch();
        if !self.mode.is_saved() {
            self.set_aside.before_rewind = Some(self.record());
        }
        self.active.session.rewind(checkpoint);
    }

    pub fn undo_rewind(&mut self) {
        let earlier = self.set_aside.before_rewind.take();
        if let Some(session) = earlier.and_then(|earlier| Session::resume(&earlier, None)) {
            self.set_aside.before_rewind = Some(self.record());
            self.active.replace(session);
        }
    }

    pub fn watch(&mut self) {
        self.show_instead(&self.record());
        self.set_aside.is_others = false;
    }

    pub fn watch_other(&mut self, replay: &Replay) {
        self.show_instead(replay);
        self.set_aside.is_others = true;
    }

    fn show_instead(&mut self, replay: &Replay) {
        let spectator = Session::new(self.active.game().level().clone(), replay);
        self.save(Urgency::Now);
        let shown: Session = self.active.replace(spectator);
        self.set_aside.own_game.get_or_insert(shown);
    }

    pub fn return_to_own_game(&mut self) {
        if let Some(mut session) = self.set_aside.own_game.take() {
            session.pause_if_alone();
            self.active.replace(session);
        }
    }

    /// Taking over the replay of the game in play is a rewind or, at its very end, a return to that game.
    fn follow_take_over(&mut self) {
        let session = &self.active.session;
        let Some(own) = self.set_aside.own_game.as_ref().filter(|_| session.is_playing()) else {
            return;
        };
        let tick = |session: &Session| session.simulation().status().tick;
        if tick(own) == tick(session) && own.orders() == session.orders() {
            return self.return_to_own_game();
        }
        if !self.mode.is_saved() {
            self.set_aside.before_rewind = Some(own.record(None));
        }
        self.set_aside.own_game = None;
        self.saves.branch();
    }
}
