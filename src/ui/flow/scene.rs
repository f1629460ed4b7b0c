//! Putting a game, a replay or the editor on the stage.

use std::sync::{Arc, LazyLock};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Flow, Origin, Screen};
use crate::editor::Project;
use crate::level::campaign::Entry;
use crate::level::{Difficulty, Level, Rules};
use crate::platform::Platform;
use crate::session::{Session, Settings, Stress, TimeRequest};
use crate::sim::{Order, Replay};
use crate::source::{Diagnostics, Source, UserFile};
use crate::storage::{Persisted, SavedGames, Urgency};
use crate::ui::editor::EditorState;
use crate::ui::hand::PlayerInput;
use crate::ui::meter::Meter;
use crate::ui::notice::Notice;
use crate::ui::saving::Purpose;
use crate::view::ActiveGame;

/// Other moments of the game in play, which the player can go back to.
#[derive(Resource, Default)]
pub(in crate::ui) struct SetAside {
    /// The game itself, while its replay is being watched.
    pub own_game: Option<Session>,
    /// How a game that is not saved stood before its latest rewind. A saved game has its branches.
    pub before_rewind: Option<Replay>,
}

#[derive(SystemParam)]
pub(in crate::ui) struct Scene<'w> {
    pub flow: ResMut<'w, Flow>,
    pub active: ResMut<'w, ActiveGame>,
    pub bench: ResMut<'w, EditorState>,
    pub saves: ResMut<'w, SavedGames>,
    pub notice: ResMut<'w, Notice>,
    pub platform: Res<'w, Platform>,
    pub settings: Res<'w, Persisted<Settings>>,
    set_aside: ResMut<'w, SetAside>,
    hand: ResMut<'w, PlayerInput>,
    meter: ResMut<'w, Meter>,
}

impl Scene<'_> {
    /// Starts a new game. The campaign is played at the chosen difficulty, and other levels as written.
    pub fn play(&mut self, level: Arc<Level>, origin: Origin) {
        let is_graded = matches!(origin, Origin::Campaign(_)) && !level.sandbox;
        let difficulty = if is_graded { self.settings.difficulty } else { Difficulty::Normal };
        self.begin(Session::new(level, &Replay::default()), difficulty, origin);
    }

    pub fn watch(&mut self, replay: &Replay, origin: Origin) {
        if let Some(recording) = &replay.recording {
            self.active(Session::new(recording.level.clone(), replay), origin);
        }
    }

    pub fn active(&mut self, session: Session, origin: Origin) {
        self.leave();
        self.put_on_stage(session, origin);
    }

    /// Returns the session that was there.
    pub fn put_on_stage(&mut self, session: Session, origin: Origin) -> Session {
        *self.flow = Flow { screen: Screen::Playing, origin, ..default() };
        *self.hand = default();
        std::mem::replace(&mut *self.active, ActiveGame::new(session)).session
    }

    pub fn save(&mut self, urgency: Urgency) {
        self.follow_take_over();
        if self.flow.is_worth_saving() {
            let key = self.flow.entry().map(Entry::key);
            self.saves.save(&mut self.active.session, key, urgency);
        }
    }

    pub fn record(&self) -> Replay {
        self.active.session.record(self.flow.entry().map(Entry::key))
    }

    pub(super) fn fetch_states(&mut self, purpose: Purpose) {
        let session = &self.active.session;
        let is_wanted =
            |&index: &usize| !matches!(purpose, Purpose::Rewind(other) if other != index);
        self.saves.fetch_states(session, (0..session.checkpoints().len()).filter(is_wanted));
        self.flow.fetching = Some(purpose);
    }

    pub fn rewind(&mut self, checkpoint: usize) {
        if checkpoint >= self.active.session.checkpoints().len() {
            return;
        }
        // Saving lets go of the states that are in storage, and this one is about to be needed.
        let state = self.active.session.checkpoints()[checkpoint].state.clone();
        self.save(Urgency::Now);
        self.active.session.set_state(checkpoint, state);
        self.saves.branch();
        if !self.flow.is_worth_saving() {
            self.set_aside.before_rewind = Some(self.record());
        }
        self.active.session.rewind(checkpoint);
        *self.flow =
            Flow { screen: Screen::Playing, origin: self.flow.origin.clone(), ..default() };
        *self.hand = default();
    }

    pub(super) fn undo_rewind(&mut self) {
        let earlier = self.set_aside.before_rewind.take();
        if let Some(session) = earlier.and_then(|earlier| Session::resume(&earlier, None)) {
            self.set_aside.before_rewind = Some(self.record());
            self.put_on_stage(session, self.flow.origin.clone());
        }
    }

    pub fn watch_own_game(&mut self) {
        let (replay, game) = (self.record(), self.active.game());
        let spectator = Session::new(game.level().clone(), &replay);
        self.save(Urgency::Now);
        self.set_aside.own_game = Some(self.put_on_stage(spectator, self.flow.origin.clone()));
    }

    pub(super) fn return_to_own_game(&mut self) {
        if let Some(mut session) = self.set_aside.own_game.take() {
            session.request(TimeRequest::Pause);
            self.put_on_stage(session, self.flow.origin.clone());
        }
    }

    /// Taking over the replay of the game in play is a rewind or, at its very end, a return to it.
    fn follow_take_over(&mut self) {
        let session = &self.active.session;
        let Some(own) = self.set_aside.own_game.as_ref().filter(|_| !session.is_watching()) else {
            return;
        };
        let tick = |session: &Session| session.simulation().status().tick;
        if tick(own) == tick(session) && own.orders() == session.orders() {
            return self.return_to_own_game();
        }
        if !self.flow.is_worth_saving() {
            self.set_aside.before_rewind = Some(own.record(None));
        }
        self.set_aside.own_game = None;
        self.saves.branch();
    }

    pub fn playtest(&mut self) {
        match Level::read(self.bench.project.document.source()) {
            Ok(level) => self.play(Arc::new(level), Origin::Editor),
            Err(errors) => self.flow.complain("This level cannot be played yet", errors),
        }
    }

    /// Whatever was unsaved in the editor is left among the drafts.
    pub fn edit(&mut self, project: Result<Project, Diagnostics>) {
        match project {
            Ok(project) => {
                *self.bench = EditorState::new(project);
                self.show(Screen::Editor);
            }
            Err(errors) => self.flow.complain("This file cannot be opened", errors),
        }
    }

    pub(super) fn restart(&mut self) {
        let (game, origin) = (self.active.game(), self.flow.origin.clone());
        let level = match origin {
            Origin::Stress(creeps) => return self.stress(creeps),
            Origin::Campaign(entry) => entry.load().into(),
            Origin::File(_) | Origin::Editor => game.level().clone(),
        };
        self.begin(Session::new(level, &Replay::default()), game.status().difficulty, origin);
    }

    pub(super) fn stress(&mut self, creeps: u32) {
        let stress = Stress::of(creeps);
        let mut session = Session::new(stress.level().into(), &stress.opening());
        session.seek(0);
        session.take_over();
        self.active(session, Origin::Stress(creeps));
        self.meter.is_shown = true;
    }

    pub(super) fn edit_level_in_play(&mut self) {
        let is_open = |file: &UserFile| file.path.is_some() && file.path == self.bench.project.path;
        let copy = |name: &str, text: &str| {
            UserFile::new(&format!("{name}.ron"), text.as_bytes())
                .and_then(|file| Project::open(&file))
        };
        match self.flow.origin.clone() {
            Origin::File(file) if !is_open(&file) => self.edit(Project::open(&file)),
            Origin::Campaign(entry) => self.edit(copy(entry.key(), entry.text)),
            Origin::Stress(_) => self.edit(copy("stress", &self.active.game().level().text)),
            Origin::File(_) | Origin::Editor => self.show(Screen::Editor),
        }
    }

    pub(super) fn show(&mut self, screen: Screen) {
        if matches!(self.flow.screen, Screen::Playing | Screen::Editor) {
            self.leave();
            *self.active = backdrop();
        }
        self.bench.leave_the_stage();
        *self.flow = Flow { screen, ..default() };
    }

    fn begin(&mut self, mut session: Session, difficulty: Difficulty, origin: Origin) {
        if difficulty != Difficulty::Normal {
            session.submit(Order::Difficulty(difficulty));
        }
        self.active(session, origin);
    }

    pub fn leave(&mut self) {
        self.save(Urgency::Now);
        self.saves.close();
        *self.set_aside = default();
        self.meter.is_shown &= !matches!(self.flow.origin, Origin::Stress(_));
        *self.hand = default();
    }
}

/// The game that plays itself behind the menus.
pub(super) fn backdrop() -> ActiveGame {
    static DEMO: LazyLock<(Arc<Level>, Replay)> = LazyLock::new(|| {
        let rules = Rules::standard();
        let level =
            Level::read(&Source::new("title.ron", include_str!("../../../assets/title.ron")));
        let replay = Replay::read(
            &Source::new("title.replay.ron", include_str!("../../../assets/title.replay.ron")),
            &rules,
        );
        (Arc::new(level.expect("the tests check it")), replay.expect("the tests check it"))
    });
    ActiveGame::new(Session::new(DEMO.0.clone(), &DEMO.1))
}
