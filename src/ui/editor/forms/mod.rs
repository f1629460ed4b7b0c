//! The panel that edits all that is not painted. Its fields change a copy of the level, which is then
//! written back into the text.

mod cards;
mod fields;
mod level;
mod picture;
mod script;
mod waves;

use bevy_egui::egui::{Rect, ScrollArea, UiBuilder};

use fields::{Form, Log};

use super::EditorState;
use crate::editor::{Object, Project, size_of};
use crate::grid::Size;
use crate::level::RaidGoal;
use crate::level::schema::LevelFile;
use crate::ui::action::{Edit, Tab};
use crate::ui::layout::{columns, cut_top};
use crate::ui::sheet::{Sheet, Style};

/// An item of one of the level's lists. One at a time is open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Card {
    Object(Object),
    Wave(usize),
    Event(usize),
}

pub(super) struct Forms {
    pub tab: Tab,
    pub open: Option<Card>,
    /// Whose tour is shown.
    pub raid_goal: RaidGoal,
    level: LevelFile,
    /// The size that the map is to be given, and the side that is to stay put.
    resize: (Size, (i32, i32)),
    /// The side of a cell that a picture is to be cut into.
    cell: Option<f64>,
    /// Whether to scroll to the open card.
    reveals: bool,
    /// Counted, since each press begins a new step for undo.
    presses: u64,
}

impl Forms {
    pub fn new(project: &Project) -> Self {
        let level = project.document.level().clone();
        Self {
            tab: if project.picture.is_some() { Tab::Picture } else { Tab::Level },
            open: None,
            raid_goal: RaidGoal::Required,
            resize: (size_of(&level.map), (0, 0)),
            level,
            cell: None,
            reveals: false,
            presses: 0,
        }
    }

    pub fn catch_up(&mut self, level: &LevelFile) {
        self.level.clone_from(level);
        self.resize.0 = size_of(&level.map);
    }

    pub const fn reveal(&mut self, tab: Tab, object: Object) {
        (self.tab, self.open, self.reveals) = (tab, Some(Card::Object(object)), true);
    }
}

pub(super) fn draw(sheet: &mut Sheet, rect: Rect, bench: &mut EditorState, is_enabled: bool) {
    sheet.panel(rect);
    let mut rest = rect.shrink(sheet.layout.pick(8.0, 4.0));
    let EditorState { project, forms, tool, .. } = bench;
    let mut tabs = vec![Tab::Level, Tab::Waves, Tab::Script, Tab::Events];
    tabs.extend(project.picture.as_ref().map(|_| Tab::Picture));
    for (rect, &tab) in columns(cut_top(&mut rest, 30.0, 8.0), tabs.len(), 3.0).zip(&tabs) {
        let name = format!("{tab:?}");
        sheet.text_button(&name, rect, &name, Style::lit_if(forms.tab == tab), Edit::Tab(tab));
    }

    forms.presses += u64::from(sheet.ui.input(|input| input.pointer.any_pressed()));
    let mut log = Log {
        open: forms.open,
        reveals: std::mem::take(&mut forms.reveals),
        tool: *tool,
        change: None,
        marked: sheet.marked,
    };
    let builder = UiBuilder::new().max_rect(rest);
    let mut inner = sheet.ui.new_child(if is_enabled { builder } else { builder.disabled() });
    ScrollArea::vertical().id_salt(forms.tab as u8).auto_shrink(false).show(&mut inner, |ui| {
        let form = &mut Form { ui, log: &mut log, scope: "" };
        match forms.tab {
            Tab::Level => level::draw(form, &mut forms.level, &mut forms.resize),
            Tab::Waves => waves::draw(form, &mut forms.level),
            Tab::Script => script::draw(form, &mut forms.level, &mut forms.raid_goal),
            Tab::Events => waves::draw_events(form, &mut forms.level),
            Tab::Picture => picture::draw(form, &mut forms.level, project, &mut forms.cell),
        }
    });
    let Log { open, tool: picked, change, .. } = log;
    (forms.open, *tool) = (open, picked);
    if let Some(field) = change {
        project.document.edit(&forms.level, field.map(|field| field.with(forms.presses).value()));
    }
}
