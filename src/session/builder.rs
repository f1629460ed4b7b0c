//! The player's hand: lines of towers, builds that wait for creeps to pass, and undo by whole strokes.

use super::Session;
use crate::field::Ground;
use crate::grid::{Area, Cell, Facing};
use crate::level::{Rules, TowerKind};
use crate::sim::{Order, Refusal, Simulation};

/// A tower that is not there yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    pub kind: TowerKind,
    pub area: Area,
    /// The way that it is to face, if the player has chosen one.
    pub facing: Option<Facing>,
}

impl Site {
    pub fn new(kind: TowerKind, corner: Cell, rules: &Rules) -> Self {
        Self { kind, area: Area::new(corner, rules[kind].size), facing: None }
    }

    /// The site must be on the board.
    pub fn facing_in(&self, game: &Simulation) -> Facing {
        self.facing.unwrap_or_else(|| game.default_facing(self.kind, self.area))
    }

    pub fn ground_in(&self, game: &Simulation) -> Ground {
        let rules = &game.rules()[self.kind];
        if rules.belt {
            game.level().ground_under(rules, self.facing_in(game))
        } else {
            Ground::SOLID
        }
    }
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
        // Facings are settled first, as the preview showed them, since each build moves the routes.
        let game = session.simulation();
        let face = |site: &Site| Site {
            facing: game.rules()[site.kind].faces().then(|| site.facing_in(game)),
            ..*site
        };
        for site in Vec::from_iter(sites.iter().map(face)) {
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
        // A game that was saved or rewound remembers its changes, but not how they were grouped.
        let Some(latest) = waiting.chain(self.done.last().copied()).max() else {
            return session.order(Order::Undo);
        };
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
            Ok(()) => {
                self.done.push(stroke);
                let at = site.area.corner;
                let built = session.simulation().tower_at(at).map(|tower| tower.facing);
                if let Some(facing) = site.facing.filter(|&facing| Some(facing) != built) {
                    session.order(Order::Turn { at, facing })?;
                }
            }
            Err(Refusal::Occupied) => self.ghosts.push((stroke, site)),
            Err(refusal) => return Err(refusal),
        }
        Ok(())
    }
}
