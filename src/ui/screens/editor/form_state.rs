//! What the editor's forms remember from frame to frame.

use std::fmt::Debug;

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
    Send(usize),
    Section(&'static str),
}

impl Card {
    /// The card's place in its list, and a text for each item of that list.
    fn list_in(self, level: &LevelFile) -> Option<(usize, Vec<String>)> {
        fn texts<T: Debug>(items: impl IntoIterator<Item = T>) -> Vec<String> {
            items.into_iter().map(|item| format!("{item:?}")).collect()
        }
        Some(match self {
            Self::Wave(index) => (index, texts(&level.waves)),
            Self::Event(index) => {
                (index, texts(level.script.iter().flat_map(|script| &script.events)))
            }
            Self::Tower(index) => {
                (index, texts(level.rules.iter().flat_map(|rules| &rules.towers)))
            }
            Self::Creep(index) => {
                (index, texts(level.rules.iter().flat_map(|rules| &rules.creeps)))
            }
            Self::Object(Object(kind, index)) => {
                let alike = Object::all(level).into_iter().filter(|(other, _)| other.0 == kind);
                (index, texts(alike.map(|(_, cells)| cells)))
            }
            Self::Send(index) => (index, texts(level.sends())),
            Self::Section(_) => return None,
        })
    }

    const fn at(self, index: usize) -> Self {
        match self {
            Self::Wave(_) => Self::Wave(index),
            Self::Event(_) => Self::Event(index),
            Self::Send(_) => Self::Send(index),
            Self::Tower(_) => Self::Tower(index),
            Self::Creep(_) => Self::Creep(index),
            Self::Object(Object(kind, _)) => Self::Object(Object(kind, index)),
            Self::Section(_) => self,
        }
    }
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

    /// After an undo or a redo, keeps the open card on its item, or closes it if that has gone.
    pub fn follow_open_card(&mut self, after: &LevelFile) {
        let Some(card) = self.open else { return };
        let Some((index, before)) = card.list_in(&self.level) else { return };
        let Some((_, now)) = card.list_in(after) else { return };
        // With a list of the same length that lacks the item, it was one of its fields that changed.
        let place = (now.get(index) == before.get(index)).then_some(index);
        let place = place.or_else(|| now.iter().position(|item| Some(item) == before.get(index)));
        self.open =
            place.or((now.len() == before.len()).then_some(index)).map(|place| card.at(place));
    }

    /// Opens the tab and the card for `subject`, if it has them.
    pub const fn reveal(&mut self, subject: Subject) {
        let (tab, open) = match subject {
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
        self.tab = tab;
        self.open = open;
        self.reveals = true;
    }
}
