//! Changes to a layout that may be worth trying, picked at random.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::arsenal::Piece;
use super::brief::Brief;
use super::layout::{Change, Layout, Placed};
use super::style::Rng;
use crate::balance::profile::{Profile, heading};
use crate::grid::{Area, Cell, Facing};
use crate::level::{Level, Tile, TowerKind};
use crate::weapons::Reach;

const MAX_FENCE: usize = 48;

pub struct Proposer<'a> {
    pub layout: &'a Layout,
    pub brief: &'a Brief,
    pub rng: &'a mut Rng,
}

impl Proposer<'_> {
    pub fn change_of_maze(&mut self) -> Option<Change> {
        match self.rng.random_range(0..28) {
            0..10 => self.wall_on_route(None).map(Change::from),
            10..14 => Some(Change { cleared: Some(self.unarmed()?), added: Vec::new() }),
            14..20 => self.moved_wall(),
            20..23 => self.fence(),
            _ => self.belt().map(Change::from),
        }
    }

    pub fn change_of_weapons(&mut self) -> Option<Change> {
        match self.rng.random_range(0..25) {
            0..6 => self.new_weapon(),
            6 => Some(Change { cleared: Some(self.weapon()?.area.corner), added: Vec::new() }),
            7..9 => {
                Some(Change { cleared: Some(self.weapon()?.area.corner), ..self.new_weapon()? })
            }
            9..14 => self.moved_weapon(),
            14..20 => self.other_weapon().map(Change::from),
            _ => Some(Change {
                cleared: None,
                added: vec![self.other_weapon()?, self.other_weapon()?],
            }),
        }
    }

    fn level(&self) -> &Level {
        &self.brief.level
    }

    fn near(&mut self, cell: Cell, distance: i32) -> Cell {
        cell.offset(
            self.rng.random_range(-distance..=distance),
            self.rng.random_range(-distance..=distance),
        )
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.level().map.tile(cell) == Tile::Floor && self.layout.at(cell).is_none()
    }

    fn pick(&mut self, is_wanted: impl Fn(&Placed) -> bool) -> Option<Piece> {
        let (pieces, rng) = (&self.layout.pieces, &mut *self.rng);
        let mut tries = (0..32).filter_map(|_| pieces.choose(rng));
        tries.find(|placed| is_wanted(placed)).map(|placed| placed.piece)
    }

    fn unarmed(&mut self) -> Option<Cell> {
        Some(self.pick(|placed| placed.slot.is_none() && placed.standing.is_none())?.area.corner)
    }

    fn weapon(&mut self) -> Option<Piece> {
        self.pick(|placed| placed.slot.is_some())
    }

    fn wall(&self, cell: Cell) -> Option<Piece> {
        Some(Piece::new(self.brief.arsenal.wall?, cell, &self.level().rules))
    }

    /// On the route anywhere, or near a cell.
    fn wall_on_route(&mut self, near: Option<Cell>) -> Option<Piece> {
        let layout: &Layout = self.layout;
        let cell: Cell = match near {
            Some(near) => {
                (0..8).map(|_| self.near(near, 2)).find(|&cell| layout.is_needed(cell))?
            }
            None => *layout.routes.needed.choose(self.rng)?,
        };
        self.wall(cell)
    }

    /// The cheapest weapon, and a line of walls from it to each edge of the board, with one gap beside the weapon.
    pub fn funnel(&mut self) -> Option<Change> {
        let rules = &self.brief.level.rules;
        let kind: TowerKind =
            *self.brief.arsenal.weapons.iter().min_by_key(|&&kind| rules[kind].cost)?;
        let on_route: Cell = *self.layout.routes.needed.choose(self.rng)?;
        let weapon = Piece::new(kind, self.near(on_route, 3), rules);
        let mut added: Vec<Piece> = vec![weapon];
        let first: usize = self.rng.random_range(0..8);
        for (turn, gap) in [(first, 0), (first + self.rng.random_range(2..=6), 1)] {
            let (dx, dy) =
                [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)][turn % 8];
            let line =
                (0..MAX_FENCE as i32).map(|step| weapon.area.corner.offset(step * dx, step * dy));
            let line = line.filter(|&cell| !weapon.area.contains(cell)).skip(gap);
            let is_long: bool = self.rng.random();
            let line = line.take_while(|&cell| is_long || self.is_free(cell));
            added
                .extend(line.filter(|&cell| self.is_free(cell)).filter_map(|cell| self.wall(cell)));
        }
        Some(Change { cleared: None, added })
    }

    fn moved_wall(&mut self) -> Option<Change> {
        let old: Cell = self.unarmed()?;
        let new: Piece = if self.rng.random() {
            let cell: Cell = self.near(old, 1);
            self.wall(cell).filter(|_| self.is_free(cell))?
        } else {
            self.wall_on_route(Some(old))?
        };
        Some(Change { cleared: Some(old), added: vec![new] })
    }

    /// A line of walls across the route. One end meets an obstacle, and the other stops short of one.
    fn fence(&mut self) -> Option<Change> {
        let crossing: Cell = *self.layout.routes.needed.choose(self.rng)?;
        let (dx, dy) = (self.rng.random_range(-1..=1), self.rng.random_range(-1..=1));
        if (dx, dy) == (0, 0) {
            return None;
        }
        let run = |way: i32| -> Vec<Cell> {
            let cells = (1..).map(|step: i32| crossing.offset(way * step * dx, way * step * dy));
            cells.take(MAX_FENCE).take_while(|&cell| self.is_free(cell)).collect()
        };
        let (closed, mut open): (Vec<Cell>, Vec<Cell>) = (run(1), run(-1));
        let gap: usize = *[1, 1, 2, 3, open.len() / 2].choose(self.rng)?;
        open.truncate(open.len().saturating_sub(gap));
        let cells = closed.into_iter().rev().chain([crossing]).chain(open);
        Some(Change {
            cleared: None,
            added: cells.map(|cell| self.wall(cell)).collect::<Option<_>>()?,
        })
    }

    /// It runs against the creeps.
    pub fn belt(&mut self) -> Option<Piece> {
        let kind: TowerKind = self.brief.arsenal.belt?;
        let cell: Cell = *self.layout.routes.needed.choose(self.rng)?;
        let facing: Facing = Facing::towards(self.layout.next_cell(cell)?, cell);
        Some(Piece { facing, ..Piece::new(kind, cell, &self.level().rules) })
    }

    /// Within reach of some way. If it closes a corridor, a wall that is taken away may open another.
    fn new_weapon(&mut self) -> Option<Change> {
        let kind: TowerKind = *self.brief.arsenal.weapons.choose(self.rng)?;
        let level = self.rng.random_range(0..self.brief.arsenal.forms(kind).len()) as u8;
        let piece: Piece = self.sited(kind, level)?;
        let beside: Cell = self.near(piece.area.corner, 2);
        let is_blocking: bool = piece.area.cells().any(|cell| self.layout.is_needed(cell));
        let is_wall: bool = self.layout.at(beside).is_some_and(|placed| placed.slot.is_none());
        Some(Change { cleared: (is_blocking && is_wall).then_some(beside), added: vec![piece] })
    }

    pub fn sited(&mut self, kind: TowerKind, level: u8) -> Option<Piece> {
        let profile: Profile = self.brief.arsenal.forms(kind)[usize::from(level)];
        let (facing, side) = (*Facing::ALL.choose(self.rng)?, self.level().rules[kind].size);
        let target: Cell = self.layout.routes.ways.choose(self.rng)?.choose(self.rng)?.cell;
        let centre: Cell = match profile.reach {
            Reach::Circle { .. } => self.near(target, (0.7 * profile.range).min(8.0) as i32 + 1),
            Reach::Strip { .. } => {
                let back: f32 = 1.0 + self.rng.random::<f32>() * profile.range.min(16.0);
                Cell::containing(target.middle() - heading(facing) * back)
            }
            Reach::Neighbours => {
                let neighbour: Cell = self.weapon()?.area.corner;
                self.near(neighbour, side + 1)
            }
        };
        let corner: Cell =
            centre.offset(-self.rng.random_range(0..side), -self.rng.random_range(0..side));
        Some(self.aimed(Piece { kind, level, area: Area::new(corner, side), facing, pit: None }))
    }

    fn moved_weapon(&mut self) -> Option<Change> {
        let old: Piece = self.weapon()?;
        let new: Piece = if self.rng.random_ratio(1, 3) {
            self.sited(old.kind, old.level)?
        } else {
            let area = Area::new(self.near(old.area.corner, 1), old.area.side);
            self.aimed(Piece { area, ..old })
        };
        // Walls may keep the maze as it was.
        let left = old.area.cells().filter(|&cell| !new.area.contains(cell));
        let walls: Vec<Piece> = left.filter_map(|cell| self.wall(cell)).collect();
        let mut added: Vec<Piece> = if self.rng.random() { walls } else { Vec::new() };
        added.push(new);
        Some(Change { cleared: Some(old.area.corner), added })
    }

    /// In the place of one: at another level, turned, or of another kind.
    fn other_weapon(&mut self) -> Option<Piece> {
        let old: Piece = self.weapon()?;
        let kind: TowerKind = if self.rng.random() {
            old.kind
        } else {
            *self.brief.arsenal.weapons.choose(self.rng)?
        };
        let level = self.rng.random_range(0..self.brief.arsenal.forms(kind).len()) as u8;
        if kind == old.kind && level != old.level {
            return Some(Piece { level, ..old });
        }
        let (area, facing) = (
            Area::new(old.area.corner, self.level().rules[kind].size),
            *Facing::ALL.choose(self.rng)?,
        );
        Some(self.aimed(Piece { kind, level, area, facing, pit: None }))
    }

    /// Most catapults that have a pit within reach are aimed at it.
    fn aimed(&mut self, piece: Piece) -> Piece {
        let may_throw_back: bool = self.level().rules[piece.kind].can_be_aimed();
        if may_throw_back && self.rng.random_ratio(1, 3) {
            return Piece { pit: None, ..piece };
        }
        self.brief.arsenal.with_pit(piece, self.level())
    }
}
