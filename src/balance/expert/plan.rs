//! What the expert means to do in a game.

use super::arsenal::Piece;
use super::brief::Brief;
use crate::balance::moves::Move;
use crate::level::{Level, Rules, Tile};
use crate::session::Site;
use crate::sim::{Simulation, TowerChange};

#[derive(Clone, Default, PartialEq)]
pub struct Plan {
    /// They are made in order, as the gold comes in.
    pub moves: Vec<Move>,
    pub works_gates: bool,
    /// A bit for each wave that is sent as soon as the one before has set out, by its index. Others are sent once the
    /// board is clear.
    pub hurried: u64,
}

/// The board after some of a plan's moves.
pub struct Progress {
    pub moves: usize,
    pub pieces: Vec<Piece>,
}

impl Plan {
    /// Builds what the level suggests, unless the player has already begun.
    pub fn suggested(brief: &Brief) -> Self {
        let (game, level): (&Simulation, &Level) = (&brief.start, &brief.level);
        let mut moves: Vec<Move> = Vec::new();
        for &suggestion in &level.suggestions {
            let site = Site::suggested(suggestion, &level.rules);
            if game.tower_count() == level.built.len() && level.towers.contains(&site.kind) {
                let piece = Piece::new(site.kind, site.area.corner, &level.rules);
                let piece = Piece { facing: site.facing_in(game), ..piece };
                moves.extend(brief.arsenal.with_pit(piece, level).moves(None, &level.rules));
            }
        }
        Self { moves, ..Self::default() }
    }

    /// How far the plan gets with this much gold, counting the gold that has been spent before it.
    pub fn progress(&self, gold: f32, brief: &Brief) -> Progress {
        let (level, rules): (_, &Rules) = (&*brief.level, &brief.level.rules);
        let mut pieces: Vec<Piece> = brief.start.towers().map(Piece::of).collect();
        let mut spent: u64 = brief.start.towers().map(|tower| tower.invested).sum();
        for (number, &step) in self.moves.iter().enumerate() {
            let old: Option<Piece> =
                pieces.iter().copied().find(|piece| step.cell() == Some(piece.area.corner));
            let new: Option<Piece> = match (step, old) {
                (Move::Build(site), _) => {
                    let piece = Piece::new(site.kind, site.area.corner, rules);
                    let piece = Piece { facing: site.facing.unwrap_or(piece.facing), ..piece };
                    Some(if rules[site.kind].can_be_aimed() {
                        piece
                    } else {
                        brief.arsenal.with_pit(piece, level)
                    })
                }
                (Move::Change(_, change), Some(old)) if change.is_upgrade() => {
                    let mut forms = rules[old.kind].upgrades_from(old.level);
                    forms
                        .nth(usize::from(change == TowerChange::Fork))
                        .map(|level| Piece { level, ..old })
                }
                (Move::Change(_, TowerChange::Aim(Some(spot))), Some(old))
                    if level.map.tile(spot) == Tile::Pit =>
                {
                    Some(brief.arsenal.with_pit(old, level))
                }
                (Move::Change(_, TowerChange::Sell), Some(old)) => {
                    pieces.retain(|piece| *piece != old);
                    None
                }
                _ => None,
            };
            let Some(new) = new else { continue };
            let before: u64 =
                old.filter(|old| old.is_same_tower(&new)).map_or(0, |old| old.price(rules));
            spent += new.price(rules).saturating_sub(before);
            if spent as f32 > gold {
                return Progress { moves: number, pieces };
            }
            pieces.retain(|piece| !new.area.cells().any(|cell| piece.area.contains(cell)));
            pieces.push(new);
        }
        Progress { moves: self.moves.len(), pieces }
    }
}
