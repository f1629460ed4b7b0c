//! Making a level, with no window: its text, the strokes that change it, and what is wrong with it.
//!
//! The text is the source of truth. Tools and forms change a copy of the parsed level, and [`Document::edit`]
//! writes the change back into the text. So comments stay, and every problem has a line.

mod document;
mod drafts;
mod drawing;
pub mod link;
mod objects;
mod project;
mod review;
mod stroke;

pub use document::Document;
pub use drafts::{Draft, Drafts};
pub use drawing::{Shape, resize, size_of};
pub use objects::{Kind, Object, rename_objective};
pub use project::{Project, fingerprint};
pub use review::Review;
pub use stroke::{Stroke, Tool};
