//! The choice of difficulty, for the header of a dialog that starts levels.

use bevy_egui::egui::Ui;

use crate::level::Difficulty;
use crate::profile::Settings;
use crate::source::capitalised;
use crate::storage::Persisted;
use crate::ui::widgets::Button;

pub fn difficulty_buttons(ui: &mut Ui, settings: &mut Persisted<Settings>) {
    for difficulty in Difficulty::ALL {
        let button =
            Button::new(difficulty.name()).lit(difficulty == settings.difficulty).width(76.0);
        if button.text(ui, &capitalised(difficulty.name())) {
            settings.edit().difficulty = difficulty;
        }
    }
}
