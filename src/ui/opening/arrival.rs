//! A level that came from outside the menus, where the player had no chance to pick a saved game.

use bevy::prelude::*;

use crate::platform::Platform;
use crate::storage::{SaveSummary, SavedGames, level_id};
use crate::ui::dialogs::UnfinishedGame;
use crate::ui::game::CurrentMode;
use crate::ui::navigation::{Navigate, Showing};
use crate::ui::together::CurrentRoom;
use crate::view::{ActiveGame, FrameSet, GameChanged};

/// Insert this when a level from outside the menus starts. It is removed when the player leaves the level.
#[derive(Resource, Default)]
pub(super) struct Arrival {
    /// Whether an unfinished game on the level has been looked for.
    has_looked: bool,
    /// The level's [`level_id`], once it is on screen.
    level: Option<String>,
}

pub fn plugin(app: &mut App) {
    let systems = (notice_departure, offer_unfinished_game)
        .chain()
        .distributive_run_if(resource_exists::<Arrival>);
    app.add_systems(Update, systems.in_set(FrameSet::Preview));
}

/// Once the player has left a linked level, forgets the link so that a reload shows the title's Continue.
fn notice_departure(
    mut commands: Commands,
    mut changes: MessageReader<GameChanged>,
    mut arrival: ResMut<Arrival>,
    mode: Option<Res<CurrentMode>>,
    active: Res<ActiveGame>,
    platform: Res<Platform>,
    room: Option<Res<CurrentRoom>>,
) {
    if room.is_some() {
        // The page's address is now the room's.
        return commands.remove_resource::<Arrival>();
    }
    if changes.read().last().is_none() {
        return;
    }
    let level = mode.map(|mode| level_id(mode.source.key(), active.game().level()));
    if arrival.level.is_none() {
        arrival.level = level;
    } else if arrival.level != level {
        commands.remove_resource::<Arrival>();
        platform.forget_link();
    }
}

fn offer_unfinished_game(
    mut commands: Commands,
    mut arrival: ResMut<Arrival>,
    saves: Res<SavedGames>,
    active: Res<ActiveGame>,
    showing: Showing,
) {
    if arrival.has_looked || !saves.is_loaded() {
        return;
    }
    arrival.has_looked = true;
    // A summary of format 1 may have only the level's name.
    let is_here = |summary: &SaveSummary| match summary.level {
        Some(_) => summary.level == arrival.level,
        None => summary.name == active.game().level().name,
    };
    if let Some((id, _)) = saves.unfinished().find(|(_, summary)| is_here(summary))
        && showing.is_in_play()
        && !active.session.has_begun()
    {
        commands.open_dialog(UnfinishedGame(id));
    }
}
