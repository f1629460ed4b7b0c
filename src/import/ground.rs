//! Deciding which colours are floor and which are rock.
//!
//! Lightness says little, since dark floors are common. So several readings are scored by what maps
//! are like: walls run round the edge, icons stand on floor, and the floor is in one piece.

use super::Rgb;
use super::page::is_on_ring;
use super::palette::{FLOOR, ROCK, Role, Swatch};
use super::regions::Regions;
use crate::grid::Size;

// What each piece of evidence adds to a reading's score, at most.
const WALLED: f32 = 2.0;
const CONNECTED: f32 = 3.0;
const IN_ONE_PIECE: f32 = 0.7;
const ICONS_ON_FLOOR: f32 = 4.0;
const GATES_JOINED: f32 = 1.5;
const MOSTLY_FLOOR: f32 = 1.25;
const LIGHTER_FLOOR: f32 = 0.5;
const ROOM_TO_PLAY: f32 = 4.0;
/// For a reading in which one of the two commonest colours is the floor, and the other the rock.
const MAIN_COLOURS: f32 = 1.2;
/// A further colour goes with the nearer of floor and rock, unless the other scores this much more.
const CLEAR_GAIN: f32 = 0.8;
/// Colours after this many only go with the nearer of floor and rock.
const MAX_WEIGHED: usize = 5;

pub(super) struct Evidence<'a> {
    pub size: Size,
    /// Each cell's swatch, in reading order.
    pub cells: &'a [u8],
    /// The swatch under each icon.
    pub under_icons: Vec<u8>,
    /// The indices of the cells that are spawns or exits.
    pub gates: Vec<usize>,
}

impl Evidence<'_> {
    /// Makes floor or rock of the swatches that `grounds` lists, commonest first.
    pub fn assign(&self, swatches: &mut [Swatch], grounds: &[usize]) {
        let main = &grounds[..grounds.len().min(3)];
        let mut best = (f32::MIN, vec![false; swatches.len()]);
        for (floor_rank, &floor) in main.iter().enumerate() {
            for (rock_rank, &rock) in main.iter().enumerate().filter(|&(_, &rock)| rock != floor) {
                let mut rocks = by_colour(swatches, grounds, floor, rock);
                let mut others = Vec::from_iter(grounds.iter().copied().take(MAX_WEIGHED));
                others.retain(|&other| other != floor && other != rock);
                if let Some([over_floor, over_rock]) = find_patch(swatches, &others, floor, rock) {
                    rocks[over_floor] = false;
                    rocks[over_rock] = true;
                    others.retain(|&other| other != over_floor && other != over_rock);
                }
                let mut score = self.improve(&mut rocks, &others);
                if swatches[floor].colour.lightness() > swatches[rock].colour.lightness() {
                    score += LIGHTER_FLOOR;
                }
                if floor_rank + rock_rank == 1 {
                    score += MAIN_COLOURS;
                }
                if score > best.0 {
                    best = (score, rocks);
                }
            }
        }
        for &ground in grounds {
            swatches[ground].role = if best.1[ground] { ROCK } else { FLOOR };
        }
    }

    /// Moves each of `others` between floor and rock where that is clearly better. Returns the score,
    /// less [`CLEAR_GAIN`] for each move.
    fn improve(&self, rocks: &mut [bool], others: &[usize]) -> f32 {
        let mut score = self.score(rocks);
        let mut penalty = 0.0;
        for &other in others {
            rocks[other] = !rocks[other];
            let changed = self.score(rocks);
            if changed > score + CLEAR_GAIN {
                score = changed;
                penalty += CLEAR_GAIN;
            } else {
                rocks[other] = !rocks[other];
            }
        }
        score - penalty
    }

    /// How much like a map the cells are, if `rocks` says which swatches are rock.
    fn score(&self, rocks: &[bool]) -> f32 {
        let is_open = |&swatch: &u8| !rocks[usize::from(swatch)];
        let open = Vec::from_iter(self.cells.iter().map(is_open));
        let floor = Regions::of(self.size, &open);
        let ring = self.size.cells().zip(&open).filter(|&(cell, _)| is_on_ring(self.size, cell));
        let walled = share(ring.map(|(_, &is_open)| !is_open));
        let mut score = WALLED * ((walled - 0.7) / 0.25).clamp(0.0, 1.0);
        score += CONNECTED * floor.largest_share();
        score += ICONS_ON_FLOOR * share(self.under_icons.iter().map(is_open));
        // Only a large majority counts, since a maze is half rock and a cave is more.
        score += MOSTLY_FLOOR * (2.0 * share(open.iter().copied()) - 1.0).powi(3);
        score += ROOM_TO_PLAY * self.room_to_play(&open);
        if floor.count() == 1 {
            score += IN_ONE_PIECE;
        }
        if self.gates.windows(2).all(|pair| floor.labels[pair[0]] == floor.labels[pair[1]]) {
            score += GATES_JOINED;
        }
        score
    }

    /// From 0 to 1. A few thin lines in a wide area are walls on a floor, although they have a border and are joined.
    /// A dungeon may have as little floor, but that is in rooms, which count threefold.
    fn room_to_play(&self, open: &[bool]) -> f32 {
        let rows = Vec::from_iter(open.chunks(self.size.width as usize));
        let squares = rows.windows(2).flat_map(|pair| pair[0].windows(2).zip(pair[1].windows(2)));
        let in_rooms = share(squares.map(|(top, bottom)| top == [true; 2] && bottom == [true; 2]));
        ((share(open.iter().copied()) + 2.0 * in_rooms - 0.15) / 0.1).clamp(0.0, 1.0)
    }
}

pub(super) fn is_gate(role: Role) -> bool {
    matches!(role, Role::Terrain('S' | 'E'))
}

/// The share of `true`, or 0 if there are no answers.
fn share(answers: impl Iterator<Item = bool>) -> f32 {
    let (mut yes, mut all) = (0, 0);
    for answer in answers {
        yes += usize::from(answer);
        all += 1;
    }
    yes as f32 / all.max(1) as f32
}

/// For each swatch, whether its colour alone makes it rock, given the swatches of `floor` and `rock`.
fn by_colour(swatches: &[Swatch], grounds: &[usize], floor: usize, rock: usize) -> Vec<bool> {
    let colour = |index: usize| swatches[index].colour;
    let mut rocks = vec![false; swatches.len()];
    for &ground in grounds {
        rocks[ground] =
            colour(ground).distance(colour(rock)) < colour(ground).distance(colour(floor));
    }
    rocks
}

/// The two of `others` that are `floor` and `rock` seen through a translucent patch, in that order.
fn find_patch(
    swatches: &[Swatch],
    others: &[usize],
    floor: usize,
    rock: usize,
) -> Option<[usize; 2]> {
    let colours = |pair: [usize; 2]| pair.map(|index| swatches[index].colour);
    let mut pairs = others.iter().flat_map(|&a| others.iter().map(move |&b| [a, b]));
    pairs.find(|&pair| is_tinted(colours([floor, rock]), colours(pair)))
}

/// Whether one translucent patch can make the `tinted` colours of the `plain` ones. Such a patch
/// shrinks the difference between two colours by the same factor in every channel.
fn is_tinted(plain: [Rgb; 2], tinted: [Rgb; 2]) -> bool {
    let difference = |[a, b]: [Rgb; 2], i: usize| f32::from(a.0[i]) - f32::from(b.0[i]);
    let fits = |factor: f32| {
        (0..3).all(|i| (difference(tinted, i) - factor * difference(plain, i)).abs() < 10.0)
    };
    (8..=19).any(|twentieths| fits(twentieths as f32 / 20.0))
}
