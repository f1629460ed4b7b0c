//! A board with towers on it, as the expert imagines one: its routes, and which weapons reach each cell.

use std::sync::Arc;

use bevy::math::Vec2;

use super::arsenal::Piece;
use super::brief::Brief;
use super::forecast::{Forecast, Way};
use super::leg::Leg;
use super::routes::Routes;
use crate::balance::profile::{Profile, heading, middle};
use crate::balance::work::Meter;
use crate::field::{FlowFields, Ground};
use crate::grid::{Area, Cell, Size};
use crate::level::{Challenge, Level, Tile};
use crate::weapons::Reach;

/// A set of a layout's weapons, by their slots.
pub type Slots = u64;

pub fn each_slot(mut slots: Slots) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot: usize = (slots != 0).then(|| slots.trailing_zeros() as usize)?;
        slots &= slots - 1;
        Some(slot)
    })
}

#[derive(Clone, Copy)]
pub struct Placed {
    pub piece: Piece,
    /// The level at which the tower stands already, if it does. It can then only be upgraded, unless it is a wall.
    pub standing: Option<u8>,
    /// A weapon has one, unless it stood from the start and there were too many.
    pub slot: Option<u8>,
}

/// What is taken away, and then what is put down. A piece takes the place of any that it overlaps.
#[derive(Default)]
pub struct Change {
    pub cleared: Option<Cell>,
    pub added: Vec<Piece>,
}

impl From<Piece> for Change {
    fn from(piece: Piece) -> Self {
        Self { cleared: None, added: vec![piece] }
    }
}

#[derive(Clone)]
pub struct Layout {
    pub pieces: Vec<Placed>,
    /// Of all that has been bought, whether or not it is still there.
    pub cost: u64,
    /// The part of that which has been spent already.
    pub standing_cost: u64,
    pub routes: Arc<Routes>,
    size: Size,
    /// For each cell, one more than the index of the piece on it, or 0.
    owners: Vec<u32>,
    reach: Vec<Slots>,
    taken_slots: Slots,
    /// Walls that are in no route's way, and that the fields do not have yet.
    aside: Vec<Cell>,
}

impl Layout {
    /// The board of `brief`, with the ways of `forecast` over it.
    pub fn new(brief: &Brief, forecast: &Forecast) -> Self {
        let (level, size): (&Level, Size) = (&brief.level, brief.level.map.size());
        let Forecast { fields, legs, ways, .. } = forecast;
        let mut layout = Self {
            pieces: Vec::new(),
            cost: 0,
            standing_cost: 0,
            routes: Arc::new(Routes::trace(fields.clone(), legs.clone(), ways, level)),
            size,
            owners: vec![0; size.count()],
            reach: vec![0; size.count()],
            taken_slots: 0,
            aside: Vec::new(),
        };
        let mut towers = Vec::from_iter(brief.start.towers());
        towers.sort_by_key(|tower| std::cmp::Reverse(tower.invested));
        for tower in towers {
            // Some slots are left for what is to be built.
            let has_room: bool = layout.taken_slots.count_zeros() > Slots::BITS / 4;
            layout.insert(Piece::of(tower), Some(tower.level), has_room, brief);
            layout.cost += tower.invested;
        }
        layout.standing_cost = layout.cost;
        layout
    }

    pub fn at(&self, cell: Cell) -> Option<&Placed> {
        self.pieces.get(self.owners[self.size.index(cell)?].checked_sub(1)? as usize)
    }

    /// The weapons that reach a cell of the board.
    pub fn reach(&self, cell: Cell) -> Slots {
        self.reach[(cell.y * self.size.width + cell.x) as usize]
    }

    pub fn is_needed(&self, cell: Cell) -> bool {
        self.size.index(cell).is_some_and(|index| self.routes.is_needed[index])
    }

    /// The way that creeps leave a cell.
    pub fn next_cell(&self, cell: Cell) -> Option<Cell> {
        let mut treads = self.routes.ways.iter().flat_map(|way| way.windows(2));
        treads.find(|pair| pair[0].cell == cell).map(|pair| pair[1].cell)
    }

    /// Takes all the pieces to be standing from now on.
    pub fn commit(&mut self) {
        self.standing_cost = self.cost;
        for placed in &mut self.pieces {
            placed.standing = Some(placed.piece.level);
        }
    }

    /// The layout after a change, unless the game would refuse that.
    pub fn with(
        &self,
        change: &Change,
        brief: &Brief,
        ways: &[Way],
        meter: &mut Meter,
    ) -> Option<Self> {
        meter.spent += 1;
        let can_clear = |cell: Cell| self.at(cell).is_some_and(|placed| placed.standing.is_none());
        if !change.cleared.is_none_or(can_clear)
            || !change.added.iter().all(|piece| self.has_room_for(piece, brief))
        {
            return None;
        }
        meter.spent += self.size.count() as u64 / 512;
        let (mut after, mut touched): (Self, Vec<Area>) = (self.clone(), Vec::new());
        if let Some(cell) = change.cleared {
            touched.extend(after.remove(cell, brief).map(|placed| placed.piece.area));
        }
        for piece in &change.added {
            let mut standing: Option<u8> = None;
            for cell in piece.area.cells() {
                let Some(old) = after.remove(cell, brief) else { continue };
                touched.push(old.piece.area);
                if old.piece.is_same_tower(piece) {
                    standing = old.standing;
                } else if old.standing.is_some() {
                    after.cost += old.piece.price(&brief.level.rules).div_ceil(2);
                }
            }
            let is_armed: bool = brief.level.rules[piece.kind].is_armed();
            if is_armed && after.taken_slots.count_ones() >= max_weapons(brief) {
                return None;
            }
            after.insert(*piece, standing, true, brief);
            after.cost += piece.price(&brief.level.rules);
            touched.push(piece.area);
        }
        after.reroute(&touched, brief, ways, meter).then_some(after)
    }

    fn has_room_for(&self, piece: &Piece, brief: &Brief) -> bool {
        let rules = &brief.level.rules;
        let can_replace = |placed: &Placed| match placed.standing {
            None => true,
            Some(level) if placed.piece.is_same_tower(piece) => {
                rules[piece.kind].is_armed()
                    && piece.levels(rules).any(|on_the_way| on_the_way == level)
                    && (piece.facing == placed.piece.facing || !rules[piece.kind].faces())
            }
            Some(_) => brief.may_sell() && !rules[placed.piece.kind].is_armed(),
        };
        piece.area.cells().all(|cell| {
            brief.level.map.tile(cell) == Tile::Floor && self.at(cell).is_none_or(can_replace)
        })
    }

    fn insert(&mut self, piece: Piece, standing: Option<u8>, gets_slot: bool, brief: &Brief) {
        let profile: Option<&Profile> = brief.arsenal.profile(&piece).filter(|_| gets_slot);
        let slot: Option<u8> = profile.map(|_| self.taken_slots.trailing_ones() as u8);
        let placed = Placed { piece, standing, slot };
        self.pieces.push(placed);
        self.set_owner(piece.area, self.pieces.len() as u32);
        self.flip_reach(&placed, brief);
    }

    fn remove(&mut self, cell: Cell, brief: &Brief) -> Option<Placed> {
        let index: u32 = self.owners[self.size.index(cell)?].checked_sub(1)?;
        let placed: Placed = self.pieces.swap_remove(index as usize);
        self.set_owner(placed.piece.area, 0);
        if let Some(moved) = self.pieces.get(index as usize) {
            self.set_owner(moved.piece.area, index + 1);
        }
        self.flip_reach(&placed, brief);
        self.cost = self.cost.saturating_sub(placed.piece.price(&brief.level.rules));
        Some(placed)
    }

    fn set_owner(&mut self, area: Area, owner: u32) {
        for index in area.cells().filter_map(|cell| self.size.index(cell)) {
            self.owners[index] = owner;
        }
    }

    /// Enters a weapon in its slot and in the cells that it reaches, or takes it out again.
    fn flip_reach(&mut self, Placed { piece, slot, .. }: &Placed, brief: &Brief) {
        let Some((slot, profile)) = slot.zip(brief.arsenal.profile(piece)) else { return };
        self.taken_slots ^= 1 << slot;
        let (centre, half): (Vec2, f32) = (middle(piece.area), piece.area.side as f32 / 2.0);
        let (ahead, range): (Vec2, f32) = (heading(piece.facing), profile.range);
        let (one, other): (Vec2, Vec2) = match profile.reach {
            Reach::Neighbours => return,
            Reach::Circle { .. } => (centre - range, centre + range),
            Reach::Strip { .. } => (
                centre + (ahead - ahead.perp()) * half,
                centre + (ahead + ahead.perp()) * half + ahead * range,
            ),
        };
        let (first, last) =
            (Cell::containing(one.min(other) + 0.5), Cell::containing(one.max(other) - 0.5));
        let is_circle: bool = matches!(profile.reach, Reach::Circle { .. });
        let pulls_into_pit: bool = profile.is_tractor() && piece.pit.is_some();
        for y in first.y.max(0)..=last.y.min(self.size.height - 1) {
            for x in first.x.max(0)..=last.x.min(self.size.width - 1) {
                let point: Vec2 = Cell::new(x, y).middle();
                let is_reached: bool = (!is_circle
                    || point.distance_squared(centre) <= range * range)
                    && (!pulls_into_pit || has_pit_between(point, centre, &brief.level));
                self.reach[(y * self.size.width + x) as usize] ^= Slots::from(is_reached) << slot;
            }
        }
    }

    /// Brings the routes up to date with the pieces on `touched`. Returns false if something has been sealed in.
    fn reroute(
        &mut self,
        touched: &[Area],
        brief: &Brief,
        ways: &[Way],
        meter: &mut Meter,
    ) -> bool {
        let level: &Level = &brief.level;
        let ground = |layout: &Self, cell: Cell| match layout.at(cell) {
            Some(Placed { piece, .. }) => {
                level.ground_under(&level.rules[piece.kind], piece.facing)
            }
            None => Ground::FLOOR,
        };
        let mut cells: Vec<Cell> = std::mem::take(&mut self.aside);
        cells.extend(touched.iter().flat_map(|area| area.cells()));
        cells.retain(|&cell| ground(self, cell) != self.routes.fields.board().ground(cell));
        // With a script, any wall may cut off an objective.
        let is_aside = |&cell: &Cell| ground(self, cell) == Ground::SOLID && !self.is_needed(cell);
        if cells.is_empty()
            || level.parties.is_empty() && cells.len() < 16 && cells.iter().all(is_aside)
        {
            self.aside = cells;
            return true;
        }
        let mut fields: FlowFields = self.routes.fields.clone();
        for &cell in &cells {
            if fields.board().ground(cell) != ground(self, cell) {
                fields.edit(cell.into(), ground(self, cell));
            }
        }
        fields.settle();
        meter.spent += (fields.len() * fields.board().state_count()) as u64 / 64;
        let was_open = |cell: &&Cell| has_way_out(**cell, &self.routes.fields);
        let mut stops =
            level.objectives().iter().flat_map(|objective| &objective.at).filter(was_open);
        let is_open: bool = level.lanes.iter().all(|lane| lane.length(&fields).is_some())
            && stops.all(|&cell| has_way_out(cell, &fields));
        if is_open {
            let mut legs: Vec<Leg> = self.routes.legs.clone();
            for leg in &mut legs {
                leg.update(&cells, &fields, meter);
            }
            self.routes = Arc::new(Routes::trace(fields, legs, ways, level));
        }
        is_open
    }
}

fn max_weapons(brief: &Brief) -> u32 {
    match brief.goal.challenge {
        Some(Challenge::Weapons(most)) => most.min(Slots::BITS),
        _ => Slots::BITS,
    }
}

fn has_way_out(cell: Cell, fields: &FlowFields) -> bool {
    let has_route = |state| fields.iter().any(|field| field.distance(state).is_some());
    fields.board().states_at(cell).any(has_route)
}

/// Whether a creep that is dragged from one point to the other comes to a pit.
fn has_pit_between(from: Vec2, to: Vec2, level: &Level) -> bool {
    let tile =
        |step: u32| level.map.tile(Cell::containing(from.move_towards(to, step as f32 / 2.0)));
    let mut tiles = (0..2 * from.distance(to) as u32).map(tile);
    tiles.find(|tile| matches!(tile, Tile::Pit | Tile::Rock)) == Some(Tile::Pit)
}
