//! What a maker has done to a traced map that comparing it with its picture cannot show.

use serde::{Deserialize, Serialize};

use super::region::{Move, Region};
use super::rows::size_of;
use crate::grid::{Cell, Size};
use crate::level::Rules;
use crate::level::schema::LevelFile;

/// Drafts store this.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[serde(rename = "Handiwork")]
pub struct ManualEdits {
    /// Each area that has been moved, mirrored or turned, with the size that the map had then.
    moves: Vec<(Move, Size)>,
    /// The cells that were found to be painted at the latest tracing. One that the tracing happens to agree with
    /// is painted all the same.
    pub(super) painted: Vec<(Cell, char)>,
    /// The size of the map that `painted` is on.
    pub(super) painted_on: Option<Size>,
}

impl ManualEdits {
    pub(super) fn note_move(&mut self, step: Move, map: Size) {
        self.moves.push((step, map));
        let Some(after) = step.landing(map) else { return };
        for (cell, glyph) in self.painted.iter_mut().filter(|(cell, _)| step.region.contains(*cell))
        {
            *cell = step.cell(*cell, after);
            *glyph = step.transform.glyph(*glyph);
        }
        if step.is_of_whole(map) {
            self.painted_on = Some(after.size);
        }
    }

    /// Does the moves again on a new tracing. On one of another size, only those of the whole map have a meaning.
    pub(super) fn repeat_moves(&self, traced: &mut LevelFile) {
        for &(Move { region, transform }, map) in &self.moves {
            let region = if (Move { region, transform }).is_of_whole(map) {
                Region::whole(traced)
            } else if size_of(&traced.map) == map && region.is_within(map) {
                region
            } else {
                continue;
            };
            region.transform(transform, traced, &Rules::standard());
        }
    }
}
