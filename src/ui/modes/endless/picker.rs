//! Picking a level that has been won, to play it with no last wave.

use bevy::prelude::*;

use crate::level::campaign::{BuiltInLevel, LEVELS};
use crate::level::{Difficulty, Level};
use crate::profile::{Listed, MyLevels, Progress, Settings, endless_key};
use crate::source::{Diagnostics, Source};
use crate::storage::Persisted;
use crate::ui::dialogs::{Complain, difficulty_buttons};
use crate::ui::game::{LevelSource, NextGame, StartGame};
use crate::ui::navigation::{AddDialog, Dialog, Navigate};
use crate::ui::widgets::layout::{body, columns_of, grid, header};
use crate::ui::widgets::{Button, FINGER, Font, Gui, Text, note};
use crate::ui::wording::shortened;
use crate::view::palette::{ALLOWED, TEXT};

/// The campaign's levels, with their names.
#[derive(Resource)]
pub struct EndlessDialog(Vec<(BuiltInLevel, String)>);

impl Default for EndlessDialog {
    fn default() -> Self {
        Self(LEVELS.iter().map(|&entry| (entry, entry.load().name)).collect())
    }
}

impl Dialog for EndlessDialog {}

enum Won<'a> {
    Campaign(BuiltInLevel, &'a str),
    Own(Listed<'a>),
}

pub fn plugin(app: &mut App) {
    app.add_dialog::<EndlessDialog, _>(draw);
}

fn draw(
    mut commands: Commands,
    (gui, dialog): (Res<Gui>, Res<EndlessDialog>),
    (progress, levels): (Res<Persisted<Progress>>, Res<Persisted<MyLevels>>),
    mut settings: ResMut<Persisted<Settings>>,
) {
    let campaign = dialog.0.iter().filter(|(entry, _)| progress.is_won(entry.key()));
    let own =
        levels.all_levels().into_iter().filter(|listed| progress.is_won_with_a_score(listed.key));
    let won = Vec::from_iter(
        campaign.map(|(entry, name)| Won::Campaign(*entry, name)).chain(own.map(Won::Own)),
    );
    gui.dialog("endless", 860.0, |ui| {
        if header(ui, "Hold out", |ui| difficulty_buttons(ui, &mut settings)) {
            commands.close_dialog();
        }
        body(ui, |ui| {
            note(ui, "Any level that you have won is listed here. Its waves come round again and again, tougher each time.");
            grid(ui, won.len(), columns_of(ui, 230.0), &mut |ui, index| {
                let (key, name) = match won[index] {
                    Won::Campaign(entry, name) => (entry.key(), name),
                    Won::Own(listed) => (listed.key, listed.name),
                };
                let best = progress.best(&endless_key(key), settings.difficulty);
                let label = Text::new(shortened(name), Font::STRONG, TEXT)
                    .then(best.map_or(String::new(), |best| format!("  best {best}")), Font::SMALL, ALLOWED);
                if Button::new(format!("endless {key}")).height(FINGER).rich_text(ui, label) {
                    match endless_game(&won[index], settings.difficulty) {
                        Ok(game) => commands.start_game(game),
                        Err(errors) => commands.complain("This level cannot be made endless", errors),
                    }
                }
            });
        });
    });
}

fn endless_game(won: &Won, difficulty: Difficulty) -> Result<NextGame, Diagnostics> {
    let (original, key) = match won {
        Won::Campaign(entry, _) => (entry.load(), Some(entry.key())),
        Won::Own(listed) => {
            let text = listed.item.level_text(listed.index)?;
            (Level::read(&Source::new(listed.name, text))?, None)
        }
    };
    let level: Level = original.endless()?;
    let source = LevelSource::of(&level, key);
    Ok(NextGame::new(level, source).at(difficulty))
}
