//! Pointing, pressing and dragging on the board, by mouse or by finger.

use bevy::prelude::*;

use super::state::{Drag, PlayerInput};
use crate::grid::{Area, Cell, Facing};
use crate::session::{self, Site};
use crate::sim::{Refusal, Simulation, TowerChange};
use crate::view::{ActiveGame, BoardCamera};

/// A press that strays less than this, in logical pixels, is a click or a tap.
const SLOP: f32 = 9.0;

impl PlayerInput {
    pub(super) fn hovered(&self, camera: &BoardCamera) -> Option<Vec2> {
        self.pointer
            .filter(|&pixel| !self.finger && self.drag.is_none() && camera.viewport.contains(pixel))
    }

    fn site_at(&self, pixel: Vec2, camera: &BoardCamera, game: &Simulation) -> Option<Site> {
        // The keyboard's cursor is exact, so it does not snap to an outline.
        let snaps = |site: &Site| {
            self.tool.is_none() || self.tool == Some(site.kind) && self.cursor.is_none()
        };
        if let Some(site) = self.suggestion_at(camera.corner_under(pixel, 1)).filter(snaps) {
            return Some(Site {
                facing: self.facing.filter(|_| self.tool.is_some()).or(site.facing),
                ..site
            });
        }
        let kind = self.tool?;
        let (side, size) = (game.rules()[kind].size, game.level().map.size());
        let Cell { x, y } = camera.corner_under(pixel, side);
        let corner = Cell::new(x.min(size.width - side).max(0), y.min(size.height - side).max(0));
        let area = Area::new(corner, side);
        let suggested =
            self.suggestion_at(corner).filter(|site| (site.kind, site.area) == (kind, area));
        let facing = self.facing.or(suggested.and_then(|site| site.facing));
        size.contains(camera.corner_under(pixel, 1)).then_some(Site { kind, area, facing })
    }

    fn suggestion_at(&self, cell: Cell) -> Option<Site> {
        self.suggestions.iter().copied().find(|site| site.area.contains(cell) && !self.aiming)
    }

    /// What would be built if the player clicked, tapped again or let go now.
    pub(super) fn sites(&self, camera: &BoardCamera, game: &Simulation) -> Vec<Site> {
        match (self.drag, self.pointer) {
            _ if self.is_abandoning(camera) => Vec::new(),
            (Some(Drag::Line { first, moved: true, .. }), Some(pixel)) => {
                let mut line = session::line(first, camera.corner_under(pixel, first.area.side));
                line.retain(|site| {
                    site.area.cells().all(|cell| game.level().map.size().contains(cell))
                });
                // Conveyors run the way that they are drawn.
                if let [start, .., end] = line[..]
                    && game.rules()[first.kind].belt
                {
                    let facing = Some(Facing::towards(start.area.corner, end.area.corner));
                    for site in line.iter_mut() {
                        site.facing = facing;
                    }
                }
                line
            }
            (Some(Drag::Line { first, .. }), _) => vec![first],
            _ => {
                let over_floor = self
                    .hovered(camera)
                    .filter(|&pixel| game.tower_at(camera.corner_under(pixel, 1)).is_none());
                self.tapped
                    .or_else(|| self.site_at(over_floor?, camera, game))
                    .into_iter()
                    .collect()
            }
        }
    }

    pub(super) fn point(&mut self, pixel: Option<Vec2>, camera: &mut BoardCamera) {
        let previous = std::mem::replace(&mut self.pointer, pixel);
        let (Some(pixel), Some(previous)) = (pixel, previous) else { return };
        match &mut self.drag {
            Some(Drag::Line { pressed_at, moved, .. }) => {
                *moved |= pixel.distance(*pressed_at) > SLOP
            }
            Some(Drag::Grab { pressed_at, moved })
                if *moved || pixel.distance(*pressed_at) > SLOP =>
            {
                camera.pan(
                    pixel - if std::mem::replace(moved, true) { previous } else { *pressed_at },
                );
            }
            Some(Drag::Grab { .. }) => {}
            // Only a mouse moves without a press.
            None => (self.finger, self.tapped) = (false, None),
        }
    }

    pub(super) fn press(
        &mut self,
        at: Vec2,
        finger: bool,
        camera: &BoardCamera,
        game: &Simulation,
    ) {
        self.pointer = Some(at);
        self.finger = finger;
        self.indicated = None;
        // A small tower is a smaller target than a fingertip, so a tap close to the preview counts.
        let on_preview = |site: &Site| {
            let reach = (site.area.side as f32 * camera.scale() / 2.0).max(14.0);
            (at - camera.to_window(crate::view::middle(site.area))).abs().max_element() <= reach
        };
        let first =
            if finger { self.tapped.filter(on_preview) } else { self.site_at(at, camera, game) };
        self.drag = Some(match first {
            Some(first) => Drag::Line { first, pressed_at: at, moved: false },
            None => Drag::Grab { pressed_at: at, moved: false },
        });
    }

    pub(super) fn release(
        &mut self,
        camera: &BoardCamera,
        active: &mut ActiveGame,
    ) -> Result<(), Refusal> {
        let sites = self.sites(camera, active.game());
        let Some(drag) = self.drag.take() else { return Ok(()) };
        let (Drag::Line { pressed_at, moved, .. } | Drag::Grab { pressed_at, moved }) = drag;
        let cell = camera.corner_under(pressed_at, 1);
        let is_puzzle = active.game().level().par.is_some() && active.session.is_playing();
        if let Some(at) = self.selected.filter(|_| self.aiming && !moved) {
            let tower = active.game().tower_at(at).ok_or(Refusal::NoTower)?;
            if !active.game().can_aim(tower, cell) {
                return Err(Refusal::OutOfReach);
            }
            let id = tower.id;
            active.session.change(id, TowerChange::Aim(Some(cell)));
            self.aiming = false;
        } else if let Some(id) =
            active.game().tower_at(cell).map(|tower| tower.id).filter(|_| is_puzzle && !moved)
        {
            self.tapped = None;
            active.session.change(id, TowerChange::Sell);
        } else if !moved && active.game().tower_at(cell).is_some() {
            self.tool = None;
            self.tapped = None;
            self.selected = Some(cell);
        } else if let Drag::Line { .. } = drag {
            self.tapped = None;
            self.selected = None;
            active.session.build(&sites);
        } else if !moved {
            self.selected = None;
            self.tapped = self.site_at(pressed_at, camera, active.game());
            self.indicated = Some(cell).filter(|_| self.finger && self.tool.is_none());
        }
        Ok(())
    }
}
