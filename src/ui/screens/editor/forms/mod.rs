//! The panel that edits everything that is not painted. Its fields change a copy of the level,
//! which is then written back into the text.

mod cards;
mod fields;
mod level;
mod picture;
mod script;
mod waves;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use fields::{Form, Log};

use super::form_state::Tab;
use super::state::EditorState;
use crate::ui::widgets::layout::{grid, scroll_area};
use crate::ui::widgets::{Button, Edge, Font, Gui, Text};
use crate::view::palette::TEXT;

pub(super) fn draw(mut gui: ResMut<Gui>, mut editor: ResMut<EditorState>) {
    let width = if gui.screen.width() < 1150.0 { 268.0 } else { 298.0 };
    gui.dock("forms", Edge::Right, Some(width), |ui| {
        tabs(ui, &mut editor);
        scroll_area().id_salt(editor.forms.tab as u8).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(5.0);
            fields(ui, &mut editor);
        });
    });
}

fn tabs(ui: &mut Ui, editor: &mut EditorState) {
    let mut tabs = vec![Tab::Level, Tab::Waves, Tab::Script, Tab::Events];
    if editor.project.picture.is_some() {
        tabs.push(Tab::Picture);
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        grid(ui, tabs.len(), tabs.len(), &mut |ui, index| {
            let name = format!("{:?}", tabs[index]);
            let label = Text::new(&name, Font::Bold(11.5), TEXT);
            if Button::new(name)
                .lit(editor.forms.tab == tabs[index])
                .height(32.0)
                .rich_text(ui, label)
            {
                editor.forms.tab = tabs[index];
            }
        });
    });
}

fn fields(ui: &mut Ui, editor: &mut EditorState) {
    let EditorState { project, forms, tool, .. } = editor;
    forms.presses += u64::from(ui.input(|input| input.pointer.any_pressed()));
    let mut log = Log {
        open: forms.open,
        reveals: std::mem::take(&mut forms.reveals),
        tool: *tool,
        change: None,
    };
    let form = &mut Form { ui, log: &mut log, scope: "" };
    match forms.tab {
        Tab::Level => level::draw(form, &mut forms.level, &mut forms.resize),
        Tab::Waves => waves::draw(form, &mut forms.level),
        Tab::Script => script::draw(form, &mut forms.level, &mut forms.raid_goal),
        Tab::Events => waves::draw_events(form, &mut forms.level),
        Tab::Picture => picture::draw(form, &mut forms.level, project, &mut forms.cell),
    }
    forms.open = log.open;
    *tool = log.tool;
    if let Some(field) = log.change {
        project.document.edit(&forms.level, field.map(|field| field.with(forms.presses).value()));
    }
}
