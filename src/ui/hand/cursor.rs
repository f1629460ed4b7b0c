//! Pointing with the keyboard. The cursor stands in for the mouse, so all else works alike.

use bevy::prelude::*;

use super::Hand;
use super::pointer::Drag;
use crate::grid::Cell;
use crate::sim::{Refusal, Simulation};
use crate::view::{Lens, Stage, middle};

impl Hand {
    pub(super) fn step(&mut self, by: IVec2, drags: bool, lens: &mut Lens, game: &Simulation) {
        if drags
            && self.drag.is_none()
            && self.tool.is_some()
            && let Some(at) = self.pointer.filter(|_| self.cursor.is_some())
        {
            self.press(at, false, lens, game);
        }
        if let Some(Drag::Line { moved, .. }) = &mut self.drag {
            *moved = true;
        }
        let Cell { x, y } = match self.cursor {
            Some(cell) => cell.offset(by.x, by.y),
            None => self.selected.unwrap_or_else(|| {
                lens.corner_under(self.hovered(lens).unwrap_or(lens.viewport.center()), 1)
            }),
        };
        let size = game.level().map.size();
        let cell = Cell::new(x.clamp(0, size.width - 1), y.clamp(0, size.height - 1));
        (self.cursor, self.finger, self.tapped) = (Some(cell), false, None);
        self.selected.take_if(|_| !self.aiming);
        lens.reveal(middle(cell));
        self.follow_cursor(lens);
    }

    pub(super) fn confirm(&mut self, lens: &Lens, stage: &mut Stage) -> Result<(), Refusal> {
        if let Some(at) = self.pointer.filter(|_| self.drag.is_none()) {
            self.press(at, false, lens, stage.game());
        }
        self.release(lens, stage)
    }

    /// Just past the cell's middle, so that a tower of two by two has its top left there.
    pub(super) fn follow_cursor(&mut self, lens: &Lens) {
        self.pointer = self.cursor.map(|cell| lens.to_window(middle(cell) + 0.1)).or(self.pointer);
    }
}
