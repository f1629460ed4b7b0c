//! A ring round the thing to do next, with a few words beside it.

use bevy_egui::egui::{StrokeKind, vec2};

use crate::grid::Area;
use crate::ui::widgets::{Bubble, Font, Gui, log};
use crate::view::BoardCamera;
use crate::view::palette::{BACKDROP, GOLD};

/// The distance from a site to the words beside it, and about half the width of one of their letters.
const NOTE_GAP: f32 = 18.0;
const HALF_A_LETTER: f32 = 4.3;

pub enum Subject<'a> {
    Button(&'a str),
    Site(Area),
}

/// Nothing is drawn if the subject is out of view.
pub fn draw(gui: &Gui, camera: &BoardCamera, subject: Subject, words: &str) {
    let board = gui.board(camera);
    let rect = match subject {
        Subject::Button(name) => {
            let button = log::find_button(&gui.context, name);
            button
                .filter(|button| button.clip.contains(button.rect.center()))
                .map(|button| button.rect)
        }
        Subject::Site(area) => {
            Some(board.square(area)).filter(|&rect| gui.room.contains_rect(rect))
        }
    };
    let Some(rect) = rect else { return };
    log::edit(&gui.context, |log| log.ring = Some(rect));
    gui.painter().rect_stroke(rect, 8.0, (2.0, GOLD), StrokeKind::Outside);
    let bubble = Bubble { font: Font::STRONG, ink: BACKDROP, fill: GOLD, line: GOLD };
    match subject {
        Subject::Button(_) => board.say(bubble, rect.center(), words),
        Subject::Site(_) => {
            // The verdict on a build lies above the site, so the note goes beside it.
            let side = if rect.center().x < gui.room.center().x { 1.0 } else { -1.0 };
            let offset = rect.width() / 2.0 + NOTE_GAP + HALF_A_LETTER * words.len() as f32;
            board.say(bubble, rect.center() + vec2(side * offset, 0.0), words)
        }
    };
}
