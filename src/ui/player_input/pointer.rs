//! Pointing, pressing and dragging on the board.

use super::state::{Drag, PlayerInput, Target};
use crate::grid::{Area, Cell, Facing};
use crate::session::{self, Session, Site};
use crate::sim::{Refusal, Simulation, TowerChange};
use crate::ui::pointer::BoardAction;
use crate::view::{BoardCamera, middle};

impl PlayerInput {
    pub(super) fn point(
        &mut self,
        action: BoardAction,
        camera: &BoardCamera,
        session: &mut Session,
    ) -> Result<(), Refusal> {
        match action {
            BoardAction::Move { is_drag } => {
                // The keyboard's line goes with its cursor.
                self.cursor = None;
                self.drag.take_if(|drag| matches!(drag.from, Target::Cell(_)));
                if let Some(drag) = &mut self.drag {
                    drag.has_moved |= is_drag;
                } else {
                    // Only a mouse moves without a press.
                    self.finger = false;
                    self.tapped = None;
                }
            }
            BoardAction::Click(at) | BoardAction::Touch { at, .. } if self.is_pinging => {
                self.is_pinging = false;
                self.ping = Some(at);
            }
            BoardAction::Click(at) => {
                self.press(
                    Target::Point(at),
                    self.site_at(Target::Point(at), session.simulation()),
                );
                self.finger = false;
            }
            BoardAction::Touch { at, radius } => {
                // A small tower is a smaller target than a fingertip, so a tap close to the preview counts.
                let is_touched = |site: &Site| {
                    let reach: f32 = (site.area.side as f32 / 2.0).max(radius);
                    (at - middle(site.area)).abs().max_element() <= reach
                };
                self.press(Target::Point(at), self.tapped.filter(is_touched));
                self.finger = true;
            }
            BoardAction::Release => self.release(camera, session)?,
            BoardAction::Abort => self.end_drag(),
        }
        Ok(())
    }

    fn press(&mut self, from: Target, first: Option<Site>) {
        self.cursor = None;
        self.pointer.is_grabbing = first.is_none();
        self.start_drag(from, first);
    }

    pub(super) const fn start_drag(&mut self, from: Target, first: Option<Site>) {
        self.indicated = None;
        self.drag = Some(Drag { from, first, has_moved: false });
    }

    pub(super) fn site_at(&self, target: Target, game: &Simulation) -> Option<Site> {
        // The keyboard's cursor is exact, so it does not snap to an outline.
        let snaps = |site: &Site| {
            self.tool.is_none()
                || self.tool == Some(site.kind) && matches!(target, Target::Point(_))
        };
        if let Some(site) = self.suggestion_at(target.cell()).filter(snaps) {
            return Some(Site {
                facing: self.facing.filter(|_| self.tool.is_some()).or(site.facing),
                ..site
            });
        }
        let kind = self.tool?;
        let (side, size) = (game.rules()[kind].size, game.level().map.size());
        let Cell { x, y } = target.corner(side);
        let corner = Cell::new(x.min(size.width - side).max(0), y.min(size.height - side).max(0));
        let area = Area::new(corner, side);
        let suggested =
            self.suggestion_at(corner).filter(|site| (site.kind, site.area) == (kind, area));
        let facing = self.facing.or(suggested.and_then(|site| site.facing));
        size.contains(target.cell()).then_some(Site { kind, area, facing })
    }

    fn suggestion_at(&self, cell: Cell) -> Option<Site> {
        self.suggestions.iter().copied().find(|site| site.area.contains(cell) && !self.aiming)
    }

    /// What would be built if the player clicked, tapped again or let go now.
    pub(super) fn sites(&self, camera: &BoardCamera, game: &Simulation) -> Vec<Site> {
        if let Some(Drag { first: Some(first), has_moved, .. }) = self.drag {
            return match self.target(camera) {
                Some(to) if has_moved => line(first, to, game),
                Some(_) => vec![first],
                None => Vec::new(),
            };
        }
        let over_floor =
            self.hovered(camera).filter(|target| game.tower_at(target.cell()).is_none());
        self.tapped.or_else(|| self.site_at(over_floor?, game)).into_iter().collect()
    }

    pub(super) fn release(
        &mut self,
        camera: &BoardCamera,
        session: &mut Session,
    ) -> Result<(), Refusal> {
        let game: &Simulation = session.simulation();
        let sites: Vec<Site> = self.sites(camera, game);
        let Some(Drag { from, first, has_moved }) = self.drag.take() else { return Ok(()) };
        let cell: Cell = from.cell();
        let clicked = game.tower_at(cell).map(|tower| tower.id).filter(|_| !has_moved);
        if let Some(at) = self.selected.filter(|_| self.aiming && !has_moved) {
            let tower = game.tower_at(at).ok_or(Refusal::NoTower)?;
            if !game.can_aim(tower, cell) {
                return Err(Refusal::OutOfReach);
            }
            session.change(tower.id, TowerChange::Aim(Some(cell)));
            self.aiming = false;
        } else if let Some(id) = clicked {
            self.tapped = None;
            if self.is_only_building && session.is_playing() {
                session.change(id, TowerChange::Sell);
            } else {
                self.tool = None;
                self.selected = Some(cell);
            }
        } else if first.is_some() {
            self.tapped = None;
            self.selected = None;
            session.build(&sites);
        } else if !has_moved {
            self.selected = None;
            self.tapped = self.site_at(from, game);
            self.indicated = Some(cell).filter(|_| self.finger && self.tool.is_none());
        }
        Ok(())
    }
}

fn line(first: Site, to: Target, game: &Simulation) -> Vec<Site> {
    let mut line: Vec<Site> = session::line(first, to.corner(first.area.side));
    line.retain(|site| site.area.cells().all(|cell| game.level().map.size().contains(cell)));
    // Conveyors run the way that they are drawn.
    if let [start, .., end] = line[..]
        && game.rules()[first.kind].belt
    {
        for site in &mut line {
            site.facing = Some(Facing::towards(start.area.corner, end.area.corner));
        }
    }
    line
}
