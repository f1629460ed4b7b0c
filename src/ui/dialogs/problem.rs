//! What is wrong with a file, in the words that `longway check` uses.

use bevy::prelude::*;

use crate::source::{Diagnostics, UserFile};
use crate::ui::action::EditFile;
use crate::ui::navigation::{AddDialog, Dialog, Navigate};
use crate::ui::widgets::layout::{body, footer, row};
use crate::ui::widgets::{Button, FINGER, Font, Gui, Style, log, text, tile};
use crate::view::palette::{BACKDROP, CREEP, TEXT};

#[derive(Resource)]
pub struct Problem {
    pub title: &'static str,
    details: String,
    /// A file that the editor can open for its mistakes to be put right, and the label of the button for that.
    to_mend: Option<(UserFile, &'static str)>,
}

impl Problem {
    pub fn with_fix(
        title: &'static str,
        errors: &Diagnostics,
        file: UserFile,
        label: &'static str,
    ) -> Self {
        Self { title, details: errors.to_string(), to_mend: Some((file, label)) }
    }
}

impl Dialog for Problem {}

pub trait Complain {
    /// Opens a dialog that says what has gone wrong.
    fn complain(&mut self, title: &'static str, details: impl ToString);
}

impl Complain for Commands<'_, '_> {
    fn complain(&mut self, title: &'static str, details: impl ToString) {
        self.open_dialog(Problem { title, details: details.to_string(), to_mend: None });
    }
}

pub fn plugin(app: &mut App) {
    app.add_dialog::<Problem, _>(draw);
}

fn draw(mut commands: Commands, gui: Res<Gui>, problem: Res<Problem>) {
    log::text(&gui.context, &problem.details);
    gui.dialog("problem", 880.0, |ui| {
        text(ui, problem.title, Font::TITLE, TEXT);
        body(ui, |ui| {
            tile().fill(BACKDROP).inner_margin(10).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().item_spacing.y = 2.0;
                for line in problem.details.lines() {
                    text(
                        ui,
                        line,
                        Font::CODE,
                        if line.starts_with("error") { CREEP } else { TEXT },
                    );
                }
            });
        });
        footer(ui, |ui| {
            row(ui, FINGER, |ui| {
                if Button::new("close").style(Style::Primary).width(130.0).text(ui, "Close") {
                    commands.close_dialog();
                }
                if let Some((file, label)) = &problem.to_mend
                    && Button::new("mend").text(ui, label)
                {
                    commands.write_message(EditFile(file.clone()));
                }
            });
        });
    });
}
