//! The panel that edits everything that is not painted. Its fields change a copy of the level,
//! which is then written back into the text.

mod cards;
mod creep_rules;
mod events;
mod fields;
mod level;
mod numbers;
mod picture;
mod placed_towers;
mod rule_fields;
mod rules;
mod script;
mod tower_rules;
mod versus;
mod waves;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use fields::{Form, Log};

use super::form_state::Tab;
use super::state::EditorState;
use crate::ui::action::{Action, EditAction};
use crate::ui::widgets::layout::{grid, scroll_area};
use crate::ui::widgets::{Button, Edge, Font, Gui, Text};
use crate::view::palette::TEXT;

pub(super) fn draw(
    mut gui: ResMut<Gui>,
    mut editor: ResMut<EditorState>,
    mut actions: MessageWriter<Action>,
) {
    if editor.text_view.is_some() {
        return;
    }
    let width = if gui.screen.width() < 1150.0 { 268.0 } else { 298.0 };
    gui.dock("forms", Edge::Right, Some(width), |ui| {
        tabs(ui, &mut editor);
        scroll_area().id_salt(editor.forms.tab as u8).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(5.0);
            actions.write_batch(fields(ui, &mut editor).map(Action::Edit));
        });
    });
}

fn tabs(ui: &mut Ui, editor: &mut EditorState) {
    let mut tabs = vec![Tab::Level, Tab::Waves, Tab::Script, Tab::Events, Tab::Rules];
    if editor.project.has_picture() {
        tabs.push(Tab::Picture);
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        grid(ui, tabs.len(), if tabs.len() > 5 { 3 } else { 5 }, &mut |ui, index| {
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

/// Returns what a button has asked the editor to do.
fn fields(ui: &mut Ui, editor: &mut EditorState) -> Option<EditAction> {
    let EditorState { project, forms, kit, .. } = editor;
    forms.presses += u64::from(ui.input(|input| input.pointer.any_pressed()));
    let mut log = Log {
        open: forms.open,
        reveals: std::mem::take(&mut forms.reveals),
        is_naming: forms.is_naming,
        tool: kit.tool,
        change: None,
        reordering: None,
        action: None,
    };
    let (form, rules) = (&mut Form { ui, log: &mut log, scope: "" }, &kit.rules);
    match forms.tab {
        Tab::Level => level::draw(form, &mut forms.level, rules, &mut forms.resize),
        Tab::Waves => waves::draw(form, &mut forms.level, rules, &mut forms.series),
        Tab::Script => script::draw(form, &mut forms.level, &mut forms.raid_goal),
        Tab::Events => events::draw(form, &mut forms.level, rules),
        Tab::Rules => rules::draw(form, &mut forms.level, rules),
        Tab::Picture => picture::draw(form, project, &mut forms.cell),
    }
    forms.reveals = log.open != forms.open;
    forms.is_naming = log.is_naming && log.open != forms.open;
    forms.open = log.open;
    kit.tool = log.tool;
    if let Some(field) = log.change {
        let gesture = field.map(|field| field.with(forms.presses).value());
        project.document.edit_reordered(&forms.level, gesture, log.reordering.as_ref());
    }
    log.action
}
