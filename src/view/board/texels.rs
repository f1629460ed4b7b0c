//! A texel for each cell: what stands there, and what the field says.

use bevy::platform::collections::HashSet;
use bevy::prelude::*;

use crate::field::{self, State};
use crate::grid::{Cell, Size};
use crate::level::{Level, Tile};
use crate::sim::Simulation;
use crate::view::looks::is_plain_wall;

/// The side of the squares of cells in which changes are sent to the GPU.
const BLOCK: i32 = 16;
/// A distance has 26 bits, so it is sent modulo this, which keeps the shader's contours in step.
const DISTANCE_PERIOD: u32 = 8400 * 4096;
const UNREACHED: u32 = (1 << 26) - 1;

/// What the shader draws in a cell. Gates, doors, belts and ramps are pictures that lie on a path.
#[derive(Clone, Copy)]
enum Ground {
    Floor,
    Path,
    Mud,
    Pit,
    Tower,
    Wall,
    Rock,
}

/// The texels that the GPU has.
#[derive(Default)]
pub(super) struct Texels {
    /// For each cell, the state whose distance and arrow are shown.
    states: Vec<State>,
    texels: Vec<[u8; 8]>,
    /// The field's version that they show.
    version: u32,
    /// The index of the field that is shown.
    pub destination: usize,
}

impl Texels {
    pub fn of(game: &Simulation, destination: usize) -> Self {
        let states = states_to_show(game.level());
        let texels = states.iter().map(|&state| texel(game, destination, state, 0)).collect();
        Self { states, texels, version: game.fields()[destination].version(), destination }
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.texels.concat()
    }

    /// Catches up with the game, and returns the blocks that have changed. `now` is in hundredths of a second.
    pub fn update(&mut self, game: &Simulation, now: u32) -> Vec<(URect, Vec<u8>)> {
        let (field, size) = (&game.fields()[self.destination], game.level().map.size());
        let version = std::mem::replace(&mut self.version, field.version());
        if version == self.version {
            return Vec::new();
        }
        let blocks = Size::new((size.width - 1) / BLOCK + 1, (size.height - 1) / BLOCK + 1);
        let mut is_touched = vec![false; blocks.count()];
        for (first, last) in field.changed_since(version) {
            for y in first.y / BLOCK..=last.y / BLOCK {
                let row = (first.x / BLOCK..=last.x / BLOCK)
                    .filter_map(|x| blocks.index(Cell::new(x, y)));
                for block in row {
                    is_touched[block] = true;
                }
            }
        }
        let touched = blocks.cells().zip(is_touched).filter(|&(_, is_touched)| is_touched);
        touched.filter_map(|(block, _)| self.redraw(block, game, now)).collect()
    }

    /// Brings a block up to date, and returns its place and its texels if any has changed.
    fn redraw(&mut self, block: Cell, game: &Simulation, now: u32) -> Option<(URect, Vec<u8>)> {
        let Size { width, height } = game.level().map.size();
        let first = BLOCK * IVec2::new(block.x, block.y);
        let place = IRect::from_corners(first, (first + BLOCK).min(IVec2::new(width, height)));
        let rows = (place.min.y..place.max.y)
            .map(|y| (y * width + place.min.x) as usize..(y * width + place.max.x) as usize);
        let mut is_changed = false;
        for index in rows.clone().flatten() {
            let new = texel(game, self.destination, self.states[index], now);
            // The last three bytes are the time, which is updated only when the other bytes change.
            if self.texels[index][..5] != new[..5] {
                self.texels[index] = new;
                is_changed = true;
            }
        }
        is_changed.then(|| {
            (
                place.as_urect(),
                rows.flat_map(|row| self.texels[row].as_flattened()).copied().collect(),
            )
        })
    }
}

/// A cell has a state for each teleporter colour. This picks the state in which creeps first reach the cell.
fn states_to_show(level: &Level) -> Vec<State> {
    let (graph, size) = (level.fields.board(), level.map.size());
    let mut shown: Vec<State> = size.cells().map(|cell| graph.state(cell, 0)).collect();
    if graph.pads().len() > 0 {
        let mut found: Vec<State> = level.lanes.iter().map(|lane| lane.start(graph)).collect();
        let (mut seen, mut next) = (HashSet::new(), 0);
        while let Some(&state) = found.get(next) {
            found
                .extend(graph.moves_from(state).map(|(_, to, _)| to).filter(|&to| seen.insert(to)));
            next += 1;
        }
        for &state in found.iter().rev() {
            shown[size.index(graph.cell(state)).expect("moves stay on the board")] = state;
        }
    }
    shown
}

fn ground(game: &Simulation, cell: Cell) -> Ground {
    match game.level().map.tile(cell) {
        Tile::Floor if game.board().ground(cell) != field::Ground::SOLID => Ground::Floor,
        Tile::Floor => match game.tower_at(cell) {
            Some(tower) if is_plain_wall(&game.rules()[tower.kind]) => Ground::Wall,
            _ => Ground::Tower,
        },
        Tile::Rock => Ground::Rock,
        Tile::Pit => Ground::Pit,
        Tile::Mud => Ground::Mud,
        Tile::Paved | Tile::Door | Tile::Spawn | Tile::Exit | Tile::Belt(_) | Tile::Ramp => {
            Ground::Path
        }
    }
}

/// See `load` in the shader for the layout.
fn texel(game: &Simulation, destination: usize, state: State, time: u32) -> [u8; 8] {
    let field = &game.fields()[destination];
    let (cell, width) = (field.graph().cell(state), game.level().map.size().width);
    // With its neighbours' tiles in each texel, the shader reads three texels for each pixel, and not nine.
    let [west, tile, east] = [-1, 0, 1]
        .map(|dx| ground(game, Cell::new((cell.x + dx).clamp(0, width - 1), cell.y)) as u32);
    let distance = field.distance(state).map_or(UNREACHED, |distance| distance % DISTANCE_PERIOD);
    let (dx, dy) = field
        .arrow(state)
        .and_then(|arrow| arrow.direction())
        .map_or((0, 0), |direction| direction.offset());
    let flags = tile
        | u32::from(field.awaits_repair(state)) << 3
        | ((dx + 1) as u32) << 4
        | ((dy + 1) as u32) << 6
        | time << 8;
    (u64::from(flags) << 32 | u64::from(distance | west << 26 | east << 29)).to_le_bytes()
}
