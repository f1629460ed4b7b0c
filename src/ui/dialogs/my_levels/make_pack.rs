//! Puts some of My levels into a pack, in the order that they are picked.

use bevy::prelude::*;

use crate::level::Pack;
use crate::platform::now;
use crate::profile::{MyLevel, MyLevels};
use crate::source::Source;
use crate::storage::Persisted;
use crate::ui::navigation::{AddDialog, Dialog, Navigate};
use crate::ui::widgets::layout::{body, columns_of, footer, grid};
use crate::ui::widgets::{Button, FINGER, Field, Font, Gui, choices, note, text};
use crate::ui::wording::shortened;
use crate::view::palette::{AMBER, TEXT};

#[derive(Resource, Default)]
pub struct MakePack {
    name: String,
    /// The keys of the levels that have been picked, in order.
    picked: Vec<String>,
    failure: Option<String>,
}

impl Dialog for MakePack {}

pub fn plugin(app: &mut App) {
    app.add_dialog::<MakePack, _>(draw);
}

fn draw(
    mut commands: Commands,
    gui: Res<Gui>,
    mut dialog: ResMut<MakePack>,
    mut levels: ResMut<Persisted<MyLevels>>,
) {
    let mut makes = None;
    gui.dialog("make pack", 760.0, |ui| {
        text(ui, "Make a pack", Font::TITLE, TEXT);
        Field { name: "pack name", hint: "The pack's name", max_letters: 80 }.show_focused(ui, &mut dialog.name);
        match &dialog.failure {
            Some(failure) => text(ui, failure, Font::NOTE, AMBER),
            None => note(ui, "Pick the levels in the order that they are to be played. Pick one again to take it out."),
        };
        let all = levels.all_levels();
        body(ui, |ui| {
            grid(ui, all.len(), columns_of(ui, 220.0), &mut |ui, place| {
                let (key, name) = (all[place].key, shortened(all[place].name));
                let number = dialog.picked.iter().position(|picked| picked == key);
                let label = number.map_or(name.clone(), |index| format!("{}.  {name}", index + 1));
                if Button::new(format!("pick {place}")).lit(number.is_some()).height(FINGER).text(ui, &label) {
                    dialog.picked.retain(|picked| picked != key);
                    dialog.picked.extend(number.is_none().then(|| key.to_owned()));
                    dialog.failure = None;
                }
            });
        });
        footer(ui, |ui| makes = choices(ui, &[("cancel", "Cancel", false), ("make it", "Make the pack", true)], "make it"));
    });
    match makes.map(|makes| makes.then(|| make(&dialog, &levels))) {
        Some(Some(Ok(pack))) => {
            levels.edit().note_use(pack, now());
            commands.close_dialog();
        }
        Some(Some(Err(failure))) => dialog.failure = Some(failure),
        Some(None) => commands.close_dialog(),
        None => {}
    }
}

fn make(dialog: &MakePack, levels: &MyLevels) -> Result<MyLevel, String> {
    let all = levels.all_levels();
    let mut texts = Vec::new();
    for level in dialog.picked.iter().filter_map(|key| all.iter().find(|level| level.key == key)) {
        texts.push(level.item.level_text(level.index).map_err(|errors| errors.in_brief())?);
    }
    if texts.is_empty() {
        return Err("Pick at least one level.".to_owned());
    }
    let name = Some(dialog.name.trim()).filter(|name| !name.is_empty()).unwrap_or("My pack");
    let source = Source::new(name, Pack::write(name, texts.iter().map(String::as_str))?);
    let (pack, _warnings) = Pack::read(&source).map_err(|errors| {
        format!("One of those cannot be played yet: {}.", errors.errors[0].message)
    })?;
    Ok(MyLevel::pack(&source.text, &pack))
}
