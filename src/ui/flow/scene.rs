//! Putting a game, a replay or the editor on the stage.

use std::sync::{Arc, LazyLock};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Flow, Origin, Screen};
use crate::editor::Project;
use crate::level::{Difficulty, Level, Rules};
use crate::platform::Platform;
use crate::session::{Session, Settings, Stress};
use crate::sim::{Order, Replay};
use crate::source::{Diagnostics, Source, UserFile};
use crate::ui::archive::Archive;
use crate::ui::editor::Bench;
use crate::ui::hand::Hand;
use crate::ui::meter::Meter;
use crate::ui::notice::Notice;
use crate::ui::records::Kept;
use crate::view::Stage;

#[derive(SystemParam)]
pub(in crate::ui) struct Scene<'w> {
    pub flow: ResMut<'w, Flow>,
    pub stage: ResMut<'w, Stage>,
    pub bench: ResMut<'w, Bench>,
    pub archive: ResMut<'w, Archive>,
    pub notice: ResMut<'w, Notice>,
    pub platform: Res<'w, Platform>,
    pub settings: Res<'w, Kept<Settings>>,
    hand: ResMut<'w, Hand>,
    meter: ResMut<'w, Meter>,
}

impl Scene<'_> {
    /// Starts a new game. The campaign is played at the chosen difficulty, and other levels as written.
    pub fn play(&mut self, level: Arc<Level>, origin: Origin) {
        let is_graded = matches!(origin, Origin::Campaign(_)) && !level.sandbox;
        let difficulty = if is_graded { self.settings.difficulty } else { Difficulty::Normal };
        self.begin(Session::new(level, Rules::standard(), &Replay::default()), difficulty, origin);
    }

    pub fn watch(&mut self, replay: &Replay, origin: Origin) {
        if let Some(recording) = &replay.recording {
            self.stage(
                Session::new(recording.level.clone(), recording.rules.clone(), replay),
                origin,
            );
        }
    }

    pub fn stage(&mut self, session: Session, origin: Origin) {
        self.leave();
        *self.stage = Stage::new(session);
        *self.flow = Flow { screen: Screen::Playing, origin, ..default() };
    }

    pub fn save(&mut self) {
        self.archive.save(&mut self.stage.session, &self.flow, &self.platform);
    }

    pub fn rewind(&mut self, checkpoint: usize) {
        self.stage.session.rewind(checkpoint);
        *self.flow =
            Flow { screen: Screen::Playing, origin: self.flow.origin.clone(), ..default() };
        *self.hand = default();
    }

    pub fn playtest(&mut self) {
        match Level::read(self.bench.project.document.source(), &Rules::standard()) {
            Ok(level) => self.play(Arc::new(level), Origin::Editor),
            Err(errors) => self.flow.complain("This level cannot be played yet", errors),
        }
    }

    /// Whatever was unsaved in the editor is left among the drafts.
    pub fn edit(&mut self, project: Result<Project, Diagnostics>) {
        match project {
            Ok(project) => {
                *self.bench = Bench::new(project);
                self.show(Screen::Editor);
            }
            Err(errors) => self.flow.complain("This file cannot be opened", errors),
        }
    }

    pub(super) fn restart(&mut self) {
        let (game, origin) = (self.stage.game(), self.flow.origin.clone());
        let (level, rules) = match origin {
            Origin::Stress(creeps) => return self.stress(creeps),
            Origin::Campaign(entry) => (entry.load().into(), Rules::standard()),
            Origin::File(_) | Origin::Editor => (game.level().clone(), game.rules().clone()),
        };
        self.begin(
            Session::new(level, rules, &Replay::default()),
            game.standing().difficulty,
            origin,
        );
    }

    pub(super) fn stress(&mut self, creeps: u32) {
        let (stress, rules) = (Stress::of(creeps), Rules::standard());
        let mut session = Session::new(stress.level(&rules).into(), rules, &stress.opening());
        session.seek(0);
        session.take_over();
        self.stage(session, Origin::Stress(creeps));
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
            Origin::Stress(_) => self.edit(copy("stress", &self.stage.game().level().text)),
            Origin::File(_) | Origin::Editor => self.show(Screen::Editor),
        }
    }

    pub(super) fn show(&mut self, screen: Screen) {
        if matches!(self.flow.screen, Screen::Playing | Screen::Editor) {
            self.leave();
            *self.stage = backdrop();
        }
        self.bench.leave_the_stage();
        *self.flow = Flow { screen, ..default() };
    }

    fn begin(&mut self, mut session: Session, difficulty: Difficulty, origin: Origin) {
        if difficulty != Difficulty::Normal {
            session.order(Order::Difficulty(difficulty)).expect("no wave has been sent");
        }
        self.stage(session, origin);
    }

    fn leave(&mut self) {
        self.save();
        self.archive.close();
        self.meter.is_shown &= !matches!(self.flow.origin, Origin::Stress(_));
        *self.hand = default();
    }
}

/// The game that plays itself behind the menus.
pub(super) fn backdrop() -> Stage {
    static DEMO: LazyLock<(Arc<Level>, Replay)> = LazyLock::new(|| {
        let rules = Rules::standard();
        let level = Level::read(
            &Source::new("title.ron", include_str!("../../../assets/title.ron")),
            &rules,
        );
        let replay = Replay::read(
            &Source::new("title.replay.ron", include_str!("../../../assets/title.replay.ron")),
            &rules,
        );
        (Arc::new(level.expect("the tests check it")), replay.expect("the tests check it"))
    });
    Stage::new(Session::new(DEMO.0.clone(), Rules::standard(), &DEMO.1))
}
