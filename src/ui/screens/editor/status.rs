//! The panel under the board: the level's routes or its problems, and whether it is saved.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::state::EditorState;
use crate::editor::{Drafts, Kind, Review, Shape, Tool};
use crate::platform::Platform;
use crate::source::{capitalised, counted};
use crate::storage::Persisted;
use crate::ui::action::{Action, EditAction};
use crate::ui::dialogs::Complain;
use crate::ui::widgets::layout::{rest, row, scroll_area};
use crate::ui::widgets::{Button, Edge, Font, Gui, Text, note, pictures, text};
use crate::view::palette::{ALLOWED, AMBER, CREEP, QUIET, RAIDER, TEXT};

const ROW_HEIGHT: f32 = 24.0;

pub(super) fn draw(
    mut commands: Commands,
    mut gui: ResMut<Gui>,
    mut actions: MessageWriter<Action>,
    editor: Res<EditorState>,
    drafts: Res<Persisted<Drafts>>,
) {
    let height = gui.metrics.pick(80.0, 72.0);
    gui.dock("editor status", Edge::Bottom, Some(height), |ui| {
        let Some(review) = &editor.review else { return };
        scroll_area().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            verdict(ui, &mut commands, review);
            if editor.project.outside.is_some() {
                row(ui, ROW_HEIGHT, |ui| {
                    if Button::new("reload").height(ROW_HEIGHT).text(ui, "Load the file") {
                        actions.write(EditAction::Reload.into());
                    }
                    rest(ui, |ui| {
                        text(
                            ui,
                            "The file has changed on disk. Saving will ask before it replaces it.",
                            Font::NOTE,
                            AMBER,
                        );
                    });
                });
            }
            for error in review.problems.iter().flat_map(|problems| &problems.errors) {
                text(ui, format!("Line {}: {}", error.line, error.message), Font::NOTE, TEXT);
            }
            if let Some(words) = tour(review).filter(|_| review.problems.is_none()) {
                text(ui, words, Font::NOTE, RAIDER);
            }
            let mut file = file_name(&editor, &drafts);
            if let Some(cell) =
                editor.hovered.filter(|&cell| review.level.map.size().contains(cell))
            {
                file = file.then(format!(" · {cell}"), Font::NOTE, QUIET);
            }
            file.show(ui);
            note(ui, advice(editor.tool));
        });
    });
}

fn verdict(ui: &mut Ui, commands: &mut Commands, review: &Review) {
    let (words, colour) = match &review.problems {
        Some(problems) => (counted(problems.errors.len(), "problem"), CREEP),
        None if review.is_busy() => (format!("Checking · {}", routes(review)), ALLOWED),
        None => (format!("Ready to play · {}", routes(review)), ALLOWED),
    };
    row(ui, ROW_HEIGHT, |ui| {
        if let Some(problems) = &review.problems
            && Button::new("problems").height(ROW_HEIGHT).text(ui, "Details")
        {
            commands.complain("What is wrong with this level", problems);
        }
        rest(ui, |ui| {
            pictures::dot(ui, colour);
            text(ui, words, Font::STRONG, TEXT);
        });
    });
}

fn file_name(editor: &EditorState, drafts: &Persisted<Drafts>) -> Text {
    let is_kept =
        !Platform::HAS_PATHS && drafts.trouble().is_none() && drafts.get(editor.id).is_some();
    let (state, colour) = match (editor.is_modified, is_kept) {
        (false, _) => ("", TEXT),
        (true, true) => (" (draft)", TEXT),
        (true, false) => (" (unsaved)", AMBER),
    };
    Text::new(editor.project.file_name() + state, Font::FIGURE, colour)
}

fn routes(review: &Review) -> String {
    let lengths = review.level.map.route_lengths(&review.level.field);
    let (least, most) = lengths
        .into_iter()
        .flatten()
        .fold((f64::INFINITY, 0.0_f64), |(a, b), c| (a.min(c), b.max(c)));
    if most - least < 0.05 {
        format!("route {least:.1}")
    } else {
        format!("routes {least:.1} to {most:.1}")
    }
}

fn tour(review: &Review) -> Option<String> {
    let route = review.tour.as_ref()?;
    let raider = review.level.rules.raider(review.raid_goal)?;
    let proof = if review.is_proved { "proved shortest" } else { "the best found so far" };
    let (stops, seconds) =
        (counted(route.stops().count(), "stop"), raider.speed.seconds_for(route.cost()));
    Some(format!("{}'s tour: {stops} in {seconds:.1} s, {proof}", capitalised(&raider.name)))
}

const fn advice(tool: Tool) -> &'static str {
    match tool {
        Tool::Paint(Shape::Fill) => "Click to fill. Right-drag pans, and the wheel zooms.",
        Tool::Paint(_) => "Drag to paint. Right-drag pans, and the wheel zooms.",
        Tool::Move => {
            "Click an objective, a door or a pad to edit it, or drag it. Delete removes it."
        }
        Tool::Add(Kind::Objective) => {
            "Click the floor to add an objective. Add a raider to a wave to have it done."
        }
        Tool::Add(Kind::Door) => "Click or drag on rock or floor to add a door.",
        Tool::Add(Kind::Teleporter) => "Click for one pad, and again for the other.",
        Tool::Add(Kind::Suggestion) => "Click where the tower's top-left cell goes.",
        Tool::Cells(_) => "Click a cell to add it, or to take it away. Esc ends this.",
    }
}
