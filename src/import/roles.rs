//! Guessing what each of a map's colours stands for.

use super::Rgb;
use super::cells::Cutting;
use super::ground::{Evidence, is_gate};
use super::palette::{FLOOR, Role, Swatch};
use super::regions::Regions;
use crate::grid::Size;
use crate::script::{Colour, Look};

/// A colour that covers more cells than this is not guessed to be a gate, a pad or an objective.
const MAX_SPECIAL_CELLS: usize = 48;
/// More icons than this are decoration or a drawn path, and say nothing about the ground.
const MAX_ICONS: usize = 8;
/// More red icons than this are not spawns, and likewise for exits.
const MAX_GATE_ICONS: usize = 2;
const MIN_PATH: usize = 6;

/// A vivid colour's default role is that of the nearest of these colours.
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

/// Gives each swatch a role. An icon that is read as a spawn or an exit gets a swatch of its own.
pub(super) fn guess(cutting: &Cutting, swatches: &mut Vec<Swatch>, cells: &mut [u8]) {
    let mut grounds = Vec::new();
    for (index, swatch) in swatches.iter_mut().enumerate() {
        let is_main = index == 0 || (index == 1 && 4 * swatch.cells > cells.len());
        if is_main || swatch.cells > MAX_SPECIAL_CELLS || !swatch.colour.is_vivid() {
            grounds.push(index);
        } else if is_path(cutting.size, cells, index as u8) {
            swatch.role = FLOOR;
        } else {
            swatch.role = custom(swatch.colour);
        }
    }
    let icons = if cutting.icons.len() <= MAX_ICONS { &cutting.icons[..] } else { &[] };
    let under_icons = Vec::from_iter(icons.iter().map(|&(cell, _)| cells[cell]));
    for gate in [Role::Terrain('S'), Role::Terrain('E')] {
        if !swatches.iter().any(|swatch| swatch.role == gate) {
            add_icons(cutting, gate, swatches, cells);
        }
    }
    let gates = (0..cells.len()).filter(|&cell| is_gate(swatches[usize::from(cells[cell])].role));
    let evidence = Evidence { size: cutting.size, cells, under_icons, gates: gates.collect() };
    evidence.assign(swatches, &grounds);
}

fn custom(colour: Rgb) -> Role {
    let nearest = CUSTOMS.iter().min_by_key(|(hex, _)| Rgb::from_hex(*hex).distance(colour));
    nearest.map_or(FLOOR, |&(_, role)| role)
}

/// Makes a swatch of the icons whose colour stands for `gate`, if they are few.
fn add_icons(cutting: &Cutting, gate: Role, swatches: &mut Vec<Swatch>, cells: &mut [u8]) {
    let icons = Vec::from_iter(cutting.icons.iter().filter(|icon| custom(icon.1) == gate));
    let is_among_many = cutting.icons.len() > MAX_ICONS && !is_mostly_one_colour(&cutting.icons);
    if icons.is_empty() || icons.len() > MAX_GATE_ICONS || is_among_many {
        return;
    }
    for &&(cell, _) in &icons {
        swatches[usize::from(cells[cell])].cells -= 1;
        cells[cell] = swatches.len() as u8;
    }
    swatches.push(Swatch { colour: icons[0].1, cells: icons.len(), role: gate });
}

/// Whether the icons are a drawn path and its ends, rather than assorted decoration.
fn is_mostly_one_colour(icons: &[(usize, Rgb)]) -> bool {
    let usual = custom(Rgb::commonest(icons.iter().map(|icon| icon.1)));
    4 * icons.iter().filter(|icon| custom(icon.1) == usual).count() >= 3 * icons.len()
}

/// Whether a swatch's cells are a drawn solution: one long, bent line that is one cell wide.
fn is_path(size: Size, cells: &[u8], swatch: u8) -> bool {
    let members = Vec::from_iter(cells.iter().map(|&other| other == swatch));
    let has = |cell| size.index(cell).is_some_and(|index| members[index]);
    let own = Vec::from_iter(size.cells().filter(|&cell| has(cell)));
    let is_wide = own
        .iter()
        .any(|cell| [(1, 0), (0, 1), (1, 1)].into_iter().all(|(dx, dy)| has(cell.offset(dx, dy))));
    let is_bent =
        own.iter().any(|cell| cell.x != own[0].x) && own.iter().any(|cell| cell.y != own[0].y);
    own.len() >= MIN_PATH && is_bent && !is_wide && Regions::of(size, &members).count() == 1
}
