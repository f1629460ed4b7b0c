//! The editor's top bar: the file, and what can be done with it.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Layout, Ui};

use super::balance::Balance;
use super::draft_list::DraftList;
use super::drafts::others;
use super::state::EditorState;
use super::switching::{complain_of_mistakes, open_project};
use crate::editor::{Drafts, Project};
use crate::level::{Difficulty, Level};
use crate::platform::{Gesture, Platform};
use crate::storage::Persisted;
use crate::ui::action::{Action, EditAction, ViewAction};
use crate::ui::dialogs::Complain;
use crate::ui::navigation::{Navigate, Screen};
use crate::ui::widgets::layout::row;
use crate::ui::widgets::{Button, Edge, Gui, Style, log};

pub(super) fn draw(
    mut commands: Commands,
    mut gui: ResMut<Gui>,
    mut actions: MessageWriter<Action>,
    editor: Res<EditorState>,
    drafts: Res<Persisted<Drafts>>,
) {
    let height = gui.metrics.button_height();
    gui.dock("editor bar", Edge::Top, None, |ui| {
        row(ui, height, |ui| {
            view_buttons(ui, &mut actions, &editor);
            ui.with_layout(Layout::left_to_right(Align::Min).with_main_wrap(true), |ui| {
                if Button::new("back").tip("The level stays open here").text(ui, "← Title") {
                    commands.go_to(Screen::Title);
                }
                if Button::new("new").tip("Unsaved work is kept as a draft").text(ui, "New") {
                    open_project(&mut commands, Ok(Project::blank(None)));
                }
                file_buttons(ui, &mut actions);
                if Button::new("link").tip("The link holds the whole level").text(ui, "Copy link") {
                    actions.write(Action::CopyLink);
                }
                log::gesture(ui, "link", Gesture::Copy);
                if Button::new("text")
                    .lit(editor.text_view.is_some())
                    .tip("Type in the level's file (T)")
                    .text(ui, "Text")
                {
                    actions.write(EditAction::ToggleText.into());
                }
                if Button::new("balance")
                    .tip("See how the built-in players do, wave by wave")
                    .text(ui, "Balance")
                {
                    open_balance(&mut commands, &editor, Difficulty::Normal);
                }
                let list = Button::new("drafts").tip("Other work that is being kept for you");
                if others(&drafts, &editor).next().is_some() && list.text(ui, "Drafts") {
                    commands.open_dialog(DraftList);
                }
            });
        });
    });
}

fn view_buttons(ui: &mut Ui, actions: &mut MessageWriter<Action>, editor: &EditorState) {
    if Button::new("playtest").style(Style::Primary).text(ui, "Playtest (F2)") {
        actions.write(Action::SwitchEditor);
    }
    let document = &editor.project.document;
    for (icon, is_usable, action, tip) in [
        ("fit", true, Action::from(ViewAction::Fit), "Fit the board to the window (Home)"),
        ("redo", document.can_redo(), EditAction::Redo.into(), "Redo (Ctrl+Y)"),
        ("undo", document.can_undo(), EditAction::Undo.into(), "Undo (Ctrl+Z)"),
    ] {
        if Button::new(icon)
            .style(if is_usable { Style::Plain } else { Style::Dim })
            .tip(tip)
            .icon(ui)
        {
            actions.write(action);
        }
    }
}

fn file_buttons(ui: &mut Ui, actions: &mut MessageWriter<Action>) {
    if Button::new("open")
        .tip("A level, a picture or a .map; or drop one here (Ctrl+O)")
        .text(ui, "Open")
    {
        actions.write(Action::OpenFile);
    }
    log::gesture(ui, "open", Gesture::PickFile);
    if Button::new("save")
        .tip("Ctrl+S")
        .text(ui, if Platform::HAS_PATHS { "Save" } else { "Download" })
    {
        actions.write(EditAction::Save.into());
    }
    if Platform::HAS_PATHS && Button::new("save as").tip("Ctrl+Shift+S").text(ui, "Save as") {
        actions.write(EditAction::SaveAs.into());
    }
}

pub(super) fn open_balance(commands: &mut Commands, editor: &EditorState, difficulty: Difficulty) {
    match Level::read(editor.project.document.source()) {
        Ok(level) if level.is_puzzle() => commands
            .complain("There is nothing to balance", "This level is a puzzle, so no wave is sent."),
        Ok(level) if level.is_arena() => commands.complain(
            "An arena is balanced by playing it",
            "Playtest puts you against a built-in player, and the command “longway duel” has two of them play each other.",
        ),
        Ok(level) => commands.open_dialog(Balance::new(level.into(), difficulty)),
        Err(errors) => {
            complain_of_mistakes(commands, "This level cannot be played yet", &errors, editor)
        }
    }
}
