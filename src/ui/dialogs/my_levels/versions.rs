//! The versions that a level's saves have replaced, and bringing one back.

use bevy::prelude::*;

use crate::platform::now;
use crate::profile::{MyLevels, Progress, Settings};
use crate::storage::Persisted;
use crate::ui::navigation::{AddDialog, Dialog, Navigate};
use crate::ui::widgets::layout::{body, header, rest, row};
use crate::ui::widgets::{Button, FINGER, Font, Gui, Text, note, pictures};
use crate::ui::wording::{ago, shortened};
use crate::view::palette::{QUIET, TEXT};

/// Holds the id of an item of My levels.
#[derive(Resource)]
pub struct EarlierVersions(pub u64);

impl Dialog for EarlierVersions {}

pub fn plugin(app: &mut App) {
    app.add_dialog::<EarlierVersions, _>(draw);
}

fn draw(
    mut commands: Commands,
    mut levels: ResMut<Persisted<MyLevels>>,
    (gui, dialog): (Res<Gui>, Res<EarlierVersions>),
    (progress, settings): (Res<Persisted<Progress>>, Res<Persisted<Settings>>),
) {
    let Some(item) = levels.get(dialog.0) else { return commands.close_dialog() };
    let mut picked = None;
    gui.dialog("earlier versions", 640.0, |ui| {
        if header(ui, "Earlier versions", |_| {}) {
            commands.close_dialog();
        }
        let file = if item.path.is_some() {
            " Its file is left as it is, and the level no longer follows that."
        } else {
            ""
        };
        note(ui, format!("If you bring one back, the present version is kept here in turn.{file}"));
        body(ui, |ui| {
            for (index, version) in item.earlier.iter().enumerate() {
                row(ui, FINGER, |ui| {
                    if Button::new(format!("bring back {index}"))
                        .height(FINGER)
                        .text(ui, "Bring back")
                    {
                        picked = Some(version.clone());
                    }
                    pictures::stars(ui, 17.0, progress.stars(&version.key, settings.difficulty));
                    rest(ui, |ui| {
                        let when = format!(
                            "{}{}",
                            ago(version.used_at),
                            difference(&version.text, &item.text)
                        );
                        Text::new(shortened(&version.name), Font::STRONG, TEXT)
                            .line(when, Font::NOTE, QUIET)
                            .show(ui);
                    });
                });
            }
        });
    });
    if let Some(version) = picked {
        levels.edit().bring_back(dialog.0, &version, now());
        commands.close_dialog();
    }
}

/// The first line of an earlier `text` that the `present` one does not have in its place, to tell versions apart by.
fn difference(text: &str, present: &str) -> String {
    let line = text.lines().zip(present.lines()).find(|(then, now)| then != now);
    line.map_or(String::new(), |(then, _)| format!(" · had {}", shortened(then.trim())))
}
