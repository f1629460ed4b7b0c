//! What a game is for. Each mode is a type in `ui/modes`, with a plugin that draws its panels. Whatever else differs
//! between modes is a method of [`Mode`], so no other code asks which one is on.

use std::any::TypeId;
use std::sync::Arc;

use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::menu::GameMenu;
use super::source::LevelSource;
use crate::level::{Difficulty, Level};
use crate::profile::MyLevels;
use crate::session::Session;
use crate::sim::{Order, Replay, Simulation};
use crate::source::Diagnostics;
use crate::ui::navigation::Screen;

/// The defaults are those of a game against waves that is saved, and is not scored.
pub trait Mode: Send + Sync + 'static {
    /// The mode for a level that has been opened, resumed or shared, if that is this one.
    fn recognise(_: &Level, _: &LevelSource) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }

    fn state(&self) -> GameMode {
        GameMode(Some(TypeId::of::<Self>()))
    }

    /// Runs as each game begins, before the systems of the mode's `OnEnter`.
    fn enter(&self, _: &mut Commands) {}

    /// A game from its start. `asked` is the difficulty that was asked for, and `usual` the one in the settings.
    fn new_game(
        &self,
        level: Arc<Level>,
        asked: Option<Difficulty>,
        _usual: Difficulty,
    ) -> Session {
        new_session(level, asked.unwrap_or_default())
    }

    /// Whether the game is kept under Saved games.
    fn is_saved(&self) -> bool {
        true
    }

    /// The key under which stars and scores are kept, if they are.
    fn progress_key(&self) -> Option<String> {
        None
    }

    /// The levels that this is one of, if it is.
    fn series(&self, _: &MyLevels) -> Option<LevelSeries> {
        None
    }

    /// The level after this one in its series.
    fn next_level(&self, _: &mut MyLevels) -> Option<Result<(Level, LevelSource), Diagnostics>> {
        None
    }

    /// The level that Start again plays, if that is not the one in play.
    fn level_to_restart(&self) -> Option<Level> {
        None
    }

    /// Whether the mode's plugin draws the `GameResult` dialog.
    fn has_own_result(&self) -> bool {
        false
    }

    fn edit_menu(&self, _: &mut GameMenu) {}

    /// The level that Copy link copies.
    fn text_to_share(&self, game: &Simulation) -> String {
        game.level().text.to_string()
    }

    /// Whether the player only lays out walls: one is always in hand, a click on one takes it back, and no key sends a wave.
    fn is_only_building(&self) -> bool {
        false
    }

    /// What the status bar shows beside the route, in place of the score.
    fn goal(&self) -> Option<String> {
        None
    }

    /// What the status bar says when there is nothing else to tell.
    fn idle_hint(&self, game: &Simulation) -> &'static str {
        if game.waves().has_started() {
            "The longer their way, the more shots you get."
        } else {
            "Build your maze, then send the first wave. Until then, selling costs nothing."
        }
    }
}

pub struct LevelSeries {
    /// As in "the end of the campaign".
    pub noun: &'static str,
    pub has_next: bool,
}

/// Which type of [`Mode`] is on.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Playing)]
pub struct GameMode(Option<TypeId>);

impl GameMode {
    pub fn of<M: Mode>() -> Self {
        Self(Some(TypeId::of::<M>()))
    }
}

/// The mode of the game in play. This resource exists only on the playing screen, and is new with each game.
#[derive(Resource, Clone, Deref)]
pub struct CurrentMode {
    #[deref]
    pub(super) mode: Arc<dyn Mode>,
    pub source: LevelSource,
}

impl CurrentMode {
    /// A playtest is never saved, whatever its mode.
    pub fn is_saved(&self) -> bool {
        self.source != LevelSource::Editor && self.mode.is_saved()
    }

    /// Nor is it scored.
    pub fn progress_key(&self) -> Option<String> {
        self.mode.progress_key().filter(|_| self.source != LevelSource::Editor)
    }
}

type Recogniser = fn(&Level, &LevelSource) -> Option<Arc<dyn Mode>>;

/// In the order that the modes were added.
#[derive(Resource, Default)]
pub(super) struct Recognisers(Vec<Recogniser>);

impl Recognisers {
    pub fn mode_of(&self, level: &Level, source: &LevelSource) -> Arc<dyn Mode> {
        let mode = self.0.iter().find_map(|recognise| recognise(level, source));
        mode.expect("the last mode takes any level")
    }
}

pub trait AddMode {
    /// Lets `M` [recognise](Mode::recognise) levels, and runs `panels` while it is on.
    fn add_mode<M: Mode, Marker>(
        &mut self,
        panels: impl IntoScheduleConfigs<ScheduleSystem, Marker>,
    ) -> &mut Self;
}

impl AddMode for App {
    fn add_mode<M: Mode, Marker>(
        &mut self,
        panels: impl IntoScheduleConfigs<ScheduleSystem, Marker>,
    ) -> &mut Self {
        let recognise: Recogniser = |level, source| Some(Arc::new(M::recognise(level, source)?));
        self.world_mut().get_resource_or_init::<Recognisers>().0.push(recognise);
        self.add_systems(EguiPrimaryContextPass, panels.run_if(in_state(GameMode::of::<M>())))
    }
}

pub fn new_session(level: Arc<Level>, difficulty: Difficulty) -> Session {
    let mut session = Session::new(level, &Replay::default());
    if difficulty != Difficulty::Normal {
        session.submit(Order::Difficulty(difficulty));
    }
    session
}
