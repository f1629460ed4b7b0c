//! What the editor's forms remember from frame to frame.

use crate::editor::{Object, Project, size_of};
use crate::grid::Size;
use crate::level::RaidGoal;
use crate::level::schema::LevelFile;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Level,
    Waves,
    Script,
    Events,
    Picture,
}

/// An item of one of the level's lists. Only one card is open at a time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Card {
    Object(Object),
    Wave(usize),
    Event(usize),
}

pub struct Forms {
    pub tab: Tab,
    pub open: Option<Card>,
    /// Which raider's tour is shown.
    pub raid_goal: RaidGoal,
    pub level: LevelFile,
    /// The size that the map is to be given, and the side that is to stay put.
    pub resize: (Size, (i32, i32)),
    /// The side of a cell that a picture is to be cut into.
    pub cell: Option<f64>,
    /// Whether to scroll to the open card.
    pub reveals: bool,
    /// The count of pointer presses. Each press begins a new undo step.
    pub presses: u64,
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
        self.tab = tab;
        self.open = Some(Card::Object(object));
        self.reveals = true;
    }
}
