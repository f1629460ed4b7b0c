//! The few colours of a map, and what each stands for.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::Rgb;
use crate::level::GLYPHS;
use crate::script::{Colour, Look};
use crate::source::unknown;

const MOST_SWATCHES: usize = 24;
/// A colour that covers more cells than this is not guessed to be a gate, a pad or an objective.
const MOST_SPECIAL_CELLS: usize = 48;
const FLOOR: Role = Role::Terrain('.');
const ROCK: Role = Role::Terrain('#');

/// A colour's default role is that of the nearest of these colours.
const CUSTOMS: [(u32, Role); 9] = [
    (0xe83838, Role::Terrain('S')),
    (0x30c048, Role::Terrain('E')),
    (0x40d8e0, Role::Terrain('E')),
    (0x3068f0, Role::Pad(Colour::Blue)),
    (0xff9428, Role::Pad(Colour::Orange)),
    (0xf8e038, Role::Objective(Look::Key)),
    (0xb050e0, Role::Objective(Look::Errand)),
    (0xf070c0, Role::Objective(Look::Treasure)),
    (0x905828, Role::Door),
];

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
            Self::Objective(look) => f.write_str(&format!("{look:?}").to_lowercase()),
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
        if swatches.len() < MOST_SWATCHES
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
    guess_roles(&mut swatches);
    (swatches, colours.iter().map(|&colour| indices[&shade(colour)]).collect())
}

pub(super) fn nearest(swatches: &[Swatch], colour: Rgb) -> usize {
    (0..swatches.len()).min_by_key(|&i| swatches[i].colour.distance(colour)).unwrap_or(0)
}

/// Of the two commonest kinds of ground, the lighter is floor and the darker rock.
fn guess_roles(swatches: &mut [Swatch]) {
    let is_vivid =
        |Rgb([red, green, blue]): Rgb| red.max(green).max(blue) - red.min(green).min(blue) > 64;
    let (first, rest) = swatches.split_first().expect("a map has a cell");
    let is_special =
        |swatch: &Swatch| swatch.cells <= MOST_SPECIAL_CELLS && is_vivid(swatch.colour);
    let second = rest.iter().find(|swatch| !is_special(swatch)).unwrap_or(first);
    let mut grounds = [first.colour, second.colour];
    grounds.sort_by_key(|colour| std::cmp::Reverse(colour.lightness()));
    for (i, swatch) in swatches.iter_mut().enumerate() {
        let customs = CUSTOMS.map(|(hex, role)| (Rgb::from_hex(hex), role));
        let grounds = [(grounds[0], FLOOR), (grounds[1], ROCK)];
        let choices = if i > 0 && is_special(swatch) { &customs[..] } else { &grounds };
        swatch.role = choices
            .iter()
            .min_by_key(|(colour, _)| colour.distance(swatch.colour))
            .map_or(FLOOR, |choice| choice.1);
    }
}
