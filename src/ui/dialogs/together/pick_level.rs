//! The level for a room. It is a dialog, so that a room's game goes on under it.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::level::campaign::{BuiltInLevel, LEVELS};
use crate::level::{Level, campaign};
use crate::profile::{Listed, MyLevels, Progress, Settings};
use crate::storage::Persisted;
use crate::ui::dialogs::{Complain, difficulty_buttons};
use crate::ui::game::{NextGame, StartGame};
use crate::ui::navigation::{AddDialog, Dialog, Navigate, OpenDialog};
use crate::ui::together::RoomRequest;
use crate::ui::widgets::layout::{body, columns_of, from_right, grid, header, rest};
use crate::ui::widgets::{Button, FINGER, Font, Gui, caption, pictures, text};
use crate::ui::wording::shortened;
use crate::view::palette::TEXT;

#[derive(Resource)]
pub struct PickLevel;

impl Dialog for PickLevel {}

/// Each built-in level with its title, while the dialog is showing.
#[derive(Resource)]
struct Titles(Vec<(BuiltInLevel, String)>);

pub fn plugin(app: &mut App) {
    let state = OpenDialog::of::<PickLevel>();
    app.add_dialog::<PickLevel, _>(draw)
        .add_systems(OnEnter(state), read_titles)
        .add_systems(OnExit(state), |mut commands: Commands| commands.remove_resource::<Titles>());
}

fn read_titles(mut commands: Commands) {
    let title = |(index, entry): (usize, BuiltInLevel)| {
        let number = if index < LEVELS.len() { format!("{}  ", index + 1) } else { String::new() };
        let level: Level = entry.load();
        (entry, number + if level.is_arena() { "Versus: " } else { "" } + &level.name)
    };
    commands.insert_resource(Titles(campaign::with_arenas().enumerate().map(title).collect()));
}

fn draw(
    mut commands: Commands,
    mut settings: ResMut<Persisted<Settings>>,
    mut levels: ResMut<Persisted<MyLevels>>,
    (gui, titles, progress): (Res<Gui>, Res<Titles>, Res<Persisted<Progress>>),
) {
    gui.dialog("pick level", 820.0, |ui| {
        let is_closed = header(ui, "Pick a level", |ui| difficulty_buttons(ui, &mut settings));
        if is_closed {
            commands.close_dialog();
        }
        body(ui, |ui| {
            grid(ui, titles.0.len(), columns_of(ui, 230.0), &mut |ui, index| {
                let (entry, title) = &titles.0[index];
                let button = Button::new(entry.key()).height(FINGER).show(ui, from_right(), |ui| {
                    if index < LEVELS.len() {
                        pictures::stars(ui, 15.0, progress.stars(entry.key(), settings.difficulty));
                    }
                    rest(ui, |ui| _ = text(ui, title, Font::STRONG, TEXT));
                });
                Button::suggest(ui, entry.key());
                if button.clicked() {
                    commands.start_game(NextGame::built_in(*entry));
                    commands.write_message(RoomRequest::Open);
                }
            });
            let Some((id, index)) = pick_own_level(ui, &levels) else { return };
            match NextGame::listed(levels.edit(), id, index, settings.difficulty) {
                Ok(game) => {
                    commands.start_game(game);
                    commands.write_message(RoomRequest::Open);
                }
                Err(errors) => commands.complain("This level cannot be played", errors),
            }
        });
    });
}

/// Returns the id of the item that is picked, and the index of its level.
fn pick_own_level(ui: &mut Ui, levels: &MyLevels) -> Option<(u64, usize)> {
    let mut picked = None;
    let listed = levels.all_levels();
    if !listed.is_empty() {
        caption(ui, "My levels");
    }
    grid(ui, listed.len(), columns_of(ui, 230.0), &mut |ui, place| {
        let Listed { item, index, name, .. } = listed[place];
        if Button::new(format!("own {place}")).height(FINGER).text(ui, &shortened(name)) {
            picked = Some((item.id, index));
        }
    });
    picked
}
