//! The player's hand: lines of towers, builds that wait for creeps to pass, and undo by whole strokes.

use super::Session;
use crate::grid::{Area, Cell};
use crate::level::TowerKind;
use crate::sim::{Order, Refusal};

/// A tower that is not there yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    pub kind: TowerKind,
    pub area: Area,
}

/// Sites like `first`, side by side from it towards `to`, in the nearest of the eight directions.
pub fn line(first: Site, to: Cell) -> Vec<Site> {
    let Area { corner, side } = first.area;
    let (dx, dy) = (to.x - corner.x, to.y - corner.y);
    let step = |along: i32, across: i32| {
        if 5 * along.abs() > 2 * across.abs() { along.signum() * side } else { 0 }
    };
    let count = (dx.abs().max(dy.abs()) + (side - 1) / 2) / side + 1;
    (0..count)
        .map(|i| Site {
            area: Area::new(corner.offset(i * step(dx, dy), i * step(dy, dx)), side),
            ..first
        })
        .collect()
}

/// One click or drag.
type Stroke = u64;

#[derive(Default)]
pub struct Builder {
    strokes: Stroke,
    /// Builds that were refused only because a creep stood there.
    ghosts: Vec<(Stroke, Site)>,
    /// The stroke behind each entry of the game's undo history.
    done: Vec<Stroke>,
}

impl Builder {
    pub fn ghosts(&self) -> impl Iterator<Item = Site> {
        self.ghosts.iter().map(|&(_, site)| site)
    }

    /// Builds what it can, and returns the first refusal if there was one.
    pub fn build(&mut self, session: &mut Session, sites: &[Site]) -> Result<(), Refusal> {
        self.strokes += 1;
        let mut result = Ok(());
        for &site in sites {
            self.ghosts
                .retain(|(_, ghost)| !site.area.cells().any(|cell| ghost.area.contains(cell)));
            result = result.and(self.try_site(session, self.strokes, site));
        }
        result
    }

    /// Gives an order that can be undone, other than a build.
    pub fn change(&mut self, session: &mut Session, order: Order) -> Result<(), Refusal> {
        session.order(order)?;
        self.strokes += 1;
        self.done.push(self.strokes);
        Ok(())
    }

    /// Asks again for each ghost. One that has become impossible is dropped, and the reason returned.
    pub fn retry(&mut self, session: &mut Session) -> Result<(), Refusal> {
        let mut result = Ok(());
        for (stroke, site) in std::mem::take(&mut self.ghosts) {
            result = result.and(self.try_site(session, stroke, site));
        }
        result
    }

    /// Takes back the latest stroke, ghosts included.
    pub fn undo(&mut self, session: &mut Session) -> Result<(), Refusal> {
        let waiting = self.ghosts.iter().map(|&(stroke, _)| stroke);
        let latest =
            waiting.chain(self.done.last().copied()).max().ok_or(Refusal::NothingToUndo)?;
        self.ghosts.retain(|&(stroke, _)| stroke != latest);
        while self.done.last() == Some(&latest) {
            session.order(Order::Undo)?;
            self.done.pop();
        }
        Ok(())
    }

    fn try_site(
        &mut self,
        session: &mut Session,
        stroke: Stroke,
        site: Site,
    ) -> Result<(), Refusal> {
        let tower = session.simulation().rules()[site.kind].name.clone();
        match session.order(Order::Build { tower, at: site.area.corner }) {
            Ok(()) => self.done.push(stroke),
            Err(Refusal::Occupied) => self.ghosts.push((stroke, site)),
            Err(refusal) => return Err(refusal),
        }
        Ok(())
    }
}
