//! What the expert may build, and a tower as it plans one.

use crate::balance::moves::{Move, cheapest_wall};
use crate::balance::profile::Profile;
use crate::grid::{Area, Cell, Facing};
use crate::level::{Level, Rules, Tile, TowerKind};
use crate::session::Site;
use crate::sim::{Tower, TowerChange};

/// A tower in a layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub kind: TowerKind,
    pub level: u8,
    pub area: Area,
    pub facing: Facing,
    /// The pit that the tower is to put creeps in, and how many cells they have to cross to it.
    pub pit: Option<(Cell, f32)>,
}

impl Piece {
    pub fn new(kind: TowerKind, corner: Cell, rules: &Rules) -> Self {
        let area = Area::new(corner, rules[kind].size);
        Self { kind, level: 0, area, facing: Facing::East, pit: None }
    }

    pub fn of(tower: &Tower) -> Self {
        let Tower { kind, level, area, facing, .. } = *tower;
        Self { kind, level, area, facing, pit: None }
    }

    /// Whether `other` is this tower, perhaps at another level.
    pub fn is_same_tower(&self, other: &Self) -> bool {
        (self.kind, self.area) == (other.kind, other.area)
    }

    /// All that it costs to build.
    pub fn price(&self, rules: &Rules) -> u64 {
        rules[self.kind].price_at(self.level)
    }

    /// The levels on the way to the piece's own, and that one.
    pub fn levels(&self, rules: &Rules) -> impl Iterator<Item = u8> + use<> {
        rules[self.kind].levels_up_to(self.level)
    }

    /// What makes this piece out of the same tower at level `from`, or out of nothing.
    pub fn moves(&self, from: Option<u8>, rules: &Rules) -> Vec<Move> {
        let (tower, at) = (&rules[self.kind], self.area.corner);
        let mut moves: Vec<Move> = Vec::new();
        for level in self.levels(rules).filter(|&level| Some(level) > from) {
            if level == 0 {
                let facing: Option<Facing> = tower.faces().then_some(self.facing);
                moves.push(Move::Build(Site { kind: self.kind, area: self.area, facing }));
            } else {
                moves.push(Move::Change(at, TowerChange::upgrade_to(level, tower)));
            }
            if let Some((pit, _)) = self.pit.filter(|_| tower.can_be_aimed()) {
                // An upgrade may be what brings the pit within reach.
                moves.push(Move::Change(at, TowerChange::Aim(Some(pit))));
            }
        }
        moves
    }
}

pub struct Arsenal {
    /// For each kind of tower, each level and then any second form.
    forms: Vec<Vec<Profile>>,
    pub weapons: Vec<TowerKind>,
    /// The cheapest tower that closes a cell, if it has no weapon.
    pub wall: Option<TowerKind>,
    pub belt: Option<TowerKind>,
}

impl Arsenal {
    pub fn new(level: &Level) -> Self {
        let rules: &Rules = &level.rules;
        let forms_of = |kind: TowerKind| {
            (0..=u8::MAX).map_while(|form| Profile::of(kind, form, rules)).collect()
        };
        let allowed = level.towers.iter().copied();
        Self {
            forms: rules.tower_kinds().map(forms_of).collect(),
            weapons: allowed.clone().filter(|&kind| rules[kind].is_armed()).collect(),
            wall: cheapest_wall(level).filter(|&kind| !rules[kind].is_armed()),
            belt: allowed.filter(|&kind| rules[kind].belt).min_by_key(|&kind| rules[kind].cost),
        }
    }

    /// Empty for a tower with no weapon.
    pub fn forms(&self, kind: TowerKind) -> &[Profile] {
        &self.forms[kind.index()]
    }

    /// The piece, set to use a pit if it is a machine that can.
    pub fn with_pit(&self, piece: Piece, level: &Level) -> Piece {
        let machine: Option<&Profile> = self.profile(&piece).filter(|profile| profile.is_machine());
        let pit = machine.and_then(|profile| {
            if !profile.is_tractor() {
                return profile.pit_for(piece.area, piece.facing, level);
            }
            let mut around = piece.area.grown().ring().chain(piece.area.ring());
            around.find(|&cell| level.map.tile(cell) == Tile::Pit).map(|pit| (pit, 1.5))
        });
        Piece { pit, ..piece }
    }

    pub fn profile(&self, piece: &Piece) -> Option<&Profile> {
        self.forms(piece.kind).get(usize::from(piece.level))
    }
}
