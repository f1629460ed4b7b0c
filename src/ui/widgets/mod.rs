//! The game's own widgets, in egui's layouts.
//!
//! A system that draws takes the [`Gui`] resource, and runs in one of the `PaintSet`s of
//! `EguiPrimaryContextPass`. Lengths are in egui's points, which grow with the interface size.

mod board;
mod bubble;
mod button;
mod chart;
mod field;
mod gui;
pub mod layout;
pub mod log;
mod metrics;
pub mod pictures;
mod question;
mod slider;
mod swipe;
mod system_fonts;
mod text;
mod theme;
mod thumbnail;

pub use board::BoardPainter;
pub use bubble::Bubble;
pub use button::{Button, Choice, Style, choices, choices_where};
pub use chart::{Chart, Line};
pub use field::Field;
pub use gui::{ButtonClicked, Edge, Gui, Painted, plugin};
pub use metrics::{FINGER, Metrics};
pub use question::question;
pub use slider::slider;
pub use swipe::scroll_if_swiped;
pub use system_fonts::SystemFonts;
pub use text::{Text, caption, note, text};
pub use theme::{Font, tile};
pub use thumbnail::Thumbnail;
