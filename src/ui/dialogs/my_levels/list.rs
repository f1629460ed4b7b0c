//! The list itself, with each level's stars and best score.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::make_pack::MakePack;
use super::open_link::OpenLink;
use super::remove::RemoveLevel;
use super::versions::EarlierVersions;
use crate::level::{Difficulty, EXAMPLE_PACK, Pack};
use crate::platform::{Gesture, Platform, now};
use crate::profile::{MyLevel, MyLevels, Progress, Settings, own_level_key};
use crate::source::{Source, counted};
use crate::storage::Persisted;
use crate::ui::action::{Action, EditFile};
use crate::ui::dialogs::{Complain, difficulty_buttons};
use crate::ui::game::{NextGame, StartGame, listed_file, saved_since};
use crate::ui::links::LinkCopier;
use crate::ui::navigation::{AddDialog, Dialog, Navigate};
use crate::ui::widgets::layout::{body, footer, from_right, header, rest, row};
use crate::ui::widgets::{Button, Font, Gui, Metrics, Text, choices, log, note, pictures, text};
use crate::ui::wording::{ago, shortened};
use crate::view::palette::{ALLOWED, QUIET, TEXT};

const ROW_HEIGHT: f32 = 48.0;
/// On each side of a button's label.
const BUTTON_PADDING: f32 = 14.0;
/// How far a pack's levels are set in.
const INDENT: f32 = 22.0;

#[derive(Resource)]
pub struct MyLevelsDialog;

impl Dialog for MyLevelsDialog {
    const IS_RETURNED_TO: bool = true;
}

/// A choice about one item. The index is that of a level in a pack.
#[derive(Event, Clone)]
struct ItemChoice(MyLevel, Verb);

#[derive(Clone, Copy)]
enum Verb {
    Play(usize),
    Edit(usize),
    CopyLink,
    Export,
    Duplicate,
    ShowVersions,
    Remove,
}

#[derive(Clone, Copy)]
enum Addition {
    File,
    Link,
    Pack,
    Examples,
}

pub fn plugin(app: &mut App) {
    app.add_dialog::<MyLevelsDialog, _>(draw).add_observer(carry_out);
}

fn draw(
    mut commands: Commands,
    gui: Res<Gui>,
    mut levels: ResMut<Persisted<MyLevels>>,
    mut settings: ResMut<Persisted<Settings>>,
    progress: Res<Persisted<Progress>>,
    mut examples_key: Local<Option<String>>,
) {
    let examples_key = examples_key.get_or_insert_with(|| own_level_key(EXAMPLE_PACK));
    let mut additions =
        vec![("open", "Open a file", Addition::File), ("open link", "Open a link", Addition::Link)];
    if !levels.items.is_empty() {
        additions.push(("make pack", "Make a pack", Addition::Pack));
    }
    if levels.items.iter().all(|item| item.key != *examples_key) {
        additions.push(("examples", "Add the examples", Addition::Examples));
    }
    let mut addition = None;
    gui.dialog("my levels", 860.0, |ui| {
        if header(ui, "My levels", |ui| difficulty_buttons(ui, &mut settings)) {
            commands.close_dialog();
        }
        // The height stays the same, so that no button moves under the pointer as the list changes.
        ui.set_min_height(ui.available_height() - gui.metrics.gap());
        body(ui, |ui| {
            ui.set_min_height(ui.available_height());
            if levels.items.is_empty() {
                note(ui, "Every level or pack that you open or make is listed here, with its stars and best score.");
            }
            let results = Results { progress: &progress, difficulty: settings.difficulty };
            for (place, item) in levels.items.iter().enumerate() {
                if let Some(verb) = draw_item(ui, place, item, &results) {
                    commands.trigger(ItemChoice(item.clone(), verb));
                }
            }
        });
        footer(ui, |ui| addition = choices(ui, &additions, ""));
        log::gesture(ui, "open", Gesture::PickFile);
    });
    match addition {
        Some(Addition::File) => _ = commands.write_message(Action::OpenFile),
        Some(Addition::Link) => commands.open_dialog(OpenLink::default()),
        Some(Addition::Pack) => commands.open_dialog(MakePack::default()),
        Some(Addition::Examples) => {
            let pack = Pack::parse(&Source::new("examples.pack.ron", EXAMPLE_PACK))
                .expect("the tests check it");
            levels.edit().note_use(MyLevel::pack(EXAMPLE_PACK, &pack), now());
        }
        None => {}
    }
}

struct Results<'a> {
    progress: &'a Progress,
    difficulty: Difficulty,
}

fn draw_item(ui: &mut Ui, place: usize, item: &MyLevel, results: &Results) -> Option<Verb> {
    let mut chosen = None;
    let mut offer = |ui: &mut Ui, name: String, label: &str, verb: Verb| {
        if Button::new(name).padding(BUTTON_PADDING).height(ROW_HEIGHT).text(ui, label) {
            chosen = Some(verb);
        }
    };
    let mut played = None;
    let author = if item.author.is_empty() {
        String::new()
    } else {
        format!("by {} · ", shortened(&item.author))
    };
    let size = if item.is_pack() {
        format!("A pack of {} · ", counted(item.levels.len(), "level"))
    } else {
        String::new()
    };
    let file = item.path.as_ref().and_then(|path| Path::new(path).file_name()?.to_str());
    let file = file.map_or(String::new(), |name| format!(" · {}", shortened(name)));
    let title = Text::new(shortened(&item.name), Font::LARGE, TEXT).line(
        format!("{size}{author}{}{file}", ago(item.used_at)),
        Font::NOTE,
        QUIET,
    );
    row(ui, ROW_HEIGHT, |ui| {
        offer(ui, format!("remove {place}"), "Remove", Verb::Remove);
        offer(ui, format!("export {place}"), "Export", Verb::Export);
        offer(ui, format!("link {place}"), "Link", Verb::CopyLink);
        log::gesture(ui, &format!("link {place}"), Gesture::Copy);
        if item.is_pack() {
            rest(ui, |ui| _ = title.show(ui));
        } else {
            offer(ui, format!("duplicate {place}"), "Duplicate", Verb::Duplicate);
            offer(ui, format!("edit {place}"), "Edit", Verb::Edit(0));
            played =
                level_button(ui, &format!("level {place}"), title, &item.key, results).then_some(0);
        }
    });
    for (index, level) in item.levels.iter().enumerate() {
        row(ui, ROW_HEIGHT, |ui| {
            offer(ui, format!("edit {place}.{index}"), "Edit", Verb::Edit(index));
            rest(ui, |ui| {
                ui.add_space(INDENT);
                let title = Text::new(
                    format!("{}  {}", index + 1, shortened(&level.name)),
                    Font::STRONG,
                    TEXT,
                );
                if level_button(ui, &format!("level {place}.{index}"), title, &level.key, results) {
                    played = Some(index);
                }
            });
        });
    }
    if !item.earlier.is_empty() {
        let height = Metrics::of(ui).button_height();
        row(ui, height, |ui| {
            let label = counted(item.earlier.len(), "earlier version");
            if Button::new(format!("versions {place}")).height(height).text(ui, &label) {
                chosen = Some(Verb::ShowVersions);
            }
        });
    }
    chosen.or(played.map(Verb::Play))
}

fn level_button(ui: &mut Ui, name: &str, title: Text, key: &str, results: &Results) -> bool {
    let button = Button::new(name).height(ROW_HEIGHT).show(ui, from_right(), |ui| {
        pictures::stars(ui, 17.0, results.progress.stars(key, results.difficulty));
        if let Some(best) = results.progress.best(key, results.difficulty) {
            text(ui, format!("best {best}"), Font::Bold(12.0), ALLOWED);
        }
        rest(ui, |ui| _ = title.show(ui));
    });
    Button::suggest(ui, name);
    button.clicked()
}

fn carry_out(
    choice: On<ItemChoice>,
    mut commands: Commands,
    mut copier: LinkCopier,
    platform: Res<Platform>,
    settings: Res<Persisted<Settings>>,
    mut levels: ResMut<Persisted<MyLevels>>,
) {
    let ItemChoice(item, verb) = &*choice;
    let latest = saved_since(item).map(|saved| levels.edit().note_use(saved, now()));
    let item = &latest.and_then(|id| levels.get(id)).unwrap_or(item).clone();
    match *verb {
        Verb::Play(index) => {
            match NextGame::listed(levels.edit(), item.id, index, settings.difficulty) {
                Ok(game) => commands.start_game(game),
                Err(errors) => commands.complain("This level cannot be played", errors),
            }
        }
        Verb::Edit(index) => match listed_file(item, index) {
            Ok(file) => _ = commands.write_message(EditFile(file)),
            Err(errors) => commands.complain("This level cannot be opened", errors),
        },
        Verb::CopyLink => copier.copy(&item.text),
        Verb::Export => {
            let ((what, ending), text) = (
                if item.is_pack() { ("pack", ".pack.ron") } else { ("level", ".ron") },
                item.text.clone(),
            );
            platform.export(what, &item.name, ending, move || text.as_bytes().to_vec());
        }
        Verb::Duplicate => match item.duplicate(levels.items.iter().map(|other| &other.name)) {
            Some(copy) => _ = levels.edit().replace(None, copy, now()),
            None => commands.complain("This level cannot be duplicated", "Its text has a mistake."),
        },
        Verb::ShowVersions => commands.open_dialog(EarlierVersions(item.id)),
        Verb::Remove => commands.open_dialog(RemoveLevel(item.clone())),
    }
}
