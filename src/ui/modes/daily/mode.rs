//! One day's maze as a mode.

use std::sync::Arc;

use bevy::prelude::*;

use crate::daily::{DailyBoard, Day};
use crate::grid::Cell;
use crate::session::Session;
use crate::sim::{Order, Replay, Simulation};
use crate::ui::game::{GameChoice, GameMenu, LevelSource, Mode, NextGame, StartGame};
use crate::ui::modes::puzzle::Puzzle;
use crate::ui::navigation::Screen;

/// As a resource, this is the maze in play, and is new with each game on it.
#[derive(Resource, Clone)]
pub(super) struct Daily {
    pub board: Arc<DailyBoard>,
    pub par: f64,
}

impl Daily {
    pub fn day(&self) -> Day {
        self.board.day
    }

    pub fn start_with_walls(&self, commands: &mut Commands, walls: &[Cell]) {
        let level = Arc::new(self.board.level(self.par));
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

    const fn as_puzzle(&self) -> Puzzle {
        Puzzle { par: self.par }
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
