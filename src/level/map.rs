//! The board as the level draws it.

use super::{CellTree, Terrain};
use crate::field::{Graph, Ground};
use crate::grid::{Cell, Facing, Point, Size};
use crate::source::{Checker, Key, counted, path, quote};

/// The most cells that a map may be wide or high.
pub const MAX_SIDE: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Floor,
    Rock,
    Spawn,
    Exit,
    /// Floor that cannot be built on.
    Paved,
    /// Solid until the script opens it, and then paved.
    Door,
    /// Solid to the field, and kills any creep that is pushed in.
    Pit,
    Mud,
    Belt(Facing),
    Ramp,
}

/// Every glyph that a map can use, as (glyph, tile, name).
pub const GLYPHS: [(char, Tile, &str); 12] = [
    ('.', Tile::Floor, "floor"),
    ('#', Tile::Rock, "rock"),
    ('S', Tile::Spawn, "spawn"),
    ('E', Tile::Exit, "exit"),
    ('_', Tile::Paved, "paved"),
    ('O', Tile::Pit, "pit"),
    ('~', Tile::Mud, "mud"),
    ('/', Tile::Ramp, "ramp"),
    ('<', Tile::Belt(Facing::West), "belt-west"),
    ('^', Tile::Belt(Facing::North), "belt-north"),
    ('v', Tile::Belt(Facing::South), "belt-south"),
    ('>', Tile::Belt(Facing::East), "belt-east"),
];

impl Tile {
    fn from_glyph(glyph: char) -> Option<Self> {
        GLYPHS.iter().find(|entry| entry.0 == glyph).map(|entry| entry.1)
    }
}

#[derive(Clone, Debug)]
pub struct Map {
    size: Size,
    tiles: Vec<Tile>,
    spawns: Vec<Cell>,
    exits: Vec<Cell>,
    exit_tree: CellTree,
}

impl Map {
    /// Reads the rows of a level's `map`, or returns `None` if there are none or too many.
    /// An unknown glyph, or the missing end of a row, is reported and read as floor.
    pub(super) fn read(rows: &[String], check: &mut Checker) -> Option<Self> {
        let (size, usual) = measure(rows, check)?;
        let mut tiles = Vec::with_capacity(size.count());
        for (y, row) in rows.iter().enumerate() {
            let start = tiles.len();
            let mut reported = Vec::new();
            for (x, glyph) in row.chars().enumerate() {
                let tile = Tile::from_glyph(glyph);
                if tile.is_none() && !check.is_full() && !reported.contains(&glyph) {
                    reported.push(glyph);
                    check.error(path!["map", y, Key::Character(x)], || unknown_glyph(glyph));
                }
                tiles.push(tile.unwrap_or(Tile::Floor));
            }
            let width = tiles.len() - start;
            tiles.resize(start + width.max(usual), Tile::Floor);
            tiles.resize(start + size.width as usize, Tile::Rock);
            if width != usual {
                check.error(path!["map", y], || {
                    format!(
                        "the row {} is {} wide, but the map is {usual} wide",
                        quote(row),
                        counted(width, "cell")
                    )
                });
            }
        }
        for (tile, message) in [
            (Tile::Spawn, "the map has no spawn; mark one with \"S\""),
            (Tile::Exit, "the map has no exit; mark one with \"E\""),
        ] {
            if !tiles.contains(&tile) {
                check.error(path!["map"], || message);
            }
        }
        let find = |wanted: Tile| {
            size.cells()
                .zip(&tiles)
                .filter(|&(_, &tile)| tile == wanted)
                .map(|(cell, _)| cell)
                .collect()
        };
        let (spawns, exits): (_, Vec<Cell>) = (find(Tile::Spawn), find(Tile::Exit));
        Some(Self { size, tiles, spawns, exit_tree: CellTree::new(&exits), exits })
    }

    pub const fn size(&self) -> Size {
        self.size
    }

    /// The tile at `cell`. Cells off the map are rock.
    pub fn tile(&self, cell: Cell) -> Tile {
        self.size.index(cell).map_or(Tile::Rock, |index| self.tiles[index])
    }

    /// The spawn cells, in reading order.
    pub fn spawns(&self) -> &[Cell] {
        &self.spawns
    }

    /// The exit cells, in reading order.
    pub fn exits(&self) -> &[Cell] {
        &self.exits
    }

    /// The exit that is nearest to `point`, and of equals the first in reading order.
    pub fn nearest_exit(&self, point: Point) -> Option<Cell> {
        self.exit_tree.nearest(point)
    }

    pub(super) fn open_cells(&self) -> u32 {
        self.tiles.iter().filter(|&&tile| tile != Tile::Rock).count() as u32
    }

    /// `cell` must be on the map.
    pub(super) fn set(&mut self, cell: Cell, tile: Tile) {
        self.tiles[self.size.index(cell).expect("the cell is on the map")] = tile;
    }

    /// The map's terrain costs, and its graph with no exits yet.
    pub(super) fn graph(&self, colours: u8) -> (Graph, Terrain) {
        let ground = |cell: Cell| match self.tile(cell) {
            Tile::Rock | Tile::Door | Tile::Pit => Ground::SOLID,
            _ => Ground::FLOOR,
        };
        let mut graph = Graph::new(self.size, colours, ground);
        let terrain = Terrain::register(&mut graph);
        for (cell, tile) in self.size.cells().zip(&self.tiles) {
            match *tile {
                Tile::Mud => graph.set_ground(cell.into(), terrain.mud),
                Tile::Belt(facing) => graph.set_ground(cell.into(), terrain.belt(facing)),
                _ => {}
            }
        }
        (graph, terrain)
    }
}

/// A size that holds every row, and the commonest width, so that a first row of the wrong width gets the error.
fn measure(rows: &[String], check: &mut Checker) -> Option<(Size, usize)> {
    if rows.len() > MAX_SIDE {
        check.error(path!["map"], || {
            format!("the map has {} rows, and the limit is {MAX_SIDE}", rows.len())
        });
        return None;
    }
    let widths: Vec<usize> = rows.iter().map(|row| row.chars().count()).collect();
    if let Some(y) = widths.iter().position(|&width| width > MAX_SIDE) {
        check.error(path!["map", y], || {
            format!("this row is {} cells wide, and the limit is {MAX_SIDE}", widths[y])
        });
        return None;
    }
    let filled = widths.iter().rev().filter(|&&width| width > 0);
    let Some(&width) =
        filled.max_by_key(|&width| widths.iter().filter(|&other| other == width).count())
    else {
        check.error(path!["map"], || "the map is empty");
        return None;
    };
    Some((Size::new(*widths.iter().max()? as i32, rows.len() as i32), width))
}

fn unknown_glyph(glyph: char) -> String {
    let code = if glyph.is_ascii_graphic() {
        String::new()
    } else {
        format!(" (U+{:04X})", u32::from(glyph))
    };
    let other_case = [glyph.to_ascii_uppercase(), glyph.to_ascii_lowercase()];
    let advice = match other_case.into_iter().find(|&other| Tile::from_glyph(other).is_some()) {
        Some(other) => format!("did you mean \"{other}\"?"),
        None => "use \".\" for floor, \"#\" for rock, \"S\" for a spawn, \"E\" for an exit, or one of _ O ~ > v < ^ / for terrain".to_owned(),
    };
    format!("unknown glyph {}{code}; {advice}", quote(&glyph.to_string()))
}
