//! What the editor's forms remember from frame to frame.

use crate::editor::{Kind, Object, Project, Series, Subject, size_of};
use crate::grid::Size;
use crate::level::RaidGoal;
use crate::level::schema::LevelFile;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Level,
    Waves,
    Script,
    Events,
    Rules,
    Picture,
}

/// An item of one of the level's lists, or another part of a form that opens. Only one is open at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Card {
    Object(Object),
    Wave(usize),
    Event(usize),
    /// An entry in the level's own rules.
    Tower(usize),
    Creep(usize),
    Section(&'static str),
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
    pub series: Series,
    /// Whether to scroll to the open card.
    pub reveals: bool,
    /// Whether the open card is new, so that its name is to have the keyboard.
    pub is_naming: bool,
    /// The count of pointer presses. Each press begins a new undo step.
    pub presses: u64,
}

impl Forms {
    pub fn new(project: &Project) -> Self {
        let level = project.document.level().clone();
        Self {
            tab: if project.has_picture() { Tab::Picture } else { Tab::Level },
            open: None,
            raid_goal: RaidGoal::Required,
            resize: (size_of(&level.map), (0, 0)),
            level,
            cell: None,
            series: Series::default(),
            reveals: false,
            is_naming: false,
            presses: 0,
        }
    }

    pub fn catch_up(&mut self, level: &LevelFile) {
        self.level.clone_from(level);
        self.resize.0 = size_of(&level.map);
    }

    /// Opens the tab and the card for `subject`, if it has them.
    pub const fn reveal(&mut self, subject: Subject) {
        (self.tab, self.open) = match subject {
            Subject::Cell(_) | Subject::Line(_) => return,
            Subject::Level => (Tab::Level, None),
            Subject::Waves => (Tab::Waves, None),
            Subject::Wave(index, _) => (Tab::Waves, Some(Card::Wave(index))),
            Subject::Script => (Tab::Script, None),
            Subject::Event(index) => (Tab::Events, Some(Card::Event(index))),
            Subject::Object(object @ Object(Kind::Suggestion | Kind::Built, _)) => {
                (Tab::Level, Some(Card::Object(object)))
            }
            Subject::Object(object) => (Tab::Script, Some(Card::Object(object))),
            Subject::Rules => (Tab::Rules, None),
            Subject::Tower(index) => (Tab::Rules, Some(Card::Tower(index))),
            Subject::Creep(index) => (Tab::Rules, Some(Card::Creep(index))),
        };
        self.reveals = true;
    }
}
