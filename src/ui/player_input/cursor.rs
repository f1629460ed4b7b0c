//! Pointing with the keyboard: a cursor that stands on a cell.

use bevy::prelude::*;

use super::state::{Drag, PlayerInput, Target};
use crate::grid::Cell;
use crate::session::Site;
use crate::sim::{Refusal, Simulation, Tower};
use crate::view::{ActiveGame, BoardCamera, middle};

impl PlayerInput {
    pub(super) fn step(
        &mut self,
        by: IVec2,
        drags: bool,
        camera: &mut BoardCamera,
        game: &Simulation,
    ) {
        // A press belongs to the pointer until it is let go.
        if matches!(self.drag, Some(Drag { from: Target::Point(_), .. })) {
            return;
        }
        if drags && self.drag.is_none() && self.tool.is_some() {
            self.press_at_cursor(game);
        }
        if let Some(Drag { first: Some(_), has_moved, .. }) = &mut self.drag {
            *has_moved = true;
        }
        let Cell { x, y } = match self.cursor {
            Some(cell) => cell.offset(by.x, by.y),
            None => self
                .selected
                .or(self.next_suggestion(game).map(|site| site.area.corner))
                .or(self.hovered(camera).map(Target::cell))
                .unwrap_or(Cell::containing(camera.to_board(camera.viewport.center()))),
        };
        let size = game.level().map.size();
        let cell = Cell::new(x.clamp(0, size.width - 1), y.clamp(0, size.height - 1));
        self.cursor = Some(cell);
        self.finger = false;
        self.tapped = None;
        self.selected.take_if(|_| !self.aiming);
        camera.reveal(middle(cell));
    }

    fn press_at_cursor(&mut self, game: &Simulation) {
        if let Some(target) = self.cursor.map(Target::Cell) {
            self.start_drag(target, self.site_at(target, game));
        }
    }

    /// The next suggestion for the tower in hand. With none in hand, it is the next of any kind, so long as the player
    /// has built nothing else.
    pub(super) fn next_suggestion(&self, game: &Simulation) -> Option<Site> {
        let level = game.level();
        let is_suggested =
            |tower: &Tower| level.suggestions.iter().any(|site| site.at == tower.area.corner);
        let is_following = game.towers().skip(level.built.len()).all(is_suggested);
        self.suggestions
            .iter()
            .copied()
            .find(|site| self.tool.map_or(is_following, |kind| kind == site.kind))
    }

    /// Builds the next suggestion, or else what is previewed. If there is neither, the cursor appears.
    pub(super) fn build_without_cursor(
        &mut self,
        camera: &mut BoardCamera,
        active: &mut ActiveGame,
    ) {
        let suggestion = self.next_suggestion(active.game()).filter(|_| self.drag.is_none());
        let sites = suggestion.map_or_else(|| self.sites(camera, active.game()), |site| vec![site]);
        self.end_drag();
        self.tapped = None;
        if sites.is_empty() {
            self.step(IVec2::ZERO, false, camera, active.game());
        }
        active.session.build(&sites);
    }

    pub(super) fn confirm(
        &mut self,
        camera: &BoardCamera,
        active: &mut ActiveGame,
    ) -> Result<(), Refusal> {
        if self.drag.is_none() {
            self.press_at_cursor(active.game());
        }
        self.release(camera, &mut active.session)
    }
}
