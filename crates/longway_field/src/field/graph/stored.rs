//! A graph as `serde` stores it: what it was made from, which is checked when it is read.

use serde::{Deserialize, Serialize};

use super::{Graph, SHARP};
use crate::field::{Ground, State};
use crate::grid::{Cell, Size};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredGraph {
    size: Size,
    colours: u8,
    grounds: Vec<Ground>,
    /// For each cell in reading order, its place among the `grounds`.
    cells: Vec<u8>,
    exits: Vec<Cell>,
    /// Each pad, its landing and its cost.
    pads: Vec<(State, State, u16)>,
    sharp: Vec<State>,
}

impl From<Graph> for StoredGraph {
    fn from(graph: Graph) -> Self {
        let states = (0..graph.state_count() as u32).map(State);
        Self {
            size: graph.size,
            colours: graph.colours,
            grounds: graph.kinds.all().to_vec(),
            cells: graph.size.cells().map(|cell| graph.kind_of(cell)).collect(),
            exits: graph.exit_cells().collect(),
            pads: graph.pads.iter().map(|(&pad, &(landing, cost))| (pad, landing, cost)).collect(),
            sharp: states.filter(|state| graph.traits[state.index()] & SHARP != 0).collect(),
        }
    }
}

impl TryFrom<StoredGraph> for Graph {
    type Error = String;

    fn try_from(stored: StoredGraph) -> Result<Self, String> {
        let StoredGraph { size, colours, grounds, cells, exits, pads, sharp } = stored;
        Self::count_states(size, colours)?;
        if cells.len() != size.count() {
            return Err(format!("`cells` has {} entries, not {}", cells.len(), size.count()));
        }
        let mut graph = Self::new(size, colours, |_| Ground::SOLID);
        for &ground in &grounds {
            graph.kinds.number(ground)?;
        }
        for (cell, kind) in size.cells().zip(cells) {
            let missing = || format!("the cell {cell} is of ground {kind}, which is not listed");
            graph.lay(cell, *grounds.get(usize::from(kind)).ok_or_else(missing)?)?;
        }
        for cell in size.cells() {
            graph.refresh_moves(cell);
        }
        for (pad, landing, cost) in pads {
            graph.try_add_pad(pad, landing, cost)?;
        }
        for state in sharp {
            graph.sharpen(state);
        }
        Ok(graph.with_exits(exits))
    }
}
