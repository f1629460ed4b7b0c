//! The few colours of a map, and the roles that they can have.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::Rgb;
use crate::grid::Size;
use crate::level::GLYPHS;
use crate::script::{Colour, Look};
use crate::source::unknown;

const MAX_SWATCHES: usize = 24;
pub(super) const FLOOR: Role = Role::Terrain('.');
pub(super) const ROCK: Role = Role::Terrain('#');

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A terrain, given by its glyph.
    Terrain(char),
    Pad(Colour),
    Door,
    Objective(Look),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swatch {
    pub colour: Rgb,
    pub cells: usize,
    pub role: Role,
}

impl Role {
    pub fn all() -> impl Iterator<Item = Self> {
        let terrain = GLYPHS.into_iter().map(|(glyph, ..)| Self::Terrain(glyph));
        terrain
            .chain(Colour::ALL.map(Self::Pad))
            .chain([Self::Door])
            .chain(Look::ALL.map(Self::Objective))
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Terrain(glyph) => f.write_str(
                GLYPHS.iter().find(|entry| entry.0 == glyph).map_or("", |entry| entry.2),
            ),
            Self::Pad(colour) => write!(f, "{}-pad", colour.name()),
            Self::Door => f.write_str("door"),
            Self::Objective(look) => f.write_str(look.name()),
        }
    }
}

impl FromStr for Role {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let names = Vec::from_iter(Self::all().map(|role| role.to_string()));
        let found =
            Self::all().zip(&names).find(|(_, name)| name.eq_ignore_ascii_case(text.trim()));
        found
            .map(|(role, _)| role)
            .ok_or_else(|| unknown("role", text, names.iter().map(String::as_str)))
    }
}

/// Sorts the cells' colours into swatches, commonest first, and returns each cell's swatch too.
pub(super) fn gather(colours: &[Rgb]) -> (Vec<Swatch>, Vec<u8>) {
    // Neighbouring shades are counted together, so that noise does not make every colour rare.
    let shade = |colour: Rgb| colour.0.map(|channel| channel / 8);
    let mut counts: BTreeMap<[u8; 3], (usize, Rgb)> = BTreeMap::new();
    for &colour in colours.iter() {
        counts.entry(shade(colour)).or_insert((0, colour)).0 += 1;
    }
    let mut shades = Vec::from_iter(counts.into_values());
    shades.sort_by_key(|&(count, _)| std::cmp::Reverse(count));

    let mut swatches: Vec<Swatch> = Vec::new();
    for &(_, colour) in &shades {
        if swatches.len() < MAX_SWATCHES
            && !swatches.iter().any(|swatch| swatch.colour.is_like(colour))
        {
            swatches.push(Swatch { colour, cells: 0, role: FLOOR });
        }
    }
    for &(count, colour) in &shades {
        let index = nearest(&swatches, colour);
        swatches[index].cells += count;
    }
    swatches.sort_by_key(|swatch| std::cmp::Reverse(swatch.cells));
    let indices: BTreeMap<[u8; 3], u8> = shades
        .iter()
        .map(|&(_, colour)| (shade(colour), nearest(&swatches, colour) as u8))
        .collect();
    (swatches, colours.iter().map(|&colour| indices[&shade(colour)]).collect())
}

pub(super) fn nearest(swatches: &[Swatch], colour: Rgb) -> usize {
    (0..swatches.len()).min_by_key(|&i| swatches[i].colour.distance(colour)).unwrap_or(0)
}

/// Whether one swatch often fades into the next, as in a photograph, where a map has sharp steps.
pub(super) fn is_shaded(size: Size, colours: &[Rgb], cells: &[u8]) -> bool {
    let (mut borders, mut soft) = (0, 0);
    for (index, cell) in size.cells().enumerate() {
        for next in [cell.offset(1, 0), cell.offset(0, 1)] {
            if let Some(next) = size.index(next).filter(|&next| cells[next] != cells[index]) {
                borders += 1;
                soft += usize::from(colours[index].is_like(colours[next]));
            }
        }
    }
    3 * soft > borders
}
