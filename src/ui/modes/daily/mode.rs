//! One day's maze as a mode.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;
use bevy::tasks::Task;

use crate::daily::{DailyBoard, Day, Par};
use crate::grid::Cell;
use crate::platform::in_background;
use crate::session::Session;
use crate::sim::{Order, Replay, Simulation};
use crate::ui::game::{GameChoice, GameMenu, LevelSource, Mode, NextGame, StartGame};
use crate::ui::modes::puzzle::Puzzle;
use crate::ui::navigation::Screen;
use crate::view::ActiveGame;

/// As a resource, this is the maze in play, and is new with each game on it.
#[derive(Resource, Clone)]
pub(super) struct Daily {
    pub board: Arc<DailyBoard>,
    /// The board is played while its par is searched for. Until then, its level has a stand-in.
    par: Arc<OnceLock<Par>>,
    _search: Arc<Task<()>>,
}

impl Daily {
    pub fn new(day: Day) -> Self {
        let (board, par) = (Arc::new(DailyBoard::of(day)), Arc::new(OnceLock::new()));
        let (searched, found) = (board.clone(), par.clone());
        let search = in_background(async move { _ = found.set(Par::search(&searched).await) });
        Self { board, par, _search: Arc::new(search) }
    }

    pub fn par(&self) -> Option<&Par> {
        self.par.get()
    }

    pub fn day(&self) -> Day {
        self.board.day
    }

    pub fn start_with_walls(&self, commands: &mut Commands, walls: &[Cell]) {
        let level = Arc::new(self.board.level(self.par().map_or(1.0, |par| par.route)));
        let tower: String = level.rules[level.towers[0]].name.clone();
        let mut session = Session::new(level, &Replay::default());
        for &at in walls {
            // A wall that does not fit can only come from a file that was changed by hand.
            session.order(Order::place(&tower, at)).ok();
        }
        session.playthrough.take_events();
        let game = NextGame::ready(session, LevelSource::Generated("daily"));
        commands.start_game(game.in_mode(self.clone()));
    }

    fn as_puzzle(&self) -> Puzzle {
        Puzzle { par: self.par().map(|par| par.route) }
    }
}

/// Puts par in the level once it has been found, so that a link has it.
pub(super) fn adopt_par(mut active: ResMut<ActiveGame>, daily: Res<Daily>) {
    if let Some(par) = daily.par().filter(|par| active.game().level().par != Some(par.route)) {
        active.session.playthrough.swap_level(Arc::new(daily.board.level(par.route)));
    }
}

impl Mode for Daily {
    fn enter(&self, commands: &mut Commands) {
        commands.insert_resource(self.clone());
    }

    fn is_saved(&self) -> bool {
        false
    }

    fn edit_menu(&self, menu: &mut GameMenu) {
        self.as_puzzle().edit_menu(menu);
        if menu.is_in_room {
            return;
        }
        menu.rows = vec![
            vec![
                ("resume", "Resume", GameChoice::Resume),
                ("restart", "Clear the board", GameChoice::Restart),
            ],
            vec![("settings", "Settings", GameChoice::Settings)],
            vec![
                ("levels", "Choose a level", GameChoice::Leave(Screen::Levels)),
                ("title", "Title screen", GameChoice::Leave(Screen::Title)),
            ],
        ];
    }

    fn text_to_share(&self, game: &Simulation) -> String {
        self.as_puzzle().text_to_share(game)
    }

    fn is_only_building(&self) -> bool {
        true
    }

    fn goal(&self) -> Option<String> {
        self.as_puzzle().goal()
    }
}
