//! Making a level, with no window: its text, the strokes that change it, and what is wrong with it.
//!
//! The text is the source of truth. Tools and forms change a copy of the parsed level, and [`Document::edit`]
//! writes the change back into the text. So comments stay, and every problem has a line.

mod clip;
mod document;
mod drafts;
mod drawing;
pub mod link;
mod manual_edits;
mod numbers;
mod objects;
mod picture;
mod project;
mod region;
mod renaming;
mod retracing;
mod review;
mod rows;
mod series;
mod stroke;
mod subject;
mod wave_order;

pub use clip::Clip;
pub use document::Document;
pub use drafts::{Draft, Drafts};
pub use drawing::{Shape, resize};
pub use numbers::read_number;
pub use objects::{Kind, Object, rename_objective, unused};
pub use picture::Cutting;
pub use project::{Project, UNTITLED};
pub use region::{Move, Region, Transform};
pub use renaming::{rename_creep, rename_tower};
pub use review::Review;
pub use rows::size_of;
pub use series::{Series, scale_waves};
pub use stroke::{Kit, Stroke, StrokeResult, Tool};
pub use subject::Subject;
pub use wave_order::{events_of_wave, follow_waves};
