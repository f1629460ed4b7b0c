//! What a problem is about, in the editor's terms.

use super::{Kind, Object};
use crate::grid::Cell;
use crate::level::schema::LevelFile;
use crate::source::{Diagnostic, Key, quote};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A field at the top of the level, or the map as a whole.
    Level,
    Cell(Cell),
    Waves,
    /// A wave, and perhaps one of its groups.
    Wave(usize, Option<usize>),
    Script,
    Event(usize),
    Object(Object),
    Rules,
    /// An entry in the level's own rules.
    Tower(usize),
    Creep(usize),
    /// A place in a text that does not parse.
    Line(usize),
}

impl Subject {
    pub fn of(problem: &Diagnostic) -> Self {
        use Key::{Character, Field, Index};
        match problem.path[..] {
            [] => Self::Line(problem.line),
            [Field("map"), Index(y), Character(x)] => Self::Cell(Cell::new(x as i32, y as i32)),
            [Field("map"), Index(y)] => Self::Cell(Cell::new(0, y as i32)),
            [Field("waves"), Index(wave), Field("groups"), Index(group), ..] => {
                Self::Wave(wave, Some(group))
            }
            [Field("waves"), Index(wave), ..] => Self::Wave(wave, None),
            [Field("waves")] => Self::Waves,
            [Field("script"), Field("events"), Index(index), ..] => Self::Event(index),
            [Field("rules"), Field("towers"), Index(index), ..] => Self::Tower(index),
            [Field("rules"), Field("creeps"), Index(index), ..] => Self::Creep(index),
            [Field("rules"), ..] => Self::Rules,
            [Field("script"), Field(list), Index(index), ..] | [Field(list), Index(index), ..] => {
                let kinds =
                    [Kind::Objective, Kind::Door, Kind::Teleporter, Kind::Suggestion, Kind::Built];
                let kind = kinds.into_iter().find(|kind| kind.list() == list);
                kind.map_or(Self::Level, |kind| Self::Object(Object(kind, index)))
            }
            [Field("script"), ..] => Self::Script,
            _ => Self::Level,
        }
    }

    /// A few words that name the subject, such as `Wave 3, group 2`.
    pub fn name(self, level: &LevelFile) -> String {
        let (script, rules) = (level.script.as_ref(), level.rules.as_ref());
        let named = |noun: &str, name: Option<&String>| {
            format!("{noun} {}", quote(name.map_or("", String::as_str)))
        };
        match self {
            Self::Level => "Level".to_owned(),
            Self::Cell(cell) => format!("Map at {cell}"),
            Self::Waves => "Waves".to_owned(),
            Self::Wave(wave, None) => format!("Wave {}", wave + 1),
            Self::Wave(wave, Some(group)) => format!("Wave {}, group {}", wave + 1, group + 1),
            Self::Script => "Script".to_owned(),
            Self::Event(index) => format!("Event {}", index + 1),
            Self::Object(Object(Kind::Objective, index)) => named(
                "Objective",
                script.and_then(|script| Some(&script.objectives.get(index)?.name)),
            ),
            Self::Object(Object(Kind::Door, index)) => {
                named("Door", script.and_then(|script| Some(&script.doors.get(index)?.name)))
            }
            Self::Object(Object(Kind::Teleporter, index)) => format!("Teleporter {}", index + 1),
            Self::Object(Object(Kind::Suggestion, index)) => format!("Suggestion {}", index + 1),
            Self::Object(Object(Kind::Built, index)) => format!("Built tower {}", index + 1),
            Self::Rules => "Rules".to_owned(),
            Self::Tower(index) => {
                named("Tower", rules.and_then(|rules| Some(&rules.towers.get(index)?.name)))
            }
            Self::Creep(index) => {
                named("Creep", rules.and_then(|rules| Some(&rules.creeps.get(index)?.name)))
            }
            Self::Line(line) => format!("Line {line}"),
        }
    }
}
