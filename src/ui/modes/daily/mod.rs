//! The daily maze: a puzzle whose walls, medals and streak are kept in the player's progress.

mod calendar;
mod keeping;
mod making;
mod midnight;
mod mode;
mod panel;
mod par_maze;

use bevy::prelude::*;

pub use calendar::Calendar;
pub use making::MakeDaily;
use mode::Daily;

use crate::ui::game::{AddMode, GameMode};
use crate::ui::playing::PanelSet;
use crate::view::FrameSet;

pub fn plugin(app: &mut App) {
    let each_frame =
        ((mode::adopt_par, keeping::keep).chain().after(FrameSet::Preview), midnight::announce);
    app.add_mode::<Daily, _>(panel::draw.in_set(PanelSet::Main))
        .add_systems(Update, each_frame.run_if(in_state(GameMode::of::<Daily>())))
        .add_observer(keeping::carry_out)
        .add_plugins((calendar::plugin, making::plugin, par_maze::plugin));
}
