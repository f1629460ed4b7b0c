//! Versus: picking an arena and whom to play.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Align, Layout, Ui};

use super::ChosenOpponent;
use crate::level::Level;
use crate::level::campaign::ARENAS;
use crate::profile::{Listed, MatchHistory, MyLevels, Progress, Tally};
use crate::sim::Opponent;
use crate::source::{capitalised, field_text};
use crate::storage::Persisted;
use crate::ui::game::{LevelSource, NextGame, StartGame, listed_file};
use crate::ui::navigation::{AddDialog, Dialog, Navigate, Screen};
use crate::ui::together::RoomRequest;
use crate::ui::widgets::layout::{body, footer, grid, header};
use crate::ui::widgets::{Button, Font, Gui, Metrics, Style, Text, Thumbnail, note, text};
use crate::ui::wording::shortened;
use crate::view::ActiveGame;
use crate::view::palette::TEXT;

const ACROSS: usize = 4;
/// Reading an arena can take a moment, so no more of My levels are listed than this. The rest start from that list.
const MAX_OWN_ARENAS: usize = 8;

#[derive(Resource, Default)]
pub struct VersusDialog {
    /// Empty until the dialog is first drawn.
    arenas: Vec<(Arc<Level>, LevelSource)>,
    picked: usize,
}

impl Dialog for VersusDialog {}

pub(super) fn plugin(app: &mut App) {
    app.add_dialog::<VersusDialog, _>((list_arenas, draw).chain());
}

pub(super) fn open(commands: &mut Commands) {
    commands.open_dialog(VersusDialog::default());
}

/// The arena in play is picked, and is listed even if it is neither built in nor among My levels.
fn list_arenas(
    mut dialog: ResMut<VersusDialog>,
    (levels, active): (Res<Persisted<MyLevels>>, Res<ActiveGame>),
    screen: Res<State<Screen>>,
) {
    if !dialog.arenas.is_empty() {
        return;
    }
    let built_in =
        ARENAS.iter().map(|&entry| (Arc::new(entry.load()), LevelSource::BuiltIn(entry)));
    let mut listed: Vec<Listed> = levels.all_levels();
    // This spares unpacking most packs.
    listed.retain(|listed| listed.item.text.contains("versus"));
    let own = listed.into_iter().filter_map(|listed| {
        let file = listed_file(listed.item, listed.index).ok()?;
        let source = file.text().ok()?;
        field_text(&source.text, "versus")?;
        let level: Level = Level::read(&source).ok().filter(Level::is_arena)?;
        Some((Arc::new(level), LevelSource::File(file)))
    });
    dialog.arenas = built_in.chain(own.take(MAX_OWN_ARENAS)).collect();
    let in_play: &Arc<Level> = active.game().level();
    if *screen == Screen::Playing {
        let known = dialog.arenas.iter().position(|(level, _)| level.text == in_play.text);
        dialog.picked = known.unwrap_or(dialog.arenas.len());
        if known.is_none() {
            dialog.arenas.push((in_play.clone(), LevelSource::of_foreign(in_play)));
        }
    }
}

fn draw(
    mut commands: Commands,
    (mut dialog, mut chosen): (ResMut<VersusDialog>, ResMut<ChosenOpponent>),
    (gui, progress): (Res<Gui>, Res<Persisted<Progress>>),
) {
    let VersusDialog { arenas, picked } = &mut *dialog;
    let mut rival: Option<Option<Opponent>> = None;
    gui.dialog("versus", 860.0, |ui| {
        if header(ui, "Versus", |_| {}) {
            commands.close_dialog();
        }
        body(ui, |ui| {
            note(ui, "Defend your maze, and send creeps into theirs. Most sends raise your income, and any that get through win you lives.");
            grid(ui, arenas.len(), ACROSS, &mut |ui, index| {
                if card(ui, index, &arenas[index].0, index == *picked) {
                    *picked = index;
                }
            });
            ui.scope(|ui| {
                // Room for two lines, so that the buttons stay still.
                ui.set_min_height(gui.metrics.pick(34.0, 28.0));
                text(ui, &arenas[*picked].0.about, Font::BODY, TEXT);
            });
        });
        footer(ui, |ui| rival = rival_buttons(ui, &progress.matches));
    });
    let Some(rival) = rival else { return };
    let (level, source) = arenas[*picked].clone();
    commands.start_game(NextGame::new(level, source));
    match rival {
        Some(opponent) => chosen.0 = opponent,
        None => _ = commands.write_message(RoomRequest::Open),
    }
}

fn card(ui: &mut Ui, index: usize, level: &Level, is_picked: bool) -> bool {
    let metrics = Metrics::of(ui);
    let button = Button::new(format!("arena {}", index + 1))
        .lit(is_picked)
        .height(metrics.pick(150.0, 100.0))
        .padding(6.0);
    let response = button.show(ui, Layout::bottom_up(Align::Center), |ui| {
        text(ui, shortened(&level.name), Font::STRONG, TEXT);
        Thumbnail::draw(ui.painter(), ui.available_rect_before_wrap(), level);
    });
    response.clicked()
}

/// The inner `None` stands for friends.
fn rival_buttons(ui: &mut Ui, history: &MatchHistory) -> Option<Option<Opponent>> {
    let rivals: Vec<Option<Opponent>> =
        Opponent::STRENGTHS.map(Some).into_iter().chain([None]).collect();
    let next: Option<Opponent> =
        Opponent::STRENGTHS.into_iter().find(|&opponent| history.against(Some(opponent)).wins == 0);
    let mut clicked = None;
    grid(ui, rivals.len(), rivals.len(), &mut |ui, index| {
        let rival: Option<Opponent> = rivals[index];
        let name: &str = rival.map_or("friends", Opponent::name);
        let style: Style = if rival == next { Style::Primary } else { Style::Plain };
        let record: String = match history.against(rival) {
            Tally { wins: 0, losses: 0, draws: 0 } if rival.is_none() => "by a link".to_owned(),
            Tally { wins: 0, losses: 0, draws: 0 } => "built in".to_owned(),
            tally => tally.to_string(),
        };
        let label = Text::new(capitalised(name), Font::LARGE, style.ink()).line(
            record,
            Font::SMALL,
            style.ink(),
        );
        if Button::new(name).style(style).height(48.0).rich_text(ui, label) {
            clicked = Some(rival);
        }
    });
    clicked
}
