//! Several fields over one board, which share a repair budget.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::{FlowField, Graph, Ground, SavedField};
use crate::grid::Area;

/// A [`FlowField`] for each destination. Their graphs differ only in their exits.
///
/// Each field keeps the five rules, and the budget of the second holds for all of them together.
/// With one field, this behaves exactly as that field does by itself.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct FlowFields {
    fields: Vec<FlowField>,
    /// The field that is first to draw on the budget. It moves on, so that a tiny budget starves none.
    turn: usize,
    busiest_tick: u32,
}

/// The data needed to restore fields, given those that they began as.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// Complete fields that will together examine at most `budget` states in each tick of repair.
    ///
    /// # Panics
    /// If there is no graph.
    pub fn new(graphs: impl IntoIterator<Item = Graph>, budget: u32) -> Self {
        let fields = Vec::from_iter(graphs.into_iter().map(|graph| FlowField::new(graph, budget)));
        assert!(!fields.is_empty());
        Self { fields, turn: 0, busiest_tick: 0 }
    }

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
        let fields =
            origin.iter().zip(fields).map(|(origin, save)| FlowField::restore(origin, save));
        Self { fields: fields.collect(), turn, busiest_tick }
    }

    /// The first field's graph, for what they all agree on: the ground, the pads and the states' numbers.
    #[inline]
    pub fn board(&self) -> &Graph {
        self.fields[0].graph()
    }

    /// Each field's graph.
    pub fn graphs(&self) -> Vec<&Graph> {
        self.iter().map(FlowField::graph).collect()
    }

    /// Changes the ground in every field.
    pub fn edit(&mut self, area: Area, ground: Ground) {
        for field in &mut self.fields {
            field.edit(area, ground);
        }
    }

    /// Makes the edits that would give every field the ground of `graph`.
    pub fn conform_to(&mut self, graph: &Graph) {
        for field in &mut self.fields {
            field.conform_to(graph);
        }
    }

    /// Does one tick of repair, and returns how many states it examined. The fields that need repair get
    /// equal shares of the budget, and what one does not need goes to the others.
    pub fn repair(&mut self) -> u32 {
        let (budget, count) = (self.budget(), self.len());
        let mut left = budget;
        // In each round, either the budget runs out or some field is finished.
        while left > 0 && self.is_repairing() {
            let waiting = self.iter().filter(|field| field.is_repairing()).count();
            let share = left.div_ceil(waiting as u32);
            for index in (self.turn..count).chain(0..self.turn) {
                if left > 0 && self.fields[index].is_repairing() {
                    left -= self.fields[index].repair_up_to(share.min(left));
                    self.turn = (index + 1) % count;
                }
            }
        }
        self.busiest_tick = self.busiest_tick.max(budget - left);
        budget - left
    }

    /// Finishes every repair now. This is for copies, such as a preview.
    pub fn settle(&mut self) {
        for field in &mut self.fields {
            field.settle();
        }
    }

    /// Whether an edit has left work for later ticks in any field.
    #[inline]
    pub fn is_repairing(&self) -> bool {
        self.iter().any(FlowField::is_repairing)
    }

    /// The most work that one tick of repair may do in all the fields together, in states visited.
    pub fn budget(&self) -> u32 {
        self.fields[0].budget()
    }

    /// Changes the [`budget`](Self::budget) from the next tick on.
    pub fn set_budget(&mut self, budget: u32) {
        for field in &mut self.fields {
            field.set_budget(budget);
        }
    }

    /// The most states that one tick of repair has examined.
    pub const fn busiest_tick(&self) -> u32 {
        self.busiest_tick
    }
}

impl Deref for FlowFields {
    type Target = [FlowField];

    #[inline]
    fn deref(&self) -> &[FlowField] {
        &self.fields
    }
}
