//! Giving cells of the map to a script's objectives, doors and pads.

use std::collections::HashMap;

use crate::grid::Cell;
use crate::level::{Map, Tile};
use crate::source::{Checker, Key, path};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::level) enum Use {
    Objective,
    Door,
    Pad,
}

/// The map, and what the script has put on it so far.
pub(in crate::level) struct Claims<'a> {
    pub map: &'a mut Map,
    users: HashMap<Cell, (Use, String)>,
    pub loose_pads: Vec<Cell>,
}

impl<'a> Claims<'a> {
    pub fn new(map: &'a mut Map) -> Self {
        Self { map, users: HashMap::new(), loose_pads: Vec::new() }
    }

    /// Gives the cells listed at `path` to `what`, and returns those that were granted.
    /// Only objectives may share a cell.
    pub fn claim(
        &mut self,
        path: &[Key],
        cells: &[Cell],
        purpose: Use,
        what: &str,
        check: &mut Checker,
    ) -> Vec<Cell> {
        let mut granted = Vec::new();
        if cells.is_empty() {
            check.error(path, || format!("{what} needs a cell"));
        }
        for (i, &cell) in cells.iter().enumerate() {
            if let Some(fault) = self.objection(cell, purpose) {
                check.error(&[path, path![i]].concat(), || format!("{what} at {cell} is {fault}"));
            } else {
                self.map.set(cell, if purpose == Use::Door { Tile::Door } else { Tile::Paved });
                self.users.insert(cell, (purpose, what.to_owned()));
                granted.push(cell);
            }
        }
        granted
    }

    fn objection(&self, cell: Cell, purpose: Use) -> Option<String> {
        let size = self.map.size();
        if !size.contains(cell) {
            return Some(format!(
                "off the map, whose last cell is {}",
                Cell::new(size.width - 1, size.height - 1)
            ));
        }
        if let Some((other, what)) = self.users.get(&cell) {
            return ([*other, purpose] != [Use::Objective; 2]).then(|| format!("on {what}"));
        }
        match self.map.tile(cell) {
            Tile::Floor | Tile::Paved => None,
            Tile::Rock if purpose == Use::Door => None,
            Tile::Rock => Some("in rock".to_owned()),
            _ => Some("not on plain floor".to_owned()),
        }
    }
}
