//! A match: two sides, each with its own copy of an arena, send creeps at each other.

mod coach;
mod concede;
mod news;
mod other_board;
mod picker;
mod result;
mod send_menu;
mod sending;
mod top_bar;
mod wording;

use std::sync::Arc;

use bevy::prelude::*;

pub use picker::VersusDialog;

use self::sending::Sending;
use super::own_level::OwnLevel;
use crate::balance::BuiltInPlayers;
use crate::level::{Difficulty, Level};
use crate::platform::secret;
use crate::profile::{Command, MyLevels};
use crate::session::{Clock, DriverKind, LocalPlayer, Playthrough, Session};
use crate::sim::{Opponent, Simulation};
use crate::source::Diagnostics;
use crate::ui::dialogs::WAVE_AND_HINT;
use crate::ui::game::{AddMode, GameChoice, GameMenu, GameMode, LevelSeries, LevelSource, Mode};
use crate::ui::navigation::Navigate;
use crate::ui::playing::{PanelSet, side_panel};
use crate::ui::widgets::Gui;
use crate::ui::wording::key_label;
use crate::view::{ActiveGame, FrameSet};

/// Like anyone's own level, an arena earns stars, and may be one of a pack.
struct Versus(OwnLevel);

/// The built-in player that was last played against. It gets the other side of a match that has nobody there.
#[derive(Resource)]
struct ChosenOpponent(Opponent);

pub fn plugin(app: &mut App) {
    // On a compact screen, the sends and the towers take turns in the side panel.
    let has_send_panel =
        |gui: Res<Gui>, sending: Res<Sending>| gui.metrics.is_compact && sending.is_open;
    let main = (
        send_menu::draw_panel.run_if(has_send_panel),
        side_panel::draw.run_if(not(has_send_panel)),
        top_bar::draw,
        other_board::draw,
    );
    let over_the_board = (other_board::mark_board_in_view, coach::draw);
    let panels =
        (main.chain().in_set(PanelSet::Main), over_the_board.chain().in_set(PanelSet::Overlay));
    app.insert_resource(ChosenOpponent(Opponent::Regular))
        .add_mode::<Versus, _>(panels)
        .add_plugins((
            concede::plugin,
            news::plugin,
            picker::plugin,
            result::plugin,
            sending::plugin,
        ))
        .add_systems(Update, seat_built_in_players.before(FrameSet::Advance).run_if(is_on));
}

fn is_on(mode: Option<Res<State<GameMode>>>) -> bool {
    mode.is_some_and(|mode| *mode == GameMode::of::<Versus>())
}

impl Mode for Versus {
    fn recognise(level: &Level, source: &LevelSource) -> Option<Self> {
        if level.is_arena() { OwnLevel::recognise(level, source).map(Self) } else { None }
    }

    fn progress_key(&self) -> Option<String> {
        self.0.progress_key()
    }

    fn series(&self, levels: &MyLevels) -> Option<LevelSeries> {
        self.0.series(levels)
    }

    fn next_level(
        &self,
        levels: &mut MyLevels,
    ) -> Option<Result<(Level, LevelSource), Diagnostics>> {
        self.0.next_level(levels)
    }

    fn enter(&self, commands: &mut Commands) {
        commands.insert_resource(Sending::default());
    }

    fn new_game(&self, level: Arc<Level>, _: Option<Difficulty>, _: Difficulty) -> Session {
        let driver = LocalPlayer::new(Clock::RUNNING, &level);
        Session::driven_by(Playthrough::new_match(level, secret() as u64, Some(0), []), driver)
    }

    fn has_own_result(&self) -> bool {
        true
    }

    fn edit_menu(&self, menu: &mut GameMenu) {
        let GameMenu { session, is_own, is_in_room, is_contested, .. } = *menu;
        let is_under_way: bool = is_own && session.player().is_some() && !session.is_over();
        for row in &mut menu.rows {
            row.retain(|&(name, ..)| match name {
                "rewind" => !is_in_room,
                "restart" | "levels" => !is_contested || session.is_over(),
                "title" => !is_contested || !is_under_way,
                _ => true,
            });
            for choice in row.iter_mut().filter(|(name, ..)| *name == "levels" && !is_in_room) {
                *choice = ("versus", "Another match", GameChoice::Run(picker::open));
            }
        }
        menu.rows.retain(|row| !row.is_empty());
        if is_under_way {
            let ask = |commands: &mut Commands| commands.open_dialog(concede::Concede);
            menu.rows.insert(1, vec![("concede", "Concede", GameChoice::Run(ask))]);
        }
        if !menu.is_touched {
            let key = |command: Command| key_label(menu.settings, command).to_owned();
            menu.controls.retain(|&(_, meaning)| meaning != WAVE_AND_HINT);
            menu.controls.insert(0, (key(Command::SwapBoards), "look at the other board"));
            if is_own {
                menu.controls.insert(
                    0,
                    (format!("{}, then 1 – 9", key(Command::SendWave)), "send; hold to repeat"),
                );
            }
        }
    }

    fn goal(&self) -> Option<String> {
        Some("take their last life".to_owned())
    }

    fn idle_hint(&self, game: &Simulation) -> &'static str {
        if game.waves().has_started() {
            "Most sends raise your income. Any that get through win you lives."
        } else {
            "Build your maze. For now, selling costs nothing."
        }
    }
}

/// In a room, the server does this.
fn seat_built_in_players(mut active: ResMut<ActiveGame>, mut chosen: ResMut<ChosenOpponent>) {
    let session: &mut Session = &mut active.session;
    if session.driver().kind() != DriverKind::Local || session.is_over() {
        return;
    }
    session.others.get_or_insert_with(|| Box::new(BuiltInPlayers::default()));
    session.playthrough.seat_rival(chosen.0);
    if let Some(rival) =
        session.own_side().and_then(|side| session.people.built_in_on(side.other()).next())
    {
        chosen.0 = rival;
    }
}
