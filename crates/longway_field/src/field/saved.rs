//! Storing fields: whole, or exactly and in little room, as their changes from the fields that they began as.

use super::repair::Labels;
use super::{FlowField, FlowFields, Graph, Ground};
use crate::grid::Cell;

/// A field as `serde` stores it. It is built again when it is read, so it comes back at rest.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct StoredField {
    graph: Graph,
    budget: u32,
    spread: super::Spread,
}

#[cfg(feature = "serde")]
impl From<FlowField> for StoredField {
    fn from(field: FlowField) -> Self {
        Self { budget: field.budget(), spread: field.spread(), graph: field.graph }
    }
}

#[cfg(feature = "serde")]
impl From<StoredField> for FlowField {
    fn from(stored: StoredField) -> Self {
        Self::new(stored.graph, stored.budget).with_spread(stored.spread)
    }
}

/// The data needed to restore a field, given the field that it began as.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct SavedField {
    changes: Vec<(Cell, Ground)>,
    /// `None` when no repair is under way, since the labels then follow from the board.
    labels: Option<Labels>,
    budget: u32,
    busiest_tick: u32,
    edits: u64,
}

impl SavedField {
    /// The saved form of the field that `origin` becomes once it is edited into `graph` and repaired.
    pub fn at_rest(origin: &FlowField, graph: &Graph, budget: u32) -> Self {
        let changes = graph.changes_from(&origin.graph);
        Self { changes, labels: None, budget, busiest_tick: 0, edits: 0 }
    }

    pub const fn budget(&self) -> u32 {
        self.budget
    }

    /// Checks a field from a file: its board must be `graph`, and its repair must keep the field's rules.
    pub fn validate(&self, origin: &FlowField, graph: &Graph) -> Result<(), &'static str> {
        if self.changes != graph.changes_from(&origin.graph) {
            return Err("its walls are not the board's");
        }
        if self.budget == 0 || self.edits > u64::MAX / 2 {
            return Err("a figure is out of range");
        }
        self.labels.as_ref().map_or(Ok(()), |labels| labels.validate(graph))
    }
}

impl FlowField {
    /// Saves the field as its changes from `origin`, which is the field as it was first made.
    /// The goals must not have changed, or been built on.
    #[doc(hidden)]
    pub fn save(&self, origin: &Self) -> SavedField {
        SavedField {
            changes: self.graph.changes_from(&origin.graph),
            labels: self.is_repairing().then(|| self.labels.clone()),
            budget: self.budget(),
            busiest_tick: self.busiest_tick,
            edits: self.edits,
        }
    }

    /// The field that [`save`](Self::save) was called on, given the same `origin`.
    #[doc(hidden)]
    pub fn restore(origin: &Self, save: SavedField) -> Self {
        let SavedField { changes, labels, budget, busiest_tick, edits } = save;
        let mut field: Self = origin.clone();
        field.set_budget(budget);
        field.busiest_tick = busiest_tick;
        field.edit_cells(&changes);
        match labels {
            Some(labels) => {
                assert!(
                    labels.fit(&field.graph),
                    "`save` is not of a field that began as `origin`"
                );
                field.labels = labels;
            }
            None => field.settle(),
        }
        field.edits = edits;
        field
    }
}

/// The data needed to restore fields, given those that they began as.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct SavedFields {
    fields: Vec<SavedField>,
    turn: usize,
    busiest_tick: u32,
}

impl SavedFields {
    /// The saved form of what `origin` becomes once it is edited into `graphs` and repaired.
    pub fn at_rest(origin: &FlowFields, graphs: &[Graph], budget: u32) -> Self {
        let pairs = origin.iter().zip(graphs);
        let fields = pairs.map(|(field, graph)| SavedField::at_rest(field, graph, budget));
        Self { fields: fields.collect(), turn: 0, busiest_tick: 0 }
    }

    pub fn budget(&self) -> u32 {
        self.fields[0].budget()
    }

    /// Checks fields from a file: their boards must be `graphs`, and their repairs must keep the rules.
    pub fn validate(&self, origin: &FlowFields, graphs: &[Graph]) -> Result<(), &'static str> {
        if self.fields.len() != origin.len() || self.turn >= origin.len() {
            return Err("it does not have the level's destinations");
        }
        for ((saved, field), graph) in self.fields.iter().zip(origin.iter()).zip(graphs) {
            saved.validate(field, graph)?;
        }
        Ok(())
    }
}

impl FlowFields {
    /// Saves the fields as their changes from `origin`, which is the fields as they were first made.
    #[doc(hidden)]
    pub fn save(&self, origin: &Self) -> SavedFields {
        let fields = self.iter().zip(origin.iter()).map(|(field, origin)| field.save(origin));
        SavedFields { fields: fields.collect(), turn: self.turn, busiest_tick: self.busiest_tick }
    }

    /// The fields that [`save`](Self::save) was called on, given the same `origin`.
    #[doc(hidden)]
    pub fn restore(origin: &Self, save: SavedFields) -> Self {
        let SavedFields { fields, turn, busiest_tick } = save;
        assert!(fields.len() == origin.len(), "`save` is not of fields that began as `origin`");
        let fields =
            origin.iter().zip(fields).map(|(origin, save)| FlowField::restore(origin, save));
        Self { fields: fields.collect(), turn, busiest_tick }
    }
}
