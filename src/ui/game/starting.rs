//! Entering and leaving the playing screen. Every new game does both, even one that follows another.

use std::sync::Arc;

use bevy::prelude::*;

use super::current::CurrentGame;
use super::listed::read_listed;
use super::mode::{CurrentMode, GameMode, Mode, Recognisers};
use super::source::LevelSource;
use crate::level::campaign::BuiltInLevel;
use crate::level::{Difficulty, Level};
use crate::profile::{Identity, MyLevels, Settings};
use crate::session::Session;
use crate::sim::{Replay, Simulation};
use crate::source::Diagnostics;
use crate::storage::{OpenedGame, Persisted, SavedGames};
use crate::ui::navigation::{Navigate, Screen};
use crate::ui::notice::Notice;
use crate::view::ActiveGame;

pub struct NextGame {
    start: Start,
    level: Arc<Level>,
    source: LevelSource,
    /// With none, the mode is the first that recognises the level.
    mode: Option<Arc<dyn Mode>>,
}

enum Start {
    /// With no difficulty, the mode chooses.
    New(Option<Difficulty>),
    Replay(Box<Replay>),
    Saved(Box<OpenedGame>),
    Ready(Box<Session>),
}

impl NextGame {
    pub fn new(level: impl Into<Arc<Level>>, source: LevelSource) -> Self {
        Self { start: Start::New(None), level: level.into(), source, mode: None }
    }

    pub fn built_in(entry: BuiltInLevel) -> Self {
        Self::new(entry.load(), LevelSource::BuiltIn(entry))
    }

    /// The item `id` of My levels or, of a pack, the level at `index`.
    pub fn listed(
        levels: &mut MyLevels,
        id: u64,
        index: usize,
        difficulty: Difficulty,
    ) -> Result<Self, Diagnostics> {
        let (level, source) = read_listed(levels, id, index)?;
        Ok(Self::new(level, source).at(difficulty))
    }

    pub fn again(game: &Simulation, current: &CurrentMode) -> Self {
        let level = current.level_to_restart().map_or_else(|| game.level().clone(), Arc::new);
        let next = Self::new(level, current.source.clone()).at(game.status().difficulty);
        Self { mode: Some(current.mode.clone()), ..next }
    }

    pub fn replay(level: Arc<Level>, source: LevelSource, replay: Box<Replay>) -> Self {
        Self { start: Start::Replay(replay), ..Self::new(level, source) }
    }

    pub fn saved(opened: Box<OpenedGame>) -> Self {
        let recording = opened.replay.recording.as_ref().expect("an opened game has a recording");
        let source = LevelSource::of(&recording.level, recording.key.as_deref());
        let level: Arc<Level> = recording.level.clone();
        Self { start: Start::Saved(opened), ..Self::new(level, source) }
    }

    /// A game that is under way, such as one from a room or one that has been carried over.
    pub fn ready(session: Session, source: LevelSource) -> Self {
        let level: Arc<Level> = session.simulation().level().clone();
        Self { start: Start::Ready(Box::new(session)), ..Self::new(level, source) }
    }

    /// A new game at this difficulty.
    pub fn at(self, difficulty: Difficulty) -> Self {
        Self { start: Start::New(Some(difficulty)), ..self }
    }

    /// For a mode that no level shows by itself.
    pub fn in_mode(self, mode: impl Mode) -> Self {
        Self { mode: Some(Arc::new(mode)), ..self }
    }
}

#[derive(Resource, Default)]
struct PendingGame(Option<(Start, Arc<Level>, CurrentMode)>);

pub trait StartGame {
    fn start_game(&mut self, game: NextGame);
}

impl StartGame for Commands<'_, '_> {
    fn start_game(&mut self, NextGame { start, level, source, mode }: NextGame) {
        self.queue(|world: &mut World| {
            let mode =
                mode.unwrap_or_else(|| world.resource::<Recognisers>().mode_of(&level, &source));
            world.resource_mut::<NextState<GameMode>>().set(mode.state());
            world.insert_resource(PendingGame(Some((start, level, CurrentMode { mode, source }))));
        });
        self.go_to(Screen::Playing);
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<PendingGame>()
        .add_systems(OnEnter(Screen::Playing), enter)
        .add_systems(OnExit(Screen::Playing), leave);
}

fn enter(
    mut commands: Commands,
    mut pending: ResMut<PendingGame>,
    mut active: ResMut<ActiveGame>,
    mut saves: ResMut<SavedGames>,
    mut notice: ResMut<Notice>,
    (settings, identity): (Res<Persisted<Settings>>, Res<Persisted<Identity>>),
) {
    let (start, level, mode) = pending.0.take().expect("only `start_game` leads to this screen");
    let session: Session = match start {
        Start::New(difficulty) => mode.new_game(level, difficulty, settings.difficulty),
        Start::Replay(replay) => {
            let mut session = Session::new(level, &replay);
            // A file may be anyone's, whatever it says of its owner.
            let people = &mut session.playthrough.people;
            people.own = identity.id().and_then(|id| people.number_of(id));
            session
        }
        Start::Saved(opened) => resume(*opened, &mut saves, &mut notice),
        Start::Ready(session) => *session,
    };
    active.replace(session);
    mode.enter(&mut commands);
    commands.insert_resource(mode);
}

pub(super) fn leave(mut commands: Commands, mut game: CurrentGame) {
    game.close();
    commands.remove_resource::<CurrentMode>();
}

fn resume(opened: OpenedGame, saves: &mut SavedGames, notice: &mut Notice) -> Session {
    let damage = opened.damage.clone();
    let (session, warnings) = saves.resume(opened);
    if let Some(cause) = damage.or(warnings.first().map(ToString::to_string)) {
        notice.alert(format!(
            "Part of this save cannot be read, so it goes on from the rest as a new saved game ({cause})."
        ));
    }
    session
}
